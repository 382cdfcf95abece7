/* What stands on the table: objectives, treasures, units and markers. */
#include "daemon/report/map/canvas.h"
#include "daemon/wording/roster.h"
#include "rules/base/limits.h"
#include "rules/model/unit.h"

static void draw_objective(struct canvas *canvas, const struct objective *objective)
{
    struct layer *layer = canvas_layer(canvas, LAYER_ZONES);
    const struct xy at = canvas_point(canvas, objective->at);
    const bool is_held = objective->holder != NONE;
    const struct livery *holder = canvas_livery(canvas, objective->holder);
    const double size = clamped(canvas->stand * 2, 9, 14);
    const double reach =
        board_numbers(canvas->board)->objective_reach * canvas->scene->projection.scale;
    const uint32_t ring = is_held ? holder->strong : 0x7d6410ff;
    figure_circle(layer_figure(layer, (struct ink){faded(COLOUR_WHITE, 0x40), ring, 1.5,
                                                   .1, 4.5}),
                  at, reach);
    symbol_objective(layer, is_held ? holder : NULL, at, size);
    canvas_uses(canvas, is_held ? SIGN_HELD_OBJECTIVE : SIGN_OBJECTIVE);
    canvas_keep_clear(canvas, frame_around(at, size, size));
    if (is_held) {
        canvas_keep_clear(canvas, frame_around(xy_moved(at, size * .8, -size * 1.6),
                                               size, size * .7));
    }
    canvas_name(canvas,
                (struct name){.kind = NAME_OBJECTIVE,
                              .words = say_objective(
                                  canvas->wording, canvas->board,
                                  (int32_t)(objective - canvas->board->objectives)),
                              .subject = frame_around(at, size, size),
                              .side = objective->holder});
}

static void draw_treasure(struct canvas *canvas, struct xy at, int32_t count)
{
    const double size = 8;
    for (int32_t i = 0; i < lesser(count, 3); i++) {
        symbol_treasure(canvas_layer(canvas, LAYER_PIECES),
                        xy_moved(at, i * size * .7, -i * size * .4), size);
    }
    if (count > 0) {
        canvas_uses(canvas, SIGN_TREASURE);
        canvas_keep_clear(canvas, frame_around(at, size, size));
    }
}

/* By unit: its name, with those of any that ride in it. */
static const char **unit_labels(const struct canvas *canvas)
{
    const struct board *board = canvas->board;
    const char **labels =
        ARENA_ARRAY(canvas->wording->arena, const char *, board->unit_count);
    for (int32_t i = 0; i < board->unit_count; i++) {
        labels[i] = board->units[i].profile->name;
        if (canvas->view->game.secrets.units[i].standing.overwatch) {
            labels[i] = SAY(canvas->wording, "picture.watching", "unit", labels[i]);
        }
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        const struct unit *unit = &board->units[i];
        if (unit->presence == PRESENCE_MOUNTED) {
            labels[unit->transport] =
                SAY(canvas->wording, "picture.carrying", "unit",
                    labels[unit->transport], "passenger", unit->profile->name);
        }
    }
    return labels;
}

static void draw_stands(struct canvas *canvas, int32_t index, enum stand_class class)
{
    struct layer *layer = canvas_layer(canvas, LAYER_PIECES);
    const struct board *board = canvas->board;
    const struct unit *unit = &board->units[index];
    const struct xy ahead =
        xy_heading((struct xy){0, 0}, (struct xy){unit->heading.x, -unit->heading.y},
                   canvas->stand);
    struct pose poses[LIMIT_UNIT_STANDS];
    int32_t count = 0;
    FOR_EACH_STAND (number, board, index) {
        const struct stand *stand = &board->stands[number];
        if (stand_type_of(board, stand)->class == class &&
            box_contains(canvas->window, stand->at)) {
            const struct xy at = canvas_point(canvas, stand->at);
            poses[count++] = (struct pose){at, ahead};
            canvas_keep_clear(canvas, frame_around(at, canvas->stand, canvas->stand));
        }
    }
    if (count > 0) {
        symbol_stands(layer, canvas_livery(canvas, unit->side), class, poses, count);
        canvas->classes |= 1U << (uint32_t) class;
    }
}

static void draw_leaders(struct canvas *canvas, int32_t unit)
{
    FOR_EACH_STAND (stand, canvas->board, unit) {
        const struct point at = canvas->board->stands[stand].at;
        if (stand_is_leader(canvas->board, stand) && box_contains(canvas->window, at)) {
            symbol_leader(canvas_layer(canvas, LAYER_PIECES), canvas_point(canvas, at),
                          canvas->stand);
            canvas_uses(canvas, SIGN_LEADER);
        }
    }
}

static void draw_foxholes(const struct canvas *canvas, int32_t unit)
{
    struct figure *earth = layer_figure(canvas_layer(canvas, LAYER_PIECES),
                                        stroked(0x96703fff, canvas->stand * 3.5));
    FOR_EACH_STAND (stand, canvas->board, unit) {
        const struct point at = canvas->board->stands[stand].at;
        if (box_contains(canvas->window, at)) {
            figure_dot(earth, canvas_point(canvas, at));
        }
    }
}

static void draw_unit(struct canvas *canvas, int32_t index, const char *label)
{
    struct layer *layer = canvas_layer(canvas, LAYER_PIECES);
    const struct unit *unit = &canvas->board->units[index];
    const struct frame centres =
        canvas_frame(canvas, unit_bounds(canvas->board, index));
    const double edge = canvas->stand * 1.3;
    const struct frame frame = {xy_moved(centres.low, -edge, -edge),
                                xy_moved(centres.high, edge, edge)};
    layer->tag = scene_tag(layer->arena, unit_ref(index));
    if (unit_is(canvas->board, index, STATUS_DUG_IN)) {
        draw_foxholes(canvas, index);
    }
    for (enum stand_class each = CLASS_INFANTRY; each <= CLASS_CAVALRY; each++) {
        draw_stands(canvas, index, each);
    }
    draw_leaders(canvas, index);
    if (unit_in_square(canvas->board, index)) {
        symbol_square(layer, canvas_livery(canvas, unit->side), frame);
        canvas_uses(canvas, SIGN_SQUARE);
    }
    draw_treasure(canvas, (struct xy){frame.high.x, frame.low.y},
                  unit->mission.treasures);
    canvas->statuses |= unit->status;
    canvas_name(canvas, (struct name){NAME_PIECE, label, frame, unit->side,
                                      unit->status, layer->tag});
}

static void draw_marker(struct canvas *canvas, int32_t index)
{
    struct layer *layer = canvas_layer(canvas, LAYER_PIECES);
    const struct marker *marker = &canvas->board->markers[index];
    const struct xy at = canvas_point(canvas, marker->at);
    const double size = clamped(canvas->stand * 1.7, 5, 14);
    const char *label =
        say_name(canvas->wording, canvas->board, ref_to(REF_MARKER, index));
    enum marker_face face = MARKER_UNKNOWN;
    if (view_knows_side(canvas->view, marker->side)) {
        const struct ref unit = canvas->view->game.secrets.markers[index].unit;
        face = unit.kind == REF_NOTHING ? MARKER_DUMMY : MARKER_REAL;
        if (face == MARKER_REAL) {
            label = SAY(canvas->wording, "picture.hiding", "marker", label, "unit",
                        say_name(canvas->wording, canvas->board, unit));
        }
    }
    layer->tag = scene_tag(layer->arena, ref_to(REF_MARKER, index));
    symbol_marker(layer, canvas_livery(canvas, marker->side), face, at, size);
    canvas_uses(canvas, (enum sign)(SIGN_MARKER + face));
    canvas->marker_sides[face] = marker->side;
    canvas_keep_clear(canvas, frame_around(at, size, size));
    canvas_name(canvas, (struct name){NAME_PIECE, label, frame_around(at, size, size),
                                      marker->side, 0, layer->tag});
}

static void draw_last_seen(struct canvas *canvas, int32_t index)
{
    struct layer *layer = canvas_layer(canvas, LAYER_PIECES);
    const struct unit *unit = &canvas->board->units[index];
    const struct xy at = canvas_point(canvas, unit->at);
    const double size = clamped(canvas->stand * 1.7, 7, 14);
    layer->tag = scene_tag(layer->arena, unit_ref(index));
    symbol_last_seen(layer, canvas_livery(canvas, unit->side), at, size);
    canvas_uses(canvas, SIGN_LAST_SEEN);
    canvas->last_seen_side = unit->side;
    canvas_keep_clear(canvas, frame_around(at, size, size));
    canvas_name(canvas, (struct name){.kind = NAME_LOST,
                                      .words = SAY(canvas->wording, "picture.last-seen",
                                                   "unit", unit->profile->name, "turn",
                                                   say_number(canvas->wording,
                                                              unit->profile->seen)),
                                      .subject = frame_around(at, size, size),
                                      .side = unit->side,
                                      .tag = layer->tag});
}

void draw_smoke(struct canvas *canvas, struct point at)
{
    const int32_t radius = board_numbers(canvas->board)->smoke_radius;
    if (box_contains(canvas->window, at)) {
        symbol_smoke(canvas_layer(canvas, LAYER_ZONES), canvas_point(canvas, at),
                     radius * canvas->scene->projection.scale);
        canvas_uses(canvas, SIGN_SMOKE);
    }
}

void draw_pieces(struct canvas *canvas)
{
    const struct board *board = canvas->board;
    const char **labels = unit_labels(canvas);
    for (int32_t i = 0; i < board->cloud_count; i++) {
        draw_smoke(canvas, board->clouds[i].at);
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (board->objectives[i].placed &&
            box_contains(canvas->window, board->objectives[i].at)) {
            draw_objective(canvas, &board->objectives[i]);
        }
    }
    for (int32_t i = 0; i < board->mission.heap_count; i++) {
        const struct treasure_heap *heap = &board->mission.heaps[i];
        if (box_contains(canvas->window, heap->at)) {
            draw_treasure(canvas, xy_moved(canvas_point(canvas, heap->at), 8, 8),
                          heap->count);
        }
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        if (unit_on_table(board, i) &&
            boxes_meet(canvas->window, unit_bounds(board, i))) {
            draw_unit(canvas, i, labels[i]);
        } else if (board->units[i].presence == PRESENCE_LAST_SEEN &&
                   box_contains(canvas->window, board->units[i].at)) {
            draw_last_seen(canvas, i);
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].state == MARKER_ON_TABLE &&
            box_contains(canvas->window, board->markers[i].at)) {
            draw_marker(canvas, i);
        }
    }
}
