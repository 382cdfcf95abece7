#include "daemon/referee/play/turns.h"

#include "daemon/bot/bot.h"
#include "daemon/bot/simulated_game.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/cutting.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/core/replay.h"
#include "daemon/referee/play/orders.h"
#include "daemon/referee/play/receipts.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/referee/play/watching.h"
#include "daemon/referee/core/take_back.h"
#include "daemon/store/copies.h"
#include "daemon/store/submissions.h"
#include "parser/stored/canonical.h"

static void forget_pending(struct loaded_game *loaded)
{
    questions_clear(loaded->transaction->store, loaded->game.id);
    copies_clear(loaded->transaction->store, loaded->game.id);
    submissions_clear(loaded->transaction->store, loaded->game.id);
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        struct seat_row *const seat = &loaded->seats.items[i];
        seat->orders = "";
        seat->ready = false;
        seat->heard = HEARD_NOTHING;
        seat->serial = 0;
        if (seat->resignation == RESIGNATION_ASKED) {
            seat->resignation = RESIGNATION_NONE;
        }
    }
    loaded->game.unsent = 0;
    loaded->game.sealed = NULL;
    loaded->game.cut = NULL;
    loaded->game.take_back = TAKE_BACK_NONE;
}

static uint32_t awaited_bots(const struct loaded_game *loaded)
{
    uint32_t bots = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        bots |= seat_is_bot(&loaded->seats.items[i]) ? seat_bit(i) : 0;
    }
    return bots & loaded_game_awaited(loaded);
}

static void begin_turn(struct loaded_game *loaded)
{
    replay_record(loaded->transaction->store, loaded->game.id, loaded->match);
    loaded_game_note_turn(loaded);
    forget_pending(loaded);
    const struct ruling *const ruling = match_latest(loaded->match)->ruling;
    if (ruling != NULL && ruling->taken_back == 0) {
        clock_renew(loaded);
    } else {
        clock_restart(loaded);
    }
    loaded->game.unsettled = awaited_bots(loaded) != 0;
}

void turns_open(struct loaded_game *loaded)
{
    begin_turn(loaded);
    send_reports(loaded);
    watching_post_to_all(loaded);
}

/* With nobody to wait for, the opponent would play a thousand turns on the spot. */
static bool plays_to_time(const struct loaded_game *loaded)
{
    bool has_player = false;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        has_player |= !seat_is_bot(&loaded->seats.items[i]) &&
                      !seats_include(loaded_game_resigned(loaded), i);
    }
    return has_player && loaded->match->scenario->plays_to_time &&
           loaded->game.ends != NEVER;
}

static const char *orders_in_hand(const struct loaded_game *loaded,
                                  enum closing closing)
{
    const struct transaction *const transaction = loaded->transaction;
    struct text text = text_new(transaction->arena);
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        text_add(&text, loaded->seats.items[i].orders);
    }
    const struct turn_orders facts = {.resigned = loaded_game_resigned(loaded),
                                      .plays_on = plays_to_time(loaded),
                                      .time_up = transaction->now >= loaded->game.ends,
                                      .ended_by_host = closing == CLOSING_BY_HOST};
    text_add(&text,
             canonical_write(transaction->arena, loaded->match->scenario, &facts));
    return text.data;
}

static bool play_turn(struct loaded_game *loaded, enum closing closing,
                      struct fault *fault)
{
    struct transaction *const transaction = loaded->transaction;
    const struct game_row *const game = &loaded->game;
    /* A seal lapses when the game is ended or resigned, which must not be a way to have
     * it rolled without its cut. */
    const bool is_as_sealed = game->sealed != NULL && closing != CLOSING_BY_HOST &&
                              loaded_game_resigned(loaded) == 0;
    if (!match_play_cut(loaded->match,
                        is_as_sealed ? game->sealed : orders_in_hand(loaded, closing),
                        is_as_sealed && game->cut != NULL ? game->cut : "", fault)) {
        return false;
    }
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (loaded->seats.items[i].side == loaded->game.to_move) {
            questions_lapse(transaction->store, loaded->game.id, i,
                            loaded->game.turn + 1);
        }
    }
    begin_turn(loaded);
    watching_post_to_all(loaded);
    if (closing == CLOSING_BY_HOST) {
        loaded->game.state = GAME_CALLED_OFF;
    }
    log_info("%s: turn %d resolved%s%s", loaded->game.name, loaded->game.turn,
             closing == CLOSING_DEADLINE ? " at its deadline" : "",
             game_is_over(&loaded->game) ? "; the game is over" : "");
    return true;
}

static void let_bot_write(struct loaded_game *loaded, int32_t seat)
{
    struct arena *const arena = loaded->transaction->arena;
    const uint64_t seed = seed_for(&loaded->match->terms.seed, "orders", 0);
    struct text text = text_new(arena);
    for (int32_t owner = 0; owner < loaded->seats.count; owner++) {
        if (seats_include(loaded_game_commanded_by(loaded, seat), owner)) {
            const struct view view =
                match_view(arena, loaded->match, loaded->game.turn, owner);
            text_addf(&text, "%s\n", bot_write(arena, &view, seed));
        }
    }
    struct writing writing = {
        .seat = seat, .text = text.data, .dated = loaded->transaction->now};
    /* A team-mate's orders may have forbidden a line, but it cannot read a receipt. */
    if (orders_take(loaded, &writing).errors > 0) {
        writing.text = "ready";
        orders_take(loaded, &writing);
    }
}

static void let_bots_write(struct loaded_game *loaded)
{
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        if (seats_include(awaited_bots(loaded), seat)) {
            let_bot_write(loaded, seat);
        }
    }
}

/* So that one report tells of a turn and the answer to it. A fault leaves the game
 * unsettled, to be met again and reported when it is next settled. */
static void play_answering_turns(struct loaded_game *loaded)
{
    struct fault fault;
    while (loaded->game.state == GAME_RUNNING &&
           moves_at_once(loaded, loaded->game.to_move)) {
        let_bots_write(loaded);
        if (loaded_game_awaited(loaded) != 0 ||
            !play_turn(loaded, CLOSING_READY, &fault)) {
            return;
        }
    }
}

bool turns_close(struct loaded_game *loaded, enum closing closing, struct fault *fault)
{
    if (!loaded_game_replay(loaded, fault)) {
        return false;
    }
    if (closing != CLOSING_BY_HOST && cutting_is_due(loaded)) {
        cutting_seal(loaded, orders_in_hand(loaded, closing),
                     closing == CLOSING_DEADLINE);
        return true;
    }
    int32_t count = 0;
    const struct submission *const kept = cutting_kept_orders(loaded, &count);
    if (!play_turn(loaded, closing, fault)) {
        return false;
    }
    play_answering_turns(loaded);
    send_reports(loaded);
    for (int32_t i = 0; i < count && !game_is_over(&loaded->game); i++) {
        orders_take(loaded,
                    &(struct writing){.seat = kept[i].seat,
                                      .text = kept[i].text,
                                      .dated = kept[i].dated,
                                      .remark = SAY(&loaded->transaction->wording,
                                                    "cut.note.kept-orders")});
    }
    return true;
}

void turns_settle(struct loaded_game *loaded)
{
    struct fault fault;
    if (!loaded_game_replay(loaded, &fault)) {
        halt_for_fault(loaded, &fault);
        return;
    }
    let_bots_write(loaded);
    loaded->game.unsettled = false;
    if (((loaded_game_awaited(loaded) == 0 && !take_back_holds_turn(&loaded->game)) ||
         loaded_game_resigned(loaded) != 0) &&
        !turns_close(loaded, CLOSING_READY, &fault)) {
        halt_for_fault(loaded, &fault);
    }
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        receipts_release(loaded, seat);
    }
}
