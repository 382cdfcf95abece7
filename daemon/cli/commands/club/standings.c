#include "daemon/referee/club/standings.h"

#include "daemon/cli/series_options.h"
#include "daemon/wording/writers.h"

static bool work(struct command_context *context, struct fault *fault)
{
    struct transaction *const transaction = context->transaction;
    if (context->call->argument_count > 0) {
        return command_show_series(context, context->call->arguments[0], fault);
    }
    const struct series_ids all = series_all(transaction->store, transaction->arena);
    context->output = string_bytes(
        write_text(transaction->arena, standings_document(transaction, all, true)));
    return true;
}

static int run(const struct invocation *call)
{
    return command_transact(call, ACCESS_READ, NULL, work, NULL);
}

const struct command command_standings = {
    .name = "standings",
    .group = GROUP_GAMES,
    .arguments = "[NAME]",
    .summary = "print the club's tables and ratings",
    .description = "Prints the table of each league and campaign under way, and the "
                   "club's ratings;\n"
                   "or the one called NAME, with its players' addresses.\n",
    .run = run,
};
