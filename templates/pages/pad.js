"use strict";
/* The order pad, which has only what was put in it, and sends by mail. */

/** @type {TurnInHand & {mail: {to: string, subject: string} | null, edges: string[], grounds: Squares[]}} */
const PAD = JSON.parse(String(part("data").textContent));

/* Windows drops a longer link without a word. */
const LONGEST_LINK = 1900;

/** @returns {Advice} */
function padAdvice() {
    const { subject, verb } = focusOf();
    const edge = Math.max(PAD.edges.findIndex((name) => ordersTo().some((order) => order.verb.name === name)), 0);
    const compass = ["north", "east", "south", "west"];
    const edges = [0, 1].map((side) => compass[(compass.indexOf(PAD.edges[edge]) + (side === PAD.side ? 0 : 2)) % 4]);
    return {
        outlooks: new Map(),
        ground: PAD.grounds[subject?.grounds?.[verb?.name || ""]?.[edge] ?? -1],
        edges: PAD.edges.length ? edges : undefined,
    };
}

/* A page opened from a mail is often denied the newer clipboard interface. */
function copyLines() {
    part("lines").select();
    fill("copied", [say(document.execCommand("copy") ? "pad.copied" : "pad.copy-by-hand")]);
}

/** The mail is the whole list: `cancel` takes back what an earlier one ordered. */
function showMail() {
    part("ready").checked = draft.ready ?? linesWritten().length > 0;
    const lines = ["cancel", ...linesWritten(), ...(part("ready").checked ? ["ready"] : [])];
    part("lines").value = lines.join("\n");
    part("mail").hidden = !PAD.mail;
    if (PAD.mail) {
        const [to, subject, body] = [PAD.mail.to, PAD.mail.subject, lines.join("\r\n")].map(encodeURIComponent);
        const link = `mailto:${to.replace(/%40/g, "@")}?subject=${subject}`;
        const fits = link.length + body.length < LONGEST_LINK;
        part("mail").setAttribute("href", fits ? `${link}&body=${body}` : link);
        part("mail").onclick = fits ? null : copyLines;
        fill("copied", [fits ? "" : say("pad.too-long")]);
    }
}

function startPad() {
    desk = { advise: padAdvice, show: showMail };
    takeUpTurn(PAD);
    setUpPage(showPane);
    showPane("units");
    setUpTable(PAD.geometry, tapTable, () => hand.subject && startOf(hand.subject));
    setUpPanel();
    onZoom = drawOverlay;
    fill("standing", [PAD.standing || ""]);
    part("copy").onclick = copyLines;
    part("ready").onchange = () => {
        draft.ready = part("ready").checked;
        keepDraft();
        showMail();
    };
    redraw();
}

startPad();
