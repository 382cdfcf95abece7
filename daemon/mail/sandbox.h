/* Reads a mail in a child process, under limits on CPU, memory and time, so that no
 * mail can crash or stall the daemon. Each mail has a new one. */
#ifndef DAEMON_MAIL_SANDBOX_H
#define DAEMON_MAIL_SANDBOX_H

#include "parser/mail/mail.h"
#include "parser/text/fault.h"

enum sandbox_outcome {
    SANDBOX_READ,
    SANDBOX_REFUSED, /* past the limit that `mail->limit` names */
    SANDBOX_BROKE,   /* the child crashed or ran out of time: quarantine the mail */
    SANDBOX_RETRY,   /* not the mail's fault: no fork, or a kill from outside */
};

/* `mail` is always filled: with the headers alone, unless the outcome is SANDBOX_READ.
 * Any other outcome sets the fault. SIGCHLD must not be ignored. */
enum sandbox_outcome sandbox_read_mail(struct arena *arena, struct bytes raw,
                                       struct mail *mail, struct fault *fault);

/* Waits for the last child to end, as the next reading and the exit would. */
void sandbox_reap(void);

struct sandbox {
    struct mail (*read)(struct arena *arena, struct bytes raw);
    int32_t cpu_seconds;
    int32_t wall_milliseconds;
    size_t memory_bytes; /* on top of what the daemon holds */
};

/* The same with another reader or other limits, as a test of a crash needs. */
enum sandbox_outcome sandbox_run(const struct sandbox *sandbox, struct arena *arena,
                                 struct bytes raw, struct mail *mail,
                                 struct fault *fault);

#endif
