#include <strings.h>
#include <unistd.h>

#include "daemon/cli/counter.h"
#include "daemon/desk/reporting.h"

struct wish {
    int32_t turn; /* NONE for the latest */
    enum format format;
};

static bool work(struct errand *errand, struct fault *fault)
{
    struct sitting *const sitting = errand->sitting;
    const struct wish *const wish = errand->input;
    const char *const reader = errand->call->arguments[1];
    const int32_t turn = wish->turn == NONE ? sitting->game.turn : wish->turn;
    int32_t seat = NONE;
    if ((strcasecmp(reader, "public") != 0 &&
         !sitting_find_seat(sitting, reader, &seat, fault)) ||
        !sitting_replay(sitting, fault)) {
        return false;
    }
    if (turn > sitting->game.turn) {
        return FAIL(fault, "%s has no turn %d yet; its latest is %d",
                    sitting->game.name, turn, sitting->game.turn);
    }
    const struct view view = match_view(errand->job->arena, sitting->match, turn, seat);
    struct report_facts facts = reporting_facts(sitting, turn, seat);
    if (wish->format == FORMAT_REPLAY) {
        reporting_add_ending(sitting, &facts);
    }
    /* Only the pad writes a reply; anything else may be pasted somewhere. */
    if (wish->format != FORMAT_PAD) {
        facts.token = NULL;
    }
    return report_write(&errand->job->voice, &view, &facts, wish->format,
                        &errand->output, fault);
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
    return counter_run(call, ACCESS_READ, call->arguments[0], work, &wish);
}

const struct command command_report = {
    .name = "report",
    .group = GROUP_GAMES,
    .arguments = "GAME SEAT|public",
    .summary = "print a report",
    .description = "Prints the latest report as that seat sees it, or as the public "
                   "does. Turn 0's\n"
                   "is the invitation. A seat's report holds its side's secrets.\n",
    .options = {{.name = "turn", .value = "N", .help = "that turn's report instead"},
                {.name = "format",
                 .value = "FORMAT",
                 .help = "text, html, markdown, bbcode, json, png, pad or replay"}},
    .least_arguments = 2,
    .most_arguments = 2,
    .run = run,
};
