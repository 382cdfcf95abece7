/* Close combat under `rounds`: blow and counter-blow until one side gives way. */
#ifndef RULES_COMBAT_ROUNDS_H
#define RULES_COMBAT_ROUNDS_H

#include "rules/turn.h"

/* Fights one ORDER_ASSAULT, and any breakthroughs that follow it. */
void rounds_assault(struct turn *turn, const struct order *order);

#endif
