#include "daemon/cli/transact.h"
#include "daemon/os/files.h"
#include "daemon/referee/host/rulings.h"
#include "parser/text/decode.h"

static bool work(struct command_context *context, struct fault *fault)
{
    return host_announce(context->loaded, context->input, fault) &&
           command_show_game(context);
}

static int run(const struct invocation *call)
{
    struct text words = text_new(call->arena);
    for (int32_t i = 1; i < call->argument_count; i++) {
        text_addf(&words, "%s ", call->arguments[i]);
    }
    struct bytes raw = text_bytes(&words);
    struct fault fault;
    /* Room for the longest in UTF-32. */
    if ((call->argument_count == 1 || string_equals(words.data, "- ")) &&
        !file_read(call->arena, "-", (size_t)4 * (LIMIT_ANNOUNCEMENT_BYTES + 1), &raw,
                   &fault)) {
        return command_refused(&fault);
    }
    const char *const text = decode_file(call->arena, "the announcement", raw, &fault);
    return text == NULL
               ? command_refused(&fault)
               : command_transact(call, ACCESS_WRITE, call->arguments[0], work, text);
}

const struct command command_announce = {
    .name = "announce",
    .group = GROUP_HOST_ACTIONS,
    .arguments = "GAME [WORDS...]",
    .summary = "write to a game's players",
    .description =
        "Sends the WORDS, or else standard input, to every player of the game, by "
        "mail\n"
        "or on their forum. It changes nothing, and works after the game has ended.\n",
    .run = run,
};
