/* One try at sending a webhook's post, and what follows from it. No outcome touches the
 * game itself. */
#ifndef DAEMON_CHANNELS_WEBHOOK_DELIVERY_H
#define DAEMON_CHANNELS_WEBHOOK_DELIVERY_H

#include "daemon/referee/core/referee.h"
#include "daemon/store/outbox.h"

enum { WEBHOOK_TIMEOUT = 20 };

struct webhook_delivery {
    struct outbox_row row; /* its id is 0 if there is nothing to send after all */
    const char *url;
};

struct webhook_answer {
    int32_t status; /* 0 if none came */
    int64_t retry_after;
    struct fault cause; /* if none came */
};

bool webhook_load(struct referee *referee, int64_t id, struct arena *arena,
                  struct webhook_delivery *delivery, struct fault *fault);

/* Blocks, and needs no database. */
struct webhook_answer webhook_send(struct arena *arena,
                                   const struct webhook_delivery *delivery);

bool webhook_settle(struct referee *referee, const struct outbox_row *row,
                    const struct webhook_answer *answer, struct fault *fault);

#endif
