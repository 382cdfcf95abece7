#include "daemon/mail/standby.h"

#include <poll.h>
#include <signal.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/mail/packed_mail.h"
#include "daemon/mail/reader.h"
#include "daemon/os/files.h"

enum {
    LARGEST_MAIL = 128 * 1024, /* a socket takes this much without waiting */
    PATIENCE_MILLISECONDS = 1000,
    REST_MILLISECONDS = 2, /* longer than a backlog keeps a reader waiting */
    HELPERS_END = STDERR_FILENO + 1
};

/* The daemon orders each reader by passing the helper one end of a new socket, so no
 * reader can touch another's mail. The spare is forked while the other reads. */
static struct {
    pid_t helper; /* 0 if there is none */
    int orders;
    int reader;
    int spare;
} standby = {0, -1, -1, -1};

struct reader_order {
    char byte;
    struct iovec content;
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static struct msghdr message_of(struct reader_order *order)
{
    *order = (struct reader_order){.content = {&order->byte, 1}};
    return (struct msghdr){.msg_iov = &order->content,
                           .msg_iovlen = 1,
                           .msg_control = order->control,
                           .msg_controllen = sizeof order->control};
}

static bool send_order(int end)
{
    struct reader_order order;
    const struct msghdr message = message_of(&order);
    const struct cmsghdr header = {.cmsg_len = CMSG_LEN(sizeof end),
                                   .cmsg_level = SOL_SOCKET,
                                   .cmsg_type = SCM_RIGHTS};
    memcpy(order.control, &header, sizeof header);
    memcpy(order.control + CMSG_LEN(0), &end, sizeof end);
    return sendmsg(standby.orders, &message, MSG_DONTWAIT | MSG_NOSIGNAL) == 1;
}

/* -1 once the daemon has gone. */
static int await_order(void)
{
    struct reader_order order;
    struct msghdr message = message_of(&order);
    int end = -1;
    if (recvmsg(HELPERS_END, &message, 0) == 1 && CMSG_FIRSTHDR(&message) != NULL) {
        memcpy(&end, order.control + CMSG_LEN(0), sizeof end);
    }
    return end;
}

static _Noreturn void run_reader(int end)
{
    const struct sandbox sandbox = reader_sandbox(0);
    close(HELPERS_END);
    reader_part_from_parent();
    reader_confine(&sandbox);
    /* Time to spare goes on the page faults that the mail would meet. */
    if (poll(&(struct pollfd){.fd = end, .events = POLLIN}, 1, REST_MILLISECONDS) ==
        0) {
        reader_rehearse();
    }
    struct bytes raw;
    struct fault fault;
    if (!descriptor_read(arena_new(), end, "a mail", LARGEST_MAIL, &raw, &fault)) {
        _exit(READER_UNFIT_STATUS);
    }
    reader_run(&sandbox, raw, end);
}

/* It keeps none of the daemon's files, locks or connections. */
static _Noreturn void run_helper(int orders)
{
    reader_part_from_parent();
    if (dup2(orders, HELPERS_END) < 0) {
        _exit(EXIT_FAILURE);
    }
    closefrom(HELPERS_END + 1);
    pid_t last = 0;
    pid_t spare = 0;
    for (int end; (end = await_order()) >= 0;) {
        const pid_t next = fork();
        if (next == 0) {
            run_reader(end);
        }
        close(end);
        /* The daemon orders a reader only when it has done with the last. */
        if (last > 0) {
            kill(last, SIGKILL);
            reader_end(last);
        }
        last = spare;
        spare = next;
    }
    _exit(EXIT_SUCCESS);
}

static void order_reader(void)
{
    int ends[2] = {-1, -1};
    descriptor_close(&standby.reader);
    const bool ordered =
        socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0 &&
        send_order(ends[1]);
    descriptor_close(&ends[1]);
    standby.reader = standby.spare;
    standby.spare = ends[0];
    if (!ordered) {
        standby_stop();
    }
}

void standby_start(void)
{
    int ends[2];
    if (standby.helper != 0 ||
        socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        return;
    }
    reader_rehearse();
    const pid_t helper = fork();
    if (helper == 0) {
        run_helper(ends[1]);
    }
    close(ends[1]);
    if (helper < 0) {
        close(ends[0]);
        return;
    }
    standby.helper = helper;
    standby.orders = ends[0];
    while (standby.helper != 0 && standby.reader < 0) {
        order_reader();
    }
}

/* Its readers die with it. */
void standby_stop(void)
{
    if (standby.helper != 0) {
        kill(standby.helper, SIGKILL);
        reader_end(standby.helper);
        descriptor_close(&standby.orders);
        descriptor_close(&standby.reader);
        descriptor_close(&standby.spare);
        standby.helper = 0;
        standby.orders = standby.reader = standby.spare = -1;
    }
}

bool standby_read(struct arena *arena, struct bytes raw, struct mail *mail)
{
    if (standby.helper == 0 || raw.length > LARGEST_MAIL) {
        return false;
    }
    const struct sandbox sandbox = reader_sandbox(0);
    struct text packed = text_new(arena);
    const bool is_read =
        send(standby.reader, raw.data, raw.length, MSG_DONTWAIT | MSG_NOSIGNAL) ==
            (ssize_t)raw.length &&
        shutdown(standby.reader, SHUT_WR) == 0 &&
        reader_collect(&sandbox, standby.reader, PATIENCE_MILLISECONDS, &packed) &&
        mail_unpack(arena, text_bytes(&packed), mail);
    if (is_read) {
        order_reader();
    } else {
        standby_stop();
    }
    return is_read;
}
