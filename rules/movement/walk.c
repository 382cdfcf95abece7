#include "rules/movement/walk.h"

#include "rules/model/unit.h"
#include "rules/movement/minefield.h"
#include "rules/movement/scouting.h"
#include "rules/movement/walk_plan.h"
#include "rules/movement/wire.h"
#include "rules/turn/contacts.h"
#include "rules/turn/hidden.h"

/* Every marker is as good as trained, or its checks would betray it. */
enum { MARKER_SKILL_NEED = 4 };

static bool obstacle_check(struct turn *turn, struct ref subject, struct verdict stop)
{
    const int32_t need = subject.kind == REF_UNIT
                             ? unit_skill_need(turn->board, subject.index)
                             : MARKER_SKILL_NEED;
    const struct roll roll = {.purpose = ROLL_SKILL_CHECK,
                              .unit = subject,
                              .side = subject_side(turn->board, subject),
                              .hope = HOPE_AT_LEAST,
                              .need = need};
    const bool passed = turn_roll(turn, STREAM_OPEN, roll) >= need;
    const bool is_wire = stop.reason == REASON_HELD_BY_WIRE;
    const enum reason success = is_wire ? REASON_CROSSED_WIRE : REASON_CLIMBED_CLIFF;
    turn_tell(turn, (struct event){.kind = EVENT_OBSTACLE,
                                   .unit = subject,
                                   .terrain = stop.target,
                                   .need = need,
                                   .passed = passed,
                                   .outcome = passed ? success : stop.reason});
    return passed;
}

/* Along the last leg that is long enough to have a direction. */
static struct point heading_after(const struct board *board, int32_t unit,
                                  const struct walked *walked)
{
    if (!board_has(board, GATE_FACES_ITS_WAY)) {
        return walked->layout.facing;
    }
    const struct point *points = walked->path.points;
    for (int32_t i = walked->path.count - 1; i > 0; i--) {
        if (!within(points[i - 1], points[i], INCH / 4)) {
            return direction_to(points[i - 1], points[i]);
        }
    }
    return board->units[unit].heading;
}

static void walked_put(struct turn *turn, struct ref subject,
                       const struct walked *walked)
{
    struct board *board = turn->board;
    struct ref unit = subject;
    if (subject.kind == REF_MARKER) {
        board->markers[subject.index].at = walked->layout.centre;
        unit = turn->game->secrets.markers[subject.index].unit;
    } else {
        const struct point heading = heading_after(board, subject.index, walked);
        unit_put(board, subject.index, &walked->layout);
        board->units[subject.index].heading = heading;
        board->units[subject.index].status &=
            ~(uint32_t)(STATUS_DUG_IN | STATUS_GONE_TO_GROUND);
    }
    if (unit.kind == REF_UNIT) {
        turn->conduct[unit.index].moved = true;
    }
}

static void walked_tell(struct turn *turn, const struct walk *walk,
                        const struct walked *walked)
{
    const bool arrived = walked->stop.reason == REASON_ENEMY_NEAR &&
                         ref_equals(walked->stop.target, walk->bound_for);
    const bool fled = walked->stop.reason == REASON_LEFT_TABLE;
    const struct verdict stop = arrived || fled ? (struct verdict){0} : walked->stop;
    if (walked->distance == 0 && stop.reason == REASON_NONE) {
        return;
    }
    turn_tell(turn,
              (struct event){
                  .kind = EVENT_MOVE,
                  .unit = walk->subject,
                  .from = walked->path.points[0],
                  .to = walked->layout.centre,
                  .path = walked->path,
                  .distance = walked->distance,
                  .outcome = walked->distance > 0 ? walk->told_as : REASON_STOOD_STILL,
                  .reason = stop.reason,
                  .target = stop.target,
                  .limit = stop.limit,
              });
}

static bool checks_each_stand(const struct board *board, const struct walk *walk,
                              const struct walked *walked)
{
    return walked->stop.reason == REASON_HELD_BY_WIRE &&
           walk->subject.kind == REF_UNIT &&
           board_has(board, GATE_WIRE_FOR_EVERY_STAND);
}

/* Plans the walk as far as the first check that is failed. */
static void walk_roll(struct turn *turn, const struct walk *walk, struct walked *walked)
{
    struct wire_checks checks;
    checks.begun = false;
    walk_plan_passing(turn->arena, turn->board, walk, 0, walked);
    for (int32_t passes = 1; walked->stop.reason == REASON_HELD_BY_WIRE ||
                             walked->stop.reason == REASON_HELD_BY_CLIFF;
         passes++) {
        struct walked clear;
        walk_plan_passing(turn->arena, turn->board, walk, passes, &clear);
        if (checks_each_stand(turn->board, walk, walked)
                ? !wire_check_stands(turn, walk, &checks, &clear.layout, walked)
                : !obstacle_check(turn, walk->subject, walked->stop)) {
            return;
        }
        *walked = clear;
    }
}

/* The unit has halted where it saw a stranger, unless something else stopped it first.
 */
static void note_contact(int32_t stranger, struct walked *walked)
{
    if (stranger != NONE && walked->stop.reason == REASON_NONE &&
        walked->rest.count > 0) {
        walked->stop = verdict_on(REASON_MADE_CONTACT, unit_ref(stranger));
    }
}

void walk_take(struct turn *turn, const struct walk *walk, struct walked *walked)
{
    const bool is_watched = turn->vigil != NULL && turn->board->phase == PHASE_BATTLE;
    struct walk halting = *walk;
    const int32_t stranger =
        is_watched && walk->halts_on_contact ? scouting_halt(turn, &halting) : NONE;
    walk_roll(turn, &halting, walked);
    walked->mines = (struct ref){REF_NOTHING, 0};
    if (walked->moved && walk->subject.kind == REF_UNIT) {
        walked->mines = minefield_ahead(turn->board, walk->subject.index, walked);
        minefield_note_walk(turn, walk->subject.index, walked);
    }
    struct index_list sighted = {0};
    if (walked->moved && is_watched) {
        note_contact(stranger, walked);
        sighted = scouting_follow(turn, walk->subject.index, walked);
    }
    if (walked->moved) {
        walked_put(turn, walk->subject, walked);
        if (checks_each_stand(turn->board, walk, walked)) {
            unit_recentre(turn->board, walk->subject.index);
        }
    }
    walked_tell(turn, walk, walked);
    if (sighted.count > 0) {
        contacts_report(turn, walk->subject.index, sighted);
    }
    /* A trial cannot know what is under the enemy's marker. */
    if (walked->stop.reason == REASON_MARKER_NEAR && turn->outlooks == NULL) {
        hidden_walked_onto(turn, walk->subject.index, walked->stop.target.index);
    }
}

bool unit_is_pillbox(const struct board *board, int32_t unit)
{
    return mission_switched_on(board, SWITCH_MOVING_PILLBOXES) &&
           unit_has_class(board, unit, CLASS_TANK) &&
           !unit_has_trait(board, unit, TRAIT_FLIES);
}

int32_t walk_allowance(const struct board *board, int32_t unit)
{
    const int32_t speed =
        unit_speed(board, unit) / (unit_is_pillbox(board, unit) ? 2 : 1);
    if (unit_is(board, unit, STATUS_FALLING_BACK)) {
        return speed;
    }
    if (unit_is(board, unit, STATUS_RE_FORMING)) {
        return 0;
    }
    return unit_is(board, unit, STATUS_OPEN_ORDER) || unit_in_square(board, unit)
               ? speed / 2
               : speed;
}

int32_t walk_longest_run(const struct board *board, int32_t unit)
{
    return board_has(board, GATE_RUN_AT_MOST_DOUBLES) ? unit_speed(board, unit)
                                                      : ANY_DISTANCE;
}

struct point walk_aim(const struct board *board, int32_t unit, struct point place)
{
    const struct point nearest =
        board->stands[unit_nearest_stand(board, unit, place)].at;
    return point_plus(board->units[unit].at, point_minus(place, nearest));
}

struct point walk_aim_at_unit(const struct board *board, int32_t unit, int32_t other)
{
    return walk_aim(board, unit, board->stands[unit_gap(board, unit, other).other].at);
}

/* `heading` turned clockwise by some marks of the dial. */
static struct point heading_turned(struct point heading, int32_t marks)
{
    const struct point turn = point_on_dial((struct point){0, 0}, INCH, marks);
    return (struct point){
        (int32_t)(dot_product(heading, (struct point){turn.y, turn.x}) / INCH),
        (int32_t)(dot_product(heading, (struct point){-turn.x, turn.y}) / INCH)};
}

void walk_heading(struct arena *arena, const struct board *board, struct walk *walk,
                  struct point heading)
{
    static const int32_t slants[] = {0, 2, -2, 4, -4, 5, -5};
    const struct point start = subject_place(board, walk->subject);
    /* Beyond its reach, so that the allowance and not the route is what runs out. */
    const struct point ahead =
        point_toward((struct point){0, 0}, heading, walk->allowance + INCH);
    struct point *place = ARENA_NEW(arena, struct point);
    struct point best = start;
    int64_t most = INT64_MIN;
    walk->places = (struct path){place, 1};
    walk->by_road = false;
    for (size_t i = 0; i < COUNT_OF(slants); i++) {
        struct walked walked;
        *place = point_plus(start, heading_turned(ahead, slants[i]));
        walk_plan(arena, board, walk, &walked);
        if (i == 0 && (walked.stop.reason == REASON_NONE ||
                       walked.stop.reason == REASON_LEFT_TABLE)) {
            return;
        }
        const int64_t gain =
            dot_product(point_minus(walked.layout.centre, start), ahead);
        if (gain > most) {
            most = gain;
            best = *place;
        }
    }
    *place = best;
}
