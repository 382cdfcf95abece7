/* The games that say how good two people are. */
#ifndef DAEMON_STORE_CLUB_DUELS_H
#define DAEMON_STORE_CLUB_DUELS_H

#include "daemon/store/database/store.h"

struct duel {
    const char *players[2]; /* by side */
    int32_t winner;         /* a side, or NONE */
};

struct duels {
    struct duel *items;
    int32_t count;
};

/* In the order of their ending: each game that one person played out against another,
 * with no substitute and no forfeit. `bot` is the address that is no person's. */
struct duels duels_finished(struct store *store, struct arena *arena, const char *bot);

#endif
