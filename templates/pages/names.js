"use strict";
/* The names on the table, which keep their size at any zoom and never cover each other. */

/**
 * Its words; its kind, as in scene.h; its side; the pixels that it names; their tag; a
 * letter for each status; and any odds.
 * @typedef {[string, number, number, number[], string, string, string?]} Name
 */

/** @typedef {{name: Name, node: HTMLElement, size: number[], way: number, box?: number[]}} Label */

const NAME_KINDS = ["piece", "objective", "lost", "zone", "terrain"];
const WAYS = [[0, 1], [0, -1], [1, 0], [-1, 0], [0.7, 1], [-0.7, 1], [0.7, -1], [-0.7, -1]];
const MOST_LABELS = 120;

/** @type {Label[]} */
let labels = [];

/** @type {(a: number[], b: number[]) => number} of two boxes: left, top, right, foot */
const overlap = (a, b) =>
    Math.max(Math.min(a[2], b[2]) - Math.max(a[0], b[0]), 0) * Math.max(Math.min(a[3], b[3]) - Math.max(a[1], b[1]), 0);

/** @param {Name[]} names */
function showNames(names) {
    const nodes = [...names].sort((a, b) => a[1] - b[1]).map((name) => {
        const [words, kind, side, , tag, badges, odds] = name;
        const node = element("div", NAME_KINDS[kind], element("span", "", words),
            ...[...badges].map((badge) => element("i", "", badge)), odds ? element("b", "", odds) : "");
        node.dataset.tag = tag;
        for (const [property, value] of Object.entries(geometry.liveries[side] || {})) {
            node.style.setProperty(`--${property}`, value);
        }
        return { name, node };
    });
    fill("names", nodes.map((each) => each.node));
    labels = nodes.map((each) => ({ ...each, size: [each.node.offsetWidth, each.node.offsetHeight], way: 0 }));
    layOutNames();
}

/**
 * The cheapest place for a label. It favours its last, so that it keeps still in a pan.
 * @param {Label} label
 * @param {number[]} subject its box in the window
 * @param {number[][]} taken by names
 * @param {number[][]} busy with troops
 * @returns {number[] | undefined}
 */
function boxFor(label, subject, taken, busy) {
    const [{ size }, room, isGround] = [label, windowSize(), label.name[1] > 2];
    const last = label.way;
    let [least, best] = [isGround ? 150 : Infinity, /** @type {number[] | undefined} */ (undefined)];
    for (let way = 0; way < 48 && least > (way >> 3) * 70 - 30; way++) {
        const ring = way >> 3;
        const [x, y] = size.map((length, i) => {
            const half = (subject[i + 2] - subject[i]) / 2;
            const reach = isGround ? half * ring / 2 + ring * 7 : half + length / 2 + 1 + ring * 13;
            return clamp(subject[i] + half + WAYS[way & 7][i] * reach - length / 2, 2, room[i] - length - 2);
        });
        const box = [x, y, x + size[0] + 1, y + size[1] + 1];
        const cost = busy.reduce((sum, other) => sum + overlap(box, other), ring * 70 + (way === last ? -30 : way & 7));
        if (cost < least && !taken.some((other) => overlap(box, other))) {
            [least, best, label.way] = [cost, box, way];
        }
    }
    return best;
}

function layOutNames() {
    const boxOf = (/** @type {Label} */ label) => label.name[3].map((length, i) => length * camera.zoom + camera.shift[i % 2]);
    const inSight = labels.filter((label) => overlap(boxOf(label), [0, 0, ...windowSize()])).slice(0, MOST_LABELS);
    const busy = inSight.filter((label) => label.name[1] < 3).map(boxOf);
    /** @type {number[][]} */
    const taken = [];
    let leaders = "";
    for (const label of labels) {
        const subject = boxOf(label);
        const box = label.box = inSight.includes(label) ? boxFor(label, subject, taken, busy) : undefined;
        Object.assign(label.node.style, { visibility: box ? "" : "hidden", left: `${box?.[0]}px`, top: `${box?.[1]}px` });
        if (box) {
            taken.push(box);
            const from = [0, 1].map((i) => (box[i] + box[i + 2]) / 2);
            leaders += label.way > 7 && label.name[1] < 3 ? `M${from} ${from.map((at, i) => clamp(at, subject[i], subject[i + 2]))}` : "";
        }
    }
    part("leaders").setAttribute("d", leaders);
}
