/* A few orders to learn from, each legal for the reader's own units as they stand. */
#ifndef DAEMON_REPORT_SECTIONS_EXAMPLES_H
#define DAEMON_REPORT_SECTIONS_EXAMPLES_H

#include "rules/view/view.h"

/* One on each line, and legal together too; perhaps none. For a side that must wait,
 * they are judged as if its first turn of battle had come. */
const char *examples_for(struct arena *arena, const struct view *view,
                         struct order_list in_hand);

#endif
