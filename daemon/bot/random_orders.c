#include "daemon/bot/random_orders.h"

#include "rules/combat/shelling.h"
#include "rules/engine/decisions.h"
#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/nearby.h"
#include "rules/engine/check.h"
#include "rules/weapons/smoke.h"

struct author {
    struct arena *arena;
    const struct view *view;
    const struct board *board;
    struct scratch_dice *scratch;
    struct order_list orders;
};

static int32_t below(const struct author *author, int32_t bound)
{
    return scratch_below(author->scratch, bound);
}

static bool one_in(const struct author *author, int32_t chances)
{
    return below(author, chances) == 0;
}

static struct point place_near(const struct author *author, struct point at,
                               int32_t reach)
{
    at.x += below(author, 2 * reach + 1) - reach;
    at.y += below(author, 2 * reach + 1) - reach;
    return table_nearest(author->board, at);
}

static struct point place_anywhere(const struct author *author)
{
    const struct point size = author->board->scenario->size;
    const int32_t x = below(author, size.x + 1);
    return (struct point){x, below(author, size.y + 1)};
}

static struct point place_for(const struct author *author, struct ref subject)
{
    const struct board *board = author->board;
    const struct neighbour enemy = nearest_enemy(board, subject, INT32_MAX);
    const int32_t choice = below(author, 6);
    if (choice < 2 && enemy.ref.kind != REF_NOTHING) {
        return place_near(author, enemy.at, 3 * INCH);
    }
    if (choice == 2 && board->objective_count > 0) {
        return board->objectives[below(author, board->objective_count)].at;
    }
    if (choice == 3) {
        return board->units[below(author, board->unit_count)].at;
    }
    return choice == 4 ? place_near(author, subject_place(board, subject), 8 * INCH)
                       : place_anywhere(author);
}

static void give_places(const struct author *author, struct order *order, int32_t count)
{
    struct point *places = ARENA_ARRAY(author->arena, struct point, count);
    for (int32_t i = 0; i < count; i++) {
        places[i] = place_for(author, order->subject);
    }
    order->places = (struct path){places, count};
}

/* One of the scenario's own pieces, of that kind if one turns up soon; or nothing. */
static struct ref some_piece(const struct author *author, enum terrain_kind kind)
{
    const struct scenario *scenario = author->board->scenario;
    struct ref piece = {0};
    for (int32_t tries = 0; scenario->terrain_count > 0 && tries < 20; tries++) {
        piece = ref_to(REF_TERRAIN, below(author, scenario->terrain_count));
        if (scenario->terrain[piece.index].kind == kind) {
            break;
        }
    }
    return piece;
}

static struct ref some_enemy(const struct author *author, const struct order *order)
{
    const struct board *board = author->board;
    const struct neighbour nearest = nearest_enemy(board, order->subject, INT32_MAX);
    if (nearest.ref.kind == REF_NOTHING || one_in(author, 5)) {
        const int32_t pick = below(author, board->unit_count + board->marker_count);
        return pick < board->unit_count ? unit_ref(pick)
                                        : ref_to(REF_MARKER, pick - board->unit_count);
    }
    const int32_t building =
        nearest.ref.kind == REF_UNIT ? board->units[nearest.ref.index].garrison : NONE;
    const bool by_building =
        building != NONE && order->kind != ORDER_CHARGE && one_in(author, 2);
    return by_building ? ref_to(REF_TERRAIN, building) : nearest.ref;
}

static struct ref some_transport(const struct author *author, struct ref subject)
{
    const struct board *board = author->board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (unit_is_carrier(board, unit) &&
            within(board->units[unit].at, subject_place(board, subject), 6 * INCH)) {
            return unit_ref(unit);
        }
    }
    return unit_ref(below(author, board->unit_count));
}

/* False if the game has nothing that the order could name. */
static bool order_fill(const struct author *author, struct order *order)
{
    switch (order->kind) {
    case ORDER_MOVE:
    case ORDER_RUN:
    case ORDER_FORCE_MARCH:
        give_places(author, order, one_in(author, 4) ? 2 + below(author, 2) : 1);
        order->by_road = one_in(author, 5);
        break;
    case ORDER_ENTER:
        order_add_target(author->arena, order, some_piece(author, TERRAIN_BUILDING));
        return order->targets[0].kind != REF_NOTHING;
    case ORDER_RESERVE:
        if (author->board->scenario->terrain_count > 0 && one_in(author, 2)) {
            order_add_target(author->arena, order, some_piece(author, TERRAIN_ROAD));
        }
        break;
    case ORDER_FORM:
        order->formation = (enum formation)below(author, FORMATION_SQUARE + 1);
        break;
    case ORDER_MOUNT:
        order_add_target(author->arena, order, some_transport(author, order->subject));
        break;
    case ORDER_FACE:
        order->compass = (enum compass)(NORTH + below(author, 4));
        break;
    case ORDER_FACE_UNIT:
        order_add_target(author->arena, order, some_enemy(author, order));
        return order->targets[0].kind != REF_TERRAIN;
    case ORDER_PREFER:
        order->class = (enum stand_class)below(author, CLASS_TRANSPORT + 1);
        break;
    case ORDER_FIRE_AT:
        do {
            order_add_target(author->arena, order, some_enemy(author, order));
        } while (one_in(author, 3));
        break;
    case ORDER_ASSAULT:
        order_add_target(author->arena, order, some_enemy(author, order));
        order->compass = order->targets[0].kind == REF_TERRAIN
                             ? (enum compass)below(author, WEST + 1)
                             : COMPASS_NONE;
        break;
    case ORDER_LEAVE:
        order->compass = (enum compass)below(author, WEST + 1);
        break;
    case ORDER_CHARGE:
        order_add_target(author->arena, order, some_enemy(author, order));
        give_places(author, order, one_in(author, 4));
        break;
    case ORDER_WHEN_COUNTER:
        order->number = below(author, 4);
        break;
    case ORDER_AFTER_BREAK_THROUGH_TO:
        order_add_target(author->arena, order, some_enemy(author, order));
        break;
    case ORDER_AFTER_CONSOLIDATE:
        give_places(author, order, below(author, 2));
        break;
    case ORDER_LEAD:
        order_add_target(
            author->arena, order,
            ref_to(
                REF_STAND_TYPE,
                author->board->stands[below(author, author->board->stand_count)].type));
        break;
    default:
        if (verb_needs(order->kind, PART_PLACES)) {
            give_places(author, order, 1);
        }
        break;
    }
    return true;
}

static void order_add(struct author *author, struct ref subject, enum order_kind kind)
{
    struct order order = {.kind = kind, .seat = author->view->seat, .subject = subject};
    if (order_fill(author, &order)) {
        order_normalise(author->view, &order);
        *ARENA_PUSH(author->arena, author->orders.items, author->orders.count) = order;
    }
}

static enum order_kind some_verb(const struct author *author)
{
    enum order_kind kinds[ORDER_KIND_COUNT] = {0};
    int32_t count = 0;
    for (enum order_kind kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        if (verb_is_for_units(kind) && verb_exists(kind, author->board->revision) &&
            (author->board->scenario->double_blind || !order_is_blind(kind))) {
            kinds[count++] = kind;
        }
    }
    return kinds[below(author, count)];
}

static void unit_orders(struct author *author, int32_t unit)
{
    static const enum order_kind moves[] = {ORDER_MOVE, ORDER_MOVE, ORDER_MOVE,
                                            ORDER_RUN, ORDER_FORCE_MARCH};
    const struct board *board = author->board;
    const struct ref subject = unit_ref(unit);
    const bool enemy_close =
        nearest_enemy(board, subject, 10 * INCH).ref.kind != REF_NOTHING;
    if (enemy_close && one_in(author, 2)) {
        const bool charges = combat_of(board)->charges;
        order_add(author, subject, charges ? ORDER_CHARGE : ORDER_ASSAULT);
    } else if (!one_in(author, 3)) {
        order_add(author, subject, moves[below(author, COUNT_OF(moves))]);
    }
    if (one_in(author, 3)) {
        order_add(author, subject, ORDER_FIRE_AT);
    }
    if (one_in(author, 3)) {
        order_add(author, subject,
                  board->units[unit].presence == PRESENCE_MOUNTED ? ORDER_DISMOUNT
                                                                  : ORDER_MOUNT);
    }
    if (mission_switched_on(board, SWITCH_OVERWATCH) && one_in(author, 3)) {
        order_add(author, subject, ORDER_OVERWATCH);
    }
    if (smoke_refusal(board, unit).reason == REASON_NONE && one_in(author, 2)) {
        order_add(author, subject, ORDER_SMOKE);
    }
    if (shelling_refusal(board, unit).reason == REASON_NONE && one_in(author, 3)) {
        order_add(author, subject, ORDER_FIRE_AT_PLACE);
    }
    while (one_in(author, 2)) {
        order_add(author, subject, some_verb(author));
    }
}

/* Each decision's example, often with its place changed, or nothing. */
static void decision_orders(struct author *author)
{
    const struct decision_list decisions = decisions_due(author->arena, author->view);
    for (int32_t i = 0; i < decisions.count; i++) {
        struct order order = decisions.items[i].example;
        if (one_in(author, 4)) {
            continue;
        }
        if (order.places.count > 0 && !one_in(author, 4)) {
            struct point *places =
                ARENA_ARRAY(author->arena, struct point, order.places.count);
            const int32_t reach = one_in(author, 2) ? 3 * INCH : 24 * INCH;
            for (int32_t n = 0; n < order.places.count; n++) {
                places[n] = place_near(author, order.places.points[n], reach);
            }
            order.places.points = places;
        }
        *ARENA_PUSH(author->arena, author->orders.items, author->orders.count) = order;
    }
}

struct order_list random_orders(struct arena *arena, const struct view *view,
                                struct scratch_dice *scratch)
{
    const struct board *board = &view->game.board;
    const struct side *side = &board->scenario->sides[view->side];
    struct view seated = *view;
    struct author author = {arena, &seated, board, scratch, {0}};
    for (int32_t i = side->seat_count - 1; i >= 0; i--) {
        seated.seat = side->first_seat + i;
        decision_orders(&author);
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == view->side) {
            unit_orders(&author, unit);
        }
    }
    for (int32_t marker = 0; marker < board->marker_count; marker++) {
        if (board->markers[marker].side == view->side && one_in(&author, 2)) {
            order_add(&author, ref_to(REF_MARKER, marker), ORDER_MOVE);
        }
    }
    return orders_by_seat(arena, author.orders);
}

struct order_list random_legal_orders(struct arena *arena, const struct view *view,
                                      struct scratch_dice *scratch)
{
    return orders_accepted(arena, view, random_orders(arena, view, scratch));
}
