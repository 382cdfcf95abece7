/* The kind of series in which players meet in pairs, round by round. */
#ifndef DAEMON_REFEREE_CLUB_LEAGUE_H
#define DAEMON_REFEREE_CLUB_LEAGUE_H

#include "daemon/referee/club/series.h"
#include "daemon/store/club/leagues.h"

struct league_plan {
    struct series_plan series; /* but for its kind */
    enum league_format format;
    struct sources *scenarios; /* one to a round, in turn; at least one */
    int32_t scenario_count;
};

/* Starts the first round. After a fault, the transaction must be abandoned. */
bool league_found(struct transaction *transaction, const struct league_plan *plan,
                  struct fault *fault);

extern const struct series_kind league_kind;

#endif
