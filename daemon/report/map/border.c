/* Where the table sits in the picture, and the grid that places are read from. */
#include <math.h>

#include "daemon/report/map/canvas.h"

enum {
    MARGIN_LEFT = 42,
    MARGIN_RIGHT = 20,
    MARGIN_TOP = 60,
    MOST_HEIGHT = 760,
    LEAST_GRID_SPACING = 44,
    LEAST_TICK_SPACING = 6,
};

static const double NUMBER_SIZE = 17;

void canvas_fit(struct canvas *canvas)
{
    struct scene *scene = canvas->scene;
    const struct point size = point_minus(canvas->window.high, canvas->window.low);
    const double room = SCENE_WIDTH - MARGIN_LEFT - MARGIN_RIGHT;
    const double scale = fmin(room / size.x, (double)MOST_HEIGHT / size.y);
    const double left = MARGIN_LEFT + (room - size.x * scale) / 2;
    scene->projection =
        (struct projection){{left - canvas->window.low.x * scale,
                             MARGIN_TOP + canvas->window.high.y * scale},
                            scale};
    scene->table = canvas_frame(canvas, canvas->window);
    canvas->stand = clamped(INCH * scale * .64, 2, 13);
}

/* The distance between numbered lines, in the scenario's measure. */
static int32_t grid_step(const struct canvas *canvas)
{
    static const int32_t STEPS[][6] = {[MEASURE_INCHES] = {1, 2, 4, 6, 12, 24},
                                       [MEASURE_CENTIMETRES] = {2, 4, 10, 20, 50, 100}};
    const enum measure measure = canvas->board->scenario->measure;
    const double pixels = measure_length(measure) * canvas->scene->projection.scale;
    size_t i = 0;
    while (i + 1 < COUNT_OF(STEPS[0]) &&
           STEPS[measure][i] * pixels < LEAST_GRID_SPACING) {
        i++;
    }
    return STEPS[measure][i] * measure_length(measure);
}

static int32_t first_multiple(int32_t from, int32_t step)
{
    return (from + step - 1) / step * step;
}

/* Lines across the table, or with a `tick`, only that far out from its edges. */
static void rule_lines(const struct canvas *canvas, struct figure *figure, int32_t step,
                       double tick)
{
    const struct box window = canvas->window;
    const struct frame table = canvas->scene->table;
    for (int32_t x = first_multiple(window.low.x, step); x <= window.high.x;
         x += step) {
        const struct xy foot = canvas_point(canvas, (struct point){x, window.low.y});
        figure_line(figure, foot,
                    (struct xy){foot.x, tick > 0 ? foot.y + tick : table.low.y});
    }
    for (int32_t y = first_multiple(window.low.y, step); y <= window.high.y;
         y += step) {
        const struct xy foot = canvas_point(canvas, (struct point){window.low.x, y});
        figure_line(figure, foot,
                    (struct xy){tick > 0 ? foot.x - tick : table.high.x, foot.y});
    }
}

void draw_grid(const struct canvas *canvas)
{
    struct layer *layer = canvas_layer(canvas, LAYER_GROUND);
    const int32_t step = grid_step(canvas);
    canvas->scene->grid_step = step;
    rule_lines(canvas, layer_figure(layer, stroked(0x28321414, .8)), step / 2, 0);
    rule_lines(canvas, layer_figure(layer, stroked(0x28321438, 1)), step, 0);
}

static void number_lines(const struct canvas *canvas, struct layer *layer, int32_t step)
{
    const struct box window = canvas->window;
    const struct frame table = canvas->scene->table;
    const struct ink ink = filled(0x4a453cff);
    for (int32_t x = first_multiple(window.low.x, step); x <= window.high.x;
         x += step) {
        const char *number = say_figure(canvas->wording, canvas->board, x);
        const double across = canvas_point(canvas, (struct point){x, 0}).x;
        layer_words(layer, ink, number, (struct xy){across, table.low.y - 14},
                    NUMBER_SIZE);
        layer_words(layer, ink, number, (struct xy){across, table.high.y + 18},
                    NUMBER_SIZE);
    }
    for (int32_t y = first_multiple(window.low.y, step); y <= window.high.y;
         y += step) {
        const char *number = say_figure(canvas->wording, canvas->board, y);
        layer_words(layer, ink, number,
                    (struct xy){table.low.x - 9 - words_width(number, NUMBER_SIZE) / 2,
                                canvas_point(canvas, (struct point){0, y}).y},
                    NUMBER_SIZE);
    }
}

/* A bar along the edge that a side falls back to. */
static void mark_edge(const struct canvas *canvas, struct layer *layer, int32_t side)
{
    const struct point size = canvas->board->scenario->size;
    const enum compass edge = canvas->board->edges[side];
    const struct box own = {{edge == EAST ? size.x : 0, edge == NORTH ? size.y : 0},
                            {edge == WEST ? 0 : size.x, edge == SOUTH ? 0 : size.y}};
    const struct box window = canvas->window;
    if (edge != COMPASS_NONE && boxes_meet(own, window)) {
        figure_line(
            layer_figure(layer, stroked(canvas_livery(canvas, side)->strong, 4.5)),
            canvas_point(canvas, box_nearest(window, own.low)),
            canvas_point(canvas, box_nearest(window, own.high)));
    }
}

/* Paper all round the table, which also hides whatever was drawn past its edge. */
static void mask_margins(const struct canvas *canvas, struct layer *layer)
{
    const struct frame table = canvas->scene->table;
    const double foot = table.high.y + MOST_HEIGHT;
    struct figure *paper = layer_figure(layer, filled(COLOUR_PAPER));
    figure_box(paper, (struct frame){{0, 0}, {SCENE_WIDTH, table.low.y}});
    figure_box(paper, (struct frame){{0, 0}, {table.low.x, foot}});
    figure_box(paper, (struct frame){{table.high.x, 0}, {SCENE_WIDTH, foot}});
    figure_box(paper, (struct frame){{0, table.high.y}, {SCENE_WIDTH, foot}});
}

void draw_border(const struct canvas *canvas)
{
    struct layer *layer = canvas_layer(canvas, LAYER_BORDER);
    const int32_t step = grid_step(canvas);
    const int32_t whole = measure_length(canvas->board->scenario->measure);
    const bool has_room = whole * canvas->scene->projection.scale >= LEAST_TICK_SPACING;
    mask_margins(canvas, layer);
    struct figure *ruler = layer_figure(layer, stroked(0x4a453cff, 1));
    rule_lines(canvas, ruler, has_room ? whole : step / 2, 4.5);
    rule_lines(canvas, ruler, step, 7.5);
    figure_box(ruler, canvas->scene->table);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        mark_edge(canvas, layer, side);
    }
    number_lines(canvas, layer, step);
}
