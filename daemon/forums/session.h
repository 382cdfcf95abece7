/* One visit to a forum's API. Every request blocks. */
#ifndef DAEMON_FORUMS_SESSION_H
#define DAEMON_FORUMS_SESSION_H

#include <jansson.h>

#include "daemon/config/forum_settings.h"
#include "daemon/transport/http.h"

/* A visit asks for nothing more after the first of these; the second is the longest
 * that its last requests can then take. */
enum { SESSION_SECONDS = 10 * 60, SESSION_MOST_SECONDS = 2 * SESSION_SECONDS };

struct forum_session {
    struct arena *arena;
    const struct forum_settings *forum;
    const struct forum_api *api;
    struct http *http;
    const char *const *headers;
    const char *key;
    json_t *answers; /* every one lives until the session is closed */
    int64_t until;

    /* Of the last request that failed. */
    struct fault fault;
    int32_t status; /* 0 if no answer came, or none that made sense */
    int64_t hold;   /* the seconds for which the forum asked to be left alone, or 0 */
    bool is_quota;  /* the hold is only for one kind of post, such as new messages a day
                     */
};

/* Close it even if it fails to open. */
bool session_open(struct forum_session *session, struct arena *arena,
                  const struct forum_settings *forum);
void session_close(struct forum_session *session);

/* These give the answer's JSON, or NULL. A short Retry-After is waited out. */
json_t *session_get(struct forum_session *session, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
json_t *session_post(struct forum_session *session, const char *path, json_t *stolen);

/* The request's `url` is only a path. */
json_t *session_send(struct forum_session *session, struct http_request request);

/* The forum understood the last request, and said no. */
bool session_was_refused(const struct forum_session *session);

/* The same, since the thing asked for is gone or is not the referee's to see. */
bool session_found_nothing(const struct forum_session *session);

/* The array at a path such as "response.rooms", or else a failure. An answer that lacks
 * it must never pass for an empty one. `answer` may be NULL, after a failure. */
json_t *session_list(struct forum_session *session, json_t *answer, const char *path);

/* Fails for an answer that is not what this kind of forum gives. */
bool session_baffled(struct forum_session *session);

/* NULL, 0 or "" if it is not there. A number may be written as a string or a flag. */
json_t *json_at(json_t *object, const char *path);
int64_t number_at(json_t *object, const char *path);
const char *text_at(json_t *object, const char *path);

#endif
