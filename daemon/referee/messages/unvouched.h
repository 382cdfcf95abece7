/* A message that nothing vouches for. Its sender may be forged, so it changes no game,
 * and its answers are few and go only to addresses that the host registered. */
#ifndef DAEMON_REFEREE_MESSAGES_UNVOUCHED_H
#define DAEMON_REFEREE_MESSAGES_UNVOUCHED_H

#include "daemon/referee/core/transaction.h"
#include "daemon/referee/messages/message.h"

/* Whether `address` may have an answer on this topic now; if so, it is counted. */
bool unvouched_may_answer(struct transaction *transaction, const char *address,
                          const char *topic);

/* The same for a request that may be put right and sent again: a few that differ in
 * their `gist` are answered. */
bool unvouched_may_answer_anew(struct transaction *transaction, const char *address,
                               const char *topic, const char *gist);

/* Whether it has had fewer than `most` in that time; if so, this one is counted. */
bool unvouched_within(struct transaction *transaction, const char *address,
                      const char *topic, int32_t most, int64_t interval);

/* Sends the current report of each of its games, and gives how many. */
int32_t unvouched_resend(struct transaction *transaction, const char *address,
                         const char *answers, const char *why);

/* For orders that came with a request, and not in reply to their game. */
void unvouched_refuse_orders(struct transaction *transaction, const char *address,
                             const struct message *message);

void unvouched_answer(struct transaction *transaction, const struct message *message);

#endif
