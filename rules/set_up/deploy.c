/* Units at set-up: onto the table, or into reserve. */
#include "rules/model/fog.h"
#include "rules/set_up/convoy.h"
#include "rules/set_up/forces.h"
#include "rules/set_up/holding.h"
#include "rules/set_up/reserves.h"
#include "rules/set_up/set_up.h"
#include "rules/table/ground.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"
#include "rules/table/cavalry.h"

static struct verdict presence_refusal(const struct board *board, int32_t unit)
{
    switch (board->units[unit].presence) {
    case PRESENCE_UNPLACED:
        return verdict_of(REASON_NONE);
    case PRESENCE_RESERVE:
        return verdict_of(REASON_MUST_RESERVE);
    case PRESENCE_HIDDEN:
        return verdict_of(REASON_MUST_HIDE);
    default:
        return verdict_of(REASON_ALREADY_PLACED);
    }
}

static struct verdict set_down(struct board *board, int32_t unit, struct point at)
{
    const struct placement_area area = {.region = unit_deployment(board, unit),
                                        .outside = REASON_OUTSIDE_AREA};
    const int32_t building = building_to_garrison(board, unit, at);
    if (building != NONE && region_contains(&area.region, at)) {
        unit_garrison(board, unit, building);
        return verdict_of(REASON_NONE);
    }
    return placement_take(board, unit_ref(unit), at, &area);
}

static void prepare_position(struct board *board, int32_t unit)
{
    struct unit *it = &board->units[unit];
    it->status |= STATUS_GONE_TO_GROUND;
    if (!unit_has_vehicles(board, unit) &&
        !unit_has_class(board, unit, CLASS_CAVALRY) && it->garrison == NONE) {
        it->status |= STATUS_DUG_IN;
    }
}

static struct verdict deploy_unit(struct order_batch *batch, const struct order *order)
{
    struct board *board = batch->board;
    const int32_t unit = order->subject.index;
    const bool defends = side_defends(board, batch->side);
    struct verdict verdict = presence_refusal(board, unit);
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    verdict = holding_back_refusal(board, unit);
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    verdict = (side_is_convoy(board, batch->side) && !unit_sets_up_hiding(board, unit)
                   ? convoy_set_down
                   : set_down)(board, unit, order->places.points[0]);
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    if (unit_sets_up_hiding(board, unit)) {
        board->units[unit].status |= STATUS_GONE_TO_GROUND;
    }
    if (defends) {
        prepare_position(board, unit);
    }
    turn_tell(batch->turn, (struct event){.kind = EVENT_DEPLOY,
                                          .unit = order->subject,
                                          .at = board->units[unit].at});
    return verdict;
}

/* A unit is shut into a building only at its player's word. */
static struct verdict deploy_in_the_open(struct order_batch *batch,
                                         const struct order *order)
{
    return ground_passable(batch->board, order->places.points[0])
               ? deploy_unit(batch, order)
               : verdict_of(REASON_NO_FOOTING);
}

static struct verdict deploy_in_cover(struct order_batch *batch,
                                      const struct order *order)
{
    return ground_has_cover(batch->board, order->places.points[0])
               ? deploy_in_the_open(batch, order)
               : verdict_of(REASON_NO_FOOTING);
}

static struct verdict holding_refusal(const struct order_batch *batch, int32_t unit)
{
    const struct board *board = batch->board;
    if (board->units[unit].presence == PRESENCE_RESERVE) {
        return verdict_of(REASON_NONE);
    }
    if (mission_of(board)->has_defender && !side_defends(board, batch->side)) {
        return verdict_of(REASON_MUST_DEPLOY);
    }
    return presence_refusal(board, unit);
}

static void hold_back(struct order_batch *batch, int32_t unit)
{
    if (batch->board->units[unit].presence == PRESENCE_UNPLACED) {
        batch->board->units[unit].presence = PRESENCE_RESERVE;
        turn_tell(batch->turn,
                  (struct event){.kind = EVENT_HELD_BACK, .unit = unit_ref(unit)});
    }
}

static struct verdict reserve_unit(struct order_batch *batch, const struct order *order)
{
    const int32_t unit = order->subject.index;
    const struct ref road =
        order->target_count > 0 ? order->targets[0] : (struct ref){0};
    struct verdict verdict = holding_refusal(batch, unit);
    if (verdict.reason == REASON_NONE && road.kind != REF_NOTHING) {
        verdict = reserve_road_refusal(batch->board, unit, road);
    }
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    hold_back(batch, unit);
    if (road.kind != REF_NOTHING) {
        batch->board->units[unit].mission.road = road;
        turn_tell(batch->turn, (struct event){.kind = EVENT_ROAD_RESERVE,
                                              .unit = order->subject,
                                              .terrain = road});
    }
    return verdict;
}

/* At set-up, to list a unit among the reserves is also to hold it back. */
static struct verdict list_reserves(struct order_batch *batch,
                                    const struct order *order)
{
    for (int32_t i = 0; i < order->target_count; i++) {
        const struct ref listed = order->targets[i];
        struct verdict verdict = reserve_listing_refusal(batch, order, listed);
        if (verdict.reason == REASON_NONE) {
            verdict = holding_refusal(batch, listed.index);
        }
        if (verdict.reason == REASON_ALREADY_PLACED) {
            verdict = verdict_on(REASON_NOT_IN_RESERVE, listed);
        }
        if (verdict.reason != REASON_NONE) {
            return verdict;
        }
    }
    for (int32_t i = 0; i < order->target_count; i++) {
        hold_back(batch, order->targets[i].index);
    }
    reserves_rank(batch, order);
    return verdict_of(REASON_NONE);
}

static void take_up_formations(struct order_batch *batch)
{
    for (int32_t i = 0; i < batch->orders.count; i++) {
        const struct order *order = &batch->orders.items[i];
        if (order->kind == ORDER_FORM && order->subject.kind == REF_UNIT &&
            batch->refusals[i].reason == REASON_NONE &&
            square_refusal(batch->board, order->subject.index, order->formation) ==
                REASON_NONE &&
            !unit_on_table(batch->board, order->subject.index) &&
            !side_is_convoy(batch->board, batch->side)) {
            batch->board->units[order->subject.index].formation = order->formation;
        }
    }
}

/* Troops on foot stand in front, and are the last to be held back. */
enum rank { RANK_FRONT, RANK_SUPPORT, RANK_VEHICLES, RANK_COUNT };

static enum rank unit_rank(const struct board *board, int32_t unit)
{
    if (unit_has_vehicles(board, unit)) {
        return RANK_VEHICLES;
    }
    return board->units[unit].profile->role == ROLE_TROOPS ? RANK_FRONT : RANK_SUPPORT;
}

static bool unit_waits(const struct board *board, int32_t seat, int32_t unit)
{
    return board->units[unit].presence == PRESENCE_UNPLACED &&
           seat_owns(board, seat, unit);
}

static void hold_back_some(struct order_batch *batch, int32_t seat, bool fighters)
{
    const struct board *board = batch->board;
    const struct holding holding = seat_holding(board, seat);
    int32_t short_by = (fighters ? holding.fighters : holding.all).short_by;
    for (int32_t rank = RANK_COUNT - 1; rank >= 0; rank--) {
        for (int32_t unit = board->unit_count - 1; unit >= 0 && short_by > 0; unit--) {
            if (unit_waits(board, seat, unit) &&
                (int32_t)unit_rank(board, unit) == rank &&
                !(fighters && unit_is_padding(board, &holding, unit))) {
                order_batch_default(batch, order_for_unit(board, ORDER_RESERVE, unit),
                                    reserve_unit);
                short_by--;
            }
        }
    }
}

static void note_no_room(struct order_batch *batch, int32_t unit)
{
    const struct unit_profile *it = batch->board->units[unit].profile;
    batch->flaw = (struct flaw){FLAW_NO_ROOM_FOR_UNIT, it->name, it->file, it->line};
}

/* Spreads one rank of a seat's units across its share of the front. */
static void deploy_rank(struct order_batch *batch, int32_t seat, enum rank rank)
{
    static const int32_t DEEP[] = {
        [RANK_FRONT] = 950, [RANK_SUPPORT] = 780, [RANK_VEHICLES] = 620};
    const struct board *board = batch->board;
    const struct box share =
        seat_sector(board, seat, side_deployment(board, batch->side).box);
    int32_t *units = NULL;
    int32_t count = 0;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (unit_waits(board, seat, unit) && unit_rank(board, unit) == rank) {
            *ARENA_PUSH(batch->turn->arena, units, count) = unit;
        }
    }
    bool full = false;
    for (int32_t i = 0; i < count; i++) {
        const struct point wish = box_place(share, board->edges[batch->side],
                                            spread_along(i, count), DEEP[rank]);
        const struct order order = order_for_unit(board, ORDER_DEPLOY, units[i]);
        const struct box allowed = unit_deployment(board, units[i]).box;
        const bool is_in_cover =
            !full && unit_sets_up_hiding(board, units[i]) &&
            order_batch_seek(batch, order, allowed, wish, deploy_in_cover);
        if (!full && !is_in_cover &&
            !order_batch_seek(batch, order, allowed, wish, deploy_in_the_open)) {
            note_no_room(batch, units[i]);
            full = true;
        }
        hold_back(batch, units[i]);
    }
}

/* Those for which the road has no room follow in reserve. */
static void deploy_convoy(struct order_batch *batch)
{
    const struct board *board = batch->board;
    int32_t *units = NULL;
    int32_t count = 0;
    for (int32_t rank = 0; rank < RANK_COUNT; rank++) {
        for (int32_t unit = 0; unit < board->unit_count; unit++) {
            const struct unit *it = &board->units[unit];
            if (it->side == batch->side && it->presence == PRESENCE_UNPLACED &&
                (int32_t)unit_rank(board, unit) == rank) {
                *ARENA_PUSH(batch->turn->arena, units, count) = unit;
            }
        }
    }
    const struct point *places =
        convoy_places(batch->turn->arena, board, batch->side, units, count);
    const struct box area = side_deployment(board, batch->side).box;
    bool full = places == NULL;
    for (int32_t i = 0; i < count; i++) {
        struct order order = order_for_unit(board, ORDER_DEPLOY, units[i]);
        if (!full) {
            order.places = (struct path){&places[i], 1};
            full = !order_batch_default(batch, order, deploy_unit) &&
                   !order_batch_seek(batch, order, area, places[i], deploy_unit);
        }
        if (full && i == 0) {
            note_no_room(batch, units[i]);
        }
        hold_back(batch, units[i]);
    }
}

void roads_declare(struct order_batch *batch)
{
    order_batch_judge(batch, ORDER_RESERVE, REF_UNIT, reserve_unit);
}

void units_deploy(struct order_batch *batch)
{
    take_up_formations(batch);
    order_batch_judge(batch, ORDER_RESERVE, REF_UNIT, reserve_unit);
    order_batch_judge(batch, ORDER_DEPLOY, REF_UNIT, deploy_unit);
    order_batch_judge(batch, ORDER_RESERVES, REF_NOTHING, list_reserves);
    if (side_is_convoy(batch->board, batch->side)) {
        deploy_convoy(batch);
        return;
    }
    const struct side *side = &batch->board->scenario->sides[batch->side];
    for (int32_t seat = side->first_seat; seat < side->first_seat + side->seat_count;
         seat++) {
        hold_back_some(batch, seat, true);
        hold_back_some(batch, seat, false);
        for (int32_t rank = 0; rank < RANK_COUNT; rank++) {
            deploy_rank(batch, seat, (enum rank)rank);
        }
    }
}
