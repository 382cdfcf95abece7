#include "rules/set_up/reserves.h"

#include "rules/model/fog.h"
#include "rules/model/price.h"
#include "rules/set_up/forces.h"
#include "rules/table/ground.h"

/* How much farther along its road a unit may start when the road's end is crowded. */
enum { ROAD_QUEUE = 12 * INCH };

bool place_at_edge(const struct board *board, enum compass edge, struct point at)
{
    return within(table_edge_nearest(board, edge, at), at, INCH);
}

bool road_meets_edge(const struct board *board, const struct terrain *piece,
                     enum compass edge)
{
    const struct path line = piece->outline;
    return piece->kind == TERRAIN_ROAD &&
           (place_at_edge(board, edge, line.points[0]) ||
            place_at_edge(board, edge, line.points[line.count - 1]));
}

struct verdict reserve_road_refusal(const struct board *board, int32_t unit,
                                    struct ref road)
{
    const int32_t side = board->units[unit].side;
    if (board->units[unit].profile->arrives > 0) {
        return verdict_of(REASON_ARRIVAL_IS_SET);
    }
    if (side_has_delayed_reserves(board, side)) {
        return verdict_of(REASON_DELAYED_TAKE_NO_ROAD);
    }
    if (unit_has_trait(board, unit, TRAIT_FLIES)) {
        return verdict_of(REASON_FLYER_NEEDS_NO_ROAD);
    }
    if (road.kind == REF_TERRAIN && road_meets_edge(board, &board->terrain[road.index],
                                                    unit_entry_edge(board, unit))) {
        return verdict_of(REASON_NONE);
    }
    return verdict_on(REASON_ROAD_NOT_FROM_EDGE, road);
}

int32_t reserve_first_road(const struct board *board, int32_t unit)
{
    for (int32_t piece = 0; piece < board->terrain_count; piece++) {
        if (reserve_road_refusal(board, unit, ref_to(REF_TERRAIN, piece)).reason ==
            REASON_NONE) {
            return piece;
        }
    }
    return NONE;
}

static struct point road_point(const struct board *board, int32_t unit,
                               int32_t from_edge)
{
    const struct unit *it = &board->units[unit];
    const struct path line = board->terrain[it->mission.road.index].outline;
    return path_point_at(
        line, place_at_edge(board, unit_entry_edge(board, unit), line.points[0])
                  ? from_edge
                  : greater(path_length(line) - from_edge, 0));
}

/* In column, with its tail at the edge or else just ahead of whoever is there. */
static bool enter_by_road(struct board *board, int32_t unit)
{
    const int32_t half = (unit_stands_left(board, unit) - 1) * STAND_INTERVAL / 2;
    board->units[unit].formation = FORMATION_COLUMN;
    for (int32_t along = half + INCH / 2; along <= half + ROAD_QUEUE; along += INCH) {
        const struct point tail = road_point(board, unit, along - half);
        const struct point head = road_point(board, unit, along + half + 1);
        const struct siting siting = {.at = road_point(board, unit, along),
                                      .facing = direction_to(tail, head)};
        if (room_refusal(board, unit_ref(unit), tail, &siting.room).reason ==
                REASON_NONE &&
            unit_set_down(board, unit, &siting).reason == REASON_NONE) {
            return true;
        }
    }
    return false;
}

static struct verdict enter_at(struct order_batch *batch, const struct order *order)
{
    struct board *board = batch->board;
    const struct placement_area area = {.region =
                                            entry_region(board, order->subject.index),
                                        .outside = REASON_OUTSIDE_ENTRY};
    struct verdict verdict =
        placement_take(board, order->subject, order->places.points[0], &area);
    if (verdict.reason == REASON_OUTSIDE_ENTRY) {
        verdict.limit = board_numbers(board)->entry_depth;
    }
    return verdict;
}

/* Opposite the nearest objective that the side does not hold, if there is one. */
static struct point entry_wish(const struct board *board, int32_t unit,
                               struct box sector)
{
    const int32_t side = board->units[unit].side;
    const struct point middle =
        box_place(sector, unit_entry_edge(board, unit), 500, 500);
    struct point wish = middle;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < board->objective_count; i++) {
        const struct objective *objective = &board->objectives[i];
        const int32_t holder =
            board->fog == NULL ? objective->holder : board->fog->known[side].holders[i];
        if (holder != side && distance_squared(middle, objective->at) < least) {
            least = distance_squared(middle, objective->at);
            wish = objective->at;
        }
    }
    return box_nearest(box_grown(sector, -INCH / 2), wish);
}

bool reserve_enter(struct turn *turn, int32_t unit)
{
    struct board *board = turn->board;
    const struct unit *it = &board->units[unit];
    const bool by_road = it->mission.road.kind == REF_TERRAIN;
    if (by_road && enter_by_road(board, unit)) {
        return true;
    }
    struct order_batch batch =
        order_batch_open(turn, it->side, (struct order_list){0}, NULL);
    const struct box box = entry_region(board, unit).box;
    /* A blocked road must not keep it out for ever, so it comes on beside that. */
    const struct point wish =
        by_road ? road_point(board, unit, 0) : entry_wish(board, unit, box);
    return order_batch_seek(&batch, order_for_unit(board, ORDER_DEPLOY, unit), box,
                            wish, enter_at);
}

static void tell_arrival(struct turn *turn, int32_t unit)
{
    const struct unit *it = &turn->board->units[unit];
    const enum reason way = it->mission.road.kind == REF_TERRAIN ? REASON_CAME_BY_ROAD
                                                                 : REASON_FROM_RESERVE;
    turn_tell(turn, (struct event){.kind = EVENT_ARRIVE,
                                   .unit = unit_ref(unit),
                                   .at = it->at,
                                   .outcome = it->mission.arrival == ARRIVAL_RETURN
                                                  ? REASON_CAME_BACK
                                                  : way});
}

static bool arrive(struct turn *turn, int32_t unit, enum arrival arrival)
{
    if (!reserve_enter(turn, unit)) {
        turn_tell(turn,
                  (struct event){.kind = EVENT_NO_WAY_ON, .unit = unit_ref(unit)});
        return false;
    }
    turn->board->units[unit].mission.arrival = arrival;
    tell_arrival(turn, unit);
    return true;
}

static bool waits_in_reserve(const struct board *board, int32_t side, int32_t unit)
{
    return board->units[unit].side == side &&
           board->units[unit].presence == PRESENCE_RESERVE;
}

static bool waits_for_dice(const struct board *board, int32_t side, int32_t unit)
{
    return waits_in_reserve(board, side, unit) &&
           board->units[unit].profile->arrives == 0;
}

static void roll_ordinary(struct turn *turn, int32_t unit, int32_t turns_waited)
{
    const struct numbers *numbers = board_numbers(turn->board);
    const bool by_road = turn->board->units[unit].mission.road.kind == REF_TERRAIN;
    const int32_t need = numbers->reserve_roll - turns_waited -
                         (by_road ? numbers->road_reserve_bonus : 0);
    const bool passed = need <= 1 || turn_test(turn, ROLL_RESERVE, unit, need);
    if (need > 1) {
        turn_tell(turn, (struct event){.kind = EVENT_RESERVE_ROLL,
                                       .unit = unit_ref(unit),
                                       .need = need,
                                       .passed = passed,
                                       .outcome = passed ? REASON_NONE
                                                         : REASON_STILL_WAITING});
    }
    if (passed) {
        arrive(turn, unit, ARRIVAL_RESERVE);
    }
}

/* Stated ranks first; then from the seat with most still waiting, so seats take turns.
 */
static int32_t next_delayed(const struct turn *turn, int32_t side, const bool *called)
{
    const struct board *board = turn->board;
    int32_t waiting[LIMIT_SEATS] = {0};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (waits_for_dice(board, side, unit) && !called[unit]) {
            waiting[board->units[unit].profile->seat]++;
        }
    }
    int32_t next = NONE;
    int64_t least = INT64_MAX;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (!waits_for_dice(board, side, unit) || called[unit]) {
            continue;
        }
        const int32_t rank = turn->game->secrets.units[unit].mission.reserve_rank;
        const int64_t place =
            (int64_t)(rank > 0 ? rank : INT32_MAX) * (LIMIT_UNITS + 1) -
            waiting[board->units[unit].profile->seat];
        if (place < least) {
            least = place;
            next = unit;
        }
    }
    return next;
}

static void roll_delayed(struct turn *turn, int32_t side, int32_t dice)
{
    bool *called = ARENA_ARRAY(turn->arena, bool, turn->board->unit_count);
    if (next_delayed(turn, side, called) == NONE) {
        return;
    }
    const struct roll die = {.purpose = ROLL_DELAYED_RESERVE,
                             .unit = side_ref(side),
                             .side = side,
                             .hope = HOPE_AT_LEAST,
                             .need = board_numbers(turn->board)->delayed_roll};
    int32_t passes = 0;
    for (int32_t i = 0; i < dice; i++) {
        passes += turn_roll(turn, STREAM_OPEN, die) >= die.need ? 1 : 0;
    }
    turn_tell(turn, (struct event){.kind = EVENT_DELAYED_ROLL,
                                   .side = side_ref(side),
                                   .dice = dice,
                                   .need = die.need,
                                   .count = passes});
    for (int32_t unit = next_delayed(turn, side, called); unit != NONE && passes > 0;
         unit = next_delayed(turn, side, called)) {
        called[unit] = true;
        passes -= arrive(turn, unit, ARRIVAL_RESERVE) ? 1 : 0;
    }
}

static void come_back(struct turn *turn, int32_t unit)
{
    struct board *board = turn->board;
    const int32_t points = unit_raise(turn->game, unit, 0);
    if (arrive(turn, unit, ARRIVAL_RETURN)) {
        board->mission.points_replaced[board->units[unit].side] += points;
    } else {
        unit_lift(board, unit, PRESENCE_DESTROYED);
    }
}

void reserves_keep_time(struct turn *turn, int32_t side)
{
    const struct board *board = turn->board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (waits_in_reserve(board, side, unit) && !waits_for_dice(board, side, unit) &&
            board->units[unit].profile->arrives <= board->turns_taken[side] + 1) {
            arrive(turn, unit, ARRIVAL_RESERVE);
        }
    }
}

void reserves_start_step(struct turn *turn, int32_t side)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    const int32_t coming = board->turns_taken[side] + 1;
    const bool delayed = side_has_delayed_reserves(board, side);
    reserves_keep_time(turn, side);
    if (delayed && coming >= numbers->delayed_first_turn) {
        roll_delayed(turn, side, coming - numbers->delayed_first_turn + 1);
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *it = &board->units[unit];
        if (!delayed && coming >= numbers->reserve_first_turn &&
            waits_for_dice(board, side, unit)) {
            roll_ordinary(turn, unit, coming - numbers->reserve_first_turn);
        } else if (it->side == side && it->presence == PRESENCE_DESTROYED &&
                   unit_would_return(board, unit)) {
            come_back(turn, unit);
        }
    }
}

static bool has_just_come_on(const struct unit *unit)
{
    return unit->mission.arrival == ARRIVAL_RESERVE ||
           unit->mission.arrival == ARRIVAL_RETURN;
}

bool reserve_may_choose_entry(const struct board *board, int32_t unit)
{
    return has_just_come_on(&board->units[unit]) && unit_on_table(board, unit) &&
           board->units[unit].mission.road.kind == REF_NOTHING;
}

static struct verdict choose_entry(struct order_batch *batch, const struct order *order)
{
    const int32_t unit = order->subject.index;
    const struct unit *it = &batch->board->units[unit];
    if (!reserve_may_choose_entry(batch->board, unit)) {
        return has_just_come_on(it)
                   ? verdict_on(REASON_MUST_ENTER_BY_ROAD, it->mission.road)
                   : verdict_of(REASON_NOT_ARRIVING);
    }
    const struct verdict verdict = enter_at(batch, order);
    if (verdict.reason == REASON_NONE) {
        tell_arrival(batch->turn, unit);
    }
    return verdict;
}

static struct verdict stay_out(struct order_batch *batch, const struct order *order)
{
    struct board *board = batch->board;
    struct unit *it = &board->units[order->subject.index];
    if (it->mission.arrival != ARRIVAL_RETURN) {
        return verdict_of(REASON_SET_UP_OVER);
    }
    unit_lift(board, order->subject.index, PRESENCE_DESTROYED);
    it->mission.arrival = ARRIVAL_NONE;
    it->mission.stays_out = true;
    board->mission.points_replaced[it->side] -=
        profile_points(board->scenario, it->profile);
    turn_tell(batch->turn,
              (struct event){.kind = EVENT_STAY_OUT, .unit = order->subject});
    return verdict_of(REASON_NONE);
}

struct verdict withdraw_refusal(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    if (!board->scenario->sides[it->side].terms.sustained_attack) {
        return verdict_of(REASON_NO_SUSTAINED_ATTACK);
    }
    if (!unit_would_return(board, unit)) {
        return verdict_of(REASON_NEVER_RETURNS);
    }
    if (!unit_on_table(board, unit)) {
        return verdict_of(REASON_NOT_ON_TABLE);
    }
    const bool spent = unit_is(board, unit, STATUS_FALLING_BACK) &&
                       2 * unit_stands_left(board, unit) < it->stand_count;
    return verdict_of(spent ? REASON_NONE : REASON_NOT_SPENT);
}

static struct verdict withdraw(struct order_batch *batch, const struct order *order)
{
    const int32_t unit = order->subject.index;
    const struct verdict verdict = withdraw_refusal(batch->board, unit);
    if (verdict.reason == REASON_NONE) {
        turn_tell(batch->turn, (struct event){.kind = EVENT_WITHDRAW,
                                              .unit = order->subject,
                                              .from = batch->board->units[unit].at});
        unit_lift(batch->board, unit, PRESENCE_DESTROYED);
        turn_unit_destroyed(batch->turn, unit);
    }
    return verdict;
}

struct verdict reserve_listing_refusal(const struct order_batch *batch,
                                       const struct order *order, struct ref listed)
{
    const struct board *board = batch->board;
    if (listed.kind != REF_UNIT || board->units[listed.index].side != batch->side) {
        return verdict_of(REASON_NOT_YOURS);
    }
    return seat_owns(board, order->seat, listed.index)
               ? verdict_of(REASON_NONE)
               : order_batch_first_seat(batch, order);
}

void reserves_rank(struct order_batch *batch, const struct order *order)
{
    struct unit_secrets *secrets = batch->turn->game->secrets.units;
    for (int32_t unit = 0; unit < batch->board->unit_count; unit++) {
        if (seat_owns(batch->board, order->seat, unit)) {
            secrets[unit].mission.reserve_rank = 0;
        }
    }
    for (int32_t i = order->target_count; i > 0; i--) {
        secrets[order->targets[i - 1].index].mission.reserve_rank = i;
    }
}

static struct verdict reorder(struct order_batch *batch, const struct order *order)
{
    if (!side_has_delayed_reserves(batch->board, batch->side)) {
        return verdict_of(REASON_RESERVES_NOT_DELAYED);
    }
    for (int32_t i = 0; i < order->target_count; i++) {
        const struct verdict verdict =
            reserve_listing_refusal(batch, order, order->targets[i]);
        if (verdict.reason != REASON_NONE) {
            return verdict;
        }
        if (!waits_in_reserve(batch->board, batch->side, order->targets[i].index)) {
            return verdict_on(REASON_NOT_IN_RESERVE, order->targets[i]);
        }
    }
    reserves_rank(batch, order);
    return verdict_of(REASON_NONE);
}

void reserves_play(struct order_batch *batch)
{
    order_batch_judge(batch, ORDER_RESERVE, REF_UNIT, stay_out);
    order_batch_judge(batch, ORDER_DEPLOY, REF_UNIT, choose_entry);
    order_batch_judge(batch, ORDER_WITHDRAW, REF_UNIT, withdraw);
    order_batch_judge(batch, ORDER_RESERVES, REF_NOTHING, reorder);
    for (int32_t unit = 0; unit < batch->board->unit_count; unit++) {
        if (has_just_come_on(&batch->board->units[unit])) {
            batch->turn->conduct[unit].moved = true;
        }
    }
}
