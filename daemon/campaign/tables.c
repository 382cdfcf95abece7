#include "daemon/campaign/tables.h"

#include "rules/campaign/replacements.h"

static void add_battles(const struct wording *wording,
                        const struct campaign_state *state, struct document *document)
{
    const struct campaign *const campaign = state->campaign;
    document_table(document, CELLS(SAY(wording, "campaign.column.battle"),
                                   SAY(wording, "campaign.column.worth"),
                                   SAY(wording, "campaign.column.winner")));
    for (int32_t i = 0; i < state->result_count; i++) {
        const struct battle_result result = state->results[i];
        const struct campaign_battle *const battle = &campaign->battles[result.battle];
        document_row(document,
                     CELLS(SAY(wording, "campaign.battle", "number",
                               say_number(wording, i + 1), "battle", battle->name),
                           say_number(wording, battle->worth),
                           result.winner == NONE
                               ? SAY(wording, "campaign.nobody")
                               : campaign->sides[result.winner].name));
    }
}

static void add_sides(const struct wording *wording, const struct campaign_state *state,
                      struct document *document)
{
    const int32_t top = campaign_leader(state) == 1;
    document_table(document, CELLS(SAY(wording, "campaign.column.side"),
                                   SAY(wording, "campaign.column.victory-points"),
                                   SAY(wording, "campaign.column.experience")));
    for (int32_t i = 0; i < SIDE_COUNT; i++) {
        const int32_t side = i == 0 ? top : other_side(top);
        document_row(document,
                     CELLS(state->campaign->sides[side].name,
                           say_number(wording, campaign_victory_points(state, side)),
                           say_number(wording, campaign_experience(state, side))));
    }
}

/* With no players, their column is NULL, which ends the row. */
static void add_places(const struct wording *wording,
                       const struct campaign_state *state, const char *const *players,
                       struct document *document)
{
    document_table(
        document,
        CELLS(SAY(wording, "campaign.column.place"),
              SAY(wording, "campaign.column.stands"),
              SAY(wording, "campaign.column.points"),
              SAY(wording, "campaign.column.experience"),
              players != NULL ? SAY(wording, "campaign.column.player") : NULL));
    for (int32_t i = 0; i < state->list_count; i++) {
        const struct carried_list *const list = &state->lists[i];
        int32_t stands = 0;
        int32_t points = list->points;
        for (int32_t unit = 0; unit < list->unit_count; unit++) {
            stands += carried_count(&list->units[unit], BERTH_FILLED);
            points += replacement_total(state, &list->units[unit], BERTH_BOUGHT);
        }
        document_row(document, CELLS(list->place, say_number(wording, stands),
                                     say_number(wording, points),
                                     say_number(wording, list->experience),
                                     players != NULL ? players[i] : NULL));
    }
}

void campaign_tables(const struct wording *wording, const struct campaign_state *state,
                     const char *const *players, struct document *document)
{
    if (state->result_count > 0) {
        add_battles(wording, state, document);
        add_sides(wording, state, document);
    }
    add_places(wording, state, players, document);
}

const char *campaign_verdict(const struct wording *wording,
                             const struct campaign_state *state)
{
    const char *const title = state->campaign->title;
    const int32_t winner = campaign_leader(state);
    if (winner == NONE) {
        return SAY(wording, "campaign.verdict.drawn", "title", title);
    }
    const int32_t most = campaign_victory_points(state, winner);
    const int32_t least = campaign_victory_points(state, other_side(winner));
    return SAY(wording,
               most > least ? "campaign.verdict.points" : "campaign.verdict.experience",
               "side", state->campaign->sides[winner].name, "title", title, "most",
               say_number(wording, most), "least", say_number(wording, least));
}
