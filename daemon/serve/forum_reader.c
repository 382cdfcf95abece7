#include "daemon/serve/forum_reader.h"

#include <glib.h>

#include "daemon/channels/forum/storing.h"
#include "daemon/forums/session.h"
#include "daemon/os/duration.h"
#include "daemon/os/service.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/passes.h"
#include "daemon/store/people.h"

enum { THOROUGH_EVERY = 20, FIRST_READ_GOES_BACK = DAY };

/* A time that has come is 0, however the clocks are set. */
static int64_t steady_or_past(const struct transaction *transaction, int64_t time)
{
    return time <= transaction->now ? 0 : steady_from_wall(time);
}

bool forum_reader_times(const struct forum_reader *reader, struct forum_times *times,
                        struct fault *fault)
{
    struct transaction transaction = transaction_begin(reader->referee, ACCESS_READ);
    const struct forum_row forum =
        forums_load(transaction.store, transaction.arena, reader->forum->name);
    /* A deadline waits for a read that began after it. */
    const int64_t due =
        forums_first_due(transaction.store, forum.name, forum.read_began);
    const bool is_held = forum.not_before <= transaction.now + HTTP_LONGEST_WAIT + 1;
    times->open = is_held ? steady_or_past(&transaction, forum.not_before) : 0;
    times->read =
        reader->backoff.delay != 0
            ? reader->backoff.until
            : MIN(reader->next,
                  due == NEVER ? NEVER : steady_or_past(&transaction, due + 1));
    if (!reader->referee->watching) {
        times->read = reader->reads == 0 ? 0 : NEVER;
    }
    times->read = MAX(times->read, times->open);
    return transaction_commit(&transaction, fault);
}

void forum_hold(struct transaction *transaction, const char *forum, int64_t seconds)
{
    if (seconds > 0) {
        struct forum_row row =
            forums_load(transaction->store, transaction->arena, forum);
        /* The present second is partly spent. */
        row.not_before = transaction->now + seconds + 1;
        forums_save(transaction->store, &row);
    }
}

static struct bytes read_in_child(struct arena *arena, const void *survey)
{
    return survey_forum(arena, survey);
}

void forum_reader_start(struct forum_reader *reader)
{
    struct fault fault;
    struct transaction transaction = transaction_begin(reader->referee, ACCESS_READ);
    reader->arena = arena_new();
    reader->began = transaction.now;
    reader->survey = (struct forum_survey){
        .forum = reader->forum, .is_thorough = reader->reads % THOROUGH_EVERY == 0};
    reader->reads++;
    forum_plan_survey(&transaction, reader->arena, &reader->survey);
    if (!transaction_commit(&transaction, &fault) ||
        !errand_start(&reader->errand, read_in_child, &reader->survey,
                      SESSION_MOST_SECONDS, &fault)) {
        backoff_failed(&reader->backoff, &fault);
        forum_reader_close(reader);
    }
}

/* While the forum was down, its players could not give orders. */
static void note_success(struct transaction *transaction, struct forum_row *forum,
                         int64_t began)
{
    if (forum->failing_since != 0 && began - forum->failing_since > SHORTEST_OUTAGE) {
        referee_repay_outage(
            transaction,
            forums_games(transaction->store, transaction->arena, forum->name),
            forum->failing_since);
    }
    forum->read_began = began;
    forum->failing_since = 0;
}

static void note_failure(struct transaction *transaction, struct forum_row *forum,
                         int64_t began, const struct fault *cause)
{
    const struct wording *const wording = &transaction->wording;
    forum->failing_since = forum->failing_since != 0 ? forum->failing_since : began;
    if (began - forum->failing_since > SHORTEST_OUTAGE &&
        people_claim_answer(transaction->store, forum->name, "down", transaction->now,
                            DAY)) {
        alert_host(transaction, SAY(wording, "forum.topic.down"),
                   SAY(wording, "forum.alert.down", "forum", forum->name, "cause",
                       cause->message));
    }
}

void forum_reader_take_back(struct forum_reader *reader)
{
    if (!errand_is_back(&reader->errand, 0)) {
        return;
    }
    struct fault cause;
    struct bytes findings;
    int64_t hold = 0;
    bool done = errand_finish(&reader->errand, reader->arena, &findings, &cause);
    struct transaction transaction = transaction_begin(reader->referee, ACCESS_WRITE);
    struct forum_row forum =
        forums_load(transaction.store, transaction.arena, reader->forum->name);
    if (forum.since == 0) {
        forum.since = reader->began - FIRST_READ_GOES_BACK;
        forums_save(transaction.store, &forum);
    }
    done = done && forum_store(&transaction, &reader->survey, findings, &hold, &cause);
    if (done) {
        note_success(&transaction, &forum, reader->began);
    } else {
        note_failure(&transaction, &forum, reader->began, &cause);
    }
    reader->has_broken_place =
        broken_places_load(transaction.store, transaction.arena, forum.name).count > 0;
    forums_save(transaction.store, &forum);
    forum_hold(&transaction, forum.name, hold);
    if (transaction_commit(&transaction, &cause) && done) {
        backoff_succeeded(&reader->backoff);
    } else {
        backoff_failed(&reader->backoff, &cause);
    }
    reader->next = steady_now() + reader->forum->poll * 1000;
    forum_reader_close(reader);
}

void forum_reader_close(struct forum_reader *reader)
{
    errand_abandon(&reader->errand);
    g_clear_pointer(&reader->arena, arena_free);
}
