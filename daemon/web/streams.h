/* Server-sent events: tells each open page when what its reader may know has changed.
 */
#ifndef DAEMON_WEB_STREAMS_H
#define DAEMON_WEB_STREAMS_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/referee/core/token.h"
#include "daemon/web/site.h"

struct streams;

struct streams *streams_open(struct web_site *site);
void streams_close(struct streams *streams);

/* `loaded` is what the token opens. If there are too many streams, the oldest of the
 * link that has most is ended. */
void streams_add(struct streams *streams, struct evhttp_request *request,
                 const struct loaded_game *loaded, const struct link_token *token);

/* Cheap unless some process has changed the database. Ends revoked links' streams. */
void streams_tend(struct streams *streams);

#endif
