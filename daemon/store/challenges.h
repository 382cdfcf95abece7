/* Members' challenges, from the first word until the game starts. */
#ifndef DAEMON_STORE_CHALLENGES_H
#define DAEMON_STORE_CHALLENGES_H

#include "daemon/store/database/store.h"
#include "parser/stored/scenario.h"

struct armies {
    struct army *items;
    int32_t count;
};

struct challenge {
    int64_t id;
    const char *scenario;
    const char *players[2]; /* the challenger first */
    int32_t side;           /* the challenger's */
    bool double_blind;
    struct armies armies[2]; /* each player's own lists, kept only while it is open */
    const char *token_key;
    int64_t expires;
    uint32_t confirmed; /* a bit for each player */
    bool is_held;       /* the opponent has not yet been told of it */
    bool closed;
};

/* Sets the id, and forgets the lists of those that have lapsed by `now`. */
void challenges_add(struct store *store, struct challenge *challenge, int64_t now);
void challenges_save(struct store *store, const struct challenge *challenge);
bool challenges_load(struct store *store, struct arena *arena, int64_t id,
                     struct challenge *challenge);

/* The id of the latest that is open and that this opponent has yet to accept, or 0. */
int64_t challenges_awaiting(struct store *store, const char *opponent, int64_t now);

#endif
