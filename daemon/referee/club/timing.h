/* The times that a series waits for. Like a game's deadline, one fires only when all
 * that its members wrote before it has been answered. */
#ifndef DAEMON_REFEREE_CLUB_TIMING_H
#define DAEMON_REFEREE_CLUB_TIMING_H

#include "daemon/referee/core/transaction.h"

/* `began` and `fetched` are as in passes.h. */
bool series_fire_due(struct referee *referee, int64_t began, bool fetched,
                     struct fault *fault);

/* When that next has work: it may be past, or NEVER. */
int64_t series_next_due(struct transaction *transaction, bool fetched);

#endif
