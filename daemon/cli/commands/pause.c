#include "daemon/cli/counter.h"
#include "daemon/desk/chores.h"

static bool work(struct errand *errand, struct fault *fault)
{
    return chore_pause(errand->sitting, fault) && errand_show_game(errand);
}

static int run(const struct invocation *call)
{
    return counter_run(call, ACCESS_WRITE, call->arguments[0], work, NULL);
}

const struct command command_pause = {
    .name = "pause",
    .group = GROUP_CHORES,
    .arguments = "GAME",
    .summary = "stop a game's clock",
    .description =
        "Stops the clock and tells the players. Their orders are still taken, but no\n"
        "turn is resolved until the game is resumed.\n",
    .least_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
