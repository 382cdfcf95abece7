/* Finds the units that may be in sight of a part of the table, the nearer first. */
#ifndef RULES_TABLE_WATCHERS_H
#define RULES_TABLE_WATCHERS_H

#include "rules/model/board.h"

/* Units in boxes within boxes, true until one of them moves. */
struct unit_tree {
    struct branch *branches; /* the first is the root */
    int32_t count;
    const struct branch *leaves; /* in the order given */
};

/* Of units on the table. */
struct unit_tree unit_tree_build(struct arena *arena, const struct board *board,
                                 struct index_list units);

/* The same, but it gives back `old`, which may be NULL, if that is still true. */
const struct unit_tree *unit_tree_renew(struct arena *arena, const struct board *board,
                                        struct index_list units,
                                        const struct unit_tree *old);

/* No fork has over three quarters of its units on one hand. */
enum { SCAN_DEPTH = 32 };

/* Passes over each whole branch that is out of reach or behind one screen. */
struct scan {
    const struct board *board;
    const struct unit_tree *tree;
    struct box from;
    int32_t reach;
    bool from_the_air;
    int32_t waiting[SCAN_DEPTH];
    int32_t waiting_count;
};

struct scan scan_begin(const struct board *board, const struct unit_tree *tree,
                       struct box from, int32_t reach, bool from_the_air);

/* NONE at the end. No unit in sight or earshot, and within reach, is left out. */
int32_t scan_next(struct scan *scan);

#endif
