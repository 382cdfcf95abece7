#include "daemon/transport/http.h"

#include <glib.h>

#include <late/curl.h>

#include "daemon/config/url.h"
#include "daemon/os/version.h"

enum { LIMIT_ANSWER_BYTES = 16 * 1024 * 1024 };

struct http {
    CURL *curl;
    char *ca_file;
    long timeout;
};

struct http *http_open(const char *ca_file, int64_t timeout)
{
    struct http *const http = g_new(struct http, 1);
    *http = (struct http){allocated(curl_easy_init()), g_strdup(ca_file), timeout};
    return http;
}

void http_close(struct http *http)
{
    curl_easy_cleanup(http->curl);
    g_free(http->ca_file);
    g_free(http);
}

void http_keep_cookies(struct http *http)
{
    /* Any line, even a comment, starts the jar, which outlasts a reset. A reset would
     * leak the usual empty CURLOPT_COOKIEFILE. */
    curl_easy_setopt(http->curl, CURLOPT_COOKIELIST, "#");
}

static size_t take_bytes(char *data, size_t size, size_t count, void *context)
{
    struct text *const body = context;
    if (body->length + size * count > LIMIT_ANSWER_BYTES) {
        return 0;
    }
    text_add_bytes(body, data, size * count);
    return size * count;
}

static void prepare(const struct http *http, const char *url, struct text *body)
{
    CURL *const curl = http->curl;
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(curl, CURLOPT_USERAGENT, "fieldpost/" FIELDPOST_VERSION);
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, http->timeout);
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, body);
    if (http->ca_file != NULL) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, http->ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    /* What is in clear is for this machine alone. */
    if (g_ascii_strncasecmp(url, "http:", strlen("http:")) == 0) {
        curl_easy_setopt(curl, CURLOPT_NOPROXY, "*");
    }
}

static struct curl_slist *list_headers(const struct http_request *request)
{
    struct curl_slist *list = allocated(curl_slist_append(NULL, "Expect:"));
    if (request->json != NULL) {
        list = allocated(curl_slist_append(list, "Content-Type: application/json"));
    }
    for (const char *const *at = request->headers; at != NULL && *at != NULL; at++) {
        list = allocated(curl_slist_append(list, *at));
    }
    return list;
}

static curl_mime *make_form(CURL *curl, const struct http_request *request)
{
    curl_mime *const form = allocated(curl_mime_init(curl));
    for (int32_t i = 0; i < request->part_count; i++) {
        const struct http_part *const given = &request->parts[i];
        curl_mimepart *const part = allocated(curl_mime_addpart(form));
        curl_mime_name(part, given->name);
        curl_mime_data(part, given->content.data, given->content.length);
        curl_mime_filename(part, given->file_name);
        curl_mime_type(part, given->type);
    }
    return form;
}

/* On a kept connection that dies unanswered, libcurl sends the request again by itself,
 * and a post would be doubled. */
static void add_body(CURL *curl, const struct http_request *request, curl_mime *form)
{
    if (request->json != NULL) {
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->json);
    } else if (request->part_count > 0) {
        curl_easy_setopt(curl, CURLOPT_MIMEPOST, form);
    } else {
        return;
    }
    curl_easy_setopt(curl, CURLOPT_FRESH_CONNECT, 1L);
}

static void describe_answer(CURL *curl, struct http_response *response)
{
    long status = 0;
    curl_off_t wait = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &wait);
    response->status = (int32_t)status;
    response->retry_after = CLAMP(wait, 0, HTTP_LONGEST_WAIT);
}

/* libcurl's fuller messages hold timings, and so would make each failure news. */
static const char *cause_of(CURLcode code)
{
    switch (code) {
    case CURLE_WRITE_ERROR:
        return "the answer is larger than 16 MB";
    case CURLE_OPERATION_TIMEDOUT:
        return "the server did not answer in time";
    case CURLE_COULDNT_CONNECT:
        return "cannot connect to the server";
    case CURLE_PEER_FAILED_VERIFICATION:
        return "the server's certificate is not trusted, or is for another name";
    default:
        return curl_easy_strerror(code);
    }
}

bool http_send(struct http *http, struct arena *arena,
               const struct http_request *request, struct http_response *response,
               struct fault *fault)
{
    *response = (struct http_response){.body = string_bytes("")};
    if (!url_check(request->url, fault)) {
        return false;
    }
    for (const char *const *at = request->headers; at != NULL && *at != NULL; at++) {
        if (strpbrk(*at, "\r\n") != NULL) {
            return FAIL(fault, "a header would hold a line break");
        }
    }
    struct text body = text_new(arena);
    struct curl_slist *const headers = list_headers(request);
    curl_mime *const form = make_form(http->curl, request);
    prepare(http, request->url, &body);
    curl_easy_setopt(http->curl, CURLOPT_HTTPHEADER, headers);
    add_body(http->curl, request, form);
    const CURLcode code = curl_easy_perform(http->curl);
    describe_answer(http->curl, response);
    response->body = text_bytes(&body);
    curl_easy_reset(http->curl);
    curl_mime_free(form);
    curl_slist_free_all(headers);
    return code == CURLE_OK || FAIL(fault, "%s", cause_of(code));
}

const char *http_escape(struct arena *arena, const char *text)
{
    g_autofree char *escaped = g_uri_escape_string(text, NULL, FALSE);
    return arena_string(arena, escaped);
}
