/* The club's tables and ratings, for whoever asks. */
#ifndef DAEMON_REFEREE_CLUB_STANDINGS_H
#define DAEMON_REFEREE_CLUB_STANDINGS_H

#include "daemon/referee/club/series.h"

/* The tables of those that are under way, or else of the first; and then the ratings.
 * Only the host sees addresses. */
struct document *standings_document(struct transaction *transaction,
                                    struct series_ids wanted, bool for_host);

/* Of the player's own series, or with none of the club's. */
struct document *standings_of_player(struct transaction *transaction,
                                     const char *address);

/* For the host: its tables, its members' addresses, and whatever holds it up. */
struct document *standings_for_host(const struct loaded_series *series);

/* For the host: a line for each series. */
void standings_add_headlines(struct transaction *transaction,
                             struct document *document);

#endif
