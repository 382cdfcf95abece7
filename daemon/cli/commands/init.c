#include "daemon/cli/command.h"
#include "daemon/config/address.h"
#include "daemon/config/config.h"
#include "daemon/home/home.h"
#include "daemon/upkeep/new_home.h"

static int run(const struct invocation *call)
{
    const char *const address = invocation_option(call, "address");
    struct fault fault;
    if (address == NULL) {
        fault_set(&fault, "init needs the referee's mail address: --address ADDRESS");
        return command_misused(call, &fault);
    }
    if (!address_check(address, &fault)) {
        return command_misused(call, &fault);
    }
    if (!home_make(call->arena, call->home,
                   string_bytes(config_first_text(call->arena, address)), &fault)) {
        return command_refused(&fault);
    }
    printf("Made a home for %s in %s.\n"
           "Its mail stays in the Maildirs " HOME_MAIL_IN " and " HOME_MAIL_OUT
           " until you fill in [imap]\nand [smtp] in " HOME_CONFIG
           "; \"fieldpost doctor\" then tries them.\n",
           address, call->home);
    return EXIT_DONE;
}

const struct command command_init = {
    .name = "init",
    .group = GROUP_HOSTING,
    .summary = "make a home for the referee",
    .description =
        "Makes the home: fieldpost.conf, the database, the signing key, a folder\n"
        "for the club's own scenarios, and the Maildirs that carry the mail until a\n"
        "server is configured.\n",
    .options = {{"address", "ADDRESS", "the referee's own mail address", false}},
    .run = run,
};
