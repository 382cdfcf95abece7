"use strict";
/* Shows the referee's picture of the table, and converts between it and places. */

/** @typedef {[number, number]} Place across and up, in the scenario's measure */

/**
 * `pieces` is the number of the layer that has the stands and markers.
 * @type {{width: number, pieces: number, origin: [number, number], scale: number, table: Place}}
 */
const GEOMETRY = DATA.geometry;

/* The rows of the picture that hold the table and its numbers; the legend is below. */
const TABLE_TOP = GEOMETRY.origin[1] - GEOMETRY.table[1] * GEOMETRY.scale - 26;
const TABLE_FOOT = GEOMETRY.origin[1] + 30;
const MOST_ZOOM = 6;

let zoom = 1;

/**
 * @param {Place} place
 * @returns {[number, number]}
 */
function pixelOf(place) {
    return [GEOMETRY.origin[0] + place[0] * GEOMETRY.scale, GEOMETRY.origin[1] - place[1] * GEOMETRY.scale];
}

/** @returns {number} how many of the screen's pixels show one of the picture's */
function magnification() {
    return part("table").getBoundingClientRect().width / GEOMETRY.width;
}

/**
 * @param {MouseEvent} event
 * @returns {Place} which may be off the table
 */
function placeUnder(event) {
    const box = part("table").getBoundingClientRect();
    const x = (event.clientX - box.left) / magnification();
    const y = (event.clientY - box.top) / magnification() + TABLE_TOP;
    return [(x - GEOMETRY.origin[0]) / GEOMETRY.scale, (GEOMETRY.origin[1] - y) / GEOMETRY.scale];
}

/**
 * @param {string[]} layers SVG that the referee wrote and escaped; the last is the legend
 * @param {number} height
 */
function showPicture(layers, height) {
    part("picture").innerHTML = layers.slice(0, -1).map((layer, i) => `<g class="layer-${i}">${layer}</g>`).join("");
    part("legend").innerHTML = layers[layers.length - 1];
    for (const words of document.querySelectorAll("[textLength]")) {
        words.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
    part("legend").setAttribute("viewBox", `0 ${TABLE_FOOT} ${GEOMETRY.width} ${height - TABLE_FOOT}`);
}

/**
 * @param {number} factor
 * @param {Place} [centre] to bring to the middle; by default the middle stays
 */
function zoomBy(factor, centre) {
    const frame = part("window");
    let across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
    let down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
    if (centre !== undefined) {
        across = pixelOf(centre)[0] / GEOMETRY.width;
        down = (pixelOf(centre)[1] - TABLE_TOP) / (TABLE_FOOT - TABLE_TOP);
    }
    zoom = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
    part("table").style.width = `${zoom * 100}%`;
    frame.style.overflow = zoom > 1 ? "auto" : "hidden";
    frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
    field("zoom-out").disabled = zoom === 1;
    field("zoom-in").disabled = zoom === MOST_ZOOM;
}

/** @param {() => Place | undefined} focus what to keep in sight when zooming in */
function setUpTable(focus) {
    const height = TABLE_FOOT - TABLE_TOP;
    part("table").setAttribute("viewBox", `0 ${TABLE_TOP} ${GEOMETRY.width} ${height}`);
    document.documentElement.style.setProperty("--shape", String(GEOMETRY.width / height));
    part("zoom-in").addEventListener("click", () => zoomBy(2, focus()));
    part("zoom-out").addEventListener("click", () => zoomBy(0.5));
    zoomBy(1);
}
