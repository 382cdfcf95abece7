/* Forums by their API, as the referee's channel. An address is "NAME:member", or for a
 * game's topic "NAME:category". */
#ifndef DAEMON_CHANNELS_FORUM_FORUM_CHANNEL_H
#define DAEMON_CHANNELS_FORUM_FORUM_CHANNEL_H

#include "daemon/referee/core/channel.h"

extern const struct channel forum_channel;

#endif
