/* A scene being drawn, and the parts that go into one. Private to this folder. */
#ifndef DAEMON_REPORT_MAP_SHEET_H
#define DAEMON_REPORT_MAP_SHEET_H

#include "daemon/report/map/symbols.h"
#include "daemon/report/words.h"
#include "rules/check.h"

/* What the legend must explain, beside terrain, classes of stand and statuses. The
 * markers are in the order of `enum marker_face`, and the arrows in that of `enum
 * arrow_kind`. */
enum sign {
    SIGN_MARKER,
    SIGN_REAL_MARKER,
    SIGN_DUMMY,
    SIGN_OBJECTIVE,
    SIGN_HELD_OBJECTIVE,
    SIGN_TREASURE,
    SIGN_MOVE,
    SIGN_LATER,
    SIGN_FIRE,
    SIGN_ASSAULT,
    SIGN_LOSS,
    SIGN_WRECK,
    SIGN_PLACING,
    SIGN_COUNT
};

/* In the order in which they get room. */
enum name_kind { NAME_PIECE, NAME_OBJECTIVE, NAME_LOST, NAME_ZONE, NAME_TERRAIN };

struct name {
    enum name_kind kind;
    const char *words;
    struct frame subject; /* what it names */
    int32_t side;         /* or NONE */
    uint32_t status;      /* shown as badges */
    const char *tag;
};

struct sheet {
    const struct voice *voice;
    const struct view *view;
    const struct board *board;
    struct scene *scene;
    struct box window; /* the part of the table that is shown */
    double stand;      /* half the width of a stand */
    struct name *names;
    int32_t name_count;
    struct frame *obstacles; /* what names should not cover */
    int32_t obstacle_count;
    int32_t marker_sides[MARKER_DUMMY + 1]; /* by face: a side that has such a marker */
    /* Bits for what has been drawn. */
    uint32_t signs;
    uint32_t terrain_kinds;
    uint32_t classes;
    uint32_t statuses;
};

static inline struct layer *sheet_layer(const struct sheet *sheet,
                                        enum scene_layer layer)
{
    return &sheet->scene->layers[layer];
}

static inline struct xy sheet_point(const struct sheet *sheet, struct point at)
{
    return projected(sheet->scene->projection, at);
}

static inline struct frame sheet_frame(const struct sheet *sheet, struct box box)
{
    return (struct frame){sheet_point(sheet, (struct point){box.low.x, box.high.y}),
                          sheet_point(sheet, (struct point){box.high.x, box.low.y})};
}

static inline const struct livery *sheet_livery(const struct sheet *sheet, int32_t side)
{
    return livery_of(sheet->board->scenario, side);
}

static inline void sheet_uses(struct sheet *sheet, enum sign sign)
{
    sheet->signs |= 1U << (uint32_t)sign;
}

static inline void sheet_name(struct sheet *sheet, struct name name)
{
    *ARENA_PUSH(sheet->voice->arena, sheet->names, sheet->name_count) = name;
}

static inline void sheet_keep_clear(struct sheet *sheet, struct frame frame)
{
    *ARENA_PUSH(sheet->voice->arena, sheet->obstacles, sheet->obstacle_count) = frame;
}

static inline bool order_attacks(const struct order *order)
{
    return order->kind == ORDER_FIRE_AT || order_slot(order->kind) == SLOT_ASSAULT;
}

/* Of a unit, a marker or a piece of terrain. */
struct point sheet_place_of(const struct sheet *sheet, struct ref thing);

/* Sets the projection and the sizes that follow from the window. */
void sheet_fit(struct sheet *sheet);

void draw_terrain(struct sheet *sheet);
void draw_grid(const struct sheet *sheet);
void draw_zones(struct sheet *sheet);
void draw_pieces(struct sheet *sheet);
void draw_events(struct sheet *sheet);
void draw_orders(struct sheet *sheet, struct order_list orders,
                 const struct outlook *outlooks);
void draw_border(const struct sheet *sheet);
void draw_names(struct sheet *sheet);

/* The title and the legend. Sets the scene's size. */
void draw_caption(const struct sheet *sheet, const char *title);

#endif
