/* A game's watchers: forums, webhooks and people, who get only its public reports. */
#ifndef DAEMON_REFEREE_PLAY_WATCHING_H
#define DAEMON_REFEREE_PLAY_WATCHING_H

#include "daemon/referee/core/posting.h"

/* Checks and stores a watcher of which only the address as typed, the kind and perhaps
 * the format are known, and fills in the rest. It is sent nothing yet. */
bool watching_add(struct loaded_game *loaded, struct watcher_row *watcher,
                  struct fault *fault);

/* Its two halves, between which the caller sets `game`. `name` is for the fault. */
bool watching_resolve(const struct transaction *transaction,
                      struct watcher_row *watcher, struct fault *fault);
bool watching_store(struct transaction *transaction, struct watcher_row *watcher,
                    const char *name, struct fault *fault);

/* A copy, with the host's usual webhook unless there are others or none is wanted. */
struct watcher_rows watching_with_usual(const struct transaction *transaction,
                                        struct watcher_rows given,
                                        bool has_own_webhooks);

/* watching_add for each, and then sends them the latest turn. After a fault, the
 * transaction must be abandoned. */
bool watching_begin(struct loaded_game *loaded, struct watcher_rows watchers,
                    struct fault *fault);

/* Whether the address, as it was typed or as it is stored, watches that game. It
 * becomes the one that is stored. */
bool watching_find(const struct transaction *transaction, int64_t game,
                   const char **address);

/* The address is as watching_find takes it. */
bool watching_end(struct loaded_game *loaded, const char *address, struct fault *fault);

/* The latest turn's public report. The game must have been replayed. */
void watching_post(struct loaded_game *loaded, struct watcher_rows watchers);
void watching_post_to_all(struct loaded_game *loaded);

/* Says who is awaited, to those whose channels carry reminders. */
void watching_remind(struct loaded_game *loaded);

#endif
