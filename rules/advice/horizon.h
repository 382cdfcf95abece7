/* The ground that a side of a double-blind game has in sight. */
#ifndef RULES_ADVICE_HORIZON_H
#define RULES_ADVICE_HORIZON_H

#include "rules/advice/targets.h"

/* In at most so many squares along the table. Its step is 0 if there is nothing to
 * shade: in an open game, for the public, before and after the battle, and when all
 * is in sight. */
struct sight_map horizon_of(struct arena *arena, const struct view *view,
                            int32_t squares);

#endif
