#include "rules/set_up/region.h"

#include "rules/set_up/forces.h"
#include "rules/model/fog.h"
#include "rules/table/ground.h"

enum { WHOLE = 1000 };

static bool runs_east_west(enum compass edge)
{
    return edge == NORTH || edge == SOUTH;
}

static bool is_marked(const struct region *region, int32_t area)
{
    return (region->marked >> (uint32_t)area & 1U) != 0;
}

bool region_contains(const void *region, struct point at)
{
    const struct region *it = region;
    if (!within(box_nearest(it->box, at), at, it->margin)) {
        return false;
    }
    for (int32_t i = 0; it->marked != 0 && i < AREA_LIMIT; i++) {
        if (is_marked(it, i) && shape_contains(it->areas[i].shape, at)) {
            return true;
        }
    }
    return it->marked == 0;
}

struct box region_bounds(const struct board *board, const struct region *region)
{
    const struct box box = box_grown(region->box, region->margin);
    return (struct box){table_nearest(board, box.low), table_nearest(board, box.high)};
}

static bool area_applies(const struct board *board, const struct area *area,
                         int32_t side, uint32_t objective_bit)
{
    return (area->side == NONE || area->side == side) &&
           (area->objectives == 0 || (area->objectives & objective_bit) != 0) &&
           (area->first_edge == COMPASS_NONE ||
            area->first_edge == board->edges[board->mission.first]);
}

/* The areas that the scenario marks for this, or `otherwise` if it marks none. */
static struct region marked_region(const struct board *board, enum area_kind kind,
                                   int32_t side, uint32_t objective_bit,
                                   struct box otherwise)
{
    const struct mission_terms *terms = &board->scenario->terms;
    struct region region = {.box = otherwise, .areas = terms->areas};
    for (int32_t i = 0; i < terms->area_count; i++) {
        const struct area *area = &terms->areas[i];
        if (area->kind == kind && area_applies(board, area, side, objective_bit)) {
            const struct box bounds = path_bounds(area->shape);
            region.box = region.marked == 0
                             ? bounds
                             : box_with(box_with(region.box, bounds.low), bounds.high);
            region.marked |= UINT64_C(1) << (uint32_t)i;
        }
    }
    return region;
}

static struct box edge_strip(const struct board *board, enum compass edge,
                             int32_t depth)
{
    const struct point size = board->scenario->size;
    struct box box = table_box(board);
    if (edge == NORTH) {
        box.low.y = greater(size.y - depth, 0);
    } else if (edge == SOUTH) {
        box.high.y = lesser(depth, size.y);
    } else if (edge == EAST) {
        box.low.x = greater(size.x - depth, 0);
    } else {
        box.high.x = lesser(depth, size.x);
    }
    return box;
}

static int32_t deployment_depth(const struct board *board, int32_t side)
{
    const struct scenario *scenario = board->scenario;
    const int32_t across =
        runs_east_west(board->edges[side]) ? scenario->size.y : scenario->size.x;
    if (scenario->sides[side].terms.depth > 0) {
        return scenario->sides[side].terms.depth;
    }
    if (scenario->terms.mission->depth_divisor == 0) {
        return lesser(board_numbers(board)->deployment_depth, across / 2);
    }
    return across / scenario->terms.mission->depth_divisor;
}

struct region side_deployment(const struct board *board, int32_t side)
{
    return marked_region(
        board, AREA_DEPLOYMENT, side, 0,
        edge_strip(board, board->edges[side], deployment_depth(board, side)));
}

static int32_t between(int32_t from, int32_t to, int32_t part, int32_t whole)
{
    return from + (int32_t)((int64_t)(to - from) * part / whole);
}

struct box seat_sector(const struct board *board, int32_t seat, struct box box)
{
    const int32_t side = board->scenario->seats[seat].side;
    const int32_t count = board->scenario->sides[side].seat_count;
    const int32_t index = seat - board->scenario->sides[side].first_seat;
    struct box sector = box;
    if (runs_east_west(board->edges[side])) {
        sector.low.x = between(box.low.x, box.high.x, index, count);
        sector.high.x = between(box.low.x, box.high.x, index + 1, count);
    } else {
        sector.low.y = between(box.low.y, box.high.y, index, count);
        sector.high.y = between(box.low.y, box.high.y, index + 1, count);
    }
    return sector;
}

struct region seat_deployment(const struct board *board, int32_t seat)
{
    const int32_t side = board->scenario->seats[seat].side;
    struct region region = side_deployment(board, side);
    if (side_defends(board, side)) {
        region.box = seat_sector(board, seat, region.box);
    }
    return region;
}

/* Where the enemy stands is secret, so troops in hiding keep clear of where it may.
 * They always have their own half of the table. */
static struct box hiding_ground(const struct board *board, int32_t side)
{
    const struct numbers *numbers = board_numbers(board);
    const enum compass edge = board->edges[other_side(side)];
    const struct point size = board->scenario->size;
    const int32_t across = runs_east_west(edge) ? size.y : size.x;
    const int32_t depth = deployment_depth(board, other_side(side));
    const int32_t barred = lesser(depth + numbers->marker_clearance,
                                  greater(depth, across / 2) + numbers->earshot + INCH);
    return edge_strip(board, compass_opposite(edge),
                      greater(across - barred, across / 4));
}

struct region marker_region(const struct board *board, int32_t side)
{
    return marked_region(board, AREA_MARKERS, side, 0,
                         board->scenario->double_blind ? hiding_ground(board, side)
                                                       : table_box(board));
}

struct region unit_deployment(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    return unit_sets_up_hiding(board, unit) ? marker_region(board, it->side)
                                            : seat_deployment(board, it->profile->seat);
}

int32_t objective_placer(const struct board *board, int32_t objective)
{
    const int32_t attacker = board->mission.first;
    return objective < LAST_DAY_FIXED_OBJECTIVE ? attacker : other_side(attacker);
}

struct region objective_region(const struct board *board, int32_t objective)
{
    return marked_region(board, AREA_OBJECTIVES, objective_placer(board, objective),
                         1U << (uint32_t)objective, table_box(board));
}

struct region entry_region(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    const enum compass edge = unit_entry_edge(board, unit);
    const struct box strip = edge_strip(board, edge, board_numbers(board)->entry_depth);
    return (struct region){.box = side_has_delayed_reserves(board, it->side) &&
                                          edge == board->edges[it->side]
                                      ? seat_sector(board, it->profile->seat, strip)
                                      : strip};
}

struct region fortune_region(const struct board *board, int32_t objective)
{
    return (struct region){.box = box_around(board->objectives[objective].at,
                                             board_numbers(board)->fortune_square / 2)};
}

struct region offer_region(const struct board *board, struct offer offer)
{
    struct region region = fortune_region(board, offer.objective);
    if (offer.kind == OFFER_ADVICE) {
        region.margin = board_numbers(board)->advice_reach;
    }
    return region;
}

struct region goal_region(const struct board *board)
{
    return (struct region){.box = edge_strip(board, board->edges[board->mission.first],
                                             board_numbers(board)->goal_depth)};
}

struct point box_place(struct box box, enum compass edge, int32_t along, int32_t deep)
{
    const int32_t across = edge == NORTH || edge == EAST ? WHOLE - deep : deep;
    const bool flat = runs_east_west(edge);
    return (struct point){between(box.low.x, box.high.x, flat ? along : across, WHOLE),
                          between(box.low.y, box.high.y, flat ? across : along, WHOLE)};
}

int32_t spread_along(int32_t index, int32_t count)
{
    return WHOLE * (2 * index + 1) / (2 * greater(count, 1));
}

struct path box_outline(struct arena *arena, struct box box)
{
    const struct point corners[] = {
        box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    return (struct path){arena_copy(arena, corners, COUNT_OF(corners), sizeof *corners),
                         (int32_t)COUNT_OF(corners)};
}

struct point place_rounded(const struct board *board, struct point at)
{
    const int32_t unit = measure_length(board->scenario->measure);
    return (struct point){(int32_t)divide_rounded(at.x, unit) * unit,
                          (int32_t)divide_rounded(at.y, unit) * unit};
}

static int32_t in_tenths(int64_t length, int32_t unit)
{
    return (int32_t)divide_rounded(divide_rounded(10 * length, unit) * unit, 10);
}

struct point place_in_tenths(const struct board *board, struct point at)
{
    const int32_t unit = measure_length(board->scenario->measure);
    return (struct point){in_tenths(at.x, unit), in_tenths(at.y, unit)};
}
