/* The table drawn in characters, narrow enough for a phone. */
#ifndef DAEMON_REPORT_TEXT_MAP_H
#define DAEMON_REPORT_TEXT_MAP_H

#include "daemon/report/templates.h"
#include "rules/view.h"

/* The grid, with its key under it. */
const char *text_map(const struct voice *voice, const struct view *view);

#endif
