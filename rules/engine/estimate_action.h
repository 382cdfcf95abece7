/* The odds of orders that are not attacks. */
#ifndef RULES_ENGINE_ESTIMATE_ACTION_H
#define RULES_ENGINE_ESTIMATE_ACTION_H

#include "rules/engine/estimate.h"

bool verb_has_odds(enum order_kind kind);

/* As estimate_attack, for any order that has odds. Those of `overwatch` are of the shot
 * that it has now, and those of `form` are of the nearest cavalry's assault on it. */
struct estimate estimate_order(const struct view *view, struct order_list pending,
                               const struct order *order, const struct dice *dice,
                               int32_t trials);

#endif
