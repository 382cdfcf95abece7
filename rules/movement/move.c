#include "rules/movement/move.h"

#include "rules/model/unit.h"
#include "rules/movement/digging.h"
#include "rules/movement/force_march.h"
#include "rules/movement/hindrance.h"
#include "rules/turn/vigil.h"

static void outlook_note(struct outlook *outlook, const struct walked *walked,
                         bool goes_on)
{
    outlook->path = walked->path;
    outlook->distance = walked->distance;
    outlook->goes_on = goes_on;
    outlook->caution = walked->stop;
    if (walked->risk.kind != REF_NOTHING) {
        outlook->uncertain = true;
        if (walked->stop.reason == REASON_NONE) {
            outlook->caution = verdict_on(REASON_CHECK_AHEAD, walked->risk);
        }
    }
    if (walked->mines.kind != REF_NOTHING) {
        outlook->caution = verdict_on(REASON_MINES_AHEAD, walked->mines);
    }
}

/* Whether another turn may get past what stopped it. */
static bool is_worth_going_on(const struct turn *turn, const struct walk *walk,
                              const struct walked *walked)
{
    switch (walked->stop.reason) {
    case REASON_IMPASSABLE:
    case REASON_MARKER_NEAR:
        return false;
    case REASON_ENEMY_NEAR:
        return walk->marching;
    case REASON_MADE_CONTACT:
        return turn->game->secrets.units[walk->subject.index].standing.presses_on;
    case REASON_NO_ROOM:
        return walked->distance > 0;
    default:
        return true;
    }
}

/* Walks this turn's part of a journey and keeps the rest. `order` is the one that began
 * it this turn, or NULL. */
static void journey_follow(struct turn *turn, const struct order *order,
                           struct journey *journey, const struct walk *walk)
{
    struct walked walked;
    walk_take(turn, walk, &walked);
    const enum reason stop = walked.stop.reason;
    const bool must_dress = walked.straggles && walked.rest.count == 0;
    if (must_dress) {
        /* The move is not over until the stands have caught up. */
        walked.rest = (struct path){&walked.path.points[walked.path.count - 1], 1};
    }
    const bool goes_on =
        walked.rest.count > 0 && is_worth_going_on(turn, walk, &walked);
    const bool march_is_over = stop == REASON_ENEMY_NEAR ||
                               stop == REASON_DIFFICULT_GROUND ||
                               stop == REASON_MADE_CONTACT;
    if (turn->vigil != NULL && stop == REASON_ENEMY_NEAR &&
        !turn->vigil->was_spotted[walked.stop.target.index]) {
        turn->vigil->ran_into[walk->subject.index] = walked.stop.target;
    }
    /* The rest is a worked-out route: finding the road again could lead back to it. */
    *journey = goes_on ? (struct journey){march_is_over ? ORDER_MOVE : journey->kind,
                                          walked.rest, false}
                       : (struct journey){0};
    if (goes_on && must_dress) {
        turn_tell_side(turn, turn->side,
                       (struct event){.kind = EVENT_STRAGGLING, .unit = walk->subject});
    } else if (goes_on) {
        turn_tell_side(turn, turn->side,
                       (struct event){.kind = EVENT_MOVE_GOES_ON,
                                      .unit = walk->subject,
                                      .to = walked.rest.points[walked.rest.count - 1]});
    }
    struct outlook *outlook = order == NULL ? NULL : turn_outlook(turn, order);
    if (outlook != NULL) {
        outlook_note(outlook, &walked, goes_on);
        outlook->rest = journey->places;
        outlook->pace = walk->allowance;
        outlook->uncertain |=
            order->kind == ORDER_RUN || order->subject.kind == REF_MARKER;
    }
}

static int32_t pace_roll(struct turn *turn, enum purpose purpose, struct ref subject)
{
    return turn_roll_high(turn, purpose, subject, turn->side) * INCH;
}

static void unit_travel(struct turn *turn, const struct order *order, int32_t unit,
                        enum order_kind pace)
{
    struct journey *journey = &turn->game->secrets.units[unit].journey;
    struct conduct *conduct = &turn->conduct[unit];
    const bool catches_up =
        order == NULL && board_has(turn->board, GATE_FORMATION_REGAINED) &&
        journey->places.count == 1 &&
        point_equals(journey->places.points[0], turn->board->units[unit].at);
    pace = catches_up ? ORDER_MOVE : pace;
    struct walk walk = {.subject = unit_ref(unit),
                        .places = journey->places,
                        .by_road = journey->by_road,
                        .allowance = walk_allowance(turn->board, unit),
                        .re_forms = catches_up || conduct->orders[SLOT_FORM] != NULL};
    if (pace == ORDER_RUN) {
        const int32_t extra = lesser(pace_roll(turn, ROLL_RUN, walk.subject),
                                     walk_longest_run(turn->board, unit));
        turn_tell(
            turn,
            (struct event){.kind = EVENT_RUN, .unit = walk.subject, .distance = extra});
        walk.allowance += extra;
        walk.told_as = REASON_RAN;
        conduct->ran = true;
        conduct->cannot_assault |= !unit_has_trait(turn->board, unit, TRAIT_FLEET);
    } else if (pace == ORDER_FORCE_MARCH) {
        walk = force_march_walk(turn->arena, turn->board, walk);
        conduct->force_marched = true;
        conduct->cannot_assault = true;
    }
    /* One that has been sent to attack has no mind to stop short. */
    walk.halts_on_contact =
        walk.marching || (!turn->game->secrets.units[unit].standing.presses_on &&
                          conduct->orders[SLOT_ASSAULT] == NULL);
    journey_follow(turn, order, journey, &walk);
    if (!conduct->moved && board_has(turn->board, GATE_NO_EMPTY_MOVES)) {
        conduct->ran = false;
        conduct->force_marched = false;
    }
}

static void unit_form(struct turn *turn, const struct order *order)
{
    static const enum reason outcomes[] = {[FORMATION_LINE] = REASON_IN_LINE,
                                           [FORMATION_COLUMN] = REASON_IN_COLUMN,
                                           [FORMATION_BLOCK] = REASON_IN_BLOCK,
                                           [FORMATION_SQUARE] = REASON_IN_SQUARE};
    const int32_t unit = order->subject.index;
    const struct event event = {.kind = EVENT_FORM,
                                .unit = order->subject,
                                .outcome = outcomes[order->formation]};
    turn->board->units[unit].formation = order->formation;
    if (unit_on_table(turn->board, unit)) {
        turn_tell(turn, event);
    } else {
        turn_tell_side(turn, turn->side, event);
    }
}

/* A unit with nowhere to go changes formation where it stands. */
static void unit_dress(struct turn *turn, int32_t unit)
{
    struct board *board = turn->board;
    const struct conduct *conduct = &turn->conduct[unit];
    const struct order *move = conduct->orders[SLOT_MOVE];
    if (board->phase != PHASE_BATTLE || !unit_on_table(board, unit) ||
        (move != NULL && move->kind != ORDER_HOLD) ||
        conduct->orders[SLOT_ASSAULT] != NULL ||
        turn->game->secrets.units[unit].journey.places.count > 0 ||
        board->units[unit].garrison != NONE ||
        unit_is(board, unit, STATUS_FALLING_BACK | STATUS_MASSED)) {
        return;
    }
    struct walked walked;
    walk_take(turn,
              &(struct walk){.subject = unit_ref(unit),
                             .allowance = walk_allowance(board, unit),
                             .re_forms = true},
              &walked);
}

static struct journey journey_for(const struct order *order)
{
    return order_travels(order->kind)
               ? (struct journey){order->kind, order->places, order->by_road}
               : (struct journey){0};
}

/* What takes effect before anything moves. */
static void order_prepare(struct turn *turn, const struct order *order)
{
    const enum slot slot = order_slot(order->kind);
    struct secrets *secrets = &turn->game->secrets;
    if (order->subject.kind == REF_MARKER) {
        secrets->markers[order->subject.index].journey = journey_for(order);
    } else if (slot == SLOT_FORM) {
        unit_form(turn, order);
    } else if (slot == SLOT_MOVE ||
               (slot == SLOT_ASSAULT &&
                turn->conduct[order->subject.index].orders[SLOT_MOVE] == NULL)) {
        secrets->units[order->subject.index].journey = journey_for(order);
    }
}

static void order_run(struct turn *turn, const struct order *order,
                      order_runner *run_other)
{
    const int32_t unit = order->subject.index;
    if (order_travels(order->kind)) {
        unit_travel(turn, order, unit, order->kind);
    } else if (order->kind == ORDER_DIG_IN) {
        dig_in_apply(turn, unit);
    } else if (order->kind == ORDER_FORM) {
        unit_dress(turn, unit);
    } else {
        run_other(turn, order);
    }
}

static void journey_go_on(struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    struct journey *journey = &turn->game->secrets.units[unit].journey;
    const struct order *fire = turn->conduct[unit].orders[SLOT_FIRE];
    if (!unit_on_table(board, unit) || unit_is(board, unit, STATUS_FALLING_BACK)) {
        *journey = (struct journey){0};
        return;
    }
    const struct verdict halt = route_hindrance(board, unit, journey->places);
    if (halt.reason != REASON_NONE) {
        turn_tell_side(turn, turn->side,
                       verdict_event(EVENT_MOVE_WAITS, unit_ref(unit), halt));
        return;
    }
    if (journey->kind == ORDER_FORCE_MARCH) {
        const struct verdict refusal = force_march_refusal(board, unit);
        if (refusal.reason != REASON_NONE) {
            journey->kind = ORDER_MOVE;
            turn_tell_side(turn, turn->side,
                           verdict_event(EVENT_MARCH_SLOWED, unit_ref(unit), refusal));
        }
    }
    const bool fires = fire != NULL && order_shoots(fire->kind);
    unit_travel(turn, NULL, unit, fires ? ORDER_MOVE : journey->kind);
}

static void marker_travel(struct turn *turn, int32_t marker)
{
    const struct ref subject = ref_to(REF_MARKER, marker);
    struct journey *journey = &turn->game->secrets.markers[marker].journey;
    const struct order *order = turn->marker_orders[marker];
    const struct ref unit = turn->game->secrets.markers[marker].unit;
    /* One that is about to attack stays put, unless it was told to move as well. */
    if (order == NULL && unit.kind == REF_UNIT &&
        turn->conduct[unit.index].orders[SLOT_ASSAULT] != NULL) {
        *journey = (struct journey){0};
        return;
    }
    const int32_t first = pace_roll(turn, ROLL_MARKER_MOVE, subject);
    const int32_t second = pace_roll(turn, ROLL_MARKER_MOVE, subject);
    const int32_t pace =
        lesser(greater(first, second), board_numbers(turn->board)->marker_move);
    turn_tell(turn, (struct event){
                        .kind = EVENT_MARKER_PACE, .unit = subject, .distance = pace});
    journey_follow(turn, order, journey,
                   &(struct walk){.subject = subject,
                                  .places = journey->places,
                                  .by_road = journey->by_road,
                                  .allowance = pace});
}

void move_step(struct turn *turn, order_runner *run_other)
{
    const struct board *board = turn->board;
    const struct secrets *secrets = &turn->game->secrets;
    for (int32_t i = 0; i < turn->orders.count; i++) {
        order_prepare(turn, &turn->orders.items[i]);
    }
    for (int32_t i = 0; i < turn->orders.count; i++) {
        if (turn->orders.items[i].subject.kind == REF_UNIT) {
            order_run(turn, &turn->orders.items[i], run_other);
        }
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side != turn->side ||
            secrets->units[unit].journey.places.count == 0) {
            continue;
        }
        if (board->phase == PHASE_BATTLE &&
            turn->conduct[unit].orders[SLOT_MOVE] == NULL) {
            journey_go_on(turn, unit);
        }
    }
    for (int32_t marker = 0; marker < board->marker_count; marker++) {
        if (board->markers[marker].side == turn->side &&
            board->markers[marker].state == MARKER_ON_TABLE &&
            secrets->markers[marker].journey.places.count > 0) {
            marker_travel(turn, marker);
        }
    }
}
