/* Two double-blind games that differ only in what one side has not seen. */
#ifndef TESTS_SUPPORT_TWINS_H
#define TESTS_SUPPORT_TWINS_H

#include "rules/model/game.h"
#include "rules/model/scratch_dice.h"

/* 1, or what BLIND_SEEDS says. */
uint64_t blind_seed_count(void);

/* A shipped name or a path, read as if by --double-blind. */
const struct scenario *blind_scenario(struct arena *arena, const char *name);

/* The same, with one more unit at the head of a side's list, in reserve for ever. */
const struct scenario *with_phantom(struct arena *arena,
                                    const struct scenario *scenario, int32_t side);

/* Resolves a turn, or with `before` NULL creates the game. A secret die depends only on
 * the seed, on who rolls it and on why, so that one more roll shifts no other. */
struct resolution scripted_turn(struct arena *arena, const struct scenario *scenario,
                                const struct game *before, struct order_list orders,
                                uint64_t seed);

/* Changes the places, stands, quality, orders and presence of some of the enemy units
 * that `side` has no stand of in view. Gives, by unit, those that it changed. */
const bool *alter_unseen_units(struct arena *arena, struct game *game, int32_t side,
                               struct scratch_dice *seed);

/* Changes the stands out of view of units that are in view, and the score. It leaves a
 * state to look at, and not one to play on from. */
void alter_unseen_rest(struct game *game, int32_t side, struct scratch_dice *seed);

#endif
