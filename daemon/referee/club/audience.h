/* Changing who watches a series once it has begun. Each change reaches its games under
 * way too. After a fault, the transaction must be abandoned. */
#ifndef DAEMON_REFEREE_CLUB_AUDIENCE_H
#define DAEMON_REFEREE_CLUB_AUDIENCE_H

#include "daemon/referee/club/series.h"

/* The watcher is as watching_add takes it. It is sent the tables. */
bool series_watch(struct loaded_series *series, struct watcher_row watcher,
                  struct fault *fault);

/* The address is as watching_end takes it. */
bool series_unwatch(struct loaded_series *series, const char *address,
                    struct fault *fault);

#endif
