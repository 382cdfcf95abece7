/* An account's password or token. It is fetched for each connection, since tokens
 * expire and passwords change. */
#ifndef DAEMON_TRANSPORT_SECRET_H
#define DAEMON_TRANSPORT_SECRET_H

#include "daemon/config/config.h"

#define SECRET_ADVICE                                                                  \
    "check user and the password (many providers want an app password, or auth = "     \
    "xoauth2)"

/* The first line of the file, credential or command's output. NULL on a fault. */
const char *secret_fetch(struct arena *arena, const struct account *account,
                         struct fault *fault);

/* If the secret is a systemd credential that can be read now, keeps it in the account.
 * Outside the service that is the original in /etc/credstore, which only root can read.
 */
void secret_take_credential(struct arena *arena, struct account *account);

/* A server's `words`, made fit for a log: on one line, and without `secret`. */
const char *secret_hide(struct arena *arena, const char *words, const char *secret);

#endif
