/* The cloth, the terrain on it, and the areas that the mission marks. */
#include "daemon/report/map/canvas.h"
#include "rules/table/ground.h"
#include "rules/engine/zones.h"

/* From the bottom up. */
static const int32_t STACKING[LOOK_COUNT] = {
    TERRAIN_HILL,  TERRAIN_OPEN,     LOOK_CROPS,     TERRAIN_ROUGH,  LOOK_MARSH,
    TERRAIN_WOODS, LOOK_STREAM,      TERRAIN_WATER,  LOOK_FORD,      TERRAIN_CLIFF,
    LOOK_HEDGE,    TERRAIN_ROAD,     LOOK_MINEFIELD, TERRAIN_TRENCH, TERRAIN_SANDBAGS,
    TERRAIN_WALL,  TERRAIN_BUILDING, TERRAIN_WIRE,   TERRAIN_BUNKER,
};

static void draw_bridge(const struct canvas *canvas, struct point from, struct point to)
{
    struct layer *layer = canvas_layer(canvas, LAYER_GROUND);
    const double inch = INCH * canvas->scene->projection.scale;
    const struct xy start = canvas_point(canvas, from);
    const struct xy end = canvas_point(canvas, to);
    const struct pose pose = {start, xy_heading(start, end, inch)};
    const double span = xy_distance(start, end) / inch;
    const struct xy deck[] = {{-1, -.3}, {1, -.3}, {1, span + .3}, {-1, span + .3}};
    POLYGON(layer_figure(layer, filled(0xd8cdb8ff)), pose, deck);
    struct figure *walls = layer_figure(layer, stroked(0x4c4842ff, inch / 3.5));
    for (int side = -1; side <= 1; side += 2) {
        figure_line(walls, pose_point(pose, side * 1.45, -.75),
                    pose_point(pose, side * 1.05, -.3));
        figure_step(walls, PEN_LINE, pose_point(pose, side * 1.05, span + .3));
        figure_step(walls, PEN_LINE, pose_point(pose, side * 1.45, span + .75));
    }
}

static void draw_bridges(const struct canvas *canvas, struct path road)
{
    for (int32_t i = 0; i + 1 < road.count; i++) {
        const struct leg leg = leg_between(road.points[i], road.points[i + 1]);
        int32_t bank = NONE;
        for (int32_t start = 0; start < leg.length;) {
            const struct stretch stretch =
                ground_stretch(canvas->board, leg, start, KIND_BIT(TERRAIN_WATER));
            if (stretch.kinds != 0 && bank == NONE) {
                bank = start;
            }
            if (bank != NONE && (stretch.kinds == 0 || stretch.end >= leg.length)) {
                draw_bridge(canvas, leg_point(leg, bank),
                            leg_point(leg, stretch.kinds == 0 ? start : leg.length));
                bank = NONE;
            }
            start = stretch.end;
        }
    }
}

/* Paints the roads again without their verges, so that junctions are open. */
static void join_roads(const struct canvas *canvas)
{
    const struct projection projection = canvas->scene->projection;
    for (int32_t i = 0; i < canvas->board->terrain_count; i++) {
        const struct terrain *piece = &canvas->board->terrain[i];
        if (piece->ground->look == TERRAIN_ROAD && piece->is_line) {
            const double width = 2 * terrain_margin(piece) * projection.scale - 1.4;
            figure_path(layer_figure(canvas_layer(canvas, LAYER_GROUND),
                                     stroked(COLOUR_ROAD, width)),
                        projection, piece->outline, false);
            draw_bridges(canvas, piece->outline);
        }
    }
}

static void name_terrain(struct canvas *canvas, const struct terrain *piece)
{
    struct frame subject = canvas_frame(canvas, path_bounds(piece->outline));
    if (piece->is_line) {
        const int32_t share = piece->kind == TERRAIN_ROAD ? 4 : 2;
        const struct point at =
            path_point_at(piece->outline, path_length(piece->outline) / share);
        subject = canvas_frame(canvas, box_around(at, terrain_margin(piece)));
    }
    if (piece->kind == TERRAIN_BUILDING || piece->kind == TERRAIN_BUNKER) {
        canvas_keep_clear(canvas, subject);
    }
    if (piece->name != NULL) {
        canvas_name(canvas, (struct name){.kind = NAME_TERRAIN,
                                          .words = piece->name,
                                          .subject = subject,
                                          .side = NONE});
    }
}

void draw_terrain(struct canvas *canvas)
{
    struct layer *layer = canvas_layer(canvas, LAYER_GROUND);
    figure_box(layer_figure(layer, filled(COLOUR_GRASS)), canvas->scene->table);
    for (size_t level = 0; level < COUNT_OF(STACKING); level++) {
        for (int32_t i = 0; i < canvas->board->terrain_count; i++) {
            const struct terrain *piece = &canvas->board->terrain[i];
            if (piece->ground->look == STACKING[level] &&
                boxes_meet(piece->bounds, box_grown(canvas->window, INCH))) {
                symbol_terrain(layer, canvas->scene->projection, piece);
                name_terrain(canvas, piece);
                canvas->grounds[piece->ground -
                                canvas->board->scenario->rulebook.grounds] = true;
            }
        }
        if (STACKING[level] == TERRAIN_ROAD) {
            join_roads(canvas);
        }
    }
}

static const char *zone_label(const struct canvas *canvas, const struct zone *zone)
{
    const struct scenario *scenario = canvas->board->scenario;
    const char *kind = say_word(canvas->wording, "zone", zone_name(zone->kind));
    if (zone->side == NONE || zone->kind == ZONE_GOAL) {
        return kind;
    }
    return SAY(canvas->wording, "picture.zone", "zone", kind, "owner",
               zone->seat == NONE ? scenario->sides[zone->side].name
                                  : scenario->seats[zone->seat].name);
}

void draw_zones(struct canvas *canvas)
{
    const struct zone_list zones = zones_shown(canvas->wording->arena, canvas->board);
    for (int32_t i = 0; i < zones.count; i++) {
        const struct zone *zone = &zones.items[i];
        if (canvas->omits_placing && zone->kind != ZONE_GOAL &&
            zone->kind != ZONE_FORTUNE) {
            continue;
        }
        const uint32_t colour = canvas_livery(canvas, zone->side)->strong;
        const uint32_t tint = zone->kind == ZONE_GOAL ? 0 : faded(colour, 0x1c);
        figure_path(layer_figure(canvas_layer(canvas, LAYER_ZONES),
                                 (struct ink){tint, colour, 2, 9, 7}),
                    canvas->scene->projection, zone->shape, true);
        canvas_name(canvas, (struct name){.kind = NAME_ZONE,
                                          .words = zone_label(canvas, zone),
                                          .subject = canvas_frame(
                                              canvas, path_bounds(zone->shape)),
                                          .side = zone->side});
    }
}
