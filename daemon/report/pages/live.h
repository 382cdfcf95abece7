/* The live table's page, and the answers that it asks for. The caller owns each value.
 */
#ifndef DAEMON_REPORT_PAGES_LIVE_H
#define DAEMON_REPORT_PAGES_LIVE_H

#include "daemon/report/json/json.h"
#include "daemon/report/sections/receipt.h"

/* "/", "/live.js" or "/live.css", which are the same for every reader. */
bool live_file(const struct wording *wording, const char *path, struct bytes *content,
               const char **type);

/* One turn, for a seat or the public. */
json_t *live_table(const struct wording *wording, const struct view *view,
                   const struct report_facts *facts);

/* The briefing, and then any `help`. */
json_t *live_guide(const struct wording *wording, const struct view *view,
                   const struct report_facts *facts, const struct document *help);

struct plan_wishes {
    const char *piece; /* this and `verb` are the player's pick: any text, or NULL */
    const char *verb;
    bool keeps_spare_works;
    const struct document *help; /* what the draft asks to read */
};

/* What a seat's draft would do. `facts->pending` is as the draft left it. */
json_t *live_plan(const struct wording *wording, const struct view *view,
                  const struct report_facts *facts, const struct receipt *receipt,
                  struct plan_wishes wishes);

#endif
