/* Who has spotted which stands in a double-blind game. It keeps each stand's `in_view`,
 * and leaves the telling to contacts.h. */
#ifndef RULES_TURN_LOOKOUT_H
#define RULES_TURN_LOOKOUT_H

#include "rules/table/watchers.h"
#include "rules/turn/turn.h"
#include "rules/turn/vigil.h"

struct vigil *vigil_begin(struct arena *arena, const struct board *board);

/* Whether a unit would have an enemy stand in view, no farther off than `reach`, were
 * its own at `places`. One that is in view already needs no roll to stay so. */
bool lookout_spots(const struct board *board, int32_t unit, const struct point *places,
                   int32_t stand, int32_t reach);

/* The side's units on the table; and those that the enemy does not see whole, or did
 * not as the turn began. */
const struct unit_tree *lookout_watchers(struct turn *turn, int32_t side);
const struct unit_tree *lookout_strangers(struct turn *turn, int32_t side);

/* Begins a scan of its enemy's watchers from where a unit is or goes. Ground that it
 * was found to be hidden in is not searched from again, until one of them moves. */
int32_t lookout_first_watcher(struct turn *turn, int32_t unit, struct scan *scan);

/* Call when one of the side's units has moved. */
void lookout_forget(struct turn *turn, int32_t side);

/* Works out which stands of a unit the enemy has in view, were they at `places`, which
 * go by stand from the unit's first. */
void lookout_for_unit(struct turn *turn, int32_t unit, const struct point *places);

/* Whether the enemy now spots any stand of it that it had not. */
bool lookout_for_more_of(struct turn *turn, int32_t unit);

/* Works out every stand where it is, for the enemy and for the public. */
void lookout_for_all(struct turn *turn);

/* Makes the spotting rolls of the side whose turn is coming, and any not yet made.
 * Nobody is told of them. */
void lookout_roll(struct turn *turn);

#endif
