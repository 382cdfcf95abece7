#include "rules/campaign/carry_over.h"

#include <string.h>

#include "rules/model/unit.h"
#include "rules/table/ground.h"

/* As much as an army list may state. It bounds points too. */
enum { MOST_EARNED = 1000000 };

struct reckoning {
    struct arena *arena;
    const struct campaign *campaign;
    const struct board *board; /* at the end */
    const int32_t *kills;      /* by unit */
    const struct dice *dice;
    int32_t roll_count;
};

static void credit_kills(int32_t *kills, const struct board *board, struct ref victor,
                         struct ref victim, int32_t stands)
{
    if (victor.kind == REF_UNIT && victim.kind == REF_UNIT &&
        board->units[victor.index].side != board->units[victim.index].side) {
        kills[victor.index] += stands;
    }
}

/* A melee's losses are told apart from it, and go to the unit that led the other side.
 */
static void count_kills(int32_t *kills, const struct resolution *turn)
{
    const struct board *board = &turn->game.board;
    struct event melee = {0};
    for (int32_t i = 0; i < turn->events.count; i++) {
        const struct event *event = &turn->events.items[i];
        if (event->kind == EVENT_MELEE) {
            melee = *event;
        } else if (event->kind == EVENT_MELEE_LOSS) {
            credit_kills(kills, board, melee.unit, event->unit, event->stands);
            credit_kills(kills, board, melee.target, event->unit, event->stands);
        } else if (event->kind == EVENT_FIRE || event->kind == EVENT_DEFENSIVE_FIRE ||
                   event->kind == EVENT_STRIKE || event->kind == EVENT_CAPTURE) {
            credit_kills(kills, board, event->unit, event->target, event->stands);
        }
    }
}

static bool is_at(const struct board *board, int32_t unit, struct point at)
{
    FOR_EACH_STAND (stand, board, unit) {
        if (stand_holds_ground(board, stand) &&
            within(board->stands[stand].at, at,
                   board_numbers(board)->objective_reach)) {
            return true;
        }
    }
    const int32_t building = board->units[unit].garrison;
    return building != NONE && terrain_covers(&board->terrain[building], at);
}

static bool holds_an_objective(const struct board *board, int32_t unit)
{
    for (int32_t i = 0; unit_on_table(board, unit) && i < board->objective_count; i++) {
        if (board->objectives[i].holder == board->units[unit].side &&
            is_at(board, unit, board->objectives[i].at)) {
            return true;
        }
    }
    return false;
}

static int32_t experience_earned(const struct reckoning *reckoning, int32_t unit)
{
    const struct experience_rules *rules = &reckoning->campaign->experience;
    const struct board *board = reckoning->board;
    const bool survived = unit_first_stand(board, unit) != NONE;
    return rules->kill * reckoning->kills[unit] + (survived ? rules->survival : 0) +
           (survived && board->winner == board->units[unit].side ? rules->victory : 0) +
           (holds_an_objective(board, unit) ? rules->objective : 0);
}

static bool comes_back(struct reckoning *reckoning, struct unit_fortune *fortune)
{
    if (reckoning->campaign->returns == NEVER_RETURNS) {
        return false;
    }
    const int32_t roll = reckoning->dice->roll(reckoning->dice->context, STREAM_OPEN,
                                               ++reckoning->roll_count, RETURN_DIE);
    *ARENA_PUSH(reckoning->arena, fortune->return_rolls, fortune->roll_count) = roll;
    return roll >= reckoning->campaign->returns;
}

/* A stand that has only lost men is made up for nothing. */
static struct unit_fortune carry_unit(struct reckoning *reckoning,
                                      struct carried_unit *carried, int32_t unit)
{
    const struct board *board = reckoning->board;
    struct unit_fortune fortune = {.kills = reckoning->kills[unit],
                                   .earned = experience_earned(reckoning, unit)};
    const struct stand *stand = &board->stands[board->units[unit].first_stand];
    for (int32_t i = 0; i < carried->listed->stand_count; i++) {
        if (carried->berths[i] == BERTH_EMPTY) {
            continue;
        }
        const bool is_lost = (stand++)->men == 0;
        const bool is_back = is_lost && comes_back(reckoning, &fortune);
        fortune.lost += is_lost;
        fortune.returned += is_back;
        carried->berths[i] = is_lost && !is_back ? BERTH_EMPTY : BERTH_FILLED;
    }
    const struct unit_profile before = carried_profile(reckoning->campaign, carried);
    carried->experience =
        carried_strength(carried) > 0
            ? lesser(carried->experience + fortune.earned, MOST_EARNED)
            : 0;
    const struct unit_profile after = carried_profile(reckoning->campaign, carried);
    fortune.promoted = after.skill > before.skill ||
                       after.motivation > before.motivation || after.rep > before.rep;
    return fortune;
}

/* A side with no troops cannot play every mission, nor a seat with nothing any. */
static void keep_a_cadre(struct carried_list *list, struct unit_fortune *fortunes)
{
    int32_t first = NONE;
    for (int32_t i = 0; i < list->unit_count; i++) {
        if (list->units[i].listed->role == ROLE_TROOPS) {
            if (carried_strength(&list->units[i]) > 0) {
                return;
            }
            first = first == NONE ? i : first;
        }
    }
    for (int32_t i = 0; i < list->units[first].listed->stand_count; i++) {
        list->units[first].berths[i] = BERTH_FILLED;
    }
    fortunes[first].re_formed = true;
}

static int32_t seat_of(const struct scenario *scenario, const struct carried_list *list)
{
    int32_t seat = 0;
    while (strcmp(scenario->seats[seat].name, list->place) != 0) {
        seat++;
    }
    return seat;
}

/* The seat's units are the list's, in order, less those that had no stands. */
static struct list_fortune carry_list(struct reckoning *reckoning,
                                      struct carried_list *list)
{
    const struct board *board = reckoning->board;
    const int32_t seat = seat_of(board->scenario, list);
    enum battle_outcome outcome = BATTLE_DRAWN;
    if (board->winner != NONE) {
        outcome = board->winner == board->scenario->seats[seat].side ? BATTLE_WON
                                                                     : BATTLE_LOST;
    }
    const struct list_fortune fortune = {
        .income = reckoning->campaign->income[outcome],
        .units = ARENA_ARRAY(reckoning->arena, struct unit_fortune, list->unit_count)};
    int32_t unit = 0;
    for (int32_t i = 0; i < list->unit_count; i++) {
        if (carried_strength(&list->units[i]) == 0) {
            continue;
        }
        while (board->units[unit].profile->seat != seat) {
            unit++;
        }
        fortune.units[i] = carry_unit(reckoning, &list->units[i], unit++);
        list->experience =
            lesser(list->experience + fortune.units[i].earned, MOST_EARNED);
    }
    list->points = lesser(list->points + fortune.income, MOST_EARNED);
    keep_a_cadre(list, fortune.units);
    return fortune;
}

const struct list_fortune *carry_over(struct arena *arena, struct campaign_state *state,
                                      const struct resolution *turns,
                                      int32_t turn_count, const struct dice *dice)
{
    const struct board *board = &turns[turn_count - 1].game.board;
    int32_t *kills = ARENA_ARRAY(arena, int32_t, board->unit_count);
    for (int32_t i = 0; i < turn_count; i++) {
        count_kills(kills, &turns[i]);
    }
    struct reckoning reckoning = {.arena = arena,
                                  .campaign = state->campaign,
                                  .board = board,
                                  .kills = kills,
                                  .dice = dice};
    struct list_fortune *fortunes =
        ARENA_ARRAY(arena, struct list_fortune, state->list_count);
    struct battle_result result = {campaign_next_battle(state), NONE};
    for (int32_t i = 0; i < state->list_count; i++) {
        struct carried_list *list = &state->lists[i];
        fortunes[i] = carry_list(&reckoning, list);
        if (board->scenario->seats[seat_of(board->scenario, list)].side ==
            board->winner) {
            result.winner = list->side;
        }
    }
    *ARENA_PUSH(arena, state->results, state->result_count) = result;
    return fortunes;
}
