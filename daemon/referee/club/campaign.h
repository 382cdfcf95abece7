/* A campaign as a kind of series. Its members are its places, in the order of its
 * lists, and each round is one battle. */
#ifndef DAEMON_REFEREE_CLUB_CAMPAIGN_H
#define DAEMON_REFEREE_CLUB_CAMPAIGN_H

#include "daemon/campaign/record.h"
#include "daemon/referee/club/series.h"

extern const struct series_kind campaign_kind;

/* Stores it and starts its first battle. After a fault the transaction must be
 * abandoned.
 */
bool campaign_found(struct transaction *transaction, const struct series_plan *plan,
                    const struct campaign_record *record, struct fault *fault);

/* No more battles start. One that is under way goes on as a game like any other. */
bool campaign_call_off(struct loaded_series *series, struct fault *fault);

#endif
