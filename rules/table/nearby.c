#include "rules/table/nearby.h"

#include <stdlib.h>

#include "rules/model/fog.h"

enum { FIRST_LOOK = 6 * INCH };

/* No two places on the table are farther apart than this. */
static int32_t reach_on_table(const struct board *board, int32_t reach)
{
    return lesser(reach, board->scenario->size.x + board->scenario->size.y);
}

/* Where a search is made from: a unit's stands, or else one place. */
struct origin {
    int32_t unit;
    struct box bounds;
    bool spotted_only;
    bool blockers_only;
    bool flies;
};

static int64_t squared_from(const struct board *board, const struct origin *origin,
                            struct point at)
{
    const struct point from =
        origin->unit == NONE
            ? origin->bounds.low
            : board->stands[unit_nearest_stand(board, origin->unit, at)].at;
    return distance_squared(from, at);
}

/* Never more than squared_from, and much quicker. */
static int64_t squared_from_box(struct box box, struct point at)
{
    return distance_squared(at, box_nearest(box, at));
}

static int32_t stand_in_reach(const struct board *board, int32_t side,
                              const struct origin *origin, int32_t reach)
{
    int32_t best = NONE;
    int64_t least = (int64_t)reach * reach;
    struct sweep sweep = sweep_begin(board, side, box_grown(origin->bounds, reach));
    for (int32_t i = sweep_next(&sweep); i != NONE; i = sweep_next(&sweep)) {
        if (squared_from_box(origin->bounds, board->stands[i].at) > least ||
            (origin->spotted_only && !stand_spotted(board, i)) ||
            (origin->blockers_only && !stand_blocks(board, i, origin->flies))) {
            continue;
        }
        const int64_t squared = squared_from(board, origin, board->stands[i].at);
        if (squared < least || (squared == least && (best == NONE || i < best))) {
            least = squared;
            best = i;
        }
    }
    return best;
}

/* Looks ever wider, so that the work depends on how far the nearest is. */
static int32_t stand_nearest_to(const struct board *board, int32_t side,
                                const struct origin *origin, int32_t reach)
{
    reach = reach_on_table(board, reach);
    for (int32_t look = FIRST_LOOK; look < reach / 2; look *= 2) {
        const int32_t stand = stand_in_reach(board, side, origin, look);
        if (stand != NONE) {
            return stand;
        }
    }
    return reach < 0 ? NONE : stand_in_reach(board, side, origin, reach);
}

static int32_t marker_nearest_to(const struct board *board, int32_t side,
                                 const struct origin *origin, int32_t reach)
{
    int32_t best = NONE;
    int64_t beyond = reach < 0 ? 0 : (int64_t)reach * reach + 1;
    for (int32_t i = 0; i < board->marker_count; i++) {
        const struct marker *marker = &board->markers[i];
        if (marker->side == side && marker->state == MARKER_ON_TABLE &&
            squared_from(board, origin, marker->at) < beyond) {
            beyond = squared_from(board, origin, marker->at);
            best = i;
        }
    }
    return best;
}

int32_t nearest_stand(const struct board *board, int32_t side, struct point at,
                      int32_t reach)
{
    return stand_nearest_to(board, side,
                            &(struct origin){.unit = NONE, .bounds = {at, at}}, reach);
}

bool others_within(const struct board *board, int32_t unit, struct point at,
                   int32_t reach)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        struct sweep sweep = sweep_begin(board, side, box_around(at, reach));
        for (int32_t i = sweep_next(&sweep); i != NONE; i = sweep_next(&sweep)) {
            if (board->stands[i].unit != unit &&
                within(at, board->stands[i].at, reach)) {
                return true;
            }
        }
    }
    return false;
}

static struct neighbour neighbour_at(const struct board *board,
                                     const struct origin *origin, struct ref ref,
                                     struct point at)
{
    const int64_t squared = squared_from(board, origin, at);
    const int64_t root = square_root(squared);
    return (struct neighbour){ref, at,
                              (int32_t)(root * root < squared ? root + 1 : root)};
}

static struct neighbour enemy_nearest(const struct board *board, struct ref subject,
                                      int32_t reach, bool blockers_only)
{
    const int32_t enemy = other_side(subject_side(board, subject));
    struct origin origin = {.unit = NONE,
                            .bounds = box_around(subject_place(board, subject), 0),
                            .spotted_only = true,
                            .blockers_only = blockers_only,
                            .flies = blockers_only && subject_flies(board, subject)};
    if (subject.kind == REF_UNIT && unit_on_table(board, subject.index)) {
        origin.unit = subject.index;
        origin.bounds = unit_bounds(board, subject.index);
    }
    struct neighbour nearest = {0};
    const int32_t stand = stand_nearest_to(board, enemy, &origin, reach);
    if (stand != NONE) {
        nearest = neighbour_at(board, &origin, unit_ref(board->stands[stand].unit),
                               board->stands[stand].at);
        reach = nearest.distance - 1;
    }
    const int32_t marker = marker_nearest_to(board, enemy, &origin, reach);
    return marker == NONE ? nearest
                          : neighbour_at(board, &origin, ref_to(REF_MARKER, marker),
                                         board->markers[marker].at);
}

struct neighbour nearest_enemy(const struct board *board, struct ref subject,
                               int32_t reach)
{
    return enemy_nearest(board, subject, reach, false);
}

struct neighbour nearest_blocker(const struct board *board, struct ref subject,
                                 int32_t reach)
{
    return enemy_nearest(board, subject, reach, true);
}

static int index_compare(const void *a, const void *b)
{
    return *(const int32_t *)a - *(const int32_t *)b;
}

static struct index_list stands_about(struct arena *arena, const struct board *board,
                                      int32_t side, const struct origin *origin,
                                      int32_t reach)
{
    struct index_list list = {0};
    reach = reach_on_table(board, reach);
    const int64_t most = (int64_t)reach * reach;
    struct sweep sweep = sweep_begin(board, side, box_grown(origin->bounds, reach));
    for (int32_t i = sweep_next(&sweep); i != NONE; i = sweep_next(&sweep)) {
        const struct point at = board->stands[i].at;
        if (squared_from_box(origin->bounds, at) <= most &&
            (!origin->spotted_only || stand_spotted(board, i)) &&
            (origin->unit == NONE || squared_from(board, origin, at) <= most)) {
            *ARENA_PUSH(arena, list.items, list.count) = i;
        }
    }
    if (list.count > 1) {
        qsort(list.items, (size_t)list.count, sizeof *list.items, index_compare);
    }
    return list;
}

struct index_list stands_in_box(struct arena *arena, const struct board *board,
                                int32_t side, struct box box)
{
    return stands_about(arena, board, side,
                        &(struct origin){.unit = NONE, .bounds = box}, 0);
}

struct index_list enemies_within(struct arena *arena, const struct board *board,
                                 int32_t unit, int32_t reach)
{
    if (!unit_on_table(board, unit)) {
        return (struct index_list){0};
    }
    const struct origin origin = {
        .unit = unit, .bounds = unit_bounds(board, unit), .spotted_only = true};
    const struct index_list stands =
        stands_about(arena, board, other_side(board->units[unit].side), &origin, reach);
    struct index_list units = {stands.items, 0};
    for (int32_t i = 0; i < stands.count; i++) {
        const int32_t owner = board->stands[stands.items[i]].unit;
        if (units.count == 0 || units.items[units.count - 1] != owner) {
            units.items[units.count++] = owner;
        }
    }
    return units;
}
