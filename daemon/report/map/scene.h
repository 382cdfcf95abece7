/* A view laid out as a drawing: the one picture of the table that the map, the order
 * pad and the replay all show. */
#ifndef DAEMON_REPORT_MAP_SCENE_H
#define DAEMON_REPORT_MAP_SCENE_H

#include "daemon/report/drawing/drawing.h"
#include "daemon/wording/templates.h"
#include "rules/advice/targets.h"

enum { SCENE_WIDTH = 640 };

/* From the bottom up. A unit's figures have the tag "uN", a marker's "mN" and an
 * event's "eN", where N is its index in the view. */
enum scene_layer {
    LAYER_GROUND,
    LAYER_ZONES,
    LAYER_MOVES,
    LAYER_BORDER,
    LAYER_PIECES,
    LAYER_ATTACKS,
    LAYER_NAMES,
    LAYER_CAPTION,
    LAYER_COUNT
};

struct projection {
    struct xy origin; /* where the table's 0,0 is */
    double scale;     /* pixels for one of the engine's lengths */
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

struct scene {
    struct layer layers[LAYER_COUNT];
    struct xy size;
    struct projection projection;
    struct frame table;  /* the part of the picture that is table */
    int32_t grid_step;   /* between its numbered lines */
    struct frame *names; /* where each name went */
    int32_t name_count;
    int32_t names_left_out;
    const struct name *loose_names; /* those that a page is to lay out */
    int32_t loose_name_count;
};

/* The whole table, with the view's events, which are those of every turn from `first`.
 */
struct scene *scene_of_turns(const struct wording *wording, const struct view *view,
                             int32_t first);

/* For a page, which draws the border and the names at its own scale. */
struct page_wishes {
    bool legend;
    bool shades_placing; /* so the dashed areas for the reader's placing are left out */
};
struct scene *scene_of_page(const struct wording *wording, const struct view *view,
                            struct page_wishes wishes);

/* The part of the table that the orders concern, with what they will do. */
struct scene *scene_of_orders(const struct wording *wording, const struct view *view,
                              struct order_list orders);

/* The whole table, with what a unit sees of it. */
struct scene *scene_of_lookout(const struct wording *wording, const struct view *view,
                               const struct lookout *lookout);

const char *scene_tag(struct arena *arena, struct ref subject);

static inline struct xy projected(struct projection projection, struct point at)
{
    return xy_moved(projection.origin, at.x * projection.scale,
                    -at.y * projection.scale);
}

#endif
