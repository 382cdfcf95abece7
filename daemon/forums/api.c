#include "daemon/forums/api.h"

#include <glib.h>
#include <stdlib.h>

#include "daemon/forums/parts.h"

bool forum_identify(struct forum_session *session, bool *is_trusted)
{
    const char *const wanted = session->forum->account.user;
    const char *user = "";
    if (!session->api->identify(session, &user, is_trusted)) {
        if (session->status == 401 || session->status == 403) {
            fault_set(&session->fault, "%s; check user and the key",
                      session->fault.message);
        }
        return false;
    }
    if (*user == '\0') {
        return session_baffled(session);
    }
    session->status = 0;
    return g_ascii_strcasecmp(user, wanted) == 0 ||
           FAIL(&session->fault, "the key is that of \"%.100s\", but user is \"%s\"",
                user, wanted);
}

bool forum_is_up(struct forum_session *session)
{
    struct entries unused = {0};
    const bool is_up = session->api->list_conversations(session, 0, &unused);
    session->status = 0;
    return is_up;
}

bool forum_lacks_it(struct forum_session *session)
{
    return session_found_nothing(session) && forum_is_up(session);
}

bool post_is_own(const struct forum_session *session, const struct post *post)
{
    return g_ascii_strcasecmp(post->author, session->forum->account.user) == 0;
}

static int by_id(const void *first, const void *second)
{
    const struct post *const a = first;
    const struct post *const b = second;
    return (a->id > b->id) - (a->id < b->id);
}

bool forum_read(struct forum_session *session, struct post_range range,
                struct posts *posts)
{
    *posts = (struct posts){0};
    if (!session->api->read(session, range, posts)) {
        return false;
    }
    if (posts->count > 0) {
        qsort(posts->items, (size_t)posts->count, sizeof *posts->items, by_id);
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < posts->count; i++) {
        if (kept == 0 || posts->items[i].id != posts->items[kept - 1].id) {
            posts->items[kept++] = posts->items[i];
        }
    }
    posts->count = kept;
    return true;
}

static bool is_known(struct forum_threads known, struct forum_place place)
{
    for (int32_t i = 0; i < known.count; i++) {
        if (known.items[i].number == place.number &&
            known.items[i].kind != THREAD_MEMBER &&
            (known.items[i].kind == THREAD_TOPIC) == place.is_topic) {
            return true;
        }
    }
    return false;
}

bool forum_find_place(struct forum_session *session, struct forum_threads known,
                      bool is_topic, const char *mark, int64_t *number)
{
    struct entries places = {0};
    *number = 0;
    if (!session->api->list_own(session, is_topic, &places)) {
        return false;
    }
    for (int32_t i = 0; i < places.count && *number == 0; i++) {
        const struct post_range all = {
            {is_topic, places.items[i].number}, 1, INT64_MAX, 0};
        struct posts posts = {0};
        if (!is_known(known, all.place) && !forum_read(session, all, &posts) &&
            !forum_lacks_it(session)) {
            return false;
        }
        for (int32_t n = 0; n < posts.count; n++) {
            if (post_is_own(session, &posts.items[n]) &&
                part_number_in(posts.items[n].text, mark) > 0) {
                *number = all.place.number;
            }
        }
    }
    return true;
}
