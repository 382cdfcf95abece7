/* Plane geometry in whole tenths of a millimetre. */
#ifndef RULES_BASE_GEOMETRY_H
#define RULES_BASE_GEOMETRY_H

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

static inline bool point_equals(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

/* From west to east, and then from south to north; as qsort wants it. */
static inline int point_order(struct point a, struct point b)
{
    return a.x != b.x ? a.x - b.x : a.y - b.y;
}

static inline struct point point_plus(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_minus(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y};
}

static inline int64_t dot_product(struct point a, struct point b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y;
}

static inline int64_t cross_product(struct point a, struct point b)
{
    return (int64_t)a.x * b.y - (int64_t)a.y * b.x;
}

static inline int32_t lesser(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t greater(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int64_t lesser64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t greater64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static inline struct box box_of(struct point a, struct point b)
{
    return (struct box){{lesser(a.x, b.x), lesser(a.y, b.y)},
                        {greater(a.x, b.x), greater(a.y, b.y)}};
}

static inline struct box box_grown(struct box box, int32_t margin)
{
    return (struct box){{box.low.x - margin, box.low.y - margin},
                        {box.high.x + margin, box.high.y + margin}};
}

static inline struct box box_around(struct point at, int32_t reach)
{
    return box_grown((struct box){at, at}, reach);
}

static inline struct box box_with(struct box box, struct point at)
{
    return (struct box){{lesser(box.low.x, at.x), lesser(box.low.y, at.y)},
                        {greater(box.high.x, at.x), greater(box.high.y, at.y)}};
}

static inline bool box_contains(struct box box, struct point at)
{
    return at.x >= box.low.x && at.x <= box.high.x && at.y >= box.low.y &&
           at.y <= box.high.y;
}

static inline struct point box_nearest(struct box box, struct point at)
{
    return (struct point){greater(box.low.x, lesser(at.x, box.high.x)),
                          greater(box.low.y, lesser(at.y, box.high.y))};
}

static inline struct point point_between(struct point a, struct point b)
{
    return (struct point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static inline bool boxes_meet(struct box a, struct box b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.y <= b.high.y &&
           b.low.y <= a.high.y;
}

/* Rounded down. */
int64_t square_root(int64_t value);

/* Rounded to the nearest, and halves away from zero. */
int64_t divide_rounded(int64_t dividend, int64_t divisor);

/* Rounded up, so that `distance_between(a, b) <= reach` agrees with `within`. */
int32_t distance_between(struct point a, struct point b);

/* A straight line with its length worked out. */
struct leg {
    struct point from;
    struct point to;
    int32_t length;
};

/* Part of a leg's line, as distances from its start. */
struct span {
    int32_t start;
    int32_t end;
};

static inline struct leg leg_between(struct point from, struct point to)
{
    return (struct leg){from, to, distance_between(from, to)};
}

struct point leg_point(struct leg leg, int32_t distance);

/* How far along the leg a segment crosses it; negative if it does not. */
int32_t leg_crossing(struct leg leg, struct point from, struct point to);

/* Whether the leg's line, drawn on both ways, touches a circle, and over what span. */
bool leg_meets_circle(struct leg leg, struct point centre, int32_t radius,
                      struct span *span);

/* Marks go clockwise from north. The point is at least `radius` from the centre. */
enum { DIAL_MARKS = 24 };
struct point point_on_dial(struct point centre, int32_t radius, int32_t mark);

/* The point `distance` along the ray from `from` through `to`, rounded toward `from`;
 * negative goes away. */
struct point point_toward(struct point from, struct point to, int32_t distance);
/* One inch long, unless the two are the same. */
static inline struct point direction_to(struct point from, struct point to)
{
    return point_minus(point_toward(from, to, INCH), from);
}

struct point segment_nearest(struct point from, struct point to, struct point at);
bool segments_cross(struct point a, struct point b, struct point c, struct point d);
bool segment_meets_box(struct point from, struct point to, struct box box);
struct box path_bounds(struct path path);
int32_t path_length(struct path path);
struct point path_point_at(struct path path, int32_t distance); /* or its end */
struct point path_nearest(struct path path, struct point at);
bool shape_contains(struct path shape, struct point at);
struct point shape_nearest(struct path shape, struct point at); /* on its outline */
struct point shape_centre(struct path shape);
struct point compass_step(enum compass direction); /* one inch that way */
enum compass compass_opposite(enum compass direction);
enum compass compass_nearest(struct point direction);
const char *compass_name(enum compass direction);

#endif
