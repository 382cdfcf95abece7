#include "rules/campaign/campaign.h"

int32_t campaign_next_battle(const struct campaign_state *state)
{
    if (state->result_count == 0) {
        return 0;
    }
    const struct battle_result last = state->results[state->result_count - 1];
    const struct campaign_battle *battle = &state->campaign->battles[last.battle];
    return last.winner == NONE ? battle->after_draw : battle->after_win[last.winner];
}

int32_t campaign_victory_points(const struct campaign_state *state, int32_t side)
{
    int32_t points = 0;
    for (int32_t i = 0; i < state->result_count; i++) {
        if (state->results[i].winner == side) {
            points += state->campaign->battles[state->results[i].battle].worth;
        }
    }
    return points;
}

int32_t campaign_experience(const struct campaign_state *state, int32_t side)
{
    int32_t experience = 0;
    for (int32_t i = 0; i < state->list_count; i++) {
        experience += state->lists[i].side == side ? state->lists[i].experience : 0;
    }
    return experience;
}

int32_t campaign_leader(const struct campaign_state *state)
{
    int32_t lead =
        campaign_victory_points(state, 0) - campaign_victory_points(state, 1);
    if (lead == 0) {
        lead = campaign_experience(state, 0) - campaign_experience(state, 1);
    }
    if (lead == 0) {
        return NONE;
    }
    return lead > 0 ? 0 : 1;
}

int32_t carried_count(const struct carried_unit *unit, enum berth berth)
{
    int32_t count = 0;
    for (int32_t i = 0; i < unit->listed->stand_count; i++) {
        count += unit->berths[i] == berth;
    }
    return count;
}

static int32_t grade_earned(const int32_t *needs, int32_t best, int32_t listed,
                            int32_t experience)
{
    int32_t grade = best;
    while (grade > listed && (needs[grade] == 0 || experience < needs[grade])) {
        grade--;
    }
    return grade;
}

struct unit_profile carried_profile(const struct campaign *campaign,
                                    const struct carried_unit *unit)
{
    const struct promotions *needs = &campaign->promotions;
    struct unit_profile profile = *unit->listed;
    profile.skill = (enum skill)grade_earned(needs->skill, SKILL_VETERAN,
                                             (int32_t)profile.skill, unit->experience);
    profile.motivation =
        (enum motivation)grade_earned(needs->motivation, MOTIVATION_FEARLESS,
                                      (int32_t)profile.motivation, unit->experience);
    profile.rep = grade_earned(needs->rep, MOST_REP, profile.rep, unit->experience);
    return profile;
}

struct carried_list carried_list_copy(struct arena *arena,
                                      const struct carried_list *list)
{
    struct carried_list copy = *list;
    copy.units =
        arena_copy(arena, list->units, (size_t)list->unit_count, sizeof *list->units);
    for (int32_t i = 0; i < copy.unit_count; i++) {
        struct carried_unit *unit = &copy.units[i];
        unit->berths = arena_copy(
            arena, unit->berths, (size_t)unit->listed->stand_count, sizeof(enum berth));
    }
    return copy;
}
