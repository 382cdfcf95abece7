#include "daemon/desk/clock.h"

#include "daemon/duration.h"
#include "daemon/store/outbox.h"

enum { SHORTEST_NOTICE = 5 * MINUTE };

/* How long before the deadline players are reminded, or 0. In a short turn that is half
 * way through, if there is then time to act. */
static int64_t reminder_lead(const struct sitting *sitting)
{
    const int64_t wanted = sitting->job->settings->reminder;
    const int64_t half = sitting->game.turn_time / 2;
    if (wanted < sitting->game.turn_time) {
        return wanted;
    }
    return half >= SHORTEST_NOTICE ? half : 0;
}

static bool owes_reminder(const struct sitting *sitting)
{
    return reminder_lead(sitting) > 0 &&
           sitting->game.reminded != sitting->game.deadline;
}

void clock_schedule(struct sitting *sitting)
{
    struct game_row *const game = &sitting->game;
    const uint32_t awaited = sitting_awaited(sitting);
    game->deadline = game->allowed;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        const int64_t back = sitting->seats.items[i].away_until;
        if (seats_include(awaited, i) && back > game->deadline) {
            game->deadline = back;
        }
    }
    if (game->state != GAME_RUNNING || (game->unsent & awaited) != 0) {
        game->due = NEVER;
    } else if (owes_reminder(sitting)) {
        game->due = game->deadline - reminder_lead(sitting);
    } else {
        game->due = game->deadline + sitting->job->settings->grace;
    }
}

void clock_allow(struct sitting *sitting, int64_t deadline)
{
    struct game_row *const game = &sitting->game;
    game->allowed = deadline;
    clock_schedule(sitting);
    outbox_drop_reminders(sitting->job->store, game->id, EVERY_SEAT);
    game->reminded = game->deadline - reminder_lead(sitting) <= sitting->job->now
                         ? game->deadline
                         : 0;
}

void clock_restart(struct sitting *sitting)
{
    sitting->game.clock_start = sitting->job->now;
    sitting->game.repaid = false;
    clock_allow(sitting, sitting->job->now + sitting->game.turn_time);
}

bool clock_reminder_is_due(const struct sitting *sitting)
{
    return owes_reminder(sitting) && sitting->job->now < sitting->game.deadline &&
           sitting->job->now >= sitting->game.deadline - reminder_lead(sitting);
}
