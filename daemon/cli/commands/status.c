#include "daemon/desk/status.h"

#include "daemon/cli/counter.h"
#include "daemon/report/writers.h"

static bool work(struct errand *errand, struct fault *fault)
{
    struct job *const job = errand->job;
    (void)fault;
    errand->output = string_bytes(
        invocation_option(errand->call, "json") != NULL
            ? status_json(job, errand->sitting)
            : write_text(job->arena, status_document(job, errand->sitting)));
    return true;
}

static int run(const struct invocation *call)
{
    return counter_run(call, ACCESS_READ, call->arguments[0], work, NULL);
}

const struct command command_status = {
    .name = "status",
    .group = GROUP_GAMES,
    .arguments = "[GAME]",
    .summary = "show who is holding up what",
    .description =
        "Lists the games, whom each is waiting for and until when, the standings and "
        "the\n"
        "mail in hand; or shows one game seat by seat. It gives away no secret.\n",
    .options = {{.name = "json", .help = "the same for a script"}},
    .most_arguments = 1,
    .run = run,
};
