/* What a request is answered with. */
#ifndef DAEMON_WEB_ANSWER_H
#define DAEMON_WEB_ANSWER_H

#include <jansson.h>

#include "daemon/wording/templates.h"

enum web_status {
    WEB_OK = 200,
    WEB_NOT_MODIFIED = 304,
    WEB_BAD_REQUEST = 400,
    WEB_UNAUTHORIZED = 401,
    WEB_FORBIDDEN = 403,
    WEB_NOT_FOUND = 404,
    WEB_WRONG_METHOD = 405,
    WEB_CONFLICT = 409,
    WEB_TOO_MANY = 429,
    WEB_UNAVAILABLE = 503,
};

#define JSON_TYPE "application/json"

struct answer {
    enum web_status status;
    const char *type;
    struct bytes body;
};

/* Takes `value`. */
struct answer answer_json(struct arena *arena, enum web_status status, json_t *value);

/* {"error": NAME, "message": the sentence `web.error.NAME`}, from a name and blanks as
 * SAY takes a key and blanks. */
#define ERROR_JSON(wording, ...)                                                       \
    error_json(wording, (const char *const[]){__VA_ARGS__, NULL})
json_t *error_json(const struct wording *wording, const char *const *list);

#define REFUSAL(wording, status, ...)                                                  \
    answer_json((wording)->arena, status, ERROR_JSON(wording, __VA_ARGS__))

#endif
