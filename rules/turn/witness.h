/* What each knower of a double-blind game is told of an event, and of its dice. */
#ifndef RULES_TURN_WITNESS_H
#define RULES_TURN_WITNESS_H

#include "rules/turn/turn.h"

/* Whether both sides know of such a roll, as things stand. */
bool witness_rolls_openly(const struct turn *turn, enum purpose purpose);

/* Shows whoever an event gives away, before it is told. False if nobody will hear it.
 */
bool witness_prepare(struct turn *turn, struct event *event);

/* Whatever stops a unit is seen, so that its side can be given the true reason. Before
 * the battle it learns only that there was no room. */
void witness_obstacle(struct turn *turn, struct event *event);

/* Adds to each chronicle what that knower saw of an event that the umpire has noted. */
void witness_event(struct turn *turn, const struct event *event);

/* Tells one knower something that has no dice. */
void witness_tell(struct turn *turn, int32_t knower, struct event event);

#endif
