"use strict";
/* The live table's cut: words picked here, and afterwards a check that they were used. */

/**
 * @typedef {object} Marks
 * @property {string} key
 * @property {string} stamp
 * @property {string} seal
 * @property {string | null} salt
 * @property {Record<number, number>} sides of each open die, by its number
 * @property {string | null} sealed the seal of the open turn, once it has one
 * @property {boolean} toCut
 * @typedef {{turn: number, key: string, stamp: string, seal: string, words: string}} OwnCut its key and stamp are of the turn before
 */

/* In milliseconds. A warning stays until it is dismissed. */
const GOOD_NEWS_SHOWN = 6000;

const cutting = { isSending: false, verdict: "", isSound: true };

/** @returns {string} five made-up words, of 90 random bits in all */
function randomWords() {
    const [consonants, vowels] = ["bdfghjklmnprstvz", "aeou"];
    const syllables = Array.from(crypto.getRandomValues(new Uint8Array(15)), (bits) => consonants[bits & 15] + vowels[bits >> 6]);
    return String(syllables.join("").match(/.{6}/g)?.join(" "));
}

/** @returns {OwnCut | null} the one that this browser has made, and not yet checked */
const ownCut = () => JSON.parse(recall("cut") || "null");

function dismissVerdict() {
    cutting.verdict = "";
    redraw();
}

/**
 * @param {boolean} isSound
 * @param {string} key
 * @param {OwnCut} own
 * @param {string} [found]
 */
function judgeCut(isSound, key, own, found = "") {
    Object.assign(cutting, { isSound, verdict: say(key, { turn: own.turn, words: own.words, found }) });
    redraw();
    setTimeout(() => cutting.isSound && dismissVerdict(), GOOD_NEWS_SHOWN);
}

/** A second tap sends the same words, so that asking twice gains the host nothing. */
async function cutDice() {
    const [turn, known] = [latest.turn + 1, ownCut()];
    const { key, stamp } = latest.marks;
    const seal = String(latest.marks.sealed);
    const own = known?.turn === turn && known.seal === seal ? known : { turn, key, stamp, seal, words: randomWords() };
    recall("cut", JSON.stringify(own));
    Object.assign(cutting, { isSending: true, verdict: "" });
    redraw();
    try {
        const receipt = await call(`orders?turn=${turn}`, `cut ${own.words}`);
        if (!receipt.ok) {
            notify(receipt.errors[0].cause);
        }
    } catch (error) {
        complain(error, true);
    }
    Object.assign(cutting, { isSending: false });
    await refresh();
}

/**
 * Whether the stamp follows from the words, and each open die of the story from the stamp.
 * @param {OwnCut} own
 * @param {Table} table
 * @returns {boolean}
 */
function usesWords(own, { marks, story }) {
    const dice = hmac(marks.key, `dice ${marks.stamp}`);
    const faces = story.flatMap((happening) => happening.dice.flatMap((handful) => handful.faces));
    return marks.stamp === sha256(own.stamp + own.seal + own.words) && sha256(marks.key) === own.key &&
        faces.every(([value, , number]) => number <= 0 || value === rollOf(dice, number, marks.sides[number]));
}

/** Call it whenever `latest` is new. */
async function checkCut() {
    const own = ownCut();
    if (own === null || own.turn > latest.turn) {
        if (own !== null && own.turn === latest.turn + 1 && (latest.marks.sealed ?? own.seal) !== own.seal) {
            judgeCut(false, "live.cut.other-seal", own);
        }
        return;
    }
    /** @type {Table} */
    const table = own.turn === latest.turn ? latest : await call(`table?turn=${own.turn}`);
    const { seal, salt } = table.marks;
    recall("cut", "null");
    if (salt === null && table.ending && table.story.every((happening) => happening.dice.length === 0)) {
        return; /* resigned or called off, with nothing rolled */
    }
    if (seal !== own.seal) {
        judgeCut(false, "live.cut.other-seal", own);
    } else if (salt && salt !== own.words && latest.team.length > 1) {
        judgeCut(false, "live.cut.team-mate", own, salt);
    } else {
        const isSound = salt === own.words && usesWords(own, table);
        judgeCut(isSound, isSound ? "live.cut.checked" : "live.cut.swapped", own);
    }
}

function showCut() {
    const asks = latest.marks.toCut;
    const tap = button(say("live.cut.button"), cutDice);
    tap.className = "button";
    tap.toggleAttribute("disabled", cutting.isSending);
    const dismiss = button(say("live.cut.dismiss"), dismissVerdict);
    const verdict = asks && cutting.isSound ? "" : cutting.verdict;
    const words = verdict || (asks ? say("live.cut.asked", { turn: latest.turn + 1 }) : "");
    part("cut").hidden = words === "";
    fill("cut", [element("span", verdict && !cutting.isSound ? "caution" : "", words), asks ? tap : dismiss]);
}
