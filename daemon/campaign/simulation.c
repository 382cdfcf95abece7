#include "daemon/campaign/simulation.h"

#include "daemon/bot/simulated_game.h"
#include "rules/campaign/carry_over.h"
#include "rules/campaign/replacements.h"
#include "rules/model/price.h"
#include "rules/model/scratch_dice.h"

static bool fight(struct arena *arena, const struct campaign_terms *terms,
                  struct campaign_state *state, const struct digest *seed,
                  struct campaign_tally *tally, struct fault *fault)
{
    const int32_t battle = campaign_next_battle(state);
    const int32_t number = tally->campaigns * LIMIT_BATTLES + battle;
    const struct sources sources = campaign_sources(arena, terms, state, battle);
    const struct pairing pairing = {.scenario = scenario_read(arena, &sources, fault),
                                    .seed = *seed};
    if (pairing.scenario == NULL) {
        return false;
    }
    struct resolution *turns = NULL;
    const struct simulated_game game =
        simulate_game_in(arena, &pairing, number, &turns);
    if (game.fault[0] != '\0') {
        return FAIL(fault, "%s cannot be resolved at turn %d: %s",
                    state->campaign->battles[battle].name, game.turns, game.fault);
    }
    struct scratch_dice scratch = {seed_for(seed, "returns", number)};
    const struct dice dice = scratch_as_dice(&scratch);
    carry_over(arena, state, turns, game.turns + 1, &dice);
    for (int32_t i = 0; i < state->list_count; i++) {
        replacements_choose(state, &state->lists[i]);
    }
    struct battle_tally *const counts = &tally->battles[battle];
    const int32_t winner = state->results[state->result_count - 1].winner;
    counts->played++;
    counts->first_wins += game.first_won;
    counts->lists += state->list_count;
    if (winner != NONE) {
        counts->wins[winner]++;
    }
    for (int32_t i = 0; i < pairing.scenario->unit_count; i++) {
        counts->points += profile_points(pairing.scenario, &pairing.scenario->units[i]);
    }
    return true;
}

bool simulate_campaign(const struct campaign_terms *terms, const struct digest *seed,
                       struct campaign_tally *tally, struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct fault_list *const faults = fault_list_new(arena);
    struct campaign_state *const state = campaign_begin(arena, terms, faults);
    bool played = state != NULL || FAIL(fault, "%s", faults->items[0].message);
    while (played && campaign_next_battle(state) != NONE) {
        played = fight(arena, terms, state, seed, tally, fault);
    }
    const int32_t winner = played ? campaign_leader(state) : NONE;
    if (winner != NONE) {
        tally->wins[winner]++;
        tally->comebacks += state->results[0].winner == other_side(winner);
    }
    tally->campaigns++;
    arena_free(arena);
    return played;
}
