/* What a command declares, and what it is given. Each file commands/NAME.c defines
 * `const struct command command_NAME`, and the Makefile lists them for main.c. */
#ifndef DAEMON_CLI_COMMAND_H
#define DAEMON_CLI_COMMAND_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "parser/text/fault_list.h"
#include "rules/base/arena.h"

enum exit_status { EXIT_DONE = 0, EXIT_REFUSED = 1, EXIT_USAGE = 2 };

enum command_group {
    GROUP_HOSTING,
    GROUP_GAMES,
    GROUP_HOST_ACTIONS,
    GROUP_NO_HOME,
    GROUP_COUNT
};

enum { COMMAND_OPTIONS = 16 };

struct command_option {
    const char *name;  /* without the dashes */
    const char *value; /* "N", "FILE"; NULL for a switch */
    const char *help;
    bool repeats;
};

struct given_option {
    const char *name;
    const char *value; /* "" for a switch */
};

struct invocation {
    struct arena *arena; /* freed after the command */
    const struct command *command;
    const char *home; /* it may not exist */
    const char **arguments;
    int32_t argument_count;
    struct given_option *options;
    int32_t option_count;
};

/* Runs inside a transaction; see transact.h. */
struct command_context;
typedef bool command_work(struct command_context *context, struct fault *fault);

struct command {
    const char *name;
    enum command_group group;
    const char *arguments;   /* "GAME [FILE] MAIL...", which sets how many it takes */
    const char *summary;     /* a few words, for the list of commands */
    const char *description; /* wrapped lines, each ending in a newline */
    struct command_option options[COMMAND_OPTIONS];
    bool last_is_optional; /* though `arguments` does not show it so */
    /* One of these. The last two are given the game that the first argument names. */
    int (*run)(const struct invocation *call); /* gives the exit status */
    command_work *show;
    command_work *change;
};

/* Reads the words after the program's name, less the command's own. */
bool invocation_read(struct invocation *call, const char *const *words, int32_t count,
                     struct fault *fault);

/* NULL if the option was not given. */
const char *invocation_option(const struct invocation *call, const char *name);

/* Leaves `number` alone if the option was not given; a fault if it is out of range. */
bool invocation_number(const struct invocation *call, const char *name, int32_t least,
                       int32_t most, int32_t *number, struct fault *fault);

/* These tell the user, and give the exit status to return. */
int command_refused(const struct fault *fault);
int command_list_faults(const struct fault_list *faults);
int command_misused(const struct invocation *call, const struct fault *fault);

void command_print_help(const struct command *command);

#endif
