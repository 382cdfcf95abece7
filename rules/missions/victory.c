#include "rules/missions/victory.h"

#include "rules/combat/garrison.h"
#include "rules/model/fog.h"
#include "rules/set_up/forces.h"
#include "rules/set_up/order_batch.h"
#include "rules/table/ground.h"
#include "rules/table/nearby.h"

enum claim { CLAIM_NONE, CLAIM_NEAR, CLAIM_BUILDING };

/* As its garrison, or having stormed it. */
static bool holds_building_at(const struct board *board, int32_t side, struct point at,
                              bool seen_only)
{
    if (!board_has(board, GATE_BUILDINGS_HELD_WHOLE) ||
        !ground_is(board, at, TERRAIN_BUILDING)) {
        return false;
    }
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *it = &board->units[unit];
        const int32_t stormed = it->combat.melee_with.index;
        const int32_t building =
            unit_has_stormed(board, unit, stormed) ? stormed : it->garrison;
        if (it->side == side && building != NONE &&
            (seen_only ? unit_spotted : unit_on_table)(board, unit) &&
            terrain_covers(&board->terrain[building], at) &&
            unit_holds_ground(board, unit)) {
            return true;
        }
    }
    return false;
}

static enum claim side_claim(const struct board *board, int32_t side, struct point at,
                             bool seen_only)
{
    if (holds_building_at(board, side, at, seen_only)) {
        return CLAIM_BUILDING;
    }
    const int32_t reach = board_numbers(board)->objective_reach;
    enum claim claim = CLAIM_NONE;
    struct sweep sweep = sweep_begin(board, side, box_around(at, reach));
    for (int32_t i = sweep_next(&sweep); i != NONE; i = sweep_next(&sweep)) {
        const struct stand *stand = &board->stands[i];
        if (!within(stand->at, at, reach) || !stand_holds_ground(board, i) ||
            (seen_only && !stand_spotted(board, i))) {
            continue;
        }
        const int32_t building = board->units[stand->unit].garrison;
        if (building != NONE && terrain_covers(&board->terrain[building], at)) {
            return CLAIM_BUILDING;
        }
        claim = CLAIM_NEAR;
    }
    return claim;
}

/* As it seems to a side, or with NONE as it is. */
static int32_t holder_for(const struct board *board, int32_t objective, int32_t side)
{
    const struct objective *it = &board->objectives[objective];
    if (!it->placed) {
        return NONE;
    }
    const enum claim first = side_claim(board, 0, it->at, side == 1);
    const enum claim second = side_claim(board, 1, it->at, side == 0);
    if (first == second) {
        return NONE;
    }
    return first > second ? 0 : 1;
}

int32_t objective_holder(const struct board *board, int32_t objective)
{
    return holder_for(board, objective, NONE);
}

static int32_t objectives_held(const struct board *board, int32_t side)
{
    int32_t held = 0;
    for (int32_t i = 0; i < board->objective_count; i++) {
        held += board->objectives[i].holder == side ? 1 : 0;
    }
    return held;
}

int32_t objectives_worth(const struct board *board, int32_t side)
{
    int32_t worth = 0;
    for (int32_t i = 0; i < board->objective_count; i++) {
        worth += board->objectives[i].holder == side
                     ? board->scenario->objectives[i].points
                     : 0;
    }
    return worth;
}

bool victory_is_by_points(const struct scenario *scenario)
{
    bool is_weighted = false;
    for (int32_t i = 0; i < scenario->objective_count; i++) {
        is_weighted |= scenario->objectives[i].points != 1;
    }
    return is_weighted || scenario->terms.scores_each_turn ||
           !scenario->terms.mission->counts_objectives;
}

static void score_objectives(struct turn *turn, int32_t side, enum event_kind told_as)
{
    struct board *board = turn->board;
    if (board->scenario->terms.scores_each_turn) {
        board->score[side] += objectives_worth(board, side);
        turn_tell(turn, (struct event){.kind = told_as,
                                       .side = side_ref(side),
                                       .count = objectives_held(board, side),
                                       .points = board->score[side]});
    }
}

void victory_score_start(struct turn *turn, int32_t side)
{
    score_objectives(turn, side, EVENT_POINTS);
}

void victory_score_end(struct turn *turn)
{
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        score_objectives(turn, side, EVENT_LAST_POINTS);
    }
}

static struct event change_of_hands(int32_t objective, int32_t was, int32_t now)
{
    return (struct event){.kind = now != NONE ? EVENT_OBJECTIVE_TAKEN
                                              : EVENT_OBJECTIVE_LOST,
                          .side = side_ref(now != NONE ? now : was),
                          .objective = ref_to(REF_OBJECTIVE, objective)};
}

static void settle_objective(struct turn *turn, int32_t objective)
{
    int32_t *holder = &turn->board->objectives[objective].holder;
    const int32_t now = objective_holder(turn->board, objective);
    if (now != *holder) {
        turn_tell(turn, change_of_hands(objective, *holder, now));
        *holder = now;
    }
}

void victory_reckon(struct turn *turn)
{
    const struct board *board = turn->board;
    for (int32_t side = 0; board->fog != NULL && side < SIDE_COUNT; side++) {
        for (int32_t i = 0; i < board->objective_count; i++) {
            int32_t *holder = &board->fog->known[side].holders[i];
            const int32_t now = holder_for(board, i, side);
            /* An enemy that has gone out of sight may well be there still. */
            if (now != *holder && board->turn > 0 && board->phase != PHASE_OVER &&
                (now != NONE || *holder == side)) {
                turn_tell_side(turn, side, change_of_hands(i, *holder, now));
            }
            *holder = now;
        }
    }
}

void victory_take_stock(struct turn *turn)
{
    struct board *board = turn->board;
    for (int32_t i = 0; i < board->objective_count; i++) {
        settle_objective(turn, i);
    }
    if (mission_of(board)->take_stock != NULL) {
        mission_of(board)->take_stock(turn);
    }
}

void victory_declare(struct turn *turn, int32_t winner, enum reason ending)
{
    struct board *board = turn->board;
    turn->step = STEP_END;
    board->phase = PHASE_OVER;
    board->to_move = NONE;
    board->winner = winner;
    board->ending = ending;
    turn_tell(turn, (struct event){.kind = EVENT_GAME_OVER,
                                   .side = winner != NONE ? side_ref(winner)
                                                          : (struct ref){0},
                                   .outcome = ending});
}

static void settle_final_score(struct turn *turn)
{
    turn->step = STEP_END;
    if (mission_of(turn->board)->final_score != NULL) {
        mission_of(turn->board)->final_score(turn);
    }
}

int32_t side_break_point(const struct board *board, int32_t side)
{
    const int32_t share = board->scenario->terms.break_point;
    int64_t points = 0;
    for (int32_t unit = 0; share > 0 && unit < board->unit_count; unit++) {
        if (board->units[unit].side != side) {
            continue;
        }
        if (board->units[unit].presence == PRESENCE_UNKNOWN ||
            board->units[unit].profile->is_guessed) {
            return 0;
        }
        points += unit_points(board, unit);
    }
    return (int32_t)((points * share + 99) / 100);
}

static bool side_is_broken(const struct board *board, int32_t side)
{
    const int32_t limit = side_break_point(board, side);
    return limit > 0 && side_points_lost(board, side) >= limit;
}

static bool victory_by_breaking(struct turn *turn)
{
    const bool first = side_is_broken(turn->board, 0);
    const bool second = side_is_broken(turn->board, 1);
    if (!first && !second) {
        return false;
    }
    settle_final_score(turn);
    if (first && second) {
        victory_declare(turn, NONE, REASON_DRAWN);
    } else {
        victory_declare(turn, first ? 1 : 0, REASON_ARMY_BROKE);
    }
    return true;
}

bool victory_by_sudden_death(struct turn *turn, int32_t side)
{
    const struct board *board = turn->board;
    bool wins = false;
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (board->scenario->objectives[i].sudden_death[side]) {
            if (board->objectives[i].holder != side) {
                return false;
            }
            wins = true;
        }
    }
    if (wins) {
        settle_final_score(turn);
        victory_declare(turn, side, REASON_SUDDEN_DEATH);
    }
    return wins;
}

bool victory_by_losses(struct turn *turn)
{
    const bool first = side_has_forces(turn->board, 0);
    const bool second = side_has_forces(turn->board, 1);
    if (first && second) {
        return victory_by_breaking(turn);
    }
    settle_final_score(turn);
    if (first == second) {
        victory_declare(turn, NONE, REASON_DRAWN);
    } else {
        victory_declare(turn, first ? 0 : 1, REASON_NOTHING_LEFT);
    }
    return true;
}

int32_t victory_turns_each(const struct board *board)
{
    const int32_t most = board->mission.plays_on ? LIMIT_TURNS / SIDE_COUNT
                                                 : board->scenario->turns_each;
    return board->mission.time_up ? lesser(most, board_numbers(board)->least_turns)
                                  : most;
}

static bool time_has_come(const struct board *board)
{
    const int32_t turns = board->turns_taken[0];
    if (board->turn >= LIMIT_TURNS) {
        return true;
    }
    return board->phase == PHASE_BATTLE && turns == board->turns_taken[1] &&
           turns >= victory_turns_each(board);
}

bool victory_at_time(struct turn *turn)
{
    const struct board *board = turn->board;
    if (!time_has_come(board)) {
        return false;
    }
    settle_final_score(turn);
    const bool by_objectives = mission_of(board)->counts_objectives;
    int32_t lead = board->score[0] - board->score[1];
    const bool by_points = victory_is_by_points(board->scenario);
    enum reason ending = by_points ? REASON_MORE_POINTS : REASON_MORE_OBJECTIVES;
    if (lead == 0 && by_objectives) {
        lead = side_points_lost(board, 1) - side_points_lost(board, 0);
        ending = by_points ? REASON_LEVEL_SCORE : REASON_FEWER_LOSSES;
    }
    if (lead == 0) {
        victory_declare(turn, NONE, REASON_DRAWN);
    } else {
        victory_declare(turn, lead > 0 ? 0 : 1, ending);
    }
    return true;
}
