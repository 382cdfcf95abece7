#include "rules/combat/garrison.h"

#include <stdlib.h>

#include "rules/combat/contact.h"
#include "rules/model/unit.h"
#include "rules/movement/advance.h"
#include "rules/movement/minefield.h"
#include "rules/movement/walk.h"
#include "rules/table/formation.h"
#include "rules/table/ground.h"
#include "rules/table/rooms.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"

enum { DOORSTEP = 3 * INCH / 2, WELL_INSIDE = 3 * INCH };

enum compass building_side_of(const struct terrain *building, struct point at)
{
    const struct point size = point_minus(building->bounds.high, building->bounds.low);
    const struct point off =
        point_minus(at, point_between(building->bounds.low, building->bounds.high));
    /* The sides meet on lines that run out from the corners at half a right angle. */
    if (2 * abs(off.x) - size.x > 2 * abs(off.y) - size.y) {
        return off.x > 0 ? EAST : WEST;
    }
    return off.y > 0 ? NORTH : SOUTH;
}

struct point building_doorstep(const struct terrain *building, enum compass side,
                               int32_t margin)
{
    const struct box box = box_grown(building->bounds, margin);
    const struct point middle = point_between(box.low, box.high);
    if (side == NORTH || side == SOUTH) {
        return (struct point){middle.x, side == NORTH ? box.high.y : box.low.y};
    }
    return (struct point){side == EAST ? box.high.x : box.low.x, middle.y};
}

int32_t building_gap(const struct board *board, int32_t unit, int32_t building)
{
    int32_t gap = INT32_MAX;
    FOR_EACH_STAND (stand, board, unit) {
        const struct point at = board->stands[stand].at;
        const struct point wall = shape_nearest(board->terrain[building].outline, at);
        gap = lesser(gap, distance_between(at, wall));
    }
    return gap;
}

static struct verdict enter_refusal(const struct board *board, int32_t unit,
                                    struct ref building)
{
    if (building.kind != REF_TERRAIN ||
        board->terrain[building.index].kind != TERRAIN_BUILDING) {
        return verdict_on(REASON_NOT_A_BUILDING, building);
    }
    if (!unit_is_class(board, unit, CLASS_INFANTRY)) {
        return verdict_of(REASON_ONLY_INFANTRY_ENTER);
    }
    const int32_t marker = building_marker(board, building.index);
    if (marker != NONE && board->markers[marker].side == board->units[unit].side) {
        return verdict_on(REASON_BUILDING_HELD, ref_to(REF_MARKER, marker));
    }
    const int32_t garrison =
        building_garrison_known(board, board->units[unit].side, building.index);
    /* A friend inside may yet leave earlier in the same step. */
    if (garrison != NONE && board->units[garrison].side != board->units[unit].side) {
        return verdict_on(REASON_BUILDING_HELD, unit_ref(garrison));
    }
    return verdict_of(REASON_NONE);
}

struct verdict garrison_refusal(const struct turn *turn, const struct order *order)
{
    const int32_t unit = order->subject.index;
    if (order->kind == ORDER_ENTER) {
        return enter_refusal(turn->board, unit, order->targets[0]);
    }
    const int32_t building = turn->board->units[unit].garrison;
    const bool inside = building != NONE &&
                        (order->target_count == 0 ||
                         ref_equals(order->targets[0], ref_to(REF_TERRAIN, building)));
    return verdict_of(inside ? REASON_NONE : REASON_NOT_IN_BUILDING);
}

void garrison_note_storm(struct board *board, int32_t unit, int32_t building)
{
    if (building != NONE && board_has(board, GATE_BUILDINGS_HELD_WHOLE)) {
        board->units[unit].combat.melee_with = ref_to(REF_TERRAIN, building);
    }
}

bool unit_has_stormed(const struct board *board, int32_t unit, int32_t building)
{
    const struct unit *it = &board->units[unit];
    return ref_equals(it->combat.melee_with, ref_to(REF_TERRAIN, building)) &&
           board_has(board, GATE_BUILDINGS_HELD_WHOLE) && unit_on_table(board, unit) &&
           it->garrison == NONE && !unit_is(board, unit, STATUS_FALLING_BACK) &&
           building_garrison(board, building) == NONE &&
           building_gap(board, unit, building) <= board_numbers(board)->assault_reach;
}

/* What keeps a unit out of a building that it has reached. */
static struct verdict doorway_refusal(const struct board *board, int32_t unit,
                                      int32_t building)
{
    const int32_t keep_off = board_numbers(board)->keep_off;
    for (int32_t other = 0; other < board->unit_count; other++) {
        if (board->units[other].side == board->units[unit].side ||
            !unit_on_table(board, other)) {
            continue;
        }
        const int32_t gap = building_gap(board, other, building);
        if (gap < keep_off && unit_blocks(board, other, false)) {
            return verdict_too_far(REASON_ENEMY_NEAR, unit_ref(other), gap, keep_off);
        }
        if (unit_has_stormed(board, other, building)) {
            return verdict_on(REASON_BUILDING_HELD, unit_ref(other));
        }
    }
    return verdict_of(REASON_NONE);
}

/* A unit at the door finds out a marker inside. */
static struct verdict look_inside(struct turn *turn, int32_t unit, int32_t building)
{
    const int32_t marker = building_marker(turn->board, building);
    if (marker != NONE &&
        hidden_walked_onto(turn, unit, marker).result == SPOTTING_FAILED) {
        return verdict_on(REASON_BUILDING_HELD, ref_to(REF_MARKER, marker));
    }
    const int32_t garrison = building_garrison(turn->board, building);
    return garrison != NONE ? verdict_on(REASON_BUILDING_HELD, unit_ref(garrison))
                            : doorway_refusal(turn->board, unit, building);
}

/* Takes the unit to the wall, and says what keeps it out. */
static struct verdict go_to_door(struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    const struct ref building = order->targets[0];
    if (building_gap(board, unit, building.index) > STAND_CONTACT) {
        const struct point at = board->units[unit].at;
        const struct point wall =
            shape_nearest(board->terrain[building.index].outline, at);
        const struct point goal =
            walk_aim(board, unit, point_toward(wall, at, INCH / 2));
        contact_approach(turn, order, (struct path){&goal, 1}, (struct ref){0});
    }
    const int32_t gap = building_gap(board, unit, building.index);
    return gap > STAND_CONTACT
               ? verdict_too_far(REASON_BUILDING_TOO_FAR, building, gap, STAND_CONTACT)
               : look_inside(turn, unit, building.index);
}

/* Tells of stands that have gone their own ways, from a centre at `from`. */
static void tell_shift(struct turn *turn, int32_t unit, struct point from)
{
    const struct point ends[] = {from, turn->board->units[unit].at};
    contact_note_move(turn, unit);
    turn_tell(turn, (struct event){
                        .kind = EVENT_MOVE,
                        .unit = unit_ref(unit),
                        .from = from,
                        .to = ends[1],
                        .path = {arena_copy(turn->arena, ends, 2, sizeof *ends), 2},
                        .distance = distance_between(from, ends[1])});
}

/* Of the stands that have not `gone`, the nearest to the door. */
static int32_t next_in_queue(const struct room_search *search, int32_t count,
                             const bool *gone, struct point door)
{
    int32_t next = NONE;
    for (int32_t i = 0; i < count; i++) {
        if (!gone[i] &&
            (next == NONE || distance_squared(search->starts[i], door) <
                                 distance_squared(search->starts[next], door))) {
            next = i;
        }
    }
    return next;
}

/* Each stand spends what is left of its move on getting to the wall, the nearest first
 * so as to clear the way. */
static void queue_at_door(struct turn *turn, const struct room_search *search)
{
    struct board *board = turn->board;
    const int32_t unit = search->unit;
    const struct path outline = board->terrain[search->building].outline;
    const struct point from = board->units[unit].at;
    int32_t stands[LIMIT_UNIT_STANDS] = {0};
    int32_t count = 0;
    FOR_EACH_STAND (stand, board, unit) {
        stands[count++] = stand;
    }
    bool gone[LIMIT_UNIT_STANDS] = {0};
    bool moved = false;
    for (int32_t done = 0; done < count; done++) {
        const int32_t i =
            next_in_queue(search, count, gone, shape_nearest(outline, from));
        const struct point at = board->stands[stands[i]].at;
        const int32_t left =
            search->allowance - distance_between(search->starts[i], at);
        const int32_t marker = stand_advance(
            board, stands[i], shape_nearest(outline, at), greater(left, 0));
        const struct point to = board->stands[stands[i]].at;
        if (room_refusal(board, unit_ref(unit), to, &(struct room){0}).reason !=
            REASON_NONE) {
            stand_put(board, stands[i], at);
        } else if (marker != NONE && turn->outlooks == NULL) {
            hidden_walked_onto(turn, unit, marker);
        }
        minefield_note_step(turn, stands[i], at);
        moved |= !point_equals(at, board->stands[stands[i]].at);
        gone[i] = true;
    }
    if (moved) {
        unit_recentre(board, unit);
        tell_shift(turn, unit, from);
    }
}

/* False if some stand has too far to go. */
static bool step_inside(struct board *board, struct room_search search)
{
    if (!board_has(board, GATE_DOORS_WITHIN_A_MOVE)) {
        unit_garrison(board, search.unit, search.building);
        return true;
    }
    const struct path outline = board->terrain[search.building].outline;
    const struct point door = shape_nearest(outline, board->units[search.unit].at);
    const struct point centre = shape_centre(outline);
    search.goal = within(door, centre, WELL_INSIDE)
                      ? centre
                      : point_toward(door, centre, WELL_INSIDE);
    return rooms_take(board, &search);
}

void garrison_enter(struct turn *turn, const struct order *order)
{
    struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    const struct ref building = order->targets[0];
    const int32_t garrison = building_garrison(board, building.index);
    if (building_garrison_known(board, turn->side, building.index) != NONE) {
        turn_refuse(turn, order, verdict_on(REASON_BUILDING_HELD, unit_ref(garrison)));
        return;
    }
    const bool stormed = unit_has_stormed(board, unit, building.index);
    struct point starts[LIMIT_UNIT_STANDS];
    unit_places(board, unit, starts);
    const struct room_search search = {
        .unit = unit,
        .building = building.index,
        .starts = starts,
        .allowance = stormed ? unit_speed(board, unit) : walk_allowance(board, unit)};
    struct verdict bar = stormed ? verdict_of(REASON_NONE) : go_to_door(turn, order);
    if (bar.reason == REASON_NONE && garrison != NONE) {
        bar = verdict_on(REASON_BUILDING_HELD, unit_ref(garrison));
    }
    if (bar.reason == REASON_NONE && !step_inside(board, search)) {
        queue_at_door(turn, &search);
        bar = verdict_on(REASON_NOT_ALL_AT_DOOR, building);
    }
    if (bar.reason != REASON_NONE) {
        turn_falls_short(turn, order, bar);
        return;
    }
    board->units[unit].combat = (struct unit_combat){0};
    contact_note_move(turn, unit);
    turn_tell(turn, (struct event){.kind = EVENT_ENTER,
                                   .unit = unit_ref(unit),
                                   .terrain = building,
                                   .at = board->units[unit].at});
}

/* Sets a garrison down outside one side: at its middle if every stand can get there,
 * and otherwise at the nearest wall that faces that way. */
static struct verdict step_outside(struct board *board, int32_t unit, enum compass side)
{
    const struct ref building = ref_to(REF_TERRAIN, board->units[unit].garrison);
    const struct terrain *piece = &board->terrain[building.index];
    const bool bounded = board_has(board, GATE_DOORS_WITHIN_A_MOVE);
    struct siting siting = {.at = building_doorstep(piece, side, DOORSTEP),
                            .facing = compass_step(side),
                            .reach = INCH,
                            .allowance =
                                bounded ? greater(unit_speed(board, unit), 1) : 0};
    struct verdict verdict = unit_set_down(board, unit, &siting);
    if (!bounded || verdict.reason == REASON_NONE) {
        return verdict;
    }
    const struct point door = rooms_door(piece, side, board->units[unit].at);
    siting.at = point_toward(door, point_plus(door, siting.facing), DOORSTEP);
    verdict = unit_set_down(board, unit, &siting);
    if (verdict.reason == REASON_NONE) {
        return verdict;
    }
    FOR_EACH_STAND (stand, board, unit) {
        if (!within(board->stands[stand].at, siting.at, siting.allowance)) {
            return verdict_on(REASON_DOOR_TOO_FAR, building);
        }
    }
    return verdict;
}

/* A move toward one side, within the building. False if it gets no nearer. */
static bool make_for_door(struct turn *turn, int32_t unit, enum compass side)
{
    struct board *board = turn->board;
    const int32_t building = board->units[unit].garrison;
    const struct point from = board->units[unit].at;
    struct point starts[LIMIT_UNIT_STANDS];
    unit_places(board, unit, starts);
    const struct room_search search = {
        .unit = unit,
        .building = building,
        .starts = starts,
        .allowance = unit_speed(board, unit),
        .goal = rooms_door(&board->terrain[building], side, from)};
    if (!rooms_take(board, &search) || point_equals(from, board->units[unit].at)) {
        return false;
    }
    tell_shift(turn, unit, from);
    return true;
}

static struct verdict leave_by(struct turn *turn, int32_t unit, enum compass side)
{
    struct board *board = turn->board;
    const int32_t building = board->units[unit].garrison;
    const struct point from = board->units[unit].at;
    const struct verdict verdict = step_outside(board, unit, side);
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    const bool scattered =
        combat_of(board)->storms_buildings && !unit_has_trait(board, unit, TRAIT_LIGHT);
    board->units[unit].status |= scattered ? STATUS_OPEN_ORDER : 0;
    turn_note_landing(turn, unit);
    contact_note_move(turn, unit);
    turn_tell(turn, (struct event){.kind = EVENT_LEAVE,
                                   .unit = unit_ref(unit),
                                   .terrain = ref_to(REF_TERRAIN, building),
                                   .from = from,
                                   .to = board->units[unit].at,
                                   .outcome =
                                       scattered ? REASON_IN_OPEN_ORDER : REASON_NONE});
    return verdict;
}

bool garrison_escape(struct turn *turn, int32_t unit, enum compass best)
{
    const enum compass flank = best == NORTH || best == SOUTH ? EAST : NORTH;
    const enum compass sides[] = {best, flank, compass_opposite(flank),
                                  compass_opposite(best)};
    enum compass far = COMPASS_NONE;
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const enum reason reason = leave_by(turn, unit, sides[i]).reason;
        if (reason == REASON_NONE) {
            return true;
        }
        far = far == COMPASS_NONE && reason == REASON_DOOR_TOO_FAR ? sides[i] : far;
    }
    return far != COMPASS_NONE && make_for_door(turn, unit, far);
}

void garrison_leave(struct turn *turn, const struct order *order)
{
    const int32_t unit = order->subject.index;
    const struct point from = turn->board->units[unit].at;
    struct verdict verdict = {0};
    if (order->compass != COMPASS_NONE) {
        verdict = leave_by(turn, unit, order->compass);
        if (verdict.reason == REASON_DOOR_TOO_FAR) {
            verdict =
                verdict_of(make_for_door(turn, unit, order->compass) ? REASON_NONE
                                                                     : REASON_NO_ROOM);
        }
    } else if (!garrison_escape(turn, unit, turn->board->edges[turn->side])) {
        verdict = verdict_of(REASON_NO_ROOM);
    }
    if (verdict.reason != REASON_NONE) {
        turn_refuse(turn, order, verdict);
        return;
    }
    const int32_t building = turn->board->units[unit].garrison;
    if (building != NONE) {
        turn_falls_short(
            turn, order,
            verdict_on(REASON_DOOR_TOO_FAR, ref_to(REF_TERRAIN, building)));
    }
    const struct point ends[] = {from, turn->board->units[unit].at};
    contact_show_path(turn, order,
                      (struct path){arena_copy(turn->arena, ends, 2, sizeof *ends), 2});
}

int32_t storm_building(const struct board *board, const struct order *order)
{
    if (!combat_of(board)->storms_buildings || order == NULL ||
        order->kind != ORDER_ASSAULT || order->target_count == 0) {
        return NONE;
    }
    const struct ref named = order->targets[0];
    if (named.kind == REF_TERRAIN) {
        return named.index;
    }
    return named.kind == REF_UNIT ? board->units[named.index].garrison : NONE;
}

void storm_give_up(struct turn *turn, int32_t unit)
{
    struct unit *battalion = &turn->board->units[unit];
    battalion->status &= ~(uint32_t)STATUS_MASSED;
    battalion->status |= STATUS_RE_FORMING;
    battalion->combat = (struct unit_combat){0};
    turn_tell(turn, (struct event){.kind = EVENT_MUST_RE_FORM,
                                   .unit = unit_ref(unit),
                                   .at = battalion->at});
}

void storm_release(struct turn *turn)
{
    struct board *board = turn->board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct ref building = board->units[unit].combat.melee_with;
        if (building.kind == REF_NOTHING) {
            continue;
        }
        if (unit_is(board, unit, STATUS_MASSED) && unit_on_table(board, unit) &&
            target_refusal(board, board->units[unit].side, building).reason !=
                REASON_NONE) {
            storm_give_up(turn, unit);
            garrison_note_storm(board, unit, building.index);
        }
        if (board_has(board, GATE_BUILDINGS_HELD_WHOLE) &&
            !unit_is(board, unit, STATUS_MASSED) &&
            !unit_has_stormed(board, unit, building.index)) {
            board->units[unit].combat = (struct unit_combat){0};
        }
    }
}
