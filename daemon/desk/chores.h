/* What a host may do to a game by hand. Each is written in the ledger and told to the
 * players. A chore that is refused has changed nothing. */
#ifndef DAEMON_DESK_CHORES_H
#define DAEMON_DESK_CHORES_H

#include "daemon/desk/sitting.h"

bool chore_check_open(const struct sitting *sitting, struct fault *fault);

bool chore_pause(struct sitting *sitting, struct fault *fault);

/* With a whole turn's time, and the current report again. */
bool chore_resume(struct sitting *sitting, struct fault *fault);

/* `time` is 0 for one turn's. */
bool chore_extend(struct sitting *sitting, int64_t time, struct fault *fault);

/* The old tokens die, and the newcomer gets the story so far and a whole turn's time.
 */
bool chore_replace(struct sitting *sitting, int32_t seat, const char *address,
                   struct fault *fault);

bool chore_end(struct sitting *sitting, struct fault *fault);

/* For a game in a database that has just come from a backup. */
void chore_restored(struct sitting *sitting);

#endif
