/* Forums in the daemon's loop. Each has at most one errand out, a read or a letter, so
 * that it keeps to one rate limit and holds up no other. */
#include "daemon/serve/carrier.h"

#include <glib.h>
#include <time.h>

#include "daemon/channels/forum/forum_channel.h"
#include "daemon/os/log.h"
#include "daemon/os/service.h"
#include "daemon/referee/sending.h"
#include "daemon/serve/forum_sender.h"

struct forum_line {
    struct forum_reader reader;
    struct forum_sender sender;
};

struct exchange {
    struct referee *referee;
    struct forum_line *lines; /* one for each of the configuration's forums */
    int32_t count;
    struct backoff backoff; /* of the database */
};

static void *open_forums(struct arena *arena, struct referee *referee,
                         struct fault *fault)
{
    (void)fault;
    const struct config *const config = &referee->config;
    const struct exchange exchange = {
        referee,
        ARENA_ARRAY(arena, struct forum_line, config->forum_count),
        config->forum_count,
        {.name = "forums"}};
    for (int32_t i = 0; i < exchange.count; i++) {
        struct forum_line *const line = &exchange.lines[i];
        const char *const name = config->forums[i].account.section;
        line->reader = (struct forum_reader){
            .referee = referee, .forum = &config->forums[i], .backoff = {.name = name}};
        line->sender = (struct forum_sender){
            .reader = &line->reader,
            .backoff = {.name = string_format(arena, "sending to %s", name)}};
    }
    return arena_copy(arena, &exchange, 1, sizeof exchange);
}

static void close_forums(void *self)
{
    const struct exchange *const exchange = self;
    for (int32_t i = 0; i < exchange->count; i++) {
        forum_reader_close(&exchange->lines[i].reader);
        forum_sender_close(&exchange->lines[i].sender);
    }
}

static bool is_idle(const struct forum_line *line)
{
    return !errand_is_out(&line->reader.errand) && !errand_is_out(&line->sender.errand);
}

/* A forum holds back only its own games' deadlines, by its channel's heard_until. */
static bool collect_from_forums(void *self)
{
    const struct exchange *const exchange = self;
    for (int32_t i = 0; i < exchange->count && !service_stopping(); i++) {
        struct forum_line *const line = &exchange->lines[i];
        const bool was_reading = errand_is_out(&line->reader.errand);
        struct forum_times times;
        struct fault fault;
        forum_reader_take_back(&line->reader);
        forum_sender_take_back(&line->sender, 0);
        if (was_reading || !is_idle(line)) {
            continue;
        }
        if (!forum_reader_times(&line->reader, &times, &fault)) {
            backoff_failed(&line->reader.backoff, &fault);
        } else if (times.read <= steady_now()) {
            forum_reader_start(&line->reader);
        } else if (line->reader.reads == 0 && !exchange->referee->watching) {
            log_info("%s: it has asked to be left alone for now",
                     line->reader.backoff.name);
        }
    }
    return true;
}

/* NULL, with a fault, if its forum has left the configuration. */
static struct forum_line *line_of(const struct exchange *exchange,
                                  const char *recipient, struct fault *fault)
{
    const struct config *const config = &exchange->referee->config;
    const struct forum_settings *const forum =
        forum_of_address(config, recipient, fault);
    return forum != NULL ? &exchange->lines[forum - config->forums] : NULL;
}

/* When the line can take a letter, as steady_now tells it. */
static bool line_free_at(const struct forum_line *line, int64_t *when,
                         struct fault *fault)
{
    struct forum_times times = {.open = NEVER};
    const bool known =
        !is_idle(line) || forum_reader_times(&line->reader, &times, fault);
    *when = MAX(times.open, line->sender.backoff.until);
    return known;
}

static bool offer(struct exchange *exchange, const struct outbox_head *head,
                  struct fault *fault)
{
    struct fault cause;
    struct forum_line *const line = line_of(exchange, head->recipient, &cause);
    int64_t when = NEVER;
    if (line == NULL) {
        log_warning("a letter was put off: %s", cause.message);
        return sending_settled(exchange->referee, head->id, SENDING_RETRY,
                               cause.message, fault);
    }
    if (!line_free_at(line, &when, fault)) {
        return false;
    }
    if (when <= steady_now()) {
        forum_sender_start(&line->sender, head->id);
    }
    return true;
}

static bool send_to_forums(void *self)
{
    struct exchange *const exchange = self;
    bool is_well = true;
    for (int32_t i = 0; i < exchange->count; i++) {
        struct forum_line *const line = &exchange->lines[i];
        forum_sender_take_back(&line->sender, 0);
        is_well = is_well && line->reader.reads > 0 &&
                  line->reader.backoff.delay == 0 && !line->reader.has_broken_place &&
                  !line->sender.has_failed;
    }
    if (!backoff_is_over(&exchange->backoff)) {
        return false;
    }
    struct arena *const arena = arena_new();
    struct outbox_heads heads = {0};
    struct fault fault;
    bool done =
        sending_heads(exchange->referee, forum_channel.name, arena, &heads, &fault);
    for (int32_t i = 0; done && i < heads.count && !service_stopping(); i++) {
        done =
            heads.items[i].due > time(NULL) || offer(exchange, &heads.items[i], &fault);
    }
    arena_free(arena);
    if (done) {
        backoff_succeeded(&exchange->backoff);
    } else {
        backoff_failed(&exchange->backoff, &fault);
    }
    return done && is_well;
}

static bool plan_letters(const struct exchange *exchange, struct waits *waits,
                         struct fault *fault)
{
    struct outbox_heads heads = {0};
    bool known = sending_heads(exchange->referee, forum_channel.name, waits->arena,
                               &heads, fault);
    for (int32_t i = 0; known && i < heads.count; i++) {
        struct fault unused;
        const struct forum_line *const line =
            line_of(exchange, heads.items[i].recipient, &unused);
        int64_t when = 0;
        known = line == NULL || line_free_at(line, &when, fault);
        waits_add_time(waits, MAX(MAX(when, exchange->backoff.until),
                                  steady_from_wall(heads.items[i].due)));
    }
    return known;
}

static bool plan_forums(void *self, struct waits *waits, struct fault *fault)
{
    const struct exchange *const exchange = self;
    const bool is_daemon = exchange->referee->watching;
    bool known = true;
    for (int32_t i = 0; i < exchange->count; i++) {
        const struct forum_line *const line = &exchange->lines[i];
        struct forum_times times = {.read = NEVER};
        waits_add_errand(waits, &line->reader.errand);
        waits_add_errand(waits, &line->sender.errand);
        if (is_daemon && known && is_idle(line)) {
            known = forum_reader_times(&line->reader, &times, fault);
            waits_add_time(waits, known ? times.read : NEVER);
        }
    }
    return known && (!is_daemon || plan_letters(exchange, waits, fault));
}

static const struct backoff *forum_trouble(const void *self)
{
    const struct exchange *const exchange = self;
    for (int32_t i = 0; i < exchange->count; i++) {
        if (exchange->lines[i].reader.backoff.delay != 0) {
            return &exchange->lines[i].reader.backoff;
        }
    }
    return NULL;
}

static const char *describe_forums(const void *self, struct arena *arena)
{
    const struct config *const config =
        &((const struct exchange *)self)->referee->config;
    struct text text = text_new(arena);
    for (int32_t i = 0; i < config->forum_count; i++) {
        text_addf(&text, "%sthe forum %s is %s", i > 0 ? "; " : "",
                  config->forums[i].name, config->forums[i].url);
    }
    return text.length > 0 ? text.data : NULL;
}

const struct carrier forum_carrier = {.open = open_forums,
                                      .close = close_forums,
                                      .collect = collect_from_forums,
                                      .send = send_to_forums,
                                      .plan = plan_forums,
                                      .trouble = forum_trouble,
                                      .describe = describe_forums};
