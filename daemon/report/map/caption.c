/* The title over the table, and under it a legend of just what is on it. */
#include "daemon/report/map/canvas.h"
#include "rules/table/ground.h"

enum { MARGIN = 14, ROW_HEIGHT = 27, SAMPLE_WIDTH = 30, ENTRY_GAP = 15 };

static const double LEGEND_SIZE = 16;
static const double TITLE_SIZE = 20;

struct legend {
    const struct canvas *canvas;
    struct layer *layer;
    const struct livery *livery; /* the reader's, or the first side's */
    struct xy pen;
};

/* Writes the words, and gives the middle of the room for their symbol. */
static struct xy add_entry(struct legend *legend, const char *words)
{
    words = words_within(legend->layer->arena, words, LEGEND_SIZE,
                         SCENE_WIDTH - 2 * MARGIN - SAMPLE_WIDTH - 4);
    const double width = SAMPLE_WIDTH + 4 + words_width(words, LEGEND_SIZE);
    if (legend->pen.x + width > SCENE_WIDTH - MARGIN) {
        legend->pen = (struct xy){MARGIN, legend->pen.y + ROW_HEIGHT};
    }
    const struct xy start = legend->pen;
    layer_words(legend->layer, filled(0x4a453cff), words,
                xy_moved(start, (width + SAMPLE_WIDTH + 4) / 2, 0), LEGEND_SIZE);
    legend->pen.x += width + ENTRY_GAP;
    return xy_moved(start, SAMPLE_WIDTH / 2.0, 0);
}

static void add_sides(struct legend *legend)
{
    const struct canvas *canvas = legend->canvas;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const char *name = canvas->board->scenario->sides[side].name;
        const struct xy at =
            add_entry(legend, side == canvas->view->side
                                  ? SAY(canvas->wording, "picture.you", "side", name)
                                  : name);
        symbol_plate(legend->layer, canvas_livery(canvas, side),
                     frame_around(at, 14, 8));
    }
}

static void add_arrow(const struct legend *legend, enum arrow_kind kind, struct xy at)
{
    const struct xy ends[] = {xy_moved(at, -12, 0), xy_moved(at, 14, 0)};
    symbol_arrow(legend->layer, &(struct arrow){kind, legend->livery, ends, 2, 10});
}

static void add_sign(struct legend *legend, enum sign sign)
{
    static const char *const NAMES[SIGN_COUNT] = {
        [SIGN_MARKER] = "marker",       [SIGN_REAL_MARKER] = "real-marker",
        [SIGN_DUMMY] = "dummy",         [SIGN_OBJECTIVE] = "objective",
        [SIGN_HELD_OBJECTIVE] = "held", [SIGN_TREASURE] = "treasure",
        [SIGN_MOVE] = "move",           [SIGN_LATER] = "later",
        [SIGN_FIRE] = "fire",           [SIGN_ASSAULT] = "assault",
        [SIGN_LOSS] = "loss",           [SIGN_WRECK] = "wreck",
        [SIGN_SMOKE] = "smoke",         [SIGN_LEADER] = "leader",
        [SIGN_SQUARE] = "square",       [SIGN_PLACING] = "placing",
        [SIGN_LAST_SEEN] = "last-seen", [SIGN_UNSEEN] = "unseen"};
    const struct canvas *canvas = legend->canvas;
    struct layer *layer = legend->layer;
    const struct xy at =
        add_entry(legend, say_word(canvas->wording, "picture.sign", NAMES[sign]));
    switch (sign) {
    case SIGN_MARKER:
    case SIGN_REAL_MARKER:
    case SIGN_DUMMY:
        symbol_marker(layer,
                      canvas_livery(canvas, canvas->marker_sides[sign - SIGN_MARKER]),
                      (enum marker_face)(sign - SIGN_MARKER), at, 9);
        break;
    case SIGN_OBJECTIVE:
        symbol_objective(layer, NULL, at, 10);
        break;
    case SIGN_HELD_OBJECTIVE:
        symbol_objective(layer, legend->livery, xy_moved(at, -2, 5), 7.5);
        break;
    case SIGN_LEADER:
        symbol_leader(layer, at, 9);
        break;
    case SIGN_SQUARE:
        symbol_square(layer, legend->livery, frame_around(at, 8, 8));
        break;
    case SIGN_TREASURE:
        symbol_treasure(layer, at, 9);
        break;
    case SIGN_SMOKE:
        symbol_smoke(layer, at, 9);
        break;
    case SIGN_LAST_SEEN:
        symbol_last_seen(layer, canvas_livery(canvas, canvas->last_seen_side), at, 9);
        break;
    case SIGN_UNSEEN:
        figure_box(layer_figure(layer, filled(COLOUR_UNSEEN)), frame_around(at, 13, 9));
        break;
    case SIGN_LOSS:
        symbol_loss(layer, at, 11);
        break;
    case SIGN_WRECK:
        symbol_wreck(layer, legend->livery, at, 9);
        break;
    case SIGN_PLACING:
        symbol_placing(layer, legend->livery, at, 8);
        break;
    default:
        add_arrow(legend, (enum arrow_kind)(sign - SIGN_MOVE), at);
        break;
    }
}

static void add_terrain(struct legend *legend, const struct ground *ground)
{
    static const struct point PATCH[] = {
        {-440, -290}, {440, -290}, {440, 290}, {-440, 290}};
    static const struct point STRIP[] = {{-240, 0}, {240, 0}};
    static const struct point FENCE[] = {{-400, 0}, {400, 0}};
    const int32_t look = ground->look;
    const struct ground sample = {.look = look, .half_width = INCH};
    struct terrain piece = {.kind = TERRAIN_OPEN, .ground = &sample, .is_line = true};
    if (look == TERRAIN_WALL || look == TERRAIN_WIRE || look == LOOK_HEDGE) {
        piece.outline = (struct path){FENCE, COUNT_OF(FENCE)};
    } else if (look == TERRAIN_ROAD || look == TERRAIN_TRENCH ||
               look == TERRAIN_SANDBAGS) {
        piece.outline = (struct path){STRIP, COUNT_OF(STRIP)};
    } else {
        piece.outline = (struct path){PATCH, COUNT_OF(PATCH)};
        piece.is_line = false;
    }
    piece.bounds = box_grown(path_bounds(piece.outline), terrain_margin(&piece));
    const struct xy at = add_entry(legend, say_ground(legend->canvas->wording, ground));
    symbol_terrain(legend->layer, (struct projection){at, 8.0 / INCH}, &piece);
}

static bool has_bit(uint32_t bits, uint32_t bit)
{
    return (bits >> bit & 1U) != 0;
}

static void add_entries(struct legend *legend)
{
    const struct canvas *canvas = legend->canvas;
    const struct wording *wording = canvas->wording;
    add_sides(legend);
    for (enum stand_class class = 0; stand_class_words[class] != NULL; class ++) {
        if (has_bit(canvas->classes, class)) {
            const struct xy at = add_entry(
                legend, say_word(wording, "picture.class", stand_class_words[class]));
            symbol_stands(legend->layer, legend->livery, class,
                          &(struct pose){at, {7, 0}}, 1);
        }
    }
    for (enum sign sign = 0; sign < SIGN_COUNT; sign++) {
        if (has_bit(canvas->signs, sign)) {
            add_sign(legend, sign);
        }
    }
    for (uint32_t bit = 0; status_words[bit] != NULL; bit++) {
        if (has_bit(canvas->statuses, bit)) {
            symbol_badge(
                legend->layer, wording, bit,
                add_entry(legend, say_word(wording, "status", status_words[bit])), 10);
        }
    }
    const struct rulebook *book = &canvas->board->scenario->rulebook;
    for (int32_t i = 0; i < book->ground_count; i++) {
        if (canvas->grounds[i]) {
            add_terrain(legend, &book->grounds[i]);
        }
    }
}

static void add_note(struct legend *legend, const char *note)
{
    const double size = LEGEND_SIZE * .92;
    note = words_within(legend->layer->arena, note, size, SCENE_WIDTH - 2 * MARGIN);
    legend->pen.y += ROW_HEIGHT;
    layer_words(legend->layer, filled(0x6f685aff), note,
                (struct xy){SCENE_WIDTH / 2.0, legend->pen.y}, size);
}

void draw_caption(const struct canvas *canvas, const char *title)
{
    const struct wording *wording = canvas->wording;
    struct scene *scene = canvas->scene;
    struct legend legend = {canvas,
                            canvas_layer(canvas, LAYER_CAPTION),
                            canvas_livery(canvas, greater(canvas->view->side, 0)),
                            {MARGIN, scene->table.high.y + 48}};
    layer_words(
        legend.layer, filled(COLOUR_INK),
        words_within(wording->arena, title, TITLE_SIZE, SCENE_WIDTH - 2 * MARGIN),
        (struct xy){SCENE_WIDTH / 2.0, 19}, TITLE_SIZE);
    add_entries(&legend);
    add_note(&legend, SAY(wording, canvas->board->scenario->measure == MEASURE_INCHES
                                       ? "picture.inches"
                                       : "picture.centimetres"));
    if (scene->names_left_out > 0) {
        add_note(&legend, SAY(wording, "picture.crowded", "count",
                              say_number(wording, scene->names_left_out)));
    }
    if (canvas->ways_left_out > 0) {
        add_note(&legend, SAY(wording, "picture.ways-left-out", "count",
                              say_number(wording, canvas->ways_left_out)));
    }
    scene->size = (struct xy){SCENE_WIDTH, (int32_t)legend.pen.y + 18};
}
