/* [web]: where the live table is. */
#ifndef DAEMON_CONFIG_WEB_SETTINGS_H
#define DAEMON_CONFIG_WEB_SETTINGS_H

#include "parser/ini/ini.h"

struct endpoint {
    const char *host; /* an IP address */
    uint16_t port;    /* 0 for any that is free */
};

struct web_settings {
    const char *url;  /* with no final slash; NULL if there is no live table */
    const char *path; /* of the url: "" or "/club" */
    struct endpoint listen;
    const char *ca_file; /* for `doctor`; NULL for the system's authorities */
};

bool web_settings_read(struct ini_section *section, const char *home,
                       struct web_settings *web, struct fault *fault);

/* "127.0.0.1:8080", "[::1]:8080", "localhost:8080", or a port alone for loopback. */
bool endpoint_read(struct arena *arena, const char *written, struct endpoint *endpoint,
                   struct fault *fault);
const char *endpoint_written(struct arena *arena, struct endpoint endpoint);

#endif
