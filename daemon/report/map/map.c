#include "daemon/report/map/map.h"

#include <math.h>

#include "daemon/report/drawing/png.h"
#include "daemon/report/map/canvas.h"

/* A phone has about a thousand pixels across. */
enum { MAP_PIXELS = 1024, ORDERS_MAP_PIXELS = 720 };

/* A crowded table is drawn with fewer pixels, to leave room for the rest of its mail.
 */
enum { MOST_MAP_BYTES = 110 * 1000 };

/* With fewer, the names cannot be read. */
enum { FEWEST_PIXELS = 360 };

/* With so many, a picture is slow to draw and seldom fits in more than the fewest
 * pixels. */
enum { CROWD_OF_FIGURES = 3000 };

static bool is_crowded(const struct drawing *drawing)
{
    int32_t count = 0;
    for (int32_t i = 0; i < drawing->layer_count; i++) {
        for (const struct figure *figure = drawing->layers[i].first; figure != NULL;
             figure = figure->next) {
            count++;
        }
    }
    return count > CROWD_OF_FIGURES;
}

/* The width at which a file like this one would just fit. */
static int32_t fitting_width(int32_t width, struct bytes file)
{
    return greater(SCENE_WIDTH,
                   (int32_t)(width * .95 * MOST_MAP_BYTES / (double)file.length));
}

static struct bytes fitted_png(struct arena *arena, const struct drawing *drawing,
                               int32_t width)
{
    if (is_crowded(drawing)) {
        const struct bytes least =
            drawing_png(arena, drawing, SCENE_WIDTH, MOST_MAP_BYTES);
        if (least.length == 0 || fitting_width(SCENE_WIDTH, least) == SCENE_WIDTH) {
            return least;
        }
        width = lesser(width, fitting_width(SCENE_WIDTH, least));
    }
    struct bytes file = drawing_png(arena, drawing, width, MOST_MAP_BYTES);
    while (file.length > MOST_MAP_BYTES && width > SCENE_WIDTH) {
        width = fitting_width(width, file);
        file = drawing_png(arena, drawing, width, MOST_MAP_BYTES);
    }
    return file;
}

/* A scene is made in an arena of its own, since only the file is wanted. This frees it.
 */
static struct bytes png_of(const struct wording *wording, struct wording scratch,
                           const struct scene *scene, int32_t width)
{
    const struct drawing drawing = {scene->size, scene->layers, LAYER_COUNT};
    struct bytes file = fitted_png(scratch.arena, &drawing, width);
    file.data = arena_copy(wording->arena, file.data, file.length, 1);
    arena_free(scratch.arena);
    return file;
}

struct bytes map_of_turns_png(const struct wording *wording, const struct view *view,
                              int32_t first)
{
    const struct wording scratch = {arena_new(), wording->templates};
    return png_of(wording, scratch, scene_of_turns(&scratch, view, first), MAP_PIXELS);
}

struct bytes map_png(const struct wording *wording, const struct view *view)
{
    return map_of_turns_png(wording, view, view->game.board.turn);
}

struct bytes map_png_within(const struct wording *wording, const struct view *view,
                            size_t most_bytes)
{
    const struct wording scratch = {arena_new(), wording->templates};
    const struct scene *const scene =
        scene_of_turns(&scratch, view, view->game.board.turn);
    const struct drawing drawing = {scene->size, scene->layers, LAYER_COUNT};
    int32_t width = SCENE_WIDTH;
    struct bytes file = drawing_png_least(scratch.arena, &drawing, width);
    while (file.length > most_bytes && width > FEWEST_PIXELS) {
        /* A file shrinks a little faster than its width. */
        const double share = pow((double)most_bytes / (double)file.length, .8);
        width = greater(FEWEST_PIXELS, (int32_t)(width * .98 * share));
        file = drawing_png_least(scratch.arena, &drawing, width);
    }
    file.length = file.length <= most_bytes ? file.length : 0;
    file.data = arena_copy(wording->arena, file.data, file.length, 1);
    arena_free(scratch.arena);
    return file;
}

struct bytes map_of_orders_png(const struct wording *wording, const struct view *view,
                               struct order_list orders)
{
    const struct wording scratch = {arena_new(), wording->templates};
    return png_of(wording, scratch, scene_of_orders(&scratch, view, orders),
                  ORDERS_MAP_PIXELS);
}

struct bytes map_of_lookout_png(const struct wording *wording, const struct view *view,
                                const struct lookout *lookout)
{
    const struct wording scratch = {arena_new(), wording->templates};
    return png_of(wording, scratch, scene_of_lookout(&scratch, view, lookout),
                  ORDERS_MAP_PIXELS);
}

bool map_shows_orders(struct order_list orders)
{
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        if (order_attacks(order) ||
            (order->places.count > 0 && order_slot(order->kind) != SLOT_AFTER &&
             order_slot(order->kind) != SLOT_FACE)) {
            return true;
        }
    }
    return false;
}
