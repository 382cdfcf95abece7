/* What a turn did, and what orders will do. */
#include "daemon/report/map/sheet.h"
#include "rules/ground.h"
#include "rules/hidden.h"
#include "rules/unit.h"

static double head_size(const struct sheet *sheet)
{
    return clamped(sheet->stand * 2.2, 6, 14);
}

/* Each leg of the arrow, in small squares that names will keep off. */
static void keep_arrow_clear(struct sheet *sheet, const struct arrow *arrow)
{
    enum { SQUARES = 8 };
    for (int32_t i = 1; i < arrow->count; i++) {
        const struct xy from = arrow->points[i - 1];
        const double length = xy_distance(from, arrow->points[i]);
        for (int32_t j = 0; j <= SQUARES; j++) {
            sheet_keep_clear(sheet, frame_around(xy_toward(from, arrow->points[i],
                                                           length * j / SQUARES),
                                                 1, 1));
        }
    }
}

/* It stops `short_by` pixels before its end, so that its head is not under a stand. */
static void draw_arrow(struct sheet *sheet, enum arrow_kind kind, int32_t side,
                       struct path path, double short_by)
{
    const double scale = sheet->scene->projection.scale;
    const int32_t whole = path_length(path);
    if (path.count < 2 || whole * scale < 2) {
        return;
    }
    const int32_t length = greater(whole - (int32_t)(short_by / scale), whole / 2);
    struct xy *points = ARENA_ARRAY(sheet->voice->arena, struct xy, path.count + 1);
    struct arrow arrow = {kind, sheet_livery(sheet, side), points, 0, head_size(sheet)};
    for (int32_t i = 0, gone = 0; gone < length && i + 1 < path.count; i++) {
        points[arrow.count++] = sheet_point(sheet, path.points[i]);
        gone += distance_between(path.points[i], path.points[i + 1]);
    }
    points[arrow.count++] = sheet_point(sheet, path_point_at(path, length));
    const bool is_attack = kind == ARROW_FIRE || kind == ARROW_ASSAULT;
    symbol_arrow(sheet_layer(sheet, is_attack ? LAYER_ATTACKS : LAYER_MOVES), &arrow);
    keep_arrow_clear(sheet, &arrow);
    sheet_uses(sheet, (enum sign)(SIGN_MOVE + kind));
}

static void draw_straight(struct sheet *sheet, enum arrow_kind kind, int32_t side,
                          struct point from, struct point to)
{
    /* Those in contact are too close for an arrow, so it starts behind the attacker. */
    const int32_t least =
        (int32_t)(head_size(sheet) * 2.6 / sheet->scene->projection.scale);
    if (kind == ARROW_ASSAULT && within(from, to, least) && !point_equals(from, to)) {
        from = point_toward(to, from, least);
    }
    const struct point ends[] = {from, to};
    draw_arrow(sheet, kind, side, (struct path){ends, 2}, sheet->stand * 1.2);
}

static void draw_loss(struct sheet *sheet, struct point at)
{
    const double size = head_size(sheet) * .8;
    const struct xy centre = xy_moved(sheet_point(sheet, at), size * .6, -size * .6);
    symbol_loss(sheet_layer(sheet, LAYER_ATTACKS), centre, size);
    sheet_keep_clear(sheet, frame_around(centre, size, size));
    sheet_uses(sheet, SIGN_LOSS);
}

static void draw_wreck(struct sheet *sheet, const struct event *event, int32_t side)
{
    const double size = head_size(sheet) * .7;
    const struct xy at = sheet_point(sheet, event->at);
    symbol_wreck(sheet_layer(sheet, LAYER_ATTACKS), sheet_livery(sheet, side), at,
                 size);
    sheet_keep_clear(sheet, frame_around(at, size, size));
    sheet_uses(sheet, SIGN_WRECK);
    sheet_name(sheet,
               (struct name){.kind = NAME_LOST,
                             .words = say_name(sheet->voice, sheet->board, event->unit),
                             .subject = frame_around(at, size, size),
                             .side = side});
}

/* How far before its end a move's arrow is clear of the stands that made it. */
static double room_for_head(const struct sheet *sheet, const struct event *event)
{
    enum { MOST_STEPS = 12 };
    const struct board *board = sheet->board;
    const double scale = sheet->scene->projection.scale;
    if (event->unit.kind != REF_UNIT || !unit_on_table(board, event->unit.index)) {
        return sheet->stand * 2;
    }
    const int32_t length = path_length(event->path);
    const int32_t step = (int32_t)(sheet->stand / scale);
    int32_t back = step;
    for (; back < MOST_STEPS * step && back < length; back += step / 2 + 1) {
        const struct point at = path_point_at(event->path, length - back);
        const int32_t nearest = unit_nearest_stand(board, event->unit.index, at);
        if (!within(at, board->stands[nearest].at, step * 5 / 4)) {
            break;
        }
    }
    return back * scale;
}

static void draw_event(struct sheet *sheet, const struct event *event)
{
    const bool has_piece =
        event->unit.kind == REF_UNIT || event->unit.kind == REF_MARKER;
    const int32_t side = has_piece ? subject_side(sheet->board, event->unit) : NONE;
    switch (event->kind) {
    case EVENT_MOVE:
        draw_arrow(sheet, ARROW_MOVE, side, event->path, room_for_head(sheet, event));
        break;
    case EVENT_MOVE_GOES_ON:
        draw_straight(sheet, ARROW_LATER, side,
                      subject_place(sheet->board, event->unit), event->to);
        break;
    case EVENT_SHIFT:
    case EVENT_LEAVE:
    case EVENT_REDEPLOY:
        draw_straight(sheet, ARROW_MOVE, side, event->from, event->to);
        break;
    case EVENT_FIRE:
    case EVENT_DEFENSIVE_FIRE:
        draw_straight(sheet, ARROW_FIRE, side, event->from, event->to);
        break;
    case EVENT_ASSAULT:
    case EVENT_MELEE:
    case EVENT_CHARGE:
        draw_straight(sheet, ARROW_ASSAULT, side, event->from, event->to);
        break;
    case EVENT_DESTROYED:
        draw_wreck(sheet, event, side);
        break;
    default:
        break;
    }
    if (event->kills > 0 || event->defender_loss > 0) {
        draw_loss(sheet,
                  event_has(event->kind, EVENT_FIELD_to) ? event->to : event->at);
    }
}

void draw_events(struct sheet *sheet)
{
    const struct event_list events = sheet->view->events;
    for (int32_t i = 0; i < events.count; i++) {
        const char *tag = string_format(sheet->voice->arena, "e%d", i);
        sheet_layer(sheet, LAYER_MOVES)->tag = tag;
        sheet_layer(sheet, LAYER_ATTACKS)->tag = tag;
        draw_event(sheet, &events.items[i]);
    }
}

struct point sheet_place_of(const struct sheet *sheet, struct ref thing)
{
    const struct board *board = sheet->board;
    if (thing.kind == REF_TERRAIN) {
        return shape_centre(board->terrain[thing.index].outline);
    }
    if (thing.kind == REF_UNIT &&
        board->units[thing.index].presence == PRESENCE_HIDDEN) {
        thing = ref_to(REF_MARKER, marker_of_unit(&sheet->view->game, thing.index));
    }
    return subject_place(board, thing);
}

static void draw_placing(struct sheet *sheet, const struct order *order)
{
    const int32_t side = sheet->view->side;
    const struct xy at = sheet_point(sheet, order->places.points[0]);
    const double size = head_size(sheet) * .75;
    symbol_placing(sheet_layer(sheet, LAYER_ATTACKS), sheet_livery(sheet, side), at,
                   size);
    sheet_uses(sheet, SIGN_PLACING);
    sheet_keep_clear(sheet, frame_around(at, size, size));
    sheet_name(sheet, (struct name){
                          .kind = NAME_PIECE,
                          .words = say_name(sheet->voice, sheet->board, order->subject),
                          .subject = frame_around(at, size, size),
                          .side = side});
}

static void draw_works(struct sheet *sheet, const struct order *order)
{
    const struct terrain piece = {
        .kind = order->works, .is_line = true, .outline = order->places};
    symbol_terrain(sheet_layer(sheet, LAYER_MOVES), sheet->scene->projection, &piece);
    sheet_keep_clear(sheet,
                     sheet_frame(sheet, box_grown(path_bounds(order->places), INCH)));
    sheet->terrain_kinds |= KIND_BIT(order->works);
}

/* The waypoints that this turn's move does not reach, from where it stops. */
static struct path rest_of(struct arena *arena, const struct order *order,
                           const struct outlook *outlook)
{
    const struct path places = order->places;
    struct point *points = ARENA_ARRAY(arena, struct point, places.count + 1);
    int32_t first = places.count - 1;
    while (first > 0 && !within(path_nearest(outlook->path, places.points[first - 1]),
                                places.points[first - 1], INCH / 2)) {
        first--;
    }
    points[0] = outlook->path.points[outlook->path.count - 1];
    for (int32_t i = first; i < places.count; i++) {
        points[1 + i - first] = places.points[i];
    }
    return (struct path){points, 1 + places.count - first};
}

static void draw_way(struct sheet *sheet, const struct order *order,
                     const struct outlook *outlook)
{
    draw_arrow(sheet, ARROW_MOVE, sheet->view->side, outlook->path, 0);
    if (outlook->goes_on && order_travels(order->kind)) {
        draw_arrow(sheet, ARROW_LATER, sheet->view->side,
                   rest_of(sheet->voice->arena, order, outlook), 0);
    }
}

/* Units, and then markers. */
static int32_t piece_number(const struct board *board, struct ref piece)
{
    return piece.index + (piece.kind == REF_MARKER ? board->unit_count : 0);
}

void draw_orders(struct sheet *sheet, struct order_list orders,
                 const struct outlook *outlooks)
{
    const struct board *board = sheet->board;
    const struct point **stops = ARENA_ARRAY(sheet->voice->arena, const struct point *,
                                             board->unit_count + board->marker_count);
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        const struct path way = outlooks[i].path;
        if (outlooks[i].refusal.reason != REASON_NONE) {
            continue;
        }
        if (order->kind == ORDER_PLACE_WORKS) {
            draw_works(sheet, order);
        } else if (order_slot(order->kind) == SLOT_PLACING) {
            if (order->places.count > 0) {
                draw_placing(sheet, order);
            }
        } else if (way.count > 0) {
            draw_way(sheet, order, &outlooks[i]);
            stops[piece_number(board, order->subject)] = &way.points[way.count - 1];
        }
    }
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        if (outlooks[i].refusal.reason == REASON_NONE && order_attacks(order)) {
            const struct point *stop = stops[piece_number(board, order->subject)];
            draw_straight(sheet,
                          order->kind == ORDER_FIRE_AT ? ARROW_FIRE : ARROW_ASSAULT,
                          sheet->view->side,
                          stop != NULL ? *stop : sheet_place_of(sheet, order->subject),
                          sheet_place_of(sheet, order->targets[0]));
        }
    }
}
