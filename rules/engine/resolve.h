/* The step from one game state to the next. */
#ifndef RULES_ENGINE_RESOLVE_H
#define RULES_ENGINE_RESOLVE_H

#include "rules/engine/ruling.h"

/* Turn 0, with only secret rolls. */
struct resolution game_create(struct arena *arena, const struct scenario *scenario,
                              const struct dice *dice);

/* Resolves the next turn. Any orders at all are safe: what is not legal is reported to
 * its side and left undone. The result shares paths and terrain with `before`, but
 * nothing with `orders`. */
struct resolution game_resolve(struct arena *arena, const struct game *before,
                               const struct turn_orders *orders,
                               const struct dice *dice);

/* Makes a ruling, or a take-back to `before`, as the turn of that number. A refusal,
 * which is also the result's fault, is put in `refusal`. */
struct resolution game_rule(struct arena *arena, const struct game *before,
                            int32_t number, const struct ruling *ruling,
                            struct ruling_refusal *refusal);

/* The first steps of game_create: a table with no unit on it, and one unit put where
 * its scenario says. The latter gives NULL, or what is wrong. */
struct game game_lay_out(struct arena *arena, const struct scenario *scenario);
const char *unit_deploy(struct board *board, int32_t unit);

#endif
