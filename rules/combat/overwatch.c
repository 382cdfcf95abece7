#include "rules/combat/overwatch.h"

#include "rules/combat/volley.h"
#include "rules/movement/hindrance.h"
#include "rules/table/ground.h"
#include "rules/table/placing.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"
#include "rules/turn/vigil.h"
#include "rules/weapons/priority.h"

struct verdict overwatch_refusal(const struct board *board, int32_t unit)
{
    if (!mission_switched_on(board, SWITCH_OVERWATCH)) {
        return verdict_of(REASON_NO_OVERWATCH);
    }
    return verdict_of(unit_can_shoot(board, unit) ? REASON_NONE : REASON_UNARMED);
}

static bool is_too_busy(const struct turn *turn, int32_t unit)
{
    return firer_hindrance(turn, unit) != REASON_NONE ||
           turn->conduct[unit].orders[SLOT_ASSAULT] != NULL;
}

struct verdict overwatch_caution(const struct turn *trial, int32_t unit)
{
    const bool is_late =
        trial->board->phase == PHASE_BATTLE && is_too_busy(trial, unit);
    return verdict_of(is_late ? REASON_TOO_BUSY_TO_WATCH : REASON_NONE);
}

void overwatch_prepare(struct turn *turn)
{
    const struct board *board = turn->board;
    for (int32_t unit = 0;
         mission_switched_on(board, SWITCH_OVERWATCH) && unit < board->unit_count;
         unit++) {
        if (board->units[unit].side == turn->side) {
            struct standing_orders *standing =
                &turn->game->secrets.units[unit].standing;
            standing->watch_spent = standing->overwatch && is_too_busy(turn, unit);
            standing->watch_hurried = standing->overwatch && turn->conduct[unit].moved;
        }
    }
}

/* A place on the way that a unit has come this turn. */
struct glimpse {
    int32_t unit;
    struct point at;
    struct point heading;
};

/* Where a unit really is, while it is shown at a glimpse. */
struct halt {
    struct point heading;
    struct point stands[LIMIT_UNIT_STANDS];
    bool in_view[LIMIT_UNIT_STANDS];
};

/* Whether the watchers' side has the stand in view, in a double-blind game. */
static bool *in_view_of(const struct turn *turn, int32_t stand)
{
    return &turn->board->fog->known[other_side(turn->side)].stands[stand].in_view;
}

/* Shows the unit at the glimpse, in its present shape. The index of stands is not told,
 * so nothing may be placed or searched for until unit_return. */
static void unit_rewind(struct turn *turn, struct glimpse glimpse, struct halt *halt)
{
    struct board *board = turn->board;
    struct unit *unit = &board->units[glimpse.unit];
    const struct point shift = point_minus(glimpse.at, unit->at);
    halt->heading = unit->heading;
    unit->heading = glimpse.heading;
    for (int32_t i = 0; i < unit->stand_count; i++) {
        struct stand *stand = &board->stands[unit->first_stand + i];
        halt->stands[i] = stand->at;
        stand->at = table_nearest(board, point_plus(stand->at, shift));
        if (turn->vigil != NULL) {
            bool *in_view = in_view_of(turn, unit->first_stand + i);
            halt->in_view[i] = *in_view;
            *in_view |= turn->vigil->glimpsed[unit->first_stand + i];
        }
    }
}

static void unit_return(struct turn *turn, int32_t index, const struct halt *halt)
{
    struct board *board = turn->board;
    struct unit *unit = &board->units[index];
    unit->heading = halt->heading;
    for (int32_t i = 0; i < unit->stand_count; i++) {
        board->stands[unit->first_stand + i].at = halt->stands[i];
        if (turn->vigil != NULL) {
            *in_view_of(turn, unit->first_stand + i) = halt->in_view[i];
        }
    }
}

struct best_shot {
    struct candidate best;
    struct glimpse glimpse;
};

/* False if the watcher has no shot at it there. */
static bool weigh_glimpse(struct turn *turn, int32_t watcher, struct glimpse glimpse,
                          struct best_shot *choice)
{
    struct board *board = turn->board;
    const struct point from = attacker_place(turn, watcher);
    struct halt halt;
    unit_rewind(turn, glimpse, &halt);
    const bool has_shot =
        unit_can_harm(board, watcher, unit_hidden(board, watcher) ? &from : NULL,
                      glimpse.unit) &&
        reach_refusal(turn, watcher, unit_ref(glimpse.unit), false).reason ==
            REASON_NONE;
    if (has_shot) {
        const struct candidate next =
            candidate_of(board, taste_of(turn->game, watcher), from, glimpse.unit);
        if (candidate_beats(next, choice->best)) {
            *choice = (struct best_shot){next, glimpse};
        }
    }
    unit_return(turn, glimpse.unit, &halt);
    return has_shot;
}

/* Where it halted, or failing that the last inch of its way that gives a shot. */
static void weigh_move(struct turn *turn, int32_t watcher, int32_t mover,
                       struct path way, struct best_shot *choice)
{
    const struct unit *unit = &turn->board->units[mover];
    const struct box spread = unit_bounds(turn->board, mover);
    const struct box near =
        box_grown(path_bounds(way), unit_range(turn->board, watcher) +
                                        distance_between(spread.low, spread.high));
    const struct point place = attacker_place(turn, watcher);
    if (!boxes_meet(near, unit_hidden(turn->board, watcher)
                              ? box_around(place, 0)
                              : unit_bounds(turn->board, watcher)) ||
        weigh_glimpse(turn, watcher, (struct glimpse){mover, unit->at, unit->heading},
                      choice)) {
        return;
    }
    for (int32_t along = path_length(way) - INCH; along > 0; along -= INCH) {
        const struct point at = path_point_at(way, along);
        const struct point heading = point_minus(path_point_at(way, along + INCH), at);
        if (weigh_glimpse(turn, watcher, (struct glimpse){mover, at, heading},
                          choice)) {
            return;
        }
    }
}

static void open_fire(struct turn *turn, int32_t watcher, struct glimpse glimpse)
{
    struct board *board = turn->board;
    struct standing_orders *standing = &turn->game->secrets.units[watcher].standing;
    const struct volley volley = {.kind = EVENT_FIRE,
                                  .firer = watcher,
                                  .target = glimpse.unit,
                                  .hurried = standing->watch_hurried};
    if (unit_hidden(board, watcher)) {
        hidden_break_cover(turn, watcher, glimpse.at);
    }
    standing->watch_spent = true;
    board->units[watcher].status &= ~(uint32_t)STATUS_GONE_TO_GROUND;
    struct halt halt;
    unit_rewind(turn, glimpse, &halt);
    const int32_t nearest =
        unit_nearest_spotted(board, glimpse.unit, board->units[watcher].at);
    turn_tell(turn, (struct event){.kind = EVENT_OVERWATCH,
                                   .unit = unit_ref(watcher),
                                   .target = unit_ref(glimpse.unit),
                                   .at = turn->vigil != NULL ? board->stands[nearest].at
                                                             : glimpse.at});
    const struct harm harm = volley_roll(turn, &volley);
    unit_return(turn, glimpse.unit, &halt);
    if (harm.stands > 0) {
        unit_recentre(board, glimpse.unit);
    }
    volley_settle(turn, &volley, &harm, glimpse.at);
    losses_count_hits(turn, glimpse.unit, harm.hits);
}

static bool is_watching(const struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    const struct standing_orders *standing = &turn->game->secrets.units[unit].standing;
    return board->units[unit].side != turn->side && standing->overwatch &&
           !standing->watch_spent &&
           (unit_on_table(board, unit) || unit_hidden(board, unit)) &&
           status_hindrance(board, unit) == REASON_NONE;
}

/* By unit: the way that it came. One that dismounted, wheeled or arrived has only the
 * place where it is, and one that has not moved has none. */
static struct path *ways_taken(struct turn *turn)
{
    const struct board *board = turn->board;
    struct path *ways = ARENA_ARRAY(turn->arena, struct path, board->unit_count);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        ways[unit] = (struct path){&board->units[unit].at, turn->conduct[unit].moved};
    }
    for (int32_t i = 0; i < turn->events.count; i++) {
        const struct event *event = &turn->events.items[i];
        if (event->kind == EVENT_MOVE && event->unit.kind == REF_UNIT &&
            event->distance > 0) {
            ways[event->unit.index] = event->path;
        }
    }
    return ways;
}

void overwatch_step(struct turn *turn)
{
    const struct board *board = turn->board;
    if (!mission_switched_on(board, SWITCH_OVERWATCH)) {
        return;
    }
    const struct path *ways = ways_taken(turn);
    for (int32_t watcher = 0; watcher < board->unit_count; watcher++) {
        if (!is_watching(turn, watcher)) {
            continue;
        }
        struct best_shot choice = {.best = NO_CANDIDATE};
        for (int32_t mover = 0; mover < board->unit_count; mover++) {
            if (ways[mover].count > 0 && board->units[mover].side == turn->side &&
                unit_on_table(board, mover)) {
                weigh_move(turn, watcher, mover, ways[mover], &choice);
            }
        }
        /* It is not drawn by an empty truck. */
        if (choice.best.priority != PRIORITY_HARMLESS) {
            open_fire(turn, watcher, choice.glimpse);
        }
    }
}
