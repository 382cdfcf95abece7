#include "daemon/desk/turns.h"

#include "daemon/bot/bot.h"
#include "daemon/bot/bout.h"
#include "daemon/desk/clock.h"
#include "daemon/desk/notices.h"
#include "daemon/desk/orders.h"
#include "daemon/desk/reporting.h"
#include "daemon/log.h"
#include "daemon/store/history.h"
#include "daemon/store/submissions.h"
#include "parser/canonical.h"

static void clear_the_desk(struct sitting *sitting)
{
    submissions_clear(sitting->job->store, sitting->game.id);
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        struct seat_row *const seat = &sitting->seats.items[i];
        seat->orders = "";
        seat->ready = false;
        seat->heard = HEARD_NOTHING;
        seat->serial = 0;
        if (seat->resignation == RESIGNATION_ASKED) {
            seat->resignation = RESIGNATION_NONE;
        }
    }
    sitting->game.unsent = 0;
}

static uint32_t awaited_bots(const struct sitting *sitting)
{
    uint32_t bots = 0;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        bots |= seat_is_bot(&sitting->seats.items[i]) ? seat_bit(i) : 0;
    }
    return bots & sitting_awaited(sitting);
}

void turns_open(struct sitting *sitting)
{
    history_add_turn(sitting->job->store, sitting->game.id, sitting->match);
    sitting_note_turn(sitting);
    clear_the_desk(sitting);
    clock_restart(sitting);
    sitting->game.unsettled = awaited_bots(sitting) != 0;
    send_reports(sitting);
}

bool turns_close(struct sitting *sitting, enum closing closing, struct fault *fault)
{
    struct job *const job = sitting->job;
    if (!sitting_replay(sitting, fault)) {
        return false;
    }
    struct text text = text_new(job->arena);
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        text_add(&text, sitting->seats.items[i].orders);
    }
    const struct turn_orders facts = {.resigned = sitting_resigned(sitting),
                                      .time_up = job->now >= sitting->game.ends,
                                      .ended_by_host = closing == CLOSING_BY_HOST};
    text_add(&text, canonical_write(job->arena, sitting->match->scenario, &facts));
    if (!match_play(sitting->match, text.data, fault)) {
        return false;
    }
    turns_open(sitting);
    if (closing == CLOSING_BY_HOST) {
        sitting->game.state = GAME_CALLED_OFF;
    }
    log_info("%s: turn %d resolved%s%s", sitting->game.name, sitting->game.turn,
             closing == CLOSING_DEADLINE ? " at its deadline" : "",
             game_is_over(&sitting->game) ? "; the game is over" : "");
    return true;
}

static void let_bot_write(struct sitting *sitting, int32_t seat)
{
    struct arena *const arena = sitting->job->arena;
    const uint64_t seed = seed_for(&sitting->match->terms.seed, "orders", 0);
    struct text text = text_new(arena);
    for (int32_t owner = 0; owner < sitting->seats.count; owner++) {
        if (seats_include(sitting_commanded_by(sitting, seat), owner)) {
            const struct view view =
                match_view(arena, sitting->match, sitting->game.turn, owner);
            text_addf(&text, "%s\n", bot_write(arena, &view, seed));
        }
    }
    struct writing writing = {
        .seat = seat, .text = text.data, .dated = sitting->job->now};
    /* A team-mate's orders may have forbidden a line, but it cannot read a receipt. */
    if (orders_take(sitting, &writing).errors > 0) {
        writing.text = "ready";
        orders_take(sitting, &writing);
    }
}

void turns_settle(struct sitting *sitting)
{
    struct fault fault;
    if (!sitting_replay(sitting, &fault)) {
        halt_for_fault(sitting, &fault);
        return;
    }
    for (int32_t seat = 0; seat < sitting->seats.count; seat++) {
        if (seats_include(awaited_bots(sitting), seat)) {
            let_bot_write(sitting, seat);
        }
    }
    sitting->game.unsettled = false;
    if ((sitting_awaited(sitting) == 0 || sitting_resigned(sitting) != 0) &&
        !turns_close(sitting, CLOSING_READY, &fault)) {
        halt_for_fault(sitting, &fault);
    }
}
