#include "daemon/referee/play/orders.h"

#include <string.h>

#include "daemon/referee/core/cutting.h"
#include "daemon/referee/play/chat.h"
#include "daemon/referee/core/help.h"
#include "daemon/referee/core/take_back.h"
#include "daemon/referee/play/looking.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/play/questions.h"
#include "daemon/referee/play/receipts.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/referee/play/requests.h"
#include "daemon/store/copies.h"
#include "daemon/store/history.h"
#include "parser/orders/cut.h"
#include "parser/orders/taking_back.h"

/* Kinds of line, a bit for each. */
enum {
    TALK = 1 << LINE_SAY | 1 << LINE_TELL | 1 << LINE_CHAT,
    REHEARSED = 1 << LINE_CHAT | 1 << LINE_MISTAKE | 1 << LINE_ORDER |
                1 << LINE_UNIT_CANCEL | 1 << LINE_CANCEL | 1 << LINE_READY |
                1 << LINE_YES | 1 << LINE_NO | 1 << LINE_ODDS | 1 << LINE_SEE |
                1 << LINE_STATUS,
};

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

/* A later message may quote this one. */
static void keep_copy(struct loaded_game *loaded, const struct writing *writing)
{
    enum { LONGEST = 64 * 1024 };
    if (writing->unread != NULL && strnlen(writing->text, LONGEST) < LONGEST) {
        copies_add(loaded->transaction->store, loaded->game.id, writing->seat,
                   writing->text);
    }
}

static void refuse_out_of_turn(struct loaded_game *loaded, struct receipt *receipt)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const char *const cause =
        loaded->game.sealed != NULL
            ? SAY(wording, "cut.refused.sealed", "turn",
                  say_number(wording, loaded->game.turn + 1))
            : SAY(wording, "desk.refused.not-your-turn", "seats",
                  loaded_game_seat_names(
                      loaded, loaded_game_side(loaded, loaded->game.to_move)));
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        if (is_for_the_turn(receipt->lines.items[i].kind)) {
            receipt_refuse(loaded->transaction->arena, receipt,
                           &receipt->lines.items[i], cause);
        }
    }
}

/* What the text is applied to. */
static struct pending pending_before(const struct loaded_game *loaded,
                                     const struct writing *writing)
{
    struct pending pending = pending_load(loaded);
    if (writing->replaces) {
        pending_withdraw(loaded, writing->seat, &pending);
    }
    return pending;
}

/* Gives a bit for each seat whose orders changed. `suggested` is what its `yes` took.
 */
static uint32_t change_orders(struct loaded_game *loaded, const struct view *view,
                              const struct writing *writing, const char *suggested,
                              struct receipt *receipt)
{
    struct transaction *const transaction = loaded->transaction;
    const bool mistaken = receipt_error_count(receipt) > 0;
    const bool has_orders = any_for_the_turn(receipt->lines);
    if (!has_orders && !mistaken && !writing->replaces) {
        return 0;
    }
    struct submission submission = {.seat = writing->seat,
                                    .commands =
                                        loaded_game_commanded_by(loaded, writing->seat),
                                    .dated = writing->dated,
                                    .held = mistaken,
                                    .text = has_orders ? writing->text : ""};
    const bool overtaken =
        submissions_follow(transaction->store, loaded->game.id, &submission);
    struct pending pending = pending_before(loaded, writing);
    pending_apply(&transaction->wording, view, &submission, &pending, receipt);
    if (writing->replaces) {
        struct submission clearing = submission;
        clearing.text = "cancel";
        submissions_add(transaction->store, loaded->game.id, &clearing);
    }
    if (*suggested != '\0') {
        submission.held = receipt_error_count(receipt) > 0;
        struct submission agreed = submission;
        agreed.text = suggested;
        submissions_add(transaction->store, loaded->game.id, &agreed);
    }
    submissions_add(transaction->store, loaded->game.id, &submission);
    if (overtaken) {
        pending = pending_rebuild(loaded);
        receipt_note(transaction->arena, receipt,
                     SAY(&transaction->wording, "desk.note.overtaken"));
    }
    if (lines_include(receipt->lines, LINE_CANCEL)) {
        receipt_note(transaction->arena, receipt,
                     SAY(&transaction->wording, "desk.note.cancelled"));
    }
    return pending_save(loaded, &pending);
}

/* The audit holds the ledger to each seat's last receipt, whoever wrote its orders. */
static void tell_owners(struct loaded_game *loaded, int32_t writer, uint32_t changed)
{
    struct transaction *const transaction = loaded->transaction;
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        if (seat != writer && seats_include(changed, seat)) {
            const struct view view =
                match_view(transaction->arena, loaded->match, loaded->game.turn, seat);
            struct receipt receipt = {0};
            receipt_note(transaction->arena, &receipt,
                         SAY(&transaction->wording, "desk.note.by-delegate", "seat",
                             loaded->seats.items[writer].name));
            receipt.standing = receipts_standing(loaded, seat, &receipt);
            receipts_send(loaded, &view, &receipt, NULL);
        }
    }
}

static void send_answers(struct loaded_game *loaded, const struct view *view,
                         const struct writing *writing, struct receipt *receipt)
{
    struct transaction *const transaction = loaded->transaction;
    /* The page shows its own chat, and talk is no evidence. */
    if (writing->on_web && !writing->replaces && lines_are_only(receipt->lines, TALK)) {
        return;
    }
    /* The report that is about to go shows the words, and is signed. */
    if (receipt->standing == STANDING_RESOLVED &&
        lines_include(receipt->lines, LINE_CUT) && receipt_error_count(receipt) == 0 &&
        lines_are_only(receipt->lines, TALK | 1U << LINE_CUT | 1U << LINE_READY)) {
        return;
    }
    /* A receipt would be for a turn that the take-back's report is about to undo. */
    if (loaded->game.take_back == TAKE_BACK_ALLOWED &&
        loaded->game.state == GAME_RUNNING && receipt_error_count(receipt) == 0 &&
        receipt->note_count == 1 &&
        lines_are_only(receipt->lines,
                       1U << LINE_CHAT | 1U << LINE_ALLOW | 1U << LINE_TAKE_BACK)) {
        return;
    }
    if ((needs_receipt(receipt->lines) || receipt->unread_count > 0) &&
        !receipts_hold(loaded, view, receipt, writing->answers)) {
        receipts_send(loaded, view, receipt, writing->answers);
    }
    if (lines_include(receipt->lines, LINE_HELP)) {
        help_send(loaded, writing->seat, writing->answers);
    }
    if (lines_include(receipt->lines, LINE_RESEND)) {
        resend_report(
            loaded, writing->seat,
            &(struct resending){
                .preface = reporting_preface(transaction, TONE_PLAIN,
                                             SAY(&transaction->wording, "desk.resent")),
                .answers = writing->answers});
    }
}

static void note_origin(struct loaded_game *loaded, const struct writing *writing,
                        struct receipt *receipt)
{
    struct transaction *const transaction = loaded->transaction;
    if (writing->by_host) {
        history_add_act(
            transaction->store, loaded->game.id,
            (struct host_act){.turn = loaded->game.turn + 1,
                              .what = "orders",
                              .seat = loaded->seats.items[writing->seat].name});
        receipt_note(transaction->arena, receipt,
                     SAY(&transaction->wording, "desk.note.by-host"));
    }
    if (writing->remark != NULL) {
        receipt_note(transaction->arena, receipt, writing->remark);
    }
    if (writing->on_web && !lines_are_only(receipt->lines, TALK)) {
        receipt_note(transaction->arena, receipt,
                     SAY(&transaction->wording, "web.note.origin"));
    }
    if (writing->unread != NULL && receipt_is_empty(receipt) &&
        receipt->unread_count == 0) {
        receipt_note(transaction->arena, receipt,
                     SAY(&transaction->wording, "desk.note.nothing-typed"));
    }
}

static bool is_to_move(const struct loaded_game *loaded, int32_t seat)
{
    return loaded->seats.items[seat].side == loaded->game.to_move &&
           loaded->game.sealed == NULL;
}

static const struct seat_reading *reading_of(const struct loaded_game *loaded,
                                             const struct writing *writing)
{
    struct arena *const arena = loaded->transaction->arena;
    struct seat_reading *const reading = ARENA_NEW(arena, struct seat_reading);
    reading->view = match_view(arena, loaded->match, loaded->game.turn, writing->seat);
    if (is_to_move(loaded, writing->seat)) {
        reading->earlier = pending_before(loaded, writing).orders;
    }
    reading->lines =
        cutting_is_for(loaded, writing->seat)
            ? cut_read_among_orders(arena, &reading->view, writing->text)
            : orders_read_after(arena, &reading->view, reading->earlier, writing->text);
    return reading;
}

const struct seat_reading *orders_read_for(const struct loaded_game *loaded,
                                           int32_t seat, const char *text)
{
    return reading_of(loaded, &(struct writing){.seat = seat, .text = text});
}

/* Gives the suggestions that the text's `yes` takes. */
static const char *read_text(struct loaded_game *loaded, const struct writing *writing,
                             struct taken *taken)
{
    struct transaction *const transaction = loaded->transaction;
    const int32_t seat = writing->seat;
    const struct seat_reading *const reading =
        writing->reading != NULL ? writing->reading : reading_of(loaded, writing);
    taken->view = reading->view;
    taken->receipt.lines = reading->lines;
    if (writing->unread != NULL) {
        unread_ask(loaded, &taken->view, writing->unread, &taken->receipt);
    }
    const struct questions open =
        writing->replaces ? (struct questions){0}
                          : questions_load(transaction->store, transaction->arena,
                                           loaded->game.id, seat);
    const char *const suggested = questions_answer(
        &transaction->wording, &taken->view, reading->earlier, open, &taken->receipt);
    if (open.count == 0 && !writing->on_web && take_back_awaits(loaded, seat)) {
        taking_back_hear_answer(transaction->arena, taken->receipt.lines);
    }
    return suggested;
}

/* Once the orders are as the text leaves them. */
static void finish_receipt(struct loaded_game *loaded, int32_t seat,
                           struct taken *taken)
{
    const struct wording *const wording = &loaded->transaction->wording;
    struct receipt *const receipt = &taken->receipt;
    taken->facts = reporting_facts(loaded, loaded->game.turn, seat);
    questions_vet(wording, &taken->view, taken->facts.pending,
                  is_to_move(loaded, seat) ? loaded_game_commanded_by(loaded, seat) : 0,
                  receipt);
    requests_answer_odds(wording, &taken->view, taken->facts.pending, receipt);
    looking_answer(wording, &taken->view, receipt);
    taken->errors = receipt_error_count(receipt);
    receipt->standing = receipts_standing(loaded, seat, receipt);
}

struct taken orders_take(struct loaded_game *loaded, const struct writing *writing)
{
    struct transaction *const transaction = loaded->transaction;
    const int32_t seat = writing->seat;
    struct seat_row *const writer = &loaded->seats.items[seat];
    struct taken taken = {0};
    struct receipt *const receipt = &taken.receipt;
    receipts_release(loaded, seat);
    const char *const suggested = read_text(loaded, writing, &taken);
    note_origin(loaded, writing, receipt);
    requests_apply(loaded, writing, receipt);
    const struct chat chat = chat_record(loaded, seat, receipt);

    uint32_t changed = 0;
    if (is_to_move(loaded, seat)) {
        keep_copy(loaded, writing);
        changed = change_orders(loaded, &taken.view, writing, suggested, receipt);
    } else if (cutting_is_for(loaded, seat)) {
        cutting_take(loaded, &taken.view, writing->dated, writing->by_host, receipt);
    } else {
        refuse_out_of_turn(loaded, receipt);
    }
    cutting_note_untimely(loaded, seat, receipt);
    finish_receipt(loaded, seat, &taken);
    if (!is_to_move(loaded, seat) && (taken.errors > 0 || receipt_is_empty(receipt)) &&
        take_back_can_ask(loaded, seat)) {
        receipt_note(transaction->arena, receipt,
                     SAY(&transaction->wording, "take-back.hint"));
    }

    writer->heard =
        taken.errors > 0 || receipt_is_empty(receipt) ? HEARD_MUDDLE : HEARD_CLEARLY;
    writer->silences = 0;
    const uint32_t awaited = loaded_game_awaited(loaded);
    outbox_drop_reminders(transaction->store, loaded->game.id, ~awaited);
    loaded->game.unsettled |= awaited == 0 || loaded_game_resigned(loaded) != 0;

    questions_save(transaction->store, loaded->game.id, seat,
                   seat_is_bot(writer)
                       ? (struct questions){0}
                       : receipt_questions(transaction->arena, receipt));
    chat_pass_on(loaded, seat, chat, receipt);
    send_answers(loaded, &taken.view, writing, receipt);
    tell_owners(loaded, seat, changed);
    return taken;
}

struct taken orders_rehearse(struct loaded_game *loaded, const struct writing *writing)
{
    const struct wording *const wording = &loaded->transaction->wording;
    struct taken taken = {0};
    read_text(loaded, writing, &taken);
    if (!lines_are_only(taken.receipt.lines, REHEARSED)) {
        receipt_note(wording->arena, &taken.receipt,
                     SAY(wording, "web.note.unchecked"));
    }
    if (is_to_move(loaded, writing->seat)) {
        const struct submission submission = {
            .seat = writing->seat,
            .commands = loaded_game_commanded_by(loaded, writing->seat)};
        struct pending pending = pending_before(loaded, writing);
        pending_apply(wording, &taken.view, &submission, &pending, &taken.receipt);
        pending_save(loaded, &pending);
    } else if (!cutting_is_for(loaded, writing->seat)) {
        refuse_out_of_turn(loaded, &taken.receipt);
    }
    finish_receipt(loaded, writing->seat, &taken);
    return taken;
}
