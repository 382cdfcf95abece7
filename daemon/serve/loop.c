#include "daemon/serve/loop.h"

#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "daemon/channels/channels.h"
#include "daemon/home/lock.h"
#include "daemon/mail/standby.h"
#include "daemon/os/files.h"
#include "daemon/os/log.h"
#include "daemon/os/owner.h"
#include "daemon/os/service.h"
#include "daemon/os/version.h"
#include "daemon/referee/passes.h"
#include "daemon/serve/carrier.h"

enum { CLAIM_PATIENCE_MS = 250, STATUS_SIZE = 3 * FAULT_SIZE };

/* After a stint of work the database is left alone, for longer than SQLite lets a
 * waiting command sleep. */
enum { STINT_MS = 2000, BREATHER_MS = 120 };

/* All that comes from the configuration, and is replaced whole by a reload. */
struct server {
    struct arena *arena;
    struct referee *referee;
    struct backoff referee_backoff;
    void **carriers; /* the `self` of each of all_carriers */
    int32_t carrier_count;
    bool collected;           /* the last pass had all that was waiting */
    bool backlog;             /* the last pass left work that is due */
    struct fault refusal;     /* of the last reload; empty if that went well */
    char status[STATUS_SIZE]; /* as systemd last heard it */
};

static void server_close(struct server *server)
{
    for (int32_t i = 0; i < server->carrier_count; i++) {
        all_carriers[i]->close(server->carriers[i]);
    }
    arena_free(server->arena);
    referee_close(server->referee);
}

static bool server_open(const char *home, struct server *server, struct fault *fault)
{
    *server = (struct server){.referee = referee_open(home, all_channels, fault),
                              .referee_backoff = {.name = "games"}};
    if (server->referee == NULL) {
        return false;
    }
    server->arena = arena_new();
    for (const struct carrier *const *at = all_carriers; *at != NULL; at++) {
        void *const self = (*at)->open(server->arena, server->referee, fault);
        if (self == NULL) {
            server_close(server);
            return false;
        }
        *ARENA_PUSH(server->arena, server->carriers, server->carrier_count) = self;
    }
    return true;
}

static bool collect_all(struct server *server)
{
    bool done = true;
    for (int32_t i = 0; i < server->carrier_count; i++) {
        if (all_carriers[i]->collect != NULL) {
            done = all_carriers[i]->collect(server->carriers[i]) && done;
        }
    }
    return done;
}

static bool send_all(struct server *server)
{
    bool done = true;
    for (int32_t i = 0; i < server->carrier_count; i++) {
        done = all_carriers[i]->send(server->carriers[i]) && done;
    }
    return done;
}

/* Answers go out between batches, so that a backlog does not hold up the first. A
 * daemon leaves it after a stint, to see to other games' new mail and deadlines. */
static bool process_inbox(struct server *server, struct fault *fault)
{
    int64_t began = steady_now();
    for (bool more = true; more && !server->backlog && !service_stopping();) {
        service_pulse();
        if (!referee_process(server->referee, &more, fault)) {
            return false;
        }
        if (more) {
            send_all(server);
        }
        if (more && steady_now() - began >= STINT_MS) {
            service_sleep(BREATHER_MS);
            began = steady_now();
            server->backlog = server->referee->watching;
        }
    }
    return true;
}

static bool referee_pass(struct server *server, int64_t began)
{
    if (!backoff_is_over(&server->referee_backoff)) {
        return false;
    }
    struct fault fault;
    if (process_inbox(server, &fault) &&
        (service_stopping() ||
         referee_fire(server->referee, began, server->collected, &fault))) {
        backoff_succeeded(&server->referee_backoff);
        return true;
    }
    backoff_failed(&server->referee_backoff, &fault);
    return false;
}

static bool make_pass(struct server *server)
{
    const int64_t began = time(NULL);
    server->backlog = false;
    server->collected = collect_all(server);
    const bool worked = referee_pass(server, began);
    const bool sent = send_all(server);
    return server->collected && worked && sent;
}

static struct waits plan_carriers(struct server *server, struct arena *arena)
{
    struct waits waits = {.arena = arena, .until = INT64_MAX};
    for (int32_t i = 0; i < server->carrier_count; i++) {
        struct fault fault;
        if (!all_carriers[i]->plan(server->carriers[i], &waits, &fault)) {
            backoff_failed(&server->referee_backoff, &fault);
        }
    }
    return waits;
}

static int64_t referee_due(struct server *server)
{
    int64_t pass = NEVER;
    struct fault fault;
    if (!referee_next_due(server->referee, server->collected, &pass, &fault)) {
        backoff_failed(&server->referee_backoff, &fault);
    }
    if (server->referee_backoff.delay != 0) {
        return server->referee_backoff.until;
    }
    return steady_from_wall(pass);
}

static void await_work(struct server *server, int commands)
{
    struct arena *const arena = arena_new();
    struct waits waits = plan_carriers(server, arena);
    waits_add_time(&waits, referee_due(server));
    waits_add(&waits, commands);
    if (!service_has_request()) {
        service_wait(waits.descriptors, (size_t)waits.count, waits.until);
    }
    watch_drain(commands);
    arena_free(arena);
}

/* False if none is out. */
static bool await_errand(struct server *server)
{
    struct arena *const arena = arena_new();
    const struct waits waits = plan_carriers(server, arena);
    if (waits.is_busy && !service_stopping()) {
        service_wait(waits.descriptors, (size_t)waits.count, INT64_MAX);
    }
    arena_free(arena);
    return waits.is_busy && !service_stopping();
}

/* What "systemctl status" shows. */
static void notify_status(struct server *server)
{
    const struct backoff *trouble =
        server->referee_backoff.delay != 0 ? &server->referee_backoff : NULL;
    for (int32_t i = 0; trouble == NULL && i < server->carrier_count; i++) {
        trouble = all_carriers[i]->trouble(server->carriers[i]);
    }
    char status[STATUS_SIZE] = "STATUS=Waiting for orders";
    if (trouble != NULL) {
        snprintf(status, sizeof status, "STATUS=%s: %s", trouble->name,
                 trouble->cause.message);
    }
    if (*server->refusal.message != '\0') {
        const size_t length = strlen(status);
        snprintf(status + length, sizeof status - length,
                 "; keeping the old settings: %s", server->refusal.message);
    }
    if (!string_equals(status, server->status)) {
        memcpy(server->status, status, sizeof status);
        service_notify(status);
    }
}

static void announce(const struct server *server, const char *event)
{
    for (int32_t i = 0; i < server->carrier_count; i++) {
        const char *const what =
            all_carriers[i]->describe != NULL
                ? all_carriers[i]->describe(server->carriers[i], server->arena)
                : NULL;
        if (what != NULL) {
            log_info("%s: %s", event, what);
        }
    }
}

static void reload(const char *home, struct server *server)
{
    service_notify("RELOADING=1");
    struct server fresh;
    struct fault fault;
    if (server_open(home, &fresh, &fault)) {
        server_close(server);
        *server = fresh;
        referee_keep_watch(server->referee);
        announce(server, "reloaded");
    } else {
        log_error("keeping the old settings: %s", fault.message);
        server->refusal = fault;
    }
    notify_status(server);
    service_notify("READY=1");
}

static bool run_forever(const char *home, struct server *server, struct fault *fault)
{
    SCOPED_DESCRIPTOR commands = home_listen(home, fault);
    if (commands < 0) {
        return false;
    }
    referee_keep_watch(server->referee);
    announce(server, "version " FIELDPOST_VERSION " started");
    service_notify("READY=1");
    while (!service_stopping()) {
        if (service_take_reload()) {
            reload(home, server);
        }
        make_pass(server);
        notify_status(server);
        standby_start();
        if (!server->backlog) {
            await_work(server, commands);
        }
    }
    service_notify("STOPPING=1");
    log_info("stopped");
    return true;
}

static bool run_once(struct server *server, struct fault *fault)
{
    bool done = make_pass(server);
    while (await_errand(server)) {
        do {
            done = make_pass(server);
        } while (await_errand(server));
        /* What the last errand brought back came too late for that pass's mail. */
        done = send_all(server) && done;
    }
    return done ||
           FAIL(fault, "not all was done; nothing is lost, and the next run goes on");
}

/* The child of a daemon that was killed may hold the lock a moment longer. */
static int claim(const char *home, struct fault *fault)
{
    const int64_t until = steady_now() + CLAIM_PATIENCE_MS;
    int lock = home_claim(home, fault);
    while (lock < 0 && steady_now() < until) {
        service_sleep(CLAIM_PATIENCE_MS / 10);
        lock = home_claim(home, fault);
    }
    return lock;
}

bool serve(const char *home, bool once, struct fault *fault)
{
    if (!owner_become(home, fault) || !service_start(fault)) {
        return false;
    }
    if (access(home, F_OK) != 0) {
        return FAIL(fault, "there is no home at %s; make one with fieldpost init",
                    home);
    }
    SCOPED_DESCRIPTOR lock = claim(home, fault);
    if (lock < 0) {
        return false;
    }
    if (!once) {
        standby_start();
    }
    struct server server;
    bool done = server_open(home, &server, fault);
    if (done) {
        done = referee_take_over(server.referee, fault) &&
               (once ? run_once(&server, fault) : run_forever(home, &server, fault));
        server_close(&server);
    }
    standby_stop();
    return done;
}
