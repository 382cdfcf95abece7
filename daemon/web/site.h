/* What the parts of the server share. */
#ifndef DAEMON_WEB_SITE_H
#define DAEMON_WEB_SITE_H

#include "daemon/referee/core/referee.h"
#include "daemon/web/connections.h"

struct web_site {
    struct referee *referee; /* replaced by a reload */
    struct event_base *base;
    struct connections *connections;
    bool is_solo; /* the game of `play --web` */
    /* The database's version when the streams were last told of it, or 0 to tell them
     * again. */
    int64_t told_version;
    struct fault failure; /* why the server must stop; empty while it need not */
};

#endif
