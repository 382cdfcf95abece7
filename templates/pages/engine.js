"use strict";
/* The live table's advice: the engine's answer about the draft and the thing in hand. One
 * question is out at a time, and until it is answered the page does its own sums. */

/**
 * @typedef {object} Prospect
 * @property {Record<string, Choice[]>} options
 * @property {Record<string, string>} refusals
 * @property {Squares} [ground]
 * @property {Squares} [sight]
 * @property {Place[][]} [fans]
 * @property {Place[][]} [roads]
 */

/**
 * @typedef {object} Plan
 * @property {{line: number, cause: string, fix: string | null, suggestion: string | null}[]} errors
 * @property {[number, string | null][]} readings
 * @property {(Outlook & {seat: string, isOwn: boolean})[]} outlooks
 * @property {{text: string, note: string | null}[]} unbidden
 * @property {Prose} answers to the questions among the lines
 * @property {number[]} resigns the lines that do
 * @property {string[]} [spare] orders for the works that the player has left alone
 * @property {Picture} [picture]
 * @property {Record<string, {at?: Place, stands?: Place[], outline?: Place[]}>} [places]
 * @property {Prospect | null} [prospect]
 */

/** @typedef {{version: string, lines: string[], piece: string, verb: string, spare: string}} Question */

/** @type {{question: Question, plan: Plan, outlooks: Map<string, Outlook>, others: Plan["outlooks"]} | undefined} */
let answered;

/* `failed` is a question not to be asked again until the connection is back. */
const inquiry = { isOut: false, failed: "" };

/** @returns {Question} */
function questionNow() {
    const { subject, verb } = focusOf();
    return {
        version: latest.version,
        lines: latest.toMove ? linesWritten() : [],
        piece: subject?.verbs.length ? subject.id : "",
        verb: takesGround(verb) ? String(verb?.name) : "",
        /* Once works have been sent, the list is the player's to shorten. */
        spare: game.sent.some((line) => orderOf(line)?.verb.most && orderOf(line)?.verb.slot === undefined) ? "0" : "1",
    };
}

const isAnswered = () => JSON.stringify(answered?.question) === JSON.stringify(questionNow());

/**
 * Pairs each line with what the engine made of it, which may have gained waypoints.
 * @param {string[]} lines
 * @param {Plan} plan
 */
function pairOutlooks(lines, plan) {
    const others = [...plan.outlooks];
    /** @type {Map<string, Outlook>} */
    const outlooks = new Map();
    lines.forEach((line, i) => {
        const error = plan.errors.find((each) => each.line === i + 1);
        const reading = plan.readings.find(([number]) => number === i + 1)?.[1];
        const order = orderOf(reading || line);
        const found = others.findIndex((other) => other.line === reading || (order?.verb.slot !== undefined &&
            orderOf(other.line)?.subject === order.subject && orderOf(other.line)?.verb.slot === order.verb.slot));
        if (error) {
            const suggestion = error.suggestion || "";
            outlooks.set(line, { line, suggestion, error: suggestion ? error.cause : `${error.cause} ${error.fix || ""}` });
        } else {
            outlooks.set(line, found >= 0 ? others.splice(found, 1)[0] : { line, text: reading || say("live.no-order", { line }) });
        }
    });
    for (const other of others) {
        outlooks.set(other.line, outlooks.get(other.line) || other);
    }
    return { outlooks, others };
}

/**
 * Lines in a player's own words become the exact orders that they were read as, so that
 * taps can change them. Exact text has no word for `straight`.
 * @param {string[]} lines
 * @param {Plan} plan
 */
function adoptReadings(lines, plan) {
    const isTyping = panel.isTyping && document.activeElement === part("typed") && document.body.dataset.pane !== "send";
    if (plan.errors.length > 0 || isTyping) {
        return;
    }
    draft.lines = lines.flatMap((line, i) => {
        const order = orderOf(line);
        const readings = plan.readings.filter(([number]) => number === i + 1).map(([, reading]) => reading);
        const orders = readings.flatMap((reading) => reading || []);
        const isExact = order && newOrder(order.subject, order.verb, order).line === line;
        return isExact || /straight/i.test(line) || (readings.length > 0 && orders.length === 0) ? [line] : orders;
    });
    keepDraft();
}

/** A tap that the engine refuses is taken back, with the reason. */
function takeBackRefused() {
    const order = hand.given === undefined ? undefined : orderOf(hand.given);
    const error = order && answered?.outlooks.get(order.line)?.error;
    if (order && error) {
        undo();
        notify(error);
        hand = { subject: order.subject, verb: order.verb.takes ? order.verb : undefined, isPressed: hand.isPressed };
    }
}

/** @param {Plan} [plan] whose preview says where things stand; without one, the turn's start */
function placeSubjects(plan) {
    game.subjects.forEach((subject, i) => {
        const { at, stands, outline } = plan?.places?.[subject.id]?.at ? plan.places[subject.id] : latest.subjects[i];
        Object.assign(subject, { at, stands, outline });
    });
}

async function ask() {
    const question = questionNow();
    const asked = JSON.stringify(question);
    if (inquiry.isOut || asked === inquiry.failed) {
        return;
    }
    inquiry.isOut = true;
    try {
        const { piece, verb, spare } = question;
        const query = new URLSearchParams({ turn: String(latest.turn + 1), replace: "1", piece, verb, spare });
        /** @type {Plan} */
        const plan = await call(`plan?${query}`, question.lines.join("\n"));
        if (question.version === latest.version) {
            answered = { question, plan, ...pairOutlooks(question.lines, plan) };
            placeSubjects(plan);
            if (latest.toMove && String(question.lines) === String(linesWritten())) {
                takeBackRefused();
            }
        }
    } catch (error) {
        Object.assign(inquiry, { failed: asked });
        complain(error);
    }
    Object.assign(inquiry, { isOut: false });
    redraw();
}

/**
 * @param {Prospect} prospect
 * @param {boolean} isForVerb
 * @returns {Element[]} the ground out of sight, and that within the move
 */
function shadingOf({ sight, fans, roads = [] }, isForVerb) {
    const made = sight ? [shape("path", { class: "unseen", d: squaresPath(placesIn(sight, false), sight.step) })] : [];
    if (fans && isForVerb) {
        const reach = patch(fans.map((fan) => `M${fan.map(pixelOf).join(" ")}z`).join(""), "reach");
        reach.append(...roads.map((road) => polyline(road, "lane")));
        made.push(reach);
    }
    return made;
}

/** @returns {Advice} */
function engineAdvice() {
    if (answered && isAnswered() && latest.toMove) {
        adoptReadings(answered.question.lines, answered.plan);
    }
    if (!isAnswered()) {
        ask();
    }
    if (!answered) {
        return { outlooks: new Map() };
    }
    const { question, plan, outlooks, others } = answered;
    const now = questionNow();
    const isCurrent = String(question.lines) === String(now.lines);
    const prospect = question.piece === now.piece && (isCurrent || !inquiry.failed) ? plan.prospect : undefined;
    const isForVerb = question.verb === now.verb;
    return {
        outlooks,
        others: others.filter((other) => isCurrent || !other.isOwn),
        picture: plan.picture,
        ground: isForVerb ? prospect?.ground : undefined,
        options: prospect?.options,
        refusals: prospect?.refusals,
        shading: prospect && hand.subject ? shadingOf(prospect, isForVerb) : undefined,
    };
}
