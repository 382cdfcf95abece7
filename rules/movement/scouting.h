/* What a unit of a double-blind game sees on the move, and who sees it. For walk.c. */
#ifndef RULES_MOVEMENT_SCOUTING_H
#define RULES_MOVEMENT_SCOUTING_H

#include "rules/movement/walk.h"

/* The enemy, unknown as the turn began, that the walk would first come upon, or NONE.
 * Cuts the walk short where it would. */
int32_t scouting_halt(struct turn *turn, struct walk *walk);

/* Follows a unit, inch by inch, along a walk that it has yet to be put at the end of.
 * Tells the enemy what it sees of it, and gives the units that it sees more of, for
 * contacts_update. */
struct index_list scouting_follow(struct turn *turn, int32_t unit,
                                  const struct walked *walked);

#endif
