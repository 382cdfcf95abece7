/* A reader that is forked and confined before its mail comes. A small helper process
 * forks each one, since a fork costs the daemon a fault for every page that it then
 * writes. A reader still reads one mail and ends. */
#ifndef DAEMON_MAIL_STANDBY_H
#define DAEMON_MAIL_STANDBY_H

#include "parser/mail/mail.h"

/* Starts the helper, unless it is there. It keeps a copy of the process's memory, so
 * the earlier the better. A failure costs only time. */
void standby_start(void);
void standby_stop(void);

/* False if there is no helper, if the mail is large, or if the reader gave no prompt
 * result, which also stops the helper. That says nothing about the mail. */
bool standby_read(struct arena *arena, struct bytes raw, struct mail *mail);

#endif
