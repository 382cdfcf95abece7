/* The moves that a piece thinks of: toward its assignment, into cover, and all round.
 */
#include "daemon/tactics/option.h"
#include "rules/combat/garrison.h"
#include "rules/movement/force_march.h"
#include "rules/set_up/region.h"
#include "rules/table/ground.h"
#include "rules/table/terrain_index.h"
#include "rules/table/nearby.h"
#include "rules/table/roads.h"
#include "rules/turn/target.h"
#include "rules/movement/hindrance.h"
#include "rules/movement/minefield.h"
#include "rules/model/unit.h"

enum { DIRECTIONS = 8, INTO_COVER = 2 * INCH };

static const struct board *board_of(const struct best_option *choice)
{
    return choice->surroundings.situation->board;
}

static bool may_head_for(const struct best_option *choice, struct point to)
{
    const struct piece *piece = choice->surroundings.piece;
    return piece_hidden(piece) ||
           heading_hindrance(board_of(choice), piece->unit, to).reason == REASON_NONE;
}

static void weigh_arriving(struct best_option *choice, struct option option,
                           struct point at)
{
    const struct board *board = board_of(choice);
    const struct piece *piece = choice->surroundings.piece;
    option.stance = piece_moved(board, piece, at);
    option.fires = option.kind == ORDER_MOVE && !piece_hidden(piece) &&
                   board->phase == PHASE_BATTLE && !combat_of(board)->one_action;
    choice_weigh(choice, &option);
}

/* Whether a walk whose centre passes the mines takes a stand on its flank into them. */
static bool clips_mines(const struct board *board, const struct piece *piece,
                        const struct walked *walked)
{
    bool clips = !piece_hidden(piece) &&
                 minefield_ahead(board, piece->unit, walked).kind != REF_NOTHING;
    for (int32_t i = 1; clips && i < walked->path.count; i++) {
        clips = ground_avoids(board, walked->path.points[i - 1], walked->path.points[i],
                              KINDS_MINED);
    }
    return clips;
}

/* Asks the real mover how far it gets. */
static void weigh_route(struct best_option *choice, enum order_kind kind,
                        struct path places, bool by_road)
{
    struct arena *arena = choice->surroundings.situation->arena;
    const struct board *board = board_of(choice);
    const struct piece *piece = choice->surroundings.piece;
    struct walk walk = {.subject = piece->ref,
                        .places = places,
                        .by_road = by_road,
                        .allowance =
                            piece->speed + (kind == ORDER_RUN ? piece_run(piece) : 0)};
    if (kind == ORDER_FORCE_MARCH) {
        walk = force_march_walk(arena, board, walk);
    }
    struct walked walked;
    walk_plan(arena, board, &walk, &walked);
    const bool needs_haste = kind == ORDER_MOVE || walked.distance > piece->speed / 2;
    if (walked.distance > 0 && needs_haste && !clips_mines(board, piece, &walked)) {
        weigh_arriving(
            choice, (struct option){.kind = kind, .places = places, .by_road = by_road},
            walked.path.points[walked.path.count - 1]);
    }
}

static void weigh_going_to_assignment(struct best_option *choice)
{
    const struct board *board = board_of(choice);
    const struct piece *piece = choice->surroundings.piece;
    const struct path straight = {&piece->assignment.at, 1};
    const struct path route =
        piece->flies ? straight : routes_path(&choice->surroundings.routes, piece->at);
    if (!may_head_for(choice, route.points[0])) {
        return;
    }
    weigh_route(choice, ORDER_MOVE, route, false);
    if (piece_hidden(piece) || board->phase != PHASE_BATTLE ||
        within(piece->at, piece->assignment.at, piece->speed / 2)) {
        return;
    }
    if (force_march_refusal(board, piece->unit).reason == REASON_NONE) {
        weigh_route(choice, ORDER_FORCE_MARCH, route, false);
        if (ground_is(board, piece->at, TERRAIN_ROAD) && roads_exist(board)) {
            weigh_route(choice, ORDER_FORCE_MARCH, straight, true);
        }
    }
    weigh_route(choice, ORDER_RUN, route, false);
}

static bool enemy_in_the_way(const struct best_option *choice, struct point to)
{
    const struct surroundings *surroundings = &choice->surroundings;
    const struct point from = surroundings->piece->at;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        const struct piece *foe = surroundings->foes[i];
        const struct point passing = segment_nearest(from, to, foe->at);
        const int32_t stop_short = board_numbers(board_of(choice))->keep_off +
                                   foe->spread + surroundings->piece->spread;
        if (!foe->is_unseen && !point_equals(passing, from) &&
            within(passing, foe->at, stop_short)) {
            return true;
        }
    }
    return false;
}

/* Whether any stand, going straight there abreast of the centre, would enter mines. */
static bool mines_in_the_way(const struct board *board, const struct piece *piece,
                             struct point to)
{
    if ((board->terrain_index->kinds & KINDS_MINED) == 0 || piece->flies ||
        piece_hidden(piece)) {
        return false;
    }
    FOR_EACH_STAND (stand, board, piece->unit) {
        const struct point from = board->stands[stand].at;
        const struct point end = point_plus(from, point_minus(to, piece->at));
        if (ground_free_of(board, from, KINDS_MINED) &&
            !(ground_avoids(board, from, end, KINDS_MINED) &&
              ground_free_of(board, end, KINDS_MINED))) {
            return true;
        }
    }
    return false;
}

/* A straight move, or a run if that is what it takes. */
static void weigh_step(struct best_option *choice, struct point to)
{
    const struct board *board = board_of(choice);
    const struct piece *piece = choice->surroundings.piece;
    to = place_rounded(board, to);
    if (!ground_passable(board, to) || within(piece->at, to, INCH / 2) ||
        enemy_in_the_way(choice, to) || mines_in_the_way(board, piece, to) ||
        !may_head_for(choice, to)) {
        return;
    }
    const int32_t cost =
        piece->flies
            ? distance_between(piece->at, to)
            : router_leg(situation_router(choice->surroundings.situation, piece),
                         piece->at, to);
    const bool may_run = !piece_hidden(piece) && board->phase == PHASE_BATTLE;
    if (cost <= piece->speed + INCH / 2 + (may_run ? piece_run(piece) : 0)) {
        const struct path places = {
            arena_copy(choice->surroundings.situation->arena, &to, 1, sizeof to), 1};
        const bool runs = cost > piece->speed + INCH / 2;
        weigh_arriving(
            choice,
            (struct option){.kind = runs ? ORDER_RUN : ORDER_MOVE, .places = places},
            to);
    }
}

bool cover_place(const struct situation *situation, const struct terrain *piece,
                 struct point from, struct point *place)
{

    const struct point edge = piece->is_line ? path_nearest(piece->outline, from)
                                             : shape_nearest(piece->outline, from);
    if (piece->kind == TERRAIN_WALL) {
        const struct piece *foe = situation_nearest_enemy(situation, edge);
        *place = foe == NULL ? edge : point_toward(edge, foe->at, -INCH);
    } else if (piece->is_line) {
        *place = terrain_is(piece, KINDS_FORTIFIED)
                     ? path_point_at(piece->outline, path_length(piece->outline) / 2)
                     : edge;
    } else {
        const struct point centre = shape_centre(piece->outline);
        *place = within(edge, centre, INTO_COVER)
                     ? centre
                     : point_toward(edge, centre, INTO_COVER);
    }
    return piece->kind != TERRAIN_BUILDING && !terrain_is(piece, KINDS_MINED) &&
           terrain_is(piece, KINDS_COVER_IN | KINDS_COVER_BEHIND | KINDS_FORTIFIED |
                                 KINDS_CONCEAL_IN | KINDS_CONCEAL_BESIDE);
}

static void weigh_entering(struct best_option *choice, int32_t building)
{
    const struct board *board = board_of(choice);
    const struct piece *piece = choice->surroundings.piece;
    const struct terrain *walls = &board->terrain[building];
    const struct point wall = shape_nearest(walls->outline, piece->at);
    const struct point door = point_toward(wall, piece->at, INCH / 2);
    const struct box approaches =
        box_grown(walls->bounds, board_numbers(board)->keep_off);
    const int32_t enemy = other_side(choice->surroundings.situation->side);
    if (piece_hidden(piece) || piece->class != CLASS_INFANTRY ||
        board->phase != PHASE_BATTLE || building_garrison(board, building) != NONE ||
        cost_of_leg(board, piece->at, door) > piece->speed - INCH) {
        return;
    }
    if (!unit_has_stormed(board, piece->unit, building) &&
        (!may_head_for(choice, wall) ||
         stands_in_box(choice->surroundings.situation->arena, board, enemy, approaches)
                 .count > 0)) {
        return;
    }
    struct option entering = {
        .kind = ORDER_ENTER,
        .building = ref_to(REF_TERRAIN, building),
        .fires = !combat_of(board)->one_action,
        .stance = piece_moved(board, piece, shape_centre(walls->outline))};
    entering.stance.garrison = building;
    choice_weigh(choice, &entering);
}

static void weigh_cover(struct best_option *choice)
{
    const struct board *board = board_of(choice);
    const struct piece *piece = choice->surroundings.piece;
    const struct box reach = box_around(piece->at, piece->speed + piece_run(piece));
    for (int32_t i = 0; i < board->terrain_count && !piece->flies; i++) {
        const struct terrain *terrain = &board->terrain[i];
        struct point place;
        if (!boxes_meet(reach, terrain->bounds)) {
            continue;
        }
        if (terrain->kind == TERRAIN_BUILDING) {
            weigh_entering(choice, i);
        } else if (cover_place(choice->surroundings.situation, terrain, piece->at,
                               &place)) {
            weigh_step(choice, place);
        }
    }
}

static void weigh_leaving(struct best_option *choice)
{
    const struct board *board = board_of(choice);
    const struct piece *piece = choice->surroundings.piece;
    for (enum compass side = NORTH; side <= WEST; side++) {
        const struct point door =
            building_doorstep(&board->terrain[piece->garrison], side, INCH * 3 / 2);
        if (ground_passable(board, door) &&
            nearest_stand(board, other_side(choice->surroundings.situation->side), door,
                          2 * board_numbers(board)->keep_off) == NONE) {
            weigh_arriving(choice, (struct option){.kind = ORDER_LEAVE, .side = side},
                           door);
        }
    }
}

/* The rim of its assignment, where it may stand clear of the enemy or out of his sight.
 */
static void weigh_rim(struct best_option *choice)
{
    const struct piece *piece = choice->surroundings.piece;
    const struct assignment assignment = piece->assignment;
    if (within(piece->at, assignment.at,
               piece->speed + piece_run(piece) + assignment.reach)) {
        for (int32_t bearing = 1; bearing < DIAL_MARKS; bearing += DIAL_MARKS / 6) {
            weigh_step(choice,
                       point_on_dial(assignment.at,
                                     greater(assignment.reach - INCH * 3 / 4, 0),
                                     bearing));
        }
    }
}

void weigh_moves(struct best_option *choice)
{
    const struct piece *piece = choice->surroundings.piece;
    if (piece->garrison != NONE) {
        weigh_leaving(choice);
        return;
    }
    if (piece->speed == 0 || (piece->unit == NONE && piece->assignment.stake == 0)) {
        return;
    }
    weigh_going_to_assignment(choice);
    weigh_rim(choice);
    weigh_cover(choice);
    for (int32_t bearing = 0; bearing < DIAL_MARKS;
         bearing += DIAL_MARKS / DIRECTIONS) {
        weigh_step(choice, point_on_dial(piece->at, piece->speed - INCH / 4, bearing));
    }
}
