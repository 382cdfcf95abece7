/* What the commands that make a series share. */
#ifndef DAEMON_CLI_SERIES_OPTIONS_H
#define DAEMON_CLI_SERIES_OPTIONS_H

#include "daemon/cli/transact.h"
#include "daemon/referee/club/series.h"

/* Reads those that the command has of --turn-time, --page, --host-plays, --forum,
 * --forum-format,
 * --webhook and --watch. */
bool invocation_series(const struct invocation *call, struct series_plan *plan,
                       struct fault *fault);

/* Adds a member written as "ADDRESS", "Name=ADDRESS" or "Name <ADDRESS>", or as two
 * cells of a spreadsheet. */
bool members_add_written(struct arena *arena, const char *written,
                         struct series_members *members, struct fault *fault);

/* The same for each line of a file, but blank ones and those that open with #. */
bool members_add_file(struct arena *arena, const char *path,
                      struct series_members *members, struct fault *fault);

/* The series that the first argument names, unless a game has that name. Otherwise it
 * opens the game, or sets the fault, and gives NULL. */
struct loaded_series *command_open_either(struct command_context *context,
                                          struct fault *fault);

/* Makes the output say where the series stands. */
bool command_show_series(struct command_context *context, const char *name,
                         struct fault *fault);

#endif
