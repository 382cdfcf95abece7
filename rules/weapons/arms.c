#include "rules/weapons/arms.h"

#include "rules/movement/hindrance.h"
#include "rules/table/sight.h"
#include "rules/turn/target.h"
#include "rules/weapons/armour.h"

bool stand_can_shoot(const struct board *board, int32_t stand)
{
    for (int32_t which = 0; which < STAND_WEAPONS; which++) {
        const struct stand_type *weapon = stand_weapon(board, stand, which);
        if (weapon != NULL && weapon->range > 0) {
            return true;
        }
    }
    return false;
}

bool unit_can_shoot(const struct board *board, int32_t unit)
{
    FOR_EACH_STAND (stand, board, unit) {
        if (stand_can_shoot(board, stand)) {
            return true;
        }
    }
    return false;
}

bool unit_has_flanks(const struct board *board, int32_t unit)
{
    FOR_EACH_STAND (stand, board, unit) {
        const struct stand_type *type = stand_type_of(board, &board->stands[stand]);
        if (side_armour_of(type) < type->armour) {
            return true;
        }
    }
    return false;
}

enum reason firer_hindrance(const struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    const struct conduct *conduct = &turn->conduct[unit];
    if (!unit_on_table(board, unit) && !unit_hidden(board, unit)) {
        return unit_absence(board, unit);
    }
    if (conduct->ran || conduct->force_marched) {
        return conduct->ran ? REASON_IS_RUNNING : REASON_IS_MARCHING;
    }
    if (conduct->dug) {
        return REASON_IS_DIGGING;
    }
    if (combat_of(board)->one_action && (conduct->moved || conduct->combat.acted)) {
        return REASON_ONE_ACTION;
    }
    return status_hindrance(board, unit);
}

struct field_of_fire field_of(const struct board *board, int32_t stand,
                              const struct stand_type *weapon)
{
    return (struct field_of_fire){.from = board->stands[stand].at,
                                  .least = weapon->minimum_range,
                                  .most = weapon->range,
                                  .from_the_air = stand_is_flyer(board, stand),
                                  .indirect = (weapon->traits & TRAIT_INDIRECT) != 0};
}

int32_t observer_of(const struct board *board, int32_t side, struct point at)
{
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side != side || !unit_on_table(board, unit) ||
            unit_is(board, unit, STATUS_FALLING_BACK)) {
            continue;
        }
        FOR_EACH_STAND (stand, board, unit) {
            if (sight_from_stand(board, stand, at)) {
                return unit;
            }
        }
    }
    return NONE;
}

static bool field_sees(const struct board *board, const struct field_of_fire *field,
                       int32_t stand)
{
    const struct stand *mark = &board->stands[stand];
    if (field_too_close(field, mark->at) || !stand_spotted(board, stand)) {
        return false;
    }
    return field->from_the_air || sight_from_stand(board, stand, field->from) ||
           (field->indirect &&
            observer_of(board, other_side(board->units[mark->unit].side), mark->at) !=
                NONE);
}

int32_t field_mark(const struct board *board, const struct field_of_fire *field,
                   int32_t unit)
{
    /* Sight is the dear part, and the nearest stand is usually in it. */
    const int32_t nearest = unit_nearest_stand(board, unit, field->from);
    if (nearest == NONE ||
        !within(field->from, board->stands[nearest].at, field->most)) {
        return NONE;
    }
    if (field_sees(board, field, nearest)) {
        return nearest;
    }
    int32_t best = NONE;
    int64_t bound = (int64_t)field->most * field->most + 1;
    FOR_EACH_STAND (stand, board, unit) {
        const int64_t squared = distance_squared(field->from, board->stands[stand].at);
        if (stand != nearest && squared < bound && field_sees(board, field, stand)) {
            best = stand;
            bound = squared;
        }
    }
    return best;
}

int32_t stand_in_view(const struct board *board, struct point from, int32_t unit,
                      int32_t range, bool from_the_air)
{
    const struct field_of_fire field = {
        .from = from, .most = range, .from_the_air = from_the_air};
    return field_mark(board, &field, unit);
}

static bool stand_can_pierce(const struct board *board, int32_t stand, int32_t armour)
{
    for (int32_t which = 0; which < STAND_WEAPONS; which++) {
        const struct stand_type *weapon = stand_weapon(board, stand, which);
        if (weapon != NULL && armour_can_fail(armour, weapon->anti_tank)) {
            return true;
        }
    }
    return false;
}

bool unit_can_harm(const struct board *board, int32_t firer, const struct point *marker,
                   int32_t target)
{
    FOR_EACH_STAND (mark, board, target) {
        if (!stand_spotted(board, mark)) {
            continue;
        }
        if (stand_type_of(board, &board->stands[mark])->armour == 0) {
            return true;
        }
        FOR_EACH_STAND (stand, board, firer) {
            const struct point from =
                marker != NULL ? *marker : board->stands[stand].at;
            if (stand_can_pierce(board, stand, armour_toward(board, mark, from))) {
                return true;
            }
        }
    }
    return false;
}

/* What a unit's weapons make of a target, taken together. */
struct bearing {
    bool in_range;
    bool in_sight; /* as well */
    int32_t least; /* the minimum range of a weapon that it is too close for, or 0 */
    int32_t distance;
};

static bool all_too_close(const struct board *board, const struct field_of_fire *field,
                          struct ref target)
{
    if (target.kind == REF_MARKER) {
        return field_too_close(field, board->markers[target.index].at);
    }
    FOR_EACH_STAND (stand, board, target.index) {
        if (stand_spotted(board, stand) &&
            !field_too_close(field, board->stands[stand].at)) {
            return false;
        }
    }
    return true;
}

/* A marker has to be spotted, so no friend's sight of it serves. */
static void take_bearing(const struct board *board, const struct field_of_fire *field,
                         struct ref target, struct bearing *bearing)
{
    const struct point from = field->from;
    const struct point to =
        target.kind == REF_MARKER
            ? board->markers[target.index].at
            : board->stands[unit_nearest_spotted(board, target.index, from)].at;
    bearing->distance = lesser(bearing->distance, distance_between(from, to));
    if (!within(from, to, field->most)) {
        return;
    }
    if (all_too_close(board, field, target)) {
        bearing->least = field->least;
        return;
    }
    bearing->in_range = true;
    bearing->in_sight |= target.kind == REF_MARKER
                             ? field->from_the_air || sight_between(board, from, to)
                             : field_mark(board, field, target.index) != NONE;
}

/* A hidden unit is judged from its marker, so that it never shows itself in vain. */
struct verdict reach_refusal(const struct turn *turn, int32_t unit, struct ref target,
                             bool indirect)
{
    const struct board *board = turn->board;
    struct bearing bearing = {.distance = INT32_MAX};
    FOR_EACH_STAND (stand, board, unit) {
        const struct point from = unit_hidden(board, unit) ? attacker_place(turn, unit)
                                                           : board->stands[stand].at;
        for (int32_t which = 0; which < STAND_WEAPONS; which++) {
            const struct stand_type *weapon = stand_weapon(board, stand, which);
            /* An unarmed stand still counts for the distance. */
            struct field_of_fire field = {0};
            if (weapon != NULL) {
                field = field_of(board, stand, weapon);
            } else if (which > 0) {
                break;
            }
            field.from = from;
            field.indirect &= indirect;
            take_bearing(board, &field, target, &bearing);
        }
        if (bearing.in_sight) {
            return (struct verdict){.distance = bearing.distance};
        }
    }
    if (!bearing.in_range && bearing.least > 0) {
        return verdict_too_far(REASON_TOO_CLOSE, target, bearing.distance,
                               bearing.least);
    }
    return verdict_too_far(bearing.in_range ? REASON_OUT_OF_SIGHT : REASON_OUT_OF_RANGE,
                           target, bearing.distance, unit_range(board, unit));
}
