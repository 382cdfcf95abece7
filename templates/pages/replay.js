"use strict";
/* The replay: one turn at a time, with all secrets or through one side's eyes. */

/** @typedef {{layers: number[], names: number[], legend: number, story: number[], edges: string[], height: number}} Sight */
/** @typedef {{mover: string | null, score: number[], ending: string | null, sights: Sight[]}} Turn */

/**
 * A sight's numbers are of parts in the pool.
 * @type {{geometry: Geometry, sides: string[], hostSide?: string, turns: Turn[], pool: any[]}}
 */
const REPLAY = JSON.parse(String(part("data").textContent));
const { turns: TURNS, sides: SIDES } = REPLAY;

/* `eyes` is 0 for all secrets, or 1 more than a side's number. */
const shown = { turn: 0, eyes: 0 };

/** @type {Ledger | null} */
let checkedLedger = null;

/** @type {(numbers: number[]) => any[]} */
const fromPool = (numbers) => numbers.map((number) => REPLAY.pool[number]);

/** @returns {Happening[]} */
const storyShown = () => fromPool(TURNS[shown.turn].sights[shown.eyes].story);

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
    const picture = { ...sight, layers: fromPool(sight.layers), names: fromPool(sight.names), legend: REPLAY.pool[sight.legend] };
    stopPlaying();
    showPicture(picture);
    showLegend(picture);
    fill("eyes", eyes.map((label, i) => button(label, () => {
        shown.eyes = i;
        showTurn();
    }, i === shown.eyes)));
    fill("heading", [
        element("b", "", say(shown.turn === 0 ? "replay.start" : mover === null ? "replay.interlude" : "replay.turn",
            { turn: shown.turn, last, side: String(mover) })),
        element("span", "note", SIDES.map((side, i) => say("replay.score", { side, score: score[i] })).join(" \u00b7 ")),
    ]);
    part("ending").textContent = ending;
    showStory(storyShown(), shown.eyes === 0);
    part("turn").value = String(shown.turn);
    part("earlier").disabled = shown.turn === 0;
    part("later").disabled = shown.turn === last;
    part("play").disabled = sight.story.length === 0;
    showSecrets();
}

/** @param {number} turn */
function goTo(turn) {
    if (turn >= 0 && turn < TURNS.length) {
        const isNext = turn === shown.turn + 1;
        shown.turn = turn;
        showTurn();
        if (isNext && wantsMotion()) {
            playOut(storyShown());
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
    const pasted = part("invitation").value.toLowerCase().replace(/[\s>]/g, "");
    const matches = checkedLedger !== null && pasted.includes(checkedLedger.commitment);
    pronounce("comparison", matches, say(matches ? "replay.same" : "replay.different"));
    part("comparison").hidden = pasted === "";
}

/** @type {(story: Happening[]) => Face[]} every die that it shows */
const facesOf = (story) => story.flatMap((happening) => happening.dice.flatMap((handful) => handful.faces));

/**
 * @param {Ledger} ledger
 * @returns {boolean} whether it passed
 */
function showVerdict(ledger) {
    const isHosts = TURNS.map((turn) => turn.mover === REPLAY.hostSide);
    const fault = ledgerFault(ledger, TURNS.map((turn) => turn.sights.map((sight) => facesOf(fromPool(sight.story)))), isHosts);
    const cuts = ledger.turns.filter((entry) => isHosts[entry.turn])
        .filter((entry) => entry.salt !== "" || entry.rolls.length + entry.secret_rolls.length > 0)
        .map(({ turn, salt }) => say(salt === "" ? "replay.cut.none" : "replay.cut.words", { turn, words: salt }));
    const rolls = ledger.turns.reduce((sum, turn) => sum + turn.rolls.length + turn.secret_rolls.length, 0);
    const remarks = ledger.host_acts.map((act) => say("replay.host-act", { turn: act.turn, what: act.what }));
    const rulings = ledger.turns.filter(({ kind }) => kind).map(({ turn, kind }) =>
        say(kind === "ruling" ? "replay.is.ruling" : "replay.is.take-back", { turn }));
    pronounce("verdict", fault === "", fault || say("replay.passed", { rolls, turns: ledger.turns.length - 1 }));
    fill("remarks", [...(ledger.seed_chosen ? [say("replay.seed-chosen")] : []), ...remarks, ...rulings, ...cuts]
        .map((remark) => element("li", "", remark)));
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
    setUpPage(showPane);
    showPane("story");
    setUpTable(REPLAY.geometry, () => stopPlaying(), () => undefined);
    part("badge").onclick = () => showPane("proof");
    part("play").onclick = () => playOut(storyShown());
    checkLedger();
    part("turn").max = String(TURNS.length - 1);
    part("turn").addEventListener("input", () => goTo(Number(part("turn").value)));
    part("earlier").addEventListener("click", () => goTo(shown.turn - 1));
    part("later").addEventListener("click", () => goTo(shown.turn + 1));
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
