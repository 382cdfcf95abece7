#include "daemon/referee/play/orders.h"

#include <string.h>

#include "daemon/cli/transact.h"
#include "daemon/os/files.h"
#include "daemon/referee/host/host_actions.h"
#include "daemon/wording/writers.h"
#include "parser/mail/mail.h"
#include "parser/text/decode.h"

static bool work(struct command_context *context, struct fault *fault)
{
    struct loaded_game *const loaded = context->loaded;
    struct writing writing = {
        .text = context->input, .dated = context->transaction->now, .by_host = true};
    if (!loaded_game_find_seat(loaded, context->call->arguments[1], &writing.seat,
                               fault) ||
        !host_check_open(loaded, fault) || !loaded_game_replay(loaded, fault)) {
        return false;
    }
    const struct taken taken = orders_take(loaded, &writing);
    context->output = string_bytes(
        write_text(context->transaction->arena,
                   receipt_document(&context->transaction->wording, &taken.view,
                                    &taken.facts, &taken.receipt, NULL)));
    context->partly_refused = taken.errors > 0;
    return true;
}

static int run(const struct invocation *call)
{
    const char *const path = call->argument_count > 2 ? call->arguments[2] : "-";
    struct bytes raw;
    struct fault fault;
    if (!file_read(call->arena, path, LIMIT_MAIL_BYTES, &raw, &fault)) {
        return command_refused(&fault);
    }
    const char *const text = decode_file(call->arena, path, raw, &fault);
    if (text == NULL) {
        return command_refused(&fault);
    }
    if (text[strspn(text, " \t\n")] == '\0') {
        fault_set(&fault, "there are no orders: the text is empty");
        return command_refused(&fault);
    }
    return command_transact(call, ACCESS_WRITE, call->arguments[0], work, text);
}

const struct command command_orders = {
    .name = "orders",
    .group = GROUP_GAMES,
    .arguments = "GAME SEAT [FILE]",
    .summary = "enter orders for a seat",
    .description =
        "Enters orders from FILE or standard input as that seat, prints the receipt, "
        "and\n"
        "resolves the turn if everyone is ready. The player gets the receipt too, and\n"
        "the ledger says that the host wrote them. It exits 1 if a line was refused.\n",
    .run = run,
};
