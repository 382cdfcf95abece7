/* The works and the treasure that each side of a double-blind game has found. */
#ifndef RULES_TURN_DISCOVERIES_H
#define RULES_TURN_DISCOVERIES_H

#include "rules/turn/turn.h"

/* Shows each side those that it has in sight. */
void discoveries_look(struct turn *turn);

/* Does nothing if the side knows of that piece of terrain already. */
void discoveries_show_works(struct turn *turn, int32_t side, int32_t piece);

/* Ends a turn: gives each knower an index of the terrain that it knows. */
void discoveries_index(struct turn *turn);

#endif
