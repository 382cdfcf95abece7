/* What stands on the table: objectives, treasures, units and markers. */
#include "daemon/report/map/sheet.h"
#include "daemon/report/roster.h"
#include "rules/limits.h"
#include "rules/unit.h"

static void draw_objective(struct sheet *sheet, const struct objective *objective)
{
    struct layer *layer = sheet_layer(sheet, LAYER_ZONES);
    const struct xy at = sheet_point(sheet, objective->at);
    const bool is_held = objective->holder != NONE;
    const struct livery *holder = sheet_livery(sheet, objective->holder);
    const double size = clamped(sheet->stand * 2, 9, 14);
    const double reach =
        board_numbers(sheet->board)->objective_reach * sheet->scene->projection.scale;
    const uint32_t ring = is_held ? holder->strong : 0x7d6410ff;
    figure_circle(layer_figure(layer, (struct ink){faded(COLOUR_WHITE, 0x40), ring, 1.5,
                                                   .1, 4.5}),
                  at, reach);
    symbol_objective(layer, is_held ? holder : NULL, at, size);
    sheet_uses(sheet, is_held ? SIGN_HELD_OBJECTIVE : SIGN_OBJECTIVE);
    sheet_keep_clear(sheet, frame_around(at, size, size));
    if (is_held) {
        sheet_keep_clear(
            sheet, frame_around(xy_moved(at, size * .8, -size * 1.6), size, size * .7));
    }
    sheet_name(sheet, (struct name){.kind = NAME_OBJECTIVE,
                                    .words = objective->name,
                                    .subject = frame_around(at, size, size),
                                    .side = objective->holder});
}

static void draw_treasure(struct sheet *sheet, struct xy at, int32_t count)
{
    const double size = 8;
    for (int32_t i = 0; i < lesser(count, 3); i++) {
        symbol_treasure(sheet_layer(sheet, LAYER_PIECES),
                        xy_moved(at, i * size * .7, -i * size * .4), size);
    }
    if (count > 0) {
        sheet_uses(sheet, SIGN_TREASURE);
        sheet_keep_clear(sheet, frame_around(at, size, size));
    }
}

/* By unit: its name, with those of any that ride in it. */
static const char **unit_labels(const struct sheet *sheet)
{
    const struct board *board = sheet->board;
    const char **labels =
        ARENA_ARRAY(sheet->voice->arena, const char *, board->unit_count);
    for (int32_t i = 0; i < board->unit_count; i++) {
        labels[i] = board->units[i].profile->name;
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        const struct unit *unit = &board->units[i];
        if (unit->presence == PRESENCE_MOUNTED) {
            labels[unit->transport] =
                SAY(sheet->voice, "picture.carrying", "unit", labels[unit->transport],
                    "passenger", unit->profile->name);
        }
    }
    return labels;
}

static void draw_stands(struct sheet *sheet, int32_t index, enum stand_class class)
{
    struct layer *layer = sheet_layer(sheet, LAYER_PIECES);
    const struct board *board = sheet->board;
    const struct unit *unit = &board->units[index];
    const struct xy ahead = xy_heading(
        (struct xy){0, 0}, (struct xy){unit->facing.x, -unit->facing.y}, sheet->stand);
    struct pose poses[LIMIT_UNIT_STANDS];
    int32_t count = 0;
    FOR_EACH_STAND (number, board, index) {
        const struct stand *stand = &board->stands[number];
        if (stand_type_of(board, stand)->class == class &&
            box_contains(sheet->window, stand->at)) {
            const struct xy at = sheet_point(sheet, stand->at);
            poses[count++] = (struct pose){at, ahead};
            sheet_keep_clear(sheet, frame_around(at, sheet->stand, sheet->stand));
        }
    }
    if (count > 0) {
        symbol_stands(layer, sheet_livery(sheet, unit->side), class, poses, count);
        sheet->classes |= 1U << (uint32_t) class;
    }
}

static void draw_foxholes(const struct sheet *sheet, int32_t unit)
{
    struct figure *earth = layer_figure(sheet_layer(sheet, LAYER_PIECES),
                                        stroked(0x96703fff, sheet->stand * 3.5));
    FOR_EACH_STAND (stand, sheet->board, unit) {
        const struct point at = sheet->board->stands[stand].at;
        if (box_contains(sheet->window, at)) {
            figure_dot(earth, sheet_point(sheet, at));
        }
    }
}

static void draw_unit(struct sheet *sheet, int32_t index, const char *label)
{
    struct layer *layer = sheet_layer(sheet, LAYER_PIECES);
    const struct unit *unit = &sheet->board->units[index];
    const struct frame centres = sheet_frame(sheet, unit_bounds(sheet->board, index));
    const double edge = sheet->stand * 1.3;
    const struct frame frame = {xy_moved(centres.low, -edge, -edge),
                                xy_moved(centres.high, edge, edge)};
    layer->tag = scene_tag(layer->arena, unit_ref(index));
    if (unit_is(sheet->board, index, STATUS_DUG_IN)) {
        draw_foxholes(sheet, index);
    }
    for (enum stand_class each = CLASS_INFANTRY; each <= CLASS_TRANSPORT; each++) {
        draw_stands(sheet, index, each);
    }
    draw_treasure(sheet, (struct xy){frame.high.x, frame.low.y},
                  unit->mission.treasures);
    sheet->statuses |= unit->status;
    sheet_name(sheet, (struct name){NAME_PIECE, label, frame, unit->side, unit->status,
                                    layer->tag});
}

static void draw_marker(struct sheet *sheet, int32_t index)
{
    struct layer *layer = sheet_layer(sheet, LAYER_PIECES);
    const struct marker *marker = &sheet->board->markers[index];
    const struct xy at = sheet_point(sheet, marker->at);
    const double size = clamped(sheet->stand * 1.7, 5, 14);
    const char *label = say_name(sheet->voice, sheet->board, ref_to(REF_MARKER, index));
    enum marker_face face = MARKER_UNKNOWN;
    if (view_knows_side(sheet->view, marker->side)) {
        const struct ref unit = sheet->view->game.secrets.markers[index].unit;
        face = unit.kind == REF_NOTHING ? MARKER_DUMMY : MARKER_REAL;
        if (face == MARKER_REAL) {
            label = SAY(sheet->voice, "picture.hiding", "marker", label, "unit",
                        say_name(sheet->voice, sheet->board, unit));
        }
    }
    layer->tag = scene_tag(layer->arena, ref_to(REF_MARKER, index));
    symbol_marker(layer, sheet_livery(sheet, marker->side), face, at, size);
    sheet_uses(sheet, (enum sign)(SIGN_MARKER + face));
    sheet->marker_sides[face] = marker->side;
    sheet_keep_clear(sheet, frame_around(at, size, size));
    sheet_name(sheet, (struct name){NAME_PIECE, label, frame_around(at, size, size),
                                    marker->side, 0, layer->tag});
}

void draw_pieces(struct sheet *sheet)
{
    const struct board *board = sheet->board;
    const char **labels = unit_labels(sheet);
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (board->objectives[i].placed &&
            box_contains(sheet->window, board->objectives[i].at)) {
            draw_objective(sheet, &board->objectives[i]);
        }
    }
    for (int32_t i = 0; i < board->mission.heap_count; i++) {
        const struct treasure_heap *heap = &board->mission.heaps[i];
        if (box_contains(sheet->window, heap->at)) {
            draw_treasure(sheet, xy_moved(sheet_point(sheet, heap->at), 8, 8),
                          heap->count);
        }
    }
    for (int32_t i = 0; i < board->unit_count; i++) {
        if (unit_on_table(board, i) &&
            boxes_meet(sheet->window, unit_bounds(board, i))) {
            draw_unit(sheet, i, labels[i]);
        }
    }
    for (int32_t i = 0; i < board->marker_count; i++) {
        if (board->markers[i].state == MARKER_ON_TABLE &&
            box_contains(sheet->window, board->markers[i].at)) {
            draw_marker(sheet, i);
        }
    }
}
