/* What people on the host's list may ask outside any game. */
#ifndef DAEMON_REFEREE_MESSAGES_MEMBERS_H
#define DAEMON_REFEREE_MESSAGES_MEMBERS_H

#include "daemon/referee/club/roll.h"
#include "daemon/referee/core/token.h"
#include "daemon/referee/messages/message.h"

/* False if the message asks for nothing that a member can, or gives orders as well. Its
 * text is left with only what has not been answered. */
bool members_answer(struct transaction *transaction, const char *member,
                    struct message *message);

/* The same for one who is no member, and so may only stop watching or change address;
 * or who writes from a former address. */
bool members_answer_guest(struct transaction *transaction, struct message *message);

/* The same for a reply to a letter about a challenge or a change of address. */
bool members_answer_letter(struct transaction *transaction,
                           const struct reply_token *token, struct message *message);

/* Whether it is a yes or a no, and has no order. */
bool members_is_consent(struct transaction *transaction, const struct message *message);

void members_send_help(struct transaction *transaction, const char *member,
                       const struct message *message);

#endif
