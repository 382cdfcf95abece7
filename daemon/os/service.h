/* The process as systemd sees it: signals, readiness and the watchdog. Every wait of
 * the daemon goes through here. Before service_start, waiting is plain polling. */
#ifndef DAEMON_OS_SERVICE_H
#define DAEMON_OS_SERVICE_H

#include <poll.h>
#include <stddef.h>
#include <stdint.h>

#include "parser/text/fault.h"

/* From now on SIGTERM, SIGINT and SIGHUP are requests, heeded between steps. */
bool service_start(struct fault *fault);

/* For a forked child, which the parent tells when to stop: the signals stay blocked. */
void service_leave(void);

bool service_stopping(void);

/* Whether a stop or a reload is waiting. */
bool service_has_request(void);

/* True once for each request. */
bool service_take_reload(void);

/* Lines of the sd_notify protocol. */
void service_notify(const char *state);

/* Tells the watchdog of progress. Cheap enough to call at every step. */
void service_pulse(void);

/* Milliseconds on a clock that is never set. */
int64_t steady_now(void);

/* The steady time of a time of day in seconds, which may be INT64_MAX for never. One
 * that has passed gives the next whole second, so that no loop spins on it. */
int64_t steady_from_wall(int64_t seconds);

/* True if a descriptor is ready; false at `until`, or sooner on a signal. Negative
 * descriptors are passed over. */
bool service_wait(const struct pollfd *descriptors, size_t count, int64_t until);
void service_sleep(int64_t milliseconds);

#endif
