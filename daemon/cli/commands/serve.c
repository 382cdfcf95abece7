#include "daemon/cli/command.h"
#include "daemon/os/memory.h"
#include "daemon/serve/loop.h"

static int run(const struct invocation *call)
{
    struct fault fault;
    const bool once = invocation_option(call, "once") != NULL;
    if (once) {
        memory_for_one_job();
    }
    return serve(call->home, once, &fault) ? EXIT_DONE : command_refused(&fault);
}

const struct command command_serve = {
    .name = "serve",
    .group = GROUP_HOSTING,
    .summary = "run the referee",
    .description =
        "Fetches mail, answers it, resolves turns that are ready or due, and sends "
        "the\n"
        "reports, until it gets SIGTERM or SIGINT. SIGHUP reloads the settings and\n"
        "templates. Only one can run in a home; other commands work beside it.\n",
    .options = {{.name = "once",
                 .help = "do all that is due, and exit; 1 if a server failed"}},
    .run = run,
};
