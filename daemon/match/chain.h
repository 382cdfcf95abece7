/* A game's keys, seals, stamps and dice, as docs/ledger.md defines them. */
#ifndef DAEMON_MATCH_CHAIN_H
#define DAEMON_MATCH_CHAIN_H

#include "daemon/match/digest.h"
#include "rules/base/limits.h"
#include "rules/vocabulary/dice.h"

struct key_chain {
    struct digest seed;
    struct digest *keys; /* keys[0] is the commitment */
    int32_t last_turn;   /* of those whose keys are there */
};

/* What everyone learns of a turn once it is resolved. Turn 0's key is the commitment.
 */
struct turn_hashes {
    struct digest key;
    struct digest seal;
    struct digest stamp;
};

struct key_chain *chain_new(struct arena *arena, const struct digest *seed);

/* Only as far as a turn whose key is known, which spares most of the hashing. */
struct key_chain *chain_up_to(struct arena *arena, const struct digest *seed,
                              int32_t turn, const struct digest *key);

struct digest chain_secret(const struct key_chain *chain, int32_t turn);

struct digest chain_seal(struct arena *arena, const struct digest *secret,
                         const char *orders);

/* Before turn 0, the commitment stands for the previous stamp. */
struct turn_hashes chain_hashes(struct arena *arena, const struct digest *key,
                                const struct digest *secret,
                                const struct digest *previous_stamp, const char *orders,
                                const char *salt);
struct digest stamp_after(struct arena *arena, const struct digest *previous_stamp,
                          const struct digest *seal, const char *salt);

/* One turn's two streams of dice. */
struct roller {
    struct keyed_hash *streams[STREAM_COUNT];
};

/* With `secret` NULL, only the open stream may be rolled. */
struct roller roller_open(const struct turn_hashes *hashes,
                          const struct digest *secret);
void roller_close(struct roller *roller);

/* The first 15 hex digits of a roll's hash, from which every die is cut. */
uint64_t roller_draw(const struct roller *roller, enum stream stream, int32_t number);
int32_t roller_roll(const struct roller *roller, enum stream stream, int32_t number,
                    int32_t sides);

/* Borrows `roller`. */
struct dice roller_as_dice(struct roller *roller);

#endif
