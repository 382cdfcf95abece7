/* Finds the terrain pieces near a place.  Most callers want ground.h. */
#ifndef RULES_TABLE_TERRAIN_INDEX_H
#define RULES_TABLE_TERRAIN_INDEX_H

#include "rules/table/roads.h"

/* Sets of pieces, a bit for each, for every strip of the table along one axis. */
struct strips {
    int32_t count;
    const uint64_t *begun;   /* those that begin in or before the strip */
    const uint64_t *unended; /* those that end in or after it */
};

struct terrain_index {
    uint32_t kinds;
    uint32_t water_kinds;    /* of the pieces that are like water */
    int32_t words;           /* in a set */
    const struct box *boxes; /* by piece, with a line's width */
    struct strips across;
    struct strips up;
    struct road_network roads;
    const struct screen *screens; /* by piece; only in a double-blind game */
};

const struct terrain_index *terrain_index_build(struct arena *arena,
                                                const struct board *board);

/* Goes, in order, through the pieces of some kinds whose boxes meet a box. */
struct survey {
    const struct board *board;
    struct box box;
    uint32_t kinds;
    const uint64_t *sets[4];
    int32_t word;
    uint64_t left;
};

struct survey survey_begin(const struct board *board, struct box box, uint32_t kinds);
int32_t survey_next(struct survey *survey); /* NONE at the end */

#endif
