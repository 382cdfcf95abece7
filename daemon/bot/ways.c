#include "daemon/bot/ways.h"

#include "rules/ground.h"
#include "rules/missions/region.h"

enum { CORNER_BERTH = 3 * INCH, MOST_CORNERS = 160, MOST_WAYPOINTS = 8 };

int32_t cost_of_leg(const struct board *board, struct point from, struct point to)
{
    const uint32_t road = KIND_BIT(TERRAIN_ROAD);
    const struct leg leg = leg_between(from, to);
    const uint32_t near =
        ground_kinds_near(board, from, to, KINDS_DIFFICULT | KINDS_IMPASSABLE);
    int32_t cost = leg.length;
    for (int32_t start = 0; near != 0 && start < leg.length;) {
        const struct stretch stretch = ground_stretch(board, leg, start, near | road);
        if (stretch.kinds != 0 && (stretch.kinds & road) == 0) {
            if ((stretch.kinds & KINDS_IMPASSABLE) != 0) {
                return NO_WAY;
            }
            cost += stretch.end - start;
        }
        start = stretch.end;
    }
    return cost;
}

static void add_corner(struct ways *ways, struct point at)
{
    at = place_rounded(ways->board, at);
    if (ways->count < MOST_CORNERS && ground_passable(ways->board, at)) {
        *ARENA_PUSH(ways->arena, ways->corners, ways->count) = at;
    }
}

/* A place on the road to each side of an obstacle that it crosses. */
static void add_bridgeheads(struct ways *ways, struct leg road)
{
    const struct board *board = ways->board;
    const uint32_t near =
        ground_kinds_near(board, road.from, road.to, KINDS_IMPASSABLE);
    for (int32_t start = 0; near != 0 && start < road.length;) {
        const struct stretch stretch = ground_stretch(board, road, start, near);
        if (stretch.kinds != 0) {
            add_corner(ways, leg_point(road, greater(start - CORNER_BERTH, 0)));
            add_corner(
                ways, leg_point(road, lesser(stretch.end + CORNER_BERTH, road.length)));
        }
        start = stretch.end;
    }
}

static void add_piece(struct ways *ways, const struct terrain *piece)
{
    const struct point *points = piece->outline.points;
    if (piece->kind == TERRAIN_ROAD && piece->is_line) {
        for (int32_t i = 1; i < piece->outline.count; i++) {
            add_bridgeheads(ways, leg_between(points[i - 1], points[i]));
        }
    } else if ((KIND_BIT(piece->kind) & KINDS_IMPASSABLE) != 0) {
        const struct point centre = shape_centre(piece->outline);
        for (int32_t i = 0; i < piece->outline.count; i++) {
            add_corner(ways, point_toward(points[i], centre, -CORNER_BERTH));
        }
    }
}

struct ways ways_survey(struct arena *arena, const struct board *board)
{
    struct ways ways = {.arena = arena, .board = board};
    for (int32_t i = 0; i < board->terrain_count; i++) {
        add_piece(&ways, &board->terrain[i]);
    }
    ways.links = ARENA_ARRAY(arena, int32_t, ways.count * ways.count);
    return ways;
}

static int32_t link_cost(struct ways *ways, int32_t a, int32_t b)
{
    int32_t *cost = &ways->links[lesser(a, b) * ways->count + greater(a, b)];
    if (*cost == 0) {
        *cost = cost_of_leg(ways->board, ways->corners[a], ways->corners[b]);
    }
    return *cost;
}

static struct point way_end(const struct bearings *bearings, struct point from)
{
    if (bearings->berth == 0) {
        return bearings->goal;
    }
    return within(from, bearings->goal, bearings->berth)
               ? from
               : point_toward(bearings->goal, from, bearings->berth);
}

static int32_t direct_cost(const struct bearings *bearings, struct point from)
{
    const struct point end = way_end(bearings, from);
    return cost_of_leg(bearings->ways->board, from, end) +
           distance_between(end, bearings->goal);
}

static int32_t berth_of(const struct board *board, struct point goal)
{
    if (ground_free_of(board, goal, KINDS_IMPASSABLE)) {
        return 0;
    }
    const struct terrain *piece =
        &board->terrain[ground_piece(board, goal, KINDS_IMPASSABLE)];
    return distance_between(goal, shape_nearest(piece->outline, goal)) + INCH;
}

/* Dijkstra's algorithm, outward from the goal. */
static void spread_costs(struct bearings *bearings)
{
    struct ways *ways = bearings->ways;
    int32_t *costs = bearings->costs;
    bool settled[MOST_CORNERS] = {false};
    for (;;) {
        int32_t best = NONE;
        for (int32_t i = 0; i < ways->count; i++) {
            if (!settled[i] && costs[i] < (best == NONE ? NO_WAY : costs[best])) {
                best = i;
            }
        }
        if (best == NONE) {
            return;
        }
        settled[best] = true;
        for (int32_t i = 0; i < ways->count; i++) {
            const int32_t room = costs[i] - costs[best];
            if (!settled[i] && within(ways->corners[i], ways->corners[best], room) &&
                link_cost(ways, i, best) < room) {
                costs[i] = costs[best] + link_cost(ways, i, best);
                bearings->next[i] = best;
            }
        }
    }
}

struct bearings bearings_to(struct ways *ways, struct point goal)
{
    struct bearings bearings = {.ways = ways,
                                .goal = goal,
                                .berth = berth_of(ways->board, goal),
                                .costs = ARENA_ARRAY(ways->arena, int32_t, ways->count),
                                .next = ARENA_ARRAY(ways->arena, int32_t, ways->count)};
    for (int32_t i = 0; i < ways->count; i++) {
        bearings.costs[i] = lesser(direct_cost(&bearings, ways->corners[i]), NO_WAY);
        bearings.next[i] = NONE;
    }
    spread_costs(&bearings);
    return bearings;
}

/* Gives the cost, and the first corner of the way or NONE. */
static int32_t best_start(const struct bearings *bearings, struct point from,
                          int32_t *corner)
{
    const struct ways *ways = bearings->ways;
    int32_t best = direct_cost(bearings, from);
    *corner = NONE;
    if (best < NO_WAY) {
        return best;
    }
    best = NO_WAY;
    for (int32_t i = 0; i < ways->count; i++) {
        const int32_t room = best - bearings->costs[i];
        if (room > 0 && within(from, ways->corners[i], room)) {
            const int32_t cost = cost_of_leg(ways->board, from, ways->corners[i]);
            if (cost < room) {
                best = bearings->costs[i] + cost;
                *corner = i;
            }
        }
    }
    return best < NO_WAY ? best : distance_between(from, bearings->goal);
}

int32_t bearings_cost(const struct bearings *bearings, struct point from)
{
    int32_t corner = NONE;
    return best_start(bearings, from, &corner);
}

struct path bearings_route(const struct bearings *bearings, struct point from)
{
    const struct ways *ways = bearings->ways;
    struct point *points = ARENA_ARRAY(ways->arena, struct point, MOST_WAYPOINTS);
    int32_t count = 0;
    int32_t corner = NONE;
    best_start(bearings, from, &corner);
    for (; corner != NONE && count < MOST_WAYPOINTS; corner = bearings->next[corner]) {
        from = points[count++] = ways->corners[corner];
    }
    if (count < MOST_WAYPOINTS) {
        points[count++] = place_rounded(ways->board, way_end(bearings, from));
    }
    return (struct path){points, count};
}
