/* The events and dice that one knower of a double-blind game is told of. */
#ifndef RULES_VIEW_CHRONICLE_H
#define RULES_VIEW_CHRONICLE_H

#include "rules/view/view.h"

/* Gives them to the view, still in the true numbering. */
void chronicle_read(struct arena *arena, const struct resolution *resolution,
                    int32_t knower, struct view *view);

#endif
