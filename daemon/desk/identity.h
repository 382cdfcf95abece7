/* Which seat or challenge a mail answers, by the tokens that it carries. */
#ifndef DAEMON_DESK_IDENTITY_H
#define DAEMON_DESK_IDENTITY_H

#include "daemon/desk/job.h"
#include "daemon/desk/token.h"
#include "parser/mail.h"

enum identity { IDENTITY_NONE, IDENTITY_FOUND, IDENTITY_AMBIGUOUS };

/* Only tokens that are rightly signed count. In-Reply-To wins, then the subject, then
 * the text; of one seat's tokens in one place, the latest. */
enum identity identity_of(struct job *job, const struct mail *mail,
                          struct token *token);

#endif
