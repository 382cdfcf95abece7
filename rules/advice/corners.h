/* The places at which a shortest route may turn: beside the corners of what cannot be
 * crossed, and at the ends of the crossings. */
#ifndef RULES_ADVICE_CORNERS_H
#define RULES_ADVICE_CORNERS_H

#include "rules/model/board.h"

struct corner {
    struct point at;      /* as close as a route goes */
    struct point outward; /* the step that gives it an inch more room */
};

struct corner_list {
    struct corner *items;
    int32_t count;
};

/* Uses up `*work`, and leaves some out if that is not enough. */
struct corner_list corners_of(struct arena *arena, const struct board *board,
                              int64_t *work);

/* With about that many inches of room, in whole inches or centimetres. It may not be
 * passable. */
struct point corner_widened(const struct board *board, struct corner corner,
                            int32_t inches);

#endif
