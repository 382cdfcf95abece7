/* Plane geometry in whole tenths of a millimetre. */
#ifndef RULES_GEOMETRY_H
#define RULES_GEOMETRY_H

#include <stdbool.h>
#include <stdint.h>

enum { INCH = 254, CENTIMETRE = 100 };

struct point {
    int32_t x;
    int32_t y;
};

/* A line through points, or the outline of a shape. */
struct path {
    const struct point *points;
    int32_t count;
};

/* Includes its edges. */
struct box {
    struct point low;
    struct point high;
};

enum compass { COMPASS_NONE, NORTH, EAST, SOUTH, WEST };

static inline int64_t distance_squared(struct point a, struct point b)
{
    const int64_t dx = (int64_t)b.x - a.x;
    const int64_t dy = (int64_t)b.y - a.y;
    return dx * dx + dy * dy;
}

/* Includes the exact distance. */
static inline bool within(struct point a, struct point b, int32_t reach)
{
    return distance_squared(a, b) <= (int64_t)reach * reach;
}

/* Rounded up, so that `distance_between(a, b) <= reach` agrees with `within`. */
int32_t distance_between(struct point a, struct point b);

/* The point `distance` along the ray from `from` through `to`; negative goes away. */
struct point point_toward(struct point from, struct point to, int32_t distance);
struct point segment_nearest(struct point from, struct point to, struct point at);
bool segments_cross(struct point a, struct point b, struct point c, struct point d);
bool box_contains(struct box box, struct point at);
struct box path_bounds(struct path path);
int32_t path_length(struct path path);
struct point path_nearest(struct path path, struct point at);
bool shape_contains(struct path shape, struct point at);
struct point shape_nearest(struct path shape, struct point at); /* on its outline */
struct point shape_centre(struct path shape);
enum compass compass_opposite(enum compass direction);
const char *compass_name(enum compass direction);

#endif
