#define _GNU_SOURCE /* NOLINT: for memfd_create and pipe2 */
#include "daemon/os/errand.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/os/files.h"

enum { LIMIT_RESULT_BYTES = 256 * 1024 * 1024 };

/* Requests to stop stay blocked, since the parent decides. A crash here must not be
 * noted as the daemon's, nor a pulse sent to its watchdog. */
static void part_from_daemon(pid_t parent, int64_t seconds)
{
    static const int defaults[] = {SIGALRM, SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        (void)signal(defaults[i], SIG_DFL);
    }
    (void)signal(SIGPIPE, SIG_IGN);
    unsetenv("NOTIFY_SOCKET");
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) {
        _exit(EXIT_FAILURE);
    }
    alarm((unsigned)seconds);
}

bool errand_start(struct errand *errand, errand_work *work, const void *context,
                  int64_t seconds, struct fault *fault)
{
    const pid_t parent = getpid();
    int ends[2] = {-1, -1};
    const int result = memfd_create("errand", MFD_CLOEXEC);
    const pid_t child = result >= 0 && pipe2(ends, O_CLOEXEC) == 0 ? fork() : -1;
    if (child == 0) {
        part_from_daemon(parent, seconds);
        _exit(descriptor_write(result, work(arena_new(), context)) ? EXIT_SUCCESS
                                                                   : EXIT_FAILURE);
    }
    if (child < 0) {
        fault_set(fault, "cannot start a process: %s", strerror(errno));
        descriptor_close(&result);
        descriptor_close(&ends[0]);
    } else {
        *errand = (struct errand){child, ends[0], result};
    }
    descriptor_close(&ends[1]);
    return child > 0;
}

bool errand_is_back(const struct errand *errand, int32_t milliseconds)
{
    struct pollfd ending = {errand->ending, POLLIN, 0};
    return errand_is_out(errand) && poll(&ending, 1, milliseconds) > 0;
}

static int reap(const struct errand *errand)
{
    int status = 0;
    while (waitpid(errand->child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

static void make_idle(struct errand *errand)
{
    close(errand->ending);
    close(errand->result);
    *errand = (struct errand){0};
}

bool errand_finish(struct errand *errand, struct arena *arena, struct bytes *result,
                   struct fault *fault)
{
    const int status = reap(errand);
    bool done = false;
    if (status == 0) {
        lseek(errand->result, 0, SEEK_SET);
        done = descriptor_read(arena, errand->result, "a child's result",
                               LIMIT_RESULT_BYTES, result, fault);
    } else if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM) {
        fault_set(fault, "it took too long");
    } else {
        fault_set(fault, "the process that did the work died (%s)",
                  WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "it failed");
    }
    make_idle(errand);
    return done;
}

void errand_abandon(struct errand *errand)
{
    if (errand_is_out(errand)) {
        kill(errand->child, SIGKILL);
        reap(errand);
        make_idle(errand);
    }
}
