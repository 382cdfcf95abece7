#include "daemon/web/server.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <signal.h>

#include <late/event.h>

#include "daemon/os/log.h"
#include "daemon/os/service.h"
#include "daemon/web/door.h"

enum { TICK_MS = 100, BACKLOG = 1024 };

struct web {
    struct arena *arena;
    struct web_site site;
    struct door door;
    struct endpoint endpoint;
    struct event *tick;
};

static void reload(struct web *web)
{
    struct referee *const old = web->site.referee;
    struct fault fault;
    service_notify("RELOADING=1");
    struct referee *const fresh = referee_open(old->home, old->channels, &fault);
    if (fresh == NULL) {
        log_error("keeping the old settings: %s", fault.message);
    } else if (fresh->config.web.url == NULL) {
        log_info("there is no [web] section any more");
        referee_close(fresh);
        event_base_loopbreak(web->site.base);
    } else {
        const struct endpoint was = old->config.web.listen;
        const struct endpoint is = fresh->config.web.listen;
        log_info(was.port == is.port && string_equals(was.host, is.host)
                     ? "reloaded"
                     : "reloaded, but a new \"listen\" needs a restart");
        web->site.referee = fresh;
        referee_close(old);
        door_renew(&web->door);
    }
    service_notify("READY=1");
}

static void on_tick(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct web *const web = context;
    service_pulse();
    const bool is_hung_up = service_take_reload();
    if (service_stopping() || (is_hung_up && web->site.is_solo)) {
        event_base_loopbreak(web->site.base);
        return;
    }
    if (is_hung_up) {
        reload(web);
    }
    door_tend(&web->door);
}

static void on_library_message(int severity, const char *message)
{
    if (severity >= EVENT_LOG_WARN) {
        log_warning("%s", message);
    }
}

static bool listen_on(struct web *web, struct evhttp *http, struct fault *fault)
{
    union {
        struct sockaddr any;
        struct sockaddr_in four;
        struct sockaddr_in6 six;
    } address = {0};
    int length = sizeof address;
    const struct endpoint host = {web->endpoint.host, 1};
    evutil_parse_sockaddr_port(endpoint_written(web->arena, host), &address.any,
                               &length);
    uint16_t *const port = address.any.sa_family == AF_INET6 ? &address.six.sin6_port
                                                             : &address.four.sin_port;
    *port = htons(web->endpoint.port);
    struct evconnlistener *const listener = evconnlistener_new_bind(
        web->site.base, NULL, NULL,
        LEV_OPT_REUSEABLE | LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC, BACKLOG,
        &address.any, length);
    if (listener == NULL) {
        const int cause = errno;
        return FAIL(fault, "cannot listen on %s: %s",
                    endpoint_written(web->arena, web->endpoint), strerror(cause));
    }
    allocated(evhttp_bind_listener(http, listener));
    socklen_t size = sizeof address;
    getsockname(evconnlistener_get_fd(listener), &address.any, &size);
    web->endpoint.port = ntohs(*port);
    return true;
}

struct web *web_open(struct referee *referee, struct endpoint listen, bool is_solo,
                     struct fault *fault)
{
    signal(SIGPIPE, SIG_IGN);
    event_set_log_callback(on_library_message);
    struct arena *const arena = arena_new();
    struct web *const web = ARENA_NEW(arena, struct web);
    struct event_base *const base = allocated(event_base_new());
    struct evhttp *const http = allocated(evhttp_new(base));
    web->arena = arena;
    web->endpoint = (struct endpoint){arena_string(arena, listen.host), listen.port};
    web->site = (struct web_site){.referee = referee,
                                  .base = base,
                                  .connections = connections_open(base, http),
                                  .is_solo = is_solo};
    web->tick = allocated(event_new(base, -1, EV_PERSIST, on_tick, web));
    door_open(&web->door, &web->site);
    /* So that the door refuses the wrong ones, with the usual headers. */
    evhttp_set_allowed_methods(http, UINT16_MAX & ~EVHTTP_REQ_CONNECT);
    evhttp_set_gencb(http, door_admit, &web->door);
    if (!listen_on(web, http, fault)) {
        web_close(web);
        return NULL;
    }
    return web;
}

struct endpoint web_endpoint(const struct web *web)
{
    return web->endpoint;
}

bool web_run(struct web *web, struct fault *fault)
{
    const struct timeval tick = {.tv_usec = (suseconds_t)TICK_MS * 1000};
    event_add(web->tick, &tick);
    service_notify("READY=1");
    const int result = event_base_dispatch(web->site.base);
    service_notify("STOPPING=1");
    *fault = web->site.failure;
    return result < 0 ? FAIL(fault, "cannot wait for connections")
                      : *fault->message == '\0';
}

void web_close(struct web *web)
{
    event_free(web->tick);
    door_close(&web->door);
    connections_close(web->site.connections);
    event_base_free(web->site.base);
    referee_close(web->site.referee);
    arena_free(web->arena);
}
