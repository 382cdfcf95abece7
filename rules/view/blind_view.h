/* The view of a double-blind game, for view.c. */
#ifndef RULES_VIEW_BLIND_VIEW_H
#define RULES_VIEW_BLIND_VIEW_H

#include "rules/view/view.h"

/* Fills in the game, events and rolls of a view that has its seat and side. Once the
 * game is over, they are those given, in full but in the side's numbering. */
void blind_view_fill(struct arena *arena, const struct resolution *resolution,
                     struct view *view);

#endif
