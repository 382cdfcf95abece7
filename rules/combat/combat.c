#include "rules/combat/combat.h"

#include "rules/combat/attack.h"
#include "rules/combat/contact.h"
#include "rules/combat/fire.h"
#include "rules/combat/garrison.h"
#include "rules/combat/morale.h"
#include "rules/combat/overwatch.h"
#include "rules/combat/shelling.h"
#include "rules/model/fog.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"
#include "rules/weapons/smoke.h"

static void note_standing_order(struct standing_orders *standing,
                                const struct order *order)
{
    switch (order_slot(order->kind)) {
    case SLOT_FIRE:
        standing->hold_fire = order->kind == ORDER_HOLD_FIRE;
        standing->overwatch = order->kind == ORDER_OVERWATCH;
        break;
    case SLOT_PREFER:
        standing->prefers = order->kind == ORDER_PREFER ? 1U << order->class : 0;
        break;
    case SLOT_CONTACT:
        standing->presses_on = order->kind == ORDER_ON_CONTACT_PRESS_ON;
        break;
    case SLOT_WHEN:
        standing->break_off = order->kind == ORDER_WHEN_BREAK_OFF;
        standing->counter_while = order->number;
        break;
    case SLOT_AFTER:
        standing->break_through = order->kind != ORDER_AFTER_CONSOLIDATE;
        standing->break_through_to = order->kind == ORDER_AFTER_BREAK_THROUGH_TO
                                         ? order->targets[0]
                                         : (struct ref){0};
        standing->consolidates = !standing->break_through && order->places.count > 0;
        standing->consolidate_to =
            standing->consolidates ? order->places.points[0] : (struct point){0};
        break;
    case SLOT_LEAD:
        standing->lead = order->targets[0];
        break;
    default:
        break;
    }
}

void combat_note_standing_orders(struct turn *turn)
{
    for (int32_t i = 0; i < turn->orders.count; i++) {
        const struct order *order = &turn->orders.items[i];
        if (order->subject.kind == REF_UNIT) {
            note_standing_order(
                &turn->game->secrets.units[order->subject.index].standing, order);
        }
    }
}

/* Notes how a unit stood before anything moved. */
static void note_start(struct turn *turn, int32_t unit)
{
    struct conduct *conduct = &turn->conduct[unit];
    const struct order *fire = conduct->orders[SLOT_FIRE];
    conduct->combat.first_status = turn->board->units[unit].status;
    conduct->combat.start = attacker_place(turn, unit);
    if (combat_of(turn->board)->one_action && fire != NULL &&
        order_shoots(fire->kind)) {
        /* Fire is its one action, so it replaces a long move. */
        struct secrets *secrets = &turn->game->secrets;
        const int32_t marker = marker_of_unit(turn->game, unit);
        *(marker == NONE ? &secrets->units[unit].journey
                         : &secrets->markers[marker].journey) = (struct journey){0};
    }
}

/* This turn's start step was rolled with the last turn, but its losses count now. */
static void note_shelling(struct turn *turn, int32_t unit)
{
    bool *shelled = &turn->board->units[unit].mission.shelled;
    turn->conduct[unit].combat.took_losses = *shelled;
    *shelled = false;
}

static void keep_falling_back(struct turn *turn, int32_t unit)
{
    if (combat_of(turn->board)->tests_rep) {
        morale_rally_by_rep(turn, unit);
    }
    if (unit_is(turn->board, unit, STATUS_FALLING_BACK)) {
        morale_fall_back(turn, unit);
    }
}

void combat_begin_turn(struct turn *turn)
{
    const struct board *board = turn->board;
    combat_note_standing_orders(turn);
    storm_release(turn);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        note_shelling(turn, unit);
        if (board->units[unit].side == turn->side) {
            note_start(turn, unit);
        }
    }
    if (combat_of(board)->begin_turn != NULL) {
        combat_of(board)->begin_turn(turn);
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == turn->side && unit_on_table(board, unit) &&
            unit_is(board, unit, STATUS_FALLING_BACK)) {
            keep_falling_back(turn, unit);
        }
    }
}

static void break_off_by_order(struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    const struct ref building = board->units[unit].combat.melee_with;
    if (unit_is(board, unit, STATUS_MASSED)) {
        int32_t garrison = building_garrison(board, building.index);
        contact_break_off(turn, order, unit,
                          shape_centre(board->terrain[building.index].outline),
                          (struct index_list){&garrison, garrison != NONE});
        storm_give_up(turn, unit);
        return;
    }
    const int32_t reach = board_numbers(board)->assault_reach;
    const struct neighbour enemy = nearest_blocker(board, order->subject, reach);
    if (enemy.ref.kind == REF_NOTHING) {
        turn_refuse(turn, order,
                    (struct verdict){.reason = REASON_NOT_ENGAGED, .limit = reach});
        return;
    }
    contact_break_off(turn, order, unit,
                      enemy.ref.kind == REF_UNIT ? unit_seen_at(board, enemy.ref.index)
                                                 : subject_place(board, enemy.ref),
                      contact_blockers(turn, unit, reach));
}

static void rally_by_order(struct turn *turn, const struct order *order)
{
    const int32_t unit = order->subject.index;
    struct outlook *outlook = turn_outlook(turn, order);
    if (!combat_of(turn->board)->tests_rep) {
        if (outlook != NULL) {
            outlook->caution = verdict_of(REASON_RALLIES_UNBIDDEN);
        }
    } else if (!turn->conduct[unit].combat.acted) {
        morale_rally_by_rep(turn, unit);
    }
}

void combat_move(struct turn *turn, const struct order *order)
{
    if (order->kind == ORDER_ASSAULT && attack_sets_out(turn, order)) {
        combat_of(turn->board)->approach(turn, order);
        return;
    }
    if (order->subject.kind != REF_UNIT ||
        !unit_on_table(turn->board, order->subject.index)) {
        return;
    }
    switch (order->kind) {
    case ORDER_ENTER:
        garrison_enter(turn, order);
        break;
    case ORDER_LEAVE:
        garrison_leave(turn, order);
        break;
    case ORDER_BREAK_OFF:
        break_off_by_order(turn, order);
        break;
    case ORDER_RALLY:
        rally_by_order(turn, order);
        break;
    default:
        break;
    }
}

void combat_outlook(struct turn *trial, const struct order *order,
                    struct outlook *outlook)
{
    if (order->kind == ORDER_FIRE_AT) {
        fire_outlook(trial, order, outlook);
    } else if (order->kind == ORDER_FIRE_AT_PLACE) {
        shelling_outlook(trial, order, outlook);
    } else if (order->kind == ORDER_SMOKE) {
        smoke_outlook(trial, order, outlook);
    } else if (order->kind == ORDER_OVERWATCH) {
        outlook->caution = overwatch_caution(trial, order->subject.index);
    } else if (order->kind == ORDER_FIRE_AT_WILL) {
        outlook->caution = fire_at_will_caution(trial, order->subject.index);
    } else if (order_slot(order->kind) == SLOT_ASSAULT) {
        combat_of(trial->board)->outlook(trial, order, outlook);
    }
}
