#include "rules/combat/contact.h"

#include "rules/combat/garrison.h"
#include "rules/model/fog.h"
#include "rules/movement/walk.h"
#include "rules/table/ground.h"
#include "rules/turn/hidden.h"
#include "rules/movement/advance.h"
#include "rules/movement/minefield.h"

static int32_t building_of(const struct board *board, struct ref subject)
{
    return subject.kind == REF_MARKER ? marker_building(board, subject.index)
                                      : board->units[subject.index].garrison;
}

struct point contact_point(const struct board *board, struct ref subject,
                           struct point from)
{
    const int32_t building = building_of(board, subject);
    if (building != NONE) {
        return shape_nearest(board->terrain[building].outline, from);
    }
    if (subject.kind == REF_MARKER) {
        return board->markers[subject.index].at;
    }
    return board->stands[unit_nearest_spotted(board, subject.index, from)].at;
}

int32_t contact_gap(const struct board *board, int32_t unit, struct ref other)
{
    if (other.kind == REF_UNIT && board->units[unit].garrison != NONE) {
        return building_gap(board, other.index, board->units[unit].garrison);
    }
    struct point ends[2] = {0};
    int64_t least = INT64_MAX;
    FOR_EACH_STAND (stand, board, unit) {
        const struct point at = board->stands[stand].at;
        const struct point met = contact_point(board, other, at);
        if (distance_squared(at, met) < least) {
            least = distance_squared(at, met);
            ends[0] = at;
            ends[1] = met;
        }
    }
    return distance_between(ends[0], ends[1]);
}

static struct box contact_bounds(const struct board *board, int32_t unit)
{
    const int32_t building = board->units[unit].garrison;
    return building == NONE ? unit_bounds(board, unit)
                            : board->terrain[building].bounds;
}

struct index_list contact_enemies(struct turn *turn, int32_t unit, int32_t reach)
{
    const struct board *board = turn->board;
    struct index_list enemies = {0};
    if (!unit_on_table(board, unit)) {
        return enemies;
    }
    const struct box near = box_grown(contact_bounds(board, unit), reach);
    for (int32_t other = 0; other < board->unit_count; other++) {
        if (board->units[other].side != board->units[unit].side &&
            unit_on_table(board, other) &&
            boxes_meet(near, contact_bounds(board, other)) &&
            contact_gap(board, unit, unit_ref(other)) <= reach) {
            *ARENA_PUSH(turn->arena, enemies.items, enemies.count) = other;
        }
    }
    return enemies;
}

struct index_list contact_blockers(struct turn *turn, int32_t unit, int32_t reach)
{
    struct index_list enemies = contact_enemies(turn, unit, reach);
    const bool flies = unit_has_trait(turn->board, unit, TRAIT_FLIES);
    int32_t kept = 0;
    for (int32_t i = 0; i < enemies.count; i++) {
        if (unit_blocks(turn->board, enemies.items[i], flies)) {
            enemies.items[kept++] = enemies.items[i];
        }
    }
    enemies.count = kept;
    return enemies;
}

bool contact_parted(const struct board *board, struct point at, struct point other)
{
    return board_has(board, GATE_CLIFFS_PART_MELEES) &&
           !ground_avoids(board, at, other, KIND_BIT(TERRAIN_CLIFF));
}

static bool place_can_fight(const struct board *board, struct point at, int32_t enemy,
                            int32_t reach)
{
    const bool indoors = board->units[enemy].garrison != NONE;
    FOR_EACH_STAND (stand, board, enemy) {
        const struct point met = indoors ? contact_point(board, unit_ref(enemy), at)
                                         : board->stands[stand].at;
        if (within(at, met, reach) && !contact_parted(board, at, met)) {
            return true;
        }
    }
    return false;
}

bool contact_can_fight(const struct board *board, int32_t unit, int32_t enemy,
                       int32_t reach)
{
    /* A garrison is measured to, not from. */
    const bool indoors = board->units[unit].garrison != NONE;
    FOR_EACH_STAND (stand, board, indoors ? enemy : unit) {
        if (place_can_fight(board, board->stands[stand].at, indoors ? unit : enemy,
                            reach)) {
            return true;
        }
    }
    return false;
}

struct point contact_aim(const struct board *board, int32_t unit, struct ref other)
{
    if (other.kind == REF_UNIT && board->units[other.index].garrison == NONE &&
        !board->scenario->double_blind) {
        return walk_aim_at_unit(board, unit, other.index);
    }
    const struct point at = board->units[unit].at;
    const struct point met = contact_point(board, other, at);
    return walk_aim(
        board, unit,
        building_of(board, other) == NONE ? met : point_toward(met, at, INCH / 2));
}

void contact_show_path(struct turn *turn, const struct order *order, struct path path)
{
    struct outlook *outlook = order == NULL ? NULL : turn_outlook(turn, order);
    if (outlook != NULL) {
        outlook->path = path;
        outlook->distance = path_length(path);
    }
}

void contact_approach(struct turn *turn, const struct order *order, struct path places,
                      struct ref skirts)
{
    const struct walk walk = {.subject = order->subject,
                              .places = places,
                              .allowance =
                                  walk_allowance(turn->board, order->subject.index),
                              .keeps_shape = true,
                              .skirts = skirts,
                              .told_as = REASON_APPROACHED};
    struct walked walked;
    walk_take(turn, &walk, &walked);
    contact_show_path(turn, order, walked.path);
}

void contact_note_move(struct turn *turn, int32_t unit)
{
    turn->board->units[unit].status &=
        ~(uint32_t)(STATUS_DUG_IN | STATUS_GONE_TO_GROUND);
    turn->conduct[unit].moved = true;
    turn->game->secrets.units[unit].journey = (struct journey){0};
}

/* False if something held it up that its stands may not go on through. */
static bool close_as_a_body(struct turn *turn, int32_t unit, int32_t enemy,
                            int32_t allowance)
{
    const struct point goal = contact_aim(turn->board, unit, unit_ref(enemy));
    const struct walk walk = {.subject = unit_ref(unit),
                              .places = {&goal, 1},
                              .allowance = allowance,
                              .keep_off = STAND_SPACING,
                              .bound_for = unit_ref(enemy),
                              .told_as = REASON_CLOSED_IN};
    struct walked walked;
    walk_take(turn, &walk, &walked);
    return walked.stop.reason != REASON_HELD_BY_WIRE &&
           walked.stop.reason != REASON_HELD_BY_CLIFF &&
           walked.stop.target.kind != REF_MARKER;
}

static void close_one_stand(struct turn *turn, int32_t stand, int32_t enemy,
                            int32_t allowance)
{
    struct board *board = turn->board;
    const int32_t unit = board->stands[stand].unit;
    const struct point at = board->stands[stand].at;
    const struct point met = contact_point(board, unit_ref(enemy), at);
    if (allowance <= 0 || within(at, met, board_numbers(board)->strike_reach)) {
        return;
    }
    const int32_t marker = stand_advance(board, stand, met, allowance);
    if (!point_equals(at, board->stands[stand].at)) {
        minefield_note_step(turn, stand, at);
        contact_note_move(turn, unit);
    }
    if (marker != NONE) {
        hidden_walked_onto(turn, unit, marker);
    }
}

bool contact_close(struct turn *turn, int32_t unit, int32_t enemy, int32_t allowance)
{
    struct board *board = turn->board;
    if (board->units[unit].garrison != NONE) {
        return true;
    }
    struct point starts[LIMIT_UNIT_STANDS] = {0};
    const int32_t first = board->units[unit].first_stand;
    for (int32_t i = 0; i < board->units[unit].stand_count; i++) {
        starts[i] = board->stands[first + i].at;
    }
    if (contact_gap(board, unit, unit_ref(enemy)) > STAND_CONTACT &&
        !close_as_a_body(turn, unit, enemy, allowance)) {
        return false;
    }
    for (int32_t i = 0; i < board->units[unit].stand_count; i++) {
        const struct stand *stand = &board->stands[first + i];
        if (stand->men > 0) {
            close_one_stand(turn, first + i, enemy,
                            allowance - distance_between(starts[i], stand->at));
        }
    }
    unit_recentre(board, unit);
    return true;
}

/* The squared gap to the foes that a unit would have after that `shift`. */
static int64_t gap_after(const struct board *board, int32_t unit, struct point shift,
                         struct index_list foes)
{
    int64_t least = INT64_MAX;
    FOR_EACH_STAND (stand, board, unit) {
        const struct point at = point_plus(board->stands[stand].at, shift);
        for (int32_t i = 0; i < foes.count; i++) {
            const struct point met = contact_point(board, unit_ref(foes.items[i]), at);
            least = lesser64(least, distance_squared(at, met));
        }
    }
    return least;
}

/* Directly away is the way that opens the widest gap: square to a line, wherever along
 * it the two meet. `heading` stands unless another is better. */
static struct point heading_away(const struct board *board, int32_t unit,
                                 struct index_list foes, struct point heading)
{
    const struct point origin = {0, 0};
    /* Far enough that the lie of the enemy's line counts for more than its nearest
     * stand. */
    const int32_t length = greater(walk_allowance(board, unit), 6 * INCH);
    int64_t widest =
        gap_after(board, unit, point_toward(origin, heading, length), foes);
    for (int32_t mark = 0; mark < DIAL_MARKS; mark++) {
        const struct point shift = point_on_dial(origin, length, mark);
        const int64_t gap = gap_after(board, unit, shift, foes);
        if (gap > widest) {
            widest = gap;
            heading = shift;
        }
    }
    return heading;
}

void contact_break_off(struct turn *turn, const struct order *order, int32_t unit,
                       struct point from, struct index_list foes)
{
    const struct board *board = turn->board;
    const int32_t building = board->units[unit].garrison;
    if (building != NONE) {
        const enum compass near = building_side_of(&board->terrain[building], from);
        garrison_escape(turn, unit, compass_opposite(near));
        return;
    }
    struct point heading = point_minus(board->units[unit].at, from);
    if (heading.x == 0 && heading.y == 0) {
        heading = compass_step(board->edges[board->units[unit].side]);
    }
    if (foes.count > 0 && board_has(board, GATE_BREAK_OFF_DIRECTLY)) {
        heading = heading_away(board, unit, foes, heading);
    }
    struct walk walk = {.subject = unit_ref(unit),
                        .allowance = walk_allowance(board, unit),
                        .keeps_shape = true,
                        .told_as = REASON_BROKE_OFF};
    struct walked walked;
    walk_heading(turn->arena, board, &walk, heading);
    walk_take(turn, &walk, &walked);
    turn->game->secrets.units[unit].journey = (struct journey){0};
    contact_show_path(turn, order, walked.path);
}
