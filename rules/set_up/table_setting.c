/* The side's choices about the table itself: its edge, shifted terrain, objectives. */
#include "rules/set_up/set_up.h"
#include "rules/table/ground.h"

bool edge_allowed(const struct board *board, enum compass edge)
{
    const struct scenario *scenario = board->scenario;
    if (edge == COMPASS_NONE) {
        return false;
    }
    if (scenario->terms.mission->edges == EDGES_SHORT) {
        return edge == EAST || edge == WEST ? scenario->size.x >= scenario->size.y
                                            : scenario->size.y >= scenario->size.x;
    }
    return scenario->terms.edges == 0 ||
           (scenario->terms.edges >> (uint32_t)edge & 1U) != 0;
}

void edge_take(struct board *board, enum compass edge)
{
    const int32_t first = board->mission.first;
    const enum compass choices[] = {
        edge, board->scenario->sides[first].edge, SOUTH, NORTH, EAST, WEST};
    size_t choice = 0;
    while (choice + 1 < COUNT_OF(choices) && !edge_allowed(board, choices[choice])) {
        choice++;
    }
    board->edges[first] = choices[choice];
    board->edges[other_side(first)] = compass_opposite(choices[choice]);
}

static struct verdict take_edge(struct order_batch *batch, const struct order *order)
{
    const struct verdict verdict = order_batch_first_seat(batch, order);
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    if (!edge_allowed(batch->board, order->compass)) {
        return verdict_of(REASON_EDGE_NOT_ALLOWED);
    }
    edge_take(batch->board, order->compass);
    return verdict;
}

void edge_choose(struct order_batch *batch)
{
    static const enum reason OUTCOMES[] = {[NORTH] = REASON_NORTH_EDGE,
                                           [EAST] = REASON_EAST_EDGE,
                                           [SOUTH] = REASON_SOUTH_EDGE,
                                           [WEST] = REASON_WEST_EDGE};
    order_batch_judge(batch, ORDER_EDGE, REF_NOTHING, take_edge);
    struct order standing = order_for_side(batch, ORDER_EDGE);
    standing.compass = batch->board->edges[batch->side];
    order_batch_default(batch, standing, take_edge);
    turn_tell(batch->turn, (struct event){.kind = EVENT_EDGE,
                                          .side = side_ref(batch->side),
                                          .outcome = OUTCOMES[standing.compass]});
}

static bool terrain_can_shift(const struct terrain *piece)
{
    return piece->name != NULL && piece->kind != TERRAIN_ROAD &&
           piece->kind != TERRAIN_WATER;
}

static struct terrain shifted(struct arena *arena, struct terrain piece,
                              struct point to)
{
    const struct point by = point_minus(to, shape_centre(piece.outline));
    struct point *points = ARENA_ARRAY(arena, struct point, piece.outline.count);
    for (int32_t i = 0; i < piece.outline.count; i++) {
        points[i] = point_plus(piece.outline.points[i], by);
    }
    piece.outline.points = points;
    piece.bounds = (struct box){point_plus(piece.bounds.low, by),
                                point_plus(piece.bounds.high, by)};
    return piece;
}

/* How far a place on the road is, at least, from touching the piece. */
static int32_t clearance_from(const struct terrain *piece, struct point at)
{
    return distance_between(box_nearest(piece->bounds, at), at) -
           terrain_margin(piece) - INCH;
}

static int32_t road_under(const struct board *board, const struct terrain *piece)
{
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *road = &board->terrain[i];
        const int32_t length =
            road->kind == TERRAIN_ROAD ? path_length(road->outline) : NONE;
        for (int32_t along = 0; along <= length; along += INCH / 2) {
            const struct point at = path_point_at(road->outline, along);
            if (terrain_covers(piece, at)) {
                return i;
            }
            along += greater(clearance_from(piece, at), 0) / (INCH / 2) * (INCH / 2);
        }
    }
    return NONE;
}

struct verdict terrain_shift_refusal(struct arena *arena, const struct board *board,
                                     int32_t piece, struct point to)
{
    if (!terrain_can_shift(&board->terrain[piece])) {
        return verdict_of(REASON_CANNOT_SHIFT);
    }
    if (!ground_on_table(board, to)) {
        return (struct verdict){.reason = REASON_OFF_TABLE, .at = to};
    }
    const struct terrain moved = shifted(arena, board->terrain[piece], to);
    const struct box bounds = path_bounds(moved.outline);
    if (!ground_on_table(board, bounds.low) || !ground_on_table(board, bounds.high)) {
        return (struct verdict){.reason = REASON_OVERHANGS_TABLE, .at = to};
    }
    const int32_t road =
        moved.kind == TERRAIN_BUILDING ? road_under(board, &moved) : NONE;
    if (road != NONE) {
        return (struct verdict){.reason = REASON_BLOCKS_ROAD,
                                .target = ref_to(REF_TERRAIN, road)};
    }
    return verdict_of(REASON_NONE);
}

static struct verdict shift_piece(struct order_batch *batch, const struct order *order)
{
    struct board *board = batch->board;
    struct arena *arena = batch->turn->arena;
    const int32_t piece = order->subject.index;
    const struct point to = order->places.points[0];
    struct verdict verdict = order_batch_first_seat(batch, order);
    if (verdict.reason == REASON_NONE) {
        verdict = terrain_shift_refusal(arena, board, piece, to);
    }
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    if (batch->shifts == board_numbers(board)->terrain_shifts) {
        return (struct verdict){.reason = REASON_SHIFTS_USED, .count = batch->shifts};
    }
    if (batch->only_asks) {
        return verdict;
    }
    batch->shifts++;
    turn_tell(batch->turn,
              (struct event){.kind = EVENT_SHIFT,
                             .terrain = order->subject,
                             .from = shape_centre(board->terrain[piece].outline),
                             .to = to});
    struct terrain *terrain = arena_copy(arena, board->terrain,
                                         (size_t)board->terrain_count, sizeof *terrain);
    terrain[piece] = shifted(arena, terrain[piece], to);
    board_set_terrain(arena, board, terrain, board->terrain_count);
    return verdict;
}

void terrain_shift(struct order_batch *batch)
{
    order_batch_judge(batch, ORDER_SHIFT, REF_TERRAIN, shift_piece);
}

static struct verdict objective_place_refusal(const struct board *board,
                                              int32_t objective, struct point at)
{
    const struct region marked = objective_region(board, objective);
    const struct region own =
        side_deployment(board, objective_placer(board, objective));
    const int32_t spacing = board_numbers(board)->objective_spacing;
    if (!ground_on_table(board, at)) {
        return (struct verdict){.reason = REASON_OFF_TABLE, .at = at};
    }
    if (region_contains(&own, at)) {
        return (struct verdict){.reason = REASON_IN_OWN_DEPLOYMENT, .at = at};
    }
    if (!region_contains(&marked, at)) {
        return (struct verdict){.reason = REASON_OUTSIDE_AREA, .at = at};
    }
    if (!ground_passable(board, at)) {
        return (struct verdict){.reason = REASON_NO_FOOTING, .at = at};
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (board->objectives[i].placed &&
            distance_between(board->objectives[i].at, at) < spacing) {
            return (struct verdict){.reason = REASON_OBJECTIVE_TOO_NEAR,
                                    .target = ref_to(REF_OBJECTIVE, i),
                                    .limit = spacing};
        }
    }
    return verdict_of(REASON_NONE);
}

static void objective_put(struct order_batch *batch, int32_t objective, struct point at)
{
    batch->board->objectives[objective].placed = true;
    batch->board->objectives[objective].at = at;
    turn_tell(batch->turn, (struct event){.kind = EVENT_OBJECTIVE_PLACED,
                                          .side = side_ref(batch->side),
                                          .objective = ref_to(REF_OBJECTIVE, objective),
                                          .at = at});
}

static bool objective_waits(const struct order_batch *batch, int32_t objective)
{
    return !batch->board->objectives[objective].placed &&
           objective_placer(batch->board, objective) == batch->side;
}

static struct verdict place_objective(struct order_batch *batch,
                                      const struct order *order)
{
    const int32_t objective = order->subject.index;
    if (!objective_waits(batch, objective)) {
        return verdict_of(REASON_NOT_YOUR_OBJECTIVE);
    }
    struct verdict verdict = order_batch_first_seat(batch, order);
    if (verdict.reason == REASON_NONE) {
        verdict =
            objective_place_refusal(batch->board, objective, order->places.points[0]);
    }
    if (verdict.reason == REASON_NONE) {
        objective_put(batch, objective, order->places.points[0]);
    }
    return verdict;
}

/* Spread across their area, on the placer's side of it. */
static void place_objective_by_default(struct order_batch *batch, int32_t objective)
{
    const struct board *board = batch->board;
    const struct region region = objective_region(board, objective);
    const int32_t later = LAST_DAY_FIXED_OBJECTIVE + 1;
    const int32_t along =
        objective < later
            ? spread_along(objective, LAST_DAY_FIXED_OBJECTIVE)
            : spread_along(objective - later, LAST_DAY_OBJECTIVES - later);
    const struct point wish =
        box_place(region.box, board->edges[batch->side], along, 100);
    struct order order = order_for_side(batch, ORDER_PLACE_OBJECTIVE);
    order.subject = ref_to(REF_OBJECTIVE, objective);
    if (!order_batch_seek(batch, order, region.box, wish, place_objective)) {
        const struct objective_plan *plan = &board->scenario->objectives[objective];
        batch->flaw =
            (struct flaw){FLAW_NO_ROOM_FOR_OBJECTIVE, plan->name, NULL, plan->line};
        objective_put(batch, objective, wish);
    }
}

void objectives_place(struct order_batch *batch)
{
    order_batch_judge(batch, ORDER_PLACE_OBJECTIVE, REF_OBJECTIVE, place_objective);
    for (int32_t objective = 0; objective < batch->board->objective_count;
         objective++) {
        if (objective_waits(batch, objective)) {
            place_objective_by_default(batch, objective);
        }
    }
}
