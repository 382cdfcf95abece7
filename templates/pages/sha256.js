"use strict";
/* SHA-256 (FIPS 180-4), HMAC (RFC 2104) and dice. A browser's own are withheld from pages that
 * it does not count as secure, which a mail's attachment may not be. */

const BLOCK_BYTES = 64;

/** @type {number[]} */
const PRIMES = [];
for (let candidate = 2; PRIMES.length < 64; candidate++) {
    if (PRIMES.every((prime) => candidate % prime !== 0)) {
        PRIMES.push(candidate);
    }
}

/**
 * @param {number} root
 * @returns {number} the first 32 bits after the point
 */
function fractionBits(root) {
    return (root % 1) * 2 ** 32 | 0;
}

const FIRST_STATE = PRIMES.slice(0, 8).map(Math.sqrt).map(fractionBits);
const ROUND_CONSTANTS = PRIMES.map(Math.cbrt).map(fractionBits);

/**
 * @param {number} word
 * @param {number} bits
 * @returns {number}
 */
function rotated(word, bits) {
    return word >>> bits | word << 32 - bits;
}

/**
 * @param {number[]} state
 * @param {DataView} block
 * @returns {number[]}
 */
function compress(state, block) {
    const words = new Int32Array(64);
    let [a, b, c, d, e, f, g, h] = state;
    for (let i = 0; i < 64; i++) {
        if (i < 16) {
            words[i] = block.getInt32(4 * i);
        } else {
            const [early, late] = [words[i - 15], words[i - 2]];
            words[i] = words[i - 16] + (rotated(early, 7) ^ rotated(early, 18) ^ early >>> 3) +
                words[i - 7] + (rotated(late, 17) ^ rotated(late, 19) ^ late >>> 10);
        }
        const first = h + (rotated(e, 6) ^ rotated(e, 11) ^ rotated(e, 25)) + (e & f ^ ~e & g) + ROUND_CONSTANTS[i] + words[i];
        const second = (rotated(a, 2) ^ rotated(a, 13) ^ rotated(a, 22)) + (a & b ^ a & c ^ b & c);
        [a, b, c, d, e, f, g, h] = [first + second | 0, a, b, c, d + first | 0, e, f, g];
    }
    return [a, b, c, d, e, f, g, h].map((word, i) => word + state[i] | 0);
}

/**
 * @param {number[]} bytes
 * @returns {number[]}
 */
function digestOf(bytes) {
    const padded = new Uint8Array(Math.ceil((bytes.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
    padded.set(bytes);
    padded[bytes.length] = 0x80;
    new DataView(padded.buffer).setUint32(padded.length - 4, bytes.length * 8);
    let state = FIRST_STATE;
    for (let start = 0; start < padded.length; start += BLOCK_BYTES) {
        state = compress(state, new DataView(padded.buffer, start));
    }
    return state.flatMap((word) => [24, 16, 8, 0].map((shift) => word >>> shift & 0xff));
}

/**
 * @param {string} text
 * @returns {number[]}
 */
function bytesOf(text) {
    return Array.from(new TextEncoder().encode(text));
}

/**
 * @param {number[]} bytes
 * @returns {string}
 */
function hexOf(bytes) {
    return bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} text
 * @returns {string}
 */
function sha256(text) {
    return hexOf(digestOf(bytesOf(text)));
}

/**
 * @param {string} key 64 hex digits, used as text, so that it fills a block exactly
 * @param {string} message
 * @returns {string}
 */
function hmac(key, message) {
    const masked = (/** @type {number} */ mask) => bytesOf(key).map((byte) => byte ^ mask);
    return hexOf(digestOf(masked(0x5c).concat(digestOf(masked(0x36).concat(bytesOf(message))))));
}

/**
 * @param {string} dice a turn's key for one stream
 * @param {number} number
 * @param {number} sides
 * @returns {number}
 */
function rollOf(dice, number, sides) {
    const digits = [...hmac(dice, `roll ${number}`).slice(0, 15)];
    return digits.reduce((rest, digit) => (rest * 16 + parseInt(digit, 16)) % sides, 0) + 1;
}
