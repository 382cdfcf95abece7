"use strict";
/* A turn's story with its dice, and its playing out on the table. */

/** @typedef {[number, string, number]} Face its value, its result, and its roll's number: 0 or less if secret */
/** @typedef {{before: string, faces: Face[]}} Handful */
/** @typedef {{step: string, text: string, dice: Handful[], secretOf?: string, mover?: string, path?: Place[]}} Happening */

/* In milliseconds. A long turn is hurried into the longest. */
const BEAT = 900;
const LONGEST_PLAY = 20000;

/** Ends the playing out, if there is one. */
let stopPlaying = () => {};

const wantsMotion = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** @param {Picture} picture */
function showLegend(picture) {
    const top = geometry.origin[1] + 30;
    part("legend").innerHTML = picture.legend;
    part("legend").setAttribute("viewBox", `0 ${top} 640 ${picture.height - top}`);
    for (const words of parts("#legend [textLength]")) {
        words.setAttribute("lengthAdjust", "spacingAndGlyphs");
    }
}

/**
 * @param {Handful} handful
 * @returns {HTMLElement}
 */
function handfulLine({ before, faces }) {
    const numbers = faces.map((face) => face[2]);
    const runs = numbers.map((number, i) => {
        const [follows, leads] = [numbers[i - 1] === number - 1, numbers[i + 1] === number + 1];
        return follows ? (leads ? "" : `-${number}`) : `${i > 0 ? ", " : ""}${number}`;
    });
    return element("span", "note", `${before} `, ...faces.map(([value, result]) => element("span", `die ${result}`, String(value))),
        ` ${say(numbers[0] > 0 ? "dice.numbers" : "dice.secret", { count: faces.length, numbers: runs.join("") })}`);
}

/**
 * Fades every other happening's arrows, or with -1 brings them back.
 * @param {number} number
 */
function singleOut(number) {
    parts("#story button").forEach((line, i) => line.setAttribute("aria-pressed", String(i === number)));
    for (const group of parts("#picture [data-tag^=e]")) {
        group.classList.toggle("dimmed", number >= 0 && group.dataset.tag !== `e${number}`);
    }
    const arrow = parts(`#picture [data-tag=e${number}]`)[0];
    if (arrow instanceof SVGGraphicsElement) {
        const { x, y, width, height } = arrow.getBBox();
        bringIntoView(placeAt([x + width / 2, y + height / 2].map((length, i) => length * camera.zoom + camera.shift[i])));
    }
}

/**
 * @param {Happening[]} story
 * @param {boolean} [marksSecrets]
 */
function showStory(story, marksSecrets) {
    fill("story", story.flatMap((happening, i) => {
        const line = button(happening.text, () => {
            const isOn = line.getAttribute("aria-pressed") === "true";
            stopPlaying();
            singleOut(isOn ? -1 : i);
        }, false);
        line.className = "happening";
        line.append(...happening.dice.map(handfulLine));
        if (marksSecrets && happening.secretOf) {
            line.append(element("span", "note", say("replay.secret-of", { side: happening.secretOf })));
        }
        return i > 0 && story[i - 1].step === happening.step ? [line] : [element("h2", "", happening.step), line];
    }));
}

/**
 * Shows a piece and its name somewhere on its way, instead of at the end.
 * @param {string} tag
 * @param {Place[]} way
 * @param {number} share of the way that it has gone
 */
function showOnTheWay(tag, way, share) {
    const lengths = way.slice(1).map((place, i) => distance(way[i], place));
    let left = share * lengths.reduce((sum, length) => sum + length);
    let leg = 0;
    for (; leg + 1 < lengths.length && left > lengths[leg]; leg++) {
        left -= lengths[leg];
    }
    const at = pixelOf(way[leg].map((from, i) => from + (way[leg + 1][i] - from) * (left / lengths[leg] || 0)));
    const offset = pixelOf(way[way.length - 1]).map((end, i) => at[i] - end);
    for (const node of parts(`#window [data-tag=${tag}]`)) {
        const scale = node instanceof SVGElement ? 1 : camera.zoom;
        node.style.transform = share < 1 ? `translate(${offset[0] * scale}px, ${offset[1] * scale}px)` : "";
    }
}

/**
 * Tells the story that is shown a line at a time, with the pieces on the move.
 * @param {Happening[]} story
 * @param {(wasStopped: boolean) => void} [onEnd]
 */
function playOut(story, onEnd) {
    stopPlaying();
    const beats = story.map((happening) => BEAT * (happening.dice.length > 0 ? 2 : 1));
    const haste = Math.max(beats.reduce((sum, beat) => sum + beat, 0) / LONGEST_PLAY, 1);
    /** @type {(from: number, share: number) => void} a piece that moves twice waits at its first start */
    const pose = (from, share) => story.map((happening, i) => ({ ...happening, i })).reverse().forEach(({ mover, path, i }) =>
        mover && path && i >= from && showOnTheWay(mover, path, i === from || share === 1 ? share : 0));
    let [number, began, frame] = [-1, -Infinity, 0];
    const end = (/** @type {boolean} */ wasStopped) => {
        stopPlaying = () => {};
        cancelAnimationFrame(frame);
        parts("#window [data-tag]").forEach((node) => node.style.removeProperty("transform"));
        parts("#picture .ahead").forEach((group) => group.classList.remove("ahead"));
        document.body.classList.remove("playing");
        singleOut(-1);
        notify();
        onEnd?.(wasStopped);
    };
    const advance = (/** @type {number} */ now) => {
        if (number < 0 || now - began > beats[number] / haste) {
            pose(number, 1);
            if (++number === story.length) {
                end(false);
                return;
            }
            began = now;
            parts(`#picture [data-tag=e${number}]`).forEach((group) => group.classList.remove("ahead"));
            singleOut(number);
            parts("#story button")[number].scrollIntoView({ block: "nearest" });
            notify(story[number].text, ...story[number].dice.map(handfulLine));
        }
        pose(number, Math.min((now - began) * haste / BEAT, 0.999));
        frame = requestAnimationFrame(advance);
    };
    stopPlaying = () => end(true);
    document.body.classList.add("playing");
    parts("#picture [data-tag^=e]").forEach((group) => group.classList.add("ahead"));
    advance(performance.now());
}
