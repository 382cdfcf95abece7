#include "rules/set_up/forces.h"

#include "rules/model/price.h"
#include "rules/table/placing.h"

static const struct stand_type *listed_type(const struct scenario *scenario,
                                            const struct unit_profile *profile,
                                            int32_t stand)
{
    return &scenario->rulebook.types[profile->stand_types[stand]];
}

bool profile_is_on_foot(const struct scenario *scenario,
                        const struct unit_profile *profile)
{
    for (int32_t i = 0; i < profile->stand_count; i++) {
        const struct stand_type *type = listed_type(scenario, profile, i);
        if (type->class != CLASS_INFANTRY || (type->traits & TRAIT_FLIES) != 0) {
            return false;
        }
    }
    return true;
}

bool unit_has_vehicles(const struct board *board, int32_t unit)
{
    const struct unit_profile *profile = board->units[unit].profile;
    for (int32_t i = 0; i < profile->stand_count; i++) {
        const enum stand_class class = listed_type(board->scenario, profile, i)->class;
        if (class == CLASS_TANK || class == CLASS_TRANSPORT) {
            return true;
        }
    }
    return false;
}

bool unit_would_return(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    return board->scenario->sides[it->side].terms.sustained_attack &&
           it->profile->role == ROLE_TROOPS && !it->mission.stays_out &&
           !unit_has_vehicles(board, unit);
}

int32_t unit_raise(struct game *game, int32_t unit, int32_t infantry)
{
    struct board *board = &game->board;
    struct unit *it = &board->units[unit];
    unit_lift(board, unit, PRESENCE_RESERVE);
    int32_t points = 0;
    int32_t raised = 0;
    for (int32_t i = 0; i < it->stand_count; i++) {
        const struct stand_type *type = listed_type(board->scenario, it->profile, i);
        if (infantry == 0 || (type->class == CLASS_INFANTRY && raised < infantry)) {
            board->stands[it->first_stand + i].type = it->profile->stand_types[i];
            board->stands[it->first_stand + i].men = type->men;
            points += profile_stand_points(board->scenario, it->profile, i);
            raised++;
        }
    }
    it->status = 0;
    it->combat = (struct unit_combat){0};
    it->mission.road = (struct ref){0};
    game->secrets.units[unit].journey = (struct journey){0};
    return points;
}

static bool may_be_restored(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        if (it->mission.eligible[slot] &&
            board->mission.offers[it->side][slot].kind == OFFER_LOST_PLATOON) {
            return true;
        }
    }
    return false;
}

bool side_has_forces(const struct board *board, int32_t side)
{
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == side &&
            (board->units[unit].presence != PRESENCE_DESTROYED ||
             unit_would_return(board, unit) || may_be_restored(board, unit))) {
            return true;
        }
    }
    return false;
}

int32_t side_points_lost(const struct board *board, int32_t side)
{
    int64_t lost = board->mission.points_replaced[side];
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *it = &board->units[unit];
        if (it->side != side || it->presence == PRESENCE_UNKNOWN ||
            it->profile->is_guessed) {
            continue;
        }
        for (int32_t i = 0; i < it->stand_count; i++) {
            const struct stand_type *type =
                listed_type(board->scenario, it->profile, i);
            const int32_t men = board->stands[it->first_stand + i].men;
            if (men != type->men) {
                lost += (int64_t)profile_stand_points(board->scenario, it->profile, i) *
                        (type->men - men) / type->men;
            }
        }
    }
    return lost < INT32_MAX ? (int32_t)lost : INT32_MAX;
}

bool side_defends(const struct board *board, int32_t side)
{
    return mission_of(board)->has_defender && side != board->mission.first;
}

bool side_has_delayed_reserves(const struct board *board, int32_t side)
{
    return board->scenario->sides[side].terms.delayed_reserves ||
           side_defends(board, side);
}

bool seat_owns(const struct board *board, int32_t seat, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    return it->presence != PRESENCE_UNKNOWN && !it->profile->is_guessed &&
           it->profile->seat == seat;
}
