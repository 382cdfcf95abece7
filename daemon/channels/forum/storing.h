/* Takes what a read of a forum found into the inbox. */
#ifndef DAEMON_CHANNELS_FORUM_STORING_H
#define DAEMON_CHANNELS_FORUM_STORING_H

#include "daemon/forums/survey.h"
#include "daemon/referee/core/transaction.h"

/* Fills in all that the database knows. Edits are looked for in what was read lately,
 * and by a thorough survey in much more. */
void forum_plan_survey(struct transaction *transaction, struct arena *arena,
                       struct forum_survey *survey);

/* `findings` are survey_forum's. False, with the cause, if the read was not complete;
 * what it did find is stored even so. */
bool forum_store(struct transaction *transaction, const struct forum_survey *survey,
                 struct bytes findings, int64_t *hold, struct fault *cause);

#endif
