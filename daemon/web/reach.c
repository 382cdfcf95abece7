#include "daemon/web/reach.h"

#include "daemon/config/url.h"
#include "daemon/transport/http.h"
#include "daemon/web/door.h"

enum { PATIENCE_SECONDS = 15 };

bool reach_table(struct arena *arena, const struct referee *referee, const char *url,
                 struct fault *fault)
{
    /* A proxy that drops this header would pass every other trial. */
    static const char *const headers[] = {"Authorization: Bearer none", NULL};
    struct http *const http = http_open(referee->config.web.ca_file, PATIENCE_SECONDS);
    const struct http_request request = {
        .url = string_format(arena, "%s" API_PATH "referee", url), .headers = headers};
    struct http_response response;
    const bool answered = http_send(http, arena, &request, &response, fault);
    http_close(http);
    if (!answered) {
        return false;
    }
    json_t *const about = json_loadb(response.body.data, response.body.length, 0, NULL);
    const char *key = NULL;
    int was_sent_token = 0;
    bool is_ours = false;
    if (json_unpack(about, "{ss sb}", "signing_key", &key, "authorization",
                    &was_sent_token) != 0) {
        fault_set(fault, "something else answers there, with status %d",
                  response.status);
    } else if (!string_equals(key, signer_public_key(referee->signer))) {
        fault_set(fault, "another home's live table answers there");
    } else {
        is_ours = was_sent_token ||
                  FAIL(fault, "the Authorization header is dropped on the way");
    }
    json_decref(about);
    return is_ours;
}

const char *reach_own_url(struct arena *arena, struct endpoint listen)
{
    if (string_equals(listen.host, "0.0.0.0") || string_equals(listen.host, "::")) {
        listen.host = *listen.host == ':' ? "::1" : "127.0.0.1";
    }
    return listen.port != 0 && host_is_loopback(listen.host)
               ? string_format(arena, "http://%s", endpoint_written(arena, listen))
               : NULL;
}
