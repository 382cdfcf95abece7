/* The open turn's deadline, and when the game next needs the referee. */
#ifndef DAEMON_REFEREE_CORE_CLOCK_H
#define DAEMON_REFEREE_CORE_CLOCK_H

#include "daemon/referee/core/loaded_game.h"

/* A whole turn's time from now. */
void clock_restart(struct loaded_game *loaded);

/* The same, but it never takes away time that an extension gave. */
void clock_renew(struct loaded_game *loaded);

/* Moves the deadline, though never to before an awaited player is back. A reminder of
 * the old one is withdrawn, and none is sent on the heels of this news. */
void clock_allow(struct loaded_game *loaded, int64_t deadline);

/* Works out `deadline` and `due` again. */
void clock_schedule(struct loaded_game *loaded);

bool clock_reminder_is_due(const struct loaded_game *loaded);

#endif
