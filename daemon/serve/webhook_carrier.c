/* Webhooks in the daemon's loop. Each gets one post at a time, in order, and a slow one
 * takes up only its own errand. */
#include "daemon/serve/carrier.h"

#include <glib.h>
#include <string.h>
#include <time.h>

#include "daemon/channels/webhook/delivery.h"
#include "daemon/channels/webhook/webhook_channel.h"
#include "daemon/os/service.h"
#include "daemon/referee/sending.h"

enum { MOST_ERRANDS = 8 };

struct runner {
    struct errand errand;
    struct arena *arena; /* holds the delivery while the errand is out */
    struct webhook_delivery delivery;
};

struct webhooks {
    struct referee *referee;
    struct backoff backoff; /* for our own faults, never a webhook's */
    struct runner runners[MOST_ERRANDS];
};

static void *open_webhooks(struct arena *arena, struct referee *referee,
                           struct fault *fault)
{
    (void)fault;
    struct webhooks *const webhooks = ARENA_NEW(arena, struct webhooks);
    webhooks->referee = referee;
    webhooks->backoff.name = "webhooks";
    return webhooks;
}

static struct bytes deliver(struct arena *arena, const void *delivery)
{
    const struct webhook_answer answer = webhook_send(arena, delivery);
    return (struct bytes){arena_copy(arena, &answer, 1, sizeof answer), sizeof answer};
}

static void release(struct runner *runner)
{
    errand_abandon(&runner->errand);
    arena_free(runner->arena);
    runner->arena = NULL;
}

static bool take_in(struct webhooks *webhooks, struct runner *runner,
                    int32_t patience_ms, struct fault *fault)
{
    if (!errand_is_out(&runner->errand) ||
        !errand_is_back(&runner->errand, patience_ms)) {
        return true;
    }
    struct webhook_answer answer = {0};
    struct bytes result;
    if (errand_finish(&runner->errand, runner->arena, &result, &answer.cause) &&
        result.length == sizeof answer) {
        memcpy(&answer, result.data, sizeof answer);
    }
    const bool settled =
        webhook_settle(webhooks->referee, &runner->delivery.row, &answer, fault);
    release(runner);
    return settled;
}

static void close_webhooks(void *self)
{
    struct webhooks *const webhooks = self;
    const int64_t until = steady_now() + CLOSING_PATIENCE_MS;
    for (int32_t i = 0; i < MOST_ERRANDS; i++) {
        const int64_t left = until - steady_now();
        struct fault fault;
        take_in(webhooks, &webhooks->runners[i], left > 0 ? (int32_t)left : 0, &fault);
        release(&webhooks->runners[i]);
    }
}

/* One that is idle, unless another is already on its way to that recipient. */
static struct runner *runner_for(struct webhooks *webhooks, const char *recipient)
{
    struct runner *idle = NULL;
    for (int32_t i = 0; i < MOST_ERRANDS; i++) {
        struct runner *const runner = &webhooks->runners[i];
        if (!errand_is_out(&runner->errand)) {
            idle = runner;
        } else if (string_equals(runner->delivery.row.recipient, recipient)) {
            return NULL;
        }
    }
    return idle;
}

/* Each webhook's oldest post, whichever game's it is, so that a wait holds for all. */
static bool first_posts(struct webhooks *webhooks, struct arena *arena,
                        struct outbox_heads *firsts, struct fault *fault)
{
    struct outbox_heads heads;
    *firsts = (struct outbox_heads){0};
    if (!sending_heads(webhooks->referee, webhook_channel.name, arena, &heads, fault)) {
        return false;
    }
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int32_t i = 0; i < heads.count; i++) {
        if (g_hash_table_add(seen, arena_string(arena, heads.items[i].recipient))) {
            *ARENA_PUSH(arena, firsts->items, firsts->count) = heads.items[i];
        }
    }
    return true;
}

/* The runner stays idle if the post has expired. */
static bool start(struct webhooks *webhooks, struct runner *runner, int64_t id,
                  struct fault *fault)
{
    runner->arena = arena_new();
    const bool started =
        webhook_load(webhooks->referee, id, runner->arena, &runner->delivery, fault) &&
        (runner->delivery.row.id == 0 ||
         errand_start(&runner->errand, deliver, &runner->delivery,
                      (int64_t)2 * WEBHOOK_TIMEOUT, fault));
    if (!errand_is_out(&runner->errand)) {
        release(runner);
    }
    return started;
}

static bool start_due(struct webhooks *webhooks, struct fault *fault)
{
    bool done = true;
    for (bool again = true; done && again && !service_stopping();) {
        struct arena *const arena = arena_new();
        struct outbox_heads firsts;
        done = first_posts(webhooks, arena, &firsts, fault);
        again = false;
        for (int32_t i = 0; done && i < firsts.count; i++) {
            struct runner *const runner =
                runner_for(webhooks, firsts.items[i].recipient);
            if (runner != NULL && firsts.items[i].due <= time(NULL)) {
                done = start(webhooks, runner, firsts.items[i].id, fault);
                again = again || !errand_is_out(&runner->errand);
            }
        }
        arena_free(arena);
    }
    return done;
}

static bool send_webhooks(void *self)
{
    struct webhooks *const webhooks = self;
    struct fault fault;
    bool done = true;
    for (int32_t i = 0; i < MOST_ERRANDS; i++) {
        done = take_in(webhooks, &webhooks->runners[i], 0, &fault) && done;
    }
    if (done && !backoff_is_over(&webhooks->backoff)) {
        return false;
    }
    if (done && start_due(webhooks, &fault)) {
        backoff_succeeded(&webhooks->backoff);
        return true;
    }
    backoff_failed(&webhooks->backoff, &fault);
    return false;
}

static bool plan_webhooks(void *self, struct waits *waits, struct fault *fault)
{
    struct webhooks *const webhooks = self;
    for (int32_t i = 0; i < MOST_ERRANDS; i++) {
        waits_add_errand(waits, &webhooks->runners[i].errand);
    }
    if (webhooks->backoff.delay != 0) {
        waits_add_time(waits, webhooks->backoff.until);
        return true;
    }
    struct outbox_heads firsts;
    const bool read = first_posts(webhooks, waits->arena, &firsts, fault);
    for (int32_t i = 0; i < firsts.count; i++) {
        if (runner_for(webhooks, firsts.items[i].recipient) != NULL) {
            waits_add_time(waits, steady_from_wall(firsts.items[i].due));
        }
    }
    return read;
}

static const struct backoff *webhooks_trouble(const void *self)
{
    const struct webhooks *const webhooks = self;
    return webhooks->backoff.delay != 0 ? &webhooks->backoff : NULL;
}

const struct carrier webhook_carrier = {
    .open = open_webhooks,
    .close = close_webhooks,
    .send = send_webhooks,
    .plan = plan_webhooks,
    .trouble = webhooks_trouble,
};
