/* The JSON that each kind of webhook takes. */
#ifndef DAEMON_CHANNELS_WEBHOOK_PAYLOADS_H
#define DAEMON_CHANNELS_WEBHOOK_PAYLOADS_H

#include <jansson.h>

#include "daemon/config/webhook.h"
#include "daemon/referee/core/channel.h"

#define WEBHOOK_MAP_FILE "map.png"

struct webhook_news {
    const struct loaded_game *loaded;
    const char *id;   /* no other post has it */
    const char *lead; /* whose move it is, or who has won */

    /* A reminder has none of these. */
    const struct bulletin *bulletin;
    const struct block *title;
    const struct document *story;
    struct bytes map; /* may be empty */
};

/* The caller owns it. For Discord, the map must go beside it as WEBHOOK_MAP_FILE. */
json_t *webhook_payload(enum webhook_kind kind, const struct webhook_news *news);

/* The same for a series' tables. */
json_t *webhook_notice(enum webhook_kind kind, const struct wording *wording,
                       const struct notice *notice);

#endif
