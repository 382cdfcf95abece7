#include "daemon/channels/forum/storing.h"

#include <glib.h>
#include <stdlib.h>
#include <strings.h>

#include "daemon/channels/forum/breakage.h"
#include "daemon/channels/forum/forum_channel.h"
#include "daemon/forums/session.h"
#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/messages/members.h"
#include "daemon/report/json/json.h"
#include "daemon/store/club/address_changes.h"
#include "daemon/store/people.h"
#include "parser/reply/forum_post.h"

enum { EDITS_CHECKED_FOR = HOUR, EDITS_REMEMBERED_FOR = WEEK };

void forum_plan_survey(struct transaction *transaction, struct arena *arena,
                       struct forum_survey *survey)
{
    struct store *const store = transaction->store;
    const char *const name = survey->forum->name;
    const int64_t lately =
        survey->is_thorough ? EDITS_REMEMBERED_FOR : EDITS_CHECKED_FOR;
    survey->cursors = forum_cursors_load(store, arena, name, transaction->now - lately);
    survey->topics = forum_threads_live(store, arena, name);
    survey->known = forum_threads_all(store, arena, name);
    survey->broken = broken_places_load(store, arena, name);
}

struct caught {
    int64_t time;
    int64_t id;
    json_t *message;
};

struct haul {
    struct transaction *transaction;
    const struct forum_settings *forum;
    int64_t since;
    struct caught *messages; /* for the inbox */
    int32_t count;
};

static bool is_known(struct transaction *transaction, const char *address)
{
    return member_named(transaction, address) != NULL ||
           address_is_former(transaction, address) ||
           address_changes_await(transaction->store, address, transaction->now) ||
           people_registered(transaction->store, transaction->arena, address) != NULL ||
           watchers_as_person(transaction->store, transaction->arena, address).count >
               0;
}

/* Where others can read along, only what addresses the referee is for it. */
static void take_message(struct haul *haul, struct forum_place place,
                         const struct forum_thread *thread, json_t *message)
{
    struct transaction *const transaction = haul->transaction;
    struct arena *const arena = transaction->arena;
    const char *const forum = haul->forum->name;
    const char *const from =
        string_format(arena, "%s:%s", forum, text_at(message, "author"));
    const bool is_new = number_at(message, "new") != 0;
    const char *const version = text_at(message, "version");
    struct forum_reading reading = {.place = place, .id = number_at(message, "id")};
    if (is_new ? *text_at(message, "text") == '\0' ||
                     number_at(message, "time") / 1000 < haul->since
               : !forum_messages_load(transaction->store, arena, forum, &reading) ||
                     string_equals(reading.version, version)) {
        return;
    }
    const struct forum_words words =
        forum_post_read(arena, text_at(message, "text"), haul->forum->account.user);
    const bool is_home =
        thread != NULL && !place.is_topic && strcasecmp(thread->address, from) == 0;
    const bool counts =
        is_home || words.has_mention || number_at(message, "shared") == 0;
    if (!is_known(transaction, from)) {
        if (counts) {
            log_info("ignored a message from a stranger, %s", from);
        }
        return;
    }
    reading.version = version;
    reading.counted |= counts;
    forum_messages_save(transaction->store, forum, &reading, transaction->now);
    if (reading.counted) {
        member_set(message, "from", json_string(from));
        member_set(message, "forum", json_string(forum));
        member_set(message, "text", json_string(words.text));
        member_set(message, "topic", json_boolean(place.is_topic));
        member_set(message, "number", json_integer(place.number));
        member_set(
            message, "game",
            json_integer(thread != NULL && (place.is_topic ||
                                            (is_home && thread->kind == THREAD_SEAT))
                             ? thread->subject
                             : 0));
        *ARENA_PUSH(arena, haul->messages, haul->count) =
            (struct caught){number_at(message, "time"), reading.id, message};
    }
}

static void take_place(struct haul *haul, json_t *found)
{
    struct transaction *const transaction = haul->transaction;
    const struct forum_cursor cursor = {
        .place = {number_at(found, "topic") != 0, number_at(found, "number")},
        .activity = number_at(found, "activity"),
        .last_read = number_at(found, "last"),
        .turn = (int32_t)number_at(found, "turn"),
        .stamp = text_at(found, "stamp")};
    const struct forum_thread *const thread = forum_threads_at(
        transaction->store, transaction->arena, haul->forum->name, cursor.place);
    json_t *const messages = json_at(found, "messages");
    for (size_t i = 0; i < json_array_size(messages); i++) {
        take_message(haul, cursor.place, thread, json_array_get(messages, i));
    }
    forum_cursors_save(transaction->store, haul->forum->name, &cursor);
}

static int by_time(const void *first, const void *second)
{
    const struct caught *const a = first;
    const struct caught *const b = second;
    const int64_t gap = a->time != b->time ? a->time - b->time : a->id - b->id;
    return (gap > 0) - (gap < 0);
}

/* A player may write in the topic and in private, and the later word must stand. */
static void fill_inbox(struct haul *haul)
{
    struct transaction *const transaction = haul->transaction;
    if (haul->count > 0) {
        qsort(haul->messages, (size_t)haul->count, sizeof *haul->messages, by_time);
    }
    for (int32_t i = 0; i < haul->count; i++) {
        json_t *const message = haul->messages[i].message;
        inbox_add(transaction->store,
                  &(struct inbox_row){
                      .channel = forum_channel.name,
                      .game = number_at(message, "game"),
                      .dated = MIN(number_at(message, "time") / 1000, transaction->now),
                      .raw = string_bytes(json_written(
                          transaction->arena, json_incref(message), JSON_COMPACT))});
    }
}

static void note_opened(struct transaction *transaction,
                        const struct forum_survey *survey, json_t *opened)
{
    for (size_t i = 0; i < json_array_size(opened); i++) {
        json_t *const found = json_array_get(opened, i);
        struct forum_thread topic = survey->topics.items[number_at(found, "index")];
        topic.number = number_at(found, "number");
        topic.queued_mark = NULL;
        if (topic.number != 0) {
            forum_threads_save(transaction->store, &topic);
        }
    }
}

bool forum_store(struct transaction *transaction, const struct forum_survey *survey,
                 struct bytes findings, int64_t *hold, struct fault *cause)
{
    json_t *const whole = json_loadb(findings.data, findings.length, 0, NULL);
    json_t *const places = json_at(whole, "places");
    struct haul haul = {.transaction = transaction,
                        .forum = survey->forum,
                        .since = forums_load(transaction->store, transaction->arena,
                                             survey->forum->name)
                                     .since};
    note_opened(transaction, survey, json_at(whole, "opened"));
    for (size_t i = 0; i < json_array_size(places); i++) {
        take_place(&haul, json_array_get(places, i));
    }
    fill_inbox(&haul);
    breakage_note(transaction, survey, whole);
    forum_messages_forget(transaction->store, transaction->now - EDITS_REMEMBERED_FOR);
    const bool is_complete = number_at(whole, "complete") != 0;
    *hold = number_at(whole, "hold");
    fault_set(cause, "%s", text_at(whole, "cause"));
    json_decref(whole);
    return is_complete;
}
