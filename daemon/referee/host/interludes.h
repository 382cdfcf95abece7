/* Plays a take-back or a ruling as the next turn of the ledger, and tells everyone. */
#ifndef DAEMON_REFEREE_HOST_INTERLUDES_H
#define DAEMON_REFEREE_HOST_INTERLUDES_H

#include "daemon/referee/core/loaded_game.h"

/* The game must be replayed, not over, and have no sealed turn. A fault leaves it as it
 * was. */
bool interlude_play(struct loaded_game *loaded, const struct ruling *ruling,
                    struct fault *fault);

/* For a game whose take-back has been allowed. A fault halts it. */
void interlude_take_back(struct loaded_game *loaded);

#endif
