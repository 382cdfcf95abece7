/* Finds what a member's message is for. The forum vouches for its author, so the place
 * where it was written does the work of a token. */
#ifndef DAEMON_CHANNELS_FORUM_ANSWERING_H
#define DAEMON_CHANNELS_FORUM_ANSWERING_H

#include "daemon/referee/core/channel.h"

/* These are members of forum_channel. */
const void *forum_message_read(struct arena *arena, const struct inbox_row *row,
                               struct fault *fault);
bool forum_answer(struct transaction *transaction, const void *read);

#endif
