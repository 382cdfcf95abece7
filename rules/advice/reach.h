/* Where something may be put, and where it could get to, by the rules' own code. */
#ifndef RULES_ADVICE_REACH_H
#define RULES_ADVICE_REACH_H

#include "rules/set_up/order_batch.h"

/* Each round-numbered place at which a placing order would be taken beside the legal
 * `orders`. It has one place, or two to ask where a line may end; what they are does
 * not matter. The view's side must be the one to move. */
struct place_grid placing_survey(struct arena *arena, const struct view *view,
                                 struct order_list orders, const struct order *order);

/* The ground that one turn's move can end on is all of these together. */
struct reach {
    struct path *fans; /* closed */
    int32_t fan_count;
    struct path *roads; /* that a force march follows beyond them */
    int32_t road_count;
};

/* For a unit or a marker on the table, and a move, a run or a force march. Where dice
 * decide, it is the farthest. */
struct reach reach_of(struct arena *arena, const struct board *board,
                      struct ref subject, enum order_kind kind);

#endif
