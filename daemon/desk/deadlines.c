/* What the passing of time leads to: reminders, deadlines, time back and the digest. */
#include "daemon/desk/desk.h"

#include "daemon/desk/clock.h"
#include "daemon/desk/notices.h"
#include "daemon/desk/status.h"
#include "daemon/desk/turns.h"
#include "daemon/duration.h"
#include "daemon/log.h"
#include "daemon/service.h"

#define MARK_FETCHED "fetched"   /* when a complete fetch last began, or thereabouts */
#define MARK_WATCHING "watching" /* whether a daemon made it, and so meant to go on */
#define MARK_DIGEST "digest"     /* when the last was due */

enum {
    FETCH_NOTED_EVERY = 10 * MINUTE,
    FETCH_WANTED_EVERY = 30 * MINUTE,
    SHORTEST_OUTAGE = HOUR,
    LEAST_TIME_BACK = HOUR,
    MOST_SILENCES = 2,
};

struct pass {
    int64_t began;
    int64_t last; /* when mail was last fetched before it */
    bool after_outage;
};

static int64_t smaller(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* As if the clock had stood still since mail was last fetched. */
static void give_time_back(struct sitting *sitting, const struct pass *pass)
{
    const struct job *const job = sitting->job;
    struct game_row *const game = &sitting->game;
    const int64_t left = game->deadline - larger(pass->last, game->clock_start);
    game->repaid = true;
    clock_allow(sitting,
                job->now + larger(left, smaller(LEAST_TIME_BACK, game->turn_time)));
    log_info("%s: the players have time back after an outage", game->name);
    notify_seats(sitting, EVERY_SEAT,
                 &(struct news){.topic = SAY(&job->voice, "desk.topic.deadline"),
                                .text = SAY(&job->voice, "desk.outage")});
}

static uint32_t awaited_and_heard_below(const struct sitting *sitting, enum heard heard)
{
    uint32_t seats = 0;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        seats |= sitting->seats.items[i].heard < heard ? seat_bit(i) : 0;
    }
    return seats & sitting_awaited(sitting);
}

/* Between single passes no outage can be seen, so a deadline that is found long past
 * stands for one: once a turn, and only if someone has no sound orders in. */
static bool was_missed(const struct sitting *sitting)
{
    const struct job *const job = sitting->job;
    return !sitting->game.repaid &&
           job->now - (sitting->game.deadline + job->settings->grace) >
               SHORTEST_OUTAGE &&
           awaited_and_heard_below(sitting, HEARD_CLEARLY) != 0;
}

static void pass_deadline(struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    const uint32_t silent = awaited_and_heard_below(sitting, HEARD_MUDDLE);
    struct fault fault;
    if (!turns_close(sitting, CLOSING_DEADLINE, &fault)) {
        halt_for_fault(sitting, &fault);
        return;
    }
    uint32_t gone = 0;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        if (seats_include(silent, i) &&
            ++sitting->seats.items[i].silences >= MOST_SILENCES) {
            gone |= seat_bit(i);
        }
    }
    if (gone != 0) {
        const char *const names = sitting_seat_names(sitting, gone);
        halt_game(sitting, SAY(voice, "desk.cause.silence", "seats", names), EVERY_SEAT,
                  SAY(voice, "desk.paused.silence", "seats", names));
    }
}

static void remind(struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    const uint32_t silent = awaited_and_heard_below(sitting, HEARD_MUDDLE);
    struct news news = {.topic = SAY(voice, "desk.topic.reminder"),
                        .text = SAY(voice, "desk.reminder.silent"),
                        .purpose = FOR_REMINDER};
    sitting->game.reminded = sitting->game.deadline;
    notify_seats(sitting, silent, &news);
    news.text = SAY(voice, "desk.reminder.not-ready");
    notify_seats(sitting, sitting_awaited(sitting) & ~silent, &news);
}

static void attend(struct sitting *sitting, const struct pass *pass)
{
    const struct job *const job = sitting->job;
    struct game_row *const game = &sitting->game;
    clock_schedule(sitting);
    if (game->due == NEVER) {
        return;
    }
    /* Strictly after, so that an extension in the deadline's own second wins. */
    const bool passed = game->deadline + job->settings->grace < pass->began;
    if (pass->after_outage || (passed && was_missed(sitting))) {
        give_time_back(sitting, pass);
    } else if (passed) {
        pass_deadline(sitting);
    } else if (clock_reminder_is_due(sitting)) {
        remind(sitting);
    } else if (job->now >= game->deadline) {
        game->reminded = game->deadline;
    }
}

/* Each game has a transaction of its own, and is looked at afresh inside it. */
static bool attend_game(struct desk *desk, int64_t game, const struct pass *pass,
                        struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_WRITE);
    struct sitting *const sitting = sitting_open(&job, game);
    /* Mail that came by `receive` since the pass began is answered first. */
    if (sitting != NULL &&
        (pass->after_outage || !inbox_has_waiting(job.store, job.now))) {
        attend(sitting, pass);
        sitting_save(sitting);
    }
    return job_commit(&job, fault);
}

static int64_t digest_due(struct job *job)
{
    const struct desk_settings *const settings = job->settings;
    return settings->host_address == NULL || settings->digest == 0
               ? NEVER
               : mark_get(job->store, MARK_DIGEST) + settings->digest;
}

static bool close_pass(struct desk *desk, const struct pass *pass, struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_WRITE);
    mark_set(job.store, MARK_FETCHED, pass->began);
    mark_set(job.store, MARK_WATCHING, desk->watching);
    if (digest_due(&job) <= job.now) {
        if (mark_get(job.store, MARK_DIGEST) != 0) {
            status_send_digest(&job);
        }
        mark_set(job.store, MARK_DIGEST, job.now);
    }
    return job_commit(&job, fault);
}

bool desk_fire(struct desk *desk, int64_t fetch_began, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct job job = job_begin(desk, ACCESS_READ);
    struct pass pass = {fetch_began, mark_get(job.store, MARK_FETCHED), false};
    const bool watched = mark_get(job.store, MARK_WATCHING) != 0;
    const int64_t gap = fetch_began - pass.last;
    pass.after_outage = watched && gap > SHORTEST_OUTAGE;
    /* After an outage, so is a game whose deadline it has brought near. */
    const struct game_ids games = games_due_before(
        job.store, arena, fetch_began + (pass.after_outage ? smaller(gap, DAY) : 0));
    const bool worth_noting = gap < 0 || gap >= FETCH_NOTED_EVERY ||
                              watched != desk->watching || digest_due(&job) <= job.now;
    bool done = job_commit(&job, fault);
    for (int32_t i = 0; done && i < games.count; i++) {
        service_pulse();
        done = attend_game(desk, games.items[i], &pass, fault);
    }
    done = done && (!worth_noting || close_pass(desk, &pass, fault));
    arena_free(arena);
    return done;
}

void desk_keep_watch(struct desk *desk)
{
    desk->watching = true;
}

bool desk_next_due(struct desk *desk, struct due_times *due, struct fault *fault)
{
    struct job job = job_begin(desk, ACCESS_READ);
    const int64_t game = games_first_due(job.store);
    due->pass = smaller(game == NEVER ? NEVER : game + 1,
                        smaller(inbox_first_due(job.store), digest_due(&job)));
    if (desk->watching) {
        due->pass =
            smaller(due->pass, mark_get(job.store, MARK_FETCHED) + FETCH_WANTED_EVERY);
    }
    if (games_next_unsettled(job.store) != 0) {
        due->pass = job.now;
    }
    due->sending = outbox_first_due(job.store);
    return job_commit(&job, fault);
}
