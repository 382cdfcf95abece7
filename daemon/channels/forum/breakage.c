#include "daemon/channels/forum/breakage.h"

#include <glib.h>
#include <inttypes.h>

#include "daemon/forums/session.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/passes.h"
#include "daemon/store/people.h"

static int64_t game_at(struct transaction *transaction, const char *forum,
                       struct forum_place place)
{
    const struct forum_thread *const thread =
        forum_threads_at(transaction->store, transaction->arena, forum, place);
    return thread != NULL && (place.is_topic || thread->kind == THREAD_SEAT)
               ? thread->subject
               : 0;
}

static void tell_host(struct transaction *transaction, const char *forum,
                      const struct broken_place *broken, const char *cause)
{
    const struct wording *const wording = &transaction->wording;
    const bool is_topic = broken->place.is_topic;
    const char *const number = say_number(wording, broken->place.number);
    const char *const topic =
        string_format(transaction->arena, "broken %d %s", is_topic, number);
    if (!people_claim_answer(transaction->store, forum, topic, transaction->now, DAY)) {
        return;
    }
    struct game_row game;
    const bool holds =
        games_load(transaction->store, transaction->arena, broken->game, &game) &&
        !game_is_over(&game);
    const char *const outcome =
        !holds ? SAY(wording, "forum.alert.holds-none")
               : SAY(wording,
                     is_topic ? "forum.alert.topic-holds" : "forum.alert.talk-holds",
                     "game", game.name);
    alert_host(transaction, SAY(wording, "forum.topic.broken"),
               SAY(wording, "forum.alert.broken", "topic", is_topic ? "1" : "0",
                   "number", number, "forum", forum, "cause", cause, "outcome",
                   outcome));
}

static void note_one(struct transaction *transaction, const struct forum_survey *survey,
                     json_t *found)
{
    const char *const forum = survey->forum->name;
    const char *const cause = text_at(found, "cause");
    const struct forum_place place = {number_at(found, "topic") != 0,
                                      number_at(found, "number")};
    struct broken_place broken = {place, game_at(transaction, forum, place),
                                  transaction->now};
    bool is_new = true;
    for (int32_t i = 0; i < survey->broken.count; i++) {
        const struct broken_place *const was = &survey->broken.items[i];
        if (was->place.is_topic == place.is_topic &&
            was->place.number == place.number) {
            broken.since = was->since;
            is_new = false;
        }
    }
    if (is_new || !transaction->referee->watching) {
        log_error("forum %s: %s %" PRId64 " cannot be read: %s", forum,
                  place.is_topic ? "topic" : "conversation", place.number, cause);
    }
    broken_places_save(transaction->store, forum, &broken);
    if (transaction->now - broken.since > SHORTEST_OUTAGE) {
        tell_host(transaction, forum, &broken, cause);
    }
}

static void repay_freed(struct transaction *transaction,
                        const struct forum_survey *survey)
{
    const struct game_ids games =
        forums_games(transaction->store, transaction->arena, survey->forum->name);
    for (int32_t i = 0; i < games.count; i++) {
        int64_t since = transaction->now;
        for (int32_t n = 0; n < survey->broken.count; n++) {
            const struct broken_place *const was = &survey->broken.items[n];
            since = was->game == games.items[i] ? MIN(since, was->since) : since;
        }
        if (transaction->now - since > SHORTEST_OUTAGE &&
            !broken_places_hold(transaction->store, games.items[i])) {
            referee_repay_outage(transaction, (struct game_ids){&games.items[i], 1},
                                 since);
        }
    }
}

void breakage_note(struct transaction *transaction, const struct forum_survey *survey,
                   json_t *findings)
{
    const bool may_have_mended =
        survey->broken.count > 0 && number_at(findings, "complete") != 0;
    json_t *const broken = json_at(findings, "broken");
    if (may_have_mended) {
        broken_places_clear(transaction->store, survey->forum->name);
    }
    for (size_t i = 0; i < json_array_size(broken); i++) {
        note_one(transaction, survey, json_array_get(broken, i));
    }
    if (may_have_mended) {
        repay_freed(transaction, survey);
    }
}
