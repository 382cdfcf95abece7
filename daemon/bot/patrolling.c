#include "daemon/bot/patrolling.h"

#include "daemon/tactics/weights.h"
#include "rules/combat/shelling.h"
#include "rules/set_up/region.h"

/* To halt in the open under his eyes is worse than to go on to cover, and late in the
 * game there is no time to be careful. */
static bool should_press_on(const struct best_option *choice)
{
    const struct situation *situation = choice->surroundings.situation;
    const struct piece *stance = &choice->best.stance;
    return situation->turns_left < WEIGHT_TURNS_TO_PRESS ||
           stance->shelter.save < board_numbers(situation->board)->save_open;
}

void patrolling_write_contact(struct order_sheet *sheet,
                              const struct best_option *choice)
{
    const struct situation *situation = choice->surroundings.situation;
    const struct piece *piece = choice->surroundings.piece;
    if (!situation->board->scenario->double_blind ||
        !order_travels(choice->best.kind)) {
        return;
    }
    const bool presses_on = should_press_on(choice);
    if (presses_on != situation->game->secrets.units[piece->unit].standing.presses_on) {
        order_sheet_add(sheet, piece->ref,
                        presses_on ? ORDER_ON_CONTACT_PRESS_ON : ORDER_ON_CONTACT_HALT);
    }
}

bool patrolling_write_shelling(struct order_sheet *sheet, struct best_option *choice)
{
    const struct surroundings *surroundings = &choice->surroundings;
    const struct board *board = surroundings->situation->board;
    const struct piece *piece = surroundings->piece;
    if (!board->scenario->double_blind ||
        (choice->best.kind != ORDER_HOLD && choice->best.kind != ORDER_DIG_IN) ||
        option_best_shot(&choice->best, surroundings->foe_count) != NONE ||
        shelling_refusal(board, piece->unit).reason != REASON_NONE) {
        return false;
    }
    struct point best = piece->at;
    int32_t most = 0;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        const struct piece *foe = surroundings->foes[i];
        if (!foe->is_unseen || foe->unit == NONE ||
            board->units[foe->unit].profile->seen < board->turn - 1) {
            continue;
        }
        const struct point at = place_rounded(board, board->units[foe->unit].at);
        const int32_t harm =
            forecast_fire(board, piece, foe, distance_between(piece->at, at), false)
                .kills *
            foe->points / foe->men;
        if (harm > most) {
            most = harm;
            best = at;
        }
    }
    if (most > 0) {
        choice->best.kind = ORDER_HOLD;
        order_sheet_add_place(sheet, piece->ref, ORDER_FIRE_AT_PLACE, best);
    }
    return most > 0;
}
