#include "daemon/report/map/map.h"

#include "daemon/report/map/png.h"
#include "daemon/report/map/sheet.h"

/* A phone has about a thousand pixels across. */
enum { MAP_PIXELS = 1024, ORDERS_MAP_PIXELS = 720 };

/* The scene is made in an arena of its own, since only the file is wanted. */
static struct bytes png_of(const struct voice *voice, const struct view *view,
                           const struct order_list *orders)
{
    const struct voice scratch = {arena_new(), voice->templates};
    const struct scene *scene = orders == NULL
                                    ? scene_of_turn(&scratch, view)
                                    : scene_of_orders(&scratch, view, *orders);
    const struct bytes file = drawing_png(
        voice->arena, &(struct drawing){scene->size, scene->layers, LAYER_COUNT},
        orders == NULL ? MAP_PIXELS : ORDERS_MAP_PIXELS);
    arena_free(scratch.arena);
    return file;
}

struct bytes map_png(const struct voice *voice, const struct view *view)
{
    return png_of(voice, view, NULL);
}

struct bytes map_of_orders_png(const struct voice *voice, const struct view *view,
                               struct order_list orders)
{
    return png_of(voice, view, &orders);
}

bool map_shows_orders(struct order_list orders)
{
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        if (order_attacks(order) ||
            (order->places.count > 0 && order_slot(order->kind) != SLOT_AFTER)) {
            return true;
        }
    }
    return false;
}
