#include "rules/movement/digging.h"

#include "rules/model/fog.h"
#include "rules/table/ground.h"

struct verdict dig_in_refusal(const struct board *board, int32_t unit)
{
    if (unit_has_class(board, unit, CLASS_TANK) ||
        unit_has_class(board, unit, CLASS_TRANSPORT) ||
        unit_has_class(board, unit, CLASS_CAVALRY) ||
        unit_has_trait(board, unit, TRAIT_FLIES) ||
        board->units[unit].garrison != NONE) {
        return verdict_of(REASON_CANNOT_DIG);
    }
    if (unit_is(board, unit, STATUS_FALLING_BACK)) {
        return verdict_of(REASON_FALLING_BACK);
    }
    return verdict_of(unit_is(board, unit, STATUS_DUG_IN) ? REASON_ALREADY_DUG_IN
                                                          : REASON_NONE);
}

void dig_in_apply(struct turn *turn, int32_t unit)
{
    const int32_t need = unit_skill_need(turn->board, unit);
    const bool passed = turn_test(turn, ROLL_SKILL_CHECK, unit, need);
    turn->conduct[unit].dug = true;
    turn->conduct[unit].cannot_assault = true;
    if (passed) {
        turn->board->units[unit].status |= STATUS_DUG_IN;
    }
    turn_tell(turn, (struct event){.kind = EVENT_DIG_IN,
                                   .unit = unit_ref(unit),
                                   .at = turn->board->units[unit].at,
                                   .need = need,
                                   .passed = passed,
                                   .outcome = passed ? REASON_DUG_IN : REASON_NONE});
}

static bool unit_is_sheltered(const struct board *board, int32_t unit)
{
    if (unit_is(board, unit, STATUS_DUG_IN) ||
        (unit_is(board, unit, STATUS_GONE_TO_GROUND) &&
         unit_sets_up_hiding(board, unit))) {
        return true;
    }
    int32_t balance = 0;
    FOR_EACH_STAND (stand, board, unit) {
        balance += ground_has_cover(board, board->stands[stand].at) ? 1 : -1;
    }
    return balance >= 0 && !unit_has_trait(board, unit, TRAIT_FLIES);
}

void gone_to_ground_step(struct turn *turn)
{
    struct board *board = turn->board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side != turn->side || !unit_on_table(board, unit)) {
            continue;
        }
        const struct conduct *conduct = &turn->conduct[unit];
        if (conduct->moved || conduct->fired || conduct->orders[SLOT_ASSAULT] != NULL ||
            unit_is(board, unit, STATUS_MASSED) || !unit_is_sheltered(board, unit)) {
            board->units[unit].status &= ~(uint32_t)STATUS_GONE_TO_GROUND;
        } else if (!unit_is(board, unit, STATUS_GONE_TO_GROUND)) {
            board->units[unit].status |= STATUS_GONE_TO_GROUND;
            turn_tell(turn, (struct event){.kind = EVENT_GONE_TO_GROUND,
                                           .unit = unit_ref(unit),
                                           .at = board->units[unit].at});
        }
    }
}
