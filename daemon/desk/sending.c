/* The outbox as the daemon sees it, and what each outcome means for a game. */
#include "daemon/desk/desk.h"

#include "daemon/desk/clock.h"
#include "daemon/desk/mishaps.h"
#include "daemon/desk/notices.h"
#include "daemon/desk/token.h"
#include "daemon/duration.h"
#include "daemon/log.h"

enum {
    FIRST_BACK_OFF = 5,
    LONGEST_BACK_OFF = 30 * MINUTE,
    TRIES_BEFORE_ALERT = 16, /* about four hours */
    NOTABLE_DELAY = 15 * MINUTE,
};

static bool load_next(struct desk *desk, struct arena *arena, bool eager,
                      struct outbox_row *row, bool *expired, struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_READ);
    int64_t id = eager ? outbox_next_untried(job.store, desk->id) : 0;
    id = id != 0 ? id : outbox_next_due(job.store, job.now);
    *row = (struct outbox_row){0};
    *expired = outbox_load(job.store, arena, id, true, row) && row->expires <= job.now;
    return job_commit(&job, fault);
}

bool desk_next_mail(struct desk *desk, struct arena *arena, bool eager,
                    struct outgoing_mail *mail, struct fault *fault)
{
    struct outbox_row row;
    for (bool expired = true; expired;) {
        if (!load_next(desk, arena, eager, &row, &expired, fault)) {
            return false;
        }
        if (expired) {
            struct job job = job_begin(desk, ACCESS_WRITE);
            outbox_remove(job.store, row.id);
            if (!job_commit(&job, fault)) {
                return false;
            }
        }
    }
    *mail = (struct outgoing_mail){.id = row.id,
                                   .recipient = row.recipient,
                                   .message_id = row.message_id,
                                   .raw = row.raw,
                                   .tries = row.tries};
    return true;
}

/* The time that the report spent in the outbox was not the player's. */
static void start_clock(struct job *job, const struct outbox_row *row)
{
    struct sitting *const sitting = sitting_open(job, row->game);
    if (sitting == NULL || sitting->game.turn != row->turn ||
        !seats_include(sitting->game.unsent, row->seat)) {
        return;
    }
    struct game_row *const game = &sitting->game;
    const int64_t delay = job->now - game->clock_start;
    const int64_t told = game->deadline;
    game->unsent &= ~seat_bit(row->seat);
    if (delay > 0 && game->state == GAME_RUNNING) {
        game->clock_start = job->now;
        clock_allow(sitting, game->allowed + delay);
    }
    if (game->deadline - told >= NOTABLE_DELAY) {
        notify_seats(sitting, sitting_awaited(sitting) & ~game->unsent,
                     &(struct news){.topic = SAY(&job->voice, "desk.topic.deadline"),
                                    .text = SAY(&job->voice, "desk.delayed")});
    }
    sitting_save(sitting);
}

static void put_off(struct job *job, const struct outbox_row *row, const char *cause)
{
    int64_t wait = FIRST_BACK_OFF;
    for (int32_t i = 0; i < row->tries && wait < LONGEST_BACK_OFF; i++) {
        wait = 2 * wait < LONGEST_BACK_OFF ? 2 * wait : LONGEST_BACK_OFF;
    }
    outbox_put_off(job->store, row->id, job->now + wait, job->desk->id);
    if (row->purpose == FOR_CLOCK && row->tries + 1 == TRIES_BEFORE_ALERT) {
        alert_host(job, SAY(&job->voice, "desk.topic.undelivered"),
                   SAY(&job->voice, "desk.alert.stuck", "address", row->recipient,
                       "cause", cause));
    }
}

static void give_up(struct job *job, const struct outbox_row *row, const char *cause)
{
    const char *const text = SAY(&job->voice, "desk.alert.refused", "address",
                                 row->recipient, "cause", cause);
    if (row->seat != NONE) {
        mishap_undeliverable(job, row->game, row->seat, cause);
    } else if (row->purpose == FOR_HOST) {
        log_warning("%s", text);
    } else {
        alert_host(job, SAY(&job->voice, "desk.topic.undelivered"), text);
    }
}

static void settle(struct job *job, const struct outbox_row *row,
                   enum sending_outcome outcome, const char *cause)
{
    if (outcome == SENDING_RETRY) {
        put_off(job, row, cause);
        return;
    }
    outbox_remove(job->store, row->id);
    if (outcome == SENDING_REFUSED) {
        give_up(job, row, cause);
    }
    if (row->purpose == FOR_CLOCK) {
        start_clock(job, row);
    }
}

bool desk_mail_settled(struct desk *desk, const struct outgoing_mail *mail,
                       enum sending_outcome outcome, const char *cause,
                       struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_WRITE);
    struct outbox_row row;
    if (outbox_load(job.store, job.arena, mail->id, false, &row)) {
        settle(&job, &row, outcome, tokens_blot(job.arena, cause != NULL ? cause : ""));
    }
    return job_commit(&job, fault);
}
