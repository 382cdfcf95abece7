#include "daemon/transport/link.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/os/files.h"
#include "daemon/os/service.h"
#include "daemon/transport/tls.h"

enum { STREAM_BUFFER_BYTES = 16 * 1024 };

struct link {
    struct arena *arena;
    struct tls_peer peer;
    int socket;
    SSL_CTX *context;
    SSL *tls;
    bool patient;
    const char *failure;
    mailstream_low_driver driver;
};

static bool await(struct link *link, short events)
{
    const struct pollfd socket = {link->socket, events, 0};
    const int64_t until = steady_now() + link->peer.account->timeout * 1000;
    while (link->patient || !service_stopping()) {
        if (service_wait(&socket, 1, until)) {
            return true;
        }
        if (steady_now() >= until) {
            link->failure = "the server did not answer in time";
            return false;
        }
    }
    link->failure = "the daemon is stopping";
    return false;
}

/* After a call on the socket that moved no bytes: whether to make it again. */
static bool await_retry(struct link *link, ssize_t result, short events)
{
    if (link->tls != NULL) {
        const int error = SSL_get_error(link->tls, (int)result);
        if (error == SSL_ERROR_WANT_READ || error == SSL_ERROR_WANT_WRITE) {
            return await(link, error == SSL_ERROR_WANT_READ ? POLLIN : POLLOUT);
        }
    } else if (result < 0 && (errno == EAGAIN || errno == EINTR)) {
        return await(link, events);
    }
    link->failure = "the server closed the connection";
    return false;
}

static ssize_t stream_read(mailstream_low *low, void *buffer, size_t length)
{
    struct link *const link = low->data;
    service_pulse();
    while (link->failure == NULL) {
        ERR_clear_error();
        const ssize_t got = link->tls != NULL
                                ? SSL_read(link->tls, buffer, (int)MIN(length, INT_MAX))
                                : read(link->socket, buffer, length);
        if (got > 0) {
            return got;
        }
        await_retry(link, got, POLLIN);
    }
    return -1;
}

static ssize_t stream_write(mailstream_low *low, const void *buffer, size_t length)
{
    struct link *const link = low->data;
    while (link->failure == NULL) {
        ERR_clear_error();
        const ssize_t put =
            link->tls != NULL ? SSL_write(link->tls, buffer, (int)MIN(length, INT_MAX))
                              : write(link->socket, buffer, length);
        if (put > 0 || length == 0) {
            return put;
        }
        await_retry(link, put, POLLOUT);
    }
    return -1;
}

static int stream_descriptor(mailstream_low *low)
{
    const struct link *const link = low->data;
    return link->socket;
}

/* The link outlives its stream, to say what went wrong. */
static int stream_close(mailstream_low *low)
{
    (void)low;
    return 0;
}

static void stream_free(mailstream_low *low)
{
    free(low);
}

mailstream *link_stream(struct link *link)
{
    link->driver = (mailstream_low_driver){.mailstream_read = stream_read,
                                           .mailstream_write = stream_write,
                                           .mailstream_close = stream_close,
                                           .mailstream_get_fd = stream_descriptor,
                                           .mailstream_free = stream_free};
    mailstream_low *const low = allocated(mailstream_low_new(link, &link->driver));
    return allocated(mailstream_new(low, STREAM_BUFFER_BYTES));
}

/* 0, or the cause as an errno. */
static int connect_to(struct link *link, const struct addrinfo *address)
{
    link->failure = NULL;
    link->socket =
        socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    if (link->socket < 0) {
        return errno;
    }
    const int on = 1;
    setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    int error =
        connect(link->socket, address->ai_addr, address->ai_addrlen) ? errno : 0;
    if (error == EINPROGRESS) {
        socklen_t size = sizeof error;
        error = ETIMEDOUT;
        if (await(link, POLLOUT)) {
            getsockopt(link->socket, SOL_SOCKET, SO_ERROR, &error, &size);
        }
    }
    if (error != 0) {
        close(link->socket);
        link->socket = -1;
    }
    return error;
}

static bool dial(struct link *link, struct fault *fault)
{
    const struct account *const account = link->peer.account;
    const struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    struct addrinfo *addresses = NULL;
    int error =
        getaddrinfo(account->host, string_format(link->arena, "%d", account->port),
                    &hints, &addresses);
    if (error != 0) {
        return FAIL(fault, "cannot connect: %s; check host", gai_strerror(error));
    }
    for (const struct addrinfo *each = addresses; each && link->socket < 0;
         each = each->ai_next) {
        error = connect_to(link, each);
    }
    freeaddrinfo(addresses);
    return error == 0 ||
           FAIL(fault, "cannot connect: %s; check host and port", strerror(error));
}

bool link_start_tls(struct link *link, struct fault *fault)
{
    link->context = tls_context(&link->peer, fault);
    if (link->context == NULL) {
        link_abandon(link);
        return false;
    }
    link->tls = SSL_new(link->context);
    if (link->tls == NULL || !SSL_set_fd(link->tls, link->socket)) {
        link_abandon(link);
    }
    while (link->failure == NULL) {
        const int result = SSL_connect(link->tls);
        if (result == 1) {
            return true;
        }
        await_retry(link, result, POLLIN);
    }
    tls_explain(&link->peer, fault);
    return false;
}

struct link *link_open(const struct account *account, struct fault *fault)
{
    (void)signal(SIGPIPE, SIG_IGN);
    struct arena *const arena = arena_new();
    struct link *const link = ARENA_NEW(arena, struct link);
    *link = (struct link){.arena = arena, .peer = {.account = account}, .socket = -1};
    if (!dial(link, fault) ||
        (account->security == SECURITY_TLS && !link_start_tls(link, fault))) {
        link_close(link);
        return NULL;
    }
    return link;
}

void link_close(struct link *link)
{
    if (link->tls != NULL && link->failure == NULL) {
        SSL_shutdown(link->tls);
    }
    SSL_free(link->tls);
    SSL_CTX_free(link->context);
    descriptor_close(&link->socket);
    arena_free(link->arena);
}

bool link_check_quiet(struct link *link, const mailstream *stream, struct fault *fault)
{
    link->peer.tampered = stream->read_buffer_len > 0;
    if (link->peer.tampered) {
        tls_explain(&link->peer, fault);
    }
    return !link->peer.tampered;
}

const char *link_failure(const struct link *link)
{
    return link->failure;
}

void link_abandon(struct link *link)
{
    link->failure = "the connection was given up";
}

void link_be_patient(struct link *link, bool patient)
{
    link->patient = patient;
}

bool link_has_unread(const struct link *link, const mailstream *stream)
{
    return stream->read_buffer_len > 0 ||
           (link->tls != NULL && SSL_pending(link->tls) > 0);
}

void link_explain_silence(const struct account *account, struct fault *fault)
{
    fault_set(fault, "the server sent no greeting; check port%s",
              account->security == SECURITY_TLS ? "" : ", or try security = tls");
}
