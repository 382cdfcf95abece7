/* One daemon to a home, and how a command wakes it. */
#ifndef DAEMON_HOME_LOCK_H
#define DAEMON_HOME_LOCK_H

#include "parser/text/fault.h"

/* Claims the home for one daemon, until the descriptor is closed. -1 on a fault, which
 * says so if another daemon has it. */
int home_claim(const char *home, struct fault *fault);

/* The same for the live table's server, which runs beside the daemon. */
int home_claim_web(const char *home, struct fault *fault);

/* After home_claim: a descriptor that turns readable when a command has left work for
 * the daemon. -1 on a fault. Call watch_drain before doing that work. */
int home_listen(const char *home, struct fault *fault);

/* Harmless when no daemon runs. */
void home_wake(const char *home);

#endif
