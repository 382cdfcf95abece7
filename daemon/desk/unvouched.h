/* Mail that no token vouches for. Anyone can forge its From, so it changes no game, and
 * its answers are few and go only to addresses that the host registered. */
#ifndef DAEMON_DESK_UNVOUCHED_H
#define DAEMON_DESK_UNVOUCHED_H

#include "daemon/desk/job.h"
#include "parser/mail.h"

/* Whether `address` may have an answer on this topic now; if so, it is counted. */
bool unvouched_may_answer(struct job *job, const char *address, const char *topic);

/* `refusal` says why the mail could not be used, or is NULL for want of a token. */
void unvouched_answer(struct job *job, const struct mail *mail, const char *refusal);

#endif
