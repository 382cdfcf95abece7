#include "rules/combat/refusal.h"

#include "rules/combat/attack.h"
#include "rules/combat/fire.h"
#include "rules/combat/garrison.h"
#include "rules/combat/overwatch.h"
#include "rules/combat/shelling.h"
#include "rules/model/unit.h"
#include "rules/table/nearby.h"
#include "rules/table/roads.h"
#include "rules/movement/hindrance.h"
#include "rules/turn/target.h"
#include "rules/weapons/arms.h"
#include "rules/weapons/facing.h"
#include "rules/weapons/smoke.h"

static bool forbids_fire(const struct board *board, const struct order *attack)
{
    return attack != NULL &&
           (attack->kind == ORDER_CHARGE || storm_building(board, attack) != NONE);
}

bool combat_attack_forbids_fire(const struct turn *turn, int32_t unit)
{
    return forbids_fire(turn->board, turn->conduct[unit].orders[SLOT_ASSAULT]);
}

static bool is_kind(const struct order *order, enum order_kind kind)
{
    return order != NULL && order->kind == kind;
}

/* Judges `order` beside the unit's others, whichever of them was written first. */
static enum reason combination_refusal(const struct turn *turn,
                                       const struct order *order)
{
    const struct order *const *others = turn->conduct[order->subject.index].orders;
    const enum slot slot = order_slot(order->kind);
    const struct order *move = slot == SLOT_MOVE ? order : others[SLOT_MOVE];
    const struct order *fire = slot == SLOT_FIRE ? order : others[SLOT_FIRE];
    const struct order *attack = slot == SLOT_ASSAULT ? order : others[SLOT_ASSAULT];
    const bool fires = fire != NULL && order_shoots(fire->kind);
    if (combat_of(turn->board)->one_action) {
        const bool moves = move != NULL && move->kind != ORDER_HOLD;
        if ((fires && (moves || attack != NULL)) ||
            (attack != NULL && is_kind(move, ORDER_RALLY))) {
            return REASON_ONE_ACTION;
        }
    }
    if (attack != NULL && is_kind(move, ORDER_BREAK_OFF)) {
        return REASON_BUSY_BREAKING_OFF;
    }
    if (attack != NULL && is_kind(move, ORDER_ENTER)) {
        return REASON_IN_BUILDING;
    }
    return fires && forbids_fire(turn->board, attack) ? REASON_MASSED : REASON_NONE;
}

static struct verdict assault_refusal(const struct turn *turn,
                                      const struct order *order)
{
    const bool charges = combat_of(turn->board)->charges;
    if (charges != (order->kind == ORDER_CHARGE)) {
        return verdict_on(charges ? REASON_CHARGES_NOT_ASSAULTS
                                  : REASON_ASSAULTS_NOT_CHARGES,
                          order->targets[0]);
    }
    return combat_of(turn->board)->refusal(turn, order);
}

static struct verdict break_off_refusal(const struct board *board, int32_t unit)
{
    if (unit_is(board, unit, STATUS_MASSED)) {
        return verdict_of(REASON_NONE);
    }
    const struct verdict verdict = route_hindrance(board, unit, (struct path){0});
    const int32_t reach = board_numbers(board)->assault_reach;
    if (verdict.reason == REASON_NONE &&
        nearest_blocker(board, unit_ref(unit), reach).ref.kind == REF_NOTHING) {
        return (struct verdict){.reason = REASON_NOT_ENGAGED, .limit = reach};
    }
    return verdict;
}

static struct verdict lead_refusal(const struct board *board, const struct order *order)
{
    if (!combat_of(board)->reads_chart) {
        return verdict_of(REASON_WRONG_RULEBOOK);
    }

    FOR_EACH_STAND (stand, board, order->subject.index) {
        if (ref_equals(order->targets[0],
                       ref_to(REF_STAND_TYPE, board->stands[stand].type))) {
            return verdict_of(REASON_NONE);
        }
    }
    return verdict_on(REASON_NO_SUCH_COMPANY, order->targets[0]);
}

static struct verdict breakthrough_refusal(const struct turn *turn,
                                           const struct order *order)
{
    const struct board *board = turn->board;
    if (!combat_of(board)->counterattacks) {
        return verdict_of(REASON_WRONG_RULEBOOK);
    }
    const struct ref target = target_now(turn, order->targets[0]);
    if (target.kind == REF_NOTHING) {
        return target_refusal(board, turn->side, order->targets[0]);
    }
    return verdict_on(target.kind == REF_MARKER
                          ? REASON_BREAKTHROUGH_AT_MARKER
                          : attack_mismatch(board, order->subject.index, target.index),
                      target);
}

/* For the orders of the move step that only a unit standing on the table can obey. */
static struct verdict action_refusal(const struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    if (!unit_on_table(board, unit)) {
        return verdict_of(unit_hidden(board, unit) ? REASON_MARKER_ONLY_MOVES
                                                   : REASON_NOT_ON_TABLE);
    }
    if (order->kind == ORDER_RALLY) {
        const bool shaken = unit_is(
            board, unit, STATUS_PINNED | STATUS_DISORDERED | STATUS_FALLING_BACK);
        return verdict_of(shaken ? REASON_NONE : REASON_NOTHING_TO_RALLY);
    }
    if (order->kind == ORDER_BREAK_OFF) {
        return break_off_refusal(board, unit);
    }
    const struct verdict verdict = garrison_refusal(turn, order);
    if (verdict.reason != REASON_NONE) {
        return verdict;
    }
    if (order->kind == ORDER_LEAVE) {
        return verdict_of(status_hindrance(board, unit));
    }
    if (unit_has_stormed(board, unit, order->targets[0].index)) {
        return verdict;
    }
    return heading_hindrance(
        board, unit,
        shape_nearest(board->terrain[order->targets[0].index].outline,
                      board->units[unit].at));
}

/* The roads may lead a pinned unit nearer the enemy than its waypoints do. */
static struct path way_of(const struct turn *turn, const struct order *order)
{
    const int32_t unit = order->subject.index;
    if (!order->by_road || !unit_is(turn->board, unit, STATUS_PINNED)) {
        return order->places;
    }
    return route_through(turn->arena, turn->board, turn->board->units[unit].at,
                         order->places, true);
}

static struct verdict own_refusal(const struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    switch (order->kind) {
    case ORDER_MOVE:
    case ORDER_RUN:
    case ORDER_FORCE_MARCH:
    case ORDER_DIG_IN:
    case ORDER_FORM:
    case ORDER_MOUNT:
        return route_hindrance(board, order->subject.index, way_of(turn, order));
    case ORDER_RALLY:
    case ORDER_ENTER:
    case ORDER_LEAVE:
    case ORDER_BREAK_OFF:
        return action_refusal(turn, order);
    case ORDER_FIRE_AT:
        return fire_refusal(turn, order);
    case ORDER_FIRE_AT_PLACE:
        return shelling_refusal(board, order->subject.index);
    case ORDER_ON_CONTACT_HALT:
    case ORDER_ON_CONTACT_PRESS_ON:
        return verdict_of(board->scenario->double_blind ? REASON_NONE
                                                        : REASON_NOT_DOUBLE_BLIND);
    case ORDER_SMOKE:
        return smoke_refusal(board, order->subject.index);
    case ORDER_OVERWATCH:
        return overwatch_refusal(board, order->subject.index);
    case ORDER_PREFER:
        return verdict_of(unit_can_shoot(board, order->subject.index) ? REASON_NONE
                                                                      : REASON_UNARMED);
    case ORDER_FACE:
    case ORDER_FACE_PLACE:
    case ORDER_FACE_UNIT:
        return facing_refusal(turn, order);
    case ORDER_ASSAULT:
    case ORDER_CHARGE:
        return assault_refusal(turn, order);
    case ORDER_WHEN_BREAK_OFF:
    case ORDER_WHEN_COUNTER:
    case ORDER_AFTER_BREAK_THROUGH:
    case ORDER_AFTER_CONSOLIDATE:
        return verdict_of(combat_of(board)->counterattacks ? REASON_NONE
                                                           : REASON_WRONG_RULEBOOK);
    case ORDER_AFTER_BREAK_THROUGH_TO:
        return breakthrough_refusal(turn, order);
    case ORDER_LEAD:
        return lead_refusal(board, order);
    default:
        return verdict_of(REASON_NONE);
    }
}

struct verdict combat_refusal(const struct turn *turn, const struct order *order)
{
    if (order->subject.kind != REF_UNIT) {
        return verdict_of(REASON_NONE);
    }
    const struct verdict verdict = own_refusal(turn, order);
    return verdict.reason != REASON_NONE ? verdict
                                         : verdict_of(combination_refusal(turn, order));
}
