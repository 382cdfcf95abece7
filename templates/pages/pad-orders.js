"use strict";
/* The orders being written, and their lines. */

/**
 * @typedef {object} Verb
 * @property {string} name
 * @property {string | null} takes what is picked next: a route, a place, a kind of subject
 * @property {number | null} slot a subject has one order in each; null if there may be many
 * @property {string} opening comes before the subject's name
 * @property {string} words come after it
 */

/**
 * @typedef {object} Subject
 * @property {string} label
 * @property {string} name as an order has it
 * @property {string} kind
 * @property {number[]} verbs
 * @property {Place[]} stands
 * @property {Place} [at]
 * @property {Place[]} [outline]
 * @property {string} [tag]
 * @property {string} [about]
 * @property {string} [building] that it garrisons
 * @property {string} [noMarch] why it cannot force march
 * @property {Record<string, number>} [reach]
 */

/**
 * @typedef {object} Order
 * @property {Subject} subject
 * @property {Verb} verb
 * @property {Place[]} places
 * @property {Subject[]} targets
 * @property {boolean} byRoad
 * @property {string} wall the side of a building to assault, or ""
 */

/** @type {Verb[]} */
const VERBS = DATA.verbs;
/** @type {Subject[]} */
const SUBJECTS = DATA.subjects;
/** @type {Order[]} */
let orders = [];

/**
 * @param {Subject} subject
 * @param {Verb} verb
 * @returns {Order | undefined} the latest that holds the verb's slot
 */
function orderInSlot(subject, verb) {
    return orders.filter((order) => order.subject === subject && order.verb.slot === verb.slot).pop();
}

/** @param {Order} order */
function dropOrder(order) {
    orders = orders.filter((other) => other !== order);
}

/**
 * A new order takes the place of the one in its slot.
 * @param {Subject} subject
 * @param {Verb} verb
 * @returns {Order}
 */
function beginOrder(subject, verb) {
    const order = { subject, verb, places: [], targets: [], byRoad: false, wall: "" };
    const earlier = verb.slot === null ? undefined : orderInSlot(subject, verb);
    orders.splice(earlier ? orders.indexOf(earlier) : orders.length, 1, order);
    return order;
}

/**
 * @param {Order} order
 * @returns {boolean}
 */
function isComplete(order) {
    return order.verb.takes !== "line" || order.places.length === 2;
}

/**
 * @param {Order} order
 * @returns {string}
 */
function lineOf(order) {
    const { subject, verb, targets } = order;
    const places = order.places.map((place) => place.join(",")).join(verb.takes === "line" ? " to " : " then ");
    const names = targets.map((target) => (verb.name === "assault" && target.building) || target.name);
    return [
        verb.opening + subject.name + verb.words,
        names.join(verb.takes === "enemies" ? " else " : ", "),
        targets.length > 0 && places !== "" ? "via" : "",
        places,
        order.byRoad ? "by road" : "",
        order.wall,
    ].filter(Boolean).join(" ");
}

/**
 * @param {Place} from
 * @param {Place} to
 * @returns {number}
 */
function distance(from, to) {
    return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/**
 * @param {Place[]} way
 * @returns {number}
 */
function lengthOf(way) {
    return way.slice(1).reduce((sum, place, i) => sum + distance(way[i], place), 0);
}

/**
 * @param {Place[]} way
 * @param {number} length
 * @returns {[Place[], Place[]]} as far as that length, and the rest
 */
function splitWay(way, length) {
    let left = length;
    for (let i = 1; i < way.length; i++) {
        const [from, to] = [way[i - 1], way[i]];
        const share = left / distance(from, to);
        if (share < 1) {
            /** @type {Place} */
            const stop = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
            return [[...way.slice(0, i), stop], [stop, ...way.slice(i)]];
        }
        left -= distance(from, to);
    }
    return [way, []];
}

/**
 * @param {Subject} subject
 * @returns {Place | undefined} where it is, or where it is to be set down
 */
function startOf(subject) {
    const placing = orders.find((order) => order.subject === subject && order.verb.name.endsWith("deploy"));
    return placing ? placing.places[0] : subject.at;
}

/**
 * @param {Order} order that takes a route
 * @returns {[Place[], Place[]]} this turn's part over open ground, and the rest
 */
function routeOf(order) {
    const reach = order.subject.reach || {};
    const march = order.verb.name === "force-march" && (order.byRoad ? reach.road : reach.march);
    return splitWay([startOf(order.subject) || order.places[0], ...order.places], march || reach.move || 0);
}

/**
 * @param {Subject} subject
 * @returns {Place | undefined} where it would fire from
 */
function stopOf(subject) {
    const move = orders.find((order) => order.subject === subject && order.verb.takes === "route");
    return move ? routeOf(move)[0].pop() : startOf(subject);
}
