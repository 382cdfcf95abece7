#include "daemon/cli/counter.h"
#include "daemon/desk/chores.h"
#include "daemon/desk/founding.h"

static bool work(struct errand *errand, struct fault *fault)
{
    const struct entrant *const newcomer = errand->input;
    int32_t seat = NONE;
    return sitting_find_seat(errand->sitting, newcomer->seat, &seat, fault) &&
           chore_replace(errand->sitting, seat, newcomer->address, fault) &&
           errand_show_game(errand);
}

static int run(const struct invocation *call)
{
    struct entrant newcomer = {.seat = call->arguments[1],
                               .address = call->arguments[2]};
    struct fault fault;
    if (newcomer.address == NULL &&
        !counter_pair(call, call->arguments[1], "SEAT=ADDRESS", &newcomer.seat,
                      &newcomer.address, &fault)) {
        return command_misused(call, &fault);
    }
    return counter_run(call, ACCESS_WRITE, call->arguments[0], work, &newcomer);
}

const struct command command_replace_player = {
    .name = "replace-player",
    .group = GROUP_CHORES,
    .arguments = "GAME SEAT ADDRESS",
    .summary = "give a seat to someone else",
    .description =
        "Gives the seat to ADDRESS, or to \"bot\". The old player's mails stop "
        "working;\n"
        "the new one gets the story so far, the current report and a whole turn's "
        "time.\n"
        "Give the same address to shut out someone who has seen that player's mail.\n",
    .least_arguments = 2,
    .most_arguments = 3,
    .run = run,
};
