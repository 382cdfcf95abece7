/* The arguments shared by the commands that set a table with no home. */
#ifndef DAEMON_CLI_TABLE_OPTIONS_H
#define DAEMON_CLI_TABLE_OPTIONS_H

#include "daemon/cli/command.h"
#include "daemon/match/digest.h"
#include "parser/stored/scenario.h"

/* The scenario that the first argument names, with any --army lists. NULL unless it can
 * be set up and won. */
const struct scenario *invocation_scenario(const struct invocation *call,
                                           struct sources *sources,
                                           struct fault *fault);

/* That of --seed, with zeros before it if it is short; or else a random one. */
bool invocation_seed(const struct invocation *call, struct digest *seed,
                     struct fault *fault);

/* Loads the scenario with each --army and any --double-blind. */
bool invocation_sources(const struct invocation *call, const char *scenario,
                        struct sources *sources, struct fault *fault);

#endif
