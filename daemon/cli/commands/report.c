#include <strings.h>
#include <unistd.h>

#include "daemon/cli/transact.h"
#include "daemon/referee/play/reporting.h"

struct wish {
    int32_t turn; /* NONE for the latest */
    enum format format;
};

static bool work(struct command_context *context, struct fault *fault)
{
    struct loaded_game *const loaded = context->loaded;
    const struct wish *const wish = context->input;
    const char *const reader = context->call->arguments[1];
    const int32_t turn = wish->turn == NONE ? loaded->game.turn : wish->turn;
    int32_t seat = NONE;
    if ((strcasecmp(reader, "public") != 0 &&
         !loaded_game_find_seat(loaded, reader, &seat, fault)) ||
        !loaded_game_replay(loaded, fault)) {
        return false;
    }
    if (turn > loaded->game.turn) {
        return FAIL(fault, "%s has no turn %d yet; its latest is %d", loaded->game.name,
                    turn, loaded->game.turn);
    }
    const struct view view =
        match_view(context->transaction->arena, loaded->match, turn, seat);
    struct report_facts facts = reporting_facts(loaded, turn, seat);
    if (wish->format == FORMAT_REPLAY) {
        reporting_add_ending(loaded, &facts);
    }
    /* Only the pad writes a reply; anything else may be pasted somewhere. */
    if (wish->format != FORMAT_PAD) {
        facts.token = NULL;
    }
    return report_write(&context->transaction->wording, &view, &facts, wish->format,
                        &context->output, fault);
}

static int run(const struct invocation *call)
{
    const char *const format = invocation_option(call, "format");
    struct wish wish = {NONE, FORMAT_TEXT};
    struct fault fault;
    if (!invocation_number(call, "turn", 0, INT32_MAX, &wish.turn, &fault)) {
        return command_misused(call, &fault);
    }
    if (format != NULL && !format_named(format, &wish.format)) {
        fault_set(&fault, "there is no format \"%s\"", format);
        return command_misused(call, &fault);
    }
    if (wish.format == FORMAT_PNG && isatty(STDOUT_FILENO)) {
        fault_set(&fault, "send the picture to a file: add \"> map.png\"");
        return command_misused(call, &fault);
    }
    return command_transact(call, ACCESS_READ, call->arguments[0], work, &wish);
}

const struct command command_report = {
    .name = "report",
    .group = GROUP_GAMES,
    .arguments = "GAME SEAT|public",
    .summary = "print a report",
    .description = "Prints the latest report as that seat sees it, or as the public "
                   "does. Turn 0's\n"
                   "is the invitation. A seat's report holds its side's secrets.\n",
    .options = {{"turn", "N", "that turn's report instead", false},
                {"format", "FORMAT",
                 "text, html, markdown, bbcode, discourse, json, png, pad or replay",
                 false}},
    .run = run,
};
