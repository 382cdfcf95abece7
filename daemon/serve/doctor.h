/* Tries a home's settings step by step, and prints how each step went. */
#ifndef DAEMON_SERVE_DOCTOR_H
#define DAEMON_SERVE_DOCTOR_H

#include <stdbool.h>
#include <stdint.h>

/* True if nothing needs fixing. `patience` is how many seconds the test mail has to
 * come back. */
bool doctor_examine(const char *home, int32_t patience);

#endif
