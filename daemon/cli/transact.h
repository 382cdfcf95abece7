/* What the host's commands share: a referee opened for one transaction. */
#ifndef DAEMON_CLI_TRANSACT_H
#define DAEMON_CLI_TRANSACT_H

#include "daemon/cli/command.h"
#include "daemon/referee/core/loaded_game.h"

/* What one command works with. */
struct command_context {
    const struct invocation *call;
    const void *input; /* what the command read beforehand */
    struct transaction *transaction;
    struct loaded_game *loaded; /* the game named; it is saved afterwards */
    struct bytes output;        /* printed only once the transaction is committed */
    bool partly_refused;        /* the transaction stands, but the exit status is 1 */
};

/* `game` may be NULL. After a change, a turn that it made ready is resolved and the
 * daemon is woken. Gives the exit status. */
int command_transact(const struct invocation *call, enum access access,
                     const char *game, command_work *work, const void *input);

/* Makes the output say where the game now stands. Always true. */
bool command_show_game(struct command_context *context);

/* Splits "NAME=VALUE". `shape` is for the fault. */
bool argument_pair(const struct invocation *call, const char *written,
                   const char *shape, const char **name, const char **value,
                   struct fault *fault);

/* Reads a length of time that is not 0. */
bool argument_duration(const char *written, int64_t *seconds, struct fault *fault);

/* Leaves `seconds` alone if there is no --turn-time. */
bool invocation_turn_time(const struct invocation *call, int64_t *seconds,
                          struct fault *fault);

#endif
