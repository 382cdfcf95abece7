/* What an order to fire, assault or charge is aimed at, and where its unit stands. */
#ifndef RULES_TURN_TARGET_H
#define RULES_TURN_TARGET_H

#include "rules/turn/turn.h"

/* The unit in a building, or NONE. */
int32_t building_garrison(const struct board *board, int32_t building);

/* The same, if the side knows that it is there. */
int32_t building_garrison_known(const struct board *board, int32_t side,
                                int32_t building);

/* The empty building at a place that the unit could garrison, or NONE. */
int32_t building_to_garrison(const struct board *board, int32_t unit, struct point at);

/* Why an enemy that is not there cannot be attacked. Whether it is dead may be secret.
 */
static inline enum reason target_absence(const struct board *board)
{
    return board->scenario->double_blind ? REASON_NOT_IN_VIEW : REASON_TARGET_GONE;
}

/* Why `named` cannot be attacked by the side, wherever it is. */
struct verdict target_refusal(const struct board *board, int32_t side,
                              struct ref named);

/* A building means its garrison, and a marker that has been revealed its unit. */
struct ref target_meant(const struct game *game, struct ref named);

/* The same, if that is an enemy on the table, and otherwise nothing. */
struct ref target_now(const struct turn *turn, struct ref named);

/* Where a unit stands, or its marker if it is hidden. */
struct point attacker_place(const struct turn *turn, int32_t unit);

/* Sets a unit up, if it is hidden, to attack a unit or a marker. */
void attacker_reveal(struct turn *turn, int32_t unit, struct ref target);

#endif
