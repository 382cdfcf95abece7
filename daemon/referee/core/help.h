/* The answer to `help`: a line to copy for each thing that a reader can ask. */
#ifndef DAEMON_REFEREE_CORE_HELP_H
#define DAEMON_REFEREE_CORE_HELP_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/wording/document.h"

struct document *help_for_seat(const struct loaded_game *loaded, int32_t seat);
void help_send(struct loaded_game *loaded, int32_t seat, const char *answers);

/* The orders to units alone. */
struct document *help_for_orders(const struct wording *wording,
                                 const struct scenario *scenario);

/* What a member can ask outside a game. */
struct document *help_for_members(const struct wording *wording);

#endif
