#include "rules/advice/order_ways.h"

#include "rules/combat/contact.h"
#include "rules/combat/garrison.h"
#include "rules/combat/walls.h"
#include "rules/model/unit.h"
#include "rules/movement/minefield.h"
#include "rules/movement/walk.h"
#include "rules/table/ground.h"
#include "rules/table/roads.h"
#include "rules/turn/target.h"
#include "rules/set_up/region.h"

enum {
    GUIDE_WORK = 40000000,
    ROAD_WORK = 600000,
    HALT_SLACK = INCH / 8,
    LEAST_BEND = INCH / 20
};

struct places {
    struct point *items;
    int32_t count;
};

struct guide guide_begin(struct arena *arena, const struct view *view)
{
    return (struct guide){
        .view = view,
        .finder = {.arena = arena, .board = &view->game.board, .work = GUIDE_WORK},
        .road_work = ROAD_WORK};
}

static void places_add(struct arena *arena, struct places *places, struct path more)
{
    for (int32_t i = 0; i < more.count; i++) {
        *ARENA_PUSH(arena, places->items, places->count) = more.points[i];
    }
}

/* Without the points that lie on a straight line between their neighbours. */
static struct path bends_of(struct arena *arena, struct path path)
{
    struct places kept = {0};
    for (int32_t i = 0; i < path.count; i++) {
        const struct point at = path.points[i];
        if (i == 0 || i == path.count - 1 ||
            !within(at,
                    segment_nearest(kept.items[kept.count - 1], path.points[i + 1], at),
                    LEAST_BEND)) {
            *ARENA_PUSH(arena, kept.items, kept.count) = at;
        }
    }
    return (struct path){kept.items, kept.count};
}

/* False if it is not on the table. A passenger sets out from its transport. */
static bool start_of(const struct board *board, struct ref subject, struct point *start)
{
    if (subject.kind == REF_MARKER) {
        *start = board->markers[subject.index].at;
        return board->markers[subject.index].state == MARKER_ON_TABLE;
    }
    const struct unit *unit = &board->units[subject.index];
    const bool rides = unit->presence == PRESENCE_MOUNTED;
    *start = rides ? board->units[unit->transport].at : unit->at;
    return rides || (unit->presence == PRESENCE_ON_TABLE && unit->garrison == NONE);
}

/* Gives the kind of the worst leg, and with WAY_NONE fills in `refusal`. */
static enum way_kind places_guide(struct guide *guide, struct way_request request,
                                  struct path *places, struct verdict *refusal)
{
    struct arena *arena = guide->finder.arena;
    struct places all = {0};
    enum way_kind kind = WAY_STRAIGHT;
    for (int32_t i = 0; i < places->count; i++) {
        request.to = places->points[i];
        if (!ground_on_table(guide->finder.board, request.to)) {
            return WAY_STRAIGHT; /* the engine refuses it */
        }
        const struct way_found way = way_find(&guide->finder, &request);
        if (way.kind == WAY_NONE) {
            if (i == 0 && distance_between(request.from, way.end) < LEAST_MOVE) {
                return WAY_STRAIGHT; /* it is at the obstacle already, so this is no
                                        move */
            }
            *refusal = (struct verdict){
                .reason = REASON_NO_WAY, .target = way.obstacle, .at = request.to};
            return WAY_NONE;
        }
        const bool is_cut_short =
            i + 1 < places->count && !point_equals(way.end, request.to);
        request.from =
            is_cut_short ? place_in_tenths(guide->finder.board, way.end) : request.to;
        kind = way.kind == WAY_ROUND || is_cut_short ? WAY_ROUND : kind;
        places_add(arena, &all, way.turns);
        places_add(arena, &all, (struct path){&request.from, 1});
        if (way.kind == WAY_TOO_HARD ||
            (kind == WAY_ROUND && all.count > LIMIT_WAYPOINTS)) {
            guide->unguided++;
            return WAY_TOO_HARD;
        }
    }
    if (kind == WAY_ROUND) {
        *places = (struct path){all.items, all.count};
    }
    return kind;
}

static struct path roads_of(struct guide *guide, const struct order *order,
                            struct point start)
{
    return route_by_road_within(guide->finder.arena, guide->finder.board, start,
                                order->places, &guide->road_work);
}

static struct verdict guide_move(struct guide *guide, struct order *order,
                                 struct point start)
{
    struct verdict refusal = {0};
    struct path places = order->places;
    if (order->by_road && roads_exist(guide->finder.board)) {
        const struct path roads =
            bends_of(guide->finder.arena, roads_of(guide, order, start));
        if (roads.count == 0) {
            return verdict_of(REASON_TOO_MUCH_ROAD);
        }
        places = (struct path){roads.points + 1, roads.count - 1};
    }
    const struct way_request request = {
        .walker = order->subject, .from = start, .is_roomy = true};
    if (!order->straight &&
        places_guide(guide, request, &places, &refusal) == WAY_ROUND) {
        order->places = places;
        order->by_road = false;
    }
    return refusal;
}

/* The enemy that an attack is on, or nothing if the engine will refuse it. */
static struct ref enemy_of(const struct guide *guide, const struct order *order)
{
    const struct ref meant = target_meant(&guide->view->game, order->targets[0]);
    const struct verdict refusal =
        target_refusal(guide->finder.board, guide->view->side, meant);
    return refusal.reason == REASON_NONE ? meant : (struct ref){0};
}

/* The middle of a building, which is reached at whichever wall is nearest by foot. */
static struct point goal_of(const struct board *board, struct ref enemy,
                            struct point from)
{
    const bool is_housed =
        enemy.kind == REF_UNIT && board->units[enemy.index].garrison != NONE;
    return is_housed ? board->stands[unit_nearest_stand(board, enemy.index, from)].at
                     : contact_point(board, enemy, from);
}

/* A charge's own waypoints are the player's choice, and are kept. */
static void guide_charge(struct guide *guide, struct order *order, struct point start)
{
    const struct ref enemy = enemy_of(guide, order);
    if (order->straight || order->places.count > 0 || enemy.kind == REF_NOTHING) {
        return;
    }
    const struct way_found way = way_find(
        &guide->finder,
        &(struct way_request){order->subject, start,
                              goal_of(guide->finder.board, enemy, start), false});
    guide->unguided += way.kind == WAY_TOO_HARD;
    if (way.kind == WAY_ROUND && way.turns.count <= LIMIT_WAYPOINTS) {
        order->places = way.turns;
    }
}

struct verdict guide_order(struct guide *guide, struct order *order)
{
    struct point start;
    if (order_travels(order->kind)) {
        if (start_of(guide->finder.board, order->subject, &start)) {
            return guide_move(guide, order, start);
        }
        /* It may yet be placed this turn, and then its roads must be found. */
        if (order->by_road && roads_exist(guide->finder.board) &&
            roads_of(guide, order, start).count == 0) {
            return verdict_of(REASON_TOO_MUCH_ROAD);
        }
    } else if (order->kind == ORDER_CHARGE && order->subject.kind == REF_UNIT &&
               start_of(guide->finder.board, order->subject, &start)) {
        guide_charge(guide, order, start);
    }
    return verdict_of(REASON_NONE);
}

/* A walk of one turn, and how near to an enemy it leaves the unit. */
static int32_t gap_after(struct guide *guide, struct ref unit, struct path places,
                         struct ref enemy, struct walked *walked)
{
    const struct board *board = guide->finder.board;
    walk_plan(guide->finder.arena, board,
              &(struct walk){.subject = unit,
                             .places = places,
                             .allowance = walk_allowance(board, unit.index)},
              walked);
    int32_t gap = INT32_MAX;
    for (int32_t i = 0; i < walked->layout.count; i++) {
        const struct point at = walked->layout.places[i];
        gap = lesser(gap, distance_between(at, contact_point(board, enemy, at)));
    }
    return gap;
}

/* The way round to a place, with the place; no points if none is needed or known. */
static struct path detour_to(struct guide *guide, struct ref unit, struct point goal)
{
    const struct board *board = guide->finder.board;
    const struct way_found way =
        way_find(&guide->finder,
                 &(struct way_request){unit, board->units[unit.index].at, goal, false});
    struct places places = {0};
    guide->unguided += way.kind == WAY_TOO_HARD;
    if (way.kind == WAY_ROUND && way.turns.count < LIMIT_WAYPOINTS) {
        const struct point end = place_in_tenths(board, way.end);
        places_add(guide->finder.arena, &places, way.turns);
        places_add(guide->finder.arena, &places, (struct path){&end, 1});
    }
    return (struct path){places.items, places.count};
}

/* It ends where this turn's walk does, so that it is not carried into the next. */
static struct path places_walked(struct guide *guide, const struct walked *walked)
{
    const struct path path = walked->path;
    const struct point end = place_in_tenths(
        guide->finder.board,
        path_point_at(path, greater(0, path_length(path) - HALT_SLACK)));
    struct places places = {0};
    places_add(guide->finder.arena, &places,
               (struct path){path.points + 1, path.count - 2});
    places_add(guide->finder.arena, &places, (struct path){&end, 1});
    return (struct path){places.items, places.count};
}

/* No points if the engine's own straight approach will serve as well. */
static struct path approach_of(struct guide *guide, const struct order *assault)
{
    const struct board *board = guide->finder.board;
    const struct ref unit = assault->subject;
    const struct ref enemy = enemy_of(guide, assault);
    const int32_t reach = board_numbers(board)->assault_reach;
    const struct path none = {0};
    if (enemy.kind == REF_NOTHING || !unit_on_table(board, unit.index) ||
        unit_is(board, unit.index, STATUS_MASSED)) {
        return none;
    }
    const struct point start = board->units[unit.index].at;
    const struct point goal = goal_of(board, enemy, start);
    struct path detour = detour_to(guide, unit, goal);
    if (detour.count > 0 && assault->compass != COMPASS_NONE &&
        enemy.kind == REF_UNIT && board->units[enemy.index].garrison != NONE) {
        const struct point post = wall_post(board, board->units[enemy.index].garrison,
                                            assault->compass, start, INCH);
        detour = detour_to(guide, unit, table_nearest(board, post));
    }
    if (detour.count == 0) {
        return none;
    }
    struct walked walked;
    const int32_t straight_gap =
        gap_after(guide, unit, (struct path){&goal, 1}, enemy, &walked);
    const int32_t gap = gap_after(guide, unit, detour, enemy, &walked);
    return walked.path.count < 2 || (gap > reach && straight_gap <= reach)
               ? none
               : places_walked(guide, &walked);
}

static bool paths_equal(struct path a, struct path b)
{
    bool equal = a.count == b.count;
    for (int32_t i = 0; equal && i < a.count; i++) {
        equal = point_equals(a.points[i], b.points[i]);
    }
    return equal;
}

/* By unit: its order in that slot, or NULL. */
static const struct order **by_unit(const struct guide *guide, struct order_list orders,
                                    enum slot slot)
{
    const struct order **found = ARENA_ARRAY(guide->finder.arena, const struct order *,
                                             guide->finder.board->unit_count);
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        if (order->subject.kind == REF_UNIT && order_slot(order->kind) == slot) {
            found[order->subject.index] = order;
        }
    }
    return found;
}

/* Stored orders do not say who wrote them, so an approach is known by being the one
 * that its assault would be given. */
void guide_review(struct guide *guide, struct order_list *earlier,
                  struct order_list fresh)
{
    const struct order **assaults = by_unit(guide, *earlier, SLOT_ASSAULT);
    const struct order **new_assaults = by_unit(guide, fresh, SLOT_ASSAULT);
    const struct order **new_moves = by_unit(guide, fresh, SLOT_MOVE);
    struct order_list kept = {0};
    for (int32_t i = 0; i < earlier->count; i++) {
        const struct order *order = &earlier->items[i];
        const int32_t unit =
            order->subject.kind == REF_UNIT ? order->subject.index : NONE;
        struct point start;
        if (order->kind == ORDER_MOVE && unit != NONE && new_assaults[unit] != NULL &&
            assaults[unit] != NULL &&
            paths_equal(order->places, approach_of(guide, assaults[unit]))) {
            continue;
        }
        if (order->by_road && roads_exist(guide->finder.board) &&
            (unit == NONE || new_moves[unit] == NULL)) {
            start_of(guide->finder.board, order->subject, &start);
            roads_of(guide, order, start);
        }
        *ARENA_PUSH(guide->finder.arena, kept.items, kept.count) = *order;
    }
    *earlier = kept;
}

static struct path way_to_enter(struct guide *guide, const struct order *enter)
{
    const struct board *board = guide->finder.board;
    const struct path walls = board->terrain[enter->targets[0].index].outline;
    const struct point wall =
        shape_nearest(walls, board->units[enter->subject.index].at);
    return detour_to(guide, enter->subject,
                     point_toward(wall, shape_centre(walls), HALT_SLACK));
}

struct order_list guide_approaches(struct guide *guide, struct order_list all,
                                   struct order_list fresh)
{
    const struct order **moves = by_unit(guide, all, SLOT_MOVE);
    const struct order **new_moves = by_unit(guide, fresh, SLOT_MOVE);
    const struct order **new_assaults = by_unit(guide, fresh, SLOT_ASSAULT);
    struct order_list guided = {0};
    for (int32_t i = 0; i < all.count; i++) {
        const struct order *order = &all.items[i];
        const int32_t unit = order->subject.index;
        struct order move = {
            .kind = ORDER_MOVE, .seat = order->seat, .subject = order->subject};
        struct point start;
        if (order->kind == ORDER_ASSAULT && !order->straight &&
            new_assaults[unit] != NULL && moves[unit] == NULL) {
            move.places = approach_of(guide, order);
        } else if (order->kind == ORDER_ENTER && !order->straight &&
                   new_moves[unit] != NULL &&
                   start_of(guide->finder.board, order->subject, &start)) {
            move.places = way_to_enter(guide, order);
        }
        if (move.places.count > 0) {
            *ARENA_PUSH(guide->finder.arena, guided.items, guided.count) = move;
        }
        if (move.places.count > 0 && order->kind == ORDER_ENTER) {
            guide->entries_put_off++;
        } else {
            *ARENA_PUSH(guide->finder.arena, guided.items, guided.count) = *order;
        }
    }
    return guided;
}

struct order_list guide_attack(struct guide *guide, struct order_list pending,
                               struct order *attack)
{
    if (order_travels(attack->kind)) {
        guide_order(guide, attack);
    }
    if (order_slot(attack->kind) != SLOT_ASSAULT || attack->subject.kind != REF_UNIT) {
        return pending;
    }
    const struct order_list fresh = {attack, 1};
    guide_review(guide, &pending, fresh);
    guide_order(guide, attack);
    return guide_approaches(guide, orders_merge(guide->finder.arena, pending, fresh),
                            fresh);
}

/* The move that the rest will use up. It ends the itinerary at what stops it. */
static int32_t rest_cost(struct guide *guide, struct ref subject, struct places *whole,
                         int32_t first, struct itinerary *itinerary)
{
    int32_t cost = 0;
    for (int32_t i = first; i < whole->count; i++) {
        struct leg_price price;
        itinerary->is_least |= !way_price(&guide->finder, subject, whole->items[i - 1],
                                          whole->items[i], &price) ||
                               price.is_risky;
        cost = lesser(cost + price.spent, INT32_MAX / 2);
        if (price.obstacle.kind != REF_NOTHING) {
            itinerary->stop = (struct verdict){.reason = REASON_BLOCKED_LATER,
                                               .target = price.obstacle,
                                               .at = price.end};
            whole->items[i] = price.end;
            whole->count = i + 1;
        }
    }
    return cost;
}

struct itinerary itinerary_of(struct guide *guide, const struct order *order,
                              const struct outlook *outlook)
{
    struct arena *arena = guide->finder.arena;
    struct itinerary itinerary = {.is_least =
                                      outlook->uncertain || order->kind != ORDER_MOVE};
    struct places whole = {0};
    places_add(arena, &whole, outlook->path);
    places_add(arena, &whole, outlook->rest);
    if (outlook->path.count == 0) {
        return itinerary;
    }
    const int32_t cost =
        rest_cost(guide, order->subject, &whole, outlook->path.count, &itinerary);
    const struct path bends = bends_of(arena, (struct path){whole.items, whole.count});
    itinerary.turns = (struct path){bends.points + 1, greater(0, bends.count - 2)};
    itinerary.length = path_length(bends);
    const int32_t halt = outlook->path.count - 1;
    itinerary.mines =
        minefield_on_route(guide->finder.board, order->subject,
                           (struct path){whole.items + halt, whole.count - halt});
    itinerary.turn_count =
        outlook->pace > 0 ? 1 + (cost + outlook->pace - 1) / outlook->pace : 0;
    return itinerary;
}

struct ref journey_mines(struct arena *arena, const struct view *view, int32_t unit)
{
    const struct board *board = &view->game.board;
    struct places whole = {0};
    places_add(arena, &whole, (struct path){&board->units[unit].at, 1});
    places_add(arena, &whole, view->game.secrets.units[unit].journey.places);
    return minefield_on_route(board, unit_ref(unit),
                              (struct path){whole.items, whole.count});
}
