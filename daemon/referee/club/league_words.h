/* A league's tables, results and letters. */
#ifndef DAEMON_REFEREE_CLUB_LEAGUE_WORDS_H
#define DAEMON_REFEREE_CLUB_LEAGUE_WORDS_H

#include "daemon/referee/club/series.h"
#include "daemon/store/club/leagues.h"

/* These are members of league_kind. */
const char *league_progress(const struct loaded_series *series);
void league_describe(const struct loaded_series *series, struct document *document);

/* Tells everyone that it has moved on from the round `before`, which is 0 at the start.
 */
void league_announce(const struct loaded_series *series, const struct league *league,
                     int32_t before);

#endif
