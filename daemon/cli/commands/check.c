#include <stdio.h>

#include "daemon/cli/campaign_trials.h"
#include "daemon/config/club_scenarios.h"
#include "daemon/config/library.h"
#include "daemon/os/files.h"
#include "daemon/report/map/map.h"
#include "parser/stored/canonical.h"
#include "parser/text/spelling.h"
#include "rules/engine/resolve.h"
#include "rules/model/price.h"
#include "rules/model/scratch_dice.h"

static const char *plural(int32_t count)
{
    return count == 1 ? "" : "s";
}

static void describe_seat(struct text *text, const struct scenario *scenario,
                          int32_t seat)
{
    int32_t units = 0;
    int32_t stands = 0;
    int32_t points = 0;
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        const struct unit_profile *unit = &scenario->units[i];
        if (unit->seat == seat) {
            units++;
            stands += unit->stand_count;
            points += profile_points(scenario, unit);
        }
    }
    text_addf(text, "  seat %s, side %s: %d unit%s, %d stand%s, %d point%s\n",
              scenario->seats[seat].name,
              scenario->sides[scenario->seats[seat].side].name, units, plural(units),
              stands, plural(stands), points, plural(points));
}

static const char *describe(struct arena *arena, const struct scenario *scenario)
{
    struct text text = text_new(arena);
    text_addf(&text, "%s: OK\n  rulebook %s, %s x %s %s, %d turn%s each\n",
              scenario->title, scenario->rulebook.name,
              canonical_length(arena, scenario->measure, scenario->size.x),
              canonical_length(arena, scenario->measure, scenario->size.y),
              scenario->measure == MEASURE_INCHES ? "inches" : "cm",
              scenario->turns_each, plural(scenario->turns_each));
    text_addf(&text, "  %d terrain piece%s, %d objective%s\n", scenario->terrain_count,
              plural(scenario->terrain_count), scenario->objective_count,
              plural(scenario->objective_count));
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        describe_seat(&text, scenario, seat);
    }
    return text.data;
}

/* Goes on without a rulebook or an army list that cannot be had. */
static const struct scenario *checked(const struct invocation *call,
                                      struct fault_list *faults)
{
    struct fault fault;
    struct sources sources;
    if (!club_library_load(call->arena, call->home, call->arguments[0], &sources,
                           &fault)) {
        fault_list_add(faults, &fault);
    }
    for (int32_t i = 0; i < call->option_count; i++) {
        if (string_equals(call->options[i].name, "army") &&
            !library_add_army(call->arena, call->options[i].value, &sources, &fault)) {
            fault_list_add(faults, &fault);
        }
    }
    return sources.scenario.text ? library_check_all(call->arena, &sources, faults)
                                 : NULL;
}

/* The scenario with its hidden units in the open, so that its author sees them. */
static const struct scenario *unveiled(struct arena *arena,
                                       const struct scenario *scenario)
{
    struct scenario *copy = arena_copy(arena, scenario, 1, sizeof *scenario);
    struct unit_profile *units =
        arena_copy(arena, scenario->units, (size_t)scenario->unit_count, sizeof *units);
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        units[i].hidden &= !units[i].placed;
    }
    copy->units = units;
    return copy;
}

static bool draw(struct arena *arena, const struct scenario *scenario, const char *path,
                 struct fault *fault)
{
    const struct wording wording = {arena, templates_load(arena, NULL, fault)};
    if (!wording.templates) {
        return false;
    }
    struct scratch_dice scratch = {1};
    const struct dice dice = scratch_as_dice(&scratch);
    struct resolution start = game_create(arena, unveiled(arena, scenario), &dice);
    if (start.fault) {
        start = game_create(arena, scenario, &dice);
    }
    const struct view view = view_of_all(arena, &start);
    const struct bytes picture = map_png(&wording, &view);
    return picture.length > 0 ? file_write(path, picture, 0644, fault)
                              : FAIL(fault, "%s: the table could not be drawn", path);
}

static int run(const struct invocation *call)
{
    struct fault fault;
    struct source campaign;
    if (invocation_names_campaign(call, &campaign)) {
        return campaign_trial(call, campaign, TRIAL_CHECK);
    }
    const char *picture = invocation_option(call, "png");
    if (picture && string_ends_with(spelling_fold(call->arena, picture), ".ini")) {
        fault_set(&fault,
                  "--png names the picture to write, such as table.png, not \"%s\"",
                  picture);
        return command_misused(call, &fault);
    }
    struct fault_list *faults = fault_list_new(call->arena);
    const struct scenario *scenario = checked(call, faults);
    if (!scenario) {
        return command_list_faults(faults);
    }
    if (picture && !draw(call->arena, scenario, picture, &fault)) {
        return command_refused(&fault);
    }
    fputs(describe(call->arena, scenario), stdout);
    return EXIT_DONE;
}

const struct command command_check = {
    .name = "check",
    .group = GROUP_NO_HOME,
    .arguments = "SCENARIO",
    .summary = "find the mistakes in a scenario or a campaign",
    .description =
        "Reads a scenario (a shipped name or a file) with its rulebook and any army\n"
        "lists, and makes sure that it can be set up and won. Every mistake is named\n"
        "with its file, line and cause. Given a campaign, it does so for every "
        "battle.\n",
    .options = {{"army", "SEAT=FILE", "give that seat its own army list", true},
                {"png", "FILE", "also draw the table there", false}},
    .run = run,
};
