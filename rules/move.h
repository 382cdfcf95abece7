/* The move step: orders that move a unit or a marker or keep it still, and moves that
 * go on over turns. */
#ifndef RULES_MOVE_H
#define RULES_MOVE_H

#include "rules/walk.h"

/* What the rules of moving have against any order to a unit or a marker, beside the
 * move order that `turn->conduct` already holds. */
struct verdict move_refusal(const struct turn *turn, const struct order *order);

/* Why a unit on the table may not force march. */
struct verdict force_march_refusal(const struct board *board, int32_t unit);

/* The walk that a force march makes along `walk.places`, by road or across country. */
struct walk force_march_walk(struct arena *arena, const struct board *board,
                             struct walk walk);

/* Units on their orders, then those on journeys, then the markers. */
void move_step(struct turn *turn);

/* Settles which of the moving side's units have gone to ground, as its turn ends. */
void gone_to_ground_step(struct turn *turn);

#endif
