/* The parts of the table in which a mission lets things be placed. */
#ifndef RULES_SET_UP_REGION_H
#define RULES_SET_UP_REGION_H

#include "rules/model/board.h"

/* The ground within `margin` of a box; or, if there are marked areas, inside those. */
struct region {
    struct box box;
    int32_t margin;
    const struct area *areas;
    uint64_t marked; /* a bit for each of `areas` */
};

/* `region` is a struct region: this is the `allows` of a struct room. */
bool region_contains(const void *region, struct point at);

/* Round the part of it that is on the table. */
struct box region_bounds(const struct board *board, const struct region *region);

struct region side_deployment(const struct board *board, int32_t side);
struct region seat_deployment(const struct board *board, int32_t seat);
struct region unit_deployment(const struct board *board, int32_t unit);
struct region marker_region(const struct board *board, int32_t side);
struct region objective_region(const struct board *board, int32_t objective);
struct region entry_region(const struct board *board, int32_t unit);
struct region fortune_region(const struct board *board, int32_t objective);
struct region offer_region(const struct board *board, struct offer offer);

/* Where the ambushed column scores. */
struct region goal_region(const struct board *board);

int32_t objective_placer(const struct board *board, int32_t objective);

/* The seat's equal share of a box, along its side's edge. */
struct box seat_sector(const struct board *board, int32_t seat, struct box box);

/* A place in a box, in thousandths: `along` the edge, and `deep` away from it. */
struct point box_place(struct box box, enum compass edge, int32_t along, int32_t deep);

/* The `along` of item `index` of `count`, evenly spread. */
int32_t spread_along(int32_t index, int32_t count);

struct path box_outline(struct arena *arena, struct box box);

/* The nearest place in whole inches or centimetres. */
struct point place_rounded(const struct board *board, struct point at);
/* The nearest in tenths of them, as a player would type it. */
struct point place_in_tenths(const struct board *board, struct point at);

#endif
