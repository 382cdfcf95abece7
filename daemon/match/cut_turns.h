/* Which of a match's turns are the host's, to be cut by the other side. */
#ifndef DAEMON_MATCH_CUT_TURNS_H
#define DAEMON_MATCH_CUT_TURNS_H

#include "daemon/match/match.h"

/* Whether the game was resigned or called off in that turn, so that none of its orders
 * was carried out. */
bool match_ended_unplayed(const struct match *match, int32_t turn);

/* Only such a turn may have a salt. On any other, the host could pick the dice with it.
 */
bool match_is_for_cutting(const struct match *match, int32_t turn);

#endif
