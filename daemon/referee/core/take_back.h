/* A side's request to play its last turn again, and the other side's answer. */
#ifndef DAEMON_REFEREE_CORE_TAKE_BACK_H
#define DAEMON_REFEREE_CORE_TAKE_BACK_H

#include "daemon/referee/core/loaded_game.h"

/* Meanwhile the open turn is not resolved, whoever is ready. */
static inline bool take_back_holds_turn(const struct game_row *game)
{
    return game->take_back == TAKE_BACK_ASKED || game->take_back == TAKE_BACK_ALLOWED;
}

/* The turn that the seat's side has just played, or 0. The built-in opponent's answer
 * to it does not count. All but take_back_lapse need a replayed game. */
int32_t take_back_turn(const struct loaded_game *loaded, int32_t seat);

/* Whether the seat could now make a new request. */
bool take_back_can_ask(const struct loaded_game *loaded, int32_t seat);

/* These two give the sentence for the seat's receipt. `is_in_vain` is set if the
 * request changed nothing. */
const char *take_back_ask(struct loaded_game *loaded, int32_t seat, bool *is_in_vain);
const char *take_back_answer(struct loaded_game *loaded, int32_t seat, bool allows);

/* For a request whose time is up. */
void take_back_lapse(struct loaded_game *loaded);

/* Whether a request is waiting for the side of that seat. */
bool take_back_awaits(const struct loaded_game *loaded, int32_t seat);

/* The open request as that seat is told of it, with what has been seen; or NULL. */
const char *take_back_standing(const struct loaded_game *loaded, int32_t seat);

#endif
