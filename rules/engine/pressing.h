/* Units that press on into the unknown. */
#ifndef RULES_ENGINE_PRESSING_H
#define RULES_ENGINE_PRESSING_H

#include "rules/turn/turn.h"

/* After the move step of a double-blind game: each that ran into an enemy which its
 * side did not know of is given an order to attack it, if it could have had one. */
void pressing_step(struct turn *turn);

#endif
