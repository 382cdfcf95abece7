/* The regions that matter just now, as shapes for a map. */
#include "rules/engine/zones.h"
#include "rules/set_up/forces.h"
#include "rules/set_up/reserves.h"
#include "rules/set_up/set_up.h"
#include "rules/model/fog.h"

const char *zone_name(enum zone_kind kind)
{
    static const char *const NAMES[] = {
#define X(constant, name) name,
        ALL_ZONES(X)
#undef X
    };
    return NAMES[kind];
}

struct chart {
    struct arena *arena;
    const struct board *board;
    struct zone_list zones;
};

/* A box with a margin has round corners; this cuts them just inside the curve. */
static struct path region_outline(const struct chart *chart,
                                  const struct region *region)
{
    static const struct point CURVE[] = {{1000, 0}, {866, 499}, {499, 866}, {0, 1000}};
    if (region->margin == 0) {
        return box_outline(chart->arena, region_bounds(chart->board, region));
    }
    const struct path corners = box_outline(chart->arena, region->box);
    struct point *points = NULL;
    int32_t count = 0;
    for (int32_t corner = 0; corner < corners.count; corner++) {
        for (size_t i = 0; i < COUNT_OF(CURVE); i++) {
            struct point out = {-CURVE[i].x * region->margin / 1000,
                                -CURVE[i].y * region->margin / 1000};
            for (int32_t quarter = 0; quarter < corner; quarter++) {
                out = (struct point){-out.y, out.x};
            }
            *ARENA_PUSH(chart->arena, points, count) =
                box_nearest(region_bounds(chart->board, region),
                            point_plus(corners.points[corner], out));
        }
    }
    return (struct path){points, count};
}

static void add(struct chart *chart, struct zone zone, struct region region)
{
    if (region.marked == 0) {
        zone.shape = region_outline(chart, &region);
        *ARENA_PUSH(chart->arena, chart->zones.items, chart->zones.count) = zone;
    }
    for (uint32_t i = 0; i < AREA_LIMIT; i++) {
        if ((region.marked >> i & 1U) != 0) {
            zone.shape = region.areas[i].shape;
            *ARENA_PUSH(chart->arena, chart->zones.items, chart->zones.count) = zone;
        }
    }
}

static struct zone zone_of(enum zone_kind kind, int32_t side, int32_t seat,
                           int32_t clearance)
{
    return (struct zone){
        .kind = kind, .side = side, .seat = seat, .clearance = clearance};
}

static void add_objective_areas(struct chart *chart, int32_t side)
{
    const struct board *board = chart->board;
    struct region all = {0};
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (!board->objectives[i].placed && objective_placer(board, i) == side) {
            const uint64_t marked = all.marked;
            all = objective_region(board, i);
            all.marked |= marked;
        }
    }
    add(chart, zone_of(ZONE_OBJECTIVES, side, NONE, 0), all);
}

/* One for each edge at which the seat has a unit coming on. */
static void add_entries(struct chart *chart, int32_t side, int32_t seat)
{
    const struct board *board = chart->board;
    bool is_shown[WEST + 1] = {false};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (seat_owns(board, seat, unit) && reserve_may_choose_entry(board, unit) &&
            !is_shown[unit_entry_edge(board, unit)]) {
            is_shown[unit_entry_edge(board, unit)] = true;
            add(chart, zone_of(ZONE_ENTRY, side, seat, 0), entry_region(board, unit));
        }
    }
}

static bool waits_to_deploy(const struct board *board, int32_t side, bool in_hiding)
{
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *it = &board->units[unit];
        if (it->side == side && it->presence == PRESENCE_UNPLACED &&
            unit_sets_up_hiding(board, unit) == in_hiding) {
            return true;
        }
    }
    return false;
}

static void add_for_movers(struct chart *chart, int32_t side)
{
    const struct board *board = chart->board;
    const struct side *it = &board->scenario->sides[side];
    const bool deploys = set_up_includes(board, TASK_DEPLOY);
    for (int32_t seat = it->first_seat; seat < it->first_seat + it->seat_count;
         seat++) {
        if (deploys && side_defends(board, side)) {
            add(chart, zone_of(ZONE_DEPLOYMENT, side, seat, 0),
                seat_deployment(board, seat));
        }
        add_entries(chart, side, seat);
    }
    if (deploys && waits_to_deploy(board, side, true)) {
        add(chart, zone_of(ZONE_HIDING, side, NONE, 0), marker_region(board, side));
    }
    if (deploys && !side_defends(board, side) && waits_to_deploy(board, side, false)) {
        add(chart, zone_of(ZONE_DEPLOYMENT, side, NONE, 0),
            side_deployment(board, side));
    } else if (set_up_includes(board, TASK_WORKS) && !side_defends(board, side)) {
        add(chart, zone_of(ZONE_WORKS, side, NONE, 0), side_deployment(board, side));
    }
    if (set_up_includes(board, TASK_OBJECTIVES)) {
        add_objective_areas(chart, side);
    }
    if (set_up_includes(board, TASK_MARKERS)) {
        add(chart,
            zone_of(ZONE_MARKERS, side, NONE, board_numbers(board)->marker_clearance),
            marker_region(board, side));
    }
}

static void add_fortunes(struct chart *chart)
{
    const struct board *board = chart->board;
    if (board->mission.fortune_at.kind == REF_OBJECTIVE) {
        add(chart, zone_of(ZONE_FORTUNE, NONE, NONE, 0),
            fortune_region(board, board->mission.fortune_at.index));
    }
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        const struct offer offer = board->mission.offers[board->to_move][slot];
        if (offer.kind != OFFER_NONE) {
            add(chart,
                zone_of(offer.kind == OFFER_ADVICE ? ZONE_REDEPLOY : ZONE_RESTORE,
                        board->to_move, NONE, board_numbers(board)->fortune_clearance),
                offer_region(board, offer));
        }
    }
}

struct zone_list zones_shown(struct arena *arena, const struct board *board)
{
    struct chart chart = {.arena = arena, .board = board};
    if (mission_of(board)->has_goal && !set_up_includes(board, TASK_EDGE)) {
        add(&chart, zone_of(ZONE_GOAL, other_side(board->mission.first), NONE, 0),
            goal_region(board));
    }
    if (board->phase != PHASE_OVER) {
        add_for_movers(&chart, board->to_move);
        add_fortunes(&chart);
    }
    return chart.zones;
}
