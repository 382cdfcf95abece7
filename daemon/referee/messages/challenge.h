/* A game that members start themselves. A challenge has no token, so it may be forged:
 * the game begins only once both players have replied to a letter that has one, unless
 * the challenger's channel vouches for it. */
#ifndef DAEMON_REFEREE_MESSAGES_CHALLENGE_H
#define DAEMON_REFEREE_MESSAGES_CHALLENGE_H

#include "daemon/referee/core/token.h"
#include "daemon/referee/messages/army_lists.h"
#include "daemon/referee/messages/challenge_words.h"
#include "parser/text/consent.h"

/* A challenge's token has one of these for its seat. */
enum { CHALLENGER, OPPONENT };

/* A member's message, with its army lists set apart from its words. */
struct member_message {
    const struct message *message;
    struct remarks remarks;
    struct sent_lists lists;
};

void challenge_make(struct transaction *transaction, const char *member,
                    const struct asked_game *game, const struct member_message *sent);

/* Whether the sender is the one to whom that token was sent. A token with no stamp
 * answers the terms as they stand. */
bool challenge_answer(struct transaction *transaction, const struct reply_token *token,
                      const struct member_message *sent, enum consent consent);

#endif
