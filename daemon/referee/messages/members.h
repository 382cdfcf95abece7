/* What people on the host's list may ask outside any game. */
#ifndef DAEMON_REFEREE_MESSAGES_MEMBERS_H
#define DAEMON_REFEREE_MESSAGES_MEMBERS_H

#include "daemon/referee/core/transaction.h"
#include "daemon/referee/messages/message.h"

/* The address as the host's list spells it, or NULL. */
const char *member_named(const struct transaction *transaction, const char *address);

/* False if the message asks for nothing that a member can. */
bool members_answer(struct transaction *transaction, const char *member,
                    const struct message *message);

/* The same for a spectator who is no member, and so may only stop watching. */
bool members_answer_guest(struct transaction *transaction,
                          const struct message *message);

void members_send_help(struct transaction *transaction, const char *member,
                       const struct message *message);

struct member_request {
    const char **items;
    int32_t count;
};

/* The first few words of a line, folded and without their punctuation. */
struct member_request words_of_line(struct arena *arena, const char *line);

#endif
