#include "daemon/forums/session.h"

#include <glib.h>
#include <stdlib.h>

#include "daemon/forums/api.h"
#include "daemon/os/service.h"
#include "daemon/transport/secret.h"

enum { LONGEST_WAIT = 60, MOST_WAITS = 3, LONGEST_EXCUSE = 300 };

bool session_open(struct forum_session *session, struct arena *arena,
                  const struct forum_settings *forum)
{
    const struct account *const account = &forum->account;
    *session = (struct forum_session){
        .arena = arena,
        .forum = forum,
        .api = forum->kind == FORUM_NODEBB ? &nodebb_api : &discourse_api,
        .http = http_open(account->ca_file, account->timeout),
        .answers = allocated(json_array()),
        .until = steady_now() + (int64_t)SESSION_SECONDS * 1000};
    session->key = secret_fetch(arena, account, &session->fault);
    if (session->key != NULL) {
        session->headers = session->api->headers(session);
    }
    return session->key != NULL;
}

void session_close(struct forum_session *session)
{
    http_close(session->http);
    json_decref(session->answers);
}

json_t *json_at(json_t *object, const char *path)
{
    for (;;) {
        const size_t length = strcspn(path, ".");
        object = json_object_getn(object, path, length);
        if (path[length] == '\0') {
            return object;
        }
        path += length + 1;
    }
}

int64_t number_at(json_t *object, const char *path)
{
    const json_t *const value = json_at(object, path);
    if (json_is_string(value)) {
        return strtoll(json_string_value(value), NULL, 10);
    }
    return json_is_true(value) ? 1 : json_integer_value(value);
}

const char *text_at(json_t *object, const char *path)
{
    const char *const text = json_string_value(json_at(object, path));
    return text != NULL ? text : "";
}

static bool is_surrogate(const char *escape, const char *third_digits)
{
    return escape[0] == '\\' && escape[1] == 'u' && g_ascii_tolower(escape[2]) == 'd' &&
           escape[3] != '\0' &&
           strchr(third_digits, g_ascii_tolower(escape[3])) != NULL &&
           g_ascii_isxdigit(escape[4]) && g_ascii_isxdigit(escape[5]);
}

/* A forum may cut an emoji in half, or keep a NUL. jansson would refuse the whole
 * answer, and one member's message would then stop every read. */
static json_t *read_json(struct bytes body)
{
    enum { ESCAPE = 6 };
    g_autofree char *text = g_utf8_make_valid(body.data, (gssize)body.length);
    for (char *at = text; (at = strchr(at, '\\')) != NULL && at[1] != '\0'; at += 2) {
        if (is_surrogate(at, "89ab") && is_surrogate(at + ESCAPE, "cdef")) {
            at += ESCAPE;
        } else if (is_surrogate(at, "89abcdef") || string_starts_with(at, "\\u0000")) {
            memcpy(at, "\\ufffd", ESCAPE); /* NOLINT: it is not the string's end */
        }
    }
    return json_loads(text, 0, NULL);
}

static void note_refusal(struct forum_session *session,
                         const struct http_response *response, json_t *answer)
{
    const char *words = json_string_value(json_array_get(json_at(answer, "errors"), 0));
    words = words != NULL ? words : text_at(answer, "status.message");
    if (response->status / 100 == 3) {
        words = "a redirection; set url to the address that a browser ends up at";
    }
    session->status = response->status;
    session->hold = response->retry_after;
    session->is_quota = session->hold > LONGEST_WAIT &&
                        string_equals(text_at(answer, "error_type"), "rate_limit");
    words = secret_hide(session->arena, words, session->key);
    /* They go in the middle of our own sentences. */
    const size_t length = strlen(words) - string_ends_with(words, ".");
    fault_set(&session->fault, "the forum answered %d%s%.*s", response->status,
              length > 0 ? ": " : "", (int)MIN(length, LONGEST_EXCUSE), words);
}

bool session_baffled(struct forum_session *session)
{
    session->status = 0;
    return FAIL(&session->fault, "the answer is not what %s gives; check kind and url",
                session->api->title);
}

json_t *session_send(struct forum_session *session, struct http_request request)
{
    request.url =
        string_format(session->arena, "%s%s", session->forum->url, request.url);
    for (int waits = 0;; waits++) {
        struct http_response response;
        session->status = 0;
        session->hold = 0;
        if (steady_now() > session->until) {
            fault_set(&session->fault, "the forum is too slow to finish in one visit");
            return NULL;
        }
        if (!http_send(session->http, session->arena, &request, &response,
                       &session->fault)) {
            return NULL;
        }
        json_t *const answer = read_json(response.body);
        json_array_append_new(session->answers, answer);
        if (http_succeeded(&response)) {
            return answer != NULL || session_baffled(session) ? answer : NULL;
        }
        note_refusal(session, &response, answer);
        if (response.status != 429 || session->hold == 0 ||
            session->hold > LONGEST_WAIT || waits == MOST_WAITS) {
            return NULL;
        }
        service_sleep(session->hold * 1000);
    }
}

json_t *session_get(struct forum_session *session, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *path = g_strdup_vprintf(format, values);
    va_end(values);
    return session_send(
        session, (struct http_request){.url = path, .headers = session->headers});
}

json_t *session_post(struct forum_session *session, const char *path, json_t *stolen)
{
    g_autofree char *body = allocated(json_dumps(allocated(stolen), JSON_COMPACT));
    json_decref(stolen);
    return session_send(
        session,
        (struct http_request){.url = path, .headers = session->headers, .json = body});
}

bool session_was_refused(const struct forum_session *session)
{
    const int32_t status = session->status;
    return status / 100 == 4 && status != 401 && status != 408 && status != 429;
}

bool session_found_nothing(const struct forum_session *session)
{
    return session->status == 403 || session->status == 404 || session->status == 410;
}

json_t *session_list(struct forum_session *session, json_t *answer, const char *path)
{
    json_t *const list = json_at(answer, path);
    return answer != NULL && (json_is_array(list) || session_baffled(session)) ? list
                                                                               : NULL;
}
