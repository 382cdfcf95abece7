"use strict";
/* The helpers of every page. Names and sentences only ever enter a page as text. */

/** @type {Record<string, string>} */
const WORDS = {};

/**
 * @param {string} id
 * @returns {HTMLInputElement} or any other element, which has less
 */
function part(id) {
    return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector
 * @returns {HTMLElement[]}
 */
function parts(selector) {
    return Array.from(document.querySelectorAll(selector));
}

/**
 * Fills a sentence of templates/pictures.txt, as the referee does.
 * @param {string} key
 * @param {Record<string, string | number>} [blanks]
 * @returns {string}
 */
function say(key, blanks = {}) {
    return WORDS[key].replace(/\{([\w-]+)(?:\|([^|}]*)\|([^}]*))?\}/g, (whole, name, one, many) => {
        const value = String(name in blanks ? blanks[name] : whole);
        return one === undefined ? value : value === "1" ? one : many;
    });
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
}

/**
 * @param {string} label
 * @param {() => void} onPress
 * @param {boolean} [isPressed] given only for one that stays down
 * @returns {HTMLElement}
 */
function button(label, onPress, isPressed) {
    const made = element("button", "", label);
    if (isPressed !== undefined) {
        made.setAttribute("aria-pressed", String(isPressed));
    }
    made.onclick = onPress;
    return made;
}

/**
 * Replaces a part's children. A keyboard's focus stays on the button that it was on.
 * @param {string} id
 * @param {(Element | string)[]} children
 */
function fill(id, children) {
    const focus = document.activeElement;
    const label = focus && part(id).contains(focus) && focus.textContent;
    part(id).replaceChildren(...children);
    parts(`#${id} button`).find((each) => each.textContent === label)?.focus({ preventScroll: true });
}

/**
 * Brings one pane to the front, and presses its tab.
 * @param {string} name
 */
function showPane(name) {
    document.body.dataset.pane = name;
    for (const node of parts(".pane")) {
        node.classList.toggle("open", node.id === `${name}-pane`);
    }
    for (const tab of parts("[data-tab]")) {
        tab.setAttribute("aria-pressed", String(tab.dataset.tab === name));
    }
}

/** @param {(name: string) => void} onTab */
function setUpPage(onTab) {
    for (const node of parts("[data-say]")) {
        node.prepend(say(String(node.dataset.say)));
    }
    for (const node of parts("[data-label]")) {
        node.title = say(String(node.dataset.label));
        node.setAttribute("aria-label", node.title);
    }
    for (const tab of parts("[data-tab]")) {
        tab.onclick = () => onTab(String(tab.dataset.tab));
    }
}
