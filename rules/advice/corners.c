#include "rules/advice/corners.h"

#include "rules/advice/effort.h"
#include "rules/set_up/region.h"
#include "rules/table/ground.h"
#include "rules/table/terrain_index.h"

enum { CLEARANCE = INCH / 4 };

struct corner_search {
    struct arena *arena;
    const struct board *board;
    int64_t *work;
    struct corner_list found;
};

static struct point scaled(struct point step, int64_t times, int64_t over)
{
    return (struct point){(int32_t)divide_rounded(step.x * times, over),
                          (int32_t)divide_rounded(step.y * times, over)};
}

struct point corner_widened(const struct board *board, struct corner corner,
                            int32_t inches)
{
    return place_rounded(
        board,
        point_plus(corner.at, scaled(corner.outward, inches * INCH - CLEARANCE, INCH)));
}

/* `margin` is how far the obstacle reaches beyond `point`. */
static void add_corner(struct corner_search *search, struct point point,
                       struct point outward, int32_t margin)
{
    const struct board *board = search->board;
    const struct point at = place_in_tenths(
        board, point_plus(point, scaled(outward, margin + CLEARANCE, INCH)));
    if (*search->work >= 0 &&
        effort_spend(search->work, effort_of_line(board, at, at, KINDS_ALL)) &&
        ground_passable(board, at)) {
        *ARENA_PUSH(search->arena, search->found.items, search->found.count) =
            (struct corner){at, outward};
    }
}

/* One corner outside a gentle bend, and two outside a sharp one or the end of a line.
 */
static void add_bend(struct corner_search *search, int32_t margin, struct point before,
                     struct point point, struct point after)
{
    const struct point in = direction_to(before, point);
    const struct point out = direction_to(point, after);
    const int64_t turn =
        cross_product(point_minus(point, before), point_minus(after, point));
    const int32_t hand = turn < 0 ? -1 : 1;
    const struct point first = {hand * in.y, -hand * in.x};
    const struct point second = {hand * out.y, -hand * out.x};
    const int64_t square = (int64_t)INCH * INCH;
    if (dot_product(in, out) < 0) {
        add_corner(search, point, point_plus(first, in), margin);
        add_corner(search, point, point_minus(second, out), margin);
    } else if (turn != 0) {
        add_corner(
            search, point,
            scaled(point_plus(first, second), square, square + dot_product(in, out)),
            margin);
    }
}

/* The nearest different point of the outline, going that way; NONE past a line's end.
 */
static int32_t neighbour_of(const struct terrain *piece, int32_t index, int32_t way)
{
    const struct path outline = piece->outline;
    for (int32_t gone = 1; gone < outline.count; gone++) {
        const int32_t next = index + way * gone;
        const int32_t wrapped = (next + outline.count) % outline.count;
        if (piece->is_line && next != wrapped) {
            break;
        }
        if (!point_equals(outline.points[wrapped], outline.points[index])) {
            return wrapped;
        }
    }
    return NONE;
}

static void add_obstacle(struct corner_search *search, const struct terrain *piece)
{
    const struct point *points = piece->outline.points;
    for (int32_t i = 0; i < piece->outline.count && *search->work >= 0; i++) {
        if (i > 0 && point_equals(points[i - 1], points[i])) {
            continue;
        }
        const int32_t before = neighbour_of(piece, i, -1);
        const int32_t after = neighbour_of(piece, i, 1);
        if (before != NONE || after != NONE) {
            add_bend(search, terrain_margin(piece),
                     points[before == NONE ? after : before], points[i],
                     points[after == NONE ? before : after]);
        }
    }
}

/* Where a straight piece of a crossing meets each bank, or ends between them. */
static void add_bridgeheads(struct corner_search *search, struct point from,
                            struct point to)
{
    const struct board *board = search->board;
    const uint32_t near = ground_kinds_near(board, from, to, KINDS_IMPASSABLE);
    if (near == 0 ||
        !effort_spend(search->work, effort_of_line(board, from, to, near))) {
        return;
    }
    const struct leg leg = leg_between(from, to);
    const struct point none = {0, 0};
    bool was_over = false;
    for (int32_t start = 0; start < leg.length;) {
        const struct stretch stretch = ground_stretch(board, leg, start, near);
        const bool is_over = stretch.kinds != 0;
        if (is_over != was_over) {
            const struct point outward =
                is_over ? direction_to(to, from) : direction_to(from, to);
            add_corner(search, leg_point(leg, start), start == 0 ? none : outward, 0);
        }
        was_over = is_over;
        start = stretch.end;
    }
    if (was_over) {
        add_corner(search, to, none, 0);
    }
}

/* A ford is entered by the middle of an edge or by an end. */
static void add_ford(struct corner_search *search, const struct terrain *piece)
{
    const struct path outline = piece->outline;
    const int32_t margin = terrain_margin(piece);
    const struct point none = {0, 0};
    if (!piece->is_line) {
        add_corner(search, shape_centre(outline), none, 0);
    }
    for (int32_t i = 1; i < outline.count + !piece->is_line; i++) {
        const struct point from = outline.points[i - 1];
        const struct point to = outline.points[i % outline.count];
        const struct point along = direction_to(from, to);
        const struct point aside = {along.y, -along.x};
        add_corner(search, point_between(from, to), aside, margin);
        add_corner(search, point_between(from, to), point_minus(none, aside), margin);
        if (piece->is_line) {
            add_corner(search, from, point_minus(none, along), 0);
            add_corner(search, to, along, 0);
        }
    }
}

struct corner_list corners_of(struct arena *arena, const struct board *board,
                              int64_t *work)
{
    struct corner_search search = {.arena = arena, .board = board};
    search.work = work;
    const struct road_network *roads = &board->terrain_index->roads;
    for (int32_t i = 0; i < roads->link_count && *work >= 0; i++) {
        const int32_t *ends = roads->links[i].ends;
        add_bridgeheads(&search, roads->nodes[ends[0]], roads->nodes[ends[1]]);
    }
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        if (terrain_is(piece, KINDS_IMPASSABLE | KINDS_MINED)) {
            add_obstacle(&search, piece);
        } else if (terrain_is(piece, KINDS_FORD)) {
            add_ford(&search, piece);
        }
    }
    return search.found;
}
