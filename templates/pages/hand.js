"use strict";
/* What a tap means. An order once given leaves the hand empty of its verb, so no later tap
 * changes it unless its button is pressed again. */

/** @typedef {{step: number, offset: number, columns: number, runs: number[]}} Squares */
/** @typedef {{id: string, odds?: string, chances?: string[][]}} Choice */
/** @typedef {{line: string, text?: string, note?: string, path?: Place[], rest?: Place[], error?: string, suggestion?: string}} Outlook */

/**
 * What is known beyond the page's own sums: little on the pad, and much from the engine.
 * @typedef {object} Advice
 * @property {Map<string, Outlook>} outlooks by line
 * @property {Squares} [ground] where the thing in hand may be placed
 * @property {Record<string, Choice[]>} [options] by verb
 * @property {Record<string, string>} [refusals] by verb
 * @property {Element[]} [shading] in place of the rings
 * @property {Picture} [picture] with all placing done
 * @property {string[]} [edges]
 * @property {Outlook[]} [others] orders that are not in the draft
 */

/** @type {Advice} */
let advice;

/**
 * `isPressed`: by its button, and not just as the likeliest. `end`: a line's first.
 * `given`: the line of the latest tap.
 * @type {{subject?: Subject, verb?: Verb, isPressed?: boolean, isAdding?: boolean, end?: Place, given?: string}}
 */
let hand = {};

const ATTACKS = /^(fire|assault|charge|smoke|shell)$/;
const HURRIES = /^(run|force-march|dig-in)$/;

/** @type {(subject: Subject) => Verb[]} */
const verbsOf = (subject) => subject.verbs.map((number) => game.verbs[number]);

/** @type {(verb: Verb) => boolean} */
const isPlacing = (verb) => !!verb.isPlacing;

/** @type {(subject: Subject) => string} its order that leaves no time to attack, if any */
const hurryOf = (subject) => ordersTo(subject).find((order) => HURRIES.test(order.verb.name))?.verb.label || "";

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @returns {Choice[]} what it could name
 */
function choicesOf(subject, verb) {
    const kind = verb.takes === "enemies" ? "enemy" : verb.takes;
    const fires = verb.name === "fire";
    const reach = ATTACKS.test(verb.name) ? subject.reach?.[fires ? "fire" : "assault"] || 0 : Infinity;
    const stands = standsOf(subject, fires ? stopOf(subject) : undefined, subject.stands?.length ? subject.stands : [subject.at || []]);
    /* A garrison is reached at its walls, which are nearer than its stands. */
    const isNear = (/** @type {Subject} */ enemy) => reach === Infinity || standsOf(enemy).some((far) =>
        stands.some((near) => distance(near, far) <= reach * (enemy.building ? 1.5 : 1.02)));
    return (subject === hand.subject && advice.options?.[verb.name]) || game.subjects.filter((each) =>
        each.kind === kind && each !== subject && (kind === "road" ? subject.roads?.includes(each.id) :
            kind === "building" ? game.subjects.every((other) => other.building !== each.name) : isNear(each)));
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @returns {string} why it is not offered now, or ""
 */
function refusalOf(subject, verb) {
    const alike = ordersTo().filter((order) => order.verb === verb && order !== orderInSlot(subject, verb));
    const told = subject === hand.subject ? advice.refusals : undefined;
    if (told?.[verb.name]) {
        return say("pad.refused", { reason: told[verb.name] });
    }
    if (verb.most && alike.length >= verb.most) {
        return say("pad.none-left");
    }
    if (ATTACKS.test(verb.name) && hurryOf(subject) && !(told && advice.options?.[verb.name])) {
        return say("pad.busy", { order: hurryOf(subject) });
    }
    const lacks = takesGround(verb) ? verb.takes === "route" && !startOf(subject) : verb.takes && !choicesOf(subject, verb).length;
    return lacks ? say("pad.out-of-reach") : "";
}

/** @type {(subject: Subject) => Verb[]} */
const verbsOpenTo = (subject) => verbsOf(subject).filter((verb) => !refusalOf(subject, verb));

/** @type {(subject: Subject) => Verb | undefined} the verb for a plain tap on an enemy */
const firesAtTap = (subject) => verbsOpenTo(subject).find((verb) => verb.name === "fire" && !orderInSlot(subject, verb) &&
    !HURRIES.test(hand.verb?.name || ""));

/**
 * Picks a subject up, with its likeliest verb unless it has that order already. What is
 * not yet on the table is placed before it is moved.
 * @param {Subject} [subject]
 */
function choose(subject) {
    hand = {};
    const verbs = subject ? verbsOpenTo(subject) : [];
    const [placing, moving] = [verbs.find(isPlacing), verbs.find((verb) => verb.takes === "route")];
    const verb = placing && (!moving || !verbs.some((each) => each.name === "run")) ? placing : moving;
    const isFree = subject && verb && subject.kind !== "side" && !orderInSlot(subject, verb);
    hand = { subject, verb: isFree ? verb : undefined };
}

/**
 * A hurried move rules out an attack, and a new edge all that was placed by the old one.
 * @param {Order} order
 * @param {Order} other
 * @returns {boolean}
 */
function rulesOut({ subject, verb }, other) {
    return /^(north|east|south|west)$/.test(verb.name) ? isPlacing(other.verb) && !other.subject.outline :
        HURRIES.test(verb.name) && other.subject === subject && ATTACKS.test(other.verb.name);
}

/**
 * It takes the place of the order in its slot, and of those that it rules out.
 * @param {Order} order
 */
function give(order) {
    const { subject, verb, line } = order;
    if (desk.whyClosed?.()) {
        notify(desk.whyClosed());
        return;
    }
    const earlier = orderInSlot(subject, verb)?.line;
    const dropped = ordersTo().filter((other) => rulesOut(order, other)).map((other) => other.line);
    const lines = draft.lines.filter((each) => !dropped.includes(each));
    changeDraft(earlier ? lines.map((each) => (each === earlier ? line : each)) : [...lines, line]);
    hand = hand.isAdding || verb.takes === "reserves" ? { ...hand, given: line } : { subject, given: line };
}

/** @param {string} line */
function dropLine(line) {
    changeDraft(draft.lines.filter((_, i) => i !== draft.lines.lastIndexOf(line)));
    hand = { subject: hand.subject };
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 */
function pressVerb(subject, verb) {
    const earlier = orderInSlot(subject, verb);
    const wasPressed = hand.isPressed && hand.verb === verb;
    hand = { subject };
    if (!verb.takes) {
        if (earlier?.verb === verb) {
            dropLine(earlier.line);
        } else {
            give(newOrder(subject, verb));
        }
    } else if (verb.takes === "route" && earlier?.verb.takes === "route" && earlier.verb !== verb) {
        give(newOrder(subject, verb, earlier));
    } else if (!wasPressed) {
        hand = { subject, verb, isPressed: true };
    }
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @param {Subject} target
 */
function aim(subject, verb, target) {
    const earlier = (hand.isAdding || (verb.takes === "reserves" && hand.given)) && orderInSlot(subject, verb);
    give(newOrder(subject, verb, { targets: [...(earlier ? earlier.targets : []).filter((each) => each !== target), target] }));
    if (verb.takes === "enemies") {
        hand = { subject, given: hand.given };
    }
}

/**
 * @param {Squares} squares
 * @param {boolean} [wanted]
 * @returns {Place[]} the middles of those that are so
 */
function placesIn({ step, offset, columns, runs }, wanted = true) {
    let next = 0;
    return runs.flatMap((length, i) => {
        next += length;
        return Array.from({ length: i % 2 === Number(wanted) ? length : 0 }, (_, n) =>
            [(next - length + n) % columns, Math.floor((next - length + n) / columns)].map((count) => +(count * step + offset).toFixed(2)));
    });
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @returns {Place[] | undefined} those that are legal, less any too near another order's
 */
function legalPlaces(subject, verb) {
    const { end } = hand;
    const room = verb.name === "objective" ? verb.limit || 0 : (geometry.inches ? 1 : 2.5) * (subject.id[0] === "u" ? 4 : 1.5);
    const rivals = advice.picture || !/deploy|objective/.test(verb.name) ? [] :
        ordersTo().filter((order) => order.verb === verb && order.subject !== subject).flatMap((order) => order.places);
    return advice.ground && isPlacing(verb) ? placesIn(advice.ground).filter((place) =>
        rivals.every((rival) => distance(rival, place) >= room) &&
        (!end || (distance(end, place) > 0 && distance(end, place) < (verb.limit || 0) + 0.001))) : undefined;
}

/**
 * @template T
 * @param {T[]} things
 * @param {(thing: T) => Place[]} placesOf
 * @param {number[]} point in the window
 * @param {number} reach in its pixels
 * @returns {T | undefined}
 */
function nearestTo(things, placesOf, point, reach) {
    let [least, nearest] = [reach, /** @type {T | undefined} */ (undefined)];
    for (const thing of things) {
        for (const gap of placesOf(thing).map((place) => distance(screenOf(place), point))) {
            [least, nearest] = gap < least ? [gap, thing] : [least, nearest];
        }
    }
    return nearest;
}

/**
 * @param {Subject[]} subjects
 * @param {number[]} point in the window
 * @param {number} slack in its pixels
 * @returns {Subject | undefined} by its stands, its name or its outline
 */
function subjectAt(subjects, point, slack) {
    const [x, y] = placeAt(point);
    const stand = geometry.scale * camera.zoom * (geometry.inches ? 0.7 : 1.8);
    const tag = labels.find(({ box }) => box && overlap(box, [...point, point[0] + 1, point[1] + 1]))?.name[4];
    return nearestTo(subjects, (each) => standsOf(each), point, stand + 3) || subjects.find((each) => each.id === tag) ||
        nearestTo(subjects, (each) => standsOf(each), point, stand + slack) ||
        subjects.find((each) => each.outline && standsOf(each, undefined, each.outline).filter(([fromX, fromY], i, all) => {
            const [toX, toY] = all[(i + 1) % all.length];
            return (fromY > y) !== (toY > y) && x < fromX + (toX - fromX) * (y - fromY) / (toY - fromY);
        }).length % 2);
}

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @param {number[]} point
 */
function tapGround(subject, verb, point) {
    const legal = legalPlaces(subject, verb);
    const step = geometry.inches ? 0.5 : 1;
    const place = legal ? nearestTo(legal, (each) => [each], point, 14 + (advice.ground?.step || 0) * geometry.scale * camera.zoom) :
        placeAt(point).map((length, i) => clamp(Math.round(length / step) * step, 0, geometry.table[i]));
    const earlier = orderInSlot(subject, verb);
    if (!place) {
        notify(say("pad.not-there"));
    } else if (verb.takes === "line" && !hand.end) {
        hand.end = place;
    } else if (hand.isAdding && earlier) {
        give(newOrder(subject, verb, { ...earlier, places: [...earlier.places, place] }));
    } else {
        give(newOrder(subject, verb, { places: hand.end ? [hand.end, place] : [place] }));
    }
}

/** @type {(subject: Subject, verb: Verb) => Subject[]} */
const targetsOf = (subject, verb) => choicesOf(subject, verb).flatMap(({ id }) => game.subjects.filter((each) => each.id === id));

/** @returns {boolean} whether the verb in hand waits for a subject, and not for a place */
const wantsTarget = () => !!hand.verb && !takesGround(hand.verb) && !(hand.verb.name === "charge" && hand.isAdding);

/**
 * A near miss finds its target, and a wide one does nothing.
 * @param {Subject} subject
 * @param {Verb} verb
 * @param {number[]} point
 * @param {Subject} [under]
 */
function tapTarget(subject, verb, point, under) {
    const targets = targetsOf(subject, verb);
    const target = subjectAt(targets, point, 44);
    if (under?.verbs.length && !targets.includes(under)) {
        choose(under);
    } else if (target && (under?.kind !== "enemy" || under === target)) {
        aim(subject, verb, target);
    } else {
        notify(say("pad.missed"));
    }
}

/** @param {number[]} point */
function tap(point) {
    const { subject, verb, isPressed, isAdding } = hand;
    const under = subjectAt(game.subjects.filter((each) => each.verbs.length || !each.outline), point, isPressed ? 4 : 14);
    /* Once its button is pressed, an order may name a place beside or under anything else. */
    const isGround = !under || under.kind === "mark" || (isPressed ? under !== subject || under.outline : isAdding && !under.verbs.length);
    if (subject && verb && wantsTarget()) {
        tapTarget(subject, verb, point, under);
    } else if (subject && verb && isGround) {
        tapGround(subject, verb, point);
    } else if (subject?.verbs.length && under && /enemy|mark/.test(under.kind)) {
        const fire = firesAtTap(subject);
        if (fire && targetsOf(subject, fire).includes(under)) {
            aim(subject, fire, under);
        } else {
            notify(`${under.label}: ${under.about}`);
        }
    } else if (under !== subject) {
        choose(under);
    }
}
