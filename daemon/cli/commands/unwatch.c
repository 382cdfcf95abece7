#include "daemon/cli/transact.h"
#include "daemon/referee/play/watching.h"

/* An address says what it is, so the options are only for likeness to `watch`. */
static bool work(struct command_context *context, struct fault *fault)
{
    const struct invocation *const call = context->call;
    bool done = true;
    for (int32_t i = 1; done && i < call->argument_count; i++) {
        done = watching_end(context->loaded, call->arguments[i], fault);
    }
    for (int32_t i = 0; done && i < call->option_count; i++) {
        done = string_equals(call->options[i].name, "home") ||
               watching_end(context->loaded, call->options[i].value, fault);
    }
    return done && command_show_game(context);
}

static int run(const struct invocation *call)
{
    if (call->argument_count == 1 && invocation_option(call, "forum") == NULL &&
        invocation_option(call, "webhook") == NULL) {
        struct fault fault;
        fault_set(&fault, "unwatch needs an ADDRESS, --forum or --webhook");
        return command_misused(call, &fault);
    }
    return command_transact(call, ACCESS_WRITE, call->arguments[0], work, NULL);
}

const struct command command_unwatch = {
    .name = "unwatch",
    .group = GROUP_HOST_ACTIONS,
    .arguments = "GAME [ADDRESS...]",
    .summary = "take a spectator, a forum or a webhook off a game",
    .description = "Stops the public reports to ADDRESS, and drops those that are "
                   "waiting. Give it\n"
                   "as you did before, or as \"fieldpost status GAME\" shows it.\n",
    .options = {{"forum", "ADDRESS", "a forum or a mailing list", false},
                {"webhook", "KIND:URL", "a webhook", true}},
    .run = run,
};
