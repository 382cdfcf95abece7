#include "daemon/report/map/scene.h"

#include "daemon/report/map/canvas.h"

enum { ORDERS_MARGIN = 5 * INCH, LEAST_WINDOW = 30 * INCH };

const char *scene_tag(struct arena *arena, struct ref subject)
{
    return string_format(arena, "%c%d", subject.kind == REF_MARKER ? 'm' : 'u',
                         subject.index);
}

static struct canvas canvas_new(const struct wording *wording, const struct view *view)
{
    struct scene *scene = ARENA_NEW(wording->arena, struct scene);
    for (enum scene_layer layer = 0; layer < LAYER_COUNT; layer++) {
        scene->layers[layer].arena = wording->arena;
    }
    return (struct canvas){.wording = wording,
                           .view = view,
                           .board = &view->game.board,
                           .scene = scene,
                           .window = {{0, 0}, view->game.board.scenario->size}};
}

/* With `sight` NULL, a double-blind game is shaded by what the whole side sees. */
static void draw_table(struct canvas *canvas, const struct sight_map *sight)
{
    canvas_fit(canvas);
    draw_terrain(canvas);
    draw_grid(canvas);
    if (sight == NULL) {
        draw_horizon(canvas);
    }
    draw_zones(canvas);
    draw_pieces(canvas);
    if (sight != NULL) {
        draw_shade(canvas, sight);
    }
}

static struct scene *finished(struct canvas *canvas, const char *key, int32_t first,
                              int32_t turn)
{
    draw_border(canvas);
    draw_names(canvas);
    draw_caption(canvas,
                 SAY(canvas->wording, key, "title", canvas->board->scenario->title,
                     "first", say_number(canvas->wording, first), "turn",
                     say_number(canvas->wording, turn)));
    return canvas->scene;
}

struct scene *scene_of_turns(const struct wording *wording, const struct view *view,
                             int32_t first)
{
    struct canvas canvas = canvas_new(wording, view);
    const int32_t turn = canvas.board->turn;
    const char *key = first < turn ? "picture.title.turns" : "picture.title.turn";
    draw_table(&canvas, NULL);
    draw_events(&canvas);
    return finished(&canvas, turn == 0 ? "picture.title.start" : key, first, turn);
}

struct scene *scene_of_page(const struct wording *wording, const struct view *view,
                            struct page_wishes wishes)
{
    struct canvas canvas = canvas_new(wording, view);
    canvas.omits_placing = wishes.shades_placing;
    draw_table(&canvas, NULL);
    draw_events(&canvas);
    if (wishes.legend) {
        draw_caption(&canvas, "");
    }
    canvas.scene->loose_names = canvas.names;
    canvas.scene->loose_name_count = canvas.name_count;
    return canvas.scene;
}

struct scene *scene_of_lookout(const struct wording *wording, const struct view *view,
                               const struct lookout *lookout)
{
    struct canvas canvas = canvas_new(wording, view);
    draw_table(&canvas, &lookout->ground);
    draw_lookout(&canvas, lookout);
    draw_border(&canvas);
    draw_names(&canvas);
    draw_caption(&canvas, SAY(wording, "see.title", "unit",
                              say_name(wording, canvas.board, lookout->subject)));
    return canvas.scene;
}

static struct box box_with_path(struct box box, struct path path)
{
    for (int32_t i = 0; i < path.count; i++) {
        box = box_with(box, path.points[i]);
    }
    return box;
}

/* Inside out if the orders concern no place. */
static struct box box_of_orders(const struct canvas *canvas, struct order_list orders,
                                const struct outlook *outlooks)
{
    struct box box = {canvas->window.high, canvas->window.low};
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        if (outlooks[i].refusal.reason != REASON_NONE) {
            continue;
        }
        box = box_with_path(box_with_path(box, order->places), outlooks[i].path);
        box = box_with_path(box, outlooks[i].rest);
        if (order_attacks(order)) {
            box = box_with(box_with(box, canvas_place_of(canvas, order->subject)),
                           canvas_place_of(canvas, order->targets[0]));
        }
    }
    return box;
}

/* Widens a span about its middle to at least `least`, and keeps it within 0 to `most`.
 */
static void widen(int32_t *low, int32_t *high, int32_t least, int32_t most)
{
    const int32_t length =
        lesser(greater(*high - *low + 2 * ORDERS_MARGIN, least), most);
    *low = lesser(greater((*low + *high - length) / 2, 0), most - length);
    *high = *low + length;
}

struct scene *scene_of_orders(const struct wording *wording, const struct view *view,
                              struct order_list orders)
{
    struct canvas canvas = canvas_new(wording, view);
    const struct point size = canvas.window.high;
    const struct outlook *outlooks = orders_check(wording->arena, view, orders);
    struct box box = box_of_orders(&canvas, orders, outlooks);
    if (box.low.x <= box.high.x && canvas.board->phase == PHASE_BATTLE) {
        widen(&box.low.y, &box.high.y, LEAST_WINDOW * 2 / 3, size.y);
        widen(&box.low.x, &box.high.x, greater(LEAST_WINDOW, box.high.y - box.low.y),
              size.x);
        canvas.window = box;
    }
    draw_table(&canvas, NULL);
    draw_orders(&canvas, orders, outlooks);
    const int32_t turn = canvas.board->turn + 1;
    return finished(&canvas, "picture.title.orders", turn, turn);
}
