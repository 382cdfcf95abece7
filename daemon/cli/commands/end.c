#include "daemon/cli/counter.h"
#include "daemon/desk/chores.h"

static bool work(struct errand *errand, struct fault *fault)
{
    return chore_end(errand->sitting, fault) && errand_show_game(errand);
}

static int run(const struct invocation *call)
{
    return counter_run(call, ACCESS_WRITE, call->arguments[0], work, NULL);
}

const struct command command_end = {
    .name = "end",
    .group = GROUP_CHORES,
    .arguments = "GAME",
    .summary = "end a game now",
    .description = "Ends the game with no winner. The players get the final report, "
                   "with the seed\n"
                   "and the ledger. It cannot be undone.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
