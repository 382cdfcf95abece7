/* Requests to web services. Each blocks, so the daemon makes them in an errand.
 * Certificates are verified, and redirections are not followed, since they would take a
 * key elsewhere. No fault holds a path, a header or a body. */
#ifndef DAEMON_TRANSPORT_HTTP_H
#define DAEMON_TRANSPORT_HTTP_H

#include "parser/text/fault.h"
#include "parser/text/text.h"

enum { HTTP_LONGEST_WAIT = 60 * 60 };

/* Keeps its connection from one request to the next. */
struct http;

/* `ca_file` is NULL for the system's authorities. `timeout` is for a whole request, in
 * seconds. */
struct http *http_open(const char *ca_file, int64_t timeout);
void http_close(struct http *http);

/* From now on, as a browser does. */
void http_keep_cookies(struct http *http);

/* Of a multipart form. A plain field has no file name and no type. */
struct http_part {
    const char *name;
    struct bytes content;
    const char *file_name;
    const char *type;
};

/* A POST if it has `json` or parts, or else a GET. */
struct http_request {
    const char *url;            /* must pass url_check */
    const char *const *headers; /* "Name: value", closed by NULL; may be NULL */
    const char *json;
    const struct http_part *parts;
    int32_t part_count;
};

struct http_response {
    int32_t status;
    struct bytes body;   /* a NUL follows it */
    int64_t retry_after; /* seconds, at most HTTP_LONGEST_WAIT; 0 if it did not say */
};

/* True if a whole answer came, whatever its status. */
bool http_send(struct http *http, struct arena *arena,
               const struct http_request *request, struct http_response *response,
               struct fault *fault);

static inline bool http_succeeded(const struct http_response *response)
{
    return response->status >= 200 && response->status < 300;
}

/* For a piece of a path or a query. */
const char *http_escape(struct arena *arena, const char *text);

#endif
