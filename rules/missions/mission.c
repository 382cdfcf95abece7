#include "rules/missions/mission.h"

#include "rules/missions/offers.h"
#include "rules/missions/treasure.h"
#include "rules/missions/victory.h"
#include "rules/model/fog.h"
#include "rules/set_up/convoy.h"
#include "rules/set_up/forces.h"
#include "rules/set_up/reserves.h"
#include "rules/set_up/set_up.h"
#include "rules/turn/hidden.h"
#include "rules/combat/morale.h"

static void enlist_unit(struct game *game, int32_t unit)
{
    struct board *board = &game->board;
    const struct scenario *scenario = board->scenario;
    struct unit *it = &board->units[unit];
    const bool ambushes =
        scenario->terms.mission->has_ambusher && it->side == board->mission.first;
    if (it->profile->reserve || (ambushes && !it->profile->hidden &&
                                 !profile_is_on_foot(scenario, it->profile))) {
        it->presence = PRESENCE_RESERVE;
    } else if (unit_sets_up_hiding(board, unit)) {
        it->status |= unit_on_table(board, unit) ? STATUS_GONE_TO_GROUND : 0;
        game->secrets.units[unit].standing.hold_fire = true;
    } else if (it->profile->hidden || ambushes) {
        it->presence = PRESENCE_HIDDEN;
    }
    if (mission_switched_on(board, SWITCH_PIONEER_SUPPLY) &&
        unit_has_trait(board, unit, TRAIT_PIONEER)) {
        board->mission.works_left[it->side][WORKS_WIRE]++;
    }
}

void mission_create(struct turn *turn)
{
    struct board *board = turn->board;
    const struct scenario *scenario = board->scenario;
    const struct mission *mission = mission_of(board);
    board->mission.first =
        mission->choose_first != NULL ? mission->choose_first(turn) : scenario->first;
    board->winner = NONE;
    if (mission->edges != EDGES_GIVEN) {
        edge_take(board, COMPASS_NONE);
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (int32_t works = 0; works < WORKS_COUNT; works++) {
            board->mission.works_left[side][works] =
                scenario->sides[side].terms.works[works];
        }
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        enlist_unit(turn->game, unit);
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        board->objectives[i].holder = objective_holder(board, i);
    }
    if (!scenario->double_blind) {
        markers_deal(turn);
    }
    set_up_advance(board);
    if (board->phase == PHASE_BATTLE) {
        /* Turn 1 has no start step, which must not cost the first side anything. */
        victory_score_start(turn, board->to_move);
        reserves_keep_time(turn, board->to_move);
    }
    victory_take_stock(turn);
}

static bool mission_side_resigned(const struct scenario *scenario, int32_t side,
                                  uint32_t seats)
{
    const struct side *it = &scenario->sides[side];
    const uint32_t all = ((1U << (uint32_t)it->seat_count) - 1)
                         << (uint32_t)it->first_seat;
    return (seats & all) == all;
}

static void note_resignations(struct turn *turn, uint32_t seats)
{
    struct mission_state *state = &turn->board->mission;
    for (int32_t seat = 0; seat < turn->board->scenario->seat_count; seat++) {
        const uint32_t bit = 1U << (uint32_t)seat;
        if ((seats & ~state->resigned & bit) != 0) {
            state->resigned |= bit;
            turn_tell(turn, (struct event){.kind = EVENT_RESIGNATION,
                                           .target = ref_to(REF_SEAT, seat)});
        }
    }
}

bool mission_ends_early(struct turn *turn, const struct turn_orders *orders)
{
    struct board *board = turn->board;
    const enum step step = turn->step;
    turn->step = STEP_END;
    board->mission.plays_on = orders->plays_on;
    note_resignations(turn, orders->resigned);
    const bool first =
        mission_side_resigned(board->scenario, 0, board->mission.resigned);
    const bool second =
        mission_side_resigned(board->scenario, 1, board->mission.resigned);
    if (first && second) {
        victory_declare(turn, NONE, REASON_DRAWN);
    } else if (first || second) {
        victory_declare(turn, first ? 1 : 0, REASON_RESIGNED);
    } else if (orders->ended_by_host) {
        victory_declare(turn, NONE, REASON_ENDED_BY_HOST);
    } else if (orders->time_up && !board->mission.time_up) {
        board->mission.time_up = true;
        turn_tell(turn, (struct event){.kind = EVENT_TIME_UP,
                                       .count = board_numbers(board)->least_turns});
    }
    turn->step = step;
    return board->phase == PHASE_OVER;
}

bool mission_owns(enum order_kind kind)
{
    const enum slot slot = order_slot(kind);
    return slot == SLOT_PLACING || slot == SLOT_EDGE || slot == SLOT_WORKS ||
           slot == SLOT_RESERVES || slot == SLOT_TREASURE || kind == ORDER_WITHDRAW;
}

/* Why no part of this turn took up an order. */
static enum reason out_of_place(const struct board *board, const struct order *order)
{
    const enum order_kind kind = order->kind;
    const bool for_battle = kind == ORDER_REDEPLOY || kind == ORDER_RESTORE ||
                            kind == ORDER_WITHDRAW || kind == ORDER_TAKE_TREASURE;
    if (board->phase != PHASE_SET_UP) {
        return for_battle ? REASON_MARKER_ONLY_MOVES : REASON_SET_UP_OVER;
    }
    if (kind == ORDER_RESERVE &&
        (order->subject.kind == REF_MARKER ||
         board->units[order->subject.index].presence == PRESENCE_HIDDEN)) {
        return REASON_MUST_HIDE;
    }
    return for_battle ? REASON_BATTLE_NOT_BEGUN : REASON_NOT_THIS_STEP;
}

void mission_play(struct order_batch *batch)
{
    if (batch->board->phase == PHASE_SET_UP) {
        set_up_play(batch);
        return;
    }
    /* It has had no set-up turn for that alone, which would betray its reserves. */
    if (batch->board->scenario->double_blind &&
        batch->board->turns_taken[batch->side] == 0) {
        roads_declare(batch);
    }
    reserves_play(batch);
    offers_play(batch);
    treasures_play(batch);
}

void mission_orders_apply(struct turn *turn, struct order_list orders,
                          struct verdict *refusals)
{
    struct order_batch batch = order_batch_open(turn, turn->side, orders, refusals);
    mission_play(&batch);
    for (int32_t i = 0; i < orders.count; i++) {
        if (!batch.judged[i] && refusals[i].reason == REASON_NONE &&
            mission_owns(orders.items[i].kind)) {
            refusals[i] = verdict_of(out_of_place(turn->board, &orders.items[i]));
        }
    }
}

static enum reason set_up_refusal(const struct board *board, const struct order *order)
{
    const enum slot slot = order_slot(order->kind);
    if (slot == SLOT_WHEN || slot == SLOT_AFTER || slot == SLOT_LEAD ||
        slot == SLOT_PREFER || slot == SLOT_CONTACT ||
        (slot == SLOT_FIRE && !order_shoots(order->kind))) {
        return REASON_NONE;
    }
    if (slot == SLOT_FORM && order->formation != FORMATION_COLUMN &&
        side_is_convoy(board, board->to_move)) {
        return REASON_CONVOY_KEEPS_TO_ROAD;
    }
    if ((slot == SLOT_FORM || slot == SLOT_FACE) &&
        set_up_includes(board, TASK_DEPLOY)) {
        return REASON_NONE;
    }
    const bool scouts = order->kind == ORDER_MOVE || order->kind == ORDER_HOLD ||
                        slot == SLOT_FORM || slot == SLOT_FACE;
    if (!scouts || !set_up_includes(board, TASK_RECCE)) {
        return REASON_BATTLE_NOT_BEGUN;
    }
    return order->subject.kind == REF_UNIT &&
                   unit_has_trait(board, order->subject.index, TRAIT_RECCE)
               ? REASON_NONE
               : REASON_NOT_RECCE;
}

struct verdict mission_order_check(const struct game *game, const struct order *order)
{
    const struct board *board = &game->board;
    if (board->phase == PHASE_SET_UP) {
        return verdict_of(set_up_refusal(board, order));
    }
    if (order->subject.kind != REF_UNIT) {
        return verdict_of(REASON_NONE);
    }
    const enum arrival arrival = board->units[order->subject.index].mission.arrival;
    const enum slot slot = order_slot(order->kind);
    const bool moves = (slot == SLOT_MOVE && order->kind != ORDER_HOLD) ||
                       slot == SLOT_TRANSPORT || slot == SLOT_FORM;
    if (arrival == ARRIVAL_RESTORED && (moves || slot == SLOT_ASSAULT)) {
        return verdict_of(REASON_JUST_RESTORED);
    }
    return verdict_of(arrival == ARRIVAL_REDEPLOYED && slot == SLOT_ASSAULT
                          ? REASON_JUST_REDEPLOYED
                          : REASON_NONE);
}

static void start_step(struct turn *turn, int32_t side)
{
    turn->step = STEP_START;
    if (victory_by_sudden_death(turn, side)) {
        return;
    }
    victory_score_start(turn, side);
    if (mission_of(turn->board)->start_step != NULL) {
        mission_of(turn->board)->start_step(turn, side);
    }
    morale_rally_step(turn, side);
    reserves_start_step(turn, side);
    victory_take_stock(turn);
    victory_by_losses(turn);
}

static void close_battle_turn(struct turn *turn)
{
    struct board *board = turn->board;
    turn->step = STEP_END;
    hidden_note_moves(turn);
    offers_lapse(board, turn->side);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        board->units[unit].mission.arrival = ARRIVAL_NONE;
    }
    board->mission.fortune_at = (struct ref){0};
    board->turns_taken[turn->side]++;
    board->to_move = other_side(turn->side);
}

void mission_turn_end(struct turn *turn)
{
    struct board *board = turn->board;
    if (board->phase == PHASE_BATTLE) {
        close_battle_turn(turn);
    } else {
        set_up_advance(board);
        if (board->phase == PHASE_BATTLE) {
            turn_tell(turn, (struct event){.kind = EVENT_BATTLE_BEGINS,
                                           .side = side_ref(board->to_move)});
        }
    }
    victory_take_stock(turn);
    if (board->phase == PHASE_BATTLE && !victory_by_losses(turn) &&
        !victory_at_time(turn)) {
        start_step(turn, board->to_move);
    }
}
