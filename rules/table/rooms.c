#include "rules/table/rooms.h"

#include <stdlib.h>

#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/nearby.h"

enum { TIGHTEST_PITCH = INCH / 4, WALL_THICKNESS = INCH / 8 };

/* Rooms are the places of a square grid through the goal. */
struct floor_plan {
    const struct board *board;
    const struct room_search *search;
    int32_t pitch;
    int32_t allowance;
    int32_t taken_count;
    struct point taken[LIMIT_UNIT_STANDS];
};

static bool is_free_room(const struct floor_plan *plan, struct point at)
{
    const struct terrain *building = &plan->board->terrain[plan->search->building];
    /* The smallest of huts has floors enough for everyone. */
    for (int32_t i = 0; plan->pitch > TIGHTEST_PITCH && i < plan->taken_count; i++) {
        if (point_equals(at, plan->taken[i])) {
            return false;
        }
    }
    return terrain_covers(building, at) && ground_on_table(plan->board, at) &&
           !within(at, shape_nearest(building->outline, at), plan->pitch / 2 - 1) &&
           !others_within(plan->board, plan->search->unit, at, STAND_SPACING);
}

/* The first line of the grid through `origin` that is not below `low`. */
static int32_t first_line(int32_t origin, int32_t low, int32_t pitch)
{
    return low + ((origin - low) % pitch + pitch) % pitch;
}

static bool room_for(struct floor_plan *plan, struct point start, struct point *room)
{
    const struct point goal = plan->search->goal;
    const struct box walls = plan->board->terrain[plan->search->building].bounds;
    const struct box reach = box_around(start, plan->allowance);
    const struct point low = box_nearest(walls, reach.low);
    const struct point high = box_nearest(walls, reach.high);
    int64_t least = INT64_MAX;
    for (int32_t y = first_line(goal.y, low.y, plan->pitch); y <= high.y;
         y += plan->pitch) {
        for (int32_t x = first_line(goal.x, low.x, plan->pitch); x <= high.x;
             x += plan->pitch) {
            const struct point at = {x, y};
            if (distance_squared(at, goal) < least &&
                within(start, at, plan->allowance) && is_free_room(plan, at)) {
                least = distance_squared(at, goal);
                *room = at;
            }
        }
    }
    if (least != INT64_MAX) {
        plan->taken[plan->taken_count++] = *room;
    }
    return least != INT64_MAX;
}

/* Those with farthest to go choose first, since they have least choice. */
static bool rooms_allot(struct floor_plan plan, struct layout *layout)
{
    const struct point *starts = plan.search->starts;
    const struct point goal = plan.search->goal;
    bool housed[LIMIT_UNIT_STANDS] = {0};
    while (plan.taken_count < layout->count) {
        int32_t next = NONE;
        for (int32_t i = 0; i < layout->count; i++) {
            if (!housed[i] &&
                (next == NONE || distance_squared(starts[i], goal) >
                                     distance_squared(starts[next], goal))) {
                next = i;
            }
        }
        housed[next] = true;
        if (!room_for(&plan, starts[next], &layout->places[next])) {
            return false;
        }
    }
    return true;
}

static void rooms_occupy(struct board *board, const struct room_search *search,
                         const struct layout *layout)
{
    unit_put(board, search->unit, layout);
    struct unit *unit = &board->units[search->unit];
    const struct box bounds = unit_bounds(board, search->unit);
    const struct point middle = point_between(bounds.low, bounds.high);
    unit->at = terrain_covers(&board->terrain[search->building], middle)
                   ? middle
                   : board->stands[unit_nearest_stand(board, search->unit, middle)].at;
    unit->garrison = search->building;
}

bool rooms_take(struct board *board, const struct room_search *search)
{
    static const int32_t pitches[] = {STAND_INTERVAL, STAND_SPACING, INCH / 2,
                                      TIGHTEST_PITCH};
    struct layout layout = {.facing = board->units[search->unit].facing,
                            .count = unit_stands_left(board, search->unit)};
    for (size_t i = 0; i < COUNT_OF(pitches); i++) {
        struct floor_plan plan = {.board = board,
                                  .search = search,
                                  .pitch = pitches[i],
                                  .allowance = search->allowance};
        if (rooms_allot(plan, &layout)) {
            rooms_occupy(board, search, &layout);
            return true;
        }
        /* Only want of space is a reason to crowd, not want of time. */
        plan.allowance *= 2;
        if (plan.pitch <= STAND_SPACING && rooms_allot(plan, &layout)) {
            return false;
        }
    }
    return false;
}

struct point rooms_door(const struct terrain *building, enum compass side,
                        struct point from)
{
    const struct path outline = building->outline;
    const struct point out = compass_step(side);
    struct point door = shape_nearest(outline, from);
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < outline.count; i++) {
        const struct point a = outline.points[i];
        const struct point b = outline.points[(i + 1) % outline.count];
        const struct point middle = point_between(a, b);
        const struct point along = point_minus(b, a);
        const struct point nearest = segment_nearest(a, b, from);
        const bool faces =
            llabs(cross_product(along, out)) >= llabs(dot_product(along, out)) &&
            !terrain_covers(building, point_toward(middle, point_plus(middle, out),
                                                   WALL_THICKNESS));
        if (faces && distance_squared(from, nearest) < least) {
            least = distance_squared(from, nearest);
            door = nearest;
        }
    }
    return door;
}
