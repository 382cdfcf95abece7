#include "daemon/config/web_settings.h"

#include <glib.h>
#include <strings.h>

#include "daemon/config/values.h"

#define LOOPBACK "127.0.0.1"

/* None of these means anything to a mail client, a page or a forum's markup. */
#define URL_CHARACTERS                                                                 \
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_~:/[]%"

enum { LONGEST_URL = 200 };

bool endpoint_read(struct arena *arena, const char *written, struct endpoint *endpoint,
                   struct fault *fault)
{
    const char *const colon = strrchr(written, ':');
    const size_t length = colon == NULL ? 0 : (size_t)(colon - written);
    const size_t bracket = length > 2 && *written == '[' && colon[-1] == ']';
    const char *host = arena_substring(arena, written + bracket, length - 2 * bracket);
    if (colon == NULL || strcasecmp(host, "localhost") == 0) {
        host = LOOPBACK;
    }
    guint64 port = 0;
    if (!g_hostname_is_ip_address(host) || (strchr(host, ':') != NULL) != bracket ||
        !g_ascii_string_to_unsigned(colon == NULL ? written : colon + 1, 10, 0,
                                    UINT16_MAX, &port, NULL)) {
        return FAIL(fault, "write an address and a port, like " LOOPBACK
                           ":8080 or [::1]:8080");
    }
    *endpoint = (struct endpoint){host, (uint16_t)port};
    return true;
}

const char *endpoint_written(struct arena *arena, struct endpoint endpoint)
{
    return strchr(endpoint.host, ':') != NULL
               ? string_format(arena, "[%s]:%d", endpoint.host, endpoint.port)
               : string_format(arena, "%s:%d", endpoint.host, endpoint.port);
}

static bool read_url(struct arena *arena, const char *written, struct web_settings *web)
{
    size_t length = strlen(written);
    g_autofree char *scheme = NULL;
    g_autofree char *host = NULL;
    if (length > LONGEST_URL || strspn(written, URL_CHARACTERS) < length ||
        !g_uri_split_network(written, G_URI_FLAGS_NONE, &scheme, &host, NULL, NULL) ||
        *host == '\0' ||
        !(string_equals(scheme, "https") || string_equals(scheme, "http"))) {
        return false;
    }
    while (written[length - 1] == '/') {
        length--;
    }
    web->url = arena_substring(arena, written, length);
    const char *const authority = web->url + strlen(scheme) + strlen("://");
    web->path = authority + strcspn(authority, "/");
    return true;
}

bool web_settings_read(struct ini_section *section, const char *home,
                       struct web_settings *web, struct fault *fault)
{
    const char *url = NULL;
    const char *listen = LOOPBACK ":8080";
    struct fault cause;
    if (!ini_text(section, "url", &url, fault) ||
        !ini_text(section, "listen", &listen, fault) ||
        !ini_text(section, "ca-file", &web->ca_file, fault) ||
        !ini_finish(section, fault) || !ini_require(section, "url", fault)) {
        return false;
    }
    web->ca_file = from_home(section->arena, home, web->ca_file);
    if (!read_url(section->arena, url, web)) {
        return INI_FAIL(section, "url", fault,
                        "write the address that players open, like "
                        "https://games.example.org, with no ? or # part");
    }
    return endpoint_read(section->arena, listen, &web->listen, &cause) ||
           INI_FAIL(section, "listen", fault, "%s", cause.message);
}
