/* Proves at one stroke that nobody in one box can see anybody in another. */
#ifndef RULES_TABLE_SCREENS_H
#define RULES_TABLE_SCREENS_H

#include "rules/model/board.h"

/* A box of a piece that blocks every line which goes in at one side and out at the
 * opposite one. */
struct screen {
    struct box box;
    bool blocks_up;     /* from south to north */
    bool blocks_across; /* from west to east */
    bool is_low;        /* it may be seen over from a hill */
    int32_t margin;     /* nearer than this, one may see past it */
};

/* By piece. */
const struct screen *screens_find(struct arena *arena, const struct board *board);

/* True only if sight_between is false for every such pair. It may be false even so.
 * `likely` is a piece to try first, or NONE, and becomes the one that screens them. */
bool boxes_are_screened(const struct board *board, struct box a, struct box b,
                        int32_t *likely);

#endif
