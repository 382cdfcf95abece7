/* Who is holding up what: for `status`, and for the host's digest. */
#ifndef DAEMON_DESK_STATUS_H
#define DAEMON_DESK_STATUS_H

#include "daemon/desk/sitting.h"
#include "daemon/report/document.h"

/* `only` is one game, shown seat by seat; or NULL for all, with the standings. */
struct document *status_document(struct job *job, const struct sitting *only);
const char *status_json(struct job *job, const struct sitting *only);

/* Sends nothing while no game is under way. */
void status_send_digest(struct job *job);

/* "waiting", "ready", "delegated", "resigned" or "idle". */
const char *status_of_seat(const struct sitting *sitting, int32_t seat);

/* NULL for a draw, and for a game not finished. */
const char *status_winner(const struct sitting *sitting);

#endif
