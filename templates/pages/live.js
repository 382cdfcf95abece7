"use strict";
/* The live table: the turn in hand, those before it, and the sending of orders. */

/**
 * @typedef {object} TableNews
 * @property {string} title
 * @property {Happening[]} story
 * @property {{name: string, score: number | null}[]} sides
 * @property {string | null} mover
 * @property {string | null} deadline
 * @property {string | null} ending
 * @property {string | null} quiet for a turn with no story
 * @property {{seat: string, ready: boolean}[]} team
 * @property {Marks} marks
 * @property {{request: string | null, to_answer: boolean, can_ask: boolean}} take_back
 * @property {string} version
 * @property {string} state
 * @property {Remark[]} talk
 * @typedef {TurnInHand & TableNews} Table
 */

/** @type {Table} as the server gave it; `game` is a copy whose subjects move with the draft */
let latest;

/** @type {Table} the turn that the story's pane shows */
let told;

/* `trouble` is why the server cannot be reached. `telling` counts the changes of story. */
const live = { trouble: "", isSending: false, telling: 0, refreshes: Promise.resolve() };

/* Against the built-in opponent, a turn comes with its answer. */
const MOST_TURNS_PLAYED_OUT = 2;

const isOnStory = () => document.body.dataset.pane === "story";

/**
 * @param {unknown} error
 * @param {boolean} [wasAskedFor] by a button, so that it must be answered
 */
function complain(error, wasAskedFor) {
    if (!(error instanceof Refusal)) {
        throw error;
    }
    if (error.status === 401 || !latest) {
        fill("splash", [error.message]);
        document.body.classList.add("shut");
        return;
    }
    if (error.status === 0 || error.status >= 500) {
        live.trouble = error.message;
        fill("standing", [error.message]);
        document.body.classList.add("troubled");
    }
    if (wasAskedFor || (error.status > 0 && error.status !== 409)) {
        notify(error.message);
    }
}

/** @returns {string} why no order can be given, or "" */
function whyClosed() {
    if (latest.state === "over") {
        return latest.ending || say("live.over");
    }
    if (latest.marks.sealed) {
        return say("live.cut.waiting", { turn: latest.turn + 1 });
    }
    return latest.toMove ? "" : say(latest.seat ? "live.waiting" : "live.watching", { side: String(latest.mover) });
}

/** @returns {string} */
function standingNow() {
    const awaited = latest.team.filter((mate) => !mate.ready).map((mate) => mate.seat);
    if (live.trouble || latest.state !== "running") {
        return live.trouble || say(latest.state === "over" ? "live.over" : "live.paused");
    }
    if (latest.marks.sealed) {
        return latest.marks.toCut ? say("live.cut.due", { deadline: String(latest.deadline) }) : whyClosed();
    }
    if (!latest.toMove) {
        return say("live.watching", { side: String(latest.mover) });
    }
    if (!awaited.includes(String(latest.seat))) {
        return say("live.ready", { seats: awaited.join(", ") });
    }
    return latest.deadline ? say("live.due", { deadline: latest.deadline }) : say("live.your-move");
}

function showHeader() {
    const shownTurn = isOnStory() ? told : latest;
    const title = say("live.heading", { game: latest.game, turn: latest.turn + (latest.state === "over" ? 0 : 1) });
    fill("title", [title]);
    fill("standing", [standingNow()]);
    fill("score", shownTurn.sides.map(({ name, score }, side) => {
        const plate = element("span", side === latest.side ? "own" : "", element("span", "", name), element("b", "", String(score ?? "?")));
        Object.entries(geometry.liveries[side]).forEach(([property, value]) => plate.style.setProperty(`--${property}`, value));
        return plate;
    }));
    document.title = latest.toMove || latest.marks.toCut ? `${say("live.your-move")} \u00b7 ${title}` : title;
    document.body.classList.toggle("troubled", live.trouble !== "");
    document.body.classList.toggle("closed", !latest.toMove);
    document.body.classList.toggle("watching", latest.seat === null);
}

/**
 * The answers to requests such as `resign`. That the lines came from here is news only by mail.
 * @param {{notes: string[], ignored: {text: string}[]}} receipt
 * @returns {string[]}
 */
function remarksIn({ notes, ignored }) {
    return [
        ...notes.filter((note) => note !== part("origin").textContent),
        ...ignored.map(({ text }) => say("live.ignored", { line: text })),
    ];
}

/** @param {boolean} isReady */
async function send(isReady) {
    const [lines, turn] = [linesWritten(), latest.turn];
    const spare = (isAnswered() && answered?.plan.spare) || [];
    live.isSending = true;
    redraw();
    try {
        const receipt = await call(`orders?turn=${turn + 1}&replace=1`, [...lines, ...spare, ...(isReady ? ["ready"] : [])].join("\n"));
        if (receipt.ok && draft.turn === turn && String(lines) === String(linesWritten())) {
            /* The referee's list, with its waypoints, now takes the draft's place. */
            Object.assign(draft, { lines: [], sent: [] });
            keepDraft();
        }
        await refresh();
        fill("remarks", remarksIn(receipt).map((remark) => element("p", "", remark)));
        if (latest.turn === turn) {
            openPane("orders");
            notify(receipt.ok ? say("live.sent") : receipt.errors[0].cause);
        }
    } catch (error) {
        complain(error, true);
    }
    live.isSending = false;
    redraw();
}

/** @type {(item: {text?: string, note?: string | null}) => HTMLElement} */
const itemLine = (item) => element("p", "", item.text || "", element("span", "note caution", item.note || ""));

/**
 * A typed `resign` is settled first, or "End my turn" would play on.
 * @param {string[]} lines that resign
 */
function showResigning(lines) {
    fill("review", [element("p", "caution", say("live.resign-sure"))]);
    fill("actions", resignButtons(() => lines.forEach(dropLine)));
}

/** The buttons that send are made only once their pane is opened, so no one click plays a turn. */
function showSending() {
    const outlooks = linesWritten().map((line) => advice.outlooks.get(line) || { line });
    const refused = outlooks.filter((outlook) => outlook.error);
    const actions = [button(say("live.keep"), () => send(false)), button(say("live.end"), () => send(true))];
    actions[1].className = "button";
    for (const action of actions) {
        action.toggleAttribute("disabled", live.isSending || refused.length > 0 || !(isAnswered() || inquiry.failed));
    }
    const items = [...outlooks.map((outlook) => ({ text: outlook.line, ...outlook })), ...answered?.plan.unbidden || [],
        ...(answered?.plan.picture ? [{ text: say("live.previewed") }] : [])];
    fill("review", refused.length === 0 ? items.map(itemLine) :
        [element("p", "caution", say("live.mend")), element("ul", "orders", ...refused.map(({ line }) => orderRow(line)))]);
    fill("actions", document.body.dataset.pane === "send" && latest.toMove ? actions : []);
    part("count").classList.toggle("refused", refused.length > 0);
    if (document.body.dataset.pane === "send" && isAnswered() && answered?.plan.resigns.length) {
        showResigning(answered.plan.resigns.map((number) => linesWritten()[number - 1]));
    }
}

function showOthers() {
    const others = answered?.others || [];
    const mates = latest.toMove ? latest.team.filter((mate) => mate.seat !== latest.seat) : [];
    fill("others", [
        ...others.filter((other) => other.isOwn).map(itemLine),
        ...mates.flatMap(({ seat, ready }) => [
            element("h2", "", say(ready ? "live.mate-ready" : "live.mate", { seat })),
            ...others.filter((other) => !other.isOwn && other.seat === seat).map(itemLine),
        ]),
    ]);
}

function showLive() {
    showHeader();
    showSending();
    showOthers();
    showChat();
    showCut();
    showTakeBack();
    showGuide();
    fill("previewed", [answered?.plan.picture ? say("live.previewed") : ""]);
    part("files").hidden = latest.state !== "over" || latest.seat === null;
    part("earlier").disabled = told.turn === 0;
    part("later").disabled = told.turn === latest.turn;
    part("play").disabled = told.story.length === 0;
    document.body.setAttribute("aria-busy", String(inquiry.isOut || live.isSending));
}

/** @param {Table} table */
function tell(table) {
    stopPlaying();
    told = table;
    const heading = table.turn === 0 ? "replay.start" : table.turn === latest.turn ? "live.last-turn" : "live.turn";
    fill("heading", [say(heading, { turn: table.turn, last: latest.turn })]);
    fill("ending", [table.ending || table.quiet || ""]);
    showStory(table.story);
    showLegend(table.picture);
    part("story").parentElement?.scrollTo(0, 0);
}

/** @param {string} name */
function openPane(name) {
    live.telling++;
    stopPlaying();
    showPane(name);
    singleOut(-1);
    if (name !== "story" && told !== latest) {
        tell(latest);
    }
    if (name === "guide" && guide.turn !== latest.turn) {
        fetchGuide();
    }
    redraw();
}

const skipToOrders = () => openPane(latest.toMove ? "units" : "story");

/**
 * @param {number} turn
 * @param {"still" | "once" | "on"} playing "on" plays out every turn from this to the latest
 */
async function showTurnNumbered(turn, playing) {
    const telling = ++live.telling;
    try {
        const table = turn === latest.turn ? latest : await call(`table?turn=${turn}`);
        if (telling !== live.telling) {
            return;
        }
        showPane("story");
        tell(table);
        redraw();
        if (playing !== "still") {
            playOut(table.story, (wasStopped) => playing === "on" && !wasStopped &&
                (turn < latest.turn ? showTurnNumbered(turn + 1, "on") : skipToOrders()));
        }
    } catch (error) {
        complain(error, true);
    }
}

/** Plays out what this browser has not yet shown, unless the player is writing to someone. */
function showNewTurns() {
    const seen = Number(recall("seen", String(latest.turn)) ?? latest.turn - 1);
    const first = Math.max(seen + 1, latest.turn - MOST_TURNS_PLAYED_OUT + 1, 1);
    if (document.body.dataset.pane === "chat") {
        notify(standingNow());
    } else if (first > latest.turn) {
        skipToOrders();
    } else if (wantsMotion() && !document.hidden) {
        showTurnNumbered(first, "on");
    } else {
        openPane("story");
    }
}

/** @param {number[]} point */
function tapLive(point) {
    if (document.body.classList.contains("playing")) {
        skipToOrders();
    } else if (told === latest) {
        tapTable(point);
    }
}

/** @param {Table} table */
function takeUpTable(table) {
    const before = latest;
    const isNewTurn = table.turn !== before?.turn;
    latest = table;
    takeUpTurn({ ...table, subjects: table.subjects.map((subject) => ({ ...subject })) });
    keepDraft();
    const subject = game.subjects.find((each) => each.id === hand.subject?.id);
    hand = isNewTurn || !subject ? {} : { ...hand, subject, verb: verbsOf(subject).find((verb) => verb.name === hand.verb?.name) };
    answered = isNewTurn ? undefined : answered;
    placeSubjects(answered?.plan);
    live.trouble = "";
    inquiry.failed = "";
    document.body.classList.remove("shut");
    if (!before) {
        setUpTable(table.geometry, tapLive, () => hand.subject && startOf(hand.subject));
        onZoom = drawOverlay;
    }
    if (isNewTurn) {
        fill("remarks", []);
        tell(table);
        showNewTurns();
    } else if (told === before) {
        /* The same picture, so that a turn being played out goes on. */
        table.picture = game.picture = before.picture;
        told = table;
    }
    redraw();
}

/** @returns {Promise<void>} each waits for the last, so that none brings older news */
function refresh() {
    live.refreshes = live.refreshes.then(() => call("table")).then(takeUpTable).then(checkCut).catch(complain);
    return live.refreshes;
}

/** @param {string} name */
async function download(name) {
    try {
        const href = URL.createObjectURL(await (await request(name, {})).blob());
        Object.assign(element("a", ""), { href, download: `${latest.game}-${name}.${name === "replay" ? "html" : "json"}` }).click();
    } catch (error) {
        complain(error, true);
    }
}

function startLive() {
    const isAsked = () => !isOnStory() && latest.seat !== null && latest.state !== "over";
    desk = {
        advise: () => (isAsked() ? engineAdvice() : { outlooks: new Map(), picture: told.picture }),
        show: showLive,
        whyClosed,
    };
    setUpPage(openPane);
    setUpPanel();
    setUpChat();
    part("earlier").onclick = () => showTurnNumbered(told.turn - 1, "still");
    part("later").onclick = () => showTurnNumbered(told.turn + 1, wantsMotion() ? "once" : "still");
    part("play").onclick = () => showTurnNumbered(told.turn, "once");
    part("skip").onclick = skipToOrders;
    part("get-replay").onclick = () => download("replay");
    part("get-ledger").onclick = () => download("ledger");
    addEventListener("hashchange", () => location.reload());
    fill("splash", [say(location.hash.length > 1 ? "live.loading" : "live.no-link")]);
    if (location.hash.length > 1) {
        refresh().then(() => listen((version) => (version !== latest?.version || live.trouble) && refresh(), complain));
    }
}

startLive();
