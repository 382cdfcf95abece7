/* What the host's commands share: a desk opened for one job. */
#ifndef DAEMON_CLI_COUNTER_H
#define DAEMON_CLI_COUNTER_H

#include "daemon/cli/command.h"
#include "daemon/desk/sitting.h"

/* One command's turn at the desk. */
struct errand {
    const struct invocation *call;
    const void *input; /* what the command read beforehand */
    struct job *job;
    struct sitting *sitting; /* the game named; it is saved afterwards */
    struct bytes output;     /* printed only once the job is committed */
    bool partly_refused;     /* the job stands, but the exit status is 1 */
};

typedef bool errand_work(struct errand *errand, struct fault *fault);

/* `game` may be NULL. After a change, a turn that it made ready is resolved and the
 * daemon is woken. Gives the exit status. */
int counter_run(const struct invocation *call, enum access access, const char *game,
                errand_work *work, const void *input);

/* Makes the output say where the game now stands. Always true. */
bool errand_show_game(struct errand *errand);

/* Splits "NAME=VALUE". `shape` is for the fault. */
bool counter_pair(const struct invocation *call, const char *written, const char *shape,
                  const char **name, const char **value, struct fault *fault);

/* Reads a length of time that is not 0. */
bool counter_duration(const char *written, int64_t *seconds, struct fault *fault);

#endif
