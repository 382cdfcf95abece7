#include "rules/movement/wire.h"

#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/settle.h"

enum { WIRE = KIND_BIT(TERRAIN_WIRE), STEP = INCH / 4, STANDOFF = INCH / 2 };

enum stand_check { UNCHECKED, FAILED, PASSED };

/* Wire on the way other than `known`, or NONE. */
static int32_t new_wire(const struct board *board, struct leg way, int32_t known)
{
    int32_t along = 0;
    const int32_t piece = ground_next_met(board, way, WIRE, NONE, &along);
    return piece != NONE && piece == known
               ? ground_next_met(board, way, WIRE, piece, &along)
               : piece;
}

static bool may_halt(const struct settling *settling, const struct layout *layout,
                     int32_t stand, struct point at)
{
    for (int32_t other = 0; other < layout->count; other++) {
        if (other != stand && distance_squared(at, layout->places[other]) <
                                  (int64_t)STAND_SPACING * STAND_SPACING) {
            return false;
        }
    }
    const struct point *from = &layout->places[stand];
    return settling_refusal(settling, at, from).reason == REASON_NONE &&
           ground_clear_between(settling->board, *from, at);
}

/* To the first room beyond the wire, or else as far as it gets. */
static void go_through(const struct settling *settling, struct layout *layout,
                       int32_t stand, struct leg way, int32_t met)
{
    struct point best = way.from;
    for (int32_t along = met + STEP; along < way.length + STEP; along += STEP) {
        const struct point at = along < way.length ? leg_point(way, along) : way.to;
        if (may_halt(settling, layout, stand, at)) {
            best = at;
            if (!ground_is(settling->board, at, TERRAIN_WIRE)) {
                break;
            }
        }
    }
    layout->places[stand] = best;
}

static void go_up_to(const struct settling *settling, struct layout *layout,
                     int32_t stand, struct leg way, int32_t met)
{
    for (int32_t along = met - STANDOFF; along >= LEAST_MOVE; along -= STEP) {
        const struct point at = leg_point(way, along);
        if (may_halt(settling, layout, stand, at) &&
            ground_avoids(settling->board, way.from, at, WIRE)) {
            layout->places[stand] = at;
            return;
        }
    }
}

/* Those that passed go first, to make room for the rest. */
static void part_at_wire(const struct board *board, const struct walk *walk,
                         const enum stand_check *results,
                         const struct wire_checks *checks, const struct layout *clear,
                         struct walked *held)
{
    const struct settling settling =
        settling_for(board, walk->subject, &(struct room){.keep_off = walk->keep_off});
    struct layout *layout = &held->layout;
    for (enum stand_check result = PASSED; result != UNCHECKED; result--) {
        for (int32_t stand = 0; stand < clear->count; stand++) {
            const struct leg way =
                leg_between(layout->places[stand], clear->places[stand]);
            const int32_t piece = checks->piece[stand];
            int32_t met = 0;
            if (results[stand] == result &&
                ground_next_met(board, way, WIRE, piece - 1, &met) == piece) {
                (result == PASSED ? go_through : go_up_to)(&settling, layout, stand,
                                                           way, met);
                held->moved |= !point_equals(layout->places[stand], way.from);
            }
        }
    }
}

bool wire_check_stands(struct turn *turn, const struct walk *walk,
                       struct wire_checks *checks, const struct layout *clear,
                       struct walked *held)
{
    const int32_t unit = walk->subject.index;
    const int32_t need = unit_skill_need(turn->board, unit);
    enum stand_check results[LIMIT_UNIT_STANDS] = {UNCHECKED};
    int32_t passed = 0;
    int32_t failed = 0;
    for (int32_t stand = 0; stand < clear->count; stand++) {
        const int32_t known = checks->begun ? checks->piece[stand] : NONE;
        const int32_t piece = new_wire(
            turn->board, leg_between(held->layout.places[stand], clear->places[stand]),
            known);
        if (piece != NONE) {
            results[stand] =
                turn_test(turn, ROLL_SKILL_CHECK, unit, need) ? PASSED : FAILED;
        }
        checks->piece[stand] = piece == NONE ? known : piece;
        passed += results[stand] == PASSED;
        failed += results[stand] == FAILED;
    }
    checks->begun = true;
    if (passed + failed > 0) {
        turn_tell(turn, (struct event){.kind = EVENT_OBSTACLE,
                                       .unit = walk->subject,
                                       .terrain = held->stop.target,
                                       .need = need,
                                       .passed = failed == 0,
                                       .outcome = failed == 0  ? REASON_CROSSED_WIRE
                                                  : passed > 0 ? REASON_PARTED_BY_WIRE
                                                               : REASON_HELD_BY_WIRE});
    }
    if (failed > 0) {
        part_at_wire(turn->board, walk, results, checks, clear, held);
    }
    return failed == 0;
}
