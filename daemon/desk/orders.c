#include "daemon/desk/orders.h"

#include <string.h>

#include "daemon/desk/help.h"
#include "daemon/desk/pending.h"
#include "daemon/desk/reporting.h"
#include "daemon/desk/requests.h"
#include "daemon/store/history.h"
#include "parser/spelling.h"

static bool is_for_the_turn(enum line_kind kind)
{
    return kind == LINE_ORDER || kind == LINE_UNIT_CANCEL || kind == LINE_CANCEL ||
           kind == LINE_READY;
}

static bool any_for_the_turn(struct order_lines lines)
{
    for (int32_t i = 0; i < lines.count; i++) {
        if (is_for_the_turn(lines.items[i].kind)) {
            return true;
        }
    }
    return false;
}

/* Whether a receipt has anything to say, beside the answers to `help` and `resend`. */
static bool needs_receipt(struct order_lines lines)
{
    bool answered = false;
    for (int32_t i = 0; i < lines.count; i++) {
        const enum line_kind kind = lines.items[i].kind;
        if (kind == LINE_HELP || kind == LINE_RESEND) {
            answered = true;
        } else if (kind != LINE_CHAT) {
            return true;
        }
    }
    return !answered;
}

/* The lines that `sent` does not hold, however they have been wrapped since. */
static const char *lines_added(struct arena *arena, const char *sent,
                               const char *quoted)
{
    const char *const known = spelling_fold(arena, sent);
    struct text added = text_new(arena);
    char *rest = arena_string(arena, quoted);
    for (int32_t count = 0; rest != NULL && count < LIMIT_ORDER_LINES; count++) {
        const char *const line = strsep(&rest, "\n");
        if (strstr(known, spelling_fold(arena, line)) == NULL) {
            text_addf(&added, "%s\n", line);
        }
    }
    return added.data;
}

/* An order in the quotation that the report does not hold, or NULL. */
static const char *order_typed_in_quote(struct sitting *sitting,
                                        const struct view *view, const char *quoted)
{
    struct job *const job = sitting->job;
    const struct report_facts facts =
        reporting_facts(sitting, sitting->game.turn, view->seat);
    struct bytes report;
    struct fault fault;
    if (*quoted == '\0' ||
        !report_write(&job->voice, view, &facts, FORMAT_TEXT, &report, &fault)) {
        return NULL;
    }
    const struct order_lines lines =
        orders_read(job->arena, view, lines_added(job->arena, report.data, quoted));
    for (int32_t i = 0; i < lines.count; i++) {
        if (lines.items[i].kind == LINE_ORDER) {
            return lines.items[i].text;
        }
    }
    return NULL;
}

/* A bare `ready` above orders edited inside the quotation would waste the turn. Only a
 * seat's first mail is doubted, as later ones may quote receipts and earlier mail. */
static void doubt_bare_ready(struct sitting *sitting, const struct view *view,
                             const struct writing *writing, struct receipt *receipt)
{
    if (writing->quoted == NULL || lines_include(receipt->lines, LINE_ORDER) ||
        !lines_include(receipt->lines, LINE_READY) ||
        sitting->seats.items[writing->seat].serial > 0) {
        return;
    }
    const char *const typed = order_typed_in_quote(sitting, view, writing->quoted);
    for (int32_t i = 0; typed != NULL && i < receipt->lines.count; i++) {
        if (receipt->lines.items[i].kind == LINE_READY) {
            receipt_refuse(
                sitting->job->arena, receipt, &receipt->lines.items[i],
                SAY(&sitting->job->voice, "desk.refused.in-quote", "line", typed));
        }
    }
}

static void refuse_out_of_turn(struct sitting *sitting, struct receipt *receipt)
{
    const char *const cause =
        SAY(&sitting->job->voice, "desk.refused.not-your-turn", "seats",
            sitting_seat_names(sitting, sitting_side(sitting, sitting->game.to_move)));
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        if (is_for_the_turn(receipt->lines.items[i].kind)) {
            receipt_refuse(sitting->job->arena, receipt, &receipt->lines.items[i],
                           cause);
        }
    }
}

/* Gives a bit for each seat whose orders changed. */
static uint32_t change_orders(struct sitting *sitting, const struct view *view,
                              const struct writing *writing, struct receipt *receipt)
{
    struct job *const job = sitting->job;
    const bool mistaken = receipt_error_count(receipt) > 0;
    const bool has_orders = any_for_the_turn(receipt->lines);
    if (!has_orders && !mistaken) {
        return 0;
    }
    const struct submission submission = {
        .seat = writing->seat,
        .commands = sitting_commanded_by(sitting, writing->seat),
        .dated = writing->dated,
        .held = mistaken,
        .text = has_orders ? writing->text : ""};
    const bool overtaken =
        submissions_follow(job->store, sitting->game.id, &submission);
    submissions_add(job->store, sitting->game.id, &submission);
    struct pending pending = pending_load(sitting);
    pending_apply(&job->voice, view, &submission, &pending, receipt);
    if (overtaken) {
        pending = pending_rebuild(sitting);
        receipt_note(job->arena, receipt, SAY(&job->voice, "desk.note.overtaken"));
    }
    if (lines_include(receipt->lines, LINE_CANCEL)) {
        receipt_note(job->arena, receipt, SAY(&job->voice, "desk.note.cancelled"));
    }
    return pending_save(sitting, &pending);
}

static enum standing standing_of(const struct sitting *sitting, int32_t seat,
                                 const struct receipt *receipt)
{
    const uint32_t awaited = sitting_awaited(sitting);
    if (sitting->game.state == GAME_RUNNING &&
        sitting->seats.items[seat].resignation == RESIGNATION_MADE &&
        sitting_resigned(sitting) != 0) {
        return STANDING_RESOLVED;
    }
    if (sitting->seats.items[seat].side != sitting->game.to_move) {
        return STANDING_NOT_TO_MOVE;
    }
    if (seats_include(awaited, seat)) {
        return lines_include(receipt->lines, LINE_READY) &&
                       receipt_error_count(receipt) > 0
                   ? STANDING_HELD_BACK
                   : STANDING_NOT_READY;
    }
    return awaited == 0 && sitting->game.state == GAME_RUNNING ? STANDING_RESOLVED
                                                               : STANDING_READY;
}

static void send_receipt(struct sitting *sitting, const struct view *view,
                         struct receipt *receipt, const char *answers)
{
    struct job *const job = sitting->job;
    struct seat_row *const reader = &sitting->seats.items[view->seat];
    if (seat_is_bot(reader)) {
        return;
    }
    const struct report_facts facts =
        reporting_facts(sitting, sitting->game.turn, view->seat);
    const struct claim claim = {.kind = CLAIM_RECEIPT,
                                .match = sitting->match,
                                .templates = job->desk->templates,
                                .turn = sitting->game.turn,
                                .seat = view->seat,
                                .serial = ++reader->serial,
                                .orders = reader->orders,
                                .ready = reader->ready};
    post_to_seat(
        sitting, view->seat,
        &(struct posting){.letter = letter_receipt(&job->voice, view, &facts, receipt),
                          .claim = &claim,
                          .answers = answers});
}

/* The audit holds the ledger to each seat's last receipt, whoever wrote its orders. */
static void tell_owners(struct sitting *sitting, int32_t writer, uint32_t changed)
{
    struct job *const job = sitting->job;
    for (int32_t seat = 0; seat < sitting->seats.count; seat++) {
        if (seat != writer && seats_include(changed, seat)) {
            const struct view view =
                match_view(job->arena, sitting->match, sitting->game.turn, seat);
            struct receipt receipt = {0};
            receipt_note(job->arena, &receipt,
                         SAY(&job->voice, "desk.note.by-delegate", "seat",
                             sitting->seats.items[writer].name));
            receipt.standing = standing_of(sitting, seat, &receipt);
            send_receipt(sitting, &view, &receipt, NULL);
        }
    }
}

static void send_answers(struct sitting *sitting, const struct view *view,
                         const struct writing *writing, struct receipt *receipt)
{
    struct job *const job = sitting->job;
    if (needs_receipt(receipt->lines)) {
        send_receipt(sitting, view, receipt, writing->answers);
    }
    if (lines_include(receipt->lines, LINE_HELP)) {
        help_send(sitting, writing->seat, writing->answers);
    }
    if (lines_include(receipt->lines, LINE_RESEND)) {
        resend_report(
            sitting, writing->seat,
            &(struct resending){.preface = reporting_preface(
                                    job, TONE_PLAIN, SAY(&job->voice, "desk.resent")),
                                .answers = writing->answers});
    }
}

static void note_origin(struct sitting *sitting, const struct writing *writing,
                        struct receipt *receipt)
{
    struct job *const job = sitting->job;
    if (writing->by_host) {
        history_add_act(
            job->store, sitting->game.id,
            (struct host_act){.turn = sitting->game.turn + 1,
                              .what = "orders",
                              .seat = sitting->seats.items[writing->seat].name});
        receipt_note(job->arena, receipt, SAY(&job->voice, "desk.note.by-host"));
    }
    if (writing->quoted != NULL && receipt_is_empty(receipt)) {
        receipt_note(job->arena, receipt, SAY(&job->voice, "desk.note.nothing-typed"));
    }
}

struct taken orders_take(struct sitting *sitting, const struct writing *writing)
{
    struct job *const job = sitting->job;
    const int32_t seat = writing->seat;
    struct seat_row *const writer = &sitting->seats.items[seat];
    const struct view view =
        match_view(job->arena, sitting->match, sitting->game.turn, seat);
    struct receipt receipt = {.lines = orders_read(job->arena, &view, writing->text)};
    note_origin(sitting, writing, &receipt);
    requests_apply(sitting, seat, &receipt);

    uint32_t changed = 0;
    if (writer->side == sitting->game.to_move) {
        doubt_bare_ready(sitting, &view, writing, &receipt);
        changed = change_orders(sitting, &view, writing, &receipt);
    } else {
        refuse_out_of_turn(sitting, &receipt);
    }
    const struct report_facts facts =
        reporting_facts(sitting, sitting->game.turn, seat);
    requests_answer_odds(&job->voice, &view, facts.pending, &receipt);

    struct taken taken = {.errors = receipt_error_count(&receipt)};
    writer->heard =
        taken.errors > 0 || receipt_is_empty(&receipt) ? HEARD_MUDDLE : HEARD_CLEARLY;
    writer->silences = 0;
    const uint32_t awaited = sitting_awaited(sitting);
    outbox_drop_reminders(job->store, sitting->game.id, ~awaited);
    sitting->game.unsettled |= awaited == 0 || sitting_resigned(sitting) != 0;

    receipt.standing = standing_of(sitting, seat, &receipt);
    send_answers(sitting, &view, writing, &receipt);
    tell_owners(sitting, seat, changed);
    if (writing->by_host) {
        taken.receipt = receipt_document(&job->voice, &view, &facts, &receipt, NULL);
    }
    return taken;
}
