/* Indirect fire at a place, which a double-blind game allows. */
#ifndef RULES_COMBAT_SHELLING_H
#define RULES_COMBAT_SHELLING_H

#include "rules/turn/turn.h"

/* What forbids it, wherever the unit stands. */
struct verdict shelling_refusal(const struct board *board, int32_t unit);

void shelling_outlook(const struct turn *trial, const struct order *order,
                      struct outlook *outlook);
void shelling_fire(struct turn *turn, const struct order *order);

#endif
