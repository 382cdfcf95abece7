/* Faults of the post that need the host. */
#ifndef DAEMON_DESK_MISHAPS_H
#define DAEMON_DESK_MISHAPS_H

#include "daemon/desk/sitting.h"
#include "daemon/desk/triage.h"

/* Keeps a mail that broke its reader in the home's quarantine folder. */
void mishap_quarantine(struct job *job, const struct incoming *incoming);

/* A seat's mail was refused for good, or bounced. `cause` is a server's words. */
void mishap_undeliverable(struct job *job, int64_t game, int32_t seat,
                          const char *cause);

/* A seat's token shows that `turn` was once resolved, though the database lacks it. */
void mishap_lost_turn(struct sitting *sitting, int32_t seat, int32_t turn);

#endif
