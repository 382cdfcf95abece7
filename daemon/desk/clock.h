/* The open turn's deadline, and when the game next needs the desk. */
#ifndef DAEMON_DESK_CLOCK_H
#define DAEMON_DESK_CLOCK_H

#include "daemon/desk/sitting.h"

/* A whole turn's time from now. */
void clock_restart(struct sitting *sitting);

/* Moves the deadline, though never to before an awaited player is back. A reminder of
 * the old one is withdrawn, and none is sent on the heels of this news. */
void clock_allow(struct sitting *sitting, int64_t deadline);

/* Works out `deadline` and `due` again. */
void clock_schedule(struct sitting *sitting);

bool clock_reminder_is_due(const struct sitting *sitting);

#endif
