#include "rules/table/screens.h"

#include "rules/table/ground.h"
#include "rules/table/terrain_index.h"

enum {
    HILL = KIND_BIT(TERRAIN_HILL),
    MASSIVE = HILL | KIND_BIT(TERRAIN_BUILDING) | KIND_BIT(TERRAIN_BUNKER),
    SLACK = INCH / 4, /* leaves whatever grazes a screen to the exact test */
    SHRINKINGS = 16,
};

static bool outline_meets(const struct terrain *piece, struct box box)
{
    const struct path path = piece->outline;
    box = box_grown(box, terrain_margin(piece));
    for (int32_t i = 0; i < path.count - piece->is_line; i++) {
        if (segment_meets_box(path.points[i], path.points[(i + 1) % path.count], box)) {
            return true;
        }
    }
    return false;
}

static bool has_road(const struct board *board, struct box box)
{
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        if (terrain_is(piece, KIND_BIT(TERRAIN_ROAD)) &&
            (outline_meets(piece, box) || terrain_covers(piece, box.low))) {
            return true;
        }
    }
    return false;
}

/* Trees hide only by their depth, so the box must lie wholly among them. */
static struct screen heart_of_wood(const struct board *board,
                                   const struct terrain *piece)
{
    const struct box bounds = path_bounds(piece->outline);
    const struct point size = point_minus(bounds.high, bounds.low);
    const int32_t depth = board_numbers(board)->woods_sight + SLACK;
    for (int32_t i = 0; i < SHRINKINGS && !piece->is_line; i++) {
        const struct point in = {1 + size.x * i / (2 * SHRINKINGS),
                                 1 + size.y * i / (2 * SHRINKINGS)};
        const struct box box = {point_plus(bounds.low, in),
                                point_minus(bounds.high, in)};
        if (!outline_meets(piece, box) && terrain_covers(piece, box.low)) {
            return (struct screen){.box = box,
                                   .blocks_up = box.high.y - box.low.y > depth,
                                   .blocks_across = box.high.x - box.low.x > depth,
                                   .is_low = true};
        }
    }
    return (struct screen){0};
}

/* A piece is all of a piece, so it runs from each side of its bounds to the other. */
static struct screen screen_of(const struct board *board, const struct terrain *piece)
{
    if (!terrain_is(piece, KINDS_OPAQUE)) {
        return terrain_is(piece, KINDS_LEAFY) ? heart_of_wood(board, piece)
                                              : (struct screen){0};
    }
    return (struct screen){.box = path_bounds(piece->outline),
                           .blocks_up = true,
                           .blocks_across = true,
                           .is_low = !terrain_is(piece, MASSIVE),
                           .margin = terrain_margin(piece) == 0
                                         ? 0
                                         : terrain_margin(piece) +
                                               board_numbers(board)->wall_reach};
}

const struct screen *screens_find(struct arena *arena, const struct board *board)
{
    struct screen *screens = ARENA_ARRAY(arena, struct screen, board->terrain_count);
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        const struct screen screen = screen_of(board, piece);
        const bool blocks = screen.blocks_up || screen.blocks_across;
        if (blocks && piece->kind != TERRAIN_WATER &&
            !(screen.is_low && has_road(board, box_grown(screen.box, screen.margin)))) {
            screens[i] = screen;
        }
    }
    return screens;
}

static struct box box_turned(struct box box)
{
    return (struct box){{box.low.y, box.low.x}, {box.high.y, box.high.x}};
}

/* Whether a line going north is east of `x` at that `y`; negative if west. */
static int64_t side_at(struct point from, struct point to, int32_t x, int32_t y)
{
    return cross_product(point_minus(to, from), (struct point){x - from.x, y - from.y});
}

/* The lines that stray farthest join corners on the same side of the two boxes. */
static inline bool all_pass_through(struct box south, struct box north, struct box gate,
                                    int32_t margin)
{
    if (south.high.y >= gate.low.y - margin || north.low.y <= gate.high.y + margin) {
        return false;
    }
    if (lesser(south.low.x, north.low.x) > gate.low.x + SLACK &&
        greater(south.high.x, north.high.x) < gate.high.x - SLACK) {
        return true;
    }
    for (uint32_t i = 0; i < 8; i++) {
        const int32_t from = (i & 1U) != 0 ? south.low.y : south.high.y;
        const int32_t to = (i & 2U) != 0 ? north.low.y : north.high.y;
        const int32_t y = (i & 4U) != 0 ? gate.low.y : gate.high.y;
        if (side_at((struct point){south.low.x, from}, (struct point){north.low.x, to},
                    gate.low.x + SLACK, y) <= 0 ||
            side_at((struct point){south.high.x, from},
                    (struct point){north.high.x, to}, gate.high.x - SLACK, y) >= 0) {
            return false;
        }
    }
    return true;
}

static bool parts(struct box a, struct box b, struct box gate, int32_t margin)
{
    return a.low.y < b.low.y ? all_pass_through(a, b, gate, margin)
                             : all_pass_through(b, a, gate, margin);
}

static bool may_be_on_hill(const struct board *board, struct box box)
{
    struct survey survey = survey_begin(board, box, HILL);
    return survey_next(&survey) != NONE;
}

static bool screens_off(const struct board *board, int32_t piece, struct box a,
                        struct box b)
{
    const struct screen *screen = &board->terrain_index->screens[piece];
    return ((screen->blocks_up && parts(a, b, screen->box, screen->margin)) ||
            (screen->blocks_across &&
             parts(box_turned(a), box_turned(b), box_turned(screen->box),
                   screen->margin))) &&
           !(screen->is_low && (may_be_on_hill(board, a) || may_be_on_hill(board, b)));
}

bool boxes_are_screened(const struct board *board, struct box a, struct box b,
                        int32_t *likely)
{
    if (*likely != NONE && screens_off(board, *likely, a, b)) {
        return true;
    }
    /* A screen cuts every line between them, and so the shortest. */
    const struct point near = box_nearest(a, box_nearest(b, a.low));
    struct survey survey = survey_begin(board, box_of(near, box_nearest(b, near)),
                                        KINDS_OPAQUE | KINDS_LEAFY);
    for (int32_t i = survey_next(&survey); i != NONE; i = survey_next(&survey)) {
        if (screens_off(board, i, a, b)) {
            *likely = i;
            return true;
        }
    }
    return false;
}
