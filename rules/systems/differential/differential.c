#include "rules/systems/differential/differential.h"

#include "rules/combat/attack.h"
#include "rules/combat/contact.h"
#include "rules/combat/losses.h"
#include "rules/combat/morale.h"
#include "rules/model/unit.h"
#include "rules/systems/differential/storm.h"
#include "rules/table/ground.h"
#include "rules/combat/garrison.h"
#include "rules/combat/mines.h"
#include "rules/table/cavalry.h"
#include "rules/turn/contacts.h"

static int32_t lead_company(const struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    const struct ref ordered = turn->game->secrets.units[unit].standing.lead;
    int32_t best = unit_first_stand(board, unit);
    FOR_EACH_STAND (stand, board, unit) {
        if (ref_equals(ordered, ref_to(REF_STAND_TYPE, board->stands[stand].type))) {
            return stand;
        }
        if (stand_type_of(board, &board->stands[stand])->combat_value >
            stand_type_of(board, &board->stands[best])->combat_value) {
            best = stand;
        }
    }
    return best;
}

static int32_t battalion_value(const struct turn *turn, int32_t unit)
{
    const struct stand *lead = &turn->board->stands[lead_company(turn, unit)];
    return stand_type_of(turn->board, lead)->combat_value;
}

/* Judged from where the attackers began the turn, since closing may cross the wall. */
static bool company_at_wall(const struct turn *turn, int32_t stand,
                            struct index_list attackers)
{
    const struct point at = turn->board->stands[stand].at;
    for (int32_t i = 0; i < attackers.count; i++) {
        const struct point from = turn->conduct[attackers.items[i]].combat.start;
        if (ground_behind_wall(turn->board, at, from)) {
            return true;
        }
    }
    return ground_fortified(turn->board, at);
}

/* A square is strong against horsemen alone, and weak against anyone else. */
static int32_t square_value(const struct board *board, struct index_list attackers)
{
    for (int32_t i = 0; i < attackers.count; i++) {
        if (!unit_is_class(board, attackers.items[i], CLASS_CAVALRY)) {
            return -board_numbers(board)->square_penalty;
        }
    }
    return board_numbers(board)->square_bonus;
}

static void weigh_attacker(const struct turn *turn, int32_t unit, struct event *event)
{
    const struct board *board = turn->board;
    const int32_t shock = cavalry_shock(board, unit, event->target.index);
    const int32_t cramped =
        unit_in_square(board, unit) ? board_numbers(board)->square_penalty : 0;
    event->attacker_value += greater(battalion_value(turn, unit) + shock - cramped, 0);
    if (shock > 0) {
        event->outcome = REASON_RIDDEN_DOWN;
    }
}

static void weigh_defender(const struct turn *turn, const struct melee *melee,
                           int32_t unit, struct event *event)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    if (board->units[unit].garrison != NONE) {
        event->defender_value +=
            numbers->garrison_multiple * battalion_value(turn, unit);
        event->outcome = REASON_AT_BUILDING;
        return;
    }
    int32_t value = battalion_value(turn, unit);
    if (unit_in_square(board, unit)) {
        value = greater(value + square_value(board, melee->attackers), 0);
        event->outcome = REASON_AT_SQUARE;
    }
    event->defender_value += value;
    FOR_EACH_STAND (stand, board, unit) {
        if (company_at_wall(turn, stand, melee->attackers)) {
            event->defender_value += numbers->wall_bonus;
            event->outcome = REASON_AT_WALL;
        }
    }
}

/* A mixed garrison's lead company, or else the company with the most men. */
static int32_t next_to_suffer(const struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    const int32_t lead = lead_company(turn, unit);
    int32_t fullest = unit_first_stand(board, unit);
    bool mixed = false;
    FOR_EACH_STAND (stand, board, unit) {
        mixed = mixed || board->stands[stand].type != board->stands[lead].type;
        if (board->stands[stand].men > board->stands[fullest].men) {
            fullest = stand;
        }
    }
    return mixed && board->units[unit].garrison != NONE ? lead : fullest;
}

/* Takes men from each battalion in turn. Gives each one's harm. */
static struct harm *share_losses(struct turn *turn, struct index_list battalions,
                                 int32_t men, int32_t *taken)
{
    struct harm *harms = ARENA_ARRAY(turn->arena, struct harm, battalions.count);
    for (int32_t before = NONE; *taken < men && *taken != before;) {
        before = *taken;
        for (int32_t i = 0; i < battalions.count && *taken < men; i++) {
            if (unit_on_table(turn->board, battalions.items[i])) {
                losses_kill(turn, next_to_suffer(turn, battalions.items[i]), &harms[i]);
                ++*taken;
            }
        }
    }
    return harms;
}

/* The melee's own event names one battalion of each side. */
static void tell_shares(struct turn *turn, struct index_list battalions,
                        const struct harm *harms)
{
    if (battalions.count == 1 || !board_has(turn->board, GATE_LOSSES_TOLD_BY_UNIT)) {
        return;
    }
    for (int32_t i = 0; i < battalions.count; i++) {
        const int32_t unit = battalions.items[i];
        if (harms[i].kills > 0) {
            turn_tell(turn, (struct event){.kind = EVENT_MELEE_LOSS,
                                           .unit = unit_ref(unit),
                                           .at = turn->board->units[unit].at,
                                           .kills = harms[i].kills,
                                           .stands = harms[i].stands});
        }
    }
}

static void settle_losses(struct turn *turn, struct index_list battalions,
                          const struct harm *harms, bool in_the_open)
{
    const struct board *board = turn->board;
    for (int32_t i = 0; i < battalions.count; i++) {
        const int32_t unit = battalions.items[i];
        losses_settle(turn, unit, &harms[i], REASON_WIPED_OUT);
        if (in_the_open && unit_on_table(board, unit) &&
            board->units[unit].stand_count > 1 && unit_stands_left(board, unit) == 1) {
            losses_remove(turn, unit, REASON_LAST_COMPANY);
        }
    }
}

static void test_losers(struct turn *turn, struct index_list losers)
{
    for (int32_t i = 0; i < losers.count; i++) {
        const int32_t unit = losers.items[i];
        if (unit_on_table(turn->board, unit) &&
            !unit_ignores_morale(turn->board, unit) &&
            (unit_is(turn->board, unit, STATUS_FALLING_BACK) ||
             !morale_test(turn, unit))) {
            morale_fall_back(turn, unit);
        }
    }
}

static bool holds_ground(const struct board *board, int32_t unit)
{
    return unit_on_table(board, unit) && !unit_is(board, unit, STATUS_FALLING_BACK);
}

static enum reason melee_result(const struct board *board, const struct event *event,
                                int32_t attacker)
{
    if (!holds_ground(board, event->target.index)) {
        return event->outcome == REASON_AT_BUILDING ? REASON_BUILDING_TAKEN
                                                    : REASON_ENEMY_DRIVEN_OFF;
    }
    if (!holds_ground(board, attacker)) {
        return REASON_DRIVEN_OFF;
    }
    if (event->attacker_loss == event->defender_loss) {
        return REASON_MELEE_EVEN;
    }
    return event->attacker_loss < event->defender_loss ? REASON_MELEE_WON
                                                       : REASON_MELEE_LOST;
}

static struct event weigh(const struct turn *turn, const struct melee *melee)
{
    struct event event = attack_event(
        turn->board, EVENT_MELEE, melee->attackers.items[0], melee->defenders.items[0]);
    event.count = melee->attackers.count;
    for (int32_t i = 0; i < melee->attackers.count; i++) {
        weigh_attacker(turn, melee->attackers.items[i], &event);
    }
    for (int32_t i = 0; i < melee->defenders.count; i++) {
        weigh_defender(turn, melee, melee->defenders.items[i], &event);
    }
    event.differential = event.attacker_value - event.defender_value;
    return event;
}

static void show_fighters(struct turn *turn, struct index_list battalions)
{
    for (int32_t i = 0; i < battalions.count; i++) {
        contacts_show_fighter(turn, battalions.items[i]);
    }
}

void melee_fight(struct turn *turn, const struct melee *melee)
{
    show_fighters(turn, melee->attackers);
    show_fighters(turn, melee->defenders);
    struct event event = weigh(turn, melee);
    int32_t total = event.differential;
    total += turn_roll_high(turn, ROLL_MELEE, event.unit, turn->side);
    total += turn_roll_high(turn, ROLL_MELEE, event.unit, turn->side);
    const struct chart_row row = chart_read(&turn->board->scenario->rulebook, total);
    const struct harm *own =
        share_losses(turn, melee->attackers, row.attacker_loss, &event.attacker_loss);
    const struct harm *enemy =
        share_losses(turn, melee->defenders, row.defender_loss, &event.defender_loss);
    turn_tell(turn, event);
    tell_shares(turn, melee->attackers, own);
    tell_shares(turn, melee->defenders, enemy);

    const bool in_the_open = event.outcome != REASON_AT_BUILDING;
    settle_losses(turn, melee->attackers, own, in_the_open);
    settle_losses(turn, melee->defenders, enemy, in_the_open);
    const bool defended = unit_on_table(turn->board, event.target.index);
    if (in_the_open && event.attacker_loss > event.defender_loss && defended) {
        test_losers(turn, melee->attackers);
    } else if (in_the_open && event.defender_loss > event.attacker_loss) {
        test_losers(turn, melee->defenders);
    }
    for (int32_t i = 0; i < melee->attackers.count; i++) {
        const int32_t unit = melee->attackers.items[i];
        turn->conduct[unit].combat.result = melee_result(turn->board, &event, unit);
    }
}

/* An attacker and an enemy that it has met. */
struct clash {
    int32_t attacker;
    int32_t defender;
    bool fought;
};

struct clashes {
    struct clash *items;
    int32_t count;
};

static void close_on_enemy(struct turn *turn, const struct order *order,
                           struct clashes *clashes)
{
    const struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    const int32_t enemy =
        attack_engage(turn, order, attack_assault_hindrance(turn, order));
    if (enemy == NONE) {
        return;
    }
    /* A marker has proved to be a garrison, which takes a storm. */
    if (board->units[enemy].garrison != NONE) {
        attack_call_off(turn, order, verdict_on(REASON_BUILDING_HELD, unit_ref(enemy)));
        return;
    }
    turn_tell(turn, attack_event(board, EVENT_ASSAULT, unit, enemy));
    contact_close(turn, unit, enemy, board_numbers(board)->assault_move);
    mines_go_off(turn);
    if (!unit_on_table(board, unit)) {
        turn->conduct[unit].combat.result = REASON_ATTACK_STOPPED;
        return;
    }
    if (!contact_can_fight(board, unit, enemy, board_numbers(board)->strike_reach)) {
        attack_call_off(turn, order, verdict_on(REASON_NO_CONTACT, unit_ref(enemy)));
        return;
    }
    *ARENA_PUSH(turn->arena, clashes->items, clashes->count) =
        (struct clash){.attacker = unit, .defender = enemy};
    const struct index_list touched = contact_enemies(turn, unit, STAND_CONTACT);
    for (int32_t i = 0; i < touched.count; i++) {
        const int32_t other = touched.items[i];
        if (other != enemy && board->units[other].garrison == NONE &&
            attack_mismatch(board, unit, other) == REASON_NONE &&
            contact_can_fight(board, unit, other, STAND_CONTACT)) {
            *ARENA_PUSH(turn->arena, clashes->items, clashes->count) =
                (struct clash){.attacker = unit, .defender = other};
        }
    }
}

static bool list_has(struct index_list list, int32_t unit)
{
    for (int32_t i = 0; i < list.count; i++) {
        if (list.items[i] == unit) {
            return true;
        }
    }
    return false;
}

static void join(struct turn *turn, struct melee *melee, struct clash *clash)
{
    clash->fought = true;
    if (!list_has(melee->attackers, clash->attacker)) {
        *ARENA_PUSH(turn->arena, melee->attackers.items, melee->attackers.count) =
            clash->attacker;
    }
    if (!list_has(melee->defenders, clash->defender)) {
        *ARENA_PUSH(turn->arena, melee->defenders.items, melee->defenders.count) =
            clash->defender;
    }
}

/* Everyone who is linked to the `first` clash by a chain of others. */
static struct melee gather(struct turn *turn, struct clashes clashes, int32_t first)
{
    struct melee melee = {0};
    join(turn, &melee, &clashes.items[first]);
    for (bool grew = true; grew;) {
        grew = false;
        for (int32_t i = first; i < clashes.count; i++) {
            struct clash *clash = &clashes.items[i];
            if (!clash->fought && (list_has(melee.attackers, clash->attacker) ||
                                   list_has(melee.defenders, clash->defender))) {
                join(turn, &melee, clash);
                grew = true;
            }
        }
    }
    return melee;
}

/* Closes the ordered battalions on their enemies in the open, and fights the melees. */
static void open_melees(struct turn *turn)
{
    struct clashes clashes = {0};
    for (int32_t i = 0; i < turn->orders.count; i++) {
        const struct order *order = &turn->orders.items[i];
        if (order->kind == ORDER_ASSAULT &&
            storm_building(turn->board, order) == NONE &&
            turn->conduct[order->subject.index].combat.result == REASON_NONE) {
            close_on_enemy(turn, order, &clashes);
        }
    }
    for (int32_t i = 0; i < clashes.count; i++) {
        if (!clashes.items[i].fought) {
            const struct melee melee = gather(turn, clashes, i);
            melee_fight(turn, &melee);
        }
    }
}

static void assault_step(struct turn *turn)
{
    open_melees(turn);
    storm_buildings(turn);
    storm_release(turn);
}

static struct verdict refusal(const struct turn *turn, const struct order *order)
{
    return storm_building(turn->board, order) != NONE ? storm_refusal(turn, order)
                                                      : attack_refusal(turn, order);
}

static void approach(struct turn *turn, const struct order *order)
{
    if (storm_building(turn->board, order) != NONE) {
        storm_approach(turn, order);
    } else {
        attack_approach(turn, order);
    }
}

static void foresee(struct turn *trial, const struct order *order,
                    struct outlook *outlook)
{
    const struct verdict hindrance = storm_building(trial->board, order) != NONE
                                         ? storm_hindrance(trial, order)
                                         : attack_assault_hindrance(trial, order);
    attack_outlook(trial, order, hindrance, outlook);
}

const struct combat_system differential_system = {
    .name = "differential",
    .attack_phrase = "storm",
    .reads_chart = true,
    .shares_melees = true,
    .storms_buildings = true,
    .refusal = refusal,
    .begin_turn = storm_choose_sides,
    .approach = approach,
    .outlook = foresee,
    .assault_step = assault_step,
};
