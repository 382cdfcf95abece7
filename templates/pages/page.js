"use strict";
/* The helpers of both pages. Names and sentences only ever enter a page as text. */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
function part(id) {
    const found = document.getElementById(id);
    if (found === null) {
        throw new Error(id);
    }
    return found;
}

/**
 * @param {string} id
 * @returns {HTMLInputElement}
 */
function field(id) {
    return /** @type {HTMLInputElement} */ (part(id));
}

const DATA = JSON.parse(part("data").textContent || "");

/**
 * Fills a sentence of templates/pictures.txt, as the referee does.
 * @param {string} key
 * @param {Record<string, string | number>} [blanks]
 * @returns {string}
 */
function say(key, blanks = {}) {
    /** @type {string} */
    const sentence = DATA.words[key];
    return sentence.replace(/\{([\w-]+)(?:\|([^|}]*)\|([^}]*))?\}/g, (whole, name, one, many) => {
        if (!(name in blanks)) {
            return whole;
        }
        const value = String(blanks[name]);
        if (one === undefined) {
            return value;
        }
        return value === "1" ? one : many;
    });
}

/**
 * @param {string} tag
 * @param {string} [text]
 * @param {string} [className]
 * @returns {HTMLElement}
 */
function element(tag, text = "", className = "") {
    return Object.assign(document.createElement(tag), { textContent: text, className });
}

/**
 * @param {string} label
 * @param {() => void} onPress
 * @param {boolean} [isPressed] given only for one that stays down
 * @returns {HTMLElement}
 */
function button(label, onPress, isPressed) {
    const made = element("button", label);
    if (isPressed !== undefined) {
        made.setAttribute("aria-pressed", String(isPressed));
    }
    made.addEventListener("click", onPress);
    return made;
}

/**
 * Replaces a part's children. A keyboard's focus stays on the button that it was on.
 * @param {string} id
 * @param {Element[]} children
 */
function fill(id, children) {
    const parent = part(id);
    const focus = document.activeElement;
    const label = focus !== null && parent.contains(focus) ? focus.textContent : null;
    parent.textContent = "";
    for (const child of children) {
        parent.append(child);
        if (child.textContent === label && child instanceof HTMLElement) {
            child.focus({ preventScroll: true });
        }
    }
}

for (const node of document.querySelectorAll("[data-say]")) {
    node.textContent = say(node.getAttribute("data-say") || "");
}
for (const node of document.querySelectorAll("[data-label]")) {
    const label = say(node.getAttribute("data-label") || "");
    node.setAttribute("aria-label", label);
    node.setAttribute("title", label);
}
