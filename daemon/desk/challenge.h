/* A game that members start by mail. A challenge has no token, so it may be forged: the
 * game begins only once both players have replied to a mail that has one. */
#ifndef DAEMON_DESK_CHALLENGE_H
#define DAEMON_DESK_CHALLENGE_H

#include "daemon/desk/members.h"
#include "daemon/desk/token.h"
#include "parser/scenario.h"

/* `words` are those of "challenge ADDRESS SCENARIO". */
void challenge_make(struct job *job, const char *member, struct words words,
                    const struct mail *mail);
void challenge_answer(struct job *job, const struct token *token,
                      const struct mail *mail);

/* A shipped scenario, and never a file of the host's. NULL if there is none. */
const struct scenario *challenge_scenario(struct arena *arena, const char *name,
                                          struct sources *sources);

#endif
