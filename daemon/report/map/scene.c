#include "daemon/report/map/scene.h"

#include "daemon/report/map/sheet.h"

enum { ORDERS_MARGIN = 5 * INCH, LEAST_WINDOW = 30 * INCH };

const char *scene_tag(struct arena *arena, struct ref subject)
{
    return string_format(arena, "%c%d", subject.kind == REF_MARKER ? 'm' : 'u',
                         subject.index);
}

static struct sheet sheet_new(const struct voice *voice, const struct view *view)
{
    struct scene *scene = ARENA_NEW(voice->arena, struct scene);
    for (enum scene_layer layer = 0; layer < LAYER_COUNT; layer++) {
        scene->layers[layer].arena = voice->arena;
    }
    return (struct sheet){.voice = voice,
                          .view = view,
                          .board = &view->game.board,
                          .scene = scene,
                          .window = {{0, 0}, view->game.board.scenario->size}};
}

static void draw_table(struct sheet *sheet)
{
    sheet_fit(sheet);
    draw_terrain(sheet);
    draw_grid(sheet);
    draw_zones(sheet);
    draw_pieces(sheet);
    draw_border(sheet);
}

static struct scene *finished(struct sheet *sheet, const char *key, int32_t turn)
{
    draw_names(sheet);
    draw_caption(sheet, SAY(sheet->voice, key, "title", sheet->board->scenario->title,
                            "turn", say_number(sheet->voice, turn)));
    return sheet->scene;
}

struct scene *scene_of_turn(const struct voice *voice, const struct view *view)
{
    struct sheet sheet = sheet_new(voice, view);
    const int32_t turn = sheet.board->turn;
    draw_table(&sheet);
    draw_events(&sheet);
    return finished(&sheet, turn == 0 ? "picture.title.start" : "picture.title.turn",
                    turn);
}

static struct box box_with_path(struct box box, struct path path)
{
    for (int32_t i = 0; i < path.count; i++) {
        box = box_with(box, path.points[i]);
    }
    return box;
}

/* Inside out if the orders concern no place. */
static struct box box_of_orders(const struct sheet *sheet, struct order_list orders,
                                const struct outlook *outlooks)
{
    struct box box = {sheet->window.high, sheet->window.low};
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        if (outlooks[i].refusal.reason != REASON_NONE) {
            continue;
        }
        box = box_with_path(box_with_path(box, order->places), outlooks[i].path);
        if (order_attacks(order)) {
            box = box_with(box_with(box, sheet_place_of(sheet, order->subject)),
                           sheet_place_of(sheet, order->targets[0]));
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

struct scene *scene_of_orders(const struct voice *voice, const struct view *view,
                              struct order_list orders)
{
    struct sheet sheet = sheet_new(voice, view);
    const struct point size = sheet.window.high;
    const struct outlook *outlooks = orders_check(voice->arena, view, orders);
    struct box box = box_of_orders(&sheet, orders, outlooks);
    if (box.low.x <= box.high.x && sheet.board->phase == PHASE_BATTLE) {
        widen(&box.low.y, &box.high.y, LEAST_WINDOW * 2 / 3, size.y);
        widen(&box.low.x, &box.high.x, greater(LEAST_WINDOW, box.high.y - box.low.y),
              size.x);
        sheet.window = box;
    }
    draw_table(&sheet);
    draw_orders(&sheet, orders, outlooks);
    return finished(&sheet, "picture.title.orders", sheet.board->turn + 1);
}
