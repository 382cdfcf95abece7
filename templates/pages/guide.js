"use strict";
/* The live table's help: the briefing, the words of orders, and resigning. */

/** @typedef {{heading?: string, text?: string, rows?: string[][]}[]} Prose */

/* `turn` is that of the text on show. `isAsking`: whether to resign. */
const guide = { turn: -1, isAsking: false };

/** @type {(prose: Prose) => HTMLElement[]} */
const proseOf = (prose) => prose.map(({ heading, text, rows }) => (rows ?
    element("table", "", ...rows.map((row, i) => element("tr", "", ...row.map((cell) => element(i ? "td" : "th", "", cell))))) :
    element(heading ? "h2" : "p", "", heading || text || "")));

/** It names the objectives' holders, so it is fetched anew for each turn. */
async function fetchGuide() {
    guide.turn = latest.turn;
    try {
        fill("guide", proseOf(await call("guide")));
    } catch (error) {
        Object.assign(guide, { turn: -1 });
        complain(error, true);
    }
}

/** The page has asked already, so it answers the referee's question in the same breath. */
async function resign() {
    guide.isAsking = false;
    try {
        const receipt = await call(`orders?turn=${latest.turn + 1}`, "resign\nconfirm resign");
        await refresh();
        notify(remarksIn(receipt).join(" "));
    } catch (error) {
        complain(error, true);
    }
    redraw();
}

/**
 * @param {() => void} playOn
 * @returns {HTMLElement[]} the answers to "Resign?"
 */
const resignButtons = (playOn) => [control(say("live.play-on"), playOn), button(say("live.resign-now"), resign)];

function showGuide() {
    const isOpen = document.body.dataset.pane === "guide";
    const setAsking = (/** @type {boolean} */ isAsking) => () => Object.assign(guide, { isAsking });
    guide.isAsking = guide.isAsking && isOpen;
    fill("scenario", [guide.isAsking ? say("live.resign-sure") : latest.title]);
    fill("resigning", latest.seat === null || latest.state === "over" ? [] :
        guide.isAsking ? resignButtons(setAsking(false)) : [control(say("live.resign"), setAsking(true))]);
    part("resigning").classList.toggle("asking", guide.isAsking);
    fill("answers", proseOf((latest.toMove && answered?.plan.answers) || []));
}
