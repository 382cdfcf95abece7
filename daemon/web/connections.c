#include "daemon/web/connections.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/resource.h>
#include <unistd.h>

#include <late/event.h>

#include "daemon/web/limits.h"

#define POLICY                                                                         \
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "  \
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

enum { SECONDS_TO_LINGER = 2 };

struct connection {
    struct connections *all;
    struct bufferevent *buffers;    /* held until it is adopted */
    struct evhttp_connection *http; /* from then until libevent has closed it */
    struct event *lingering;        /* after that */
    struct event *timer;
    GList *place; /* among the idle; NULL while a request is in hand */

    struct evhttp_request *stream;
    void (*on_loss)(void *context);
    void *context;
};

struct connections {
    struct event_base *base;
    struct evhttp *http;
    GHashTable *by_http;
    GQueue idle; /* those that the server waits for, the longest first */
    int32_t count;
    int32_t most;
    bool is_closing;
};

static void stop_waiting(struct connection *connection)
{
    event_del(connection->timer);
    if (connection->place != NULL) {
        g_queue_delete_link(&connection->all->idle, connection->place);
        connection->place = NULL;
    }
}

static void wait_for_client(struct connection *connection, int seconds)
{
    stop_waiting(connection);
    g_queue_push_tail(&connection->all->idle, connection);
    connection->place = connection->all->idle.tail;
    const struct timeval patience = {.tv_sec = seconds};
    event_add(connection->timer, &patience);
}

static void forget(struct connection *connection)
{
    stop_waiting(connection);
    if (connection->lingering != NULL) {
        const int socket = event_get_fd(connection->lingering);
        event_free(connection->lingering);
        close(socket);
    }
    if (connection->buffers != NULL) {
        bufferevent_decref(connection->buffers);
    }
    event_free(connection->timer);
    connection->all->count--;
    g_free(connection);
}

static void drop(struct connection *connection)
{
    if (connection->http != NULL) {
        g_hash_table_remove(connection->all->by_http, connection->http);
        evhttp_connection_set_closecb(connection->http, NULL, NULL);
        evhttp_connection_free(connection->http);
    }
    forget(connection);
}

static void discard_input(evutil_socket_t socket, short what, void *connection)
{
    (void)what;
    char unwanted[MOST_BODY_BYTES];
    const ssize_t length = read(socket, unwanted, sizeof unwanted);
    if (length == 0 || (length < 0 && errno != EAGAIN)) {
        forget(connection);
    }
}

/* Closing a socket on a client that is still sending would reset it, and so lose the
 * 413 that tells it to stop. */
static void linger(struct connection *connection, int socket)
{
    struct connections *const all = connection->all;
    const int copy = all->is_closing ? -1 : fcntl(socket, F_DUPFD_CLOEXEC, 0);
    if (copy < 0) {
        forget(connection);
        return;
    }
    connection->lingering = allocated(
        event_new(all->base, copy, EV_READ | EV_PERSIST, discard_input, connection));
    event_add(connection->lingering, NULL);
    wait_for_client(connection, SECONDS_TO_LINGER);
}

static void on_close(struct evhttp_connection *http, void *context)
{
    struct connection *const connection = context;
    g_hash_table_remove(connection->all->by_http, http);
    connection->http = NULL;
    if (connection->stream != NULL) {
        if (evhttp_request_get_connection(connection->stream) == NULL) {
            evhttp_request_free(connection->stream);
        }
        connection->on_loss(connection->context);
    }
    linger(connection, bufferevent_getfd(evhttp_connection_get_bufferevent(http)));
}

/* libevent tells of a new connection only by asking for its buffers. By the time this
 * runs, and before any byte is read, it has made the connection their argument. */
static void adopt(struct connection *connection)
{
    struct connections *const all = connection->all;
    void *http = NULL;
    bufferevent_getcb(connection->buffers, NULL, NULL, NULL, &http);
    if (http == NULL) {
        forget(connection);
        return;
    }
    const int on = 1;
    setsockopt(bufferevent_getfd(connection->buffers), IPPROTO_TCP, TCP_NODELAY, &on,
               sizeof on);
    bufferevent_decref(connection->buffers);
    connection->buffers = NULL;
    connection->http = http;
    g_hash_table_insert(all->by_http, http, connection);
    evhttp_connection_set_closecb(http, on_close, connection);
    wait_for_client(connection, SECONDS_TO_ASK);
    if (all->count > all->most) {
        drop(g_queue_peek_head(&all->idle));
    }
}

static void on_timer(evutil_socket_t unused, short what, void *context)
{
    (void)unused;
    (void)what;
    struct connection *const connection = context;
    if (connection->buffers != NULL) {
        adopt(connection);
    } else {
        drop(connection);
    }
}

static struct bufferevent *on_accept(struct event_base *base, void *context)
{
    struct connection *const connection = g_new0(struct connection, 1);
    connection->all = context;
    connection->all->count++;
    connection->buffers =
        allocated(bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE));
    bufferevent_incref(connection->buffers);
    /* libevent goes on reading while it writes an answer, with no limit of its own. */
    bufferevent_setwatermark(connection->buffers, EV_READ, 0,
                             MOST_HEADER_BYTES + MOST_BODY_BYTES);
    connection->timer = allocated(evtimer_new(base, on_timer, connection));
    event_active(connection->timer, EV_TIMEOUT, 0);
    return connection->buffers;
}

/* With room to spare, as connections are accepted in bursts and counted after. */
static int32_t room_for_connections(void)
{
    struct rlimit files = {0};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    return (int32_t)MIN(files.rlim_max / 2, MOST_CONNECTIONS);
}

struct connections *connections_open(struct event_base *base, struct evhttp *http)
{
    struct connections *const all = g_new(struct connections, 1);
    *all = (struct connections){.base = base,
                                .http = http,
                                .by_http = g_hash_table_new(NULL, NULL),
                                .most = room_for_connections()};
    evhttp_set_max_body_size(http, MOST_BODY_BYTES);
    evhttp_set_max_headers_size(http, MOST_HEADER_BYTES);
    evhttp_set_bevcb(http, on_accept, all);
    return all;
}

void connections_close(struct connections *connections)
{
    connections->is_closing = true;
    evhttp_free(connections->http);
    while (!g_queue_is_empty(&connections->idle)) {
        drop(g_queue_peek_head(&connections->idle));
    }
    /* Those that were never adopted. */
    event_base_loop(connections->base, EVLOOP_NONBLOCK);
    g_hash_table_destroy(connections->by_http);
    g_free(connections);
}

/* NULL if the client has gone. */
static struct connection *connection_of(const struct connections *connections,
                                        struct evhttp_request *request)
{
    return g_hash_table_lookup(connections->by_http,
                               evhttp_request_get_connection(request));
}

void connection_hold(struct connections *connections, struct evhttp_request *request)
{
    stop_waiting(connection_of(connections, request));
}

void answer_header(struct evhttp_request *request, const char *name, const char *value)
{
    evhttp_add_header(evhttp_request_get_output_headers(request), name, value);
}

static void add_headers(struct evhttp_request *request, const char *type)
{
    const bool is_asset =
        evhttp_find_header(evhttp_request_get_output_headers(request), "ETag") != NULL;
    answer_header(request, "Content-Type", type);
    answer_header(request, "Cache-Control", is_asset ? "no-cache" : "no-store");
    answer_header(request, "Content-Security-Policy", POLICY);
    answer_header(request, "Referrer-Policy", "no-referrer");
    answer_header(request, "X-Content-Type-Options", "nosniff");
    answer_header(request, "Cross-Origin-Opener-Policy", "same-origin");
    answer_header(request, "Cross-Origin-Resource-Policy", "same-origin");
    answer_header(request, "X-Robots-Tag", "noindex");
}

static void on_answered(struct evhttp_request *request, void *connection)
{
    (void)request;
    wait_for_client(connection, SECONDS_TO_ASK);
}

static void release(struct connections *connections, struct evhttp_request *request)
{
    struct connection *const connection = connection_of(connections, request);
    if (connection != NULL) {
        connection->stream = NULL;
        wait_for_client(connection, SECONDS_TO_READ);
        evhttp_request_set_on_complete_cb(request, on_answered, connection);
    }
}

void connection_share(struct connections *connections, struct evhttp_request *request,
                      enum web_status status, const char *type, struct evbuffer *body)
{
    release(connections, request);
    add_headers(request, type);
    if (status == WEB_UNAUTHORIZED) {
        answer_header(request, "WWW-Authenticate", "Bearer");
    }
    if (status != WEB_NOT_MODIFIED &&
        evhttp_request_get_command(request) != EVHTTP_REQ_HEAD) {
        evbuffer_add_buffer_reference(evhttp_request_get_output_buffer(request), body);
    }
    evhttp_send_reply(request, (int)status,
                      status == WEB_TOO_MANY ? "Too Many Requests" : NULL, NULL);
}

void connection_answer(struct connections *connections, struct evhttp_request *request,
                       struct answer answer)
{
    struct evbuffer *const body = allocated(evbuffer_new());
    evbuffer_add(body, answer.body.data, answer.body.length);
    connection_share(connections, request, answer.status, answer.type, body);
    evbuffer_free(body);
}

void connection_stream(struct connections *connections, struct evhttp_request *request,
                       const char *type, void (*on_loss)(void *context), void *context)
{
    struct connection *const connection = connection_of(connections, request);
    connection->stream = request;
    connection->on_loss = on_loss;
    connection->context = context;
    add_headers(request, type);
    /* Or nginx would keep the events until it had a bufferful. */
    answer_header(request, "X-Accel-Buffering", "no");
    evhttp_send_reply_start(request, WEB_OK, NULL);
}

void connection_end_stream(struct connections *connections,
                           struct evhttp_request *request)
{
    release(connections, request);
    evhttp_send_reply_end(request);
}
