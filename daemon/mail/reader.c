#include "daemon/mail/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/mail/packed_mail.h"
#include "daemon/os/files.h"

enum { MIB = 1024 * 1024 };

/* Limits grow with the mail, so that a small one can never hold the daemon for long. */
struct sandbox reader_sandbox(size_t size)
{
    size = size < LIMIT_MAIL_BYTES ? size : LIMIT_MAIL_BYTES;
    const int32_t seconds = 5 + (int32_t)(size / MIB);
    return (struct sandbox){.read = mail_read,
                            .cpu_seconds = seconds,
                            .wall_milliseconds = seconds * 4 * 1000,
                            .memory_bytes = (size_t)512 * MIB + size * 32};
}

void reader_rehearse(void)
{
    static const char sample[] =
        "From: a@example.org\nTo: b@example.org\nSubject: Re: turn\n"
        "Date: 1 Jan 2000 00:00 +0000\nIn-Reply-To: <c@example.org>\n"
        "Content-Type: multipart/mixed; boundary=b\n\n--b\n"
        "Content-Type: text/plain; charset=utf-8\nContent-Disposition: inline\n\n"
        "text\n\nb@example.org wrote:\n> text\n--b--\n";
    struct arena *const arena = arena_new();
    const struct mail mail = mail_read(arena, string_bytes(sample));
    mail_pack(arena, &mail);
    arena_free(arena);
}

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

/* It dies with the daemon, whose lock and sockets it would otherwise keep open. */
void reader_part_from_parent(void)
{
    static const int defaults[] = {SIGALRM, SIGXCPU, SIGTERM, SIGINT, SIGHUP, SIGPIPE,
                                   SIGSEGV, SIGBUS,  SIGFPE,  SIGILL, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        signal(defaults[i], SIG_DFL);
    }
    sigset_t none;
    sigemptyset(&none);
    if (sigprocmask(SIG_SETMASK, &none, NULL) != 0 ||
        prctl(PR_SET_PDEATHSIG, SIGKILL) != 0) {
        _exit(READER_UNFIT_STATUS);
    }
}

void reader_confine(const struct sandbox *sandbox)
{
    const rlim_t seconds = (rlim_t)sandbox->cpu_seconds;
    const rlim_t memory = mapped_bytes() + sandbox->memory_bytes;
    if (!lower_limit(RLIMIT_CORE, 0, 0) ||
        !lower_limit(RLIMIT_CPU, seconds, seconds + 1) ||
        !lower_limit(RLIMIT_AS, memory, memory)) {
        _exit(READER_UNFIT_STATUS);
    }
}

/* The child keeps its own time, so that a daemon that is stopped blames no mail. */
void reader_run(const struct sandbox *sandbox, struct bytes raw, int out)
{
    const struct itimerval timer = {
        .it_value = {.tv_sec = sandbox->wall_milliseconds / 1000,
                     .tv_usec =
                         (suseconds_t)(sandbox->wall_milliseconds % 1000) * 1000}};
    if (setitimer(ITIMER_REAL, &timer, NULL) != 0) {
        _exit(READER_UNFIT_STATUS);
    }
    struct arena *const arena = arena_new();
    const struct mail mail = sandbox->read(arena, raw);
    const struct bytes packed = mail_pack(arena, &mail);
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    /* Closed by hand, since an exit first takes all the memory apart. */
    _exit(descriptor_write(out, packed) && close(out) == 0 ? EXIT_SUCCESS
                                                           : READER_UNFIT_STATUS);
}

bool reader_collect(const struct sandbox *sandbox, int in, int32_t milliseconds,
                    struct text *packed)
{
    char buffer[64 * 1024];
    while (packed->length <= sandbox->memory_bytes) {
        struct pollfd wait = {.fd = in, .events = POLLIN};
        const int ready = poll(&wait, 1, milliseconds);
        const ssize_t count = ready > 0 ? read(in, buffer, sizeof buffer) : -1;
        if (count > 0) {
            text_add_bytes(packed, buffer, (size_t)count);
        } else if (count == 0 || ready == 0 || errno != EINTR) {
            return count == 0;
        }
    }
    return false;
}

int reader_end(pid_t child)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return status;
}
