#include "rules/movement/walk_plan.h"

#include "rules/model/unit.h"
#include "rules/movement/course.h"
#include "rules/table/ground.h"
#include "rules/table/roads.h"

/* A stand this far short of its place still counts as keeping formation. */
enum { FORMATION_SLACK = INCH * 3 / 4 };

struct plan {
    const struct walk *walk;
    struct course course;
    struct settling settling;
    enum formation formation;
    struct point facing;
    int32_t count;
    bool straggles; /* at the halt last tried */
    struct point starts[LIMIT_UNIT_STANDS];
    struct point wishes[LIMIT_UNIT_STANDS];
};

static void plan_gather(struct plan *plan, const struct board *board)
{
    const struct ref subject = plan->walk->subject;
    plan->count = 0;
    if (subject.kind == REF_MARKER) {
        plan->formation = FORMATION_LINE;
        plan->facing = side_facing(board, subject_side(board, subject));
        plan->starts[plan->count++] = subject_place(board, subject);
        return;
    }
    plan->formation = board->units[subject.index].formation;
    plan->facing = board->units[subject.index].facing;
    plan->count = unit_places(board, subject.index, plan->starts);
}

/* The leg of a route that holds a distance, which becomes the distance along that leg.
 * The first and last legs run on beyond the route's ends. */
static struct leg route_leg_at(const struct plan *plan, int32_t *distance)
{
    const struct path route = plan->course.route;
    struct leg leg = leg_between(
        route.points[0],
        route.count > 1 ? route.points[1] : point_plus(route.points[0], plan->facing));
    for (int32_t i = 2; i<route.count && * distance> leg.length; i++) {
        *distance -= leg.length;
        leg = leg_between(route.points[i - 1], route.points[i]);
    }
    return leg;
}

static struct point route_point_at(const struct plan *plan, int32_t distance)
{
    const struct leg leg = route_leg_at(plan, &distance);
    return leg_point(leg, distance);
}

static struct point route_facing_at(const struct plan *plan, int32_t distance)
{
    const struct leg leg = route_leg_at(plan, &distance);
    return point_minus(leg_point(leg, INCH), leg.from);
}

/* A column winds along the route. The other formations keep their facing. */
static struct point place_in_formation(const struct plan *plan, struct point centre,
                                       int32_t distance, int32_t index)
{
    if (plan->formation != FORMATION_COLUMN) {
        return formation_place(plan->formation, centre, plan->facing, index,
                               plan->count);
    }
    return route_point_at(plan, distance +
                                    (plan->count - 1 - 2 * index) * STAND_INTERVAL / 2);
}

/* Where a stand comes among the others, counted the way that the places run. */
static int32_t rank_of(const struct plan *plan, int32_t stand, struct point run)
{
    const int64_t own = dot_product(plan->starts[stand], run);
    int32_t rank = 0;
    for (int32_t other = 0; other < plan->count; other++) {
        const int64_t theirs = dot_product(plan->starts[other], run);
        rank += theirs < own || (theirs == own && other < stand);
    }
    return rank;
}

/* False if some stand could not reach its place. */
static bool wish_for_formation(struct plan *plan, struct point centre, int32_t distance)
{
    const int32_t allowance = plan->walk->allowance;
    struct point run = {0, 0};
    if (plan->formation == FORMATION_LINE) {
        run = (struct point){plan->facing.y, -plan->facing.x};
    } else if (plan->formation == FORMATION_COLUMN) {
        run = point_minus(run, route_facing_at(plan, 0));
    }
    for (int32_t stand = 0; stand < plan->count; stand++) {
        const struct point start = plan->starts[stand];
        const struct point place =
            place_in_formation(plan, centre, distance, rank_of(plan, stand, run));
        if (!within(start, place, allowance + FORMATION_SLACK)) {
            return false;
        }
        plan->wishes[stand] = within(start, place, allowance)
                                  ? place
                                  : point_toward(start, place, allowance);
    }
    return true;
}

/* A line or a block that has been squeezed out of shape: each stand makes for its
 * place, as far as it can. False if they find no room so. */
static bool spread_out(struct plan *plan, struct layout *layout)
{
    const int32_t allowance = plan->walk->allowance;
    if (plan->formation == FORMATION_COLUMN ||
        !board_has(plan->settling.board, GATE_FORMATION_REGAINED)) {
        return false;
    }
    for (int32_t stand = 0; stand < plan->count; stand++) {
        plan->wishes[stand] = place_in_formation(plan, layout->centre, 0, stand);
    }
    formation_match(plan->starts, plan->wishes, plan->count);
    bool straggles = false;
    for (int32_t stand = 0; stand < plan->count; stand++) {
        const struct point start = plan->starts[stand];
        straggles |= !within(start, plan->wishes[stand], allowance + STAND_INTERVAL);
        if (!within(start, plan->wishes[stand], allowance)) {
            plan->wishes[stand] = point_toward(start, plan->wishes[stand], allowance);
        }
    }
    const bool settled = settle(&plan->settling, layout);
    plan->straggles = settled && straggles;
    return settled;
}

static void wish_to_keep_shape(struct plan *plan, struct point centre)
{
    const struct point shift = point_minus(centre, plan->course.route.points[0]);
    for (int32_t stand = 0; stand < plan->count; stand++) {
        plan->wishes[stand] = point_plus(plan->starts[stand], shift);
    }
}

/* Lays the stands out with the centre `distance` along the route. */
static bool plan_halt(struct plan *plan, int32_t distance, bool must_form,
                      struct layout *layout)
{
    const struct settling *settling = &plan->settling;
    const bool closing = settling->keeps_gaps;
    plan->straggles = false;
    layout->centre = route_point_at(plan, distance);
    layout->facing = plan->facing;
    if (distance > 0 &&
        !ground_free_of(settling->board, layout->centre, settling->barred)) {
        return false;
    }
    const bool forms = (must_form || (distance > 0 && !closing)) &&
                       wish_for_formation(plan, layout->centre, distance);
    if (forms && plan->formation == FORMATION_COLUMN) {
        layout->facing = route_facing_at(plan, distance);
    }
    if (!forms && !must_form && distance > 0 && !closing && spread_out(plan, layout)) {
        return true;
    }
    if (!forms) {
        wish_to_keep_shape(plan, layout->centre);
    }
    if (!forms && (must_form || distance == 0)) {
        return false;
    }
    if (!settle(settling, layout)) {
        return false;
    }
    if (plan->walk->subject.kind == REF_MARKER || plan->count == 1) {
        layout->centre = layout->places[0];
    }
    return true;
}

/* The farthest distance at which there is room, or NONE. */
static int32_t plan_find_halt(struct plan *plan, bool must_form, struct layout *layout)
{
    const int32_t step = greater(INCH / 2, plan->course.length / 24);
    for (int32_t distance = plan->course.length;;
         distance = greater(0, distance - step)) {
        if (plan_halt(plan, distance, must_form, layout)) {
            return distance;
        }
        if (distance == 0) {
            return NONE;
        }
    }
}

static void plan_settling(struct plan *plan, const struct board *board)
{
    const struct walk *walk = plan->walk;
    struct settling *settling = &plan->settling;
    *settling =
        settling_for(board, walk->subject, &(struct room){.keep_off = walk->keep_off});
    if (walk->marching) {
        settling->shunned = KINDS_DIFFICULT;
    }
    settling->skirts = walk->skirts;
    settling->bound_for = walk->bound_for;
    settling->starts = plan->starts;
    settling->wishes = plan->wishes;
    settling->allowance = walk->allowance;
}

static void plan_course(struct arena *arena, struct plan *plan,
                        const struct board *board, int32_t passes)
{
    const struct walk *walk = plan->walk;
    struct course *course = &plan->course;
    struct settling *settling = &plan->settling;
    course->length = greater(0, lesser(path_length(course->route), walk->allowance));
    if (walk->halt_after > 0) {
        course->length = lesser(course->length, walk->halt_after);
    }
    course_heed_enemies(course, settling, plan->count);
    course_find_wire(arena, course, board, walk->subject,
                     (struct path){plan->starts, plan->count});
    course_heed_ground(course, board, walk, passes);

    const bool met_enemy = course->stop.reason == REASON_ENEMY_NEAR && !walk->marching;
    if (met_enemy && course->stop.target.kind == REF_MARKER &&
        walk->subject.kind == REF_UNIT) {
        course->stop.reason = REASON_MARKER_NEAR;
    }
    /* Dressing the ranks would take back the stand that has just reached the enemy. */
    settling->keeps_gaps = walk->keeps_shape || met_enemy ||
                           settling->room.keep_off < board_numbers(board)->keep_off;
    settling->barriers |= course_risky_kinds(board, walk->subject);
    settling->barriers &= ~course->crossed;
    settling->astride_wire = course->astride_wire;
    /* Nor may dressing them take a stand through the wire that has held it. */
    if (course->stop.reason == REASON_HELD_BY_WIRE &&
        board_has(board, GATE_WIRE_FOR_EVERY_STAND)) {
        settling->keeps_gaps = true;
    }
}

/* Splits the route where the centre halts. */
static void walked_split(struct arena *arena, struct walked *walked, struct path route)
{
    int32_t passed = 1;
    for (int32_t left = walked->distance; passed < route.count; passed++) {
        left -= distance_between(route.points[passed - 1], route.points[passed]);
        if (left < 0) {
            break;
        }
    }
    struct point *points = ARENA_ARRAY(arena, struct point, passed + 1);
    for (int32_t i = 0; i < passed; i++) {
        points[i] = route.points[i];
    }
    points[passed] = walked->layout.centre;
    walked->path = (struct path){
        points, passed + !point_equals(points[passed - 1], points[passed])};
    walked->rest = (struct path){&route.points[passed], route.count - passed};
}

static void layout_shift(struct layout *layout, const struct plan *plan,
                         int32_t distance)
{
    layout->centre = route_point_at(plan, distance);
    layout->facing = plan->facing;
    const struct point shift =
        point_minus(layout->centre, plan->course.route.points[0]);
    for (int32_t stand = 0; stand < plan->count; stand++) {
        layout->places[stand] =
            table_nearest(plan->settling.board, point_plus(plan->starts[stand], shift));
    }
}

/* An attacker may need the least of steps to come into reach. */
static bool goes_nowhere(const struct plan *plan, const struct walked *walked)
{
    const struct walk *walk = plan->walk;
    if (walked->distance >= LEAST_MOVE || walk->keep_off == STAND_SPACING ||
        walk->told_as == REASON_APPROACHED ||
        !board_has(plan->settling.board, GATE_NO_EMPTY_MOVES)) {
        return false;
    }
    for (int32_t stand = 0; walk->re_forms && stand < plan->count; stand++) {
        if (!within(plan->starts[stand], walked->layout.places[stand], LEAST_MOVE)) {
            return false;
        }
    }
    return true;
}

static void plan_finish(struct plan *plan, struct walked *walked)
{
    struct layout *layout = &walked->layout;
    layout->count = plan->count;
    walked->stop = plan->course.stop;
    if (walked->stop.reason == REASON_LEFT_TABLE) {
        walked->distance = plan->course.length;
        layout_shift(layout, plan, walked->distance);
        return;
    }
    const int32_t formed =
        plan->walk->re_forms ? plan_find_halt(plan, true, layout) : NONE;
    const int32_t distance =
        formed != NONE ? formed : plan_find_halt(plan, false, layout);
    walked->distance = greater(0, distance);
    if (distance == NONE) {
        layout_shift(layout, plan, 0);
    }
    const enum reason reason = walked->stop.reason;
    const bool met_marker = reason == REASON_MARKER_NEAR;
    const bool held = reason == REASON_HELD_BY_WIRE || reason == REASON_HELD_BY_CLIFF;
    const bool nearly = plan->course.length - walked->distance <= INCH;
    if (walked->distance < plan->course.length && !(nearly && (met_marker || held))) {
        walked->stop = verdict_of(formed != NONE ? REASON_NONE : REASON_NO_ROOM);
    }
}

void walk_plan_passing(struct arena *arena, const struct board *board,
                       const struct walk *walk, int32_t passes, struct walked *walked)
{
    struct plan plan;
    plan.walk = walk;
    plan.straggles = false;
    plan.course = (struct course){
        .route = route_through(arena, board, subject_place(board, walk->subject),
                               walk->places, walk->by_road)};
    plan_gather(&plan, board);
    plan_settling(&plan, board);
    plan_course(arena, &plan, board, passes);
    plan_finish(&plan, walked);
    const bool arrived = walked->distance >= path_length(plan.course.route);
    const bool stays =
        walked->stop.reason != REASON_LEFT_TABLE && goes_nowhere(&plan, walked);
    if (stays) {
        walked->distance = 0;
        layout_shift(&walked->layout, &plan, 0);
    }
    walked_split(arena, walked, plan.course.route);
    if (stays && arrived) {
        walked->rest.count = 0;
    }
    walked->straggles = plan.straggles && !stays;
    walked->risk = plan.course.risk;
    walked->stop.at = walked->layout.centre;
    walked->stop.distance = walked->distance;
    walked->moved = walked->distance > 0;
    for (int32_t stand = 0; stand < plan.count; stand++) {
        walked->moved |=
            !point_equals(plan.starts[stand], walked->layout.places[stand]);
    }
}

void walk_plan(struct arena *arena, const struct board *board, const struct walk *walk,
               struct walked *walked)
{
    walk_plan_passing(arena, board, walk, INT32_MAX, walked);
}
