"use strict";
/* Ranges, legal ground and planned orders, drawn over the picture. orders.css has their looks. */

/** @type {(at: Place, radius: number, kind: string) => Element} the radius is in the picture's pixels */
const circle = (at, r, kind) => shape("circle", { cx: pixelOf(at)[0], cy: pixelOf(at)[1], r, class: kind });

/**
 * Several outlines as one patch, with a line round only its outside.
 * @param {string} d
 * @param {string} kind
 * @returns {Element}
 */
function patch(d, kind) {
    return shape("g", { class: `patch ${kind}` }, shape("path", { d }), shape("path", { d }));
}

/**
 * @param {Place[]} middles in rows
 * @param {number} step
 * @returns {string} a path of their squares
 */
function squaresPath(middles, step) {
    const side = step * geometry.scale;
    const adjoins = (/** @type {number} */ i) => middles[i] && middles[i - 1]?.[1] === middles[i][1] &&
        middles[i][0] - middles[i - 1][0] < step * 1.5;
    return middles.map((middle, i) => {
        const [x, y] = pixelOf(middle).map((length) => length - side / 2);
        return (adjoins(i) ? "" : `M${x} ${y}v${side}`) + (adjoins(i + 1) ? "" : `H${x + side}V${y}z`);
    }).join("");
}

/**
 * The edge of all that is within `reach` of any of the stands.
 * @param {Place} centre
 * @param {Place[]} stands
 * @param {number} reach
 * @returns {Place[]}
 */
function envelope(centre, stands, reach) {
    return Array.from({ length: 91 }, (_, i) => {
        const [x, y] = [Math.cos(i * Math.PI / 45), Math.sin(i * Math.PI / 45)];
        const far = Math.max(reach, ...stands.map((stand) => {
            const [across, up] = [stand[0] - centre[0], stand[1] - centre[1]];
            return across * x + up * y + Math.sqrt(reach ** 2 - (across * y - up * x) ** 2) || 0;
        }));
        return [centre[0] + x * far, centre[1] + y * far];
    });
}

/**
 * @param {Subject} subject
 * @returns {[string, number][]} those that bear on the verb in hand
 */
function rangesOf(subject) {
    const wanted = hand.verb?.name === "force-march" ? /march|road/ : /assault|charge/.test(hand.verb?.name || "") ? /assault/ :
        hurryOf(subject) ? /^$/ : advice.shading ? /fire/ : /move|fire|assault/;
    return Object.entries(subject.reach || {}).filter(([name]) => wanted.test(name) && startOf(subject) &&
        (name === "move" || verbsOf(subject).every((verb) => !isPlacing(verb)) || name === "fire") &&
        !(advice.shading && /march|road/.test(name)));
}

/**
 * @param {Subject} subject
 * @returns {Element[]}
 */
function ringsOf(subject) {
    const rings = rangesOf(subject).map(([name, reach]) => {
        const centre = (name === "fire" ? stopOf(subject) : startOf(subject)) || [];
        return polyline(envelope(centre, /fire|assault/.test(name) ? standsOf(subject, centre) : [], reach), `range ${name}`);
    });
    const halo = Math.max(geometry.scale * (geometry.inches ? 1.1 : 2.8), 9 / camera.zoom);
    return [...rings, shape("g", { class: "halo" }, ...standsOf(subject).map((stand) => circle(stand, halo, "")))];
}

/**
 * @param {Place[]} way
 * @param {string} kind
 * @returns {Element[]}
 */
function arrow(way, kind) {
    if (lengthOf(way) < 0.05) {
        return [];
    }
    const [[fromX, fromY], [x, y]] = way.slice(-2).map(pixelOf);
    const transform = `translate(${x} ${y}) rotate(${Math.atan2(y - fromY, x - fromX) * 180 / Math.PI}) scale(${1 / camera.zoom})`;
    return [polyline(way, "under"), polyline(way, kind), shape("path", { d: "m3 0-12 6 3-6-3-6z", transform })];
}

/**
 * @param {Order} order
 * @returns {Element[]}
 */
function planOf(order) {
    const { subject, verb, places, targets } = order;
    if (verb.takes === "route") {
        const [now, later] = places.length ? routeOf(order) : [[], []];
        return [...arrow(later, "later"), ...arrow(now, "")];
    }
    const from = advice.outlooks.get(order.line)?.path?.slice(-1)[0] || stopOf(subject);
    if (targets.length || !isPlacing(verb)) {
        const ends = verb.takes === "place" ? places : targets.flatMap((target) => (target.at && verb.takes !== "road" ? [target.at] : []));
        return ends.flatMap((end) => (from ? arrow([from, ...(targets.length ? places : []), end],
            /assault|charge/.test(verb.name) ? "broad" : "dashed") : []));
    }
    const outline = subject.outline ? standsOf(subject, places[0], [...subject.outline, subject.outline[0]]) : places;
    return advice.picture && advice.outlooks.has(order.line) ? [] :
        [polyline(outline, ""), ...places.map((place) => circle(place, 5 / camera.zoom, ""))];
}

/** @returns {Name[]} the picture's, with the odds on targets, and those of what is to be placed */
function namesNow() {
    const { subject, verb } = hand;
    const attack = verb && ATTACKS.test(verb.name) ? verb.name : "fire";
    const choices = (subject && advice.options?.[attack]) || [];
    /** @type {Name[]} */
    const planned = ordersTo().filter((order) => !advice.picture && isPlacing(order.verb) && order.places.length).map((order) => {
        const [x, y] = pixelOf(order.places[0]);
        const words = order.subject.name ? order.subject.label : order.verb.label;
        return [words, 0, game.side, [x - 8, y - 8, x + 8, y + 8], order.subject.id, ""];
    });
    return [...planned, ...(advice.picture || game.picture).names.map((name) =>
        Object.assign(name, { 6: choices.find((choice) => choice.id === name[4])?.odds }))];
}

/** @returns {{subject?: Subject, verb?: Verb}} what is in hand, or else the first thing to be placed */
function focusOf() {
    const subjects = hand.subject ? [hand.subject] : game.subjects.filter((each) => !each.outline);
    const placing = subjects.flatMap((subject) => verbsOf(subject).filter(isPlacing).map((verb) => ({ subject, verb })));
    return hand.verb ? hand : placing[0] || hand;
}

function drawOverlay() {
    const { subject, verb } = focusOf();
    const legal = subject && verb && legalPlaces(subject, verb);
    fill("ranges", [
        ...advice.shading || [],
        ...(legal ? [patch(squaresPath(legal, advice.ground?.step || 0), "legal")] : []),
        ...(hand.subject ? ringsOf(hand.subject) : []),
    ]);
    fill("plans", [
        shape("g", { class: "others" },
            ...game.subjects.filter(goesOn).flatMap((each) => arrow([each.at || [], ...each.journey || []], "later")),
            ...(advice.others || []).flatMap(({ line }) => orderOf(line) || []).flatMap(planOf)),
        ...ordersTo().flatMap(planOf),
        ...(hand.end ? [circle(hand.end, 5 / camera.zoom, "")] : []),
    ]);
}
