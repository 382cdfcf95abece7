/* The watchers table: every place that gets a game's public reports. */
#ifndef DAEMON_STORE_WATCHERS_H
#define DAEMON_STORE_WATCHERS_H

#include "daemon/store/database/store.h"

/* These numbers are stored. */
enum watcher_kind { WATCHER_FORUM = 0, WATCHER_WEBHOOK = 1, WATCHER_PERSON = 2 };

struct watcher_row {
    int64_t game;        /* or a series, as series_as_game gives it */
    const char *address; /* on any channel; the host may be shown it */
    enum watcher_kind kind;
    const char *format;
    const char *secret; /* what else its channel needs to reach it, or NULL */
    int32_t first_turn; /* the first that it was sent */
    const char *thread; /* random, for its letters' ids */
    const char *state;  /* for a series, the id of its first post; NULL at first */
};

struct watcher_rows {
    struct watcher_row *items;
    int32_t count;
};

/* "forum", "webhook" or "person" */
const char *watcher_kind_name(enum watcher_kind kind);

void watchers_add(struct store *store, const struct watcher_row *watcher);

/* Oldest first. */
struct watcher_rows watchers_of(struct store *store, struct arena *arena, int64_t game);
struct watcher_rows watchers_as_person(struct store *store, struct arena *arena,
                                       const char *address);

/* Whatever the address's case. NULL if it does not watch that game. */
const struct watcher_row *watchers_find(struct store *store, struct arena *arena,
                                        int64_t game, const char *address);
void watchers_set_state(struct store *store, int64_t game, const char *address,
                        const char *state);

/* With the posts that are still waiting for it. */
void watchers_remove(struct store *store, int64_t game, const char *address);

#endif
