/* For `doctor`: whether players' links lead to this referee. */
#ifndef DAEMON_WEB_REACH_H
#define DAEMON_WEB_REACH_H

#include "daemon/referee/core/referee.h"

/* Whether this referee's live table answers at the url, which must pass url_check. */
bool reach_table(struct arena *arena, const struct referee *referee, const char *url,
                 struct fault *fault);

/* The way to the server past any proxy. NULL if it has none on loopback. */
const char *reach_own_url(struct arena *arena, struct endpoint listen);

#endif
