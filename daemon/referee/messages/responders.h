/* Machines that write from a player's address, whether or not they say so. */
#ifndef DAEMON_REFEREE_MESSAGES_RESPONDERS_H
#define DAEMON_REFEREE_MESSAGES_RESPONDERS_H

#include "daemon/referee/messages/replies.h"

/* For a message that is marked as automatic: whether the player wrote it after all. If
 * it has orders but must not be answered, they are left as an open question. */
bool responder_is_player(struct reply *reply);

/* Counts a message that gives nothing to act on. True if there have been so many in a
 * row that it is not to be answered; the seat is told so once. */
bool responder_is_looping(struct reply *reply);

/* The same for a message that has no token, from an address that would be answered. */
bool responder_repeats(struct transaction *transaction, const char *address,
                       const struct message *message);

#endif
