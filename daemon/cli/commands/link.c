#include <strings.h>

#include "daemon/cli/transact.h"
#include "daemon/referee/core/links.h"

static bool show(struct command_context *context, struct fault *fault)
{
    const char *const reader = context->call->arguments[1];
    int32_t seat = NONE;
    if (strcasecmp(reader, "public") != 0 &&
        !loaded_game_find_seat(context->loaded, reader, &seat, fault)) {
        return false;
    }
    const char *const link = link_of(context->loaded, seat);
    if (link == NULL) {
        return FAIL(fault, "there is no live table until fieldpost.conf has a [web] "
                           "section with a url");
    }
    context->output =
        string_bytes(string_format(context->transaction->arena, "%s\n", link));
    return true;
}

const struct command command_link = {
    .name = "link",
    .group = GROUP_GAMES,
    .arguments = "GAME SEAT|public",
    .summary = "print a link to the live table",
    .description =
        "Prints the link that is in that seat's mails, or the spectators' link. "
        "Whoever\n"
        "has a seat's link sees its side's secrets and can give its orders.\n",
    .show = show,
};
