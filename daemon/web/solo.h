/* A game against the built-in opponent, in a browser. It has a home of its own in the
 * folder for temporary files, which goes when the game is left. */
#ifndef DAEMON_WEB_SOLO_H
#define DAEMON_WEB_SOLO_H

#include "daemon/config/web_settings.h"
#include "daemon/match/match.h"

/* Prints the link, and serves it until it is told to stop. The player commands all of
 * `side`. */
bool solo_serve(struct arena *arena, const struct match_terms *terms,
                const struct scenario *scenario, int32_t side, struct endpoint listen,
                struct fault *fault);

#endif
