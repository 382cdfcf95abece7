/* Checks a campaign's ledgers against each other. */
#ifndef DAEMON_AUDIT_CAMPAIGN_AUDIT_H
#define DAEMON_AUDIT_CAMPAIGN_AUDIT_H

#include "daemon/audit/audit.h"

/* Each of the `battles`, in any order, has passed its own audit. Adds what was found to
 * `findings`, the verdict last, and gives whether they agree. */
bool audit_campaign(const struct audit *battles, int32_t count,
                    struct document *findings);

#endif
