#include "daemon/match/cut_turns.h"

#include "parser/stored/canonical.h"

bool match_ended_unplayed(const struct match *match, int32_t turn)
{
    const struct played_turn *const played = &match->turns[turn];
    const enum reason ending = played->resolution.game.board.ending;
    return ending == REASON_RESIGNED || ending == REASON_ENDED_BY_HOST ||
           (ending == REASON_DRAWN && strstr(played->orders, FACT_RESIGN) != NULL);
}

bool match_is_for_cutting(const struct match *match, int32_t turn)
{
    return turn > 0 && match->turns[turn].ruling == NULL &&
           match_host_moves_after(match, turn - 1) &&
           !match_ended_unplayed(match, turn);
}
