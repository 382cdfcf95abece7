/* The workers, and the requests that wait for one. A client has one request answered at
 * a time, so a heavy one takes one worker, and another is started for the rest. */
#ifndef DAEMON_WEB_POOL_H
#define DAEMON_WEB_POOL_H

#include "daemon/referee/core/token.h"
#include "daemon/web/routes.h"
#include "daemon/web/site.h"

struct pool;

struct pool *pool_open(struct web_site *site);

/* Refuses what waits, and lets each worker finish the request that it has. */
void pool_close(struct pool *pool);

/* False if that client has too many waiting. Call it between transactions. */
bool pool_add(struct pool *pool, struct evhttp_request *request, const char *client,
              const struct route *route, const struct link_token *token);

/* Ends idle workers. */
void pool_tend(struct pool *pool);

/* After a reload: each worker ends as soon as it is idle. */
void pool_renew(struct pool *pool);

#endif
