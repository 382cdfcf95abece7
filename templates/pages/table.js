"use strict";
/* The referee's picture of the table, in a window that pans and pinches. There are three
 * kinds of point: a place on the table, a pixel of the picture, and one of the window. */

/** @typedef {number[]} Place across and up, in the scenario's measure */
/** @typedef {Record<string, string | number>} Attributes */
/** @typedef {Record<string, string>} Livery a side's colours and corners, for CSS */
/** @typedef {{origin: number[], scale: number, grid: number, table: Place, inches: boolean, liveries: Livery[]}} Geometry */
/** @typedef {{layers: string[], names: Name[], edges: string[], legend: string, height: number}} Picture */

/** @type {Geometry} */
let geometry;

/* A pixel of the picture is shown at pixel * zoom + shift. `fit` shows the whole table. */
const camera = { shift: [0, 0], zoom: 1, fit: 1 };

/** @type {(() => void) | undefined} draws what keeps its size on the screen */
let onZoom;

let noticeTimer = 0;

/**
 * @param {Place} place
 * @returns {number[]}
 */
function pixelOf([x, y]) {
    return [geometry.origin[0] + x * geometry.scale, geometry.origin[1] - y * geometry.scale];
}

/**
 * @param {Place} place
 * @returns {number[]} in the window
 */
function screenOf(place) {
    return pixelOf(place).map((length, i) => length * camera.zoom + camera.shift[i]);
}

/**
 * @param {number[]} point in the window
 * @returns {Place} which may be off the table
 */
function placeAt(point) {
    const [x, y] = point.map((length, i) => ((length - camera.shift[i]) / camera.zoom - geometry.origin[i]) / geometry.scale);
    return [x, -y];
}

/** @type {(from: number[], to: number[]) => number} */
const distance = (from, to) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

const windowSize = () => [part("window").clientWidth, part("window").clientHeight];
const windowMiddle = () => windowSize().map((length) => length / 2);

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...Element} children
 * @returns {Element}
 */
function shape(tag, attributes, ...children) {
    const made = document.createElementNS(part("table").namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) {
        made.setAttribute(name, String(value));
    }
    made.append(...children);
    return made;
}

/** @type {(places: Place[], kind: string) => Element} */
const polyline = (places, kind) => shape("polyline", { points: places.map(pixelOf).join(" "), class: kind });

/** The numbers keep to the table's edge, or to the window's when that is out of sight. */
function showRulers() {
    const steps = [1, geometry.grid / 2, geometry.grid, geometry.grid * 2].filter(Number.isInteger);
    const step = steps.find((each) => each * geometry.scale * camera.zoom > 28) || geometry.grid * 4;
    const [left, foot] = screenOf([0, 0]);
    fill("rulers", geometry.table.flatMap((length, axis) => Array.from({ length: length / step + 1 }, (_, i) => {
        const [x, y] = screenOf([i * step, i * step]);
        const number = element("span", "", String(i * step));
        number.style.left = `${axis ? Math.max(left - 12, 11) : x}px`;
        number.style.top = `${axis ? y : Math.min(foot + 11, windowSize()[1] - 9)}px`;
        return number;
    })));
}

/**
 * Zooms by a factor, and brings what is at one point of the window to another.
 * @param {number} factor
 * @param {number[]} [from] by default the middle
 * @param {number[]} [to]
 */
function moveCamera(factor, from = windowMiddle(), to = from) {
    const size = windowSize();
    const sides = geometry.table.map((length) => length * geometry.scale);
    const before = camera.zoom;
    /* The whole table fits either above the buttons or between them. */
    const [above, between] = [[36, 84], [150, 36]].map(([x, y]) => Math.min((size[0] - x) / sides[0], (size[1] - y) / sides[1]));
    camera.fit = Math.max(above, between, 0.05);
    const most = Math.max(camera.fit, (geometry.inches ? 60 : 24) / geometry.scale);
    const zoom = clamp(before * factor, camera.fit, most);
    const corner = pixelOf([0, geometry.table[1]]);
    camera.zoom = zoom;
    camera.shift = size.map((room, i) => {
        /* Zoomed in, an edge can be pulled clear of the buttons. */
        const spare = room - sides[i] * zoom;
        const middle = spare / 2 + (i ? (above > between ? -32 : -6) : 7);
        const play = zoom > camera.fit ? Math.max(-spare / 2, 0) + 70 : 0;
        const wish = to[i] + (camera.shift[i] - from[i]) * zoom / before;
        return clamp(wish + corner[i] * zoom, middle - play, middle + play) - corner[i] * zoom;
    });
    part("world").setAttribute("transform", `translate(${camera.shift}) scale(${zoom})`);
    part("table").style.setProperty("--px", `${1 / zoom}px`);
    part("zoom-out").disabled = zoom === camera.fit;
    part("zoom-in").disabled = zoom === most;
    showRulers();
    layOutNames();
    if (zoom !== before) {
        onZoom?.();
    }
}

/** @param {Place} place which is brought to the middle, if it is out of sight */
function bringIntoView(place) {
    const [point, size] = [screenOf(place), windowSize()];
    if (point.some((length, i) => length < 30 || length > size[i] - 30)) {
        moveCamera(1, point, windowMiddle());
    }
}

/** @param {string[]} edges each side's own */
function showEdges(edges) {
    const [x, y] = geometry.table;
    /** @type {Record<string, Place[]>} */
    const ends = { north: [[0, y], [x, y]], east: [[x, 0], [x, y]], south: [[0, 0], [x, 0]], west: [[0, 0], [0, y]] };
    fill("edges", edges.map((edge, side) =>
        shape("g", { stroke: geometry.liveries[side].strong }, polyline(ends[edge] || [], "edge"))));
}

/** @param {Picture} picture whose SVG the referee wrote and escaped */
function showPicture(picture) {
    part("ground").innerHTML = picture.layers[0];
    part("picture").innerHTML = picture.layers.slice(1).join("");
    showEdges(picture.edges);
    showNames(picture.names);
}

/**
 * Says something over the table for a few seconds, or with nothing, stops.
 * @param {...(Node | string)} words
 */
function notify(...words) {
    part("notice").replaceChildren(...words);
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => fill("notice", []), 6000);
}

/** @param {(point: number[]) => void} onTap */
function followFingers(onTap) {
    const frame = part("window");
    /** @type {Map<number, number[]>} */
    const fingers = new Map();
    let hasDragged = false;
    const pointOf = (/** @type {MouseEvent} */ event) => {
        const box = frame.getBoundingClientRect();
        return [event.clientX - box.x, event.clientY - box.y];
    };
    const grip = () => {
        const [one, other = one] = fingers.values();
        return { middle: one.map((length, i) => (length + other[i]) / 2), span: distance(one, other) || 1 };
    };
    frame.onpointerdown = (event) => {
        if (event.isPrimary) {
            fingers.clear();
        }
        hasDragged = fingers.size > 0;
        fingers.set(event.pointerId, pointOf(event));
        frame.setPointerCapture(event.pointerId);
    };
    frame.onpointermove = (event) => {
        const last = fingers.get(event.pointerId);
        if (last && (hasDragged || distance(last, pointOf(event)) > 9)) {
            const before = grip();
            hasDragged = true;
            fingers.set(event.pointerId, pointOf(event));
            moveCamera(grip().span / before.span, before.middle, grip().middle);
        }
    };
    frame.onpointerup = frame.onpointercancel = (event) => fingers.delete(event.pointerId);
    frame.onclick = (event) => hasDragged || onTap(pointOf(event));
    frame.onwheel = (event) => {
        event.preventDefault();
        moveCamera(2 ** clamp(-event.deltaY / (event.ctrlKey ? 70 : 300), -1, 1), pointOf(event));
    };
}

/**
 * @param {Geometry} given
 * @param {(point: number[]) => void} onTap
 * @param {() => Place | undefined} focus what to zoom in on
 */
function setUpTable(given, onTap, focus) {
    geometry = given;
    const [x, y] = pixelOf([0, geometry.table[1]]);
    const [width, height] = geometry.table.map((length) => length * geometry.scale);
    fill("cloth", [shape("rect", { x, y, width, height })]);
    followFingers(onTap);
    part("zoom-in").onclick = () => {
        const place = focus();
        moveCamera(2, place && screenOf(place), windowMiddle());
    };
    part("zoom-out").onclick = () => moveCamera(0.5);
    new ResizeObserver(() => moveCamera(camera.zoom > camera.fit ? 1 : 0)).observe(part("window"));
    moveCamera(0);
}
