/* Fortifications and wire that a side places at set-up. */
#include "rules/model/fog.h"
#include "rules/set_up/convoy.h"
#include "rules/set_up/set_up.h"
#include "rules/table/ground.h"

enum { MOST_BY_DEFAULT = 4 };

static const struct {
    enum terrain_kind kind;
    enum reason outcome;
    int32_t deep; /* of its default place, in thousandths of the deployment area */
} WORKS[] = {
    [WORKS_BUNKER] = {TERRAIN_BUNKER, REASON_BUNKER_BUILT, 400},
    [WORKS_TRENCH] = {TERRAIN_TRENCH, REASON_TRENCH_DUG, 520},
    [WORKS_SANDBAGS] = {TERRAIN_SANDBAGS, REASON_SANDBAGS_LAID, 280},
    [WORKS_WIRE] = {TERRAIN_WIRE, REASON_WIRE_LAID, 780},
};

static int32_t works_of(enum terrain_kind kind)
{
    for (int32_t works = 0; works < WORKS_COUNT; works++) {
        if (WORKS[works].kind == kind) {
            return works;
        }
    }
    return NONE;
}

/* Two corners of a bunker, or the ends of a line, which from one place runs abreast. */
static void works_ends(const struct order_batch *batch, const struct order *order,
                       struct point ends[2])
{
    const struct numbers *numbers = board_numbers(batch->board);
    const struct point at = order->places.points[0];
    if (order->places.count > 1) {
        ends[0] = at;
        ends[1] = order->places.points[1];
        return;
    }
    const enum compass edge = batch->board->edges[batch->side];
    struct point half = {numbers->bunker_width / 2, numbers->bunker_width / 2};
    if (order->works != TERRAIN_BUNKER) {
        const int32_t reach = numbers->works_length / 2;
        half = edge == NORTH || edge == SOUTH ? (struct point){reach, 0}
                                              : (struct point){0, reach};
    }
    ends[0] = point_minus(at, half);
    ends[1] = point_plus(at, half);
}

static struct verdict ground_refusal(const struct order_batch *batch,
                                     const struct point ends[2])
{
    const struct board *board = batch->board;
    const struct region region = side_deployment(board, batch->side);
    for (int32_t end = 0; end < 2; end++) {
        if (!ground_on_table(board, ends[end])) {
            return (struct verdict){.reason = REASON_OVERHANGS_TABLE,
                                    .at = point_between(ends[0], ends[1])};
        }
        if (!region_contains(&region, ends[end])) {
            return (struct verdict){.reason = REASON_OUTSIDE_AREA, .at = ends[end]};
        }
    }
    if (!ground_passable(board, ends[0]) ||
        !ground_clear_between(board, ends[0], ends[1])) {
        return (struct verdict){.reason = REASON_NO_FOOTING,
                                .at = point_between(ends[0], ends[1])};
    }
    return verdict_of(REASON_NONE);
}

static void works_build(struct order_batch *batch, int32_t works,
                        const struct point ends[2])
{
    struct arena *arena = batch->turn->arena;
    struct board *board = batch->board;
    const struct box bounds = box_of(ends[0], ends[1]);
    struct terrain *terrain =
        ARENA_ARRAY(arena, struct terrain, board->terrain_count + 1);
    for (int32_t i = 0; i < board->terrain_count; i++) {
        terrain[i] = board->terrain[i];
    }
    terrain[board->terrain_count] = (struct terrain){
        .ground = &board->scenario->rulebook.grounds[WORKS[works].kind],
        .kind = WORKS[works].kind,
        .is_line = works != WORKS_BUNKER,
        .outline = works == WORKS_BUNKER
                       ? box_outline(arena, bounds)
                       : (struct path){arena_copy(arena, ends, 2, sizeof *ends), 2},
        .bounds = bounds};
    board_set_terrain(arena, board, terrain, board->terrain_count + 1);
    if (board->fog != NULL) {
        fog_add_works(arena, board, batch->side);
    }
    board->mission.works_left[batch->side][works]--;
    batch->works_placed[works]++;
    turn_tell(batch->turn, (struct event){.kind = EVENT_WORKS,
                                          .side = side_ref(batch->side),
                                          .at = point_between(ends[0], ends[1]),
                                          .outcome = WORKS[works].outcome});
}

static struct verdict place_works(struct order_batch *batch, const struct order *order)
{
    const struct board *board = batch->board;
    const int32_t works = works_of(order->works);
    const int32_t longest = board_numbers(board)->works_length;
    if (works == NONE || board->mission.works_left[batch->side][works] == 0) {
        return (struct verdict){.reason = REASON_NO_WORKS_LEFT,
                                .count =
                                    works == NONE ? 0 : batch->works_placed[works]};
    }
    if (works == WORKS_BUNKER && order->places.count > 1) {
        return verdict_of(REASON_BUNKER_IS_ONE_PLACE);
    }
    struct point ends[2];
    works_ends(batch, order, ends);
    const struct verdict verdict = ground_refusal(batch, ends);
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    if (works != WORKS_BUNKER && !within(ends[0], ends[1], longest)) {
        return (struct verdict){.reason = REASON_WORKS_TOO_LONG,
                                .distance = distance_between(ends[0], ends[1]),
                                .limit = longest};
    }
    if (!batch->only_asks) {
        works_build(batch, works, ends);
    }
    return verdict;
}

/* As place_works, but clear of roads and of other works. */
static struct verdict place_works_tidily(struct order_batch *batch,
                                         const struct order *order)
{
    const uint32_t kinds =
        KINDS_FORTIFIED | KIND_BIT(TERRAIN_WIRE) | KIND_BIT(TERRAIN_ROAD);
    struct point ends[2];
    works_ends(batch, order, ends);
    const struct path line = {ends, 2};
    for (int32_t along = 0; along <= path_length(line); along += INCH / 2) {
        const struct point at = path_point_at(line, along);
        if (!ground_on_table(batch->board, at) ||
            ground_kinds(batch->board, at, kinds) != 0) {
            return verdict_of(REASON_OCCUPIED);
        }
    }
    return place_works(batch, order);
}

/* Side by side about the middle of the side's front. */
static void place_by_default(struct order_batch *batch, int32_t works, int32_t count)
{
    const struct region region = side_deployment(batch->board, batch->side);
    struct order order = order_for_side(batch, ORDER_PLACE_WORKS);
    order.works = WORKS[works].kind;
    for (int32_t i = 0; i < count; i++) {
        const int32_t along = 150 + spread_along(i, count) * 7 / 10;
        const struct point wish = box_place(
            region.box, batch->board->edges[batch->side], along, WORKS[works].deep);
        if (!order_batch_seek(batch, order, region.box, wish, place_works_tidily) &&
            !order_batch_seek(batch, order, region.box, wish, place_works)) {
            return;
        }
    }
}

static void place_required_bunker(struct order_batch *batch)
{
    const struct scenario *scenario = batch->board->scenario;
    if (!scenario->terms.mission->has_ambusher ||
        batch->side != batch->board->mission.first) {
        return;
    }
    if (batch->works_placed[WORKS_BUNKER] == 0) {
        place_by_default(batch, WORKS_BUNKER, 1);
    }
    if (batch->works_placed[WORKS_BUNKER] == 0) {
        const struct side *side = &scenario->sides[batch->side];
        batch->flaw =
            (struct flaw){FLAW_NO_ROOM_FOR_BUNKER, side->name, NULL, side->terms.line};
    }
}

static void place_allowance(struct order_batch *batch)
{
    for (int32_t works = 0; works < WORKS_COUNT; works++) {
        const int32_t left = batch->board->mission.works_left[batch->side][works];
        place_by_default(batch, works, lesser(left, MOST_BY_DEFAULT));
    }
}

void works_suggest(struct order_batch *batch)
{
    if (set_up_includes(batch->board, TASK_WORKS) &&
        side_is_convoy(batch->board, batch->side)) {
        place_allowance(batch);
    }
}

void works_place(struct order_batch *batch)
{
    const int32_t pieces_before = batch->board->terrain_count;
    order_batch_judge(batch, ORDER_PLACE_WORKS, REF_NOTHING, place_works);
    /* A convoy's own wire would only be in its way. */
    if (batch->board->terrain_count == pieces_before &&
        !side_is_convoy(batch->board, batch->side)) {
        place_allowance(batch);
    }
    place_required_bunker(batch);
}
