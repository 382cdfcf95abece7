#include "daemon/config/url.h"

#include <glib.h>
#include <strings.h>

#include "parser/text/text.h"

enum { LONGEST_URL = 2000 };

bool host_is_loopback(const char *host)
{
    return strcasecmp(host, "localhost") == 0 || string_equals(host, "::1") ||
           (g_hostname_is_ip_address(host) && string_starts_with(host, "127."));
}

bool url_check(const char *url, struct fault *fault)
{
    if (strlen(url) > LONGEST_URL) {
        return FAIL(fault, "the address is longer than %d characters", LONGEST_URL);
    }
    for (const char *at = url; *at != '\0'; at++) {
        if (!g_ascii_isgraph(*at) || *at == '\\') {
            return FAIL(fault, "the address has a space, a backslash or a letter "
                               "outside ASCII");
        }
    }
    g_autoptr(GUri) parts = g_uri_parse(url, G_URI_FLAGS_ENCODED, NULL);
    const char *const host = parts != NULL ? g_uri_get_host(parts) : NULL;
    if (host == NULL || *host == '\0') {
        return FAIL(fault, "write the whole address, like https://example.org/path");
    }
    if (g_uri_get_userinfo(parts) != NULL) {
        return FAIL(fault, "the address may not hold a user name or a password");
    }
    const char *const scheme = g_uri_get_scheme(parts);
    return string_equals(scheme, "https") ||
           (string_equals(scheme, "http") && host_is_loopback(host)) ||
           FAIL(fault,
                "the address must begin with https://, unless it is on localhost");
}
