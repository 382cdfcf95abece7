/* The answer to `help`: a line to copy for each thing that a reader can ask. */
#ifndef DAEMON_DESK_HELP_H
#define DAEMON_DESK_HELP_H

#include "daemon/desk/sitting.h"
#include "daemon/report/document.h"

void help_send(struct sitting *sitting, int32_t seat, const char *answers);

/* The orders to units alone. */
struct document *help_for_orders(const struct voice *voice);

/* What a member can ask outside a game. */
struct document *help_for_members(const struct voice *voice);

#endif
