/* What the opponent makes of the enemy that a double-blind view does not show. */
#ifndef DAEMON_TACTICS_SUSPECTS_H
#define DAEMON_TACTICS_SUSPECTS_H

#include "daemon/tactics/situation.h"

/* Adds an unseen enemy piece for each contact that has gone out of sight, and a few for
 * the troops that have yet to be seen at all. */
void suspects_add(struct situation *situation);

/* Until the end is near, moves a recce piece's post toward the nearest of them. */
void suspects_screen(const struct situation *situation, struct piece *piece);

/* Whether a piece would probably spot troops in a place. */
bool piece_would_spot(const struct board *board, const struct piece *piece,
                      struct point at);

#endif
