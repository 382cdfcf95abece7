#include "daemon/mail/sandbox.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "daemon/home/crash_note.h"
#include "daemon/mail/packed_mail.h"
#include "daemon/mail/reader.h"
#include "daemon/mail/standby.h"

/* How much longer than the child's own timer the daemon waits. */
enum { GRACE_MILLISECONDS = 5000 };

static enum sandbox_outcome judge_death(int status, struct fault *fault)
{
    if (WIFEXITED(status)) {
        fault_set(fault, "the mail's reader ended with status %d and no result",
                  WEXITSTATUS(status));
        return WEXITSTATUS(status) == READER_UNFIT_STATUS ? SANDBOX_RETRY
                                                          : SANDBOX_BROKE;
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

static enum sandbox_outcome judge_result(const struct mail *mail, struct fault *fault)
{
    if (mail->limit != MAIL_WITHIN_LIMITS) {
        fault_set(fault, "%s", mail_limit_cause(mail->limit));
        return SANDBOX_REFUSED;
    }
    return SANDBOX_READ;
}

/* The last child, which has given its result and ends while that is being used. */
static pid_t leaving;

void sandbox_reap(void)
{
    if (leaving > 0) {
        reader_end(leaving);
        leaving = 0;
    }
}

static enum sandbox_outcome await_child(const struct sandbox *sandbox,
                                        struct arena *arena, pid_t child, int in,
                                        struct mail *mail, struct fault *fault)
{
    struct text packed = text_new(arena);
    const bool finished = reader_collect(
        sandbox, in, sandbox->wall_milliseconds + GRACE_MILLISECONDS, &packed);
    if (!finished) {
        kill(child, SIGKILL);
        reader_end(child);
        fault_set(fault, "the mail's reader stalled");
        return SANDBOX_BROKE;
    }
    if (!mail_unpack(arena, text_bytes(&packed), mail)) {
        return judge_death(reader_end(child), fault);
    }
    sandbox_reap();
    leaving = child;
    return judge_result(mail, fault);
}

/* The libraries set themselves up on first use: once here, and not in every child. */
static void warm_up(void)
{
    static bool is_warm;
    if (!is_warm) {
        reader_rehearse();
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
        reader_part_from_parent();
        reader_confine(sandbox);
        reader_run(sandbox, raw, ends[1]);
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

/* Only a child of the daemon's own can convict a mail, since its death is seen. */
enum sandbox_outcome sandbox_read_mail(struct arena *arena, struct bytes raw,
                                       struct mail *mail, struct fault *fault)
{
    const struct sandbox sandbox = reader_sandbox(raw.length);
    return standby_read(arena, raw, mail)
               ? judge_result(mail, fault)
               : sandbox_run(&sandbox, arena, raw, mail, fault);
}
