/* The cut. A turn of the side that the host plays is sealed, and rolled only once the
 * other side has added words that the host could not know. All need a replayed game. */
#ifndef DAEMON_REFEREE_CORE_CUTTING_H
#define DAEMON_REFEREE_CORE_CUTTING_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/report/sections/receipt.h"
#include "daemon/store/submissions.h"

/* Whether the open turn, once it closes, is to be sealed and not yet played. */
bool cutting_is_due(const struct loaded_game *loaded);

/* Fixes the turn's canonical orders, and gives the other side a turn's time to cut. */
void cutting_seal(struct loaded_game *loaded, const char *orders, bool at_deadline);

/* The signed notice of the seal, if that seat's cut is awaited. */
void cutting_ask(struct loaded_game *loaded, int32_t seat, bool starts_clock);

/* Whether a turn is sealed, and the seat is of the side that cuts it. */
bool cutting_is_for(const struct loaded_game *loaded, int32_t seat);

/* For such a seat's text: takes its cut, and keeps its orders for the next turn. */
void cutting_take(struct loaded_game *loaded, const struct view *view, int64_t dated,
                  bool by_host, struct receipt *receipt);

/* Answers a cut that comes when none is asked for. */
void cutting_note_untimely(const struct loaded_game *loaded, int32_t seat,
                           struct receipt *receipt);

/* The orders that were kept, which go when the turn is played. */
const struct submission *cutting_kept_orders(const struct loaded_game *loaded,
                                             int32_t *count);

#endif
