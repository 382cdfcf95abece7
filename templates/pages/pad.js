"use strict";
/* The order pad: what a tap means, and the panel beside the table. */

/* In the screen's pixels: how near to a stand counts as on it. */
const TAP_REACH = 12;
const WALLS = ["north", "east", "south", "west"];

/**
 * `pressed`: the verb's button was just pressed, so the next tap is meant for it.
 * @type {{subject: Subject | null, verb: Verb | null, adding: boolean, pressed: boolean}}
 */
const hand = { subject: null, verb: null, adding: false, pressed: false };

/**
 * @param {Subject} subject
 * @returns {Verb[]}
 */
function verbsOf(subject) {
    return subject.verbs.map((number) => VERBS[number]);
}

/** @returns {Order | undefined} the order that the hand is at work on */
function orderInHand() {
    const order = hand.subject && hand.verb ? orderInSlot(hand.subject, hand.verb) : undefined;
    return order && order.verb === hand.verb ? order : undefined;
}

/** @param {Subject | null} subject */
function choose(subject) {
    const verbs = subject ? verbsOf(subject).filter((verb) => verb.takes !== null) : [];
    const earlier = orders.find((order) => order.subject === subject && order.verb.takes === "route");
    Object.assign(hand, { subject, verb: earlier ? earlier.verb : verbs[0] || null, adding: false, pressed: false });
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 */
function pressVerb(subject, verb) {
    const earlier = orderInSlot(subject, verb);
    if (verb.takes !== null) {
        Object.assign(hand, { verb, adding: false, pressed: true });
        if (earlier && verb.takes === "route" && earlier.verb.takes === "route") {
            earlier.verb = verb;
        }
    } else if (earlier && earlier.verb === verb) {
        dropOrder(earlier);
    } else {
        beginOrder(subject, verb);
    }
}

/**
 * @param {Verb | null} verb
 * @param {Subject} target
 * @returns {boolean}
 */
function canTarget(verb, target) {
    return verb !== null && target !== hand.subject && target.kind === (verb.takes === "enemies" ? "enemy" : verb.takes);
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @param {Subject} target
 */
function aim(subject, verb, target) {
    const keeps = hand.adding || verb.takes === "reserves";
    const order = (keeps && orderInHand()) || beginOrder(subject, verb);
    const others = verb.takes === "enemy" ? [] : order.targets.filter((other) => other !== target);
    order.targets = [...others, target];
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @param {Place} place
 */
function mark(subject, verb, place) {
    const earlier = orderInHand();
    if (earlier && (hand.adding || !isComplete(earlier))) {
        earlier.places.push(place);
    } else {
        Object.assign(beginOrder(subject, verb), { places: [place], byRoad: Boolean(earlier && earlier.byRoad) });
    }
}

/**
 * @param {Place} place
 * @returns {Place} on the table, to half an inch or a whole centimetre
 */
function snapped(place) {
    const step = DATA.inches ? 0.5 : 1;
    const [x, y] = place.map((length, i) => Math.min(Math.max(Math.round(length / step) * step, 0), GEOMETRY.table[i]));
    return [x, y];
}

/**
 * @param {Place[]} outline
 * @param {Place} place
 * @returns {boolean}
 */
function encloses(outline, [x, y]) {
    const crossings = outline.filter(([fromX, fromY], i) => {
        const [toX, toY] = outline[(i + 1) % outline.length];
        return (fromY > y) !== (toY > y) && x < fromX + (toX - fromX) * (y - fromY) / (toY - fromY);
    });
    return crossings.length % 2 === 1;
}

/**
 * @param {MouseEvent} event
 * @returns {Subject | undefined} whose name was tapped, or else the nearest in reach
 */
function subjectUnder(event) {
    const place = placeUnder(event);
    const group = event.target instanceof Element ? event.target.closest("[data-tag]") : null;
    const tagged = group && SUBJECTS.find((subject) => subject.tag === group.getAttribute("data-tag"));
    let nearest = SUBJECTS.find((subject) => subject.outline && encloses(subject.outline, place) &&
        (canTarget(hand.verb, subject) || (hand.subject === null && subject.verbs.length > 0)));
    let least = TAP_REACH / magnification() / GEOMETRY.scale;
    for (const subject of SUBJECTS.filter((each) => each !== hand.subject)) {
        for (const stand of subject.stands) {
            if (distance(stand, place) < least) {
                [nearest, least] = [subject, distance(stand, place)];
            }
        }
    }
    return tagged && tagged !== hand.subject ? tagged : nearest;
}

/**
 * @param {Subject} subject
 * @param {(verb: Verb) => boolean} suits
 * @returns {Verb | undefined} the verb in hand if it suits, or else the first that does
 */
function takeUpVerb(subject, suits) {
    const earlier = orders.filter((order) => order.subject === subject).map((order) => order.verb);
    const verb = [...(hand.verb ? [hand.verb] : []), ...earlier, ...verbsOf(subject)].find(suits);
    if (verb !== undefined && verb !== hand.verb) {
        Object.assign(hand, { verb, adding: false });
    }
    return verb;
}

/**
 * @param {Verb} verb
 * @returns {boolean}
 */
function takesGround(verb) {
    return ["route", "place", "line"].includes(verb.takes || "") || (verb.name === "charge" && hand.adding);
}

/** @param {MouseEvent} event */
function tap(event) {
    const subject = hand.subject;
    const wantsGround = subject !== null && hand.verb !== null && takesGround(hand.verb) &&
        (hand.adding || hand.pressed || subject.kind === "side");
    const target = wantsGround ? undefined : subjectUnder(event);
    hand.pressed = false;
    if (subject === null || subject.verbs.length === 0) {
        choose(target || null);
    } else if (target === undefined) {
        const verb = takeUpVerb(subject, takesGround);
        if (verb) {
            mark(subject, verb, snapped(placeUnder(event)));
        }
    } else {
        const verb = takeUpVerb(subject, (each) => canTarget(each, target) && (each === hand.verb || target.kind === "enemy"));
        if (verb) {
            aim(subject, verb, target);
        } else {
            choose(target);
        }
    }
}

/**
 * @param {string} label
 * @param {() => void} change
 * @param {boolean} [isPressed]
 * @returns {HTMLElement} a button that redraws the pad
 */
function control(label, change, isPressed) {
    return button(label, () => {
        change();
        showPad();
    }, isPressed);
}

/**
 * @param {number} length
 * @returns {string}
 */
function sayLength(length) {
    return say(DATA.inches ? "pad.inches" : "pad.centimetres", { length: Math.round(length * 10) / 10 });
}

/** @returns {string} */
function hint() {
    const { subject, verb } = hand;
    const order = orderInHand();
    if (subject === null || subject.verbs.length === 0) {
        return say(SUBJECTS.some((each) => each.verbs.length > 0) ? "pad.hint.choose" : "pad.hint.nothing");
    }
    if (verb !== null && verb.name === "force-march" && subject.noMarch) {
        return say("pad.hint.no-march", { reason: subject.noMarch });
    }
    if (order && order.verb.takes === "route") {
        const [now, later] = routeOf(order);
        const length = sayLength(lengthOf(now) + lengthOf(later));
        return say(lengthOf(later) > 0.05 ? "pad.hint.far" : "pad.hint.near", { line: lineOf(order), length });
    }
    if (order && isComplete(order)) {
        return lineOf(order);
    }
    return say(`pad.hint.${verb === null ? "verb" : verb.takes}`, { subject: subject.label });
}

/**
 * @param {Order} order
 * @returns {HTMLElement[]}
 */
function refinementsOf(order) {
    const { verb, targets } = order;
    const made = [];
    if (verb.takes === "route" || verb.takes === "enemies" || verb.name === "charge") {
        const label = say(verb.takes === "enemies" ? "pad.add-target" : "pad.add-waypoint");
        made.push(control(label, () => Object.assign(hand, { adding: !hand.adding }), hand.adding));
    }
    if (verb.takes === "route") {
        made.push(control(say("pad.by-road"), () => Object.assign(order, { byRoad: !order.byRoad }), order.byRoad));
    }
    if (verb.name === "assault" && targets[0].building) {
        made.push(...WALLS.map((wall) =>
            control(say(`pad.wall.${wall}`), () => Object.assign(order, { wall: order.wall === wall ? "" : wall }), order.wall === wall)));
    }
    return made;
}

/**
 * @param {[string, number]} range its name and length
 * @returns {HTMLElement}
 */
function rangeKey([name, length]) {
    const sample = svgElement("svg", { viewBox: "0 0 26 10" });
    const entry = element("span", say(`pad.range.${name}`, { length: sayLength(length) }));
    sample.append(svgElement("path", { d: "M2 5h22", ...RANGE_STYLES[name] }));
    entry.prepend(sample);
    return entry;
}

/** @param {Subject} subject */
function showChosen(subject) {
    const [verb, order] = [hand.verb, orderInHand()];
    const verbs = verbsOf(subject);
    const isMain = (/** @type {Verb} */ each) => each.takes !== null || verbs.length <= 8;
    const verbButton = (/** @type {Verb} */ each) => control(say(`pad.verb.${each.name}`), () => pressVerb(subject, each),
        each.takes === null ? orders.some((given) => given.subject === subject && given.verb === each) : each === verb);
    const targets = verb === null ? [] : SUBJECTS.filter((each) => canTarget(verb, each)).map((target) =>
        control(target.label, () => aim(subject, verb, target), order !== undefined && order.targets.includes(target)));
    part("chosen-name").textContent = subject.label;
    part("about").textContent = subject.about || "";
    fill("verbs", verbs.filter(isMain).map(verbButton));
    fill("more-verbs", verbs.filter((each) => !isMain(each)).map(verbButton));
    fill("options", [...(order ? refinementsOf(order) : []), ...targets]);
    fill("reach", Object.entries(subject.reach || {}).map(rangeKey));
    part("more").hidden = verbs.every(isMain);
}

/**
 * @param {Order} order
 * @returns {HTMLElement}
 */
function orderRow(order) {
    const row = element("li");
    const drop = control("\u2715", () => {
        dropOrder(order);
        hand.adding = false;
    });
    drop.setAttribute("aria-label", say("pad.drop", { line: lineOf(order) }));
    row.append(element("code", lineOf(order)), drop);
    return row;
}

function showOrders() {
    const complete = orders.filter(isComplete);
    const lines = [...complete.map(lineOf), ...(field("ready").checked ? ["ready"] : [])];
    fill("orders", complete.length > 0 ? complete.map(orderRow) : [element("li", say("pad.no-orders"), "note")]);
    field("lines").value = lines.join("\n");
    part("lines").setAttribute("rows", String(Math.min(lines.length + 1, 6)));
    part("copied").textContent = "";
    if (DATA.mail !== null) {
        const [to, subject, body] = [DATA.mail.to, DATA.mail.subject, lines.join("\r\n")].map(encodeURIComponent);
        part("mail").setAttribute("href", `mailto:${to.replace(/%40/g, "@")}?subject=${subject}&body=${body}`);
    }
}

function showPad() {
    const ordered = new Set(orders.map((order) => order.subject));
    fill("subjects", SUBJECTS.filter((subject) => subject.verbs.length > 0).map((subject) => {
        const isChosen = subject === hand.subject;
        const chip = control(subject.label, () => {
            choose(isChosen ? null : subject);
            zoomBy(1, startOf(subject));
            part("board").scrollIntoView({ block: "nearest" });
        }, isChosen);
        chip.classList.toggle("ordered", ordered.has(subject));
        return chip;
    }));
    part("chosen").hidden = hand.subject === null;
    if (hand.subject !== null) {
        showChosen(hand.subject);
    }
    part("hint").textContent = hint();
    drawOverlay(hand.subject);
    showOrders();
}

/* A page opened from a mail is often denied the newer clipboard interface. */
function copyLines() {
    field("lines").select();
    part("copied").textContent = say(document.execCommand("copy") ? "pad.copied" : "pad.copy-by-hand");
}

function startPad() {
    setUpTable(() => (hand.subject ? startOf(hand.subject) : undefined));
    showPicture(DATA.picture.layers, DATA.picture.height);
    part("standing").textContent = DATA.standing;
    part("mail").hidden = DATA.mail === null;
    part("due").hidden = DATA.decisions.length === 0;
    fill("decisions", DATA.decisions.map((/** @type {string} */ question) => element("li", question)));
    part("earlier").hidden = DATA.sent.length === 0;
    part("sent").textContent = DATA.sent.join("\n");
    part("table").addEventListener("click", (event) => {
        tap(event);
        showPad();
    });
    part("ready").addEventListener("change", showOrders);
    part("copy").addEventListener("click", copyLines);
    showPad();
}

startPad();
