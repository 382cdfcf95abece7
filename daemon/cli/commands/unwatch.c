#include "daemon/cli/series_options.h"
#include "daemon/referee/club/audience.h"
#include "daemon/referee/play/watching.h"

static bool take_off(struct command_context *context, struct loaded_series *series,
                     const char *address, struct fault *fault)
{
    return series != NULL ? series_unwatch(series, address, fault)
                          : watching_end(context->loaded, address, fault);
}

/* An address says what it is, so the options are only for likeness to `watch`. */
static bool work(struct command_context *context, struct fault *fault)
{
    const struct invocation *const call = context->call;
    struct loaded_series *const series = command_open_either(context, fault);
    bool done = series != NULL || context->loaded != NULL;
    for (int32_t i = 1; done && i < call->argument_count; i++) {
        done = take_off(context, series, call->arguments[i], fault);
    }
    for (int32_t i = 0; done && i < call->option_count; i++) {
        done = string_equals(call->options[i].name, "home") ||
               take_off(context, series, call->options[i].value, fault);
    }
    return done &&
           (series != NULL ? command_show_series(context, series->row.name, fault)
                           : command_show_game(context));
}

static int run(const struct invocation *call)
{
    if (call->argument_count == 1 && invocation_option(call, "forum") == NULL &&
        invocation_option(call, "webhook") == NULL) {
        struct fault fault;
        fault_set(&fault, "unwatch needs an ADDRESS, --forum or --webhook");
        return command_misused(call, &fault);
    }
    return command_transact(call, ACCESS_WRITE, NULL, work, NULL);
}

const struct command command_unwatch = {
    .name = "unwatch",
    .group = GROUP_HOST_ACTIONS,
    .arguments = "GAME [ADDRESS...]",
    .summary = "take a spectator, a forum or a webhook off a game",
    .description =
        "Stops the public reports to ADDRESS, and drops those that are "
        "waiting. Give it\n"
        "as you did before, or as \"fieldpost status GAME\" shows it. GAME may be a\n"
        "league or a campaign.\n",
    .options = {{"forum", "ADDRESS", "a forum or a mailing list", false},
                {"webhook", "KIND:URL", "a webhook", true}},
    .run = run,
};
