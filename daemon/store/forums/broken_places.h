/* Topics and conversations that a forum fails on, while it answers for the rest. */
#ifndef DAEMON_STORE_FORUMS_BROKEN_PLACES_H
#define DAEMON_STORE_FORUMS_BROKEN_PLACES_H

#include "daemon/store/forums/forums.h"

struct broken_place {
    struct forum_place place;
    int64_t game;  /* whose deadlines it holds, or 0 */
    int64_t since; /* the first read that failed on it */
};

struct broken_places {
    struct broken_place *items;
    int32_t count;
};

struct broken_places broken_places_load(struct store *store, struct arena *arena,
                                        const char *forum);
void broken_places_save(struct store *store, const char *forum,
                        const struct broken_place *broken);
void broken_places_clear(struct store *store, const char *forum);

/* Whether one may have unread orders of the game's players. */
bool broken_places_hold(struct store *store, int64_t game);

#endif
