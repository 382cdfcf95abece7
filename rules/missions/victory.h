/* Objectives, the score, and the end of a game. */
#ifndef RULES_MISSIONS_VICTORY_H
#define RULES_MISSIONS_VICTORY_H

#include "rules/turn/turn.h"

/* The side that holds it as things stand, or NONE. */
int32_t objective_holder(const struct board *board, int32_t objective);

/* The points of the objectives that a side holds. */
int32_t objectives_worth(const struct board *board, int32_t side);

/* Whether the score is more than a count of the objectives held at the end. */
bool victory_is_by_points(const struct scenario *scenario);

/* The points that a side must lose to break. 0 if it cannot, or if this is a view in
 * which some of its units are unknown. */
int32_t side_break_point(const struct board *board, int32_t side);

/* Scores a side's objectives at its start step, where they score each turn. */
void victory_score_start(struct turn *turn, int32_t side);

/* And both sides' at the end. */
void victory_score_end(struct turn *turn);

/* Brings the holders and the score up to date, and tells of objectives changing hands.
 */
void victory_take_stock(struct turn *turn);

/* In a double-blind game, tells each side who now seems to hold the objectives. */
void victory_reckon(struct turn *turn);

/* Each ends the game if it should, and says whether it did. */
bool victory_by_losses(struct turn *turn);
bool victory_by_sudden_death(struct turn *turn, int32_t side);
bool victory_at_time(struct turn *turn);

/* `winner` is NONE for a draw or no result. */
void victory_declare(struct turn *turn, int32_t winner, enum reason ending);

/* The game ends once both sides have had as many turns, and at least these. */
int32_t victory_turns_each(const struct board *board);

#endif
