"use strict";
/* The live table's calls to the referee. */

/** An answer that is not a 200, or with status 0, none at all. */
class Refusal extends Error {
    /**
     * @param {number} status
     * @param {string} message
     */
    constructor(status, message) {
        super(message);
        this.status = status;
    }
}

/* In milliseconds. The server pings every 25 seconds, so a longer silence is a dead line. */
const PATIENCE = 20000;
const LONGEST_SILENCE = 60000;
const LONGEST_PAUSE = 15000;

/**
 * @param {string} route
 * @param {RequestInit} options
 * @returns {Promise<Response>}
 */
async function request(route, options) {
    const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}` };
    const answer = await fetch(`api/v1/${route}`, { ...options, headers, cache: "no-store" }).catch(() => undefined);
    if (answer?.ok) {
        return answer;
    }
    const told = await answer?.json().catch(() => undefined);
    throw new Refusal(answer?.status || 0, told?.message || say(answer?.status === 413 ? "live.too-long" : "live.offline"));
}

/**
 * @param {string} route
 * @param {string} [body] makes it a POST
 * @returns {Promise<any>}
 */
async function call(route, body) {
    const aborter = new AbortController();
    const timer = setTimeout(() => aborter.abort(), PATIENCE);
    try {
        return await (await request(route, { method: body === undefined ? "GET" : "POST", body, signal: aborter.signal })).json();
    } catch (error) {
        throw error instanceof Refusal ? error : new Refusal(0, say("live.offline"));
    } finally {
        clearTimeout(timer);
    }
}

/**
 * One stream of events, until it ends. EventSource could not carry the token in a header.
 * @param {(version: string) => void} onEvent
 */
async function readEvents(onEvent) {
    const aborter = new AbortController();
    const stop = () => aborter.abort();
    let timer = setTimeout(stop, PATIENCE);
    addEventListener("offline", stop);
    try {
        const reader = (await request("events", { signal: aborter.signal })).body?.getReader();
        let unread = "";
        for (let chunk; (chunk = await reader?.read()) && !chunk.done;) {
            clearTimeout(timer);
            timer = setTimeout(stop, LONGEST_SILENCE);
            const lines = (unread + new TextDecoder().decode(chunk.value)).split("\n");
            unread = String(lines.pop());
            lines.filter((line) => line.startsWith("data:")).forEach((line) => onEvent(JSON.parse(line.slice(5)).version));
        }
    } finally {
        clearTimeout(timer);
        removeEventListener("offline", stop);
    }
}

/**
 * Listens for as long as the link is good, and tries again at once when a phone wakes.
 * @param {(version: string) => void} onEvent
 * @param {(error: Refusal) => void} onLoss
 */
async function listen(onEvent, onLoss) {
    for (let pause = 500; ; pause = Math.min(pause * 2, LONGEST_PAUSE)) {
        const began = Date.now();
        try {
            await readEvents(onEvent);
        } catch (error) {
            onLoss(error instanceof Refusal ? error : new Refusal(0, say("live.offline")));
            if (error instanceof Refusal && error.status === 401) {
                return;
            }
        }
        const wait = pause = Date.now() - began > LONGEST_PAUSE ? 500 : pause;
        await new Promise((resolve) => {
            setTimeout(resolve, wait);
            window.ononline = document.onvisibilitychange = resolve;
        });
    }
}
