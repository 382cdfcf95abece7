#include "rules/weapons/priority.h"

#include "rules/turn/transport.h"
#include "rules/weapons/arms.h"

/* A mixed unit goes by most of the dice of its stands' first weapons. */
struct taste taste_of(const struct game *game, int32_t unit)
{
    const struct board *board = &game->board;
    int32_t balance = 0;
    FOR_EACH_STAND (stand, board, unit) {
        const struct stand_type *type = stand_type_of(board, &board->stands[stand]);
        const bool is_heavy = type->anti_tank >= board_numbers(board)->anti_tank_weapon;
        balance += is_heavy ? type->rate : -type->rate;
    }
    return (struct taste){game->secrets.units[unit].standing.prefers, balance > 0};
}

enum priority priority_of(const struct board *board, struct taste taste, int32_t target)
{
    if (!board_has(board, GATE_FITTING_TARGETS)) {
        return PRIORITY_FITTING;
    }
    bool fits = false;
    bool is_armed = false;
    bool is_transport = false;
    FOR_EACH_STAND (stand, board, target) {
        const struct stand_type *type = stand_type_of(board, &board->stands[stand]);
        if (!stand_spotted(board, stand)) {
            continue;
        }
        if ((taste.prefers >> type->class & 1U) != 0) {
            return PRIORITY_PREFERRED;
        }
        fits |= (type->armour > 0) == taste.for_armour;
        is_armed |= stand_can_shoot(board, stand);
        is_transport |= type->class == CLASS_TRANSPORT;
    }
    /* In a double-blind game nobody can tell that it is not empty. */
    if (!is_armed && is_transport &&
        (board->scenario->double_blind ||
         transport_next_passenger(board, target, NONE) == NONE)) {
        return PRIORITY_HARMLESS;
    }
    return fits ? PRIORITY_FITTING : PRIORITY_OTHER;
}

struct candidate candidate_of(const struct board *board, struct taste taste,
                              struct point from, int32_t target)
{
    const struct point at = board->stands[unit_nearest_spotted(board, target, from)].at;
    return (struct candidate){target, priority_of(board, taste, target),
                              distance_squared(from, at)};
}
