/* The cloth, the terrain on it, and the areas that the mission marks. */
#include "daemon/report/map/sheet.h"
#include "rules/decisions.h"
#include "rules/ground.h"

/* From the bottom up. */
static const enum terrain_kind STACKING[] = {
    TERRAIN_HILL,  TERRAIN_ROUGH,    TERRAIN_WOODS,  TERRAIN_WATER,
    TERRAIN_CLIFF, TERRAIN_ROAD,     TERRAIN_TRENCH, TERRAIN_SANDBAGS,
    TERRAIN_WALL,  TERRAIN_BUILDING, TERRAIN_WIRE,   TERRAIN_BUNKER,
};

static void draw_bridge(const struct sheet *sheet, struct point from, struct point to)
{
    struct layer *layer = sheet_layer(sheet, LAYER_GROUND);
    const double inch = INCH * sheet->scene->projection.scale;
    const struct xy start = sheet_point(sheet, from);
    const struct xy end = sheet_point(sheet, to);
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

static void draw_bridges(const struct sheet *sheet, struct path road)
{
    for (int32_t i = 0; i + 1 < road.count; i++) {
        const struct leg leg = leg_between(road.points[i], road.points[i + 1]);
        int32_t bank = NONE;
        for (int32_t start = 0; start < leg.length;) {
            const struct stretch stretch =
                ground_stretch(sheet->board, leg, start, KIND_BIT(TERRAIN_WATER));
            if (stretch.kinds != 0 && bank == NONE) {
                bank = start;
            }
            if (bank != NONE && (stretch.kinds == 0 || stretch.end >= leg.length)) {
                draw_bridge(sheet, leg_point(leg, bank),
                            leg_point(leg, stretch.kinds == 0 ? start : leg.length));
                bank = NONE;
            }
            start = stretch.end;
        }
    }
}

/* Paints the roads again without their verges, so that junctions are open. */
static void join_roads(const struct sheet *sheet)
{
    const struct projection projection = sheet->scene->projection;
    for (int32_t i = 0; i < sheet->board->terrain_count; i++) {
        const struct terrain *piece = &sheet->board->terrain[i];
        if (piece->kind == TERRAIN_ROAD && piece->is_line) {
            const double width = 2 * terrain_margin(piece) * projection.scale - 1.4;
            figure_path(layer_figure(sheet_layer(sheet, LAYER_GROUND),
                                     stroked(COLOUR_ROAD, width)),
                        projection, piece->outline, false);
            draw_bridges(sheet, piece->outline);
        }
    }
}

static void name_terrain(struct sheet *sheet, const struct terrain *piece)
{
    struct frame subject = sheet_frame(sheet, path_bounds(piece->outline));
    if (piece->is_line) {
        const int32_t share = piece->kind == TERRAIN_ROAD ? 4 : 2;
        const struct point at =
            path_point_at(piece->outline, path_length(piece->outline) / share);
        subject = sheet_frame(sheet, box_around(at, terrain_margin(piece)));
    }
    if (piece->kind == TERRAIN_BUILDING || piece->kind == TERRAIN_BUNKER) {
        sheet_keep_clear(sheet, subject);
    }
    if (piece->name != NULL) {
        sheet_name(sheet, (struct name){.kind = NAME_TERRAIN,
                                        .words = piece->name,
                                        .subject = subject,
                                        .side = NONE});
    }
}

void draw_terrain(struct sheet *sheet)
{
    struct layer *layer = sheet_layer(sheet, LAYER_GROUND);
    figure_box(layer_figure(layer, filled(COLOUR_GRASS)), sheet->scene->table);
    for (size_t level = 0; level < COUNT_OF(STACKING); level++) {
        for (int32_t i = 0; i < sheet->board->terrain_count; i++) {
            const struct terrain *piece = &sheet->board->terrain[i];
            if (piece->kind == STACKING[level] &&
                boxes_meet(piece->bounds, box_grown(sheet->window, INCH))) {
                symbol_terrain(layer, sheet->scene->projection, piece);
                name_terrain(sheet, piece);
                sheet->terrain_kinds |= KIND_BIT(piece->kind);
            }
        }
        if (STACKING[level] == TERRAIN_ROAD) {
            join_roads(sheet);
        }
    }
}

static const char *zone_label(const struct sheet *sheet, const struct zone *zone)
{
    const struct scenario *scenario = sheet->board->scenario;
    const char *kind = say_word(sheet->voice, "zone", zone_name(zone->kind));
    if (zone->side == NONE || zone->kind == ZONE_GOAL) {
        return kind;
    }
    return SAY(sheet->voice, "picture.zone", "zone", kind, "owner",
               zone->seat == NONE ? scenario->sides[zone->side].name
                                  : scenario->seats[zone->seat].name);
}

void draw_zones(struct sheet *sheet)
{
    const struct zone_list zones = zones_shown(sheet->voice->arena, sheet->board);
    for (int32_t i = 0; i < zones.count; i++) {
        const struct zone *zone = &zones.items[i];
        const uint32_t colour = sheet_livery(sheet, zone->side)->strong;
        const uint32_t tint = zone->kind == ZONE_GOAL ? 0 : faded(colour, 0x1c);
        figure_path(layer_figure(sheet_layer(sheet, LAYER_ZONES),
                                 (struct ink){tint, colour, 2, 9, 7}),
                    sheet->scene->projection, zone->shape, true);
        sheet_name(sheet, (struct name){
                              .kind = NAME_ZONE,
                              .words = zone_label(sheet, zone),
                              .subject = sheet_frame(sheet, path_bounds(zone->shape)),
                              .side = zone->side});
    }
}
