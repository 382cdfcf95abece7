#include "daemon/desk/orders.h"

#include <string.h>

#include "daemon/cli/counter.h"
#include "daemon/desk/chores.h"
#include "daemon/files.h"
#include "daemon/report/writers.h"
#include "parser/decode.h"
#include "parser/mail.h"

static bool work(struct errand *errand, struct fault *fault)
{
    struct sitting *const sitting = errand->sitting;
    struct writing writing = {
        .text = errand->input, .dated = errand->job->now, .by_host = true};
    if (!sitting_find_seat(sitting, errand->call->arguments[1], &writing.seat, fault) ||
        !chore_check_open(sitting, fault) || !sitting_replay(sitting, fault)) {
        return false;
    }
    const struct taken taken = orders_take(sitting, &writing);
    errand->output = string_bytes(write_text(errand->job->arena, taken.receipt));
    errand->partly_refused = taken.errors > 0;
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
    return counter_run(call, ACCESS_WRITE, call->arguments[0], work, text);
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
    .least_arguments = 2,
    .most_arguments = 3,
    .run = run,
};
