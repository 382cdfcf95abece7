/* The battle as the opponent sees it, while it writes one turn's orders. */
#ifndef DAEMON_TACTICS_SITUATION_H
#define DAEMON_TACTICS_SITUATION_H

#include "daemon/tactics/piece.h"
#include "rules/advice/router.h"
#include "rules/model/scratch_dice.h"

/* Turns beyond these are too far off to change a plan. */
enum { TURNS_FORESEEN = 8 };

struct force {
    struct piece *pieces;
    int32_t count;
};

struct situation {
    struct arena *arena;
    const struct game *game; /* a view's, so the enemy's secrets are blank */
    const struct board *board;
    int32_t side;
    struct force own;
    struct force enemy;
    int32_t turns_left; /* its own, after the one that it is writing */
    bool enemy_replies; /* the enemy has a turn after this one */
    struct router router;
    struct router foot_router;
    struct scratch_dice *scratch;
};

struct situation situation_read(struct arena *arena, const struct game *game,
                                int32_t side, struct scratch_dice *scratch);

struct router *situation_router(struct situation *situation, const struct piece *piece);

/* The enemy piece nearest to a place, or NULL. */
const struct piece *situation_nearest_enemy(const struct situation *situation,
                                            struct point at);

/* Whether nothing is gained by holding ground before the last turn. */
bool situation_scores_at_end(const struct situation *situation);

/* Whether it would win on points, if no objective changed hands. */
bool situation_is_ahead(const struct situation *situation);

#endif
