/* Where a campaign stands, for anyone to read. Nothing that was bought since the last
 * battle shows. */
#ifndef DAEMON_CAMPAIGN_TABLES_H
#define DAEMON_CAMPAIGN_TABLES_H

#include "daemon/wording/document.h"
#include "daemon/wording/templates.h"
#include "rules/campaign/campaign.h"

/* `players` has a name for each list, or is NULL. */
void campaign_tables(const struct wording *wording, const struct campaign_state *state,
                     const char *const *players, struct document *document);

/* Who has won one that is over, and by what. */
const char *campaign_verdict(const struct wording *wording,
                             const struct campaign_state *state);

#endif
