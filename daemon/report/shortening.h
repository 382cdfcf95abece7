/* Ever shorter forms of a document, for a post that must fit: first without its dice,
 * and then with less and less of its longest lists and tables. */
#ifndef DAEMON_REPORT_SHORTENING_H
#define DAEMON_REPORT_SHORTENING_H

#include "daemon/wording/document.h"
#include "daemon/wording/templates.h"

/* Set the first two, and leave the rest zero. */
struct shortening {
    const struct wording *wording;
    const struct document *whole;
    bool has_begun;
    int32_t most_rows;
};

/* False, leaving `shorter` alone, once there is nothing more to take out. */
bool shortening_next(struct shortening *shortening, const struct document **shorter);

#endif
