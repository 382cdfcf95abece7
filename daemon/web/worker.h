/* A child of the server, which answers one request at a time. All that replays a game
 * or waits for the database's lock happens in one, and so stalls no other request. */
#ifndef DAEMON_WEB_WORKER_H
#define DAEMON_WEB_WORKER_H

#include "daemon/referee/core/token.h"
#include "daemon/web/routes.h"

/* The query and the body follow it. Both ends are one program, forked. */
struct question_head {
    const struct route *route;
    struct link_token token;
    size_t query_length;
    size_t body_length;
};

enum { TYPE_SIZE = 60 };

/* The body follows it. */
struct answer_head {
    enum web_status status;
    char type[TYPE_SIZE];
    size_t length;
};

/* Answers what comes on the socket, until that is closed. */
void worker_run(struct referee *referee, int socket, bool is_solo);

#endif
