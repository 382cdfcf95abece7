/* What a view knows of each unit, as both the JSON and the tables give it. */
#ifndef DAEMON_WORDING_ROSTER_H
#define DAEMON_WORDING_ROSTER_H

#include "rules/view/view.h"
#include "daemon/wording/words.h"

enum { MOST_STATUS_WORDS = 12 };

struct roster_entry {
    int32_t unit;
    int32_t marker; /* that it hides under, or NONE */
    bool has_place; /* a destroyed unit keeps its last */
    struct point at;
    /* templates/ has each as `status.WORD`. */
    const char *status[MOST_STATUS_WORDS];
    int32_t status_count;
};

struct roster {
    struct roster_entry *entries;
    int32_t count;
};

/* In the scenario's order, without the enemy's hidden units. */
struct roster roster_of(struct arena *arena, const struct view *view);

static inline bool view_knows_side(const struct view *view, int32_t side)
{
    return view->sees_all || view->side == side;
}

/* So many stands of one type. */
struct stand_tally {
    int32_t type;
    int32_t count;
};

/* The stands that a unit has left, by type. `tallies` needs room for all its stands. */
int32_t unit_tally(const struct board *board, int32_t unit,
                   struct stand_tally *tallies);

/* Its name, with its points unless it is worth 1. */
const char *say_objective(const struct wording *wording, const struct board *board,
                          int32_t objective);

#endif
