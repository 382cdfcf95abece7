#include "rules/weapons/facing.h"

#include "rules/model/fog.h"
#include "rules/movement/hindrance.h"
#include "rules/movement/walk.h"
#include "rules/turn/target.h"

static bool is_in_view(const struct board *board, struct ref piece)
{
    return piece.kind == REF_UNIT
               ? unit_on_table(board, piece.index)
               : piece.kind == REF_MARKER &&
                     board->markers[piece.index].state == MARKER_ON_TABLE;
}

/* What a unit at `from` is to look toward: `from` itself if there is nothing. */
static struct point aim_of(const struct turn *turn, const struct order *order,
                           struct point from)
{
    if (order->kind == ORDER_FACE) {
        return point_plus(from, compass_step(order->compass));
    }
    if (order->kind == ORDER_FACE_PLACE) {
        return order->places.points[0];
    }
    const struct ref piece = target_meant(turn->game, order->targets[0]);
    const struct board *board = turn->board;
    if (board->scenario->double_blind && piece.kind == REF_UNIT &&
        board->units[piece.index].side != turn->side) {
        return unit_seen_at(board, piece.index);
    }
    return is_in_view(turn->board, piece) && !ref_equals(piece, order->subject)
               ? subject_place(turn->board, piece)
               : from;
}

struct verdict facing_refusal(const struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    if (!unit_on_table(board, unit)) {
        return verdict_of(unit_hidden(board, unit) ? REASON_MARKER_ONLY_MOVES
                                                   : unit_absence(board, unit));
    }
    return verdict_of(status_hindrance(board, unit));
}

void facing_prepare(struct turn *turn)
{
    for (int32_t i = 0; i < turn->orders.count; i++) {
        const struct order *order = &turn->orders.items[i];
        if (order_slot(order->kind) != SLOT_FACE) {
            continue;
        }
        struct unit *unit = &turn->board->units[order->subject.index];
        const struct order *move =
            turn->conduct[order->subject.index].orders[SLOT_MOVE];
        const struct point from = move != NULL && order_travels(move->kind)
                                      ? move->places.points[move->places.count - 1]
                                      : unit->at;
        const struct point aim = aim_of(turn, order, from);
        unit->facing = point_equals(aim, from) ? unit->facing : direction_to(from, aim);
    }
}

/* Wheeling is a move, so it is never at the cost of foxholes or of another order. */
static bool is_free_to_wheel(const struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    const struct conduct *conduct = &turn->conduct[unit];
    const struct order *fire = conduct->orders[SLOT_FIRE];
    return board->phase == PHASE_BATTLE && !conduct->moved && !conduct->combat.acted &&
           conduct->orders[SLOT_MOVE] == NULL &&
           conduct->orders[SLOT_ASSAULT] == NULL &&
           (fire == NULL || fire->kind == ORDER_HOLD_FIRE ||
            fire->kind == ORDER_FIRE_AT_WILL) &&
           board->units[unit].garrison == NONE &&
           board->units[unit].mission.arrival != ARRIVAL_RESTORED &&
           !unit_is(board, unit, STATUS_DUG_IN | STATUS_PINNED) &&
           !unit_has_class(board, unit, CLASS_GUN) &&
           !unit_has_class(board, unit, CLASS_TANK) &&
           !unit_has_class(board, unit, CLASS_TRANSPORT);
}

static void wheel(struct turn *turn, int32_t unit)
{
    const struct walk walk = {.subject = unit_ref(unit),
                              .allowance = walk_allowance(turn->board, unit),
                              .re_forms = true};
    struct walked walked;
    walk_plan(turn->arena, turn->board, &walk, &walked);
    if (walked.moved) {
        walk_take(turn, &walk, &walked);
    }
}

static enum reason facing_outcome(struct point heading)
{
    static const enum reason outcomes[] = {[NORTH] = REASON_FACED_NORTH,
                                           [EAST] = REASON_FACED_EAST,
                                           [SOUTH] = REASON_FACED_SOUTH,
                                           [WEST] = REASON_FACED_WEST};
    return heading.x == 0 || heading.y == 0 ? outcomes[compass_nearest(heading)]
                                            : REASON_NONE;
}

static void face(struct turn *turn, const struct order *order)
{
    const int32_t index = order->subject.index;
    struct unit *unit = &turn->board->units[index];
    const struct point aim = aim_of(turn, order, unit->at);
    if (point_equals(aim, unit->at)) {
        turn_refuse(turn, order, verdict_of(REASON_NOTHING_TO_FACE));
        return;
    }
    const struct point heading = direction_to(unit->at, aim);
    unit->facing = heading;
    if (is_free_to_wheel(turn, index)) {
        wheel(turn, index);
    }
    unit->heading = heading;
    turn_tell(turn, (struct event){.kind = EVENT_FACE,
                                   .unit = order->subject,
                                   .to = aim,
                                   .outcome = facing_outcome(heading)});
}

void facing_step(struct turn *turn)
{
    for (int32_t i = 0; i < turn->orders.count; i++) {
        const struct order *order = &turn->orders.items[i];
        if (order_slot(order->kind) == SLOT_FACE &&
            unit_on_table(turn->board, order->subject.index)) {
            face(turn, order);
        }
    }
}
