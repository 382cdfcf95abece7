#include "daemon/report/map/symbols.h"

#include <math.h>
#include <strings.h>

#include "daemon/wording/words.h"

static const struct livery RED = {0xb3241aff, 0x4a0d08ff, COLOUR_WHITE, 0xb3241aff,
                                  false};
static const struct livery BLUE = {0xc4e4ffff, 0x0b3a82ff, 0x0b3a82ff, 0x1558bfff,
                                   true};
static const struct livery NOBODY = {COLOUR_WHITE, COLOUR_INK, COLOUR_INK, 0x7a3fa0ff,
                                     false};

static const struct xy SQUARE[] = {{-.9, -.9}, {.9, -.9}, {.9, .9}, {-.9, .9}};
static const struct xy DIAMOND[] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
static const struct xy CARRIAGE[] = {{0, .9}, {1.05, -1}, {0, -.5}, {-1.05, -1}};
static const struct xy HULL[] = {
    {-.95, -1.25}, {.95, -1.25}, {.95, 1.25}, {-.95, 1.25}};
static const struct xy ROUND_HULL[] = {{-.5, -1.3}, {.5, -1.3}, {.95, -.8},
                                       {.95, .8},   {.5, 1.3},  {-.5, 1.3},
                                       {-.95, .8},  {-.95, -.8}};
static const struct xy STAR[] = {{0, 1},      {.26, .36}, {.95, .31},   {.42, -.14},
                                 {.59, -.81}, {0, -.44},  {-.59, -.81}, {-.42, -.14},
                                 {-.95, .31}, {-.26, .36}};
static const struct xy BURST[] = {{0, 1},     {.2, .45},    {.75, .75},   {.48, .18},
                                  {1, -.05},  {.45, -.22},  {.68, -.8},   {.15, -.48},
                                  {-.05, -1}, {-.22, -.45}, {-.78, -.68}, {-.48, -.15},
                                  {-1, .08},  {-.45, .22},  {-.68, .78},  {-.18, .46}};
static const struct xy BANNER[] = {{0, 1.15}, {1.5, 1.15}, {1.5, 2.2}, {0, 2.2}};
static const struct xy PENNANT[] = {{0, 1.05}, {1.8, 1.65}, {0, 2.25}};
static const struct xy GEM[] = {{-.55, .75}, {.55, .75}, {1, .2}, {0, -.95}, {-1, .2}};

const struct livery *livery_of(const struct scenario *scenario, int32_t side)
{
    if (side == NONE) {
        return &NOBODY;
    }
    const bool blue_is_first = strcasecmp(scenario->sides[0].name, "blue") == 0 ||
                               strcasecmp(scenario->sides[1].name, "red") == 0;
    return (side == 0) == blue_is_first ? &BLUE : &RED;
}

static double pose_size(struct pose pose)
{
    return xy_distance((struct xy){0, 0}, pose.ahead);
}

static struct figure *body(struct layer *layer, const struct livery *livery,
                           double size)
{
    return layer_figure(layer,
                        outlined(livery->body, livery->edge, clamped(size / 4, .6, 2)));
}

static void figure_base(struct figure *figure, const struct livery *livery,
                        struct pose pose)
{
    if (livery->is_round) {
        figure_circle(figure, pose.at, pose_size(pose));
    } else {
        POLYGON(figure, pose, SQUARE);
    }
}

static void figure_cross(struct figure *figure, struct pose pose, double reach)
{
    figure_line(figure, pose_point(pose, -reach, -reach),
                pose_point(pose, reach, reach));
    figure_line(figure, pose_point(pose, -reach, reach),
                pose_point(pose, reach, -reach));
}

static void figure_body(struct figure *figure, const struct livery *livery,
                        enum stand_class class, struct pose pose)
{
    if (class == CLASS_INFANTRY || class == CLASS_CAVALRY) {
        figure_base(figure, livery, pose);
    } else if (class == CLASS_GUN) {
        POLYGON(figure, pose, CARRIAGE);
    } else if (livery->is_round) {
        POLYGON(figure, pose, ROUND_HULL);
    } else {
        POLYGON(figure, pose, HULL);
    }
}

static void figure_emblem(struct figure *figure, enum stand_class class,
                          struct pose pose)
{
    if (class == CLASS_INFANTRY) {
        figure_cross(figure, pose, .42);
    } else if (class == CLASS_CAVALRY) {
        figure_line(figure, pose_point(pose, -.6, -.6), pose_point(pose, .6, .6));
    } else if (class == CLASS_TANK) {
        figure_dot(figure, pose_point(pose, 0, -.1));
    }
    for (int plank = -1; class == CLASS_TRANSPORT && plank <= 1; plank++) {
        figure_line(figure, pose_point(pose, -.5, plank * .6),
                    pose_point(pose, .5, plank * .6));
    }
}

void symbol_stands(struct layer *layer, const struct livery *livery,
                   enum stand_class class, const struct pose *poses, int32_t count)
{
    const double size = pose_size(poses[0]);
    struct figure *bodies = body(layer, livery, size);
    struct figure *barrels = layer_figure(layer, stroked(livery->edge, size * .42));
    struct figure *emblems = layer_figure(
        layer, stroked(livery->mark, size * (class == CLASS_TANK ? 1.05 : .2)));
    for (int32_t i = 0; i < count; i++) {
        figure_body(bodies, livery, class, poses[i]);
        figure_emblem(emblems, class, poses[i]);
        if (class == CLASS_GUN || class == CLASS_TANK) {
            figure_line(barrels, pose_point(poses[i], 0, .3),
                        pose_point(poses[i], 0, 2.05));
        }
    }
}

void symbol_marker(struct layer *layer, const struct livery *livery,
                   enum marker_face face, struct xy at, double size)
{
    const bool is_dummy = face == MARKER_DUMMY;
    struct figure *shape =
        is_dummy ? layer_figure(layer,
                                (struct ink){faded(COLOUR_WHITE, 0xb0), livery->strong,
                                             size / 4, size / 3, size / 2.2})
                 : body(layer, livery, size);
    if (livery->is_round) {
        figure_circle(shape, at, size);
    } else {
        POLYGON(shape, upright(at, size * 1.25), DIAMOND);
    }
    if (face == MARKER_REAL) {
        figure_cross(layer_figure(layer, stroked(livery->mark, size / 5)),
                     upright(at, size), .36);
    } else if (!is_dummy) {
        layer_words(layer, filled(livery->mark), "?", at, size * 1.5);
    }
}

void symbol_last_seen(struct layer *layer, const struct livery *livery, struct xy at,
                      double size)
{
    symbol_marker(layer, livery, MARKER_DUMMY, at, size);
    layer_words(layer, filled(livery->strong), "?", at, size * 1.5);
}

void symbol_objective(struct layer *layer, const struct livery *holder, struct xy at,
                      double size)
{
    const struct pose pose = upright(at, size);
    if (holder != NULL) {
        figure_line(layer_figure(layer, stroked(COLOUR_INK, size / 6)), at,
                    pose_point(pose, 0, 2.2));
        struct figure *flag =
            layer_figure(layer, outlined(holder->body, holder->edge, size / 8));
        if (holder->is_round) {
            POLYGON(flag, pose, PENNANT);
        } else {
            POLYGON(flag, pose, BANNER);
        }
    }
    POLYGON(layer_figure(layer, outlined(COLOUR_GOLD, COLOUR_INK, size / 9)), pose,
            STAR);
}

void symbol_smoke(struct layer *layer, struct xy at, double radius)
{
    static const struct xy puffs[] = {
        {-.42, -.2}, {.1, -.46}, {.46, .02}, {.08, .44}, {-.36, .3}};
    figure_circle(layer_figure(layer, (struct ink){0x8d9096c0, 0x55585eff, 1.5, 4, 4}),
                  at, radius);
    for (size_t i = 0; i < COUNT_OF(puffs); i++) {
        figure_circle(layer_figure(layer, filled(0xf4f4f490)),
                      xy_moved(at, puffs[i].x * radius, puffs[i].y * radius),
                      radius * .45);
    }
}

void symbol_leader(struct layer *layer, struct xy at, double size)
{
    POLYGON(layer_figure(layer, outlined(COLOUR_WHITE, COLOUR_INK, size / 8)),
            upright(at, size), STAR);
}

void symbol_square(struct layer *layer, const struct livery *livery, struct frame frame)
{
    const struct xy corners[] = {frame.low,
                                 {frame.high.x, frame.low.y},
                                 frame.high,
                                 {frame.low.x, frame.high.y}};
    struct figure *ranks = layer_figure(layer, stroked(livery->edge, 2));
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        figure_line(ranks, corners[i], corners[(i + 1) % COUNT_OF(corners)]);
    }
}

void symbol_treasure(struct layer *layer, struct xy at, double size)
{
    const struct pose pose = upright(at, size);
    struct figure *gem =
        layer_figure(layer, outlined(0xe9a6ffff, COLOUR_INK, size / 7));
    POLYGON(gem, pose, GEM);
    figure_line(gem, pose_point(pose, -1, .2), pose_point(pose, 1, .2));
}

void symbol_loss(struct layer *layer, struct xy at, double size)
{
    POLYGON(layer_figure(layer, outlined(0xff9a1fff, 0x5c2400ff, size / 10)),
            upright(at, size), BURST);
}

void symbol_wreck(struct layer *layer, const struct livery *livery, struct xy at,
                  double size)
{
    figure_cross(layer_figure(layer, stroked(COLOUR_WHITE, size * .8)),
                 upright(at, size), .75);
    figure_cross(layer_figure(layer, stroked(livery->edge, size * .45)),
                 upright(at, size), .75);
}

void symbol_placing(struct layer *layer, const struct livery *livery, struct xy at,
                    double size)
{
    figure_circle(layer_figure(layer, outlined(faded(COLOUR_WHITE, 0xb0),
                                               livery->strong, size / 4)),
                  at, size);
    figure_dot(layer_figure(layer, stroked(livery->strong, size * .7)), at);
}

void symbol_badge(struct layer *layer, const struct wording *wording, uint32_t bit,
                  struct xy at, double size)
{
    const bool is_safe = (1U << bit & (STATUS_DUG_IN | STATUS_GONE_TO_GROUND)) != 0;
    figure_circle(layer_figure(layer, outlined(is_safe ? 0x5e4526ff : COLOUR_GOLD,
                                               COLOUR_INK, size / 10)),
                  at, size);
    layer_words(layer, filled(is_safe ? COLOUR_WHITE : COLOUR_INK),
                say_word(wording, "picture.badge", status_words[bit]), at, size * 1.4);
}

void symbol_plate(struct layer *layer, const struct livery *livery, struct frame frame)
{
    const double height = frame.high.y - frame.low.y;
    if (!livery->is_round) {
        figure_box(layer_figure(layer, outlined(livery->body, livery->edge, 1)), frame);
        return;
    }
    const struct xy left = xy_moved(frame.low, height / 2, height / 2);
    const struct xy right = xy_moved(frame.high, -height / 2, -height / 2);
    figure_line(layer_figure(layer, stroked(livery->edge, height + 1)), left, right);
    figure_line(layer_figure(layer, stroked(livery->body, height - 2)), left, right);
}

/* Stops `short_by` before the last point. */
static void shaft(struct layer *layer, struct ink ink, const struct arrow *arrow,
                  double short_by)
{
    struct figure *figure = layer_figure(layer, ink);
    const struct xy tip = arrow->points[arrow->count - 1];
    const struct xy before = arrow->points[arrow->count - 2];
    for (int32_t i = 0; i < arrow->count - 1; i++) {
        figure_step(figure, i == 0 ? PEN_JUMP : PEN_LINE, arrow->points[i]);
    }
    figure_step(figure, PEN_LINE,
                xy_toward(tip, before, fmin(short_by, xy_distance(tip, before))));
}

void symbol_arrow(struct layer *layer, const struct arrow *arrow)
{
    static const struct xy HEAD[] = {{0, 0}, {.55, -1.1}, {0, -.85}, {-.55, -1.1}};
    static const struct xy BROAD_HEAD[] = {{0, 0}, {.9, -1.25}, {-.9, -1.25}};
    const double size = arrow->size;
    const uint32_t colour = arrow->livery->strong;
    const struct xy tip = arrow->points[arrow->count - 1];
    const struct pose head = {tip,
                              xy_heading(arrow->points[arrow->count - 2], tip, size)};
    struct figure *barbs = NULL;
    switch (arrow->kind) {
    case ARROW_MOVE:
        shaft(layer, stroked(faded(COLOUR_WHITE, 0xc0), size * .5), arrow, size * .8);
        POLYGON(layer_figure(layer, outlined(colour, COLOUR_WHITE, size / 12)), head,
                HEAD);
        shaft(layer, stroked(colour, size * .27), arrow, size * .8);
        figure_circle(layer_figure(layer, outlined(COLOUR_WHITE, colour, size / 6)),
                      arrow->points[0], size * .28);
        break;
    case ARROW_LATER:
        shaft(layer, dashed(colour, size * .24, .1, size * .5), arrow, 0);
        figure_circle(layer_figure(layer, stroked(colour, size / 7)), tip, size * .4);
        break;
    case ARROW_FIRE:
        shaft(layer, dashed(COLOUR_INK, size * .16, size * .5, size * .42), arrow, 0);
        barbs = layer_figure(layer, stroked(COLOUR_INK, size * .18));
        figure_line(barbs, pose_point(head, -.42, -.8), tip);
        figure_step(barbs, PEN_LINE, pose_point(head, .42, -.8));
        break;
    case ARROW_ASSAULT:
        shaft(layer, stroked(COLOUR_INK, size * .8), arrow, size);
        POLYGON(layer_figure(layer, outlined(COLOUR_GOLD, COLOUR_INK, size * .14)),
                head, BROAD_HEAD);
        shaft(layer, stroked(COLOUR_GOLD, size * .52), arrow, size);
        break;
    }
}
