/* The routes that need a game replayed. They know nothing of sockets. */
#ifndef DAEMON_WEB_ROUTES_H
#define DAEMON_WEB_ROUTES_H

#include <glib.h>

#include "daemon/referee/core/loaded_game.h"
#include "daemon/web/answer.h"

struct call {
    struct loaded_game *loaded; /* replayed; saved afterwards if the route writes */
    const struct wording *wording;
    int32_t seat; /* NONE for a spectator */
    GHashTable *query;
    struct bytes body;
    bool is_solo; /* no daemon keeps time, so there is no deadline */
};

struct route {
    const char *name; /* after /api/v1/ */
    struct answer (*answer)(const struct call *call);
    bool is_post;
    bool is_for_seats;
    bool writes;
};

/* NULL if there is none. */
const struct route *route_named(const char *name);

#endif
