/* What the missions ask about a side's units. */
#ifndef RULES_SET_UP_FORCES_H
#define RULES_SET_UP_FORCES_H

#include "rules/model/game.h"

bool profile_is_on_foot(const struct scenario *scenario,
                        const struct unit_profile *profile);

bool unit_has_vehicles(const struct board *board, int32_t unit);

/* Whether sustained attack would bring it back, were it destroyed. */
bool unit_would_return(const struct board *board, int32_t unit);

/* Gives a destroyed unit fresh stands, off the table: all of them, or with `infantry`
 * above 0 up to that many of its infantry. Gives the points that they are worth. */
int32_t unit_raise(struct game *game, int32_t unit, int32_t infantry);

/* Whether it has anything on the table or still to come. */
bool side_has_forces(const struct board *board, int32_t side);

/* Part of a stand counts for part of its points. */
int32_t side_points_lost(const struct board *board, int32_t side);

bool side_has_delayed_reserves(const struct board *board, int32_t side);

/* In a mission with a defender, the side that does not attack. */
bool side_defends(const struct board *board, int32_t side);

/* A unit of the enemy's that is hidden has no seat in a view, and is no seat's here. */
bool seat_owns(const struct board *board, int32_t seat, int32_t unit);

#endif
