/* What one side, or the public, may know. Receipts, reports, odds and the built-in
 * opponent are made from a view, so they cannot leak. */
#ifndef RULES_VIEW_VIEW_H
#define RULES_VIEW_VIEW_H

#include "rules/model/game.h"

struct view {
    int32_t seat; /* NONE for the public */
    int32_t side;
    bool sees_all;
    const struct resolution *whole; /* what it was made from, if it sees all */
    /* A copy in which others' secrets are zero and their hidden units are blanks. In a
     * double-blind game it has only the side's units and contacts: see numbering.h. */
    struct game game;
    struct event_list events;
    struct roll_list
        rolls; /* the open ones; if double-blind, its own secret ones too */
};

/* Whether it is of a double-blind game that is not yet over. Its scores are then zero,
 * and its objectives' holders are those who seem to be. */
static inline bool view_is_blind(const struct view *view)
{
    const struct board *board = &view->game.board;
    return board->scenario->double_blind && !view->sees_all &&
           board->phase != PHASE_OVER;
}

/* Whether it has only contacts for that side's units. */
static inline bool view_withholds(const struct view *view, int32_t side)
{
    return view_is_blind(view) && side != view->side;
}

struct view view_for(struct arena *arena, const struct resolution *resolution,
                     int32_t seat);

/* With every secret, for the replay of a finished game. */
struct view view_of_all(struct arena *arena, const struct resolution *resolution);

/* Whether its turn is a take-back or a ruling, and so neither side's. */
static inline bool view_is_interlude(const struct view *view)
{
    return view->events.count > 0 && view->events.items[0].step == STEP_RULING;
}

#endif
