/* The host as umpire: rulings, and announcements to the players. */
#ifndef DAEMON_REFEREE_HOST_RULINGS_H
#define DAEMON_REFEREE_HOST_RULINGS_H

#include "daemon/referee/core/loaded_game.h"

enum { LIMIT_ANNOUNCEMENT_BYTES = 16 * 1024 };

/* Replays the game, and says why it cannot be ruled on just now. */
bool host_check_ruling(struct loaded_game *loaded, struct fault *fault);

/* After that check. All its changes are made, or none. */
bool host_rule(struct loaded_game *loaded, struct ruling ruling, struct fault *fault);

/* `text` is valid UTF-8, and a blank line in it parts paragraphs. */
bool host_announce(struct loaded_game *loaded, const char *text, struct fault *fault);

#endif
