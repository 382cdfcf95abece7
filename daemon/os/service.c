#include "daemon/os/service.h"

#include <errno.h>
#include <glib.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <late/systemd.h>

/* Signals and the watchdog belong to the process, so there is one of these. */
static struct {
    int signals;
    bool stopping;
    bool reloading;
    int64_t pulse_interval;
    int64_t next_pulse;
} service = {.signals = -1, .next_pulse = INT64_MAX};

/* If not, libsystemd need not be loaded. */
static bool is_supervised(void)
{
    return getenv("NOTIFY_SOCKET") != NULL;
}

bool service_start(struct fault *fault)
{
    sigset_t requests;
    sigemptyset(&requests);
    sigaddset(&requests, SIGTERM);
    sigaddset(&requests, SIGINT);
    sigaddset(&requests, SIGHUP);
    sigprocmask(SIG_BLOCK, &requests, NULL);
    service.signals = signalfd(-1, &requests, SFD_NONBLOCK | SFD_CLOEXEC);
    if (service.signals < 0) {
        return FAIL(fault, "cannot listen for signals: %s", strerror(errno));
    }
    uint64_t microseconds = 0;
    if (is_supervised() && sd_watchdog_enabled(0, &microseconds) > 0) {
        service.pulse_interval = (int64_t)(microseconds / 1000 / 4) + 1;
        service.next_pulse = steady_now() + service.pulse_interval;
    }
    return true;
}

void service_leave(void)
{
    close(service.signals);
    service.signals = -1;
    service.next_pulse = INT64_MAX;
}

static void read_signals(void)
{
    struct signalfd_siginfo signal;
    while (service.signals >= 0 && read(service.signals, &signal, sizeof signal) > 0) {
        *(signal.ssi_signo == SIGHUP ? &service.reloading : &service.stopping) = true;
    }
}

bool service_stopping(void)
{
    read_signals();
    return service.stopping;
}

bool service_has_request(void)
{
    return service_stopping() || service.reloading;
}

bool service_take_reload(void)
{
    read_signals();
    const bool asked = service.reloading;
    service.reloading = false;
    return asked;
}

void service_notify(const char *state)
{
    if (is_supervised()) {
        sd_notify(0, state);
    }
}

void service_pulse(void)
{
    const int64_t now = steady_now();
    if (now >= service.next_pulse) {
        service.next_pulse = now + service.pulse_interval;
        service_notify("WATCHDOG=1");
    }
}

int64_t steady_now(void)
{
    return g_get_monotonic_time() / 1000;
}

int64_t steady_from_wall(int64_t seconds)
{
    /* time() reads a coarser clock, which may be a tick behind. */
    const int64_t tick = 15;
    const int64_t now = g_get_real_time() / 1000;
    if (seconds > INT64_MAX / 2000) {
        return INT64_MAX;
    }
    return steady_now() + MAX(seconds, now / 1000 + 1) * 1000 - now + tick;
}

/* The first of `all` is for signals. */
static bool poll_until(struct pollfd *all, size_t count, int64_t until)
{
    do {
        service_pulse();
        const int64_t left = MIN(service.next_pulse, until) - steady_now();
        if (poll(all, count, (int)CLAMP(left, 0, INT_MAX)) > 0) {
            const bool signalled = all[0].revents != 0;
            if (signalled) {
                read_signals();
            }
            return !signalled;
        }
    } while (steady_now() < until);
    return false;
}

bool service_wait(const struct pollfd *descriptors, size_t count, int64_t until)
{
    struct pollfd *const all = g_new(struct pollfd, count + 1);
    all[0] = (struct pollfd){service.signals, POLLIN, 0};
    memcpy(&all[1], descriptors, count * sizeof *descriptors);
    const bool is_ready = poll_until(all, count + 1, until);
    g_free(all);
    return is_ready;
}

void service_sleep(int64_t milliseconds)
{
    const struct pollfd nothing = {.fd = -1};
    service_wait(&nothing, 1, steady_now() + milliseconds);
}
