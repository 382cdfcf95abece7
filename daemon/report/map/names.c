/* Finds each name a place where it covers no other name, and as little else as may be.
 */
#include <math.h>

#include "daemon/report/map/canvas.h"

enum { CELL = 3, RINGS = 6, FAR_RINGS = 24, ROOMY_COUNT = 26 };
enum cell { CELL_FREE, CELL_BUSY, CELL_NAMED };

static const double FULL_SIZE = 17.5;
static const double LEAST_SIZE = 9;
static const double LONGEST_EMS = 11;

/* Which parts of the table are taken. */
struct cloth {
    struct frame table;
    int32_t columns;
    int32_t rows;
    uint8_t *cells;
};

struct cells {
    int32_t left;
    int32_t top;
    int32_t right;
    int32_t bottom;
};

struct label {
    const struct name *name;
    const char *words;
    double size;
    double plate; /* the width of the words and their padding; badges follow */
    struct xy half;
};

static int32_t cell_number(double offset, int32_t count)
{
    return (int32_t)clamped(offset / CELL, 0, count - 1);
}

static struct cells cells_under(const struct cloth *cloth, struct frame frame)
{
    const struct xy origin = cloth->table.low;
    return (struct cells){cell_number(frame.low.x - origin.x, cloth->columns),
                          cell_number(frame.low.y - origin.y, cloth->rows),
                          cell_number(frame.high.x - origin.x, cloth->columns),
                          cell_number(frame.high.y - origin.y, cloth->rows)};
}

static void cloth_mark(const struct cloth *cloth, struct frame frame, enum cell use)
{
    const struct cells cells = cells_under(cloth, frame);
    for (int32_t row = cells.top; row <= cells.bottom; row++) {
        for (int32_t column = cells.left; column <= cells.right; column++) {
            cloth->cells[row * cloth->columns + column] = (uint8_t)use;
        }
    }
}

/* How many busy cells it would hide; infinite if it would touch a name. */
static double cloth_cost(const struct cloth *cloth, struct frame frame)
{
    const struct cells cells = cells_under(cloth, frame);
    int32_t busy = 0;
    for (int32_t row = cells.top; row <= cells.bottom; row++) {
        for (int32_t column = cells.left; column <= cells.right; column++) {
            const uint8_t use = cloth->cells[row * cloth->columns + column];
            if (use == CELL_NAMED) {
                return INFINITY;
            }
            busy += use;
        }
    }
    return busy;
}

static struct xy centre_of(struct frame frame)
{
    return (struct xy){(frame.low.x + frame.high.x) / 2,
                       (frame.low.y + frame.high.y) / 2};
}

static struct xy nearest_in(struct frame frame, struct xy at)
{
    return (struct xy){clamped(at.x, frame.low.x, frame.high.x),
                       clamped(at.y, frame.low.y, frame.high.y)};
}

static bool names_ground(const struct name *name)
{
    return name->kind == NAME_ZONE || name->kind == NAME_TERRAIN;
}

static struct label label_of(const struct canvas *canvas, const struct name *name,
                             double size)
{
    static const double SCALES[] = {[NAME_PIECE] = 1,
                                    [NAME_OBJECTIVE] = .95,
                                    [NAME_LOST] = .88,
                                    [NAME_ZONE] = .88,
                                    [NAME_TERRAIN] = .8};
    struct label label = {.name = name, .size = size * SCALES[name->kind]};
    label.words =
        words_within(canvas->wording->arena, name->words, label.size,
                     label.size * LONGEST_EMS * (names_ground(name) ? 1.5 : 1));
    label.plate = words_width(label.words, label.size) +
                  label.size * (name->kind == NAME_PIECE ? .6 : .2);
    label.half = (struct xy){
        (label.plate + __builtin_popcount(name->status) * label.size * 1.15) / 2,
        label.size * .58};
    return label;
}

/* The ground's names start from its middle, and others from beside their subject. */
static struct frame candidate(const struct cloth *cloth, const struct label *label,
                              struct xy way, int32_t ring)
{
    const struct frame subject = label->name->subject;
    const struct xy centre = centre_of(subject);
    struct xy reach = {subject.high.x - centre.x + label->half.x + 2,
                       subject.high.y - centre.y + label->half.y + 2};
    if (names_ground(label->name)) {
        reach = (struct xy){reach.x * ring / (RINGS - 2), reach.y * ring / (RINGS - 2)};
    } else {
        reach = xy_moved(reach, ring * label->size * .7, ring * label->size * .7);
    }
    const struct frame room = {
        xy_moved(cloth->table.low, label->half.x + 2, label->half.y + 2),
        xy_moved(cloth->table.high, -label->half.x - 2, -label->half.y - 2)};
    return frame_around(
        nearest_in(room, xy_moved(centre, way.x * reach.x, way.y * reach.y)),
        label->half.x, label->half.y);
}

static bool find_place(const struct cloth *cloth, const struct label *label,
                       int32_t rings, struct frame *best)
{
    static const struct xy WAYS[] = {{0, 1},  {0, -1},  {1, 0},   {-1, 0},
                                     {.5, 1}, {-.5, 1}, {.5, -1}, {-.5, -1},
                                     {1, .8}, {-1, .8}, {1, -.8}, {-1, -.8}};
    const double ring_cost = names_ground(label->name) ? 2 : 7;
    double least = INFINITY;
    for (int32_t ring = 0; ring < rings && least > ring * ring_cost; ring++) {
        for (size_t i = 0; i < COUNT_OF(WAYS); i++) {
            const struct frame frame = candidate(cloth, label, WAYS[i], ring);
            const double cost =
                cloth_cost(cloth, frame) + ring * ring_cost + (double)i * .2;
            if (cost < least) {
                least = cost;
                *best = frame;
            }
        }
    }
    /* Neither the terrain's name nor one of a crowd is worth hiding troops for. */
    if (label->size <= LEAST_SIZE) {
        return least < ring_cost;
    }
    return least < (label->name->kind == NAME_TERRAIN ? 30 : INFINITY);
}

static void draw_leader(const struct canvas *canvas, const struct name *name,
                        struct frame frame)
{
    const struct xy from = nearest_in(frame, centre_of(name->subject));
    const struct xy to = nearest_in(name->subject, from);
    if (name->kind == NAME_PIECE || xy_distance(from, to) > 5) {
        /* Under the pieces, so that it may run on to their middle. */
        struct layer *layer = canvas_layer(canvas, LAYER_MOVES);
        layer->tag = name->tag;
        figure_line(
            layer_figure(layer, stroked(canvas_livery(canvas, name->side)->edge, 1.3)),
            from, centre_of(name->subject));
    }
}

static void draw_badges(const struct canvas *canvas, const struct label *label,
                        struct xy at)
{
    for (uint32_t bit = 0; status_words[bit] != NULL; bit++) {
        if ((label->name->status >> bit & 1U) != 0) {
            symbol_badge(canvas_layer(canvas, LAYER_NAMES), canvas->wording, bit,
                         xy_moved(at, label->size * .6, 0), label->size * .55);
            at.x += label->size * 1.15;
        }
    }
}

static void draw_label(const struct canvas *canvas, const struct label *label,
                       struct frame frame)
{
    struct layer *layer = canvas_layer(canvas, LAYER_NAMES);
    const struct name *name = label->name;
    const struct livery *livery = canvas_livery(canvas, name->side);
    const struct xy at = xy_moved(frame.low, label->plate / 2, label->half.y);
    struct ink ink = outlined(livery->edge, faded(COLOUR_WHITE, 0xe0), label->size / 4);
    layer->tag = name->tag;
    if (!names_ground(name)) {
        draw_leader(canvas, name, frame);
    }
    if (name->kind == NAME_PIECE) {
        symbol_plate(layer, livery, frame_around(at, label->plate / 2, label->half.y));
        draw_badges(canvas, label, xy_moved(at, label->plate / 2, 0));
        ink = filled(livery->mark);
    } else if (name->kind == NAME_TERRAIN) {
        ink = outlined(0x4d5236ff, 0xf3f5e0d0, label->size / 4.5);
    } else if (name->kind == NAME_ZONE) {
        ink.fill = livery->strong;
    }
    layer_words(layer, ink, label->words, at, label->size);
    /* A wreck has no tag. A unit that is only lost to view must not look dead. */
    if (name->kind == NAME_LOST && name->tag == NULL) {
        figure_line(layer_figure(layer, stroked(livery->edge, 1.4)),
                    xy_moved(at, -label->half.x, 1), xy_moved(at, label->half.x, 1));
    }
}

static void place_name(struct canvas *canvas, const struct cloth *cloth,
                       const struct name *name, double size)
{
    struct scene *scene = canvas->scene;
    const struct label label = label_of(canvas, name, size);
    const struct xy centre = centre_of(name->subject);
    struct frame frame = {{0, 0}, {0, 0}};
    if (names_ground(name) &&
        xy_distance(centre, nearest_in(cloth->table, centre)) > 0) {
        return;
    }
    /* A unit hemmed in by names is named from farther off, at the end of its line. */
    const bool may_go_far = name->kind == NAME_PIECE && size > LEAST_SIZE;
    if (!find_place(cloth, &label, RINGS, &frame) &&
        !(may_go_far && find_place(cloth, &label, FAR_RINGS, &frame))) {
        scene->names_left_out += name->kind == NAME_PIECE;
        return;
    }
    cloth_mark(cloth, frame, CELL_NAMED);
    draw_label(canvas, &label, frame);
    *ARENA_PUSH(canvas->wording->arena, scene->names, scene->name_count) = frame;
}

/* The more units there are, the smaller their names. */
static double name_size(const struct canvas *canvas)
{
    int32_t count = 0;
    for (int32_t i = 0; i < canvas->name_count; i++) {
        count += canvas->names[i].kind == NAME_PIECE;
    }
    return clamped(FULL_SIZE * sqrt((double)ROOMY_COUNT / greater(count, 1)),
                   LEAST_SIZE, FULL_SIZE);
}

void draw_names(struct canvas *canvas)
{
    const struct frame table = canvas->scene->table;
    struct cloth cloth = {table, (int32_t)((table.high.x - table.low.x) / CELL) + 1,
                          (int32_t)((table.high.y - table.low.y) / CELL) + 1, NULL};
    cloth.cells =
        ARENA_ARRAY(canvas->wording->arena, uint8_t, cloth.columns * cloth.rows);
    for (int32_t i = 0; i < canvas->obstacle_count; i++) {
        cloth_mark(&cloth, canvas->obstacles[i], CELL_BUSY);
    }
    const double size = name_size(canvas);
    for (enum name_kind kind = NAME_PIECE; kind <= NAME_TERRAIN; kind++) {
        for (int32_t i = 0; i < canvas->name_count; i++) {
            if (canvas->names[i].kind == kind) {
                place_name(canvas, &cloth, &canvas->names[i], size);
            }
        }
    }
}
