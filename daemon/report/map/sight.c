/* What a unit or a side sees: the rest of the ground is shaded. */
#include "daemon/report/map/canvas.h"
#include "rules/advice/horizon.h"

enum { HORIZON_SQUARES = 72 };

static const uint32_t SHADE = 0x1c243878;

static void shade_unseen(struct canvas *canvas, const struct sight_map *map,
                         uint32_t colour)
{
    struct figure *shade =
        layer_figure(canvas_layer(canvas, LAYER_ZONES), filled(colour));
    for (int32_t row = 0; row < map->rows; row++) {
        const int32_t first = row * map->columns;
        const bool *seen = &map->seen[first];
        for (int32_t column = 0, start = 0; column <= map->columns; column++) {
            if (column < map->columns && !seen[column]) {
                continue;
            }
            const struct point far = {column * map->step, (row + 1) * map->step};
            const struct point near = {start * map->step, row * map->step};
            if (column > start && boxes_meet(canvas->window, (struct box){near, far})) {
                figure_box(shade,
                           canvas_frame(
                               canvas, (struct box){box_nearest(canvas->window, near),
                                                    box_nearest(canvas->window, far)}));
            }
            start = column + 1;
        }
    }
}

void draw_shade(struct canvas *canvas, const struct sight_map *map)
{
    shade_unseen(canvas, map, SHADE);
}

void draw_horizon(struct canvas *canvas)
{
    const struct sight_map map =
        horizon_of(canvas->wording->arena, canvas->view, HORIZON_SQUARES);
    if (map.step > 0) {
        shade_unseen(canvas, &map, COLOUR_UNSEEN);
        canvas_uses(canvas, SIGN_UNSEEN);
    }
}

void draw_lookout(struct canvas *canvas, const struct lookout *lookout)
{
    const struct livery *livery = canvas_livery(canvas, canvas->view->side);
    const struct xy at = canvas_point(canvas, lookout->at);
    symbol_placing(canvas_layer(canvas, LAYER_ATTACKS), livery, at, 8);
    canvas_keep_clear(canvas, frame_around(at, 8, 8));
    for (int32_t i = 0; i < lookout->targets.count; i++) {
        const struct target *target = &lookout->targets.items[i];
        draw_straight(canvas, target->can_assault ? ARROW_ASSAULT : ARROW_FIRE,
                      canvas->view->side, lookout->at,
                      canvas_place_of(canvas, target->enemy));
    }
}
