/* A player's change of address. The old address confirms it first, and only then is the
 * new one written to, so a forged request reaches nobody but the player. */
#ifndef DAEMON_REFEREE_MESSAGES_ADDRESS_CHANGE_H
#define DAEMON_REFEREE_MESSAGES_ADDRESS_CHANGE_H

#include "daemon/referee/core/token.h"
#include "daemon/referee/messages/message.h"
#include "parser/text/consent.h"

/* Its tokens have one of these for their seat, which a challenge's never have. */
enum { OLD_ADDRESS = 2, NEW_ADDRESS = 3 };

/* Acts on the first remark that asks for one, and marks it. */
bool address_change_ask(struct transaction *transaction, const char *address,
                        const struct message *message, struct remarks remarks);

/* Whether the sender is the one to whom that token was sent. */
bool address_change_answer(struct transaction *transaction,
                           const struct reply_token *token,
                           const struct message *message, enum consent consent);

/* If the message is from a former address, these tell its sender where their letters
 * now go: that it counts all the same, as it is for `present`; or that it does not. */
void address_change_remind(struct transaction *transaction,
                           const struct message *message, const char *present);
bool address_change_refuse(struct transaction *transaction,
                           const struct message *message);

#endif
