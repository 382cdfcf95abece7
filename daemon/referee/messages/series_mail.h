/* What people write about a league or a campaign. */
#ifndef DAEMON_REFEREE_MESSAGES_SERIES_MAIL_H
#define DAEMON_REFEREE_MESSAGES_SERIES_MAIL_H

#include "daemon/referee/core/token.h"
#include "daemon/referee/core/transaction.h"
#include "daemon/referee/messages/message.h"

enum assurance {
    SENDER_CLAIMED, /* so nothing is changed, and answers are few */
    SENDER_KNOWN,
    SENDER_AT_TABLE, /* known, and in a game under way, whose orders come first */
};

/* Answers `standings` and `withdraw`, or else offers the message to the series of the
 * address, which the referee knows. Gives the lines that are left, or NULL if the
 * message asked for nothing of the kind. */
const char *series_mail_take(struct transaction *transaction, const char *address,
                             enum assurance assurance, const struct message *message);

/* The last resort for an unvouched message with no orders: gives whether it speaks of
 * the standings, or of leaving a league, and has been answered so. */
bool series_mail_guess(struct transaction *transaction, const char *address,
                       const struct message *message);

/* A reply to a series' own letter, whose token is genuine. */
void series_mail_answer(struct transaction *transaction,
                        const struct reply_token *token, const struct message *message);

#endif
