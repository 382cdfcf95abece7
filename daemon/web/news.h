/* What changes for a reader between turns. None of it needs the game replayed. */
#ifndef DAEMON_WEB_NEWS_H
#define DAEMON_WEB_NEWS_H

#include <jansson.h>

#include "daemon/referee/core/loaded_game.h"

enum { VERSION_DIGITS = 16 };

/* Changes when anything does that this reader may know of, and only then. The seat NONE
 * is the public. */
const char *news_version(const struct loaded_game *loaded, int32_t seat);

/* Sets `next_turn`, `version`, `state` and `talk`. */
void news_add(const struct loaded_game *loaded, int32_t seat, json_t *table);

#endif
