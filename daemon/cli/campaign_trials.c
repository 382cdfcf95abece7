#include "daemon/cli/campaign_trials.h"

#include <glib.h>

#include "daemon/bot/series.h"
#include "daemon/campaign/simulation.h"
#include "daemon/cli/table_options.h"
#include "daemon/config/library.h"
#include "daemon/wording/writers.h"
#include "rules/campaign/replacements.h"

enum { USUAL_CAMPAIGNS = 100, MOST_CAMPAIGNS = 100000 };

bool invocation_names_campaign(const struct invocation *call, struct source *file)
{
    struct fault fault;
    /* A pipe can be read only once, and is left for the reader of scenarios. */
    return (g_file_test(call->arguments[0], G_FILE_TEST_IS_REGULAR) ||
            strchr(call->arguments[0], '/') == NULL) &&
           library_find_campaign(call->arena, call->arguments[0], file, &fault) &&
           source_is_campaign(call->arena, *file);
}

struct campaign_state *invocation_campaign(const struct invocation *call,
                                           const struct campaign *campaign,
                                           struct campaign_terms *terms,
                                           struct fault_list *faults)
{
    for (int32_t i = 0; i < call->option_count; i++) {
        struct fault fault;
        if (string_equals(call->options[i].name, "army") &&
            !gather_army(call->arena, campaign, call->options[i].value, terms,
                         &fault)) {
            fault_list_add(faults, &fault);
        }
    }
    return gather_state(call->arena, terms, faults);
}

static bool takes_only(const struct invocation *call, const char *const *options,
                       struct fault *fault)
{
    for (int32_t i = 0; i < call->option_count; i++) {
        if (!g_strv_contains(options, call->options[i].name)) {
            return FAIL(fault, "--%s is not for a campaign", call->options[i].name);
        }
    }
    return true;
}

static int32_t most_places(const struct campaign *campaign)
{
    return greater(campaign->sides[0].place_count, campaign->sides[1].place_count);
}

static const char *branch_name(const struct campaign *campaign, int32_t battle)
{
    return battle == NONE ? "the end" : campaign->battles[battle].name;
}

static void print_outline(const struct campaign_state *state)
{
    const struct campaign *const campaign = state->campaign;
    printf("%s: OK\n", campaign->title);
    for (int32_t i = 0; i < campaign->battle_count; i++) {
        const struct campaign_battle *const it = &campaign->battles[i];
        printf("  %s, worth %d, then %s", it->name, it->worth,
               branch_name(campaign, it->after_draw));
        for (int32_t side = 0; side < SIDE_COUNT; side++) {
            if (it->after_win[side] != it->after_draw) {
                printf("; if %s wins, %s", campaign->sides[side].name,
                       branch_name(campaign, it->after_win[side]));
            }
        }
        putchar('\n');
    }
    for (int32_t i = 0; i < state->list_count; i++) {
        const struct carried_list *const list = &state->lists[i];
        int32_t points[] = {[BERTH_EMPTY] = 0, [BERTH_FILLED] = 0};
        for (int32_t unit = 0; unit < list->unit_count; unit++) {
            for (enum berth berth = BERTH_EMPTY; berth <= BERTH_FILLED; berth++) {
                points[berth] += replacement_total(state, &list->units[unit], berth);
            }
        }
        printf("  place %s, side %s: %d points of stands, and %d to recruit\n",
               list->place, campaign->sides[list->side].name, points[BERTH_FILLED],
               points[BERTH_EMPTY]);
    }
}

static int check(const struct invocation *call, const struct campaign *campaign,
                 struct campaign_terms terms, struct fault_list *faults)
{
    struct fault fault;
    if (!takes_only(call, CELLS("home", "army"), &fault)) {
        return command_misused(call, &fault);
    }
    gather_places(call->arena, campaign, most_places(campaign), &terms);
    const struct campaign_state *const whole =
        invocation_campaign(call, campaign, &terms, faults);
    /* Fewer places may play other scenarios. */
    for (int32_t each = 1; each < most_places(campaign) && faults->count == 0; each++) {
        gather_places(call->arena, campaign, each, &terms);
        gather_state(call->arena, &terms, faults);
    }
    if (faults->count > 0) {
        return command_list_faults(faults);
    }
    print_outline(whole);
    return EXIT_DONE;
}

static const char *share(struct arena *arena, int32_t count, int32_t all)
{
    return string_format(arena, "%.0f%%", 100.0 * count / greater(all, 1));
}

static void print_tally(struct arena *arena, const struct campaign *campaign,
                        const struct campaign_tally *tally)
{
    struct document *const table = document_new(arena);
    document_table(table,
                   CELLS("battle", "played", campaign->sides[0].name,
                         campaign->sides[1].name, "first to move", "average list"));
    for (int32_t i = 0; i < campaign->battle_count; i++) {
        const struct battle_tally *const it = &tally->battles[i];
        document_row(
            table,
            CELLS(campaign->battles[i].name, string_format(arena, "%d", it->played),
                  share(arena, it->wins[0], it->played),
                  share(arena, it->wins[1], it->played),
                  share(arena, it->first_wins, it->played),
                  string_format(arena, "%d", (int)(it->points / MAX(it->lists, 1)))));
    }
    printf("%s: %d played\n\n%s\n", campaign->title, tally->campaigns,
           write_text(arena, table));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const struct interval interval =
            rate_interval(tally->wins[side], tally->campaigns);
        printf("%s won %s of them (%.0f%% to %.0f%%, at 95%% confidence).\n",
               campaign->sides[side].name,
               share(arena, tally->wins[side], tally->campaigns), 100 * interval.low,
               100 * interval.high);
    }
    printf("The loser of the first battle won %s.\n",
           share(arena, tally->comebacks, tally->campaigns));
}

static int simulate(const struct invocation *call, const struct campaign *campaign,
                    struct campaign_terms terms, struct fault_list *faults)
{
    struct fault fault;
    struct digest seed;
    int32_t count = USUAL_CAMPAIGNS;
    int32_t each = LIMIT_SEATS;
    if (!takes_only(call, CELLS("home", "games", "seed", "army", "places"), &fault) ||
        !invocation_number(call, "games", 1, MOST_CAMPAIGNS, &count, &fault) ||
        !invocation_number(call, "places", 1, most_places(campaign), &each, &fault) ||
        !invocation_seed(call, &seed, &fault)) {
        return command_misused(call, &fault);
    }
    gather_places(call->arena, campaign, each, &terms);
    if (invocation_campaign(call, campaign, &terms, faults) == NULL) {
        return command_list_faults(faults);
    }
    struct campaign_tally tally = {0};
    while (tally.campaigns < count) {
        if (!simulate_campaign(&terms, &seed, &tally, &fault)) {
            return command_refused(&fault);
        }
    }
    print_tally(call->arena, campaign, &tally);
    printf("Seed: %s\n", seed.hex);
    return EXIT_DONE;
}

int campaign_trial(const struct invocation *call, struct source file, enum trial trial)
{
    struct fault_list *const faults = fault_list_new(call->arena);
    struct campaign_terms terms;
    const struct campaign *const campaign =
        gather_files(call->arena, file, &terms, faults);
    if (campaign == NULL) {
        return command_list_faults(faults);
    }
    return (trial == TRIAL_CHECK ? check : simulate)(call, campaign, terms, faults);
}
