#include "daemon/referee/core/clock.h"

#include "daemon/os/duration.h"
#include "daemon/store/outbox.h"

enum { SHORTEST_NOTICE = 5 * MINUTE };

/* How long before the deadline players are reminded, or 0. In a short turn that is half
 * way through, if there is then time to act. */
static int64_t reminder_lead(const struct loaded_game *loaded)
{
    const int64_t wanted = loaded->transaction->settings->reminder;
    const int64_t half = loaded->game.turn_time / 2;
    if (wanted < loaded->game.turn_time) {
        return wanted;
    }
    return half >= SHORTEST_NOTICE ? half : 0;
}

static bool owes_reminder(const struct loaded_game *loaded)
{
    return reminder_lead(loaded) > 0 && loaded->game.reminded != loaded->game.deadline;
}

void clock_schedule(struct loaded_game *loaded)
{
    struct game_row *const game = &loaded->game;
    const uint32_t awaited = loaded_game_awaited(loaded);
    game->deadline = game->allowed;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const int64_t back = loaded->seats.items[i].away_until;
        if (seats_include(awaited, i) && back > game->deadline) {
            game->deadline = back;
        }
    }
    if (game->state != GAME_RUNNING || (game->unsent & awaited) != 0) {
        game->due = NEVER;
    } else if (owes_reminder(loaded)) {
        game->due = game->deadline - reminder_lead(loaded);
    } else {
        game->due = game->deadline + loaded->transaction->settings->grace;
    }
    if (game->take_back == TAKE_BACK_ASKED && game->due != NEVER) {
        game->due =
            lesser64(game->due, game->answer_by + loaded->transaction->settings->grace);
    }
}

void clock_allow(struct loaded_game *loaded, int64_t deadline)
{
    struct game_row *const game = &loaded->game;
    /* Time given after a deadline counts from now, which shows if now proves wrong. */
    if (game->deadline < loaded->transaction->now &&
        (game->unsent & loaded_game_awaited(loaded)) == 0) {
        game->clock_start = loaded->transaction->now;
    }
    game->allowed = deadline;
    clock_schedule(loaded);
    outbox_drop_reminders(loaded->transaction->store, game->id, EVERY_SEAT);
    game->reminded = game->deadline - reminder_lead(loaded) <= loaded->transaction->now
                         ? game->deadline
                         : 0;
}

void clock_restart(struct loaded_game *loaded)
{
    loaded->game.clock_start = loaded->transaction->now;
    loaded->game.repaid = false;
    clock_allow(loaded, loaded->transaction->now + loaded->game.turn_time);
}

void clock_renew(struct loaded_game *loaded)
{
    const int64_t before = loaded->game.allowed;
    clock_restart(loaded);
    if (before > loaded->game.allowed) {
        clock_allow(loaded, before);
    }
}

bool clock_reminder_is_due(const struct loaded_game *loaded)
{
    return owes_reminder(loaded) && loaded->transaction->now < loaded->game.deadline &&
           loaded->transaction->now >= loaded->game.deadline - reminder_lead(loaded);
}
