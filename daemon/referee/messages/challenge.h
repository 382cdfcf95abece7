/* A game that members start themselves. A challenge has no token, so it may be forged:
 * the game begins only once both players have replied to a letter that has one, unless
 * the challenger's channel vouches for it. */
#ifndef DAEMON_REFEREE_MESSAGES_CHALLENGE_H
#define DAEMON_REFEREE_MESSAGES_CHALLENGE_H

#include "daemon/referee/core/token.h"
#include "daemon/referee/messages/members.h"
#include "parser/stored/scenario.h"

/* A challenge's token has one of these for its seat. */
enum { CHALLENGER, OPPONENT };

/* `words` are those of "challenge ADDRESS SCENARIO". */
void challenge_make(struct transaction *transaction, const char *member,
                    struct member_request words, const struct message *message);
void challenge_answer(struct transaction *transaction, const struct reply_token *token,
                      const struct message *message);

/* Whether it is a yes or a no, and could be no order. */
bool challenge_is_answered_by(struct arena *arena, const char *text);

/* A shipped scenario, and never a file of the host's. NULL if there is none. */
const struct scenario *challenge_scenario(struct arena *arena, const char *name,
                                          struct sources *sources);

#endif
