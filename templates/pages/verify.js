"use strict";
/* Checks a finished game's ledger, by the method of docs/ledger.md. */

/** @typedef {{n: number, sides: number, value: number, for: string, unit?: string}} Roll */

/**
 * @typedef {object} LedgerTurn
 * @property {number} turn
 * @property {string} [kind] "take-back" or "ruling"
 * @property {string} key
 * @property {string} seal
 * @property {string} salt
 * @property {string} stamp
 * @property {string} orders
 * @property {Roll[]} rolls
 * @property {Roll[]} secret_rolls
 */

/**
 * @typedef {object} Ledger
 * @property {string} commitment
 * @property {string} seed
 * @property {boolean} seed_chosen
 * @property {string} [host_plays]
 * @property {string} scenario
 * @property {string} rulebook
 * @property {{seat: string, list: string}[]} armies
 * @property {{turn: number, what: string}[]} host_acts
 * @property {LedgerTurn[]} turns
 */

const CHAIN_LINKS = 1000;

/**
 * @param {string} seed
 * @returns {string[]} by turn
 */
function keysOf(seed) {
    const keys = [hmac(seed, "chain")];
    while (keys.length <= CHAIN_LINKS) {
        keys.push(sha256(keys[keys.length - 1]));
    }
    return keys.reverse();
}

/**
 * Each of these gives the first difference as a sentence, or "" if there is none.
 * @param {Roll[]} rolls
 * @param {string} dice
 * @param {number} turn
 * @param {string} stream "roll" or "secret-roll"
 * @returns {string}
 */
function rollsFault(rolls, dice, turn, stream) {
    for (const [i, roll] of rolls.entries()) {
        const name = say(`replay.${stream}`, { number: i + 1 });
        const fair = rollOf(dice, i + 1, roll.sides);
        if (roll.n !== i + 1) {
            return say("replay.fault.numbering", { turn, roll: name });
        }
        if (roll.value !== fair) {
            return say("replay.fault.roll", { turn, roll: name, value: roll.value, fair });
        }
    }
    return "";
}

/**
 * @param {Ledger} ledger
 * @param {string} key
 * @param {number} turn
 * @returns {string}
 */
function turnFault(ledger, key, turn) {
    const entry = ledger.turns[turn];
    const secret = hmac(ledger.seed, `secret ${turn}`);
    const before = turn === 0 ? ledger.commitment : ledger.turns[turn - 1].stamp;
    if (entry.turn !== turn || entry.key !== key) {
        return say("replay.fault.key", { turn });
    }
    if (entry.seal !== hmac(secret, `orders\n${entry.orders}`)) {
        return say("replay.fault.seal", { turn });
    }
    const kind = /^referee rules: (take back )?/.exec(entry.orders);
    if (entry.kind !== (kind ? (kind[1] ? "take-back" : "ruling") : undefined)) {
        return say("replay.fault.ruling", { turn });
    }
    if (entry.stamp !== sha256(before + entry.seal + entry.salt)) {
        return say("replay.fault.stamp", { turn });
    }
    return rollsFault(entry.rolls, hmac(key, `dice ${entry.stamp}`), turn, "roll") ||
        rollsFault(entry.secret_rolls, hmac(secret, `dice ${entry.stamp}`), turn, "secret-roll");
}

/**
 * @param {Ledger} ledger
 * @returns {string}
 */
function termsFault(ledger) {
    const sealed = ledger.turns[0].orders.split("\n");
    const lines = [
        `seed ${ledger.seed_chosen ? "chosen" : "random"}`,
        ...(ledger.host_plays ? [`host-plays ${ledger.host_plays}`] : []),
        `scenario ${sha256(ledger.scenario)}`,
        `rulebook ${sha256(ledger.rulebook)}`,
        ...ledger.armies.map((army) => `army ${army.seat} ${sha256(army.list)}`),
    ];
    return lines.every((line) => sealed.includes(line)) ? "" : say("replay.fault.terms");
}

/**
 * Every die that any story shows must be the ledger's, and the whole story shows each open one once.
 * @param {LedgerTurn} entry
 * @param {Face[][]} stories with all secrets, and then each side's
 * @returns {string}
 */
function storiesFault(entry, stories) {
    const turn = entry.turn;
    for (const [value, , number] of stories.flat()) {
        const fair = (number > 0 ? entry.rolls : entry.secret_rolls)[Math.abs(number) - 1]?.value;
        const roll = say(number > 0 ? "replay.roll" : "replay.secret-roll", { number: Math.abs(number) });
        if (value !== fair) {
            return fair ? say("replay.fault.roll", { turn, roll, value, fair }) : say("replay.fault.story", { turn });
        }
    }
    const open = stories.map((faces) => faces.map((face) => face[2]).filter((number) => number > 0));
    const isWhole = open.every((numbers) => new Set(numbers).size === numbers.length) && open[0].length === entry.rolls.length;
    return isWhole ? "" : say("replay.fault.story", { turn });
}

/**
 * @param {Ledger} ledger
 * @param {Face[][][]} shown by turn, the dice of each story that the page can show
 * @param {boolean[]} isHosts by turn, whether the side that the host plays moved in it
 * @returns {string}
 */
function ledgerFault(ledger, shown, isHosts) {
    const keys = keysOf(ledger.seed);
    if (!/^[0-9a-f]{64}$/.test(ledger.seed) || keys[0] !== ledger.commitment) {
        return say("replay.fault.seed");
    }
    for (let turn = 0; turn < Math.max(ledger.turns.length, shown.length); turn++) {
        const entry = ledger.turns[turn];
        const fault = entry && shown[turn] ? turnFault(ledger, keys[turn], turn) || storiesFault(entry, shown[turn]) :
            say("replay.fault.story", { turn });
        if (fault !== "") {
            return fault;
        }
        if (entry.salt !== "" && !(ledger.host_plays && isHosts[turn])) {
            return say("replay.fault.salt", { turn });
        }
    }
    return termsFault(ledger);
}
