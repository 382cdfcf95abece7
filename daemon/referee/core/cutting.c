#include "daemon/referee/core/cutting.h"

#include "daemon/os/log.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/notices.h"
#include "parser/orders/cut.h"
#include "parser/orders/salt.h"
#include "parser/stored/canonical.h"

/* A resignation ends the game before any die is rolled. */
bool cutting_is_due(const struct loaded_game *loaded)
{
    return loaded->game.sealed == NULL && loaded_game_cutters(loaded) != 0 &&
           loaded_game_resigned(loaded) == 0;
}

static const char *open_turn(const struct loaded_game *loaded)
{
    return say_number(&loaded->transaction->wording, loaded->game.turn + 1);
}

void cutting_ask(struct loaded_game *loaded, int32_t seat, bool starts_clock)
{
    const struct wording *const wording = &loaded->transaction->wording;
    if (loaded->game.sealed == NULL ||
        !seats_include(loaded_game_awaited(loaded), seat)) {
        return;
    }
    clock_schedule(loaded);
    const struct digest seal = match_seal(loaded->match, loaded->game.sealed);
    const char *const turn = open_turn(loaded);
    struct document *const more = document_new(wording->arena);
    document_add(
        more, BLOCK_PARAGRAPH,
        SAY(wording, "cut.notice.how", "count", say_number(wording, LEAST_SALT_WORDS)));
    if (loaded_game_cutters(loaded) != seat_bit(seat)) {
        document_add(more, BLOCK_PARAGRAPH, SAY(wording, "cut.notice.team"));
    }
    document_add(more, BLOCK_SMALL_PRINT, SAY(wording, "cut.notice.keep", "turn", turn))
        ->detail = string_format(wording->arena, "%s\n%s\n",
                                 SAY(wording, "marks.seal", "turn", turn), seal.hex);
    notify_seat(
        loaded, seat,
        &(struct news){
            .topic = SAY(wording, "cut.topic.notice", "turn", turn),
            .text = SAY(wording, "cut.notice", "turn", turn, "side",
                        loaded->match->scenario->sides[loaded->game.to_move].name),
            .more = more,
            .purpose = starts_clock ? FOR_CLOCK : FOR_PLAYER,
            .claim = &(struct claim){.kind = CLAIM_SEAL,
                                     .match = loaded->match,
                                     .turn = loaded->game.turn,
                                     .seat = seat,
                                     .orders = loaded->game.sealed,
                                     .due = loaded->game.deadline}});
}

void cutting_seal(struct loaded_game *loaded, const char *orders, bool at_deadline)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const uint32_t movers = loaded_game_side(loaded, loaded->game.to_move);
    loaded->game.sealed = orders;
    loaded->game.unsent = 0;
    loaded->game.unsettled = false;
    clock_restart(loaded);
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        loaded->seats.items[seat].heard = HEARD_NOTHING;
        cutting_ask(loaded, seat, true);
    }
    if (at_deadline) {
        notify_seats(loaded, movers,
                     &(struct news){.topic = SAY(wording, "cut.topic.sealed", "turn",
                                                 open_turn(loaded)),
                                    .text = SAY(wording, "cut.sealed-at-deadline")});
    }
    log_info("%s: turn %d sealed%s", loaded->game.name, loaded->game.turn + 1,
             at_deadline ? " at its deadline" : "");
}

bool cutting_is_for(const struct loaded_game *loaded, int32_t seat)
{
    return loaded->game.sealed != NULL &&
           loaded->seats.items[seat].side != loaded->game.to_move;
}

/* NULL if the words will do. */
static const char *why_refused(const struct loaded_game *loaded, const char *salt)
{
    static const char *const keys[] = {[SALT_TOO_LONG] = "cut.refused.too-long",
                                       [SALT_TOO_FEW] = "cut.refused.too-few",
                                       [SALT_GUESSABLE] = "cut.refused.guessable",
                                       [SALT_USED] = "cut.refused.used"};
    const struct wording *const wording = &loaded->transaction->wording;
    const struct match *const match = loaded->match;
    const char **const used =
        ARENA_ARRAY(wording->arena, const char *, match->turn_count);
    for (int32_t turn = 0; turn < match->turn_count; turn++) {
        used[turn] = match->turns[turn].salt;
    }
    const enum salt_flaw flaw =
        salt_flaw(wording->arena, salt, used, match->turn_count);
    return flaw == SALT_SOUND ? NULL
                              : SAY(wording, keys[flaw], "count",
                                    say_number(wording, LEAST_SALT_WORDS), "unusual",
                                    say_number(wording, LEAST_UNUSUAL_WORDS), "bytes",
                                    say_number(wording, LIMIT_SALT_BYTES));
}

/* The first cut stands, or the host would have two rolls to choose from. */
static void take_cut(struct loaded_game *loaded, bool by_host,
                     const struct order_line *line, struct receipt *receipt)
{
    const struct wording *const wording = &loaded->transaction->wording;
    struct game_row *const game = &loaded->game;
    const char *cause = by_host ? SAY(wording, "cut.refused.by-host")
                                : why_refused(loaded, line->words);
    if (game->cut != NULL) {
        cause = string_equals(game->cut, line->words)
                    ? NULL
                    : SAY(wording, "cut.refused.already", "words", game->cut);
    }
    if (cause != NULL) {
        receipt_refuse(wording->arena, receipt, line, cause);
        return;
    }
    game->cut = line->words;
    receipt_note(wording->arena, receipt,
                 SAY(wording, "cut.note.taken", "words", game->cut));
}

/* As it could be typed alone; NULL if it is no order. */
static const char *order_to_keep(struct arena *arena, const struct scenario *scenario,
                                 const struct order_line *line)
{
    switch (line->kind) {
    case LINE_ORDER:
        return canonical_order(arena, scenario, &line->order);
    case LINE_UNIT_CANCEL:
        return string_format(arena, "%s cancel",
                             canonical_ref(arena, scenario, line->order.subject));
    case LINE_CANCEL:
        return "cancel";
    default:
        return NULL;
    }
}

void cutting_take(struct loaded_game *loaded, const struct view *view, int64_t dated,
                  bool by_host, struct receipt *receipt)
{
    struct transaction *const transaction = loaded->transaction;
    struct text kept = text_new(transaction->arena);
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        const struct order_line *const line = &receipt->lines.items[i];
        const char *const order =
            order_to_keep(transaction->arena, view->game.board.scenario, line);
        if (order != NULL) {
            text_addf(&kept, "%s\n", order);
        } else if (line->kind == LINE_CUT) {
            take_cut(loaded, by_host, line, receipt);
        }
    }
    if (kept.length > 0) {
        submissions_add(transaction->store, loaded->game.id,
                        &(struct submission){
                            .seat = view->seat, .dated = dated, .text = kept.data});
        receipt_note(transaction->arena, receipt,
                     SAY(&transaction->wording, "cut.note.orders-kept"));
    }
}

void cutting_note_untimely(const struct loaded_game *loaded, int32_t seat,
                           struct receipt *receipt)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const int32_t host_side = loaded_game_host_side(loaded);
    if (host_side == NONE || cutting_is_for(loaded, seat)) {
        return;
    }
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        const struct order_line *const line = &receipt->lines.items[i];
        if ((line->kind == LINE_CHAT || line->kind == LINE_MISTAKE) &&
            line->text != NULL && cut_of_line(wording->arena, line->text) != NULL) {
            receipt_note(wording->arena, receipt,
                         SAY(wording, loaded->seats.items[seat].side == host_side
                                          ? "cut.note.own-side"
                                          : "cut.note.untimely"));
            return;
        }
    }
}

const struct submission *cutting_kept_orders(const struct loaded_game *loaded,
                                             int32_t *count)
{
    const struct transaction *const transaction = loaded->transaction;
    int32_t total = 0;
    const struct submission *const all =
        loaded->game.sealed == NULL
            ? NULL
            : submissions_load(transaction->store, transaction->arena, loaded->game.id,
                               &total);
    struct submission *kept = NULL;
    *count = 0;
    for (int32_t i = 0; i < total; i++) {
        if (cutting_is_for(loaded, all[i].seat)) {
            *ARENA_PUSH(transaction->arena, kept, *count) = all[i];
        }
    }
    return kept;
}
