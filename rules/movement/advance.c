#include "rules/movement/advance.h"

#include "rules/model/unit.h"
#include "rules/movement/course.h"
#include "rules/table/ground.h"

struct approach {
    struct settling settling;
    int32_t stand;
    struct point start;
    struct point goal;
    int32_t allowance;
    struct point best;
    int32_t marker; /* that stopped it at `best`, or NONE */
};

static bool is_free(const struct approach *approach, struct point at)
{
    const struct board *board = approach->settling.board;
    FOR_EACH_STAND (other, board, approach->settling.subject.index) {
        if (other != approach->stand && distance_squared(at, board->stands[other].at) <
                                            (int64_t)STAND_SPACING * STAND_SPACING) {
            return false;
        }
    }
    return settling_refusal(&approach->settling, at, &approach->start).reason ==
               REASON_NONE &&
           ground_avoids(board, approach->start, at, approach->settling.barriers);
}

/* Nearer the goal is better, and once in contact, the shorter way. */
static bool is_better(const struct approach *approach, struct point at)
{
    if (within(approach->best, approach->goal, STAND_CONTACT)) {
        return within(at, approach->goal, STAND_CONTACT) &&
               distance_squared(approach->start, at) <
                   distance_squared(approach->start, approach->best);
    }
    return distance_squared(at, approach->goal) <
           distance_squared(approach->best, approach->goal);
}

/* Goes toward `aim`, and back along that line until there is room. True if it did not
 * have to go back. */
static bool approach_try(struct approach *approach, struct point aim)
{
    const struct point ends[] = {approach->start, aim};
    const struct leg leg = leg_between(approach->start, aim);
    struct course course = {.route = {ends, 2},
                            .length = lesser(leg.length, approach->allowance)};
    course_heed_enemies(&course, &approach->settling, 1);
    for (int32_t distance = course.length; distance >= 0; distance -= INCH / 4) {
        const struct point at = leg_point(leg, distance);
        const bool whole = distance == course.length;
        const bool at_marker = whole && course.stop.target.kind == REF_MARKER;
        if (distance > 0 && !is_better(approach, at)) {
            return false;
        }
        if (distance == 0 && !at_marker) {
            return false;
        }
        if (is_free(approach, at) &&
            (distance > 0 || point_equals(approach->best, at))) {
            approach->best = at;
            approach->marker = at_marker ? course.stop.target.index : NONE;
            return whole && (at_marker || distance == approach->allowance ||
                             within(at, approach->goal, STAND_CONTACT));
        }
    }
    return false;
}

int32_t stand_advance(struct board *board, int32_t stand, struct point to,
                      int32_t allowance)
{
    const struct point start = board->stands[stand].at;
    struct approach approach = {
        .settling = settling_for(board, unit_ref(board->stands[stand].unit),
                                 &(struct room){.keep_off = STAND_SPACING}),
        .stand = stand,
        .start = start,
        .goal = to,
        .allowance = allowance,
        .best = start,
        .marker = NONE};
    approach.settling.starts = &approach.start;
    /* The checks for wire are taken only when the unit moves as a whole. */
    if (!ground_is(board, start, TERRAIN_WIRE)) {
        approach.settling.barriers |=
            course_risky_kinds(board, approach.settling.subject);
    }
    if (within(start, to, STAND_CONTACT)) {
        return NONE;
    }
    if (!approach_try(&approach, to)) {
        for (int32_t mark = 0; mark < DIAL_MARKS; mark++) {
            const int32_t radius =
                mark % 2 == 0 ? STAND_SPACING : STAND_COHESION - INCH / 8;
            approach_try(&approach, point_on_dial(to, radius, mark));
        }
    }
    stand_put(board, stand, approach.best);
    return approach.marker;
}
