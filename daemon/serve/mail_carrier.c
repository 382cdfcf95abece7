/* Mail in the daemon's loop: a collector and a dispatcher. */
#include "daemon/serve/carrier.h"

#include "daemon/channels/mail/mail_channel.h"
#include "daemon/referee/sending.h"
#include "daemon/serve/collector.h"
#include "daemon/serve/dispatcher.h"

struct post_room {
    struct referee *referee;
    struct collector collector;
    struct dispatcher dispatcher;
};

static void *open_mail(struct arena *arena, struct referee *referee,
                       struct fault *fault)
{
    struct post_room *const room = ARENA_NEW(arena, struct post_room);
    room->referee = referee;
    if (!collector_open(arena, referee->home, referee, &room->collector, fault)) {
        return NULL;
    }
    if (!dispatcher_open(arena, referee->home, referee, &room->dispatcher, fault)) {
        collector_close(&room->collector);
        return NULL;
    }
    return room;
}

static void close_mail(void *self)
{
    struct post_room *const room = self;
    dispatcher_close(&room->dispatcher);
    collector_close(&room->collector);
}

static bool collect_mail(void *self)
{
    struct post_room *const room = self;
    return collector_fetch(&room->collector);
}

static bool send_mail(void *self)
{
    struct post_room *const room = self;
    return dispatcher_send(&room->dispatcher);
}

static bool plan_mail(void *self, struct waits *waits, struct fault *fault)
{
    struct post_room *const room = self;
    if (!room->referee->watching) {
        return true;
    }
    waits_add(waits, collector_listen(&room->collector, &waits->until));
    int64_t due = NEVER;
    if (!sending_next_due(room->referee, mail_channel.name, &due, fault)) {
        return false;
    }
    dispatcher_plan(&room->dispatcher, due, &waits->until);
    return true;
}

static const struct backoff *mail_trouble(const void *self)
{
    const struct post_room *const room = self;
    if (room->collector.backoff.delay != 0) {
        return &room->collector.backoff;
    }
    return room->dispatcher.backoff.delay != 0 ? &room->dispatcher.backoff : NULL;
}

static const char *describe_mail(const void *self, struct arena *arena)
{
    const struct post_room *const room = self;
    return string_format(arena, "mail for %s comes from %s and goes to %s",
                         room->referee->config.referee.address,
                         room->collector.backoff.name, room->dispatcher.backoff.name);
}

const struct carrier mail_carrier = {.open = open_mail,
                                     .close = close_mail,
                                     .collect = collect_mail,
                                     .send = send_mail,
                                     .plan = plan_mail,
                                     .trouble = mail_trouble,
                                     .describe = describe_mail};
