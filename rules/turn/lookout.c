#include "rules/turn/lookout.h"

#include "rules/table/ground.h"
#include "rules/table/sight.h"

enum { IN_PLAIN_SIGHT = -1, MOST_PIPS_A_DIE = 6 };

/* How far each pip of a spotting roll reaches toward it. */
static int32_t spotting_step(const struct board *board, int32_t stand, struct point at)
{
    const int32_t unit = board->stands[stand].unit;
    if (board->fog->watches[unit].given_away || stand_is_flyer(board, stand)) {
        return IN_PLAIN_SIGHT;
    }
    const bool is_concealed = ground_conceals(board, at);
    const bool lies_low = unit_is(board, unit, STATUS_GONE_TO_GROUND);
    if (is_concealed && lies_low) {
        return board_numbers(board)->hiding_step;
    }
    return is_concealed || lies_low ? board_numbers(board)->concealed_step
                                    : IN_PLAIN_SIGHT;
}

/* A stand that is being looked for. */
struct quarry {
    int32_t stand;
    struct point at;
    int32_t step;
};

static struct quarry quarry_of(const struct board *board, int32_t stand,
                               struct point at)
{
    return (struct quarry){
        stand, at,
        stand_spotted(board, stand) ? IN_PLAIN_SIGHT : spotting_step(board, stand, at)};
}

static bool in_line_of_sight(const struct board *board, int32_t spotter,
                             struct point from, const struct quarry *quarry)
{
    return stand_is_flyer(board, spotter) || stand_is_flyer(board, quarry->stand) ||
           sight_between(board, from, quarry->at);
}

static bool finds(const struct board *board, int32_t spotter, struct point from,
                  const struct quarry *quarry)
{
    if (within(from, quarry->at, board_numbers(board)->earshot)) {
        return true;
    }
    const int32_t pips = board->fog->watches[board->stands[spotter].unit].pips;
    return (quarry->step == IN_PLAIN_SIGHT ||
            within(from, quarry->at, pips * quarry->step)) &&
           in_line_of_sight(board, spotter, from, quarry);
}

bool lookout_spots(const struct board *board, int32_t unit, const struct point *places,
                   int32_t stand, int32_t reach)
{
    const struct quarry quarry = quarry_of(board, stand, board->stands[stand].at);
    FOR_EACH_STAND (spotter, board, unit) {
        const struct point from = places[spotter - board->units[unit].first_stand];
        if (within(from, quarry.at, reach) && finds(board, spotter, from, &quarry)) {
            return true;
        }
    }
    return false;
}

static bool is_stranger(const struct turn *turn, int32_t unit)
{
    FOR_EACH_STAND (stand, turn->board, unit) {
        if (!stand_spotted(turn->board, stand)) {
            return true;
        }
    }
    return !turn->vigil->was_spotted[unit];
}

static const struct unit_tree *tree_of(struct turn *turn, int32_t side, bool strangers)
{
    const struct board *board = turn->board;
    const struct unit_tree **kept =
        &(strangers ? turn->vigil->strangers : turn->vigil->trees)[side];
    if (*kept == NULL) {
        struct index_list units = {
            ARENA_ARRAY(turn->scratch, int32_t, board->unit_count), 0};
        for (int32_t unit = 0; unit < board->unit_count; unit++) {
            if (board->units[unit].side == side && unit_on_table(board, unit) &&
                (!strangers || is_stranger(turn, unit))) {
                units.items[units.count++] = unit;
            }
        }
        *kept =
            unit_tree_renew(turn->scratch, board, units, turn->vigil->last_trees[side]);
        if (units.count > 0) {
            turn->vigil->last_trees[side] = *kept;
        }
    }
    return *kept;
}

const struct unit_tree *lookout_watchers(struct turn *turn, int32_t side)
{
    return tree_of(turn, side, false);
}

const struct unit_tree *lookout_strangers(struct turn *turn, int32_t side)
{
    return tree_of(turn, side, true);
}

void lookout_forget(struct turn *turn, int32_t side)
{
    turn->vigil->trees[side] = turn->vigil->strangers[side] = NULL;
}

int32_t lookout_first_watcher(struct turn *turn, int32_t unit, struct scan *scan)
{
    struct dead_ground *known = &turn->vigil->dead_grounds[unit];
    if (known->hidden_from == scan->tree && !scan->from_the_air &&
        box_contains(known->box, scan->from.low) &&
        box_contains(known->box, scan->from.high)) {
        return NONE;
    }
    const int32_t first = scan_next(scan);
    if (first == NONE && scan->reach == ANY_DISTANCE) {
        *known = (struct dead_ground){scan->tree, scan->from};
    }
    return first;
}

/* The stands of one unit that have yet to be found. */
struct hunt {
    struct turn *turn;
    int32_t knower;
    int32_t count;
    struct quarry quarries[LIMIT_UNIT_STANDS];
};

/* An initializer would clear the whole array, for each unit at each step. */
static void hunt_begin(struct hunt *hunt, struct turn *turn, int32_t knower)
{
    hunt->turn = turn;
    hunt->knower = knower;
    hunt->count = 0;
}

/* Both sides know that both know of two stands that plainly see each other. */
static bool hunter_finds(const struct hunt *hunt, int32_t spotter,
                         const struct quarry *quarry)
{
    const struct board *board = hunt->turn->board;
    const struct stand *it = &board->stands[spotter];
    return it->men > 0 && unit_on_table(board, it->unit) &&
           (hunt->knower != KNOWER_PUBLIC || hunt->turn->vigil->is_plain[spotter]) &&
           finds(board, spotter, it->at, quarry);
}

static void hunt_with(struct hunt *hunt, int32_t spotter)
{
    struct fog *fog = hunt->turn->board->fog;
    for (int32_t i = hunt->count - 1; i >= 0; i--) {
        const int32_t stand = hunt->quarries[i].stand;
        if (hunter_finds(hunt, spotter, &hunt->quarries[i])) {
            fog->known[hunt->knower].stands[stand].in_view = true;
            fog->spotters[stand] = spotter;
            hunt->quarries[i] = hunt->quarries[--hunt->count];
        }
    }
}

static void hunt_add(struct hunt *hunt, struct quarry quarry)
{
    struct fog *fog = hunt->turn->board->fog;
    const int32_t last = fog->spotters[quarry.stand];
    bool *in_view = &fog->known[hunt->knower].stands[quarry.stand].in_view;
    *in_view = last != NONE && hunter_finds(hunt, last, &quarry);
    if (!*in_view) {
        hunt->quarries[hunt->count++] = quarry;
    }
}

static void hunt_down(struct hunt *hunt, int32_t unit)
{
    const struct board *board = hunt->turn->board;
    if (hunt->count == 0) {
        return;
    }
    const struct numbers *numbers = board_numbers(board);
    const int32_t most_pips =
        MOST_PIPS_A_DIE * greater(numbers->spotting_dice, numbers->recce_spotting_dice);
    struct box box = box_around(hunt->quarries[0].at, 0);
    int32_t reach = 0;
    bool flies = false;
    for (int32_t i = 0; i < hunt->count; i++) {
        const struct quarry *quarry = &hunt->quarries[i];
        box = box_with(box, quarry->at);
        reach =
            greater(reach, quarry->step == IN_PLAIN_SIGHT ? ANY_DISTANCE
                                                          : most_pips * quarry->step);
        flies |= stand_is_flyer(board, quarry->stand);
    }
    struct scan scan = scan_begin(
        board, tree_of(hunt->turn, other_side(board->units[unit].side), false), box,
        reach, flies);
    for (int32_t enemy = lookout_first_watcher(hunt->turn, unit, &scan); enemy != NONE;
         enemy = hunt->count > 0 ? scan_next(&scan) : NONE) {
        FOR_EACH_STAND (spotter, board, enemy) {
            hunt_with(hunt, spotter);
        }
    }
}

void lookout_for_unit(struct turn *turn, int32_t unit, const struct point *places)
{
    const struct board *board = turn->board;
    struct hunt hunt;
    hunt_begin(&hunt, turn, other_side(board->units[unit].side));
    FOR_EACH_STAND (stand, board, unit) {
        hunt_add(&hunt, quarry_of(board, stand,
                                  places[stand - board->units[unit].first_stand]));
    }
    hunt_down(&hunt, unit);
}

bool lookout_for_more_of(struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    struct hunt hunt;
    hunt_begin(&hunt, turn, other_side(board->units[unit].side));
    int32_t unseen = 0;
    FOR_EACH_STAND (stand, board, unit) {
        if (!stand_spotted(board, stand)) {
            unseen++;
            hunt_add(&hunt, quarry_of(board, stand, board->stands[stand].at));
        }
    }
    hunt_down(&hunt, unit);
    return hunt.count < unseen;
}

/* Notes how a unit's stands stand. True if they may see something new. */
static bool note_posture(const struct board *board, struct vigil *vigil, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    const struct watch watch = board->fog->watches[unit];
    const bool lies_low = unit_is(board, unit, STATUS_GONE_TO_GROUND);
    struct demeanour *was = &vigil->demeanours[unit];
    const bool looks_different =
        was->lies_low != lies_low || was->watch.given_away != watch.given_away;
    bool sees_anew = was->watch.pips != watch.pips;
    *was = (struct demeanour){.watch = watch, .lies_low = lies_low};
    for (int32_t i = it->first_stand; i < it->first_stand + it->stand_count; i++) {
        const struct stand *stand = &board->stands[i];
        struct posture *posture = &vigil->postures[i];
        const bool has_walked = !point_equals(posture->at, stand->at);
        const bool is_there = stand->men > 0 && it->presence == PRESENCE_ON_TABLE;
        const bool has_moved = is_there && (has_walked || !posture->is_there);
        *posture = (struct posture){stand->at, is_there, has_walked, has_moved,
                                    has_moved || looks_different};
        if (posture->is_new || !is_there) {
            vigil->is_plain[i] =
                is_there && spotting_step(board, i, stand->at) == IN_PLAIN_SIGHT;
        }
        was->has_walked |= has_walked;
        sees_anew |= has_moved;
    }
    return sees_anew;
}

/* Gives a bit for each side that may see something new. */
static uint32_t note_postures(const struct board *board, struct vigil *vigil)
{
    uint32_t stirred = 0;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (note_posture(board, vigil, unit)) {
            stirred |= 1U << (uint32_t)board->units[unit].side;
        }
    }
    return stirred;
}

struct vigil *vigil_begin(struct arena *arena, const struct board *board)
{
    struct vigil *vigil = ARENA_NEW(arena, struct vigil);
    vigil->was_spotted = ARENA_ARRAY(arena, bool, board->unit_count);
    vigil->demeanours = ARENA_ARRAY(arena, struct demeanour, board->unit_count);
    vigil->dead_grounds = ARENA_ARRAY(arena, struct dead_ground, board->unit_count);
    vigil->ran_into = ARENA_ARRAY(arena, struct ref, board->unit_count);
    vigil->glimpsed = ARENA_ARRAY(arena, bool, board->stand_count);
    vigil->postures = ARENA_ARRAY(arena, struct posture, board->stand_count);
    vigil->is_plain = ARENA_ARRAY(arena, bool, board->stand_count);
    vigil->witnesses = ARENA_ARRAY(arena, int32_t, board->stand_count);
    vigil->clouds = board->clouds;
    vigil->cloud_count = board->cloud_count;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        vigil->was_spotted[unit] = unit_spotted(board, unit);
    }
    for (int32_t stand = 0; stand < board->stand_count; stand++) {
        vigil->witnesses[stand] = NONE;
    }
    note_postures(board, vigil);
    return vigil;
}

/* Whether the last answer for a stand is still right. */
static bool is_settled(const struct turn *turn, int32_t stand, bool enemy_stirred)
{
    const struct vigil *vigil = turn->vigil;
    const struct posture *posture = &vigil->postures[stand];
    if (!stand_spotted(turn->board, stand)) {
        return !enemy_stirred && !posture->is_new;
    }
    const int32_t spotter = vigil->witnesses[stand];
    return spotter != NONE && !posture->has_moved &&
           vigil->postures[spotter].is_there && !vigil->postures[spotter].has_moved;
}

static void look_as_enemy(struct turn *turn, int32_t unit, bool enemy_stirred)
{
    const struct board *board = turn->board;
    struct hunt hunt;
    hunt_begin(&hunt, turn, other_side(board->units[unit].side));
    FOR_EACH_STAND (stand, board, unit) {
        if (is_settled(turn, stand, enemy_stirred)) {
            board->fog->spotters[stand] = stand_spotted(board, stand)
                                              ? turn->vigil->witnesses[stand]
                                              : board->fog->spotters[stand];
        } else {
            hunt_add(&hunt, quarry_of(board, stand, board->stands[stand].at));
        }
    }
    hunt_down(&hunt, unit);
    FOR_EACH_STAND (stand, board, unit) {
        turn->vigil->witnesses[stand] =
            stand_spotted(board, stand) ? board->fog->spotters[stand] : NONE;
    }
}

static void look_as_public(struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    const struct vigil *vigil = turn->vigil;
    struct known_stand *known = board->fog->known[KNOWER_PUBLIC].stands;
    struct hunt hunt;
    hunt_begin(&hunt, turn, KNOWER_PUBLIC);
    FOR_EACH_STAND (stand, board, unit) {
        const bool may_be = vigil->is_plain[stand] && vigil->witnesses[stand] != NONE;
        known[stand].in_view = may_be && vigil->is_plain[vigil->witnesses[stand]];
        if (may_be && !known[stand].in_view) {
            hunt.quarries[hunt.count++] =
                (struct quarry){stand, board->stands[stand].at, IN_PLAIN_SIGHT};
        }
    }
    hunt_down(&hunt, unit);
    FOR_EACH_STAND (stand, board, unit) {
        vigil->witnesses[stand] = known[stand].in_view ? board->fog->spotters[stand]
                                                       : vigil->witnesses[stand];
    }
}

void lookout_for_all(struct turn *turn)
{
    const struct board *board = turn->board;
    struct vigil *vigil = turn->vigil;
    lookout_forget(turn, 0);
    lookout_forget(turn, 1);
    if (vigil->cloud_count != board->cloud_count || vigil->clouds != board->clouds) {
        vigil->cloud_count = board->cloud_count;
        vigil->clouds = board->clouds;
        for (int32_t i = 0; i < board->stand_count; i++) {
            vigil->postures[i].is_there = false;
        }
    }
    const uint32_t stirred = note_postures(board, vigil);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (unit_on_table(board, unit)) {
            const int32_t enemy = other_side(board->units[unit].side);
            look_as_enemy(turn, unit, (stirred >> (uint32_t)enemy & 1U) != 0);
            look_as_public(turn, unit);
        }
    }
}

void lookout_roll(struct turn *turn)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        struct watch *watch = &board->fog->watches[unit];
        const int32_t side = board->units[unit].side;
        const bool is_in_play = unit_on_table(board, unit) ||
                                board->units[unit].presence == PRESENCE_MOUNTED;
        watch->given_away &= side != board->to_move;
        if (!is_in_play || (side != board->to_move && watch->pips > 0)) {
            continue;
        }
        const int32_t dice = unit_has_trait(board, unit, TRAIT_RECCE)
                                 ? numbers->recce_spotting_dice
                                 : numbers->spotting_dice;
        const struct roll die = {.purpose = ROLL_SPOT,
                                 .unit = unit_ref(unit),
                                 .side = side,
                                 .hope = HOPE_HIGH};
        watch->pips = 0;
        for (int32_t i = 0; i < dice; i++) {
            watch->pips += turn_roll(turn, STREAM_SECRET, die);
        }
    }
}
