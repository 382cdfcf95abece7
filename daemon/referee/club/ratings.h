/* Elo ratings for the whole club. They are never stored, but worked out from the games.
 */
#ifndef DAEMON_REFEREE_CLUB_RATINGS_H
#define DAEMON_REFEREE_CLUB_RATINGS_H

#include "daemon/store/database/store.h"

enum { FIRST_RATING = 1500 };

struct rating {
    const char *address;
    int32_t points;
    int32_t games;
};

struct ratings {
    struct rating *items; /* best first */
    int32_t count;
};

struct ratings ratings_load(struct store *store, struct arena *arena);

/* NULL if the address has played no rated game. */
const struct rating *ratings_find(struct ratings ratings, const char *address);

/* What a player gains, and the other loses, by scoring 0, 1 or 2 halves of a game from
 * `lead` points ahead. */
int32_t rating_change(int32_t lead, int32_t halves);

#endif
