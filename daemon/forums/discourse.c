/* Discourse, where a private conversation is a topic that only its members can see. */
#include "daemon/forums/api.h"

#include <glib.h>
#include <inttypes.h>

#include "daemon/match/digest.h"

enum {
    POSTS_A_REQUEST = 20,
    REGULAR_POST = 1,
    MODERATOR_POST = 2,
    NEW_TOPIC_ACTION = 4
};

static const char *own_name(const struct forum_session *session)
{
    return http_escape(session->arena, session->forum->account.user);
}

static const char *const *headers(const struct forum_session *session)
{
    struct arena *const arena = session->arena;
    const char *const list[] = {
        string_format(arena, "Api-Key: %s", session->key),
        string_format(arena, "Api-Username: %s", session->forum->account.user),
        "Accept: application/json", NULL};
    return arena_copy(arena, list, COUNT_OF(list), sizeof *list);
}

static bool identify(struct forum_session *session, const char **user, bool *is_trusted)
{
    json_t *const answer = session_get(session, "/session/current.json");
    *user = text_at(answer, "current_user.username");
    *is_trusted = number_at(answer, "current_user.staff") != 0 ||
                  number_at(answer, "current_user.trust_level") >= 2;
    return answer != NULL;
}

static bool find_member(struct forum_session *session, const char *name,
                        int64_t *number)
{
    json_t *const answer =
        session_get(session, "/u/%s.json", http_escape(session->arena, name));
    *number = number_at(answer, "user.id");
    return answer != NULL && (*number != 0 || session_baffled(session));
}

static bool add_entries(struct forum_session *session, json_t *list, const char *number,
                        const char *title, struct entries *entries)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *const item = json_array_get(list, i);
        *ARENA_PUSH(session->arena, entries->items, entries->count) =
            (struct entry){.number = number_at(item, number),
                           .title = text_at(item, title),
                           .slug = text_at(item, "slug"),
                           .activity = number_at(item, "highest_post_number"),
                           .is_shared = number_at(item, "allowed_user_count") > 2};
    }
    return list != NULL;
}

static bool list_categories(struct forum_session *session, struct entries *categories)
{
    json_t *const list = session_list(
        session, session_get(session, "/categories.json?include_subcategories=true"),
        "category_list.categories");
    add_entries(session, list, "id", "name", categories);
    for (size_t i = 0; i < json_array_size(list); i++) {
        add_entries(session, json_at(json_array_get(list, i), "subcategory_list"), "id",
                    "name", categories);
    }
    return list != NULL;
}

static bool add_topics(struct forum_session *session, json_t *answer,
                       struct entries *topics)
{
    return add_entries(session, session_list(session, answer, "topic_list.topics"),
                       "id", "title", topics);
}

static bool list_conversations(struct forum_session *session, int32_t page,
                               struct entries *conversations)
{
    return add_topics(session,
                      session_get(session, "/topics/private-messages/%s.json?page=%d",
                                  own_name(session), page),
                      conversations);
}

static bool list_own(struct forum_session *session, bool topics, struct entries *places)
{
    if (!topics) {
        return add_topics(session,
                          session_get(session, "/topics/private-messages-sent/%s.json",
                                      own_name(session)),
                          places);
    }
    json_t *const answer =
        session_get(session, "/user_actions.json?offset=0&username=%s&filter=%d",
                    own_name(session), NEW_TOPIC_ACTION);
    return add_entries(session, session_list(session, answer, "user_actions"),
                       "topic_id", "title", places);
}

static bool list_queued(struct forum_session *session, struct posts *posts)
{
    json_t *const list = session_list(
        session, session_get(session, "/posts/%s/pending.json", own_name(session)),
        "pending_posts");
    for (size_t i = 0; i < json_array_size(list); i++) {
        ARENA_PUSH(session->arena, posts->items, posts->count)->text =
            text_at(json_array_get(list, i), "raw_text");
    }
    return list != NULL || forum_lacks_it(session);
}

static int64_t time_of(json_t *post)
{
    g_autoptr(GDateTime) time =
        g_date_time_new_from_iso8601(text_at(post, "created_at"), NULL);
    return time == NULL ? 0
                        : g_date_time_to_unix(time) * 1000 +
                              g_date_time_get_microsecond(time) / 1000;
}

static void add_post(struct forum_session *session, json_t *post, struct posts *posts)
{
    const int64_t type = number_at(post, "post_type");
    const char *const text = text_at(post, "raw");
    /* An edit within the grace period leaves the post's own version as it was. */
    const struct digest version = digest_of(string_bytes(text));
    *ARENA_PUSH(session->arena, posts->items, posts->count) = (struct post){
        .id = number_at(post, "id"),
        .author = text_at(post, "username"),
        .author_number = number_at(post, "user_id"),
        .time = time_of(post),
        .version = arena_string(session->arena, version.hex),
        .is_deleted = (type != REGULAR_POST && type != MODERATOR_POST) ||
                      number_at(post, "user_deleted") != 0 || *text == '\0' ||
                      *text_at(post, "deleted_at") != '\0',
        .text = text};
}

static bool read_posts(struct forum_session *session, struct post_range range,
                       struct posts *posts)
{
    const int64_t topic = range.place.number;
    json_t *const stream =
        session_list(session, session_get(session, "/t/%" PRId64 ".json", topic),
                     "post_stream.stream");
    for (size_t next = 0; next < json_array_size(stream);) {
        struct text query = text_new(session->arena);
        for (int count = 0;
             count < POSTS_A_REQUEST && next < json_array_size(stream);) {
            const int64_t id = json_integer_value(json_array_get(stream, next++));
            if (id >= range.first) {
                text_addf(&query, "&post_ids%%5B%%5D=%" PRId64, id);
                count++;
            }
        }
        if (query.length == 0) {
            break;
        }
        json_t *const list = session_list(
            session,
            session_get(session, "/t/%" PRId64 "/posts.json?include_raw=true%s", topic,
                        query.data),
            "post_stream.posts");
        if (list == NULL) {
            return false;
        }
        for (size_t i = 0; i < json_array_size(list); i++) {
            add_post(session, json_array_get(list, i), posts);
        }
    }
    return stream != NULL;
}

static bool is_private(struct forum_session *session, int64_t conversation,
                       int64_t member, bool *is_private)
{
    json_t *const topic = session_get(session, "/t/%" PRId64 ".json", conversation);
    if (session_list(session, topic, "post_stream.stream") == NULL) {
        return false;
    }
    json_t *const users = json_at(topic, "details.allowed_users");
    bool has_member = users == NULL;
    for (size_t i = 0; i < json_array_size(users); i++) {
        has_member |= number_at(json_array_get(users, i), "id") == member;
    }
    *is_private = string_equals(text_at(topic, "archetype"), "private_message") &&
                  has_member && json_array_size(users) <= 2 &&
                  json_array_size(json_at(topic, "details.allowed_groups")) == 0 &&
                  number_at(topic, "closed") == 0 &&
                  number_at(topic, "archived") == 0 &&
                  *text_at(topic, "deleted_at") == '\0';
    return true;
}

static json_t *body_of(const struct draft *draft)
{
    if (draft->place.number != 0) {
        return json_pack("{ss sI}", "raw", draft->text, "topic_id",
                         (json_int_t)draft->place.number);
    }
    return draft->place.is_topic
               ? json_pack("{ss ss sI}", "raw", draft->text, "title", draft->title,
                           "category", (json_int_t)draft->home)
               : json_pack("{ss ss ss ss}", "raw", draft->text, "title", draft->title,
                           "archetype", "private_message", "target_recipients",
                           draft->member);
}

static bool write_post(struct forum_session *session, const struct draft *draft,
                       struct posted *posted)
{
    json_t *const answer = session_post(session, "/posts.json", body_of(draft));
    *posted = (struct posted){.number = number_at(answer, "topic_id"),
                              .id = number_at(answer, "id"),
                              .time = time_of(answer),
                              .is_queued =
                                  string_equals(text_at(answer, "action"), "enqueued")};
    return answer != NULL &&
           (posted->is_queued || posted->number != 0 || session_baffled(session));
}

static bool upload(struct forum_session *session, const struct letter_file *file,
                   const char **address)
{
    const struct http_part parts[] = {
        {.name = "upload_type", .content = string_bytes("composer")},
        {.name = "synchronous", .content = string_bytes("true")},
        {"file", file->content, file->name, file->type}};
    json_t *const answer =
        session_send(session, (struct http_request){.url = "/uploads.json",
                                                    .headers = session->headers,
                                                    .parts = parts,
                                                    .part_count = COUNT_OF(parts)});

    *address = text_at(answer, "short_url");
    return answer != NULL || session_was_refused(session);
}

const struct forum_api discourse_api = {
    .title = "Discourse",
    .newcomer_advice = "give the account trust level 2 or more, or the forum will "
                       "limit its posts and messages",
    .headers = headers,
    .identify = identify,
    .find_member = find_member,
    .list_categories = list_categories,
    .list_conversations = list_conversations,
    .list_own = list_own,
    .list_queued = list_queued,
    .read = read_posts,
    .is_private = is_private,
    .write = write_post,
    .upload = upload};
