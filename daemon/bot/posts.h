/* The opponent's strategy: which unit is wanted where. */
#ifndef DAEMON_BOT_POSTS_H
#define DAEMON_BOT_POSTS_H

#include "daemon/bot/situation.h"

/* Gives every piece of either side its post, and what the mission adds to its worth. */
void posts_assign(struct situation *situation);

/* How far a piece gets in a turn when it hurries. */
int32_t piece_pace(const struct piece *piece);

#endif
