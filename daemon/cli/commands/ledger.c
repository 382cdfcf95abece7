#include "daemon/cli/counter.h"
#include "daemon/desk/reporting.h"

static bool work(struct errand *errand, struct fault *fault)
{
    if (!sitting_replay(errand->sitting, fault)) {
        return false;
    }
    errand->output = string_bytes(reporting_ledger(errand->sitting));
    return true;
}

static int run(const struct invocation *call)
{
    return counter_run(call, ACCESS_READ, call->arguments[0], work, NULL);
}

const struct command command_ledger = {
    .name = "ledger",
    .group = GROUP_GAMES,
    .arguments = "GAME",
    .summary = "print a game's ledger",
    .description = "Prints the JSON that \"fieldpost audit\" checks. It is safe to "
                   "share at any time:\n"
                   "the seed, the orders and the secret rolls join it only once the "
                   "game is over.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
