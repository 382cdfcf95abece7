"use strict";
/* Ranges and planned orders, drawn over the picture. */

/** @typedef {Record<string, string | number>} Attributes */

/** @type {Record<string, Attributes>} */
const RANGE_STYLES = {
    move: { stroke: "#14501a", "stroke-width": 2.5, fill: "#ffffff28" },
    march: { stroke: "#14501a", "stroke-width": 2, "stroke-dasharray": "9 6" },
    road: { stroke: "#14501a", "stroke-width": 2.5, "stroke-dasharray": "0.1 6" },
    fire: { stroke: "#b34700", "stroke-width": 2.5, "stroke-dasharray": "12 5 0.1 5" },
};
const PLAN_COLOUR = "#5b1a8c";

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @returns {Element}
 */
function svgElement(tag, attributes) {
    const made = document.createElementNS(part("table").namespaceURI, tag);
    for (const [name, value] of Object.entries(attributes)) {
        made.setAttribute(name, String(value));
    }
    return made;
}

/**
 * @param {Place[]} places
 * @param {Attributes} style
 * @returns {Element}
 */
function polyline(places, style) {
    return svgElement("polyline", { points: places.map(pixelOf).join(" "), ...style });
}

/**
 * @param {Place} at
 * @param {number} radius in the picture's pixels
 * @param {Attributes} style
 * @returns {Element}
 */
function circle(at, radius, style) {
    const [cx, cy] = pixelOf(at);
    return svgElement("circle", { cx, cy, r: radius, ...style });
}

/**
 * The edge of all that is within `reach` of any of the stands.
 * @param {Place} centre
 * @param {Place[]} offsets of the stands from it
 * @param {number} reach
 * @returns {Place[]}
 */
function envelope(centre, offsets, reach) {
    const corners = 90;
    return Array.from({ length: corners + 1 }, (_, i) => {
        const [x, y] = [Math.cos(2 * Math.PI * i / corners), Math.sin(2 * Math.PI * i / corners)];
        const far = Math.max(0, ...offsets.map(([across, up]) =>
            across * x + up * y + Math.sqrt(reach ** 2 - (across * y - up * x) ** 2) || 0));
        return [centre[0] + x * far, centre[1] + y * far];
    });
}

/**
 * @param {Subject} subject
 * @returns {Element[]}
 */
function rangesOf(subject) {
    const [at, start, stop] = [subject.at, startOf(subject), stopOf(subject)];
    if (!at || !start || !stop) {
        return [];
    }
    /** @type {Place[]} */
    const offsets = [at, ...subject.stands].map((stand) => [stand[0] - at[0], stand[1] - at[1]]);
    const rings = Object.entries(subject.reach || {}).map(([name, reach]) => {
        const style = { ...RANGE_STYLES[name], "data-range": name };
        return name === "fire" ? polyline(envelope(stop, offsets, reach), style) : circle(start, reach * GEOMETRY.scale, style);
    });
    const halo = Math.max(GEOMETRY.scale * (DATA.inches ? 1 : 2.5), 8);
    const halos = subject.stands.map((stand) => circle(stand, halo, { fill: "#ffe60070" }));
    return [...rings, ...halos];
}

/**
 * @param {Place[]} way
 * @param {Attributes} style
 * @returns {Element[]}
 */
function arrow(way, style) {
    if (way.length < 2) {
        return [];
    }
    const [[fromX, fromY], [x, y]] = way.slice(-2).map(pixelOf);
    const transform = `translate(${x} ${y}) rotate(${Math.atan2(y - fromY, x - fromX) * 180 / Math.PI})`;
    return [
        polyline(way, { stroke: "#ffffffc0", "stroke-width": Number(style["stroke-width"]) + 3 }),
        polyline(way, { stroke: PLAN_COLOUR, ...style }),
        svgElement("path", { d: "m4 0-15 8 3-8-3-8z", fill: PLAN_COLOUR, stroke: "#fff", transform }),
    ];
}

/**
 * @param {Order} order
 * @returns {Element[]}
 */
function placingOf({ subject, verb, places }) {
    const [at, outline] = [subject.at, subject.outline];
    const style = { fill: "#ffffffb0", stroke: PLAN_COLOUR, "stroke-width": 3 };
    const [x, y] = pixelOf(places[0]);
    const label = svgElement("text", { x, y: y - 12, fill: PLAN_COLOUR, stroke: "#fff", "stroke-width": 4, "font-size": 17 });
    label.textContent = subject.kind === "side" ? say(`pad.verb.${verb.name}`) : subject.label;
    const shape = at && outline ? [...outline, outline[0]].map(([across, up]) =>
        /** @type {Place} */ ([across + places[0][0] - at[0], up + places[0][1] - at[1]])) : places;
    return [polyline(shape, style), ...places.map((place) => circle(place, 7, style)), label];
}

/**
 * @param {Order} order
 * @returns {Element[]}
 */
function planOf(order) {
    if (order.verb.takes === "route") {
        const [now, later] = routeOf(order);
        return [...arrow(later, { "stroke-width": 3, "stroke-dasharray": "0.1 7" }), ...arrow(now, { "stroke-width": 4 })];
    }
    if (order.targets.length === 0) {
        return order.places.length > 0 ? placingOf(order) : [];
    }
    const from = stopOf(order.subject);
    /** @type {Attributes} */
    const style = order.verb.takes === "enemies" ? { "stroke-width": 2.5, "stroke-dasharray": "8 7" } : { "stroke-width": 7 };
    return order.targets.flatMap((target) => (from && target.at ? arrow([from, ...order.places, target.at], style) : []));
}

/** @param {Subject | null} chosen */
function drawOverlay(chosen) {
    const [x, y] = pixelOf([0, GEOMETRY.table[1]]);
    const [width, height] = GEOMETRY.table.map((length) => length * GEOMETRY.scale);
    fill("cloth", [svgElement("rect", { x, y, width, height })]);
    fill("ranges", chosen ? rangesOf(chosen) : []);
    fill("plans", orders.flatMap(planOf));
}
