/* The page that needs no link: the tables and games of the leagues and campaigns that
 * their host has not kept off it. No other game is on it. */
#ifndef DAEMON_WEB_CLUB_PAGE_H
#define DAEMON_WEB_CLUB_PAGE_H

#include "daemon/referee/club/letters.h"

#define CLUB_PATH "/" CLUB_PAGE

const char *club_page(struct transaction *transaction);

/* As live_file, for its style sheet. */
bool club_style(const char *path, struct bytes *content, const char **type);

#endif
