#include "daemon/web/pool.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <late/event.h>

#include "daemon/home/home.h"
#include "daemon/home/lock.h"
#include "daemon/os/files.h"
#include "daemon/os/log.h"
#include "daemon/os/service.h"
#include "daemon/web/limits.h"
#include "daemon/web/worker.h"

/* A request that takes longer is heavy, and others do not wait for its worker. Each
 * further worker is allowed as long again, or a busy machine would start them all. */
enum { PATIENCE_MS = 25 };
enum { IDLE_MS = 60000 };

/* After a stint of writing the database is left alone, for longer than SQLite lets the
 * waiting daemon sleep. */
enum { STINT_MS = 250, BREATHER_MS = 120 };

struct job {
    char *client;
    struct question_head head;
    char *query;
    GPtrArray *requests; /* spectators who ask the same thing share one answer */
};

struct worker {
    struct pool *pool;
    struct bufferevent *socket; /* NULL if there is no such process */
    struct job *job;
    int64_t since; /* it began that job, or finished the last */
    bool is_stale; /* it has the settings from before a reload */
};

struct pool {
    struct web_site *site;
    struct worker workers[MOST_WORKERS];
    GQueue waiting;
    struct event *patience;
    int64_t stint_began;
    int64_t wrote_until;
};

static void job_free(struct job *job)
{
    g_ptr_array_unref(job->requests);
    g_free(job->client);
    g_free(job->query);
    g_free(job);
}

static void job_refuse(const struct web_site *site, struct job *job)
{
    const struct wording wording = {arena_new(), site->referee->templates};
    const struct answer answer = REFUSAL(&wording, WEB_UNAVAILABLE, "busy");
    for (guint i = 0; i < job->requests->len; i++) {
        connection_answer(site->connections, job->requests->pdata[i], answer);
    }
    arena_free(wording.arena);
    job_free(job);
}

/* It ends when it finds its socket closed. */
static void dismiss(struct worker *worker)
{
    if (worker->job != NULL) {
        job_refuse(worker->pool->site, worker->job);
    }
    if (worker->socket != NULL) {
        shutdown(bufferevent_getfd(worker->socket), SHUT_RDWR);
        bufferevent_free(worker->socket);
    }
    *worker = (struct worker){.pool = worker->pool};
}

/* The client's other requests go to the back, so that clients take turns. */
static void note_finish(struct worker *worker)
{
    struct pool *const pool = worker->pool;
    GList *each = pool->waiting.head;
    for (guint left = pool->waiting.length; left > 0; left--) {
        GList *const next = each->next;
        const struct job *const job = each->data;
        if (string_equals(job->client, worker->job->client)) {
            g_queue_unlink(&pool->waiting, each);
            g_queue_push_tail_link(&pool->waiting, each);
        }
        each = next;
    }
    worker->since = steady_now();
    if (worker->job->head.route->writes) {
        pool->wrote_until = worker->since;
    }
}

static void dispatch(struct pool *pool);

static void on_answer(struct bufferevent *socket, void *context)
{
    struct worker *const worker = context;
    struct evbuffer *const input = bufferevent_get_input(socket);
    struct answer_head head;
    if (evbuffer_copyout(input, &head, sizeof head) < (ev_ssize_t)sizeof head ||
        evbuffer_get_length(input) < sizeof head + head.length) {
        return;
    }
    evbuffer_drain(input, sizeof head);
    struct evbuffer *const body = allocated(evbuffer_new());
    evbuffer_add_buffer(body, input);
    /* In one piece, as each request that shares it pays for each piece. */
    evbuffer_pullup(body, -1);
    const GPtrArray *const requests = worker->job->requests;
    for (guint i = 0; i < requests->len; i++) {
        connection_share(worker->pool->site->connections, requests->pdata[i],
                         head.status, head.type, body);
    }
    evbuffer_free(body);
    note_finish(worker);
    job_free(worker->job);
    worker->job = NULL;
    if (worker->is_stale) {
        dismiss(worker);
    }
    dispatch(worker->pool);
}

static void on_death(struct bufferevent *socket, short what, void *context)
{
    (void)socket;
    (void)what;
    struct worker *const worker = context;
    /* It may have stored orders, and left their turn unresolved. */
    home_wake(worker->pool->site->referee->home);
    if (worker->job != NULL) {
        note_finish(worker);
    }
    dismiss(worker);
    dispatch(worker->pool);
}

static bool open_store(struct referee *referee, struct fault *fault)
{
    g_autofree char *path = g_build_filename(referee->home, HOME_DATABASE, NULL);
    referee->store = store_open(path, STORE_TO_WRITE, fault);
    return referee->store != NULL;
}

static _Noreturn void become_worker(const struct web_site *site, int socket)
{
    enum { OWN = STDERR_FILENO + 1 };
    service_leave();
    dup2(socket, OWN);
    closefrom(OWN + 1);
    struct fault fault;
    if (!open_store(site->referee, &fault)) {
        log_error("%s", fault.message);
        exit(EXIT_FAILURE);
    }
    worker_run(site->referee, OWN, site->is_solo);
    store_close(site->referee->store);
    exit(EXIT_SUCCESS);
}

/* SQLite must not be open across a fork: the child would think that it held the
 * parent's locks. */
static pid_t fork_worker(struct web_site *site, int socket)
{
    store_close(site->referee->store);
    (void)fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        become_worker(site, socket);
    }
    const int cause = errno;
    site->told_version = 0;
    if (!open_store(site->referee, &site->failure)) {
        event_base_loopbreak(site->base);
    }
    errno = cause;
    return child;
}

static bool start_worker(struct worker *worker)
{
    struct web_site *const site = worker->pool->site;
    int ends[2] = {-1, -1};
    const bool started = socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 &&
                         fork_worker(site, ends[1]) > 0;
    if (!started) {
        log_error("cannot start a worker: %s", strerror(errno));
        descriptor_close(&ends[0]);
    }
    descriptor_close(&ends[1]);
    if (started) {
        evutil_make_socket_nonblocking(ends[0]);
        worker->socket = allocated(
            bufferevent_socket_new(site->base, ends[0], BEV_OPT_CLOSE_ON_FREE));
        bufferevent_setcb(worker->socket, on_answer, NULL, on_death, worker);
        bufferevent_enable(worker->socket, EV_READ);
    }
    return started;
}

static void begin(struct worker *worker, struct job *job)
{
    struct evbuffer *const body =
        evhttp_request_get_input_buffer(job->requests->pdata[0]);
    job->head.query_length = strlen(job->query);
    job->head.body_length = evbuffer_get_length(body);
    worker->job = job;
    worker->since = steady_now();
    if (job->head.route->writes &&
        worker->since - worker->pool->wrote_until >= BREATHER_MS) {
        worker->pool->stint_began = worker->since;
    }
    bufferevent_write(worker->socket, &job->head, sizeof job->head);
    bufferevent_write(worker->socket, job->query, job->head.query_length);
    bufferevent_write_buffer(worker->socket, body);
}

static void dispatch_later(const struct pool *pool)
{
    const struct timeval patience = {.tv_usec = (suseconds_t)PATIENCE_MS * 1000};
    if (!evtimer_pending(pool->patience, NULL)) {
        event_add(pool->patience, &patience);
    }
}

static bool is_resting(const struct pool *pool)
{
    return pool->wrote_until - pool->stint_began >= STINT_MS &&
           steady_now() - pool->wrote_until < BREATHER_MS;
}

/* The first whose client has nothing ahead of it. Writers go one at a time, since the
 * others would only wait for the lock, each in a worker. */
static GList *next_job(const struct pool *pool)
{
    g_autoptr(GHashTable) busy = g_hash_table_new(g_str_hash, g_str_equal);
    bool may_write = !is_resting(pool);
    if (!may_write) {
        dispatch_later(pool);
    }
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        const struct job *const job = pool->workers[i].job;
        if (job != NULL) {
            g_hash_table_add(busy, job->client);
            may_write = may_write && !job->head.route->writes;
        }
    }
    for (GList *each = pool->waiting.head; each != NULL; each = each->next) {
        const struct job *const job = each->data;
        if (g_hash_table_add(busy, job->client) &&
            (may_write || !job->head.route->writes)) {
            return each;
        }
    }
    return NULL;
}

/* An idle one, or an empty place if all the others have heavy work, or else NULL. */
static struct worker *next_worker(struct pool *pool)
{
    struct worker *empty = NULL;
    bool is_one_nearly_free = false;
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        struct worker *const worker = &pool->workers[i];
        if (worker->socket == NULL) {
            empty = empty != NULL ? empty : worker;
        } else if (worker->job == NULL) {
            return worker;
        } else {
            is_one_nearly_free |=
                steady_now() - worker->since < (int64_t)(i + 1) * PATIENCE_MS;
        }
    }
    if (!is_one_nearly_free) {
        return empty;
    }
    dispatch_later(pool);
    return NULL;
}

static void dispatch(struct pool *pool)
{
    while (pool->site->referee->store != NULL) {
        GList *const next = next_job(pool);
        struct worker *const worker = next != NULL ? next_worker(pool) : NULL;
        if (worker == NULL) {
            return;
        }
        struct job *const job = next->data;
        g_queue_delete_link(&pool->waiting, next);
        if (worker->socket != NULL || start_worker(worker)) {
            begin(worker, job);
        } else {
            job_refuse(pool->site, job);
        }
    }
}

static void on_patience(evutil_socket_t unused, short what, void *pool)
{
    (void)unused;
    (void)what;
    dispatch(pool);
}

bool pool_add(struct pool *pool, struct evhttp_request *request, const char *client,
              const struct route *route, const struct link_token *token)
{
    const char *query = evhttp_uri_get_query(evhttp_request_get_evhttp_uri(request));
    query = query != NULL ? query : "";
    int32_t own = 0;
    for (GList *each = pool->waiting.head; each != NULL; each = each->next) {
        struct job *const job = each->data;
        own += string_equals(job->client, client);
        if (token->seat == NONE && job->head.token.seat == NONE &&
            job->head.token.game == token->game && job->head.route == route &&
            string_equals(job->query, query)) {
            g_ptr_array_add(job->requests, request);
            return true;
        }
    }
    if (own == MOST_WAITING) {
        return false;
    }
    struct job *const job = g_new0(struct job, 1);
    job->client = g_strdup(client);
    job->head.route = route;
    job->head.token = *token;
    job->query = g_strdup(query);
    job->requests = g_ptr_array_new();
    g_ptr_array_add(job->requests, request);
    g_queue_push_tail(&pool->waiting, job);
    dispatch(pool);
    return true;
}

static void bury(int options)
{
    for (int status = 0; waitpid(-1, &status, options) > 0;) {
        if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF) {
            log_warning("a request was stopped, as it took too long");
        } else if (WIFSIGNALED(status)) {
            log_error("a worker died: %s", strsignal(WTERMSIG(status)));
        }
    }
}

void pool_tend(struct pool *pool)
{
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        struct worker *const worker = &pool->workers[i];
        if (worker->job == NULL &&
            (worker->is_stale || steady_now() - worker->since > IDLE_MS)) {
            dismiss(worker);
        }
    }
    bury(WNOHANG);
}

void pool_renew(struct pool *pool)
{
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        pool->workers[i].is_stale = true;
    }
    pool_tend(pool);
}

struct pool *pool_open(struct web_site *site)
{
    struct pool *const pool = g_new0(struct pool, 1);
    pool->site = site;
    pool->patience = allocated(evtimer_new(site->base, on_patience, pool));
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        pool->workers[i].pool = pool;
    }
    return pool;
}

void pool_close(struct pool *pool)
{
    while (!g_queue_is_empty(&pool->waiting)) {
        job_refuse(pool->site, g_queue_pop_head(&pool->waiting));
    }
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        dismiss(&pool->workers[i]);
    }
    bury(0);
    event_free(pool->patience);
    g_free(pool);
}
