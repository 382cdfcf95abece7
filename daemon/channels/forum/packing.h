/* The referee's letters, as a forum's posts and private messages. */
#ifndef DAEMON_CHANNELS_FORUM_PACKING_H
#define DAEMON_CHANNELS_FORUM_PACKING_H

#include "daemon/referee/core/channel.h"

/* These are members of forum_channel. */
struct letter forum_write_post(const struct bulletin *bulletin);
struct letter forum_write_notice(const struct transaction *transaction,
                                 const struct watcher_row *watcher,
                                 const struct notice *notice);
bool forum_pack(const struct transaction *transaction, const struct envelope *envelope,
                struct bytes *raw, struct fault *fault);

#endif
