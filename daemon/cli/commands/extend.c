#include "daemon/cli/counter.h"
#include "daemon/desk/chores.h"

static bool work(struct errand *errand, struct fault *fault)
{
    const int64_t *const time = errand->input;
    return chore_extend(errand->sitting, *time, fault) && errand_show_game(errand);
}

static int run(const struct invocation *call)
{
    int64_t time = 0;
    struct fault fault;
    if (call->argument_count > 1 &&
        !counter_duration(call->arguments[1], &time, &fault)) {
        return command_misused(call, &fault);
    }
    return counter_run(call, ACCESS_WRITE, call->arguments[0], work, &time);
}

const struct command command_extend = {
    .name = "extend",
    .group = GROUP_CHORES,
    .arguments = "GAME [TIME]",
    .summary = "move a deadline later",
    .description =
        "Moves the open turn's deadline later by TIME (such as 2d or 12h), or by one\n"
        "turn's time, and tells the players.\n",
    .least_arguments = 1,
    .most_arguments = 2,
    .run = run,
};
