"use strict";
/* The replay: one turn at a time, with all secrets or through one side's eyes. */

/** @typedef {{before: string, faces: [number, string][], after: string | null}} Handful */
/** @typedef {{step: string, text: string, dice: Handful[], secretOf: string | null}} Happening */
/** @typedef {{layers: number[], height: number, story: number[]}} Sight */
/** @typedef {{mover: string | null, score: number[], rolls: number[], ending: string | null, sights: Sight[]}} Turn */

const GLIDE_MILLISECONDS = 600;

/** @type {Turn[]} */
const TURNS = DATA.turns;
/** @type {string[]} */
const SIDES = DATA.sides;

/* `eyes` is 0 for all secrets, or 1 more than a side's number. */
const shown = { turn: 0, eyes: 0 };

/** @type {Ledger | null} */
let checkedLedger = null;

/**
 * @param {string} selector
 * @returns {[string, SVGGElement][]} the picture's groups, each with its tag
 */
function taggedGroups(selector) {
    return Array.from(part("picture").querySelectorAll(selector), (group) =>
        [group.getAttribute("data-tag") || "", /** @type {SVGGElement} */ (group)]);
}

/** @returns {Map<string, [number, number]>} the middle of each unit and marker */
function piecePixels() {
    const pixels = new Map();
    for (const [tag, group] of taggedGroups(`.layer-${GEOMETRY.pieces} > [data-tag]`)) {
        const box = group.getBBox();
        pixels.set(tag, [box.x + box.width / 2, box.y + box.height / 2]);
    }
    return pixels;
}

/** @param {Map<string, [number, number]>} before */
function glideFrom(before) {
    const after = piecePixels();
    for (const [tag, group] of taggedGroups("[data-tag]")) {
        const [from, to] = [before.get(tag), after.get(tag)];
        if (from && to) {
            const transform = [`translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`, "none"];
            group.animate({ transform }, { duration: GLIDE_MILLISECONDS, easing: "ease-in-out" });
        }
    }
}

/**
 * Fades every other happening's arrows, or brings them back.
 * @param {HTMLElement} line
 * @param {number} number
 */
function singleOut(line, number) {
    const isOn = line.getAttribute("aria-pressed") !== "true";
    for (const other of part("story").querySelectorAll("button")) {
        other.setAttribute("aria-pressed", String(isOn && other === line));
    }
    for (const [tag, group] of taggedGroups("[data-tag^=e]")) {
        group.classList.toggle("dimmed", isOn && tag !== `e${number}`);
    }
}

/**
 * @param {Handful} handful
 * @returns {HTMLElement}
 */
function handfulLine({ before, faces, after }) {
    const line = element("span", `${before} `, "note");
    line.append(...faces.map(([value, result]) => element("span", String(value), `die ${result}`)), ` ${after || ""}`);
    return line;
}

/**
 * @param {Happening[]} story
 * @returns {HTMLElement[]}
 */
function storyLines(story) {
    return story.flatMap((happening, i) => {
        const line = button(happening.text, () => singleOut(line, i), false);
        line.className = "happening";
        line.append(...happening.dice.map(handfulLine));
        if (happening.secretOf !== null) {
            line.append(element("span", say("replay.secret-of", { side: happening.secretOf }), "note"));
        }
        return i > 0 && story[i - 1].step === happening.step ? [line] : [element("h2", happening.step), line];
    });
}

/** What the ledger adds, to those who may see it. */
function showSecrets() {
    const entry = checkedLedger === null ? undefined : checkedLedger.turns[shown.turn];
    const seesOrders = shown.eyes === 0 || SIDES[shown.eyes - 1] === TURNS[shown.turn].mover;
    const rolls = entry && shown.eyes === 0 ? entry.secret_rolls : [];
    part("orders").textContent = entry && seesOrders && shown.turn > 0 ? entry.orders : "";
    part("orders-part").hidden = part("orders").textContent === "";
    part("secret-rolls").textContent = rolls.map((roll) =>
        say("replay.secret-line", { number: roll.n, purpose: roll.for, sides: roll.sides, value: roll.value })).join("\n");
    part("secret-part").hidden = rolls.length === 0;
}

function showTurn() {
    const { mover, score, ending, sights } = TURNS[shown.turn];
    const sight = sights[shown.eyes];
    const last = TURNS.length - 1;
    const eyes = [say("replay.all-eyes"), ...SIDES.map((side) => say("replay.eyes", { side }))];
    showPicture(sight.layers.map((number) => DATA.pool[number]), sight.height);
    fill("eyes", eyes.map((label, i) => button(label, () => {
        shown.eyes = i;
        showTurn();
    }, i === shown.eyes)));
    part("heading").textContent = mover === null ? say("replay.start") : say("replay.turn", { turn: shown.turn, last, side: mover });
    part("score").textContent = SIDES.map((side, i) => say("replay.score", { side, score: score[i] })).join(" \u00b7 ");
    part("ending").textContent = ending;
    fill("story", storyLines(sight.story.map((number) => DATA.pool[number])));
    field("turn").value = String(shown.turn);
    field("back").disabled = shown.turn === 0;
    field("next").disabled = shown.turn === last;
    showSecrets();
}

/** @param {number} turn */
function goTo(turn) {
    const before = piecePixels();
    if (turn >= 0 && turn < TURNS.length) {
        shown.turn = turn;
        showTurn();
        if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
            glideFrom(before);
        }
    }
}

/**
 * @param {string} id
 * @param {boolean} isGood
 * @param {string} words
 */
function pronounce(id, isGood, words) {
    Object.assign(part(id), { textContent: words, className: isGood ? "good" : "bad" });
}

function compareCommitments() {
    const pasted = field("invitation").value.toLowerCase().replace(/[\s>]/g, "");
    const matches = checkedLedger !== null && pasted.includes(checkedLedger.commitment);
    pronounce("comparison", matches, say(matches ? "replay.same" : "replay.different"));
    part("comparison").hidden = pasted === "";
}

/**
 * @param {Ledger} ledger
 * @returns {boolean} whether it passed
 */
function showVerdict(ledger) {
    const fault = ledgerFault(ledger, TURNS.map((turn) => turn.rolls));
    const rolls = ledger.turns.reduce((sum, turn) => sum + turn.rolls.length + turn.secret_rolls.length, 0);
    const remarks = ledger.host_acts.map((act) => say("replay.host-act", { turn: act.turn, what: act.what }));
    pronounce("verdict", fault === "", fault || say("replay.passed", { rolls, turns: ledger.turns.length - 1 }));
    fill("remarks", [...(ledger.seed_chosen ? [say("replay.seed-chosen")] : []), ...remarks].map((remark) => element("li", remark)));
    part("commitment").textContent = ledger.commitment;
    checkedLedger = ledger;
    return fault === "";
}

function checkLedger() {
    let passed = false;
    try {
        passed = showVerdict(JSON.parse(part("ledger").textContent || ""));
    } catch (error) {
        pronounce("verdict", false, say("replay.fault.unreadable"));
    }
    pronounce("badge", passed, say(passed ? "replay.badge.passed" : "replay.badge.failed"));
}

function startReplay() {
    setUpTable(() => undefined);
    checkLedger();
    field("turn").max = String(TURNS.length - 1);
    part("turn").addEventListener("input", () => goTo(Number(field("turn").value)));
    part("back").addEventListener("click", () => goTo(shown.turn - 1));
    part("next").addEventListener("click", () => goTo(shown.turn + 1));
    part("invitation").addEventListener("input", compareCommitments);
    document.addEventListener("keydown", (event) => {
        const step = ["ArrowLeft", "", "ArrowRight"].indexOf(event.key) - 1;
        if (Math.abs(step) === 1 && !(event.target instanceof HTMLInputElement)) {
            goTo(shown.turn + step);
        }
    });
    showTurn();
}

startReplay();
