/* A scene being drawn, and the parts that go into one. Private to this folder. */
#ifndef DAEMON_REPORT_MAP_CANVAS_H
#define DAEMON_REPORT_MAP_CANVAS_H

#include "daemon/report/map/symbols.h"
#include "daemon/wording/words.h"
#include "rules/engine/check.h"

/* What the legend must explain, beside terrain, classes of stand and statuses. The
 * markers are in the order of `enum marker_face`, and the arrows in that of `enum
 * arrow_kind`. */
enum sign {
    SIGN_MARKER,
    SIGN_REAL_MARKER,
    SIGN_DUMMY,
    SIGN_OBJECTIVE,
    SIGN_HELD_OBJECTIVE,
    SIGN_LEADER,
    SIGN_SQUARE,
    SIGN_TREASURE,
    SIGN_MOVE,
    SIGN_LATER,
    SIGN_FIRE,
    SIGN_ASSAULT,
    SIGN_LOSS,
    SIGN_WRECK,
    SIGN_PLACING,
    SIGN_SMOKE,
    SIGN_LAST_SEEN,
    SIGN_UNSEEN,
    SIGN_COUNT
};

struct canvas {
    const struct wording *wording;
    const struct view *view;
    const struct board *board;
    struct scene *scene;
    struct box window; /* the part of the table that is shown */
    double stand;      /* half the width of a stand */
    double dotted;     /* the pixels of way still to go that have been asked for */
    int32_t ways_left_out;
    bool omits_placing;
    struct name *names;
    int32_t name_count;
    struct frame *obstacles; /* what names should not cover */
    int32_t obstacle_count;
    int32_t marker_sides[MARKER_DUMMY + 1]; /* by face: a side that has such a marker */
    int32_t last_seen_side;
    /* What has been drawn, mostly as bits. */
    bool grounds[LIMIT_GROUNDS];
    uint32_t signs;
    uint32_t classes;
    uint32_t statuses;
};

static inline struct layer *canvas_layer(const struct canvas *canvas,
                                         enum scene_layer layer)
{
    return &canvas->scene->layers[layer];
}

static inline struct xy canvas_point(const struct canvas *canvas, struct point at)
{
    return projected(canvas->scene->projection, at);
}

static inline struct frame canvas_frame(const struct canvas *canvas, struct box box)
{
    return (struct frame){canvas_point(canvas, (struct point){box.low.x, box.high.y}),
                          canvas_point(canvas, (struct point){box.high.x, box.low.y})};
}

static inline const struct livery *canvas_livery(const struct canvas *canvas,
                                                 int32_t side)
{
    return livery_of(canvas->board->scenario, side);
}

static inline void canvas_uses(struct canvas *canvas, enum sign sign)
{
    canvas->signs |= 1U << (uint32_t)sign;
}

static inline void canvas_name(struct canvas *canvas, struct name name)
{
    *ARENA_PUSH(canvas->wording->arena, canvas->names, canvas->name_count) = name;
}

static inline void canvas_keep_clear(struct canvas *canvas, struct frame frame)
{
    *ARENA_PUSH(canvas->wording->arena, canvas->obstacles, canvas->obstacle_count) =
        frame;
}

static inline bool order_attacks(const struct order *order)
{
    return order->kind == ORDER_FIRE_AT || order_slot(order->kind) == SLOT_ASSAULT;
}

/* Of a unit, a marker or a piece of terrain. */
struct point canvas_place_of(const struct canvas *canvas, struct ref thing);

/* Sets the projection and the sizes that follow from the window. */
void canvas_fit(struct canvas *canvas);

void draw_terrain(struct canvas *canvas);
void draw_grid(const struct canvas *canvas);
void draw_zones(struct canvas *canvas);
void draw_pieces(struct canvas *canvas);
void draw_smoke(struct canvas *canvas, struct point at);
void draw_events(struct canvas *canvas);
void draw_orders(struct canvas *canvas, struct order_list orders,
                 const struct outlook *outlooks);
void draw_straight(struct canvas *canvas, enum arrow_kind kind, int32_t side,
                   struct point from, struct point to);
void draw_shade(struct canvas *canvas, const struct sight_map *map);
void draw_horizon(struct canvas *canvas);
void draw_lookout(struct canvas *canvas, const struct lookout *lookout);
void draw_border(const struct canvas *canvas);
void draw_names(struct canvas *canvas);

/* The title and the legend. Sets the scene's size. */
void draw_caption(const struct canvas *canvas, const char *title);

#endif
