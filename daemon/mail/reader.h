/* The life of a child that reads one mail, however it was started. */
#ifndef DAEMON_MAIL_READER_H
#define DAEMON_MAIL_READER_H

#include <sys/types.h>

#include "daemon/mail/sandbox.h"

enum { READER_UNFIT_STATUS = 75 }; /* it could not confine itself, or answer */

/* The reader of mails, with its limits for one of this size. */
struct sandbox reader_sandbox(size_t size);

/* Reads a sample, so that what is done only on first use has been done. */
void reader_rehearse(void);

/* In a new child, which each of these ends if it fails. The first undoes the daemon's
 * handling of signals, and ties the child's life to its parent's. */
void reader_part_from_parent(void);
void reader_confine(const struct sandbox *sandbox);

/* Reads the mail against the clock, writes it packed to `out`, and ends the child. */
_Noreturn void reader_run(const struct sandbox *sandbox, struct bytes raw, int out);

/* In the daemon. False if the child writes more than its memory could hold, or is
 * silent for that long. */
bool reader_collect(const struct sandbox *sandbox, int in, int32_t milliseconds,
                    struct text *packed);

/* Waits for a child, and gives its status. */
int reader_end(pid_t child);

#endif
