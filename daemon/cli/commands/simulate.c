#include <jansson.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "daemon/bot/series.h"
#include "daemon/cli/campaign_trials.h"
#include "daemon/cli/table_options.h"

enum { USUAL_GAMES = 1000, MOST_GAMES = 10000000, MOST_CORES = 256, BAR_WIDTH = 40 };

static const struct {
    const char *member;
    const char *label;
} DEEDS[] = {
    [DEED_ASSAULT] = {"assaults", "assaults"},
    [DEED_FORCE_MARCH] = {"force_marches", "force marches"},
    [DEED_DETECTION] = {"detections", "detections"},
};

static void show_progress(int32_t done, int32_t games)
{
    const int64_t percent = (int64_t)done * 100 / games;
    if (done > 1 && percent == (int64_t)(done - 1) * 100 / games) {
        return;
    }
    char bar[BAR_WIDTH + 1] = {0};
    memset(bar, '.', BAR_WIDTH);
    memset(bar, '#', (size_t)(percent * BAR_WIDTH / 100));
    fprintf(stderr, "\r[%s] %d of %d games", bar, done, games);
}

static bool read_policy(struct arena *arena, const char *given, struct pairing *pairing,
                        struct fault *fault)
{
    const struct side *sides = pairing->scenario->sides;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (enum policy policy = 0; policy < POLICY_COUNT; policy++) {
            if (strcasecmp(given, string_format(arena, "%s=%s", sides[side].name,
                                                policy_words[policy])) == 0) {
                pairing->policies[side] = policy;
                return true;
            }
        }
    }
    return FAIL(fault,
                "--policy takes %s or %s, then \"=\", then bot, plain, random, idle, "
                "dig or bypass; "
                "not \"%s\"",
                sides[0].name, sides[1].name, given);
}

static bool read_options(const struct invocation *call, struct series *series,
                         struct fault *fault)
{
    for (int32_t i = 0; i < call->option_count; i++) {
        if (string_equals(call->options[i].name, "policy") &&
            !read_policy(call->arena, call->options[i].value, &series->pairing,
                         fault)) {
            return false;
        }
    }
    return (invocation_option(call, "places") == NULL ||
            FAIL(fault, "--places is only for a campaign")) &&
           invocation_number(call, "games", 1, MOST_GAMES, &series->games, fault) &&
           invocation_number(call, "cores", 1, MOST_CORES, &series->cores, fault) &&
           invocation_seed(call, &series->pairing.seed, fault);
}

static json_t *rounded(double number)
{
    return json_real(round(number * 1e4) / 1e4);
}

static void print_json(const struct series *series, const struct tally *tally,
                       double seconds)
{
    const struct pairing *pairing = &series->pairing;
    json_t *wins = json_object();
    json_t *rates = json_object();
    json_t *policies = json_object();
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const char *name = pairing->scenario->sides[side].name;
        const struct interval interval = rate_interval(tally->wins[side], tally->games);
        json_object_set_new(wins, name, json_integer(tally->wins[side]));
        json_object_set_new(policies, name,
                            json_string(policy_words[pairing->policies[side]]));
        json_object_set_new(rates, name,
                            json_pack("{so so so}", "rate",
                                      rounded((double)tally->wins[side] / tally->games),
                                      "low", rounded(interval.low), "high",
                                      rounded(interval.high)));
    }
    json_t *all = json_pack(
        "{ss ss so si sI so si so so}", "title", pairing->scenario->title, "seed",
        pairing->seed.hex, "policies", policies, "games", tally->games, "turns",
        (json_int_t)tally->turns, "wins", wins, "draws", tally->draws, "seconds",
        rounded(seconds), "win_rates", rates);
    json_object_set_new(all, "first_side_wins", json_integer(tally->first_wins));
    for (int32_t deed = 0; deed < DEED_COUNT; deed++) {
        json_object_set_new(all, DEEDS[deed].member, json_integer(tally->deeds[deed]));
    }
    json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
    putchar('\n');
    json_decref(all);
}

static void print_rate(const char *label, int width, int32_t count, int32_t games)
{
    const struct interval interval = rate_interval(count, games);
    printf("  %-*s %8d %6.1f%%   %4.1f%% to %.1f%%\n", width, label, count,
           100.0 * count / games, 100 * interval.low, 100 * interval.high);
}

static void print_text(struct arena *arena, const struct series *series,
                       const struct tally *tally, double seconds)
{
    const struct pairing *pairing = &series->pairing;
    const char *labels[SIDE_COUNT];
    int width = (int)strlen("attackers");
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        labels[side] =
            string_format(arena, "%s (%s)", pairing->scenario->sides[side].name,
                          policy_words[pairing->policies[side]]);
        width = greater(width, (int)strlen(labels[side]));
    }
    printf("%s: %d game%s in %.2f seconds\n\n", pairing->scenario->title, tally->games,
           tally->games == 1 ? "" : "s", seconds);
    printf("  %-*s %8s %7s   %s\n", width, "", "wins", "rate", "95% confidence");
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        print_rate(labels[side], width, tally->wins[side], tally->games);
    }
    print_rate("draws", width, tally->draws, tally->games);
    if (pairing->scenario->terms.mission->has_defender) {
        print_rate("attackers", width, tally->first_wins, tally->games);
        print_rate("defenders", width, tally->games - tally->draws - tally->first_wins,
                   tally->games);
    }
    printf("\nIn an average game: %.1f turns", (double)tally->turns / tally->games);
    for (int32_t deed = 0; deed < DEED_COUNT; deed++) {
        printf(", %.1f %s", (double)tally->deeds[deed] / tally->games,
               DEEDS[deed].label);
    }
    printf(".\nSeed: %s\n", pairing->seed.hex);
}

static int run(const struct invocation *call)
{
    struct fault fault;
    struct sources sources;
    struct source campaign;
    if (invocation_names_campaign(call, &campaign)) {
        return campaign_trial(call, campaign, TRIAL_SIMULATE);
    }
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    struct series series = {
        .pairing = {.scenario = invocation_scenario(call, &sources, &fault)},
        .games = USUAL_GAMES,
        .cores = greater(1, lesser((int32_t)online, MOST_CORES)),
        .progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    if (series.pairing.scenario == NULL) {
        return command_refused(&fault);
    }
    if (!read_options(call, &series, &fault)) {
        return command_misused(call, &fault);
    }
    struct tally tally;
    const int64_t start = g_get_monotonic_time();
    const bool played = series_play(&series, &tally, &fault);
    const double seconds = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    if (series.progress != NULL) {
        fputs("\r\033[K", stderr);
    }
    if (!played) {
        return command_refused(&fault);
    }
    if (invocation_option(call, "json") != NULL) {
        print_json(&series, &tally, seconds);
    } else {
        print_text(call->arena, &series, &tally, seconds);
    }
    return EXIT_DONE;
}

const struct command command_simulate = {
    .name = "simulate",
    .group = GROUP_NO_HOME,
    .arguments = "SCENARIO",
    .summary = "play a scenario many times, to balance it",
    .description =
        "The built-in opponent plays both sides of a scenario (a shipped "
        "name or a file)\n"
        "many times. It prints each side's win rate with its 95% confidence "
        "interval, and\n"
        "how often there were assaults, force marches and detections. Given a "
        "campaign, it\n"
        "plays that through, 100 times by default, and prints how each battle went.\n",
    .options = {{"games", "N", "how many to play (default 1000)", false},
                {"seed", "HEX", "play the same games as before", false},
                {"policy", "SIDE=NAME",
                 "play that side as bot, plain, random, idle, dig or bypass", true},
                {"double-blind", NULL, "each side sees only what its troops can",
                 false},
                {"army", "SEAT=FILE", "give that seat its own army list", true},
                {"cores", "N", "how many processes to use (default: one for each core)",
                 false},
                {"places", "N",
                 "for a campaign, the places on each side (default: all)", false},
                {"json", NULL, "print JSON", false}},
    .run = run,
};
