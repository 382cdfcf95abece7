/* A game with its history. It is made, and loaded, by playing its stored inputs. */
#ifndef DAEMON_MATCH_MATCH_H
#define DAEMON_MATCH_MATCH_H

#include "daemon/match/chain.h"
#include "parser/stored/scenario.h"
#include "rules/engine/ruling.h"

/* What a game is stored as, beside each turn's orders. */
struct match_terms {
    const char *name;
    struct digest seed;
    bool seed_chosen;       /* by the host, not by the generator */
    const char *host_plays; /* the seat, if its side's turns are to be cut; or NULL */
    struct sources sources;
};

struct played_turn {
    const char *orders;          /* canonical */
    struct order_list given;     /* those orders, as they were read */
    const char *salt;            /* the words of its cut, or "" */
    const struct ruling *ruling; /* if it is a take-back or a ruling, and no side's */
    struct turn_hashes hashes;
    struct resolution resolution;
};

struct match {
    struct arena *arena;
    struct match_terms terms;
    const struct scenario *scenario;
    struct key_chain *keys;
    struct played_turn *turns; /* from turn 0 */
    int32_t turn_count;
};

/* Plays turn 0. `terms` must point to text that outlives the match. NULL on a fault. */
struct match *match_begin(struct arena *arena, const struct match_terms *terms,
                          struct fault *fault);

/* match_begin, for one who has the terms' scenario, and their key chain or its start.
 */
struct match *match_begin_with(struct arena *arena, const struct match_terms *terms,
                               const struct scenario *scenario, struct key_chain *keys,
                               struct fault *fault);

/* Resolves the next turn from its canonical orders, or the text of a ruling. A fault
 * leaves the match as it was. */
bool match_play(struct match *match, const char *orders, struct fault *fault);

/* The same, with the dice cut by `salt`. */
bool match_play_cut(struct match *match, const char *orders, const char *salt,
                    struct fault *fault);

/* The seal that the next turn will have if it is played with these orders. Nothing is
 * rolled. */
struct digest match_seal(const struct match *match, const char *orders);

/* Whether the side that the host plays is to move after that turn. */
bool match_host_moves_after(const struct match *match, int32_t turn);

const struct played_turn *match_latest(const struct match *match);
const struct board *match_board(const struct match *match);

/* The seat NONE is the public. */
struct view match_view(struct arena *arena, const struct match *match, int32_t turn,
                       int32_t seat);

/* Stored with each turn, to catch a replay that drifts. It is as secret as the seed. */
struct digest match_fingerprint(const struct match *match, int32_t turn);

#endif
