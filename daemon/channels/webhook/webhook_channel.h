/* Webhooks as a channel, which only ever has watchers. A webhook's address is its kind
 * and a fingerprint, such as "discord:3fa2c01d77be"; its URL is the watcher's secret,
 * and so reaches no outbox, log or status. */
#ifndef DAEMON_CHANNELS_WEBHOOK_WEBHOOK_CHANNEL_H
#define DAEMON_CHANNELS_WEBHOOK_WEBHOOK_CHANNEL_H

#include "daemon/referee/core/channel.h"

extern const struct channel webhook_channel;

/* What a row of the outbox holds. */
struct webhook_post {
    const char *json;
    struct bytes map; /* a file to go beside it; may be empty */
};

struct webhook_post webhook_unpack(struct arena *arena, struct bytes raw);

#endif
