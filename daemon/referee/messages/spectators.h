/* "watch GAME" and "unwatch GAME". Nothing vouches for them, but they touch only what
 * the sender's own address gets, and are always answered to it. */
#ifndef DAEMON_REFEREE_MESSAGES_SPECTATORS_H
#define DAEMON_REFEREE_MESSAGES_SPECTATORS_H

#include "daemon/referee/core/transaction.h"
#include "daemon/referee/messages/message.h"

/* With no game, the member is sent a list of them. */
void spectator_watch(struct transaction *transaction, const char *member,
                     const char *game, const struct message *message);

/* With no game, the address stops watching any. */
void spectator_unwatch(struct transaction *transaction, const char *address,
                       const char *game, const struct message *message);

#endif
