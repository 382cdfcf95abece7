/* The built-in opponent. It knows only what its seat's view holds. */
#ifndef DAEMON_BOT_BOT_H
#define DAEMON_BOT_BOT_H

#include "rules/view/view.h"

/* The seat's orders as a player would type them, closed by "ready". None is refused,
 * and one view and seed always give the same text. Team-mates with one seed follow one
 * plan. The seed must owe nothing to the game's dice, and the enemy must not know it,
 * or he could work out which markers are dummies. */
const char *bot_write(struct arena *arena, const struct view *view, uint64_t seed);

#endif
