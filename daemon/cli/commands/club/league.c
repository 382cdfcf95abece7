#include "daemon/referee/club/league.h"

#include "daemon/cli/series_options.h"
#include "daemon/cli/table_options.h"
#include "daemon/config/library.h"
#include "daemon/referee/club/pairing.h"

static bool read_players(const struct invocation *call, struct series_members *members,
                         struct fault *fault)
{
    const char *const file = invocation_option(call, "players");
    bool read = true;
    for (int32_t i = 1; read && i < call->argument_count; i++) {
        read = members_add_written(call->arena, call->arguments[i], members, fault);
    }
    return read &&
           (file == NULL || members_add_file(call->arena, file, members, fault));
}

static bool read_format(const struct invocation *call, enum league_format *format,
                        struct fault *fault)
{
    const bool twice = invocation_option(call, "twice") != NULL;
    *format = invocation_option(call, "knock-out") != NULL ? KNOCK_OUT
              : twice                                      ? DOUBLE_ROUND_ROBIN
                                                           : ROUND_ROBIN;
    return *format != KNOCK_OUT || !twice ||
           FAIL(fault, "--twice is for a round robin, not a knock-out");
}

/* All are checked now, so that no later round finds one broken. */
static bool read_scenarios(const struct invocation *call, struct league_plan *plan,
                           struct fault *fault)
{
    for (int32_t i = 0; i < call->option_count; i++) {
        if (string_equals(call->options[i].name, "scenario")) {
            struct sources *const sources =
                ARENA_PUSH(call->arena, plan->scenarios, plan->scenario_count);
            if (!invocation_sources(call, call->options[i].value, sources, fault) ||
                library_check(call->arena, sources, fault) == NULL) {
                return false;
            }
        }
    }
    const int32_t players = plan->series.members.count;
    const int32_t most =
        pairing_rounds(plan->format == KNOCK_OUT ? KNOCK_OUT : ROUND_ROBIN, players);
    return plan->scenario_count <= most || players < 2 ||
           FAIL(
               fault,
               "each round has one scenario, so %d players can use only %d of these %d",
               players, most, plan->scenario_count);
}

static bool found(struct command_context *context, struct fault *fault)
{
    const struct league_plan *const plan = context->input;
    return league_found(context->transaction, plan, fault) &&
           command_show_series(context, plan->series.name, fault);
}

static bool withdraw(struct command_context *context, struct fault *fault)
{
    const struct invocation *const call = context->call;
    struct loaded_series *const series =
        loaded_series_named(context->transaction, call->arguments[0], fault);
    if (series == NULL) {
        return false;
    }
    for (int32_t i = 0; i < call->option_count; i++) {
        const char *const player = call->options[i].value;
        if (!string_equals(call->options[i].name, "withdraw")) {
            continue;
        }
        const int32_t member = series_find_member(series, player);
        if (member == NONE) {
            return FAIL(fault,
                        "%s has no player \"%s\"; fieldpost standings %s lists them",
                        series->row.name, player, series->row.name);
        }
        if (!series_may_withdraw(series, member, fault)) {
            return false;
        }
        series_withdraw(series, member, NULL);
    }
    loaded_series_save(series);
    series_attend(context->transaction);
    return command_show_series(context, series->row.name, fault);
}

static bool show(struct command_context *context, struct fault *fault)
{
    return command_show_series(context, context->call->arguments[0], fault);
}

/* Whether the command says anything of a league to be made. */
static bool has_terms(const struct invocation *call)
{
    bool has = call->argument_count > 1;
    for (int32_t i = 0; i < call->option_count; i++) {
        has |= !string_equals(call->options[i].name, "withdraw") &&
               !string_equals(call->options[i].name, "home");
    }
    return has;
}

static int run(const struct invocation *call)
{
    const bool withdraws = invocation_option(call, "withdraw") != NULL;
    if (!has_terms(call)) {
        return command_transact(call, withdraws ? ACCESS_WRITE : ACCESS_READ, NULL,
                                withdraws ? withdraw : show, NULL);
    }
    struct league_plan plan = {.series.name = call->arguments[0]};
    struct fault fault;
    if (withdraws || invocation_option(call, "scenario") == NULL) {
        fault_set(&fault, withdraws ? "--withdraw goes with the league's name alone"
                                    : "a new league needs --scenario");
        return command_misused(call, &fault);
    }
    if (!read_format(call, &plan.format, &fault) ||
        !invocation_series(call, &plan.series, &fault)) {
        return command_misused(call, &fault);
    }
    if (!read_players(call, &plan.series.members, &fault) ||
        !read_scenarios(call, &plan, &fault)) {
        return command_refused(&fault);
    }
    return command_transact(call, ACCESS_WRITE, NULL, found, &plan);
}

const struct command command_league = {
    .name = "league",
    .group = GROUP_GAMES,
    .arguments = "NAME [PLAYER...]",
    .summary = "start a round robin or a knock-out",
    .description = "Starts a league of 2 to 32 players, best seed first. Each PLAYER "
                   "is an address\n"
                   "as \"fieldpost new\" takes it, or PUBLIC-NAME=ADDRESS. Each "
                   "round's games start\n"
                   "when the last round's are over, and everyone is then sent the "
                   "table. With NAME\n"
                   "alone, it prints the table.\n",
    .options =
        {{"scenario", "SCENARIO", "one to a round, in turn", true},
         {"players", "FILE", "more players, one on each line", false},
         {"knock-out", NULL, "losers drop out; without it, all play all", false},
         {"twice", NULL, "all play all again, with the sides changed", false},
         {"turn-time", "TIME", "the time for each turn, such as 3d or 36h", false},
         {"double-blind", NULL, "each side sees only what its troops can", false},
         {"host-plays", "PLAYER", "that is you, so your opponents cut your dice",
          false},
         {"forum", "ADDRESS", "post the tables and every game there", false},
         {"forum-format", "FORMAT", "text, html, markdown, bbcode or discourse", false},
         {"webhook", "KIND:URL", "discord, slack or json; or just none", true},
         {"watch", "ADDRESS", "a spectator of the tables and every game", true},
         {"page", "WHAT", "on the public page: none, tables (usual) or links", false},
         {"withdraw", "PLAYER", "take that player out of the league NAME", true}},
    .run = run,
};
