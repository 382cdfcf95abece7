#include "daemon/referee/play/unread.h"

#include <string.h>

#include "daemon/store/quotation.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/play/reporting.h"
#include "parser/stored/canonical.h"

/* Each line that is tried alone costs a reading of the view's names. */
enum { MOST_FILES_NAMED = 10, MOST_LINES_TRIED = 60, LONGEST_LINE = 400 };

struct inquiry {
    struct loaded_game *loaded;
    const struct wording *wording;
    const struct view *view;
    struct receipt *receipt;
    int32_t tried;
};

static void ask(const struct inquiry *inquiry, struct unread_item item)
{
    struct receipt *const receipt = inquiry->receipt;
    *ARENA_PUSH(inquiry->wording->arena, receipt->unread, receipt->unread_count) = item;
}

static struct copies copies_of(const struct inquiry *inquiry)
{
    const struct transaction *const transaction = inquiry->loaded->transaction;
    return copies_load(transaction->store, transaction->arena, inquiry->loaded->game.id,
                       inquiry->view->seat);
}

static bool has_orders(const struct inquiry *inquiry)
{
    return lines_include(inquiry->receipt->lines, LINE_ORDER) ||
           inquiry->loaded->seats.items[inquiry->view->seat].orders[0] != '\0';
}

/* A file that comes with every mail must not keep a seat from ever being ready. */
static void ask_about_files(const struct inquiry *inquiry, const struct unread *unread,
                            bool is_to_move)
{
    const struct wording *const wording = inquiry->wording;
    for (int32_t i = 0; i < unread->file_count && i < MOST_FILES_NAMED; i++) {
        const char *const name = receipt_excerpt(wording->arena, unread->files[i]);
        const char *const cause = SAY(wording, "desk.unread.file", "file", name);
        if (!is_to_move ||
            (has_orders(inquiry) &&
             quotation_was_sent(wording->arena, copies_of(inquiry), cause))) {
            receipt_note(wording->arena, inquiry->receipt,
                         SAY(wording, "desk.note.unread-file", "file", name));
        } else {
            ask(inquiry, (struct unread_item){.cause = cause, .name = name});
        }
    }
    if (unread->lacks_end && is_to_move) {
        ask(inquiry,
            (struct unread_item){.cause = SAY(wording, "desk.unread.end"),
                                 .name = SAY(wording, "desk.unread.end-name")});
    }
}

static bool is_typed_too(const struct inquiry *inquiry, const struct order_line *line)
{
    struct arena *const arena = inquiry->wording->arena;
    const struct scenario *const scenario = inquiry->view->game.board.scenario;
    const struct order_lines typed = inquiry->receipt->lines;
    for (int32_t i = 0; line->kind == LINE_ORDER && i < typed.count; i++) {
        const struct order *const order = &typed.items[i].order;
        if (typed.items[i].kind == LINE_ORDER && orders_clash(order, &line->order) &&
            string_equals(canonical_order(arena, scenario, order),
                          canonical_order(arena, scenario, &line->order))) {
            return true;
        }
    }
    return false;
}

/* `must_be_sound` passes over a line that only seems to be an order gone wrong. */
static void ask_about_line(struct inquiry *inquiry, const char *key, const char *text,
                           bool must_be_sound)
{
    struct arena *const arena = inquiry->wording->arena;
    if (inquiry->tried++ >= MOST_LINES_TRIED) {
        return;
    }
    const struct order_lines lines = orders_read(arena, inquiry->view, text);
    const bool is_sound = !lines_include(lines, LINE_MISTAKE);
    bool is_retyped = is_sound;
    for (int32_t i = 0; i < lines.count; i++) {
        is_retyped &= is_typed_too(inquiry, &lines.items[i]);
    }
    if ((is_sound || !must_be_sound) && !is_retyped &&
        orders_could_instruct(arena, inquiry->view, text)) {
        ask(inquiry,
            (struct unread_item){
                .cause = SAY(inquiry->wording, key),
                .name = receipt_excerpt(arena, text),
                .is_line = true,
                .suggestion = is_sound ? text : lines.items[0].mistake.suggestion});
    }
}

/* Reads them all at once, to find the few that are worth trying alone. */
static const bool *worth_trying(const struct inquiry *inquiry, struct added_lines added)
{
    struct arena *const arena = inquiry->wording->arena;
    struct text all = text_new(arena);
    for (int32_t i = 0; i < added.count; i++) {
        const char *const text = added.items[i].text;
        text_addf(&all, "%s\n\n", strlen(text) <= LONGEST_LINE ? text : "");
    }
    bool *const worth = ARENA_ARRAY(arena, bool, added.count);
    const struct order_lines lines = orders_read(arena, inquiry->view, all.data);
    for (int32_t i = 0; i < lines.count; i++) {
        const int32_t index = (lines.items[i].number - 1) / 2;
        if (lines.items[i].kind != LINE_CHAT && index >= 0 && index < added.count) {
            worth[index] = true;
        }
    }
    return worth;
}

static const char *report_as_it_would_be(const struct inquiry *inquiry)
{
    struct loaded_game *const loaded = inquiry->loaded;
    const int32_t seat = inquiry->view->seat;
    struct report_facts facts = reporting_facts(loaded, loaded->game.turn, seat);
    reporting_add_news(loaded, seat, &facts);
    struct bytes report;
    struct fault fault;
    return report_write(inquiry->wording, inquiry->view, &facts, FORMAT_TEXT, &report,
                        &fault)
               ? report.data
               : "";
}

/* With no copy of the letter, as when an earlier release sent it, only a sound order is
 * asked about, and among lines to copy only if no other was given. */
static void ask_about_quotation(struct inquiry *inquiry, const char *quoted)
{
    struct arena *const arena = inquiry->wording->arena;
    bool is_known = false;
    const char *sent = quotation_sources(arena, copies_of(inquiry), quoted, &is_known);
    if (!is_known) {
        sent = string_format(arena, "%s%s", report_as_it_would_be(inquiry), sent);
    }
    const struct added_lines added = quotation_additions(arena, sent, quoted);
    const bool *const worth = added.count > 0 ? worth_trying(inquiry, added) : NULL;
    for (int32_t i = 0; i < added.count; i++) {
        const struct added_line *const line = &added.items[i];
        if (worth[i] && (is_known || !line->precedes_ready || !has_orders(inquiry))) {
            ask_about_line(inquiry, "desk.unread.in-quote", line->text,
                           !is_known || line->is_repeat || line->is_prose);
        }
    }
}

/* A signature comes with every mail, so a motto in it must hold nothing up. */
static void ask_about_signature(struct inquiry *inquiry, const char *signature)
{
    enum { MOST_BYTES = 4096 };
    struct arena *const arena = inquiry->wording->arena;
    if (strnlen(signature, MOST_BYTES) == MOST_BYTES) {
        return;
    }
    const struct order_lines lines = orders_read(arena, inquiry->view, signature);
    for (int32_t i = 0; i < lines.count; i++) {
        const struct order_line *const line = &lines.items[i];
        if (i > 0 && line->number == line[-1].number) {
            continue;
        }
        if (line->kind == LINE_ORDER) {
            ask_about_line(inquiry, "desk.unread.in-signature", line->text, true);
        } else if (line->kind == LINE_READY &&
                   !lines_include(inquiry->receipt->lines, LINE_READY)) {
            receipt_note(arena, inquiry->receipt,
                         SAY(inquiry->wording, "desk.note.ready-in-signature"));
        }
    }
}

void unread_ask(struct loaded_game *loaded, const struct view *view,
                const struct unread *unread, struct receipt *receipt)
{
    struct transaction *const transaction = loaded->transaction;
    const bool is_to_move = view->side == loaded->game.to_move;
    struct inquiry inquiry = {loaded, &transaction->wording, view, receipt, 0};
    ask_about_files(&inquiry, unread, is_to_move);
    if (is_to_move && unread->signature != NULL && unread->signature[0] != '\0') {
        ask_about_signature(&inquiry, unread->signature);
    }
    if (is_to_move && unread->quoted != NULL && unread->quoted[0] != '\0') {
        ask_about_quotation(&inquiry, unread->quoted);
    }
}
