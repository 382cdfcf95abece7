/* Public reports by mail: to a spectator, a Discourse category, or a list that limits
 * the size of a post. */
#ifndef DAEMON_CHANNELS_MAIL_POSTS_H
#define DAEMON_CHANNELS_MAIL_POSTS_H

#include "daemon/referee/core/channel.h"

struct letter mail_write_post(const struct bulletin *bulletin);

#endif
