#include "rules/advice/router.h"

#include "rules/advice/corners.h"
#include "rules/set_up/region.h"
#include "rules/table/ground.h"
#include "rules/table/terrain_index.h"

enum {
    CORNER_INCHES = 2,
    MINED_CORNER_INCHES = 5, /* a line does not close up to pass mines */
    MINES_COST = 24 * INCH,  /* the way round that is worth taking */
    WIRE_COST = 12 * INCH,   /* about the turns that a platoon loses there */
    WIRE_BERTH = 4 * INCH,
    SURVEY_WORK = 10000000,
    MOST_CORNERS = 160,
    MOST_WAYPOINTS = 8
};

int32_t cost_of_leg(const struct board *board, struct point from, struct point to)
{
    const uint32_t road = KIND_BIT(TERRAIN_ROAD);
    const struct leg leg = leg_between(from, to);
    const uint32_t near =
        ground_kinds_near(board, from, to, KINDS_DIFFICULT | KINDS_IMPASSABLE);
    const bool enters_mines = !ground_avoids(board, from, to, KINDS_MINED) &&
                              ground_free_of(board, from, KINDS_MINED);
    int32_t cost = leg.length + (enters_mines ? MINES_COST : 0);
    for (int32_t start = 0; near != 0 && start < leg.length;) {
        const struct stretch stretch = ground_stretch(board, leg, start, near | road);
        if (stretch.kinds != 0 && (stretch.kinds & road) == 0) {
            if ((stretch.kinds & KINDS_IMPASSABLE) != 0) {
                return NO_ROUTE;
            }
            cost += stretch.end - start;
        }
        start = stretch.end;
    }
    return cost;
}

int32_t router_leg(const struct router *router, struct point from, struct point to)
{
    const int32_t cost = cost_of_leg(router->board, from, to);
    return cost < NO_ROUTE && router->minds_wire &&
                   !ground_avoids(router->board, from, to, KIND_BIT(TERRAIN_WIRE))
               ? cost + WIRE_COST
               : cost;
}

/* With room for a unit to pass, where there is any. */
static struct point roomy_place(const struct board *board, struct corner corner)
{
    struct survey mines =
        survey_begin(board, box_around(corner.at, 2 * INCH), KINDS_MINED);
    const bool by_mines = survey_next(&mines) != NONE;
    for (int32_t inches = by_mines ? MINED_CORNER_INCHES : CORNER_INCHES; inches > 0;
         inches--) {
        const struct point wide = corner_widened(board, corner, inches);
        if (ground_passable(board, wide) &&
            cost_of_leg(board, corner.at, wide) < NO_ROUTE) {
            return wide;
        }
    }
    return corner.at;
}

struct router router_survey(struct arena *arena, const struct board *board)
{
    int64_t work = SURVEY_WORK;
    const struct corner_list corners = corners_of(arena, board, &work);
    struct router router = {.arena = arena, .board = board};
    for (int32_t i = 0; i < lesser(corners.count, MOST_CORNERS); i++) {
        *ARENA_PUSH(arena, router.corners, router.count) =
            roomy_place(board, corners.items[i]);
    }
    router.links = ARENA_ARRAY(arena, int32_t, router.count * router.count);
    return router;
}

static void add_wire_end(struct router *router, struct point end, struct point before)
{
    const struct point at =
        place_rounded(router->board, point_toward(end, before, -WIRE_BERTH));
    if (router->count < MOST_CORNERS && ground_passable(router->board, at)) {
        router->corners[router->count++] = at;
    }
}

struct router router_on_foot(const struct router *router)
{
    const struct board *board = router->board;
    struct router foot = *router;
    foot.minds_wire = (board->terrain_index->kinds & KIND_BIT(TERRAIN_WIRE)) != 0;
    if (!foot.minds_wire) {
        return foot;
    }
    foot.corners = ARENA_ARRAY(foot.arena, struct point, MOST_CORNERS);
    for (int32_t i = 0; i < router->count; i++) {
        foot.corners[i] = router->corners[i];
    }
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct path line = board->terrain[i].outline;
        if (terrain_is(&board->terrain[i], KIND_BIT(TERRAIN_WIRE)) &&
            board->terrain[i].is_line && line.count > 1) {
            add_wire_end(&foot, line.points[0], line.points[1]);
            add_wire_end(&foot, line.points[line.count - 1],
                         line.points[line.count - 2]);
        }
    }
    foot.links = ARENA_ARRAY(foot.arena, int32_t, foot.count * foot.count);
    return foot;
}

static int32_t link_cost(struct router *router, int32_t a, int32_t b)
{
    int32_t *cost = &router->links[lesser(a, b) * router->count + greater(a, b)];
    if (*cost == 0) {
        *cost = router_leg(router, router->corners[a], router->corners[b]);
    }
    return *cost;
}

static struct point route_end(const struct routes *routes, struct point from)
{
    if (routes->stop_short == 0) {
        return routes->goal;
    }
    return within(from, routes->goal, routes->stop_short)
               ? from
               : point_toward(routes->goal, from, routes->stop_short);
}

static int32_t direct_cost(const struct routes *routes, struct point from)
{
    const struct point end = route_end(routes, from);
    return router_leg(routes->router, from, end) + distance_between(end, routes->goal);
}

static int32_t area_of(const struct board *board, struct point goal)
{
    if (ground_free_of(board, goal, KINDS_IMPASSABLE)) {
        return 0;
    }
    const struct terrain *piece =
        &board->terrain[ground_piece(board, goal, KINDS_IMPASSABLE)];
    return distance_between(goal, shape_nearest(piece->outline, goal)) + INCH;
}

/* Dijkstra's algorithm, outward from the goal. */
static void spread_costs(struct routes *routes)
{
    struct router *router = routes->router;
    int32_t *costs = routes->costs;
    bool settled[MOST_CORNERS] = {false};
    for (;;) {
        int32_t best = NONE;
        for (int32_t i = 0; i < router->count; i++) {
            if (!settled[i] && costs[i] < (best == NONE ? NO_ROUTE : costs[best])) {
                best = i;
            }
        }
        if (best == NONE) {
            return;
        }
        settled[best] = true;
        for (int32_t i = 0; i < router->count; i++) {
            const int32_t room = costs[i] - costs[best];
            if (!settled[i] &&
                within(router->corners[i], router->corners[best], room) &&
                link_cost(router, i, best) < room) {
                costs[i] = costs[best] + link_cost(router, i, best);
                routes->next[i] = best;
            }
        }
    }
}

struct routes routes_to(struct router *router, struct point goal)
{
    struct routes routes = {.router = router,
                            .goal = goal,
                            .stop_short = area_of(router->board, goal),
                            .costs = ARENA_ARRAY(router->arena, int32_t, router->count),
                            .next = ARENA_ARRAY(router->arena, int32_t, router->count)};
    for (int32_t i = 0; i < router->count; i++) {
        routes.costs[i] = lesser(direct_cost(&routes, router->corners[i]), NO_ROUTE);
        routes.next[i] = NONE;
    }
    spread_costs(&routes);
    return routes;
}

/* Gives the cost, and the first corner of the route or NONE. */
static int32_t best_start(const struct routes *routes, struct point from,
                          int32_t *corner)
{
    const struct router *router = routes->router;
    int32_t best = direct_cost(routes, from);
    *corner = NONE;
    if (best < NO_ROUTE &&
        ground_avoids(router->board, from, route_end(routes, from),
                      KINDS_MINED |
                          (router->minds_wire ? KIND_BIT(TERRAIN_WIRE) : 0))) {
        return best;
    }
    best = lesser(best, NO_ROUTE);
    for (int32_t i = 0; i < router->count; i++) {
        const int32_t room = best - routes->costs[i];
        if (room > 0 && within(from, router->corners[i], room)) {
            const int32_t cost = router_leg(router, from, router->corners[i]);
            if (cost < room) {
                best = routes->costs[i] + cost;
                *corner = i;
            }
        }
    }
    return best < NO_ROUTE ? best : distance_between(from, routes->goal);
}

int32_t routes_cost(const struct routes *routes, struct point from)
{
    int32_t corner = NONE;
    return best_start(routes, from, &corner);
}

struct path routes_path(const struct routes *routes, struct point from)
{
    const struct router *router = routes->router;
    struct point *points = ARENA_ARRAY(router->arena, struct point, MOST_WAYPOINTS);
    int32_t count = 0;
    int32_t corner = NONE;
    best_start(routes, from, &corner);
    for (; corner != NONE && count < MOST_WAYPOINTS; corner = routes->next[corner]) {
        from = points[count++] = router->corners[corner];
    }
    if (count < MOST_WAYPOINTS) {
        points[count++] = place_rounded(router->board, route_end(routes, from));
    }
    return (struct path){points, count};
}
