/* How commands name a game's watchers. */
#ifndef DAEMON_CLI_WATCHER_OPTIONS_H
#define DAEMON_CLI_WATCHER_OPTIONS_H

#include "daemon/cli/command.h"
#include "daemon/store/watchers.h"

#define NO_WEBHOOK "none"

/* Adds those of --forum, --forum-format, --watch and --webhook, but not NO_WEBHOOK. */
bool invocation_watchers(const struct invocation *call, struct watcher_rows *watchers,
                         struct fault *fault);

#endif
