/* What the rules of moving forbid. */
#include "rules/ground.h"
#include "rules/move.h"
#include "rules/nearby.h"
#include "rules/roads.h"
#include "rules/unit.h"

static struct verdict because(enum reason reason)
{
    return (struct verdict){.reason = reason};
}

struct verdict force_march_refusal(const struct board *board, int32_t unit)
{
    const int32_t clearance = board_numbers(board)->force_march_clearance;
    if (unit_is(board, unit, STATUS_FALLING_BACK)) {
        return because(REASON_FALLING_BACK);
    }
    if (unit_is(board, unit, STATUS_PINNED)) {
        return because(REASON_PINNED);
    }
    if (unit_has_trait(board, unit, TRAIT_FLIES)) {
        return because(REASON_MARCH_FLYER);
    }
    if (unit_is_pillbox(board, unit)) {
        return because(REASON_MARCH_PILLBOX);
    }
    const struct neighbour enemy = nearest_enemy(board, unit_ref(unit), clearance);
    if (enemy.ref.kind != REF_NOTHING) {
        return (struct verdict){.reason = REASON_MARCH_ENEMY_NEAR,
                                .target = enemy.ref,
                                .distance = enemy.distance,
                                .limit = clearance,
                                .at = enemy.at};
    }
    const bool bogged = ground_difficult(board, board->units[unit].at);
    return because(bogged ? REASON_MARCH_FROM_DIFFICULT : REASON_NONE);
}

static struct verdict digging_refusal(const struct board *board, int32_t unit)
{
    if (unit_has_class(board, unit, CLASS_TANK) ||
        unit_has_class(board, unit, CLASS_TRANSPORT) ||
        unit_has_trait(board, unit, TRAIT_FLIES) ||
        board->units[unit].garrison != NONE) {
        return because(REASON_CANNOT_DIG);
    }
    if (unit_is(board, unit, STATUS_FALLING_BACK)) {
        return because(REASON_FALLING_BACK);
    }
    return because(unit_is(board, unit, STATUS_DUG_IN) ? REASON_ALREADY_DUG_IN
                                                       : REASON_NONE);
}

static bool is_attack(enum order_kind kind)
{
    return kind == ORDER_FIRE_AT || order_slot(kind) == SLOT_ASSAULT;
}

/* A standing order, `fire at will` among them, goes with any move. */
static enum reason clash_with_move(const struct turn *turn, const struct order *order)
{
    const int32_t unit = order->subject.index;
    const struct order *move = turn->conduct[unit].orders[SLOT_MOVE];
    if (move == NULL || !(is_attack(order->kind) || order->kind == ORDER_FORM)) {
        return REASON_NONE;
    }
    if (move->kind == ORDER_DIG_IN) {
        return REASON_IS_DIGGING;
    }
    if (move->kind == ORDER_FORCE_MARCH && order->kind != ORDER_FORM) {
        return REASON_IS_MARCHING;
    }
    const bool may_follow_run =
        order->kind == ORDER_FORM || (order->kind != ORDER_FIRE_AT &&
                                      unit_has_trait(turn->board, unit, TRAIT_FLEET));
    return move->kind == ORDER_RUN && !may_follow_run ? REASON_IS_RUNNING : REASON_NONE;
}

static enum reason presence_refusal(const struct board *board,
                                    const struct order *order)
{
    const enum slot slot = order_slot(order->kind);
    const bool is_standing = slot != SLOT_MOVE && !is_attack(order->kind);
    switch (board->units[order->subject.index].presence) {
    case PRESENCE_ON_TABLE:
        return REASON_NONE;
    case PRESENCE_HIDDEN:
        return slot == SLOT_MOVE ? REASON_MARKER_ONLY_MOVES : REASON_NONE;
    case PRESENCE_MOUNTED:
        return is_standing ? REASON_NONE : REASON_IS_MOUNTED;
    case PRESENCE_DESTROYED:
        return REASON_NOT_ON_TABLE;
    default:
        return is_standing ? REASON_NONE : REASON_NOT_ON_TABLE;
    }
}

static enum reason marker_refusal(const struct board *board, const struct order *order)
{
    if (board->markers[order->subject.index].state != MARKER_ON_TABLE) {
        return REASON_NOT_ON_TABLE;
    }
    return order->kind == ORDER_MOVE || order->kind == ORDER_HOLD
               ? REASON_NONE
               : REASON_MARKER_ONLY_MOVES;
}

static struct verdict unit_refusal(const struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    const enum reason absent = presence_refusal(board, order);
    if (absent != REASON_NONE) {
        return because(absent);
    }
    if (order_travels(order->kind) && unit_speed(board, unit) == 0) {
        return because(REASON_CANNOT_MOVE);
    }
    if (order->kind == ORDER_FORCE_MARCH) {
        return force_march_refusal(board, unit);
    }
    if (order->kind == ORDER_DIG_IN) {
        return turn->conduct[unit].moved ? because(REASON_HAS_MOVED)
                                         : digging_refusal(board, unit);
    }
    return because(clash_with_move(turn, order));
}

struct verdict move_refusal(const struct turn *turn, const struct order *order)
{
    const struct verdict refusal = order->subject.kind == REF_MARKER
                                       ? because(marker_refusal(turn->board, order))
                                       : unit_refusal(turn, order);
    if (refusal.reason == REASON_NONE && order->by_road && !roads_exist(turn->board)) {
        return because(REASON_NO_ROAD);
    }
    return refusal;
}
