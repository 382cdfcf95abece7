/* How each thing looks, on the table and in the legend alike. */
#ifndef DAEMON_REPORT_MAP_SYMBOLS_H
#define DAEMON_REPORT_MAP_SYMBOLS_H

#include "daemon/report/map/scene.h"

#define COLOUR_WHITE 0xffffffffU
#define COLOUR_PAPER 0xfbf8f0ffU
#define COLOUR_INK 0x26221cffU
#define COLOUR_GRASS 0xdbe3b4ffU
#define COLOUR_GOLD 0xffcf33ffU
#define COLOUR_ROAD 0xf4ead0ffU

/* One side is dark and square and the other pale and round, so colour is never needed
 * to tell them apart. */
struct livery {
    uint32_t body;
    uint32_t edge;
    uint32_t mark;   /* on the body */
    uint32_t strong; /* on the ground */
    bool is_round;
};

/* NONE has a livery too. */
const struct livery *livery_of(const struct scenario *scenario, int32_t side);

/* One or more of the same class and size. */
void symbol_stands(struct layer *layer, const struct livery *livery,
                   enum stand_class class, const struct pose *poses, int32_t count);

enum marker_face { MARKER_UNKNOWN, MARKER_REAL, MARKER_DUMMY };
void symbol_marker(struct layer *layer, const struct livery *livery,
                   enum marker_face face, struct xy at, double size);

void symbol_last_seen(struct layer *layer, const struct livery *livery, struct xy at,
                      double size);

/* Over the ground that a side of a double-blind game cannot see. */
#define COLOUR_UNSEEN 0x1c243850U

/* `holder` is NULL for nobody. */
void symbol_objective(struct layer *layer, const struct livery *holder, struct xy at,
                      double size);
void symbol_smoke(struct layer *layer, struct xy at, double radius);
void symbol_leader(struct layer *layer, struct xy at, double size);
void symbol_square(struct layer *layer, const struct livery *livery,
                   struct frame frame);
void symbol_treasure(struct layer *layer, struct xy at, double size);
void symbol_loss(struct layer *layer, struct xy at, double size);
void symbol_wreck(struct layer *layer, const struct livery *livery, struct xy at,
                  double size);
void symbol_placing(struct layer *layer, const struct livery *livery, struct xy at,
                    double size);

/* `bit` is the number of a status's bit. */
void symbol_badge(struct layer *layer, const struct wording *wording, uint32_t bit,
                  struct xy at, double size);

/* A plate for a name, in a side's shape. */
void symbol_plate(struct layer *layer, const struct livery *livery, struct frame frame);

enum arrow_kind { ARROW_MOVE, ARROW_LATER, ARROW_FIRE, ARROW_ASSAULT };

struct arrow {
    enum arrow_kind kind;
    const struct livery *livery;
    const struct xy *points;
    int32_t count; /* two or more */
    double size;   /* of its head */
};

void symbol_arrow(struct layer *layer, const struct arrow *arrow);

/* One piece of terrain, with its trees or roof. */
void symbol_terrain(struct layer *layer, struct projection projection,
                    const struct terrain *piece);

/* Adds a path, closed or not. */
void figure_path(struct figure *figure, struct projection projection, struct path path,
                 bool is_closed);

#endif
