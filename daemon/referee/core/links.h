/* A reader's link to the live table. Its token is signed rather than stored, and lasts
 * the whole game unless it is renewed or the seat changes hands. */
#ifndef DAEMON_REFEREE_CORE_LINKS_H
#define DAEMON_REFEREE_CORE_LINKS_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/referee/core/token.h"

/* The seat NONE is the public. */
const char *link_token_of(const struct loaded_game *loaded, int32_t seat);

/* The whole address, or NULL if the referee has no live table. */
const char *link_of(const struct loaded_game *loaded, int32_t seat);

/* The game that the token opens; NULL if it is wrong or has been revoked. */
struct loaded_game *link_follow(struct transaction *transaction,
                                const struct link_token *token);

/* Revokes the seat's link. Gives the sentence that says so. */
const char *link_renew(struct loaded_game *loaded, int32_t seat);

#endif
