"use strict";
/* The live table's chat, and what the browser remembers having shown. */

/** @typedef {{turn: number, seat: string, text: string, private: boolean}} Remark */

let tellsTeam = false;

/** @type {Record<string, string>} for when there is no storage */
const noted = {};

/**
 * @param {string} name
 * @param {string} [value] to keep from now on
 * @returns {string | undefined} as it was
 */
function recall(name, value) {
    let before = noted[name];
    try {
        before = localStorage.getItem(`${latest.draft} ${name}`) ?? before;
        localStorage.setItem(`${latest.draft} ${name}`, value ?? before ?? "");
    } catch (error) {
        /* It is then forgotten at a reload. */
    }
    noted[name] = value ?? before;
    return before || undefined;
}

function showChat() {
    const isOpen = document.body.dataset.pane === "chat";
    const keys = latest.talk.map((remark) => JSON.stringify(remark));
    const read = keys.lastIndexOf(recall("read", isOpen ? keys[keys.length - 1] : undefined) || "");
    const unread = isOpen ? 0 : latest.talk.slice(read + 1).filter((remark) => remark.seat !== latest.seat).length;
    fill("unread", [unread ? String(unread) : ""]);
    fill("audience", latest.team.length < 2 ? [] : [false, true].map((isTeam) =>
        control(say(isTeam ? "live.team" : "live.everyone"), () => {
            tellsTeam = isTeam;
        }, isTeam === tellsTeam)));
    part("speak").hidden = latest.seat === null || latest.state === "over";
    if (isOpen && part("talk").dataset.shown !== String(keys)) {
        part("talk").dataset.shown = String(keys);
        fill("talk", latest.talk.length === 0 ? [element("p", "note", say("live.no-talk"))] : latest.talk.map((remark) =>
            element("p", remark.seat === latest.seat ? "remark own" : "remark",
                element("span", "note", say(remark.private ? "live.told" : "live.said", { seat: remark.seat, turn: remark.turn })),
                remark.text)));
        part("talk").scrollTop = part("talk").scrollHeight;
    }
}

async function showStandings() {
    try {
        fill("standings", proseOf(await call("standings")));
        part("standings").hidden = false;
    } catch (error) {
        complain(error, true);
    }
}

async function speak() {
    const words = part("words").value.trim();
    if (words === "" || part("say").disabled) {
        return;
    }
    part("standings").hidden = true;
    if (/^standings( please)?[.!?]?$/i.test(words)) {
        part("words").value = "";
        await showStandings();
        return;
    }
    if (TAKE_BACK_WORDS.test(words)) {
        part("words").value = "";
        await tellReferee(words);
        return;
    }
    part("say").disabled = true;
    try {
        const receipt = await call(`orders?turn=${latest.turn + 1}`, `${tellsTeam ? "tell team" : "say"} ${words}`);
        if (receipt.ok) {
            part("words").value = "";
        } else {
            notify(receipt.errors[0].cause);
        }
        await refresh();
    } catch (error) {
        complain(error, true);
    }
    part("say").disabled = false;
}

function setUpChat() {
    part("say").onclick = speak;
    part("words").onkeydown = (event) => {
        if (event.key === "Enter" && !event.isComposing) {
            speak();
        }
    };
}
