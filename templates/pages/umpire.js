"use strict";
/* The live table's take-backs: asking for one, and answering. */

/* Out of turn the chat is the only place to type, so there these go to the referee. */
const TAKE_BACK_WORDS = /^(take ?back( please)?|allow|refuse)[.!]?$/i;

/* The turn whose request the player has put off answering. */
const takingBack = { putOff: -1 };

/** @param {string} line a request, which is sent apart from the orders in hand */
async function tellReferee(line) {
    try {
        const receipt = await call(`orders?turn=${latest.turn + 1}`, line);
        await refresh();
        if (latest.take_back.request === null) {
            notify(receipt.ok ? remarksIn(receipt).join(" ") : receipt.errors[0].cause);
        }
    } catch (error) {
        complain(error, true);
    }
    redraw();
}

/** A request lies over the table until it is answered or put off, and otherwise in the chat. */
function showTakeBack() {
    const { request: asked, to_answer: isAnswerer, can_ask: canAsk } = latest.take_back;
    const sender = (/** @type {string} */ key, /** @type {string} */ line) => button(say(key), () => tellReferee(line));
    const contents = [
        ...(asked ? [element("span", "", asked)] : []),
        ...(isAnswerer ? [sender("live.take-back.refuse", "refuse"), sender("live.take-back.allow", "allow")] : []),
        ...(canAsk ? [sender("live.take-back.ask", "take back")] : []),
    ];
    const isOverTable = isAnswerer && takingBack.putOff !== latest.turn;
    const later = control(say("live.take-back.later"), () => Object.assign(takingBack, { putOff: latest.turn }));
    part("take-back").hidden = !isOverTable;
    fill("take-back", isOverTable ? [...contents, later] : []);
    fill("taking-back", isOverTable ? [] : contents);
}
