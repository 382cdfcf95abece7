#include "rules/table/roads.h"

#include <stdlib.h>

#include "rules/base/queue.h"
#include "rules/table/ground.h"
#include "rules/table/terrain_index.h"

enum { UNREACHED = INT32_MAX, RUN_LINKS = 64, LOOKS_PER_WORK = 16 };

struct points {
    struct point *items;
    int32_t count;
};

/* One straight part of a road, with the places where others join it. */
struct road_leg {
    struct leg leg;
    struct points stops;
};

/* Until the nodes are numbered, a link is two of `ends` running. */
static void link_add(struct arena *arena, struct points *ends, struct point from,
                     struct point to)
{
    if (!point_equals(from, to)) {
        *ARENA_PUSH(arena, ends->items, ends->count) = from;
        *ARENA_PUSH(arena, ends->items, ends->count) = to;
    }
}

static int point_compare(const void *a, const void *b)
{
    return point_order(*(const struct point *)a, *(const struct point *)b);
}

static int32_t step_start(const struct road_network *network, int32_t step)
{
    return network->links[step / 2].ends[step % 2];
}

static int32_t step_end(const struct road_network *network, int32_t step)
{
    return network->links[step / 2].ends[1 - step % 2];
}

static void index_steps(struct arena *arena, struct road_network *network)
{
    const int32_t count = 2 * network->link_count;
    int32_t *first = ARENA_ARRAY(arena, int32_t, network->node_count + 1);
    int32_t *steps = ARENA_ARRAY(arena, int32_t, count);
    for (int32_t step = 0; step < count; step++) {
        first[step_start(network, step)]++;
    }
    for (int32_t node = 1; node <= network->node_count; node++) {
        first[node] += first[node - 1];
    }
    for (int32_t step = 0; step < count; step++) {
        steps[--first[step_start(network, step)]] = step;
    }
    network->first_step = first;
    network->steps = steps;
}

static void index_islands(struct arena *arena, struct road_network *network)
{
    int32_t *islands = ARENA_ARRAY(arena, int32_t, network->node_count);
    int32_t *waiting = ARENA_ARRAY(arena, int32_t, network->node_count);
    for (int32_t seed = 0; seed < network->node_count; seed++) {
        int32_t count = 0;
        if (islands[seed] == 0) {
            islands[seed] = seed + 1;
            waiting[count++] = seed;
        }
        while (count > 0) {
            const int32_t node = waiting[--count];
            for (int32_t i = network->first_step[node];
                 i < network->first_step[node + 1]; i++) {
                const int32_t next = step_end(network, network->steps[i]);
                if (islands[next] == 0) {
                    islands[next] = seed + 1;
                    waiting[count++] = next;
                }
            }
        }
    }
    network->islands = islands;
}

static int32_t run_count(const struct road_network *network)
{
    return (network->link_count + RUN_LINKS - 1) / RUN_LINKS;
}

static void index_runs(struct arena *arena, struct road_network *network)
{
    struct box *runs = ARENA_ARRAY(arena, struct box, run_count(network));
    for (int32_t step = 0; step < 2 * network->link_count; step++) {
        const struct point at = network->nodes[step_start(network, step)];
        struct box *run = &runs[step / 2 / RUN_LINKS];
        *run = step % (2 * RUN_LINKS) == 0 ? box_around(at, 0) : box_with(*run, at);
    }
    network->runs = runs;
}

static struct road_network network_of(struct arena *arena, struct points ends)
{
    struct road_network network = {
        .nodes = arena_copy(arena, ends.items, (size_t)ends.count, sizeof *ends.items),
        .links = ARENA_ARRAY(arena, struct road_link, ends.count / 2),
        .link_count = ends.count / 2};
    struct point *nodes = network.nodes;
    qsort(nodes, (size_t)ends.count, sizeof *nodes, point_compare);
    for (int32_t i = 0; i < ends.count; i++) {
        if (i == 0 || !point_equals(nodes[i], nodes[network.node_count - 1])) {
            nodes[network.node_count++] = nodes[i];
        }
    }
    for (int32_t i = 0; i < ends.count; i++) {
        const struct point *node =
            bsearch(&ends.items[i], nodes, (size_t)network.node_count, sizeof *nodes,
                    point_compare);
        struct road_link *link = &network.links[i / 2];
        link->ends[i % 2] = (int32_t)(node - nodes);
        if (i % 2 == 1) {
            link->length = distance_between(ends.items[i - 1], ends.items[i]);
        }
    }
    index_steps(arena, &network);
    index_islands(arena, &network);
    index_runs(arena, &network);
    return network;
}

/* Keeps the stops in order along the reach. */
static void stop_add(struct arena *arena, struct road_leg *reach, struct point at)
{
    struct points *stops = &reach->stops;
    const int64_t along = distance_squared(reach->leg.from, at);
    struct point *slot = ARENA_PUSH(arena, stops->items, stops->count);
    for (; slot > stops->items && distance_squared(reach->leg.from, slot[-1]) > along;
         slot--) {
        slot[0] = slot[-1];
    }
    *slot = at;
}

static void join_end(struct arena *arena, struct points *ends, struct point end,
                     struct road_leg *reach)
{
    const struct point nearest = segment_nearest(reach->leg.from, reach->leg.to, end);
    if (within(end, nearest, ground_standard(TERRAIN_ROAD).half_width)) {
        stop_add(arena, reach, nearest);
        link_add(arena, ends, end, nearest);
    }
}

static void join_reaches(struct arena *arena, struct points *ends, struct road_leg *a,
                         struct road_leg *b)
{
    if (point_equals(a->leg.to, b->leg.from) ||
        !boxes_meet(box_grown(box_of(a->leg.from, a->leg.to), INCH),
                    box_of(b->leg.from, b->leg.to))) {
        return;
    }
    const int32_t crossing = leg_crossing(a->leg, b->leg.from, b->leg.to);
    if (crossing >= 0) {
        stop_add(arena, a, leg_point(a->leg, crossing));
        stop_add(arena, b, leg_point(a->leg, crossing));
        return;
    }
    join_end(arena, ends, a->leg.from, b);
    join_end(arena, ends, a->leg.to, b);
    join_end(arena, ends, b->leg.from, a);
    join_end(arena, ends, b->leg.to, a);
}

struct road_network roads_join(struct arena *arena, const struct terrain *terrain,
                               int32_t count)
{
    struct points ends = {0};
    struct road_leg *reaches = NULL;
    int32_t reach_count = 0;
    for (const struct terrain *piece = terrain; count-- > 0; piece++) {
        const bool is_road = piece->kind == TERRAIN_ROAD && piece->is_line;
        for (int32_t i = 1; is_road && i < piece->outline.count; i++) {
            ARENA_PUSH(arena, reaches, reach_count)->leg =
                leg_between(piece->outline.points[i - 1], piece->outline.points[i]);
        }
    }
    for (int32_t i = 0; i < reach_count; i++) {
        struct road_leg *reach = &reaches[i];
        for (int32_t later = i + 1; later < reach_count; later++) {
            join_reaches(arena, &ends, reach, &reaches[later]);
        }
        struct point from = reach->leg.from;
        for (int32_t stop = 0; stop < reach->stops.count; stop++) {
            link_add(arena, &ends, from, reach->stops.items[stop]);
            from = reach->stops.items[stop];
        }
        link_add(arena, &ends, from, reach->leg.to);
    }
    return network_of(arena, ends);
}

bool roads_exist(const struct board *board)
{
    return board->terrain_index->roads.link_count > 0;
}

/* A place on the network. */
struct gate {
    const struct road_link *link;
    struct point at;
};

/* For each node, the way to it from a gate. */
struct way {
    int32_t search; /* the rest holds only during that one */
    int32_t length;
    int32_t previous; /* NONE: straight from the gate */
    int64_t rank;     /* see rank_after */
};

/* Shared by the searches of one route. */
struct road_search {
    const struct road_network *network;
    struct way *ways;
    struct queue queue;
    int32_t number;
    int64_t work; /* left */
};

/* The nearest link so far. */
struct gate_search {
    struct point to;
    int32_t island; /* or NONE for any */
    struct gate best;
    int64_t least; /* squared */
};

static void gate_try_run(struct road_search *search, struct gate_search *near,
                         int32_t run)
{
    const struct road_network *network = search->network;
    const int32_t end = lesser(network->link_count, (run + 1) * RUN_LINKS);
    search->work -= (end - run * RUN_LINKS) / 4;
    for (int32_t i = run * RUN_LINKS; i < end; i++) {
        const struct road_link *link = &network->links[i];
        const struct point at = segment_nearest(
            network->nodes[link->ends[0]], network->nodes[link->ends[1]], near->to);
        const int64_t squared = distance_squared(at, near->to);
        if ((near->island == NONE || network->islands[link->ends[0]] == near->island) &&
            (squared < near->least ||
             (squared == near->least && link < near->best.link))) {
            near->least = squared;
            near->best = (struct gate){link, at};
        }
    }
}

static int64_t squared_to_run(const struct road_network *network, int32_t run,
                              struct point to)
{
    return distance_squared(to, box_nearest(network->runs[run], to));
}

/* The likeliest run goes first, and rules out most of the others. */
static struct gate gate_nearest(struct road_search *search, struct point to,
                                int32_t island)
{
    const struct road_network *network = search->network;
    struct gate_search near = {to, island, {network->links, to}, INT64_MAX};
    int32_t likeliest = 0;
    int64_t least = INT64_MAX;
    for (int32_t run = 0; run < run_count(network); run++) {
        if (squared_to_run(network, run, to) < least) {
            least = squared_to_run(network, run, to);
            likeliest = run;
        }
    }
    search->work -= run_count(network) / LOOKS_PER_WORK;
    gate_try_run(search, &near, likeliest);
    for (int32_t run = 0; run < run_count(network); run++) {
        if (run != likeliest && squared_to_run(network, run, to) <= near.least) {
            gate_try_run(search, &near, run);
        }
    }
    return near.best;
}

static struct way *way_to(const struct road_search *search, int32_t node)
{
    struct way *way = &search->ways[node];
    if (way->search != search->number) {
        *way = (struct way){search->number, UNREACHED, NONE, 0};
    }
    return way;
}

/* Stored games depend on which of two equal ways is taken. It is the one that would be
 * found first by going through the links again and again, taking in turn the next from
 * the front forward and the next from the back backward. A rank is a time in that
 * sweep, and this is the first after `rank` at which it takes `step`. */
static int64_t rank_after(const struct road_network *network, int64_t rank,
                          int32_t step)
{
    const int32_t period = 2 * network->link_count;
    const int32_t slot = step % 2 == 0 ? step + 1 : period - step + 1;
    const int64_t same_sweep = rank - rank % period + slot % period;
    return same_sweep > rank ? same_sweep : same_sweep + period;
}

static void way_offer(struct road_search *search, int32_t node, struct way offer,
                      struct point goal)
{
    struct way *way = way_to(search, node);
    if (offer.length < way->length) {
        const int32_t left = distance_between(search->network->nodes[node], goal);
        queue_add(&search->queue,
                  (struct queued){offer.length + left, offer.length, node, NONE});
    }
    if (offer.length < way->length ||
        (offer.length == way->length && offer.rank < way->rank)) {
        *way = offer;
    }
}

/* A*. Gives the end of the exit's link by which the way arrives. */
static int32_t ways_find(struct road_search *search, struct gate entry,
                         struct gate exit)
{
    const struct road_network *network = search->network;
    search->number++;
    search->queue.count = 0;
    for (int32_t end = 0; end < 2; end++) {
        const int32_t node = entry.link->ends[end];
        const int32_t length = distance_between(entry.at, network->nodes[node]);
        way_offer(search, node, (struct way){search->number, length, NONE, 0}, exit.at);
    }
    int32_t arrival = NONE;
    int32_t shortest = UNREACHED;
    while (search->queue.count > 0 && search->queue.items[0].estimate <= shortest) {
        const struct queued next = queue_take(&search->queue);
        const struct way way = *way_to(search, next.node);
        search->work--;
        if (next.cost > way.length) {
            continue;
        }
        if (next.node == exit.link->ends[0] ||
            (next.node == exit.link->ends[1] && arrival == NONE)) {
            arrival = next.node;
            shortest = next.estimate;
        }
        for (int32_t i = network->first_step[next.node];
             i < network->first_step[next.node + 1]; i++) {
            const int32_t step = network->steps[i];
            way_offer(search, step_end(network, step),
                      (struct way){search->number,
                                   way.length + network->links[step / 2].length,
                                   next.node, rank_after(network, way.rank, step)},
                      exit.at);
        }
    }
    return arrival;
}

static void route_add(struct arena *arena, struct points *route, struct point at)
{
    if (route->count == 0 || !point_equals(route->items[route->count - 1], at)) {
        *ARENA_PUSH(arena, route->items, route->count) = at;
    }
}

/* The way is known from its end, so it is turned about first. */
static void route_add_way(struct arena *arena, struct points *route,
                          struct road_search *search, int32_t arrival)
{
    int32_t first = NONE;
    for (int32_t node = arrival; node != NONE;) {
        const int32_t previous = search->ways[node].previous;
        search->ways[node].previous = first;
        first = node;
        node = previous;
    }
    for (int32_t node = first; node != NONE; node = search->ways[node].previous) {
        route_add(arena, route, search->network->nodes[node]);
    }
}

static void route_add_roads(struct arena *arena, struct points *route,
                            struct road_search *search, struct point from,
                            struct point to)
{
    const struct gate entry = gate_nearest(search, from, NONE);
    const struct gate exit =
        gate_nearest(search, to, search->network->islands[entry.link->ends[0]]);
    if (point_equals(entry.at, exit.at)) {
        return;
    }
    route_add(arena, route, entry.at);
    if (entry.link != exit.link) {
        route_add_way(arena, route, search, ways_find(search, entry, exit));
    }
    route_add(arena, route, exit.at);
}

struct path route_by_road_within(struct arena *arena, const struct board *board,
                                 struct point start, struct path places, int64_t *work)
{
    const struct road_network *network = &board->terrain_index->roads;
    if (*work < 0) {
        return (struct path){0};
    }
    struct arena *scratch = arena_new();
    struct road_search search = {
        .network = network,
        .ways = ARENA_ARRAY(scratch, struct way, network->node_count),
        .queue = {.arena = scratch},
        .work = *work - network->node_count / (2 * LOOKS_PER_WORK)};
    struct points route = {0};
    route_add(arena, &route, start);
    for (int32_t i = 0; i < places.count && search.work >= 0; i++) {
        route_add_roads(arena, &route, &search, i == 0 ? start : places.points[i - 1],
                        places.points[i]);
        route_add(arena, &route, places.points[i]);
    }
    arena_free(scratch);
    *work = search.work;
    return (struct path){route.items, search.work < 0 ? 0 : route.count};
}

struct path route_through(struct arena *arena, const struct board *board,
                          struct point start, struct path places, bool by_road)
{
    if (by_road && roads_exist(board)) {
        int64_t work = INT64_MAX;
        return route_by_road_within(arena, board, start, places, &work);
    }
    struct points route = {0};
    route_add(arena, &route, start);
    for (int32_t i = 0; i < places.count; i++) {
        route_add(arena, &route, places.points[i]);
    }
    return (struct path){route.items, route.count};
}
