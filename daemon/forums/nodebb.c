/* NodeBB, where a private conversation is a chat room, and a member goes by the slug in
 * their page's address. */
#include "daemon/forums/api.h"

#include <glib.h>
#include <inttypes.h>

#include "daemon/transport/secret.h"

enum { ROOMS_A_PAGE = 50, LONGEST_ROOM_NAME = 50 };

static const char *const *header_list(struct arena *arena, const char *name,
                                      const char *value)
{
    const char *const list[] = {string_format(arena, "%s%s", name, value), NULL};
    return arena_copy(arena, list, COUNT_OF(list), sizeof *list);
}

static const char *const *headers(const struct forum_session *session)
{
    return header_list(session->arena, "Authorization: Bearer ", session->key);
}

static bool identify(struct forum_session *session, const char **user, bool *is_trusted)
{
    json_t *const answer = session_get(session, "/api/self");
    *user = text_at(answer, "userslug");
    *is_trusted = number_at(answer, "isAdminOrGlobalModeratorOrModerator") != 0;
    return answer != NULL;
}

static bool find_member(struct forum_session *session, const char *name,
                        int64_t *number)
{
    json_t *const answer =
        session_get(session, "/api/user/%s", http_escape(session->arena, name));
    *number = number_at(answer, "uid");
    return answer != NULL && (*number != 0 || session_baffled(session));
}

static bool add_entries(struct forum_session *session, json_t *list, const char *number,
                        const char *title, struct entries *entries)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *const item = json_array_get(list, i);
        /* As "2/general-discussion". */
        const char *const slug = strchr(text_at(item, "slug"), '/');
        if (number_at(item, number) > 0) {
            *ARENA_PUSH(session->arena, entries->items, entries->count) =
                (struct entry){.number = number_at(item, number),
                               .title = text_at(item, title),
                               .slug = slug != NULL ? slug + 1 : "",
                               .activity = number_at(item, "messageCount"),
                               .is_shared = number_at(item, "userCount") > 2};
        }
    }
    return list != NULL;
}

static bool list_categories(struct forum_session *session, struct entries *categories)
{
    json_t *const answer = session_get(session, "/api/v3/categories");
    return add_entries(session, session_list(session, answer, "response.categories"),
                       "cid", "name", categories);
}

static json_t *rooms_on(struct forum_session *session, int32_t page)
{
    return session_list(session,
                        session_get(session, "/api/v3/chats?start=%d&perPage=%d",
                                    page * ROOMS_A_PAGE, ROOMS_A_PAGE),
                        "response.rooms");
}

static bool list_conversations(struct forum_session *session, int32_t page,
                               struct entries *conversations)
{
    return add_entries(session, rooms_on(session, page), "roomId", "roomName",
                       conversations);
}

static bool list_own(struct forum_session *session, bool topics, struct entries *places)
{
    if (!topics) {
        return list_conversations(session, 0, places);
    }
    json_t *const answer =
        session_get(session, "/api/user/%s/topics",
                    http_escape(session->arena, session->forum->account.user));
    return add_entries(session, session_list(session, answer, "topics"), "tid", "title",
                       places);
}

static bool list_queued(struct forum_session *session, struct posts *posts)
{
    for (int64_t page = 1, pages = 1; page <= pages; page++) {
        json_t *const answer =
            session_get(session, "/api/post-queue?page=%" PRId64, page);
        json_t *const list = session_list(session, answer, "posts");
        if (list == NULL) {
            return forum_lacks_it(session);
        }
        for (size_t i = 0; i < json_array_size(list); i++) {
            json_t *const item = json_array_get(list, i);
            const struct post post = {.author = text_at(item, "user.userslug"),
                                      .text = text_at(item, "data.content")};
            /* A moderator sees everyone's. */
            if (post_is_own(session, &post)) {
                *ARENA_PUSH(session->arena, posts->items, posts->count) = post;
            }
        }
        pages = number_at(answer, "pagination.pageCount");
    }
    return true;
}

/* Lists have only HTML, so what a member typed takes a request of its own. */
static bool add_post(struct forum_session *session, struct post_range range,
                     json_t *item, struct posts *posts)
{
    const bool is_topic = range.place.is_topic;
    const int64_t edited = number_at(item, "edited");
    struct post post = {
        .id = number_at(item, is_topic ? "pid" : "messageId"),
        .author = text_at(item, is_topic ? "user.userslug" : "fromUser.userslug"),
        .author_number = number_at(item, is_topic ? "uid" : "fromuid"),
        .time = number_at(item, "timestamp"),
        .is_deleted = number_at(item, "deleted") != 0 || number_at(item, "system") != 0,
        .text = ""};
    post.version =
        string_format(session->arena, "%" PRId64 " %d", edited, post.is_deleted);
    if (post.id < range.first) {
        return true;
    }
    if (post_is_own(session, &post)) {
        post.text = text_at(item, "content");
    } else if (!post.is_deleted && range.first_unread != INT64_MAX &&
               (post.id >= range.first_unread || edited != 0)) {
        json_t *const typed =
            is_topic ? session_get(session, "/api/v3/posts/%" PRId64 "/raw", post.id)
                     : session_get(session,
                                   "/api/v3/chats/%" PRId64 "/messages/%" PRId64 "/raw",
                                   range.place.number, post.id);
        if (typed == NULL && !forum_lacks_it(session)) {
            return false;
        }
        if (typed != NULL && json_at(typed, "response.content") == NULL) {
            return session_baffled(session);
        }
        post.text = text_at(typed, "response.content");
        post.is_deleted = typed == NULL;
    }
    *ARENA_PUSH(session->arena, posts->items, posts->count) = post;
    return true;
}

/* Both are read from the latest back, so that what comes meanwhile shifts none out of
 * sight. A topic's first post heads its first page even so. A post that a moderator has
 * passed keeps the place of its writing, so a topic that has grown is read whole. */
static bool read_posts(struct forum_session *session, struct post_range range,
                       struct posts *posts)
{
    const bool is_topic = range.place.is_topic;
    const int64_t number = range.place.number;
    size_t seen = 0;
    /* Each page that is read counts as a view of the topic, but this does not. */
    if (is_topic && range.activity != 0 && range.first == range.first_unread) {
        json_t *const topic = session_get(session, "/api/v3/topics/%" PRId64, number);
        posts->activity = number_at(topic, "response.postcount");
        if (topic == NULL || posts->activity == range.activity) {
            return topic != NULL;
        }
    }
    for (int64_t page = 1;; page++) {
        json_t *const answer =
            is_topic
                ? session_get(session,
                              "/api/topic/%" PRId64
                              "?sort=newest_to_oldest&page=%" PRId64,
                              number, page)
                : session_get(session, "/api/v3/chats/%" PRId64 "/messages?start=%zu",
                              number, seen);
        json_t *const list =
            session_list(session, answer, is_topic ? "posts" : "response.messages");
        if (page == 1) {
            posts->activity = number_at(answer, "postcount");
        }
        const bool has_grown = is_topic && posts->activity != range.activity;
        bool is_last = json_array_size(list) == 0 ||
                       (is_topic && page >= number_at(answer, "pagination.pageCount"));
        for (size_t i = 0; i < json_array_size(list); i++, seen++) {
            json_t *const item = json_array_get(list, i);
            const int64_t id = number_at(item, is_topic ? "pid" : "messageId");
            is_last |= !has_grown && id > 0 && id < range.first &&
                       id != number_at(answer, "mainPid");
            if (!add_post(session, range, item, posts)) {
                return false;
            }
        }
        if (is_last) {
            return list != NULL;
        }
    }
}

static bool includes(json_t *users, int64_t member)
{
    for (size_t i = 0; i < json_array_size(users); i++) {
        if (number_at(json_array_get(users, i), "uid") == member) {
            return true;
        }
    }
    return false;
}

static bool is_private(struct forum_session *session, int64_t conversation,
                       int64_t member, bool *is_private)
{
    json_t *const room = session_get(session, "/api/v3/chats/%" PRId64, conversation);
    json_t *const users = session_list(session, room, "response.users");
    *is_private = number_at(room, "response.public") == 0 &&
                  number_at(room, "response.userCount") == 2 && includes(users, member);
    return users != NULL;
}

/* An earlier try may have made the room, and never heard so. */
static bool open_room(struct forum_session *session, const struct draft *draft,
                      int64_t *number)
{
    json_t *const rooms = rooms_on(session, 0);
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        json_t *const room = json_array_get(rooms, i);
        if (number_at(room, "messageCount") == 0 && number_at(room, "userCount") == 2 &&
            includes(json_at(room, "users"), draft->home) &&
            string_equals(text_at(room, "roomName"), draft->title)) {
            *number = number_at(room, "roomId");
            return true;
        }
    }
    g_autofree char *name = g_utf8_substring(
        draft->title, 0, MIN(g_utf8_strlen(draft->title, -1), LONGEST_ROOM_NAME));
    json_t *const room =
        rooms == NULL
            ? NULL
            : session_post(session, "/api/v3/chats",
                           json_pack("{s[I] ss}", "uids", (json_int_t)draft->home,
                                     "roomName", name));
    *number = number_at(room, "response.roomId");
    return room != NULL && (*number != 0 || session_baffled(session));
}

static bool write_post(struct forum_session *session, const struct draft *draft,
                       struct posted *posted)
{
    struct arena *const arena = session->arena;
    *posted = (struct posted){.number = draft->place.number};
    json_t *answer = NULL;
    if (!draft->place.is_topic) {
        if (posted->number == 0 && !open_room(session, draft, &posted->number)) {
            return false;
        }
        answer = session_post(
            session, string_format(arena, "/api/v3/chats/%" PRId64, posted->number),
            json_pack("{ss}", "message", draft->text));
        posted->id = number_at(answer, "response.messageId");
    } else if (posted->number != 0) {
        answer = session_post(
            session, string_format(arena, "/api/v3/topics/%" PRId64, posted->number),
            json_pack("{ss}", "content", draft->text));
        posted->id = number_at(answer, "response.pid");
    } else {
        answer = session_post(session, "/api/v3/topics",
                              json_pack("{sI ss ss}", "cid", (json_int_t)draft->home,
                                        "title", draft->title, "content", draft->text));
        posted->number = number_at(answer, "response.tid");
        posted->id = number_at(answer, "response.mainPid");
    }
    posted->time = number_at(answer, "response.timestamp");
    posted->is_queued = number_at(answer, "response.queued") != 0;
    return answer != NULL &&
           (posted->is_queued || posted->id != 0 || session_baffled(session));
}

static bool fetch_form_token(struct forum_session *browser)
{
    json_t *const config = session_get(browser, "/api/config");
    browser->headers =
        header_list(browser->arena, "x-csrf-token: ", text_at(config, "csrf_token"));
    return config != NULL;
}

/* NodeBB takes no upload with a key, so this logs in as a browser would. */
static json_t *upload_as_browser(struct forum_session *browser,
                                 const struct letter_file *file)
{
    const struct http_part part = {"files[]", file->content, file->name, file->type};
    json_t *login = json_pack("{ss ss}", "username", browser->forum->account.user,
                              "password", browser->key);
    if (!fetch_form_token(browser)) {
        json_decref(login);
        return NULL;
    }
    if (session_post(browser, "/api/v3/utilities/login", login) == NULL ||
        !fetch_form_token(browser)) {
        return NULL;
    }
    return session_send(browser, (struct http_request){.url = "/api/post/upload",
                                                       .headers = browser->headers,
                                                       .parts = &part,
                                                       .part_count = 1});
}

static bool upload(struct forum_session *session, const struct letter_file *file,
                   const char **address)
{
    const struct account *const account = &session->forum->password;
    struct forum_session browser = *session;
    *address = "";
    browser.headers = NULL;
    browser.key = secret_fetch(session->arena, account, &session->fault);
    if (browser.key == NULL) {
        return true;
    }
    browser.http = http_open(account->ca_file, account->timeout);
    http_keep_cookies(browser.http);
    json_t *const answer = upload_as_browser(&browser, file);
    http_close(browser.http);
    *address = text_at(json_array_get(json_at(answer, "response.images"), 0), "url");
    session->fault = browser.fault;
    session->status = browser.status;
    session->hold = browser.hold;
    /* It answers 500 to a file that it will not take. */
    return answer != NULL || session_was_refused(session) || session->status == 401 ||
           session->status == 500;
}

const struct forum_api nodebb_api = {.title = "NodeBB",
                                     .newcomer_advice =
                                         "make the account a Global Moderator, or the "
                                         "forum may queue and delay its posts",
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
