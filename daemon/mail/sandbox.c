#include "daemon/mail/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/home/crash_note.h"
#include "daemon/mail/packed_mail.h"
#include "daemon/os/files.h"

enum {
    MIB = 1024 * 1024,
    NO_LIMITS_STATUS = 75, /* the child could not confine itself */
    GRACE_MILLISECONDS = 5000,
};

/* The limit is on top of this, so it holds under a sanitizer's vast mappings too. */
static rlim_t mapped_bytes(void)
{
    char pages[32] = "";
    const int file = open("/proc/self/statm", O_RDONLY);
    const bool known = file >= 0 && read(file, pages, sizeof pages - 1) > 0;
    if (file >= 0) {
        close(file);
    }
    return known ? strtoul(pages, NULL, 10) * (rlim_t)sysconf(_SC_PAGESIZE)
                 : (rlim_t)1024 * MIB;
}

static bool lower_limit(int resource, rlim_t soft, rlim_t hard)
{
    struct rlimit limit;
    if (getrlimit(resource, &limit) != 0) {
        return false;
    }
    limit.rlim_max = hard < limit.rlim_max ? hard : limit.rlim_max;
    limit.rlim_cur = soft < limit.rlim_max ? soft : limit.rlim_max;
    return setrlimit(resource, &limit) == 0;
}

/* The child keeps its own time, so that a daemon that is stopped blames no mail, and
 * it dies with the daemon, whose lock and sockets it would otherwise keep open. */
static bool confine(const struct sandbox *sandbox)
{
    static const int defaults[] = {SIGALRM, SIGXCPU, SIGTERM, SIGINT, SIGHUP, SIGPIPE,
                                   SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        signal(defaults[i], SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    const rlim_t seconds = (rlim_t)sandbox->cpu_seconds;
    const rlim_t memory = mapped_bytes() + sandbox->memory_bytes;
    const struct itimerval timer = {
        .it_value = {.tv_sec = sandbox->wall_milliseconds / 1000,
                     .tv_usec =
                         (suseconds_t)(sandbox->wall_milliseconds % 1000) * 1000}};
    return sigprocmask(SIG_SETMASK, &none, NULL) == 0 &&
           prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && lower_limit(RLIMIT_CORE, 0, 0) &&
           lower_limit(RLIMIT_CPU, seconds, seconds + 1) &&
           lower_limit(RLIMIT_AS, memory, memory) &&
           setitimer(ITIMER_REAL, &timer, NULL) == 0;
}

static _Noreturn void run_child(const struct sandbox *sandbox, struct bytes raw,
                                int out)
{
    if (!confine(sandbox)) {
        _exit(NO_LIMITS_STATUS);
    }
    struct arena *const arena = arena_new();
    const struct mail mail = sandbox->read(arena, raw);
    const struct bytes packed = mail_pack(arena, &mail);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    /* Closed by hand, since an exit first takes all the memory apart. */
    _exit(descriptor_write(out, packed) && close(out) == 0 ? EXIT_SUCCESS
                                                           : NO_LIMITS_STATUS);
}

/* False if the child falls silent for longer than its own timer allows. */
static bool collect(const struct sandbox *sandbox, int in, struct text *packed)
{
    char buffer[64 * 1024];
    while (packed->length <= sandbox->memory_bytes) {
        struct pollfd wait = {.fd = in, .events = POLLIN};
        const int ready =
            poll(&wait, 1, sandbox->wall_milliseconds + GRACE_MILLISECONDS);
        const ssize_t count = ready > 0 ? read(in, buffer, sizeof buffer) : -1;
        if (count > 0) {
            text_add_bytes(packed, buffer, (size_t)count);
        } else if (count == 0 || ready == 0 || errno != EINTR) {
            return count == 0;
        }
    }
    return false;
}

static enum sandbox_outcome judge_death(int status, struct fault *fault)
{
    if (WIFEXITED(status)) {
        fault_set(fault, "the mail's reader ended with status %d and no result",
                  WEXITSTATUS(status));
        return WEXITSTATUS(status) == NO_LIMITS_STATUS ? SANDBOX_RETRY : SANDBOX_BROKE;
    }
    switch (WTERMSIG(status)) {
    case SIGXCPU:
    case SIGALRM:
        fault_set(fault, "the mail took longer to read than its time limit");
        return SANDBOX_BROKE;
    case SIGABRT:
    case SIGSEGV:
    case SIGBUS:
    case SIGFPE:
    case SIGILL:
    case SIGTRAP:
    case SIGSYS:
        fault_set(fault, "the mail crashed its reader, or passed its memory limit (%s)",
                  strsignal(WTERMSIG(status)));
        return SANDBOX_BROKE;
    default:
        if (WTERMSIG(status) == SIGKILL) {
            crash_note_child_killed();
        }
        fault_set(fault, "the mail's reader was stopped from outside (%s)",
                  strsignal(WTERMSIG(status)));
        return SANDBOX_RETRY;
    }
}

static int end_of(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}

/* The last child, which has given its result and ends while that is being used. */
static pid_t leaving;

void sandbox_reap(void)
{
    if (leaving > 0) {
        end_of(leaving);
        leaving = 0;
    }
}

static enum sandbox_outcome await_child(const struct sandbox *sandbox,
                                        struct arena *arena, pid_t child, int in,
                                        struct mail *mail, struct fault *fault)
{
    struct text packed = text_new(arena);
    const bool finished = collect(sandbox, in, &packed);
    if (!finished) {
        kill(child, SIGKILL);
        end_of(child);
        fault_set(fault, "the mail's reader stalled");
        return SANDBOX_BROKE;
    }
    if (!mail_unpack(arena, text_bytes(&packed), mail)) {
        return judge_death(end_of(child), fault);
    }
    sandbox_reap();
    leaving = child;
    if (mail->limit != MAIL_WITHIN_LIMITS) {
        fault_set(fault, "%s", mail_limit_cause(mail->limit));
        return SANDBOX_REFUSED;
    }
    return SANDBOX_READ;
}

/* The libraries set themselves up on first use: once here, and not in every child. */
static void warm_up(void)
{
    static bool is_warm;
    if (!is_warm) {
        struct arena *const arena = arena_new();
        mail_read(arena,
                  string_bytes("Date: 1 Jan 2000 00:00 +0000\n"
                               "Content-Type: multipart/mixed; boundary=b\n\n--b\n"
                               "Content-Type: text/plain; charset=utf-8\n"
                               "Content-Disposition: inline\n\ntext\n--b--\n"));
        arena_free(arena);
        atexit(sandbox_reap);
        is_warm = true;
    }
}

static enum sandbox_outcome fork_and_read(const struct sandbox *sandbox,
                                          struct arena *arena, struct bytes raw,
                                          struct mail *mail, struct fault *fault)
{
    int ends[2];
    if (pipe(ends) != 0) {
        fault_set(fault, "cannot make a pipe to read a mail: %s", strerror(errno));
        return SANDBOX_RETRY;
    }
    warm_up();
    const pid_t child = fork();
    if (child == 0) {
        close(ends[0]);
        run_child(sandbox, raw, ends[1]);
    }
    enum sandbox_outcome outcome = SANDBOX_RETRY;
    if (child < 0) {
        fault_set(fault, "cannot start a process to read a mail: %s", strerror(errno));
    }
    close(ends[1]);
    if (child > 0) {
        outcome = await_child(sandbox, arena, child, ends[0], mail, fault);
    }
    close(ends[0]);
    return outcome;
}

enum sandbox_outcome sandbox_run(const struct sandbox *sandbox, struct arena *arena,
                                 struct bytes raw, struct mail *mail,
                                 struct fault *fault)
{
    const enum sandbox_outcome outcome =
        fork_and_read(sandbox, arena, raw, mail, fault);
    if (outcome == SANDBOX_BROKE || outcome == SANDBOX_RETRY) {
        *mail = mail_read_headers(arena, raw);
    }
    return outcome;
}

/* Limits grow with the mail, so that a small one can never hold the daemon for long. */
enum sandbox_outcome sandbox_read_mail(struct arena *arena, struct bytes raw,
                                       struct mail *mail, struct fault *fault)
{
    const size_t size = raw.length < LIMIT_MAIL_BYTES ? raw.length : LIMIT_MAIL_BYTES;
    const int32_t seconds = 5 + (int32_t)(size / MIB);
    const struct sandbox sandbox = {.read = mail_read,
                                    .cpu_seconds = seconds,
                                    .wall_milliseconds = seconds * 4 * 1000,
                                    .memory_bytes = (size_t)512 * MIB + size * 32};
    return sandbox_run(&sandbox, arena, raw, mail, fault);
}
