/* By the rules, a side that places any works gets none by default. The live table has
 * already shown the defaults, so it orders those that the player has left alone. */
#include "daemon/report/pages/page.h"
#include "rules/engine/check.h"

/* Orders for the works that `orders` would leave on the table, after the first few. */
static struct order_list works_built(struct arena *arena, const struct view *view,
                                     struct order_list orders, int32_t passed_over)
{
    const struct board placed = preview_placing(arena, view, orders).board;
    struct order_list works = {0};
    for (int32_t i = view->game.board.terrain_count + passed_over;
         i < placed.terrain_count; i++) {
        const struct terrain *piece = &placed.terrain[i];
        const struct point middle =
            point_between(piece->bounds.low, piece->bounds.high);
        *ARENA_PUSH(arena, works.items, works.count) = (struct order){
            .kind = ORDER_PLACE_WORKS,
            .seat = view->seat,
            .works = piece->kind,
            .places =
                piece->is_line
                    ? piece->outline
                    : (struct path){arena_copy(arena, &middle, 1, sizeof middle), 1}};
    }
    return works;
}

static struct point middle_of(const struct order *order)
{
    const struct path places = order->places;
    return point_between(places.points[0], places.points[places.count - 1]);
}

/* The player's piece takes the place of the nearest of its kind. */
static void displace(struct order_list *defaults, const struct order *own)
{
    int32_t nearest = NONE;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < defaults->count; i++) {
        const int32_t gap =
            distance_between(middle_of(&defaults->items[i]), middle_of(own));
        if (defaults->items[i].works == own->works && gap < least) {
            nearest = i;
            least = gap;
        }
    }
    if (nearest != NONE) {
        defaults->items[nearest] = defaults->items[--defaults->count];
    }
}

struct order_list orders_joined(struct arena *arena, struct order_list first,
                                struct order_list second)
{
    struct order_list both = {0};
    for (int32_t i = 0; i < first.count + second.count; i++) {
        *ARENA_PUSH(arena, both.items, both.count) =
            i < first.count ? first.items[i] : second.items[i - first.count];
    }
    return both;
}

struct order_list spare_works(struct arena *arena, const struct view *view,
                              struct order_list pending)
{
    struct order_list own = {0};
    struct order_list rest = {0};
    for (int32_t i = 0; i < pending.count; i++) {
        const struct order *order = &pending.items[i];
        struct order_list *list = order->kind == ORDER_PLACE_WORKS ? &own : &rest;
        /* A team-mate who has begun may want the remainder. */
        if (list == &own && order->seat != view->seat) {
            return (struct order_list){0};
        }
        *ARENA_PUSH(arena, list->items, list->count) = *order;
    }
    if (own.count == 0) {
        return own;
    }
    struct order_list defaults = works_built(arena, view, rest, 0);
    for (int32_t i = 0; i < own.count; i++) {
        displace(&defaults, &own.items[i]);
    }
    /* Only those that can still be built beside the player's. */
    return works_built(arena, view, orders_joined(arena, pending, defaults), own.count);
}
