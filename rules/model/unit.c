#include "rules/model/unit.h"

#include "rules/model/price.h"

/* What is true of a unit's stands: those left, or all of them if none is. */
struct make_up {
    uint32_t classes; /* a bit for each that some stand has */
    uint32_t traits;  /* those that every stand has */
    int32_t speed;
    int32_t range;
    int32_t armour;
};

static struct make_up unit_make_up(const struct board *board, int32_t unit)
{
    const struct unit *whole = &board->units[unit];
    const bool any_left = unit_first_stand(board, unit) != NONE;
    if (whole->stand_count == 0) {
        return (struct make_up){0};
    }
    struct make_up make_up = {.traits = UINT32_MAX, .speed = INT32_MAX};
    for (int32_t i = 0; i < whole->stand_count; i++) {
        const struct stand *stand = &board->stands[whole->first_stand + i];
        const struct stand_type *type = stand_type_of(board, stand);
        if (stand->men > 0 || !any_left) {
            make_up.classes |= 1U << type->class;
            make_up.traits &= type->traits;
            make_up.speed = lesser(make_up.speed, type->move);
            make_up.range = greater(make_up.range, type->range);
            const struct stand_type *second = second_weapon_of(board, type);
            make_up.range = greater(make_up.range, second == NULL ? 0 : second->range);
            make_up.armour = greater(make_up.armour, type->armour);
        }
    }
    return make_up;
}

bool unit_has_class(const struct board *board, int32_t unit, enum stand_class class)
{
    return (unit_make_up(board, unit).classes & 1U << class) != 0;
}

bool unit_is_class(const struct board *board, int32_t unit, enum stand_class class)
{
    return unit_make_up(board, unit).classes == 1U << class;
}

bool unit_has_troops(const struct board *board, int32_t unit)
{
    return (unit_make_up(board, unit).classes &
            (1U << CLASS_INFANTRY | 1U << CLASS_CAVALRY)) != 0;
}

bool unit_has_trait(const struct board *board, int32_t unit, enum trait trait)
{
    /* Most lack it, and the first stand says so. */
    const int32_t first = unit_first_stand(board, unit);
    if (first != NONE &&
        (stand_type_of(board, &board->stands[first])->traits & trait) == 0) {
        return false;
    }
    return (unit_make_up(board, unit).traits & trait) != 0;
}

bool unit_is_armed(const struct board *board, int32_t unit)
{
    FOR_EACH_STAND (stand, board, unit) {
        if (!type_is_unarmed(stand_type_of(board, &board->stands[stand]))) {
            return true;
        }
    }
    return false;
}

bool unit_is_soft(const struct board *board, int32_t unit)
{
    return unit_make_up(board, unit).armour == 0;
}

int32_t unit_speed(const struct board *board, int32_t unit)
{
    return unit_make_up(board, unit).speed;
}

int32_t unit_range(const struct board *board, int32_t unit)
{
    return unit_make_up(board, unit).range;
}

int32_t unit_men_left(const struct board *board, int32_t unit)
{
    int32_t men = 0;
    FOR_EACH_STAND (stand, board, unit) {
        men += board->stands[stand].men;
    }
    return men;
}

int32_t unit_points(const struct board *board, int32_t unit)
{
    return profile_points(board->scenario, board->units[unit].profile);
}

int32_t unit_skill_need(const struct board *board, int32_t unit)
{
    static const int32_t needs[] = {
        [SKILL_CONSCRIPT] = 5, [SKILL_TRAINED] = 4, [SKILL_VETERAN] = 3};
    return needs[board->units[unit].profile->skill];
}

int32_t unit_motivation_need(const struct board *board, int32_t unit)
{
    static const int32_t needs[] = {[MOTIVATION_RELUCTANT] = 5,
                                    [MOTIVATION_CONFIDENT] = 4,
                                    [MOTIVATION_FEARLESS] = 3};
    const int32_t need = needs[board->units[unit].profile->motivation];
    return unit_leader(board, unit) == NONE
               ? need
               : greater(need - board_numbers(board)->leader_bonus, 2);
}

static bool leads(const struct board *board, int32_t leader, int32_t unit)
{
    const struct unit *led = &board->units[unit];
    const int32_t body = led->presence == PRESENCE_MOUNTED ? led->transport : unit;
    FOR_EACH_STAND (stand, board, leader) {
        if (!stand_is_leader(board, stand)) {
            continue;
        }
        const struct point at = board->stands[stand].at;
        const int32_t nearest = unit_nearest_stand(board, body, at);
        if (leader == unit || (nearest != NONE && unit_on_table(board, body) &&
                               within(at, board->stands[nearest].at,
                                      board_numbers(board)->leader_reach))) {
            return true;
        }
    }
    return false;
}

int32_t unit_leader(const struct board *board, int32_t unit)
{
    if (!board->scenario->has_leaders) {
        return NONE;
    }
    if (leads(board, unit, unit)) {
        return unit;
    }
    for (int32_t other = 0; other < board->unit_count; other++) {
        if (board->units[other].side == board->units[unit].side &&
            unit_on_table(board, other) &&
            !unit_is(board, other, STATUS_FALLING_BACK) && leads(board, other, unit)) {
            return other;
        }
    }
    return NONE;
}

struct load unit_capacity(const struct board *board, int32_t unit)
{
    struct load capacity = {0};
    FOR_EACH_STAND (stand, board, unit) {
        const struct stand_type *type = stand_type_of(board, &board->stands[stand]);
        capacity.riders += type->carries;
        capacity.guns += type->tows;
    }
    return capacity;
}

struct load unit_as_load(const struct board *board, int32_t unit)
{
    struct load load = {0};
    FOR_EACH_STAND (stand, board, unit) {
        const bool is_gun =
            stand_type_of(board, &board->stands[stand])->class == CLASS_GUN;
        *(is_gun ? &load.guns : &load.riders) += 1;
    }
    return load;
}

bool unit_is_carrier(const struct board *board, int32_t unit)
{
    const struct load capacity = unit_capacity(board, unit);
    return capacity.riders + capacity.guns > 0;
}

static bool is_laden(const struct board *board, int32_t unit)
{
    for (int32_t other = 0; other < board->unit_count; other++) {
        if (board->units[other].transport == unit) {
            return true;
        }
    }
    return false;
}

bool stand_holds_ground(const struct board *board, int32_t stand)
{
    const struct stand_type *type = stand_type_of(board, &board->stands[stand]);
    if (board_has(board, GATE_ONLY_FIGHTERS_HOLD) &&
        (type_is_unarmed(type) || stand_is_flyer(board, stand))) {
        return false;
    }
    return !mission_switched_on(board, SWITCH_SECURE_THE_OBJECTIVE) ||
           type->class == CLASS_INFANTRY || type->class == CLASS_GUN;
}

bool unit_holds_ground(const struct board *board, int32_t unit)
{
    FOR_EACH_STAND (stand, board, unit) {
        if (stand_holds_ground(board, stand)) {
            return true;
        }
    }
    return false;
}

bool stand_blocks(const struct board *board, int32_t stand, bool flies)
{
    if (!board_has(board, GATE_ONLY_FIGHTERS_BLOCK)) {
        return true;
    }
    const struct stand_type *type = stand_type_of(board, &board->stands[stand]);
    return stand_is_flyer(board, stand) == flies &&
           (type->class != CLASS_TRANSPORT || !type_is_unarmed(type) ||
            is_laden(board, board->stands[stand].unit));
}

bool unit_blocks(const struct board *board, int32_t unit, bool flies)
{
    FOR_EACH_STAND (stand, board, unit) {
        if (stand_blocks(board, stand, flies)) {
            return true;
        }
    }
    return false;
}

int32_t unit_nearest_stand(const struct board *board, int32_t unit, struct point at)
{
    int32_t nearest = NONE;
    int64_t least = INT64_MAX;
    const int32_t first = board->units[unit].first_stand;
    for (int32_t stand = first; stand < first + board->units[unit].stand_count;
         stand++) {
        const int64_t squared = distance_squared(board->stands[stand].at, at);
        if (board->stands[stand].men > 0 && squared < least) {
            least = squared;
            nearest = stand;
        }
    }
    return nearest;
}

struct gap unit_gap(const struct board *board, int32_t unit, int32_t other)
{
    struct gap gap = {NONE, NONE, INT32_MAX};
    int64_t least = INT64_MAX;
    FOR_EACH_STAND (stand, board, unit) {
        const struct point at = board->stands[stand].at;
        const int32_t nearest = unit_nearest_stand(board, other, at);
        if (nearest != NONE &&
            distance_squared(at, board->stands[nearest].at) < least) {
            least = distance_squared(at, board->stands[nearest].at);
            gap.stand = stand;
            gap.other = nearest;
        }
    }
    if (gap.stand != NONE) {
        gap.distance =
            distance_between(board->stands[gap.stand].at, board->stands[gap.other].at);
    }
    return gap;
}

int32_t unit_places(const struct board *board, int32_t unit, struct point *places)
{
    int32_t count = 0;
    FOR_EACH_STAND (stand, board, unit) {
        places[count++] = board->stands[stand].at;
    }
    return count;
}

struct box unit_bounds(const struct board *board, int32_t unit)
{
    const int32_t first = unit_first_stand(board, unit);
    struct box box =
        box_around(first == NONE ? board->units[unit].at : board->stands[first].at, 0);
    FOR_EACH_STAND (stand, board, unit) {
        box = box_with(box, board->stands[stand].at);
    }
    return box;
}

int32_t subject_side(const struct board *board, struct ref subject)
{
    return subject.kind == REF_MARKER ? board->markers[subject.index].side
                                      : board->units[subject.index].side;
}

struct point subject_place(const struct board *board, struct ref subject)
{
    return subject.kind == REF_MARKER ? board->markers[subject.index].at
                                      : board->units[subject.index].at;
}

bool subject_flies(const struct board *board, struct ref subject)
{
    return subject.kind == REF_UNIT &&
           unit_has_trait(board, subject.index, TRAIT_FLIES);
}
