#include "daemon/cli/series_options.h"
#include "daemon/cli/watcher_options.h"
#include "daemon/referee/club/audience.h"
#include "daemon/referee/host/host_actions.h"
#include "daemon/referee/play/watching.h"

static bool work(struct command_context *context, struct fault *fault)
{
    const struct watcher_rows *const watchers = context->input;
    struct loaded_series *const series = command_open_either(context, fault);
    if (series != NULL) {
        bool done = true;
        for (int32_t i = 0; done && i < watchers->count; i++) {
            done = series_watch(series, watchers->items[i], fault);
        }
        return done && command_show_series(context, series->row.name, fault);
    }
    return context->loaded != NULL && host_check_open(context->loaded, fault) &&
           watching_begin(context->loaded, *watchers, fault) &&
           command_show_game(context);
}

static int run(const struct invocation *call)
{
    struct watcher_rows watchers = {0};
    struct fault fault;
    if (!invocation_watchers(call, &watchers, &fault)) {
        return command_misused(call, &fault);
    }
    for (int32_t i = 1; i < call->argument_count; i++) {
        *ARENA_PUSH(call->arena, watchers.items, watchers.count) =
            (struct watcher_row){.address = call->arguments[i], .kind = WATCHER_PERSON};
    }
    if (watchers.count == 0) {
        fault_set(&fault, "watch needs an ADDRESS, --forum or --webhook");
        return command_misused(call, &fault);
    }
    return command_transact(call, ACCESS_WRITE, NULL, work, &watchers);
}

const struct command command_watch = {
    .name = "watch",
    .group = GROUP_HOST_ACTIONS,
    .arguments = "GAME [ADDRESS...]",
    .summary = "add a spectator, a forum or a webhook to a game",
    .description =
        "Sends the latest public report, and then each turn's, to a person's ADDRESS,\n"
        "a forum or a webhook. \"fieldpost status GAME\" lists those who watch.\n"
        "GAME may be a league or a campaign, for its tables and all its games.\n",
    .options = {{"forum", "ADDRESS",
                 "NAME:CATEGORY, or a forum's or a list's mail address", false},
                {"forum-format", "FORMAT", "text, html, markdown, bbcode or discourse",
                 false},
                {"webhook", "KIND:URL", "discord, slack or json", true}},
    .run = run,
};
