#include "daemon/upkeep/backup.h"

#include "daemon/cli/command.h"

static int run(const struct invocation *call)
{
    struct fault fault;
    if (!backup_write(call->arena, call->home, call->arguments[0], &fault)) {
        return command_refused(&fault);
    }
    printf("Wrote %s. It holds every game's secrets, so keep it private.\n",
           call->arguments[0]);
    return EXIT_DONE;
}

const struct command command_backup = {
    .name = "backup",
    .group = GROUP_HOST_ACTIONS,
    .arguments = "FILE",
    .summary = "copy the home to one file",
    .description =
        "Writes the games, the signing key, the configuration, the template overrides\n"
        "and the club's scenarios to FILE, with mode 0600. The copy is checked before\n"
        "it replaces FILE. It is safe while the daemon runs, and works on a full or\n"
        "read-only home.\n",
    .run = run,
};
