#include "daemon/web/routes.h"

#include "daemon/os/log.h"
#include "daemon/referee/club/standings.h"
#include "daemon/referee/core/help.h"
#include "daemon/referee/play/orders.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/report/json/json.h"
#include "daemon/report/pages/live.h"
#include "daemon/report/pages/page.h"
#include "daemon/web/news.h"
#include "parser/text/decode.h"
#include "parser/text/remarks.h"

static const char *asked(const struct call *call, const char *name)
{
    return g_hash_table_lookup(call->query, name);
}

/* False if the query has none that is a number. */
static bool asked_turn(const struct call *call, int32_t *turn)
{
    guint64 number = 0;
    const char *const written = asked(call, "turn");
    if (written == NULL ||
        !g_ascii_string_to_unsigned(written, 10, 0, INT32_MAX, &number, NULL)) {
        return false;
    }
    *turn = (int32_t)number;
    return true;
}

/* Whoever has only the link must not learn what proves a mail. */
static struct report_facts for_the_web(const struct call *call,
                                       struct report_facts facts)
{
    facts.token = NULL;
    facts.link = NULL;
    facts.deadline = call->is_solo ? NULL : facts.deadline;
    return facts;
}

/* A turn as its reader saw it: the one asked for, or the latest. */
struct sight {
    struct view view;
    struct report_facts facts;
};

static bool look(const struct call *call, struct sight *sight, struct answer *refusal)
{
    const struct wording *const wording = call->wording;
    const char *const latest = say_number(wording, call->loaded->game.turn);
    int32_t turn = call->loaded->game.turn;
    if (asked(call, "turn") != NULL && !asked_turn(call, &turn)) {
        *refusal = REFUSAL(wording, WEB_BAD_REQUEST, "no-turn", "turn", latest);
        return false;
    }
    if (turn > call->loaded->game.turn) {
        *refusal = REFUSAL(wording, WEB_NOT_FOUND, "not-played", "asked",
                           say_number(wording, turn), "turn", latest);
        return false;
    }
    sight->view = match_view(wording->arena, call->loaded->match, turn, call->seat);
    const struct report_facts facts =
        for_the_web(call, reporting_facts(call->loaded, turn, call->seat));
    sight->facts = facts_for(wording->arena, &sight->view, &facts);
    return true;
}

static struct answer with_next_turn(const struct call *call, enum web_status status,
                                    json_t *object)
{
    member_set(object, "next_turn", json_integer(call->loaded->game.turn + 1));
    return answer_json(call->wording->arena, status, object);
}

static struct answer get_report(const struct call *call)
{
    struct sight sight;
    struct answer refusal;
    return look(call, &sight, &refusal)
               ? with_next_turn(call, WEB_OK,
                                report_json(call->wording, &sight.view, &sight.facts))
               : refusal;
}

static struct answer get_table(const struct call *call)
{
    struct sight sight;
    struct answer refusal;
    if (!look(call, &sight, &refusal)) {
        return refusal;
    }
    json_t *const table = live_table(call->wording, &sight.view, &sight.facts);
    news_add(call->loaded, call->seat, table);
    return answer_json(call->wording->arena, WEB_OK, table);
}

/* A game with no mail has no use for the requests about mail and deadlines. */
static const struct document *help_of(const struct call *call)
{
    return call->is_solo ? help_for_orders(call->wording, call->loaded->match->scenario)
                         : help_for_seat(call->loaded, call->seat);
}

static struct answer get_guide(const struct call *call)
{
    struct sight sight;
    struct answer refusal;
    return look(call, &sight, &refusal)
               ? answer_json(call->wording->arena, WEB_OK,
                             live_guide(call->wording, &sight.view, &sight.facts,
                                        call->seat == NONE ? NULL : help_of(call)))
               : refusal;
}

static struct document *standings_of(const struct call *call)
{
    return standings_of_player(call->loaded->transaction,
                               call->loaded->seats.items[call->seat].address);
}

static struct answer get_standings(const struct call *call)
{
    return answer_json(call->wording->arena, WEB_OK, prose_json(standings_of(call)));
}

static struct answer get_final_file(const struct call *call, bool is_replay)
{
    struct loaded_game *const loaded = call->loaded;
    if (match_board(loaded->match)->phase != PHASE_OVER) {
        return with_next_turn(call, WEB_CONFLICT,
                              ERROR_JSON(call->wording, "not-over"));
    }
    struct report_facts facts = reporting_facts(loaded, loaded->game.turn, NONE);
    reporting_add_ending(loaded, &facts);
    const struct letter_file file =
        is_replay ? letter_replay(call->wording, &facts)
                  : letter_ledger(call->wording->arena, facts.game, facts.ledger);
    return (struct answer){WEB_OK, file.type, file.content};
}

static struct answer get_ledger(const struct call *call)
{
    return get_final_file(call, false);
}

static struct answer get_replay(const struct call *call)
{
    return get_final_file(call, true);
}

/* NULL if the seat may now give orders for that turn. */
static json_t *conflict_of(const struct call *call, int32_t turn)
{
    const struct wording *const wording = call->wording;
    const struct loaded_game *const loaded = call->loaded;
    if (game_is_over(&loaded->game)) {
        return ERROR_JSON(wording, "game-over");
    }
    if (turn != loaded->game.turn + 1) {
        return ERROR_JSON(wording, "wrong-turn", "asked", say_number(wording, turn),
                          "turn", say_number(wording, loaded->game.turn + 1));
    }
    return loaded->seats.items[call->seat].resignation == RESIGNATION_MADE
               ? ERROR_JSON(wording, "resigned")
               : NULL;
}

static bool read_writing(const struct call *call, struct writing *writing,
                         struct answer *refusal)
{
    const struct wording *const wording = call->wording;
    int32_t turn = 0;
    if (!asked_turn(call, &turn)) {
        *refusal = REFUSAL(wording, WEB_BAD_REQUEST, "no-turn", "turn",
                           say_number(wording, call->loaded->game.turn + 1));
        return false;
    }
    json_t *const conflict = conflict_of(call, turn);
    if (conflict != NULL) {
        *refusal = with_next_turn(call, WEB_CONFLICT, conflict);
        return false;
    }
    const char *const replace = asked(call, "replace");
    if (replace != NULL && !string_equals(replace, "0") &&
        !string_equals(replace, "1")) {
        *refusal = REFUSAL(wording, WEB_BAD_REQUEST, "bad-query");
        return false;
    }
    struct fault unused;
    *writing = (struct writing){
        .seat = call->seat,
        .text = decode_file(wording->arena, "orders", call->body, &unused),
        .dated = call->loaded->transaction->now,
        .on_web = true,
        .replaces = replace != NULL && *replace == '1'};
    if (writing->text == NULL) {
        *refusal = REFUSAL(wording, WEB_BAD_REQUEST, "not-text");
    }
    return writing->text != NULL;
}

static struct answer with_receipt(const struct call *call, const struct taken *taken)
{
    const struct report_facts facts = for_the_web(call, taken->facts);
    return answer_json(
        call->wording->arena, WEB_OK,
        receipt_json(call->wording, &taken->view, &facts, &taken->receipt));
}

static struct answer post_check(const struct call *call)
{
    struct writing writing;
    struct answer refusal;
    if (!read_writing(call, &writing, &refusal)) {
        return refusal;
    }
    struct taken taken = orders_rehearse(call->loaded, &writing);
    receipt_note(call->wording->arena, &taken.receipt,
                 SAY(call->wording, "web.note.check"));
    return with_receipt(call, &taken);
}

/* The reader of orders knows nothing of the club, and takes `standings` for chat. */
static bool asks_for_standings(struct arena *arena, struct order_lines lines)
{
    bool asks = false;
    for (int32_t i = 0; i < lines.count; i++) {
        const struct remarks remarks = remarks_read(
            arena, lines.items[i].kind == LINE_CHAT ? lines.items[i].text : "");
        asks |= remarks.count > 0 && remark_match(remarks.items, 0, "standings") > 0;
    }
    return asks;
}

static const struct document *pages_asked_for(const struct call *call,
                                              struct order_lines lines)
{
    struct document *const pages = document_new(call->wording->arena);
    if (lines_include(lines, LINE_HELP)) {
        document_append(pages, help_of(call));
    }
    if (asks_for_standings(call->wording->arena, lines)) {
        document_append(pages, standings_of(call));
    }
    return pages;
}

static struct answer post_plan(const struct call *call)
{
    struct writing writing;
    struct answer refusal;
    if (!read_writing(call, &writing, &refusal)) {
        return refusal;
    }
    const struct taken taken = orders_rehearse(call->loaded, &writing);
    const struct report_facts facts = for_the_web(call, taken.facts);
    const struct plan_wishes wishes = {
        .piece = asked(call, "piece"),
        .verb = asked(call, "verb"),
        .keeps_spare_works = g_strcmp0(asked(call, "spare"), "1") == 0,
        .help = pages_asked_for(call, taken.receipt.lines)};
    return answer_json(
        call->wording->arena, WEB_OK,
        live_plan(call->wording, &taken.view, &facts, &taken.receipt, wishes));
}

static struct answer post_orders(const struct call *call)
{
    struct loaded_game *const loaded = call->loaded;
    struct writing writing;
    struct answer refusal;
    if (!read_writing(call, &writing, &refusal)) {
        return refusal;
    }
    if (writing.text[strspn(writing.text, " \t\n")] == '\0') {
        if (!writing.replaces) {
            return REFUSAL(call->wording, WEB_BAD_REQUEST, "no-orders");
        }
        writing.text = "cancel";
    }
    const struct taken taken = orders_take(loaded, &writing);
    log_info("%s: web from %s for turn %d%s", loaded->game.name,
             loaded->seats.items[call->seat].name, loaded->game.turn + 1,
             taken.errors > 0 ? ", with mistakes" : "");
    return with_receipt(call, &taken);
}

static const struct route ROUTES[] = {
    {.name = "report", .answer = get_report},
    {.name = "table", .answer = get_table},
    {.name = "guide", .answer = get_guide},
    {.name = "standings", .answer = get_standings, .is_for_seats = true},
    {.name = "ledger", .answer = get_ledger, .is_for_seats = true},
    {.name = "replay", .answer = get_replay, .is_for_seats = true},
    {.name = "check", .answer = post_check, .is_post = true, .is_for_seats = true},
    {.name = "plan", .answer = post_plan, .is_post = true, .is_for_seats = true},
    {.name = "orders",
     .answer = post_orders,
     .is_post = true,
     .is_for_seats = true,
     .writes = true},
};

const struct route *route_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(ROUTES); i++) {
        if (string_equals(ROUTES[i].name, name)) {
            return &ROUTES[i];
        }
    }
    return NULL;
}
