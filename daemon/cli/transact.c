#include "daemon/cli/transact.h"

#include <string.h>

#include "daemon/channels/channels.h"
#include "daemon/home/lock.h"
#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/os/memory.h"
#include "daemon/referee/club/series.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/host/status.h"
#include "daemon/referee/passes.h"
#include "daemon/wording/writers.h"

static bool run_work(struct referee *referee, enum access access, const char *game,
                     command_work *work, struct command_context *context,
                     bool *unsettled, struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, access);
    context->transaction = &transaction;
    const bool done =
        (game == NULL ||
         (context->loaded = loaded_game_named(&transaction, game, fault)) != NULL) &&
        work(context, fault);
    context->transaction = NULL;
    /* If the store failed, that is the true cause of any refusal; the commit gives it.
     */
    if (!done && !store_failed(transaction.store)) {
        transaction_abandon(&transaction);
        return false;
    }
    if (done && access == ACCESS_WRITE && context->loaded != NULL) {
        loaded_game_save(context->loaded);
        *unsettled = context->loaded->game.unsettled;
    }
    if (done && access == ACCESS_WRITE) {
        *unsettled |= series_attend(&transaction);
    }
    context->output.data = arena_substring(context->call->arena, context->output.data,
                                           context->output.length);
    return transaction_commit(&transaction, fault);
}

int command_transact(const struct invocation *call, enum access access,
                     const char *game, command_work *work, const void *input)
{
    memory_for_one_job();
    struct fault fault;
    struct referee *const referee =
        (access == ACCESS_READ ? referee_open_to_read
                               : referee_open)(call->home, all_channels, &fault);
    struct command_context context = {
        .call = call, .input = input, .output = string_bytes("")};
    bool more = false;
    if (referee == NULL ||
        !run_work(referee, access, game, work, &context, &more, &fault)) {
        referee_close(referee);
        return command_refused(&fault);
    }
    while (more) {
        if (!referee_process(referee, &more, &fault)) {
            log_warning("the turn is left for the daemon to resolve: %s",
                        fault.message);
            more = false;
        }
    }
    if (access == ACCESS_WRITE) {
        home_wake(call->home);
    }
    referee_close(referee);
    const bool printed = fwrite(context.output.data, 1, context.output.length,
                                stdout) == context.output.length;
    return printed && !context.partly_refused ? EXIT_DONE : EXIT_REFUSED;
}

bool command_show_game(struct command_context *context)
{
    clock_schedule(context->loaded);
    context->output = string_bytes(
        write_text(context->transaction->arena,
                   status_document(context->transaction, context->loaded)));
    return true;
}

bool argument_pair(const struct invocation *call, const char *written,
                   const char *shape, const char **name, const char **value,
                   struct fault *fault)
{
    const char *const equals = strchr(written, '=');
    if (equals == NULL || equals == written || equals[1] == '\0') {
        return FAIL(fault, "expected %s, not \"%s\"", shape, written);
    }
    *name = arena_substring(call->arena, written, (size_t)(equals - written));
    *value = equals + 1;
    return true;
}

bool argument_duration(const char *written, int64_t *seconds, struct fault *fault)
{
    return duration_read(written, seconds, fault) &&
           (*seconds > 0 || FAIL(fault, "\"%s\" is no time at all", written));
}

bool invocation_turn_time(const struct invocation *call, int64_t *seconds,
                          struct fault *fault)
{
    const char *const written = invocation_option(call, "turn-time");
    return written == NULL || argument_duration(written, seconds, fault) ||
           FAIL(fault, "--turn-time: %s", fault->message);
}
