/* A game's watchers: forums, webhooks and people, who get only its public reports. */
#ifndef DAEMON_REFEREE_PLAY_WATCHING_H
#define DAEMON_REFEREE_PLAY_WATCHING_H

#include "daemon/referee/core/posting.h"

/* Checks a watcher of which only the address as typed, the kind and perhaps the format
 * are known, and fills in what its channel decides. */
bool watching_resolve(const struct transaction *transaction,
                      struct watcher_row *watcher, struct fault *fault);

/* Resolves and stores it, and sends it nothing yet. The game must be stored. */
bool watching_add(struct loaded_game *loaded, struct watcher_row *watcher,
                  struct fault *fault);

/* The latest turn's public report. The game must have been replayed. */
void watching_post(struct loaded_game *loaded, struct watcher_rows watchers);
void watching_post_to_all(struct loaded_game *loaded);

#endif
