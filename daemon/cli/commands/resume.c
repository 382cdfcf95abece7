#include "daemon/cli/counter.h"
#include "daemon/desk/chores.h"

static bool work(struct errand *errand, struct fault *fault)
{
    return chore_resume(errand->sitting, fault) && errand_show_game(errand);
}

static int run(const struct invocation *call)
{
    return counter_run(call, ACCESS_WRITE, call->arguments[0], work, NULL);
}

const struct command command_resume = {
    .name = "resume",
    .group = GROUP_CHORES,
    .arguments = "GAME",
    .summary = "start a paused game again",
    .description =
        "Starts a paused game again with a whole turn's time, and sends the players\n"
        "the current report.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
