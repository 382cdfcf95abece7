/* The live table's server: one process for all the connections, and a few workers. */
#ifndef DAEMON_WEB_SERVER_H
#define DAEMON_WEB_SERVER_H

#include "daemon/referee/core/referee.h"

struct web;

/* Takes the referee, even on a fault, when it gives NULL. Call service_start first.
 * `is_solo` is for `play --web`, which has no deadlines and ends with its terminal. */
struct web *web_open(struct referee *referee, struct endpoint listen, bool is_solo,
                     struct fault *fault);

/* Where it listens, with the port that it was given if it asked for any. */
struct endpoint web_endpoint(const struct web *web);

/* Until it is told to stop. */
bool web_run(struct web *web, struct fault *fault);
void web_close(struct web *web);

#endif
