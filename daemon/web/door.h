/* Where each request arrives. It is refused, answered from memory, made a stream, or
 * left for a worker; nothing here takes long. */
#ifndef DAEMON_WEB_DOOR_H
#define DAEMON_WEB_DOOR_H

#include "daemon/web/pool.h"
#include "daemon/web/streams.h"

#define API_PATH "/api/v1/"

struct door {
    struct web_site *site;
    struct pool *pool;
    struct streams *streams;
    GHashTable *allowances;
    GHashTable *files;    /* the page's, by path, once asked for */
    int64_t club_version; /* of the database, when the club's page was put there */
};

void door_open(struct door *door, struct web_site *site);
void door_close(struct door *door);

/* libevent's callback. */
void door_admit(struct evhttp_request *request, void *door);

/* Call it several times a second. */
void door_tend(struct door *door);

/* Call it once the site has a new referee. */
void door_renew(struct door *door);

#endif
