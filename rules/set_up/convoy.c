#include "rules/set_up/convoy.h"

#include "rules/model/unit.h"
#include "rules/set_up/reserves.h"
#include "rules/table/ground.h"

enum {
    FILE_OFFSET = INCH * 6 / 10, /* from the middle of the road, when two share it */
    LONGEST_CONVOY = 2 * LIMIT_TABLE_INCHES * INCH,
};

/* The part of one road that lies in a side's deployment area. */
struct approach {
    const struct terrain *road;
    bool is_reversed; /* its last point is at the side's edge */
    struct region area;
};

static bool approach_of(const struct board *board, int32_t side, int32_t piece,
                        struct approach *approach)
{
    const struct terrain *road = &board->terrain[piece];
    if (!road_meets_edge(board, road, board->edges[side])) {
        return false;
    }
    *approach = (struct approach){
        road, !place_at_edge(board, board->edges[side], road->outline.points[0]),
        side_deployment(board, side)};
    return true;
}

static bool approach_contains(const void *context, struct point at)
{
    const struct approach *approach = context;
    return terrain_covers(approach->road, at) && region_contains(&approach->area, at);
}

static struct point approach_point(const struct approach *approach, int32_t from_edge)
{
    const struct path line = approach->road->outline;
    return path_point_at(line, approach->is_reversed
                                   ? greater(path_length(line) - from_edge, 0)
                                   : from_edge);
}

/* The way that the road runs beside a place, coming from the edge. */
static struct point approach_heading(const struct approach *approach, struct point at)
{
    const struct path line = approach->road->outline;
    struct point heading = {0};
    int64_t least = INT64_MAX;
    for (int32_t i = 1; i < line.count; i++) {
        const struct point from = line.points[approach->is_reversed ? i : i - 1];
        const struct point to = line.points[approach->is_reversed ? i - 1 : i];
        const int64_t squared = distance_squared(segment_nearest(from, to, at), at);
        if (squared < least && !point_equals(from, to)) {
            least = squared;
            heading = direction_to(from, to);
        }
    }
    return heading;
}

static int32_t approach_length(const struct approach *approach)
{
    const int32_t most = lesser(path_length(approach->road->outline), LONGEST_CONVOY);
    int32_t length = 0;
    while (length + INCH <= most &&
           region_contains(&approach->area, approach_point(approach, length + INCH))) {
        length += INCH;
    }
    return length;
}

static struct verdict set_down_on(struct board *board, int32_t unit,
                                  const struct approach *approach, struct point at)
{
    const enum formation before = board->units[unit].formation;
    const struct siting siting = {
        .at = at,
        .facing = approach_heading(approach, at),
        .room = {.allows = approach_contains, .context = approach}};
    board->units[unit].formation = FORMATION_COLUMN;
    const struct verdict verdict = unit_set_down(board, unit, &siting);
    if (verdict.reason != REASON_NONE) {
        board->units[unit].formation = before;
    }
    return verdict;
}

struct verdict convoy_set_down(struct board *board, int32_t unit, struct point at)
{
    const int32_t side = board->units[unit].side;
    const struct region area = side_deployment(board, side);
    if (!ground_on_table(board, at)) {
        return (struct verdict){.reason = REASON_OFF_TABLE, .at = at};
    }
    if (!region_contains(&area, at)) {
        return (struct verdict){.reason = REASON_OUTSIDE_AREA, .at = at};
    }
    for (int32_t piece = 0; piece < board->terrain_count; piece++) {
        struct approach approach;
        if (approach_of(board, side, piece, &approach) &&
            approach_contains(&approach, at)) {
            return set_down_on(board, unit, &approach, at);
        }
    }
    return verdict_of(REASON_CONVOY_KEEPS_TO_ROAD);
}

/* The longest that the side has. Its length is 0 if there is none. */
static int32_t longest_approach(const struct board *board, int32_t side,
                                struct approach *longest)
{
    int32_t most = 0;
    for (int32_t piece = 0; piece < board->terrain_count; piece++) {
        struct approach approach;
        const int32_t length =
            approach_of(board, side, piece, &approach) ? approach_length(&approach) : 0;
        if (length > most) {
            most = length;
            *longest = approach;
        }
    }
    return most;
}

const struct point *convoy_places(struct arena *arena, const struct board *board,
                                  int32_t side, const int32_t *units, int32_t count)
{
    struct approach approach = {0};
    const int32_t length = longest_approach(board, side, &approach);
    if (length == 0) {
        return NULL;
    }
    int32_t needed = 0;
    for (int32_t i = 0; i < count; i++) {
        needed += unit_stands_left(board, units[i]) * STAND_INTERVAL;
    }
    const bool is_doubled = needed > length;
    int32_t heads[] = {length, length};
    struct point *places = ARENA_ARRAY(arena, struct point, count);
    for (int32_t i = 0; i < count; i++) {
        const int32_t file = is_doubled && heads[1] > heads[0];
        const int32_t depth = unit_stands_left(board, units[i]) * STAND_INTERVAL;
        const struct point middle =
            approach_point(&approach, greater(heads[file] - depth / 2, 0));
        const struct point ahead = approach_heading(&approach, middle);
        const int32_t left = is_doubled ? (1 - 2 * file) * FILE_OFFSET : 0;
        places[i] =
            place_in_tenths(board, (struct point){middle.x - ahead.y * left / INCH,
                                                  middle.y + ahead.x * left / INCH});
        heads[file] -= depth;
    }
    return places;
}
