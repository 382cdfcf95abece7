#include "daemon/referee/play/receipts.h"

#include <string.h>

#include "daemon/referee/core/cutting.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/referee/core/take_back.h"

enum standing receipts_standing(const struct loaded_game *loaded, int32_t seat,
                                const struct receipt *receipt)
{
    const uint32_t awaited = loaded_game_awaited(loaded);
    if (loaded->game.state == GAME_RUNNING &&
        loaded->seats.items[seat].resignation == RESIGNATION_MADE &&
        loaded_game_resigned(loaded) != 0) {
        return STANDING_RESOLVED;
    }
    const bool closes = awaited == 0 && loaded->game.state == GAME_RUNNING &&
                        !take_back_holds_turn(&loaded->game);
    if (cutting_is_for(loaded, seat) && (closes || awaited != 0)) {
        return closes ? STANDING_RESOLVED : STANDING_TO_CUT;
    }
    if (loaded->game.sealed != NULL) {
        return STANDING_SEALED;
    }
    if (loaded->seats.items[seat].side != loaded->game.to_move) {
        return STANDING_NOT_TO_MOVE;
    }
    if (seats_include(awaited, seat)) {
        return lines_include(receipt->lines, LINE_READY) &&
                       receipt_error_count(receipt) > 0
                   ? STANDING_HELD_BACK
                   : STANDING_NOT_READY;
    }
    if (!closes) {
        return STANDING_READY;
    }
    return cutting_is_due(loaded) ? STANDING_SEALED : STANDING_RESOLVED;
}

void receipts_send(struct loaded_game *loaded, const struct view *view,
                   const struct receipt *receipt, const char *answers)
{
    struct transaction *const transaction = loaded->transaction;
    struct seat_row *const reader = &loaded->seats.items[view->seat];
    if (seat_is_bot(reader)) {
        return;
    }
    const struct report_facts facts =
        reporting_facts(loaded, loaded->game.turn, view->seat);
    const struct claim claim = {.kind = CLAIM_RECEIPT,
                                .match = loaded->match,
                                .templates = transaction->referee->templates,
                                .turn = loaded->game.turn,
                                .seat = view->seat,
                                .serial = ++reader->serial,
                                .orders = reader->orders,
                                .ready = reader->ready};
    post_to_seat(loaded, view->seat,
                 &(struct posting){.letter = letter_receipt(&transaction->wording, view,
                                                            &facts, receipt),
                                   .claim = &claim,
                                   .answers = answers});
}

/* The others ask for something that only a receipt shows. */
static bool fits_in_a_report(enum line_kind kind)
{
    switch (kind) {
    case LINE_CHAT:
    case LINE_ORDER:
    case LINE_UNIT_CANCEL:
    case LINE_CANCEL:
    case LINE_READY:
    case LINE_YES:
    case LINE_NO:
    case LINE_SAY:
    case LINE_TELL:
    case LINE_DELEGATE:
    case LINE_AWAY:
    case LINE_TIME_ZONE:
    case LINE_ALIAS:
        return true;
    default:
        return false;
    }
}

bool receipts_hold(struct loaded_game *loaded, const struct view *view,
                   const struct receipt *receipt, const char *answers)
{
    struct transaction *const transaction = loaded->transaction;
    struct seat_row *const reader = &loaded->seats.items[view->seat];
    bool fits = receipt->standing == STANDING_RESOLVED && !seat_is_bot(reader) &&
                reader->side == loaded->game.to_move &&
                receipt_error_count(receipt) == 0;
    for (int32_t i = 0; fits && i < receipt->lines.count; i++) {
        fits = fits_in_a_report(receipt->lines.items[i].kind);
    }
    if (fits) {
        held_receipt_save(
            transaction->store, loaded->game.id, view->seat,
            &(struct held_receipt){
                .turn = loaded->game.turn + 1,
                .serial = ++reader->serial,
                .answers = answers,
                .remarks = receipt_remarks(&transaction->wording, view, receipt)});
    }
    return fits;
}

void receipts_release(struct loaded_game *loaded, int32_t seat)
{
    struct transaction *const transaction = loaded->transaction;
    struct arena *const arena = transaction->arena;
    struct held_receipt held;
    if (!held_receipt_load(transaction->store, arena, loaded->game.id, seat, &held) ||
        held.turn <= loaded->game.turn) {
        return;
    }
    held_receipt_drop(transaction->store, loaded->game.id, seat);
    struct order_line ready = {.kind = LINE_READY};
    struct receipt receipt = {.lines = {&ready, 1}};
    for (char *rest = arena_string(arena, held.remarks);
         rest != NULL && *rest != '\0';) {
        receipt_note(arena, &receipt, strsep(&rest, "\n"));
    }
    receipt.standing = receipts_standing(loaded, seat, &receipt);
    const struct view view = match_view(arena, loaded->match, loaded->game.turn, seat);
    receipts_send(loaded, &view, &receipt, held.answers);
}
