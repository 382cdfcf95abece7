#include "daemon/bot/deployment.h"

#include "daemon/tactics/assignments.h"
#include "daemon/tactics/option.h"
#include "daemon/tactics/weights.h"
#include "rules/model/fog.h"
#include "rules/engine/check.h"
#include "rules/model/unit.h"
#include "rules/set_up/convoy.h"
#include "rules/set_up/forces.h"
#include "rules/set_up/holding.h"
#include "rules/set_up/reserves.h"
#include "rules/set_up/set_up.h"
#include "rules/table/ground.h"
#include "rules/table/nearby.h"
#include "rules/turn/hidden.h"

enum {
    GRID_ALONG = 11,
    GRID_DEEP = 5,
    OBJECTIVE_GRID = 21,
    MOST_TRIES = 12,
    ELBOW_ROOM = 6 * INCH, /* between markers, so that one shot finds only one */
};

static bool objective_may_go(const struct board *board, int32_t objective,
                             struct point at)
{
    const struct region area = objective_region(board, objective);
    const struct region home =
        side_deployment(board, objective_placer(board, objective));
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (board->objectives[i].placed &&
            within(at, board->objectives[i].at,
                   board_numbers(board)->objective_spacing)) {
            return false;
        }
    }
    return region_contains(&area, at) && !region_contains(&home, at) &&
           ground_passable(board, at);
}

/* As near to one place on its own edge as the rules allow. */
static void place_objective(struct order_sheet *sheet, struct board *board,
                            int32_t objective, struct point home)
{
    const struct region area = objective_region(board, objective);
    const struct box box = region_bounds(board, &area);
    struct objective *it = &board->objectives[objective];
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < OBJECTIVE_GRID * OBJECTIVE_GRID; i++) {
        const struct point at = place_rounded(
            board,
            box_place(box, SOUTH, spread_along(i % OBJECTIVE_GRID, OBJECTIVE_GRID),
                      spread_along(i / OBJECTIVE_GRID, OBJECTIVE_GRID)));
        const int64_t squared = distance_squared(home, at);
        if (squared < least && objective_may_go(board, objective, at)) {
            least = squared;
            it->at = at;
        }
    }
    it->placed = true;
    if (least < INT64_MAX) {
        order_sheet_add_place(sheet, ref_to(REF_OBJECTIVE, objective),
                              ORDER_PLACE_OBJECTIVE, it->at);
    }
}

static void place_objectives(struct order_sheet *sheet, struct scratch_dice *scratch)
{
    const struct board *before = &sheet->view->game.board;
    struct game game = preview_placing(sheet->arena, sheet->view, sheet->orders);
    struct board *board = &game.board;
    const struct point home =
        box_place(table_box(board), board->edges[sheet->view->side],
                  WHOLE / 4 + scratch_below(scratch, WHOLE / 2), 0);
    for (int32_t i = 0; i < board->objective_count; i++) {
        board->objectives[i].placed = before->objectives[i].placed;
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (!board->objectives[i].placed &&
            objective_placer(board, i) == sheet->view->side) {
            place_objective(sheet, board, i, home);
        }
    }
}

struct site {
    struct point at;
    int64_t value;
};

/* The search for one piece's place. */
struct siting_search {
    struct surroundings surroundings;
    struct placement_area area;
    struct site *sites;
    int32_t count;
};

static int64_t cost_of_crowding(const struct surroundings *surroundings,
                                struct point at)
{
    const struct force own = surroundings->situation->own;
    int64_t cost = 0;
    for (const struct piece *other = own.pieces; other < surroundings->piece; other++) {
        if (piece_hidden(other) && within(at, other->at, ELBOW_ROOM)) {
            cost += (int64_t)surroundings->piece->points * WEIGHT_CROWDING;
        }
    }
    return cost;
}

static void consider(struct siting_search *search, struct point at)
{
    const struct situation *situation = search->surroundings.situation;
    const struct board *board = situation->board;
    const struct piece *piece = search->surroundings.piece;
    at = place_rounded(board, at);
    if (!region_contains(&search->area.region, at) || !ground_passable(board, at) ||
        !ground_free_of(board, at, KINDS_MINED) ||
        nearest_stand(board, other_side(situation->side), at, search->area.clearance) !=
            NONE) {
        return;
    }
    const struct piece stance = piece_moved(board, piece, at);
    const int32_t whim = scratch_below(
        situation->scratch, lesser(piece->points, WHOLE) * WEIGHT_WHIM_IN_PLACING);
    *ARENA_PUSH(situation->arena, search->sites, search->count) = (struct site){
        at, appraise_stance(&search->surroundings, &stance, false).ground + whim -
                cost_of_crowding(&search->surroundings, at)};
}

static void gather_sites(struct siting_search *search)
{
    const struct situation *situation = search->surroundings.situation;
    const struct board *board = situation->board;
    const struct assignment assignment = search->surroundings.piece->assignment;
    const struct box box =
        box_grown(region_bounds(board, &search->area.region), -INCH / 2);
    for (int32_t i = 0; i < GRID_ALONG * GRID_DEEP; i++) {
        const int32_t deep = WHOLE - i / GRID_ALONG * WHOLE / GRID_DEEP;
        consider(search, box_place(box, board->edges[situation->side],
                                   spread_along(i % GRID_ALONG, GRID_ALONG), deep));
    }
    for (int32_t bearing = 0; bearing < DIAL_MARKS; bearing += 3) {
        consider(search,
                 box_nearest(box, point_on_dial(assignment.at, assignment.reach * 3 / 4,
                                                bearing)));
    }
    for (int32_t i = 0; i < board->terrain_count; i++) {
        struct point place;
        if (cover_place(situation, &board->terrain[i], assignment.at, &place)) {
            consider(search, place);
        }
    }
}

static struct site take_best_site(struct siting_search *search)
{
    int32_t best = 0;
    for (int32_t i = 1; i < search->count; i++) {
        best = search->sites[i].value > search->sites[best].value ? i : best;
    }
    const struct site site = search->sites[best];
    search->sites[best] = search->sites[--search->count];
    return site;
}

struct deployment {
    struct order_sheet *sheet;
    struct board *board; /* a preview's, on which each piece is put as it is placed */
    struct situation situation;
};

/* Moves a piece to its best site in the area, if that is worth more than `least`. */
static bool place_piece(struct deployment *deployment, struct piece *piece,
                        enum order_kind kind, struct placement_area area, int64_t least)
{
    struct siting_search search = {
        .surroundings = surroundings_open(&deployment->situation, piece), .area = area};
    gather_sites(&search);
    for (int32_t tries = 0; tries < MOST_TRIES && search.count > 0; tries++) {
        const struct site site = take_best_site(&search);
        if (site.value > least &&
            placement_take(deployment->board, piece->ref, site.at, &area).reason ==
                REASON_NONE) {
            order_sheet_add_place(deployment->sheet, piece->ref, kind, site.at);
            piece->at = site.at;
            return true;
        }
    }
    return false;
}

/* Some dummies wait beside the real markers, and the rest out toward the enemy, where
 * they forbid his force marches and draw his fire. */
static void send_dummy_forward(struct situation *situation, struct piece *dummy)
{
    const struct piece *foe = situation_nearest_enemy(situation, dummy->assignment.at);
    if (foe != NULL && scratch_below(situation->scratch, 3) > 0) {
        const struct leg toward_foe = leg_between(dummy->assignment.at, foe->at);
        dummy->assignment.at = leg_point(
            toward_foe, scratch_below(situation->scratch, toward_foe.length / 2 + 1));
        dummy->assignment.reach = ELBOW_ROOM;
    }
}

static void place_marker(struct deployment *deployment, struct piece *piece)
{
    const struct board *board = deployment->board;
    if (marker_building(board, piece->ref.index) != NONE) {
        return; /* where the scenario put it */
    }
    if (piece->unit == NONE) {
        send_dummy_forward(&deployment->situation, piece);
    }
    place_piece(deployment, piece, ORDER_DEPLOY,
                (struct placement_area){
                    .region = marker_region(board, deployment->situation.side),
                    .clearance = board_numbers(board)->marker_clearance},
                INT64_MIN);
}

static void place_unit(struct deployment *deployment, struct piece *piece)
{
    const struct board *before = &deployment->sheet->view->game.board;
    const struct unit *unit = &before->units[piece->unit];
    if (unit->presence == PRESENCE_UNPLACED &&
        (!side_is_convoy(before, unit->side) ||
         unit_sets_up_hiding(before, piece->unit))) {
        place_piece(deployment, piece, ORDER_DEPLOY,
                    (struct placement_area){
                        .region = unit_deployment(deployment->board, piece->unit)},
                    INT64_MIN);
    } else if (reserve_may_choose_entry(before, piece->unit) &&
               unit->mission.road.kind == REF_NOTHING) {
        place_piece(
            deployment, piece, ORDER_DEPLOY,
            (struct placement_area){.region = entry_region(before, piece->unit)},
            INT64_MIN);
    }
}

/* Friendly advice goes to the first unit that gains much by it. */
static void take_advice(struct deployment *deployment, int32_t slot, struct offer offer)
{
    const struct board *board = deployment->board;
    const struct placement_area area = {.region = offer_region(board, offer),
                                        .clearance =
                                            board_numbers(board)->fortune_clearance};
    for (int32_t i = 0; i < deployment->situation.own.count; i++) {
        struct piece *piece = &deployment->situation.own.pieces[i];
        if (piece_hidden(piece) || !board->units[piece->unit].mission.eligible[slot]) {
            continue;
        }
        const struct surroundings surroundings =
            surroundings_open(&deployment->situation, piece);
        const int64_t staying = appraise_stance(&surroundings, piece, false).ground;
        if (place_piece(deployment, piece, ORDER_REDEPLOY, area,
                        staying + (int64_t)piece->points * WHOLE / 8)) {
            deployment->board->units[piece->unit].mission.arrival = ARRIVAL_REDEPLOYED;
            return;
        }
    }
}

static void place_pieces(struct deployment *deployment)
{
    const struct view *view = deployment->sheet->view;
    const struct board *before = &view->game.board;
    for (int32_t i = 0; i < deployment->situation.own.count; i++) {
        struct piece *piece = &deployment->situation.own.pieces[i];
        if (!piece_hidden(piece)) {
            place_unit(deployment, piece);
        } else if (before->markers[piece->ref.index].state == MARKER_UNPLACED) {
            place_marker(deployment, piece);
        }
    }
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        if (before->mission.offers[view->side][slot].kind == OFFER_ADVICE) {
            take_advice(deployment, slot, before->mission.offers[view->side][slot]);
        }
    }
}

/* Reserves come sooner by road, and passengers are no use until they get down. */
static void order_absentees(struct order_sheet *sheet)
{
    const struct board *board = &sheet->view->game.board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *it = &board->units[unit];
        if (it->side != sheet->view->side) {
            continue;
        }
        if (it->presence == PRESENCE_MOUNTED) {
            order_sheet_add(sheet, unit_ref(unit), ORDER_DISMOUNT);
        } else if (it->presence == PRESENCE_RESERVE && set_up_takes_roads(board)) {
            const struct ref road =
                ref_to(REF_TERRAIN, reserve_first_road(board, unit));
            if (road.index != NONE) {
                order_sheet_add_targets(sheet, unit_ref(unit), ORDER_RESERVE, &road, 1);
            }
        }
    }
}

static bool is_held_back(const struct ref *held, int32_t count, int32_t unit)
{
    for (int32_t i = 0; i < count; i++) {
        if (held[i].index == unit) {
            return true;
        }
    }
    return false;
}

/* A seat that must hold units back holds its cheapest, of which the best come first. */
static void hold_back(struct order_sheet *sheet, int32_t seat)
{
    const struct board *board = &sheet->view->game.board;
    const struct holding holding = seat_holding(board, seat);
    const int32_t fighters = holding.fighters.short_by;
    const int32_t count = greater(holding.all.short_by, fighters);
    struct ref *held = ARENA_ARRAY(sheet->arena, struct ref, count);
    for (int32_t place = count - 1; place >= 0; place--) {
        int32_t cheapest = NONE;
        for (int32_t unit = 0; unit < board->unit_count; unit++) {
            if (seat_owns(board, seat, unit) &&
                board->units[unit].presence == PRESENCE_UNPLACED &&
                !is_held_back(held + place + 1, count - place - 1, unit) &&
                unit_is_padding(board, &holding, unit) == (place >= fighters) &&
                (cheapest == NONE ||
                 unit_points(board, unit) < unit_points(board, cheapest))) {
                cheapest = unit;
            }
        }
        if (cheapest == NONE) {
            return;
        }
        held[place] = unit_ref(cheapest);
    }
    if (count > 0) {
        order_sheet_add_targets(sheet, (struct ref){0}, ORDER_RESERVES, held, count)
            ->seat = seat;
    }
}

static bool has_placing_to_do(const struct board *board, int32_t side)
{
    bool any = board->phase == PHASE_SET_UP;
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        any |= board->mission.offers[side][slot].kind != OFFER_NONE;
    }
    for (int32_t unit = 0; unit < board->unit_count && !any; unit++) {
        any = board->units[unit].side == side && reserve_may_choose_entry(board, unit);
    }
    return any;
}

const struct game *deployment_write(struct order_sheet *sheet,
                                    struct scratch_dice *scratch)
{
    const struct view *view = sheet->view;
    order_absentees(sheet);
    if (sheet->orders.count == 0 && !has_placing_to_do(&view->game.board, view->side)) {
        return &view->game;
    }
    if (set_up_includes(&view->game.board, TASK_OBJECTIVES)) {
        place_objectives(sheet, scratch);
    }
    const struct side *side = &view->game.board.scenario->sides[view->side];
    for (int32_t i = 0;
         set_up_includes(&view->game.board, TASK_DEPLOY) && i < side->seat_count; i++) {
        hold_back(sheet, side->first_seat + i);
    }
    struct game *game = ARENA_NEW(sheet->arena, struct game);
    *game = preview_placing(sheet->arena, view, sheet->orders);
    struct deployment deployment = {
        sheet, &game->board, situation_read(sheet->arena, game, view->side, scratch)};
    assign_pieces(&deployment.situation);
    place_pieces(&deployment);
    return game;
}
