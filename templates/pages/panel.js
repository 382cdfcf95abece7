"use strict";
/* The panes beside the table: the units with their orders' buttons, and the draft. */

/**
 * What the pad and the live table each bring: `advise` before every redrawing, and `show` after.
 * @type {{advise: () => Advice, show: () => void, whyClosed?: () => string}}
 */
let desk;

const MAIN_VERBS = /^(dig-in|rally|leave|break-off|withdraw|dismount|take-treasure|reserve|north|east|south|west)$/;

const panel = { showsMore: false, isTyping: false, picture: /** @type {Picture | undefined} */ (undefined) };

/**
 * @param {string} label
 * @param {() => void} change
 * @param {boolean} [isPressed]
 * @returns {HTMLElement} a button that redraws the page
 */
function control(label, change, isPressed) {
    return button(label, () => {
        notify();
        panel.showsMore = false;
        change();
        redraw();
    }, isPressed);
}

/** @type {(id: string, heading: string, texts: string[]) => void} */
const fillSection = (id, heading, texts) =>
    fill(id, texts.length ? [element("h2", "", say(heading)), ...texts.map((text) => element("p", "", text))] : []);

/** @type {(length: number) => string} */
const sayLength = (length) => say(geometry.inches ? "pad.inches" : "pad.centimetres", { length: +length.toFixed(1) });

/** @type {(subject: Subject) => string} */
const journeyOf = (subject) => (goesOn(subject) ? say("forces.journey", { place: String(subject.journey?.slice(-1)) }) : "");

/** @param {Subject} [subject] */
function pickUp(subject) {
    choose(subject);
    showPane("units");
    const at = subject && startOf(subject);
    if (at) {
        /* Close enough for a thumb to pick a place within its move. */
        const wish = hand.verb?.takes === "route" ? (geometry.inches ? 8 : 3.2) / geometry.scale / camera.zoom : 1;
        if (wish > 1.2) {
            moveCamera(wish, screenOf(at), windowMiddle());
        }
        bringIntoView(at);
    }
}

/** @type {(subject: Subject) => Order | undefined} the one just given, or else its last */
const orderShown = (subject) => (hand.given ? orderOf(hand.given) : ordersTo(subject).pop());

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @returns {string} the key of what to tap next
 */
function nextTap(subject, verb) {
    if (verb.takes === "route") {
        return firesAtTap(subject) && !hand.isPressed && !hand.isAdding ? "route" : "way";
    }
    return wantsTarget() || verb.takes === "line" ? String(verb.takes) : advice.ground ? "shaded" : "place";
}

/**
 * @param {Subject} subject
 * @returns {string}
 */
function hintFor(subject) {
    const order = orderShown(subject);
    const outlook = order && advice.outlooks.get(order.line);
    if (desk.whyClosed?.()) {
        return desk.whyClosed();
    }
    if (panel.showsMore) {
        return subject.noMarch ? say("pad.hint.no-march", { reason: subject.noMarch }) : "";
    }
    if (hand.verb) {
        return refusalOf(subject, hand.verb) || say(`pad.hint.${nextTap(subject, hand.verb)}`, { subject: subject.label });
    }
    if (!order) {
        return subject.verbs.length ? say(subject.name ? "pad.hint.verb" : "pad.hint.side", { subject: subject.label }) : "";
    }
    if (!outlook && order.verb.takes === "route" && order.places.length) {
        const [now, later] = routeOf(order).map(lengthOf);
        return say(later > 0.05 ? "pad.hint.far" : "pad.hint.near", { line: order.line, length: sayLength(now + later) });
    }
    return outlook?.error || [outlook?.text || order.line, outlook?.note].join(" ");
}

/**
 * @param {Order} order
 * @returns {HTMLElement[]}
 */
function refinementsOf(order) {
    const { subject, verb } = order;
    const tails = verb.takes === "route" && game.subjects.some((each) => each.kind === "road") ? ["by road"] :
        verb.name === "assault" && order.targets[0]?.building ? ["north", "east", "south", "west"] : [];
    const add = () => {
        hand = hand.isAdding ? { subject } : { subject, verb, isAdding: true };
    };
    return [
        ...(/route|enemies/.test(verb.takes || "") || verb.name === "charge" ?
            [control(say(verb.name === "fire" ? "pad.add-target" : "pad.add-waypoint"), add, !!hand.isAdding)] : []),
        ...tails.map((tail) => control(say(tail === "by road" ? "pad.by-road" : `pad.wall.${tail}`), () =>
            give(newOrder(subject, verb, { ...order, tail: order.tail === tail ? "" : tail })), order.tail === tail)),
    ];
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @returns {HTMLElement[]}
 */
function choiceButtons(subject, verb) {
    return choicesOf(subject, verb).flatMap(({ id, odds, chances = [] }) => game.subjects.filter((each) => each.id === id).map((target) => {
        const made = control(target.label, () => aim(subject, verb, target), !!orderInSlot(subject, verb)?.targets.includes(target));
        if (odds) {
            made.className = "target";
            made.append(element("b", "", odds), element("span", "note", chances.map((chance) => chance.join(" ")).join(" \u00b7 ")));
        }
        return made;
    }));
}

/**
 * A way of moving or attacking that is closed stays in its place, and says why.
 * @param {Subject} subject
 * @returns {HTMLElement[]}
 */
function verbButtons(subject) {
    const shown = verbsOf(subject).filter((verb) => !refusalOf(subject, verb) || /^(move|fire|assault|charge)$/.test(verb.name));
    const isMain = (/** @type {Verb} */ verb) => shown.length <= 8 ||
        (verb.takes ? !/face|break/.test(verb.name) : MAIN_VERBS.test(verb.name) || (verb.name === "hold" && !!subject.journey));
    const made = shown.filter((verb) => isMain(verb) !== panel.showsMore).map((verb) => {
        const refusal = refusalOf(subject, verb);
        const each = control(verb.label, () => (refusal ? notify(refusal) : pressVerb(subject, verb)), verb === hand.verb);
        each.setAttribute("aria-disabled", String(!!refusal));
        each.classList.toggle("ordered", ordersTo(subject).some((order) => order.verb === verb));
        return each;
    });
    const showsMore = !panel.showsMore;
    return shown.every(isMain) || !showsMore ? made : [...made, control(say("pad.more"), () => Object.assign(panel, { showsMore }))];
}

/** @param {Subject} subject */
function showChosen(subject) {
    const { verb } = hand;
    const order = verb ? hand.isAdding && orderInSlot(subject, verb) : orderShown(subject);
    const about = [subject.about, subject.standing].filter(Boolean).join("; ");
    fill("chosen", [element("b", "", subject.label), element("span", "note", about)]);
    fill("hint", [hintFor(subject)]);
    fill("verbs", wantsTarget() ? [] : verbButtons(subject));
    fill("options", verb && wantsTarget() ? choiceButtons(subject, verb) : order && !panel.showsMore ? refinementsOf(order) : []);
    fill("reach", panel.showsMore ? [] : rangesOf(subject).map(([name, length]) =>
        element("span", name, say(`pad.range.${name}`, { length: sayLength(length) }))));
    part("verbs").classList.toggle("wide", panel.showsMore);
}

/** @returns {Subject[]} those that can be given an order now */
const commanded = () => game.subjects.filter((subject) => verbsOf(subject).some((verb) => !verb.most || !refusalOf(subject, verb)) ||
    (subject.verbs.length && ordersTo(subject).length));

function showUnits() {
    const subjects = commanded();
    part("picking").hidden = !!hand.subject;
    part("picked").hidden = !hand.subject;
    if (hand.subject) {
        showChosen(hand.subject);
        return;
    }
    const prompt = game.decisions.length ? "pad.hint.decide" : "pad.hint.choose";
    fill("prompt", [desk.whyClosed?.() || say(subjects.length ? prompt : "pad.hint.nothing")]);
    fill("subjects", subjects.map((subject) => {
        const chip = control(subject.label, () => pickUp(subject));
        const given = ordersTo(subject).map((order) => order.verb.label).join(", ");
        chip.className = given && "ordered";
        const about = journeyOf(subject) || subject.status || subject.about || verbsOf(subject).map((verb) => verb.label).join(", ");
        chip.append(element("span", "note", given ? `\u2713 ${given}` : about));
        return chip;
    }));
    fillSection("decisions", "pad.decisions", game.decisions);
}

/**
 * @param {string} line
 * @returns {HTMLElement}
 */
function orderRow(line) {
    const { text, note, error, suggestion } = advice.outlooks.get(line) || {};
    const body = control("", () => (orderOf(line) ? pickUp(orderOf(line)?.subject) : Object.assign(panel, { isTyping: true })));
    const drop = control("\u2715", () => dropLine(line));
    body.append(element("code", "", line), element("span", "note", error || text || ""),
        element("span", "note caution", suggestion ? say("pad.meant") : note || ""));
    drop.setAttribute("aria-label", say("pad.drop", { line }));
    return element("li", error ? "refused" : "", body, drop,
        suggestion ? control(suggestion, () => changeDraft(draft.lines.map((each) => (each === line ? suggestion : each)))) : "");
}

/** @returns {string[]} the lines to send. The page adds any `ready` itself. */
const linesWritten = () => draft.lines.filter((line) => !/^\s*(ready[\s.!]*)?$/i.test(line));

function showOrders() {
    const lines = linesWritten();
    const carried = game.subjects.flatMap((subject) =>
        [subject.standing, journeyOf(subject)].filter(Boolean).map((words) => `${subject.label}: ${words}`));
    fill("orders", lines.length ? lines.map(orderRow) : [element("p", "note", say("pad.no-orders"))]);
    fillSection("carried", "pad.carried", carried);
    fill("count", [lines.length ? String(lines.length) : ""]);
    fill("views", [false, true].map((isTyping) =>
        control(say(isTyping ? "pad.type" : "pad.list"), () => Object.assign(panel, { isTyping }), isTyping === panel.isTyping)));
    part("sent").hidden = !lines.length || String(lines) !== String(game.sent);
    part("listed").hidden = panel.isTyping && !desk.whyClosed?.();
    part("typed").hidden = !part("listed").hidden;
    part("undo").disabled = !draft.undo.length;
    if (part("typed").value !== draft.lines.join("\n")) {
        part("typed").value = draft.lines.join("\n");
    }
}

function redraw() {
    advice = desk.advise();
    const picture = advice.picture || game.picture;
    if (picture !== panel.picture) {
        showPicture(panel.picture = picture);
    }
    showEdges(advice.edges || picture.edges);
    showNames(namesNow());
    drawOverlay();
    showUnits();
    showOrders();
    desk.show();
}

function setUpPanel() {
    let hasTyped = false;
    /** @type {(id: string, change: () => void) => void} */
    const onPress = (id, change) => {
        part(id).onclick = control("", change).onclick;
    };
    onPress("undo", () => {
        undo();
        hand = { subject: hand.subject };
    });
    onPress("next", () => {
        const all = commanded();
        pickUp(all[all.indexOf(/** @type {Subject} */ (hand.subject)) + 1]);
    });
    part("back").onclick = () => {
        hand = panel.showsMore || hand.isPressed || hand.isAdding ? { subject: hand.subject } : {};
        panel.showsMore = false;
        redraw();
    };
    part("typed").placeholder = say("pad.how-to-type");
    /* One spell of typing is one step to undo. */
    part("typed").onfocus = () => {
        hasTyped = false;
    };
    part("typed").oninput = () => {
        if (hasTyped) {
            undo();
        }
        const before = draft.undo.slice(-1)[0];
        changeDraft(part("typed").value.split("\n"));
        hasTyped = before !== draft.undo.slice(-1)[0];
        hand = {};
        redraw();
    };
    document.onkeydown = (event) => {
        const id = event.key === "Escape" ? "back" : event.key === "z" && (event.ctrlKey || event.metaKey) ? "undo" : "";
        if (id && !/INPUT|TEXTAREA/.test(String(document.activeElement?.tagName))) {
            part(id).click();
        }
    };
}

/** @param {number[]} point */
function tapTable(point) {
    notify();
    panel.showsMore = false;
    tap(point);
    if (hand.subject) {
        showPane("units");
    }
    redraw();
}
