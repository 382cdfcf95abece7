#include "daemon/forums/survey.h"

#include <glib.h>
#include <stdlib.h>

#include "daemon/forums/api.h"
#include "daemon/forums/parts.h"
#include "daemon/report/json/json.h"

struct round {
    struct forum_session session;
    const struct forum_survey *survey;
    json_t *places;
    json_t *opened;
    json_t *broken;
};

static int by_place(const void *first, const void *second)
{
    const struct forum_place *const a = &((const struct forum_cursor *)first)->place;
    const struct forum_place *const b = &((const struct forum_cursor *)second)->place;
    return a->is_topic != b->is_topic
               ? a->is_topic - b->is_topic
               : (a->number > b->number) - (a->number < b->number);
}

static struct forum_cursor cursor_at(const struct forum_survey *survey,
                                     struct forum_place place)
{
    const struct forum_cursor fresh = {.place = place, .stamp = ""};
    const struct forum_cursor *const found =
        survey->cursors.count == 0
            ? NULL
            : bsearch(&fresh, survey->cursors.items, (size_t)survey->cursors.count,
                      sizeof fresh, by_place);
    return found != NULL ? *found : fresh;
}

static json_t *message_json(const struct post *post, const struct forum_cursor *cursor,
                            bool is_shared)
{
    return json_pack("{sI sb ss sI sI ss ss sb si ss}", "id", (json_int_t)post->id,
                     "new", post->id > cursor->last_read, "author", post->author,
                     "author-number", (json_int_t)post->author_number, "time",
                     (json_int_t)post->time, "version", post->version, "text",
                     post->is_deleted ? "" : post->text, "shared", is_shared, "turn",
                     cursor->turn, "stamp", cursor->stamp);
}

static void note_place(struct round *round, struct forum_cursor cursor,
                       struct posts posts, bool is_shared)
{
    json_t *const messages = json_array();
    for (int32_t i = 0; i < posts.count; i++) {
        const struct post *const post = &posts.items[i];
        const bool is_new = post->id > cursor.last_read;
        struct mark mark;
        if (!post_is_own(&round->session, post)) {
            json_array_append_new(messages, message_json(post, &cursor, is_shared));
        } else if (is_new && mark_find(post->text, &mark) && mark.turn > 0) {
            cursor.turn = mark.turn;
            cursor.stamp = arena_string(round->session.arena, mark.stamp);
        }
        cursor.last_read = MAX(cursor.last_read, post->id);
    }
    json_array_append_new(
        round->places,
        json_pack("{sb sI sI sI si ss so}", "topic", cursor.place.is_topic, "number",
                  (json_int_t)cursor.place.number, "activity",
                  (json_int_t)cursor.activity, "last", (json_int_t)cursor.last_read,
                  "turn", cursor.turn, "stamp", cursor.stamp, "messages", messages));
}

/* A place that breaks the forum must not keep the others from being read. */
static bool read_place(struct round *round, struct forum_place place, int64_t activity,
                       bool is_shared)
{
    struct forum_session *const session = &round->session;
    struct forum_cursor cursor = cursor_at(round->survey, place);
    const int64_t unread = cursor.last_read + 1;
    const struct post_range range = {
        place, cursor.recheck_from != 0 ? cursor.recheck_from : unread, unread,
        cursor.activity};
    struct posts posts;
    if (forum_read(session, range, &posts)) {
        activity = place.is_topic ? posts.activity : activity;
        if (posts.count > 0 || activity != cursor.activity) {
            cursor.activity = activity;
            note_place(round, cursor, posts, is_shared);
        }
        return true;
    }
    if (session->status == 500) {
        g_autofree char *cause = g_utf8_make_valid(session->fault.message, -1);
        json_array_append_new(round->broken,
                              json_pack("{sb sI ss}", "topic", place.is_topic, "number",
                                        (json_int_t)place.number, "cause", cause));
        return true;
    }
    return forum_lacks_it(session);
}

static bool has_changed(const struct forum_survey *survey,
                        const struct entry *conversation)
{
    const struct forum_place place = {false, conversation->number};
    return cursor_at(survey, place).activity != conversation->activity;
}

/* Adds a page's conversations, of which those already listed are brought up to date.
 * True if any was not. */
static bool merge_page(struct entries page, GHashTable *listed, GPtrArray *all)
{
    const guint before = all->len;
    for (int32_t i = 0; i < page.count; i++) {
        struct entry *const entry = &page.items[i];
        struct entry *const known = g_hash_table_lookup(listed, &entry->number);
        if (known != NULL) {
            *known = *entry;
        } else {
            g_hash_table_insert(listed, &entry->number, entry);
            g_ptr_array_add(all, entry);
        }
    }
    return all->len > before;
}

/* One that stays unread sinks below those that are up to date. */
static bool lacks_a_broken_one(const struct forum_survey *survey, GHashTable *listed)
{
    for (int32_t i = 0; i < survey->broken.count; i++) {
        const struct forum_place *const place = &survey->broken.items[i].place;
        if (!place->is_topic && !g_hash_table_contains(listed, &place->number)) {
            return true;
        }
    }
    return false;
}

static bool list_conversations(struct round *round, GHashTable *listed, GPtrArray *all)
{
    struct forum_session *const session = &round->session;
    int32_t pages = 0;
    for (bool more = true; more; pages++) {
        struct entries page = {0};
        if (!session->api->list_conversations(session, pages, &page)) {
            return false;
        }
        more =
            merge_page(page, listed, all) &&
            (round->survey->is_thorough || lacks_a_broken_one(round->survey, listed) ||
             has_changed(round->survey, &page.items[page.count - 1]));
    }
    /* One that moved to the top meanwhile may have been on none of the pages. */
    struct entries top = {0};
    if (pages > 1 && !session->api->list_conversations(session, 0, &top)) {
        return false;
    }
    merge_page(top, listed, all);
    return true;
}

/* Oldest first, so that a read which is cut short leaves nothing below what it did. */
static bool read_conversations(struct round *round)
{
    const struct forum_survey *const survey = round->survey;
    g_autoptr(GHashTable) listed = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GPtrArray) all = g_ptr_array_new();
    bool done = list_conversations(round, listed, all);
    for (guint left = all->len; done && left > 0; left--) {
        const struct entry *const each = g_ptr_array_index(all, left - 1);
        const struct forum_place place = {false, each->number};
        if (has_changed(survey, each) || cursor_at(survey, place).recheck_from != 0) {
            done = read_place(round, place, each->activity, each->is_shared);
        }
    }
    return done;
}

static bool read_topics(struct round *round)
{
    const struct forum_survey *const survey = round->survey;
    for (int32_t i = 0; i < survey->topics.count; i++) {
        const struct forum_thread *const topic = &survey->topics.items[i];
        int64_t number = topic->number;
        if (number == 0 && topic->queued_mark != NULL) {
            if (!forum_find_place(&round->session, survey->known, true,
                                  topic->queued_mark, &number)) {
                return false;
            }
            json_array_append_new(
                round->opened,
                json_pack("{si sI}", "index", i, "number", (json_int_t)number));
        }
        if (number != 0 &&
            !read_place(round, (struct forum_place){true, number}, 0, true)) {
            return false;
        }
    }
    return true;
}

/* With another user's key, the referee would not know its own posts. A key of narrow
 * scope may not be allowed to ask. */
static bool check_user(struct round *round)
{
    bool is_trusted = false;
    return !round->survey->is_thorough ||
           forum_identify(&round->session, &is_trusted) ||
           session_found_nothing(&round->session);
}

struct bytes survey_forum(struct arena *arena, const struct forum_survey *survey)
{
    struct round round = {.survey = survey,
                          .places = json_array(),
                          .opened = json_array(),
                          .broken = json_array()};
    const bool ended = session_open(&round.session, arena, survey->forum) &&
                       check_user(&round) && read_conversations(&round) &&
                       read_topics(&round);
    g_autofree char *cause =
        g_utf8_make_valid(ended ? "" : round.session.fault.message, -1);
    json_t *const whole =
        json_pack("{sb ss sI so so so}", "complete", ended, "cause", cause, "hold",
                  (json_int_t)(ended ? 0 : round.session.hold), "opened", round.opened,
                  "places", round.places, "broken", round.broken);
    session_close(&round.session);
    return string_bytes(json_written(arena, allocated(whole), JSON_COMPACT));
}
