/* What a unit could fire at or assault, by the rules' own checks on a view. */
#ifndef RULES_ADVICE_TARGETS_H
#define RULES_ADVICE_TARGETS_H

#include "rules/view/view.h"

struct target {
    struct ref enemy; /* a unit or a marker */
    int32_t range;
    /* The least that its best-placed stand hits on, which may be over 6; for a marker,
     * the least that spots it on two dice. 0 if it cannot fire. */
    int32_t needs;
    bool is_too_tough; /* for its fire */
    bool can_assault;  /* or charge, this turn */
};

struct target_list {
    struct target *items; /* the nearest first */
    int32_t count;
    bool is_partial; /* farther enemies were not looked at */
};

/* The widest gap that it could cross to assault or charge this turn. */
int32_t attack_reach(const struct board *board, int32_t unit);

/* By unit, for those of the seats that have a bit in `seats`. */
const struct target_list *targets_of_seats(struct arena *arena, const struct view *view,
                                           uint32_t seats);

/* The ground in sight, by squares from the south-west corner. */
struct sight_map {
    int32_t step; /* 0 if the terrain is too intricate for a map */
    int32_t columns;
    int32_t rows;
    bool *seen; /* by row and column */
};

/* With that many squares along the table, and none seen yet. */
struct sight_map sight_map_new(struct arena *arena, const struct board *board,
                               int32_t squares);
struct point sight_map_middle(const struct sight_map *map, const struct board *board,
                              int32_t square);
bool sight_map_shows(const struct sight_map *map, struct point at);

struct lookout {
    struct verdict refusal; /* if set, the rest is zero */
    struct ref subject;
    struct point at;
    struct target_list targets;
    struct sight_map ground;
};

/* For one of the side's units or markers: where it stands, or else at `*from`. */
struct lookout lookout_of(struct arena *arena, const struct view *view,
                          struct ref subject, const struct point *from);

#endif
