"use strict";
/* The draft: a list of lines, which taps and typing both change. */

/**
 * @typedef {object} Verb
 * @property {string} name
 * @property {string} label
 * @property {string} words come after the subject's name
 * @property {string} [opening] comes before it
 * @property {string} [takes] what is picked next: a route, a place, a line, a kind of subject
 * @property {boolean} [isPlacing] on ground that the rules mark out
 * @property {number} [slot] a subject has one order in each; none if there may be many
 * @property {number} [most] such orders in the turn, if not 0
 * @property {number} [limit] a line's greatest length, or the least between objectives
 */

/**
 * @typedef {object} Subject
 * @property {string} id which also tags it in the picture
 * @property {string} label
 * @property {string} name as an order has it
 * @property {string} kind
 * @property {number[]} verbs
 * @property {string} [alias] the name of the unit under a marker
 * @property {Place} [at]
 * @property {Place[]} [stands]
 * @property {Place[]} [outline]
 * @property {Place[]} [journey] what is left of an earlier turn's move
 * @property {string} [about]
 * @property {string} [status] the end of `about`, such as "pinned"
 * @property {string} [standing] its standing orders
 * @property {string} [noMarch] why it cannot force march
 * @property {string} [building] that it garrisons
 * @property {string[]} [roads] that it may come on by
 * @property {Record<string, number>} [reach]
 * @property {Record<string, number[]>} [grounds] on the pad: by verb and then by edge
 */

/**
 * @typedef {object} TurnInHand
 * @property {Geometry} geometry
 * @property {Picture} picture
 * @property {string} game
 * @property {string | null} seat
 * @property {number} side
 * @property {number} turn the last that was played
 * @property {boolean} toMove
 * @property {string | null} standing
 * @property {string} draft the name under which the browser keeps it
 * @property {string[]} sent the lines that the referee has
 * @property {Verb[]} verbs with null for those that nothing is offered
 * @property {Subject[]} subjects
 * @property {string[]} decisions
 */

/**
 * `tail` is "by road", or the wall of a building.
 * @typedef {{subject: Subject, verb: Verb, places: Place[], targets: Subject[], tail: string, line: string}} Order
 */

/** @type {TurnInHand} */
let game;

/**
 * `sent` is what the referee had when `lines` were last brought up to date with it.
 * @type {{turn: number, lines: string[], sent: string[], undo: string[][], ready?: boolean}}
 */
let draft;

/** @type {(verb?: Verb) => boolean} */
const takesGround = (verb) => /route|place|line/.test(verb?.takes || "");

/** @type {Map<string, Order | undefined>} */
const readLines = new Map();

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @param {Partial<Order>} details
 * @returns {Order}
 */
function newOrder(subject, verb, { places = [], targets = [], tail = "" } = {}) {
    const names = targets.map((target) => (verb.name === "assault" && target.building) || target.name);
    const line = [
        (verb.opening || "") + subject.name + verb.words,
        names.join(verb.takes === "enemies" ? " else " : ", "),
        names.length && places.length && "via",
        places.join(verb.takes === "line" ? " to " : " then "),
        tail,
    ].filter(Boolean).join(" ");
    return { subject, verb, places, targets, tail, line };
}

/**
 * Reads a line in the exact words of an order. Any other is for the referee to read.
 * @param {string} line
 * @returns {Order | undefined}
 */
function readOrder(line) {
    let rest = `${line.trim().toLowerCase()} `;
    /** @type {<T>(choices: [string | undefined, T][]) => T | undefined} the longest that comes next */
    const take = (choices) => {
        const [words = "", found] = choices.filter(([each]) => each && rest.startsWith(each.toLowerCase()) &&
            /[ ,]/.test(rest[each.length])).sort((a, b) => String(b[0]).length - String(a[0]).length)[0] || [];
        rest = rest.slice(words.length).replace(/^,? *(else )?/, "");
        return found;
    };
    const start = take(game.subjects.flatMap((subject) => [subject.name, subject.alias]
        .filter((name) => name !== undefined && rest.includes(name.toLowerCase()))
        .flatMap((name) => game.verbs.filter(Boolean).map((verb) =>
            /** @type {[string, {subject: Subject, verb: Verb}]} */ ([(verb.opening || "") + name + verb.words, { subject, verb }])))));
    /** @type {[string | undefined, Subject][]} */
    const named = game.subjects.flatMap((each) => [[each.building, each], [each.name, each]]);
    const targets = [];
    for (let target; start && (target = take(named.filter(([name, each]) => name === each.name || each.kind === "enemy" &&
        start.verb.takes !== "building")));) {
        targets.push(target);
    }
    const places = (rest.match(/\d[\d.]*, ?\d[\d.]*/g) || []).map((place) => place.split(",").map(Number));
    const tail = rest.match(/(by road|north|east|south|west) $/)?.[1] || "";
    /* Verbs may share their words: `fire at` takes an enemy or a place. */
    const verb = start && places.length && !takesGround(start.verb) && !targets.length ?
        game.verbs.find((each) => takesGround(each) && each.words === start.verb.words) : undefined;
    return start && { subject: start.subject, verb: verb || start.verb, places, targets, tail, line };
}

/**
 * @param {string} line
 * @returns {Order | undefined}
 */
function orderOf(line) {
    if (!readLines.has(line)) {
        readLines.set(line, readOrder(line));
    }
    return readLines.get(line);
}

/** @type {(subject?: Subject) => Order[]} the draft's, or only those to one subject */
const ordersTo = (subject) => draft.lines.flatMap((line) => orderOf(line) || []).filter((order) => !subject || order.subject === subject);

/** @type {(subject: Subject, verb: Verb) => Order | undefined} */
const orderInSlot = (subject, verb) => ordersTo(subject).find((order) => verb.slot !== undefined && order.verb.slot === verb.slot);

/** @type {(subject: Subject) => boolean} with an earlier turn's move; the first slot is a new one's */
const goesOn = (subject) => !!subject.journey && !ordersTo(subject).some((order) => order.verb.slot === 0);

/** A page opened from a mail may be denied storage, so its history has the draft too. */
function keepDraft() {
    try {
        localStorage.setItem(game.draft, JSON.stringify(draft));
    } catch (error) {
        history.replaceState(draft, "");
    }
}

/** @param {string[]} lines */
function changeDraft(lines) {
    if (String(lines) !== String(draft.lines)) {
        draft.undo = [...draft.undo.slice(-49), draft.lines];
        draft.lines = lines;
        keepDraft();
    }
}

function undo() {
    draft.lines = draft.undo.pop() || draft.lines;
    keepDraft();
}

/**
 * Takes up the turn's draft, and what has reached the referee since by other ways.
 * @param {TurnInHand} given
 */
function takeUpTurn(given) {
    let kept = history.state;
    game = given;
    readLines.clear();
    try {
        kept = JSON.parse(String(localStorage.getItem(game.draft))) || kept;
    } catch (error) {
        /* The history's will do. */
    }
    draft = kept?.turn === game.turn ? kept : { turn: game.turn, lines: [], sent: [], undo: [] };
    draft.lines = draft.lines.filter((line) => game.sent.includes(line) || !draft.sent.includes(line));
    draft.lines = [...draft.lines, ...game.sent.filter((line) => {
        const order = orderOf(line);
        return ![...draft.sent, ...draft.lines].includes(line) && !(order && orderInSlot(order.subject, order.verb));
    })];
    draft.sent = game.sent;
}

/** @type {(way: Place[]) => number} */
const lengthOf = (way) => way.slice(1).reduce((sum, place, i) => sum + distance(way[i], place), 0);

/** @type {(subject: Subject) => Place | undefined} where it is, or is to be set down */
const startOf = (subject) => ordersTo(subject).find((order) => /deploy|restore|shift|objective/.test(order.verb.name))?.places[0] ||
    subject.at;

/**
 * @param {Order} order that takes a route
 * @returns {Place[][]} this turn's part, and the rest: by the referee, or else over open ground
 */
function routeOf(order) {
    const outlook = advice.outlooks.get(order.line);
    if (outlook?.path?.length) {
        return [outlook.path, [...outlook.path.slice(-1), ...outlook.rest || []]];
    }
    const { move = 0, march, road } = order.subject.reach || {};
    const way = [startOf(order.subject) || order.places[0], ...order.places];
    let left = (order.verb.name === "force-march" && (order.tail ? road : march)) || move;
    for (let i = 1; i < way.length; i++) {
        const leg = distance(way[i - 1], way[i]);
        if (leg > left) {
            const stop = way[i - 1].map((from, axis) => from + (way[i][axis] - from) * left / leg);
            return [[...way.slice(0, i), stop], [stop, ...way.slice(i)]];
        }
        left -= leg;
    }
    return [way, []];
}

/**
 * @param {Subject} subject
 * @returns {Place | undefined} where it would fire from
 */
function stopOf(subject) {
    const move = ordersTo(subject).find((order) => order.verb.takes === "route" && order.places.length);
    return move ? routeOf(move)[0].slice(-1)[0] : startOf(subject);
}

/**
 * @param {Subject} subject
 * @param {Place} [centre]
 * @param {Place[]} [places] that go with its centre
 * @returns {Place[]} its stands, were it there
 */
function standsOf(subject, centre = startOf(subject), places = subject.stands) {
    const at = subject.at;
    return !centre ? [] : places && at ? places.map((place) => place.map((length, i) => length + centre[i] - at[i])) : [centre];
}
