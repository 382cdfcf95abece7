/* What a turn did, and what orders will do. */
#include "daemon/report/map/canvas.h"
#include "rules/model/unit.h"
#include "rules/turn/hidden.h"

/* Dots are dear to draw, and more than these would hide the table. */
enum { MOST_DOTTED_PIXELS = 20000, PIXELS_PER_BEND = 10 };

static double head_size(const struct canvas *canvas)
{
    return clamped(canvas->stand * 2.2, 6, 14);
}

/* Each leg of the arrow, in small squares that names will keep off. */
static void keep_arrow_clear(struct canvas *canvas, const struct arrow *arrow)
{
    enum { SQUARES = 8 };
    for (int32_t i = 1; i < arrow->count; i++) {
        const struct xy from = arrow->points[i - 1];
        const double length = xy_distance(from, arrow->points[i]);
        for (int32_t j = 0; j <= SQUARES; j++) {
            canvas_keep_clear(canvas, frame_around(xy_toward(from, arrow->points[i],
                                                             length * j / SQUARES),
                                                   1, 1));
        }
    }
}

/* It stops `short_by` pixels before its end, so that its head is not under a stand. */
static void draw_arrow(struct canvas *canvas, enum arrow_kind kind, int32_t side,
                       struct path path, double short_by)
{
    const double scale = canvas->scene->projection.scale;
    const int32_t whole = path_length(path);
    if (path.count < 2 || whole * scale < 2) {
        return;
    }
    if (kind == ARROW_LATER) {
        canvas->dotted += whole * scale + path.count * PIXELS_PER_BEND;
        if (canvas->dotted > MOST_DOTTED_PIXELS) {
            canvas->ways_left_out++;
            return;
        }
    }
    const int32_t length = greater(whole - (int32_t)(short_by / scale), whole / 2);
    struct xy *points = ARENA_ARRAY(canvas->wording->arena, struct xy, path.count + 1);
    struct arrow arrow = {kind, canvas_livery(canvas, side), points, 0,
                          head_size(canvas)};
    for (int32_t i = 0, gone = 0; gone < length && i + 1 < path.count; i++) {
        points[arrow.count++] = canvas_point(canvas, path.points[i]);
        gone += distance_between(path.points[i], path.points[i + 1]);
    }
    points[arrow.count++] = canvas_point(canvas, path_point_at(path, length));
    const bool is_attack = kind == ARROW_FIRE || kind == ARROW_ASSAULT;
    symbol_arrow(canvas_layer(canvas, is_attack ? LAYER_ATTACKS : LAYER_MOVES), &arrow);
    keep_arrow_clear(canvas, &arrow);
    canvas_uses(canvas, (enum sign)(SIGN_MOVE + kind));
}

void draw_straight(struct canvas *canvas, enum arrow_kind kind, int32_t side,
                   struct point from, struct point to)
{
    /* Those in contact are too close for an arrow, so it starts behind the attacker. */
    const int32_t least =
        (int32_t)(head_size(canvas) * 2.6 / canvas->scene->projection.scale);
    if (kind == ARROW_ASSAULT && within(from, to, least) && !point_equals(from, to)) {
        from = point_toward(to, from, least);
    }
    const struct point ends[] = {from, to};
    draw_arrow(canvas, kind, side, (struct path){ends, 2}, canvas->stand * 1.2);
}

static void draw_loss(struct canvas *canvas, struct point at)
{
    const double size = head_size(canvas) * .8;
    const struct xy centre = xy_moved(canvas_point(canvas, at), size * .6, -size * .6);
    symbol_loss(canvas_layer(canvas, LAYER_ATTACKS), centre, size);
    canvas_keep_clear(canvas, frame_around(centre, size, size));
    canvas_uses(canvas, SIGN_LOSS);
}

static void draw_wreck(struct canvas *canvas, const struct event *event, int32_t side)
{
    const double size = head_size(canvas) * .7;
    const struct xy at = canvas_point(canvas, event->at);
    symbol_wreck(canvas_layer(canvas, LAYER_ATTACKS), canvas_livery(canvas, side), at,
                 size);
    canvas_keep_clear(canvas, frame_around(at, size, size));
    canvas_uses(canvas, SIGN_WRECK);
    canvas_name(canvas, (struct name){.kind = NAME_LOST,
                                      .words = say_name(canvas->wording, canvas->board,
                                                        event->unit),
                                      .subject = frame_around(at, size, size),
                                      .side = side});
}

/* How far before its end a move's arrow is clear of the stands that made it. */
static double room_for_head(const struct canvas *canvas, const struct event *event)
{
    enum { MOST_STEPS = 12 };
    const struct board *board = canvas->board;
    const double scale = canvas->scene->projection.scale;
    if (event->unit.kind != REF_UNIT || !unit_on_table(board, event->unit.index)) {
        return canvas->stand * 2;
    }
    const int32_t length = path_length(event->path);
    const int32_t step = (int32_t)(canvas->stand / scale);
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

static bool is_shown(const struct board *board, struct ref piece)
{
    return piece.kind == REF_UNIT
               ? unit_on_table(board, piece.index)
               : board->markers[piece.index].state == MARKER_ON_TABLE;
}

static void draw_event(struct canvas *canvas, const struct event *event)
{
    const bool has_piece =
        event->unit.kind == REF_UNIT || event->unit.kind == REF_MARKER;
    const int32_t side = has_piece ? subject_side(canvas->board, event->unit) : NONE;
    switch (event->kind) {
    case EVENT_MOVE:
    case EVENT_SEEN_MOVING:
        draw_arrow(canvas, ARROW_MOVE, side, event->path, room_for_head(canvas, event));
        break;
    case EVENT_MOVE_GOES_ON:
        if (is_shown(canvas->board, event->unit)) {
            draw_straight(canvas, ARROW_LATER, side,
                          subject_place(canvas->board, event->unit), event->to);
        }
        break;
    case EVENT_SHIFT:
    case EVENT_LEAVE:
    case EVENT_REDEPLOY:
        draw_straight(canvas, ARROW_MOVE, side, event->from, event->to);
        break;
    case EVENT_SMOKE:
    case EVENT_SHELLING:
    case EVENT_FIRE:
    case EVENT_DEFENSIVE_FIRE:
        draw_straight(canvas, ARROW_FIRE, side, event->from, event->to);
        break;
    case EVENT_ASSAULT:
    case EVENT_MELEE:
    case EVENT_CHARGE:
        draw_straight(canvas, ARROW_ASSAULT, side, event->from, event->to);
        break;
    case EVENT_LOST_SIGHT:
        if (event->outcome == REASON_SEEN_DESTROYED) {
            draw_wreck(canvas, event, side);
        }
        break;
    case EVENT_DESTROYED:
        draw_wreck(canvas, event, side);
        break;
    default:
        break;
    }
    if (event->kills > 0 || event->defender_loss > 0) {
        draw_loss(canvas,
                  event_has(event->kind, EVENT_FIELD_to) ? event->to : event->at);
    }
}

void draw_events(struct canvas *canvas)
{
    const struct event_list events = canvas->view->events;
    for (int32_t i = 0; i < events.count; i++) {
        const char *tag = string_format(canvas->wording->arena, "e%d", i);
        canvas_layer(canvas, LAYER_MOVES)->tag = tag;
        canvas_layer(canvas, LAYER_ATTACKS)->tag = tag;
        draw_event(canvas, &events.items[i]);
    }
}

struct point canvas_place_of(const struct canvas *canvas, struct ref thing)
{
    const struct board *board = canvas->board;
    if (thing.kind == REF_TERRAIN) {
        return shape_centre(board->terrain[thing.index].outline);
    }
    if (thing.kind == REF_UNIT &&
        board->units[thing.index].presence == PRESENCE_HIDDEN) {
        thing = ref_to(REF_MARKER, marker_of_unit(&canvas->view->game, thing.index));
    }
    return subject_place(board, thing);
}

static void draw_placing(struct canvas *canvas, const struct order *order)
{
    const int32_t side = canvas->view->side;
    const struct xy at = canvas_point(canvas, order->places.points[0]);
    const double size = head_size(canvas) * .75;
    symbol_placing(canvas_layer(canvas, LAYER_ATTACKS), canvas_livery(canvas, side), at,
                   size);
    canvas_uses(canvas, SIGN_PLACING);
    canvas_keep_clear(canvas, frame_around(at, size, size));
    canvas_name(canvas, (struct name){.kind = NAME_PIECE,
                                      .words = say_name(canvas->wording, canvas->board,
                                                        order->subject),
                                      .subject = frame_around(at, size, size),
                                      .side = side});
}

static void draw_works(struct canvas *canvas, const struct order *order)
{
    const struct terrain piece = {
        .kind = order->works,
        .ground = &canvas->board->scenario->rulebook.grounds[order->works],
        .is_line = true,
        .outline = order->places};
    symbol_terrain(canvas_layer(canvas, LAYER_MOVES), canvas->scene->projection,
                   &piece);
    canvas_keep_clear(
        canvas, canvas_frame(canvas, box_grown(path_bounds(order->places), INCH)));
    canvas->grounds[order->works] = true;
}

/* From where this turn's move stops. */
static struct path rest_of(struct arena *arena, const struct outlook *outlook)
{
    struct point *points = ARENA_ARRAY(arena, struct point, outlook->rest.count + 1);
    points[0] = outlook->path.points[outlook->path.count - 1];
    for (int32_t i = 0; i < outlook->rest.count; i++) {
        points[i + 1] = outlook->rest.points[i];
    }
    return (struct path){points, outlook->rest.count + 1};
}

static void draw_way(struct canvas *canvas, const struct order *order,
                     const struct outlook *outlook)
{
    draw_arrow(canvas, ARROW_MOVE, canvas->view->side, outlook->path, 0);
    if (outlook->goes_on && order_travels(order->kind)) {
        draw_arrow(canvas, ARROW_LATER, canvas->view->side,
                   rest_of(canvas->wording->arena, outlook), 0);
    }
}

/* Units, and then markers. */
static int32_t piece_number(const struct board *board, struct ref piece)
{
    return piece.index + (piece.kind == REF_MARKER ? board->unit_count : 0);
}

void draw_orders(struct canvas *canvas, struct order_list orders,
                 const struct outlook *outlooks)
{
    const struct board *board = canvas->board;
    const struct point **stops =
        ARENA_ARRAY(canvas->wording->arena, const struct point *,
                    board->unit_count + board->marker_count);
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        const struct path way = outlooks[i].path;
        if (outlooks[i].refusal.reason != REASON_NONE) {
            continue;
        }
        if (order->kind == ORDER_PLACE_WORKS) {
            draw_works(canvas, order);
        } else if (order->kind == ORDER_SMOKE) {
            draw_smoke(canvas, order->places.points[0]);
        } else if (order->kind == ORDER_FIRE_AT_PLACE) {
            draw_straight(canvas, ARROW_FIRE, canvas->view->side,
                          canvas_place_of(canvas, order->subject),
                          order->places.points[0]);
        } else if (order_slot(order->kind) == SLOT_PLACING) {
            if (order->places.count > 0) {
                draw_placing(canvas, order);
            }
        } else if (way.count > 0) {
            draw_way(canvas, order, &outlooks[i]);
            stops[piece_number(board, order->subject)] = &way.points[way.count - 1];
        }
    }
    for (int32_t i = 0; i < orders.count; i++) {
        const struct order *order = &orders.items[i];
        if (outlooks[i].refusal.reason == REASON_NONE && order_attacks(order)) {
            const struct point *stop = stops[piece_number(board, order->subject)];
            draw_straight(
                canvas, order->kind == ORDER_FIRE_AT ? ARROW_FIRE : ARROW_ASSAULT,
                canvas->view->side,
                stop != NULL ? *stop : canvas_place_of(canvas, order->subject),
                canvas_place_of(canvas, order->targets[0]));
        }
    }
}
