/* A topic or conversation that cannot be read holds its own game, and no other. */
#ifndef DAEMON_CHANNELS_FORUM_BREAKAGE_H
#define DAEMON_CHANNELS_FORUM_BREAKAGE_H

#include <jansson.h>

#include "daemon/forums/survey.h"
#include "daemon/referee/core/transaction.h"

/* Takes `broken` and `complete` from survey_forum's findings. It tells the host of a
 * place that stays broken, and gives a game its time back once it is free. */
void breakage_note(struct transaction *transaction, const struct forum_survey *survey,
                   json_t *findings);

#endif
