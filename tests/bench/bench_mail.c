/* The time and memory of reading a mail, at three sizes up to each limit. They grow
 * linearly if the cost of a unit stays level. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "daemon/mail/sandbox.h"
#include "tests/support/mail_shapes.h"

struct shape {
    const char *name;
    struct bytes (*make)(struct arena *arena, size_t amount);
    size_t limit;
    const char *unit;
};

static double seconds_on(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static long peak_kib(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

static bool measure(const struct shape *shape, size_t amount, struct bytes raw)
{
    struct arena *const arena = arena_new();
    mail_read(arena, mail_with_html(arena, 1000)); /* pages the libraries in */
    const long before = peak_kib();
    const double start = seconds_on(CLOCK_PROCESS_CPUTIME_ID);
    const struct mail mail = mail_read(arena, raw);
    const double seconds = seconds_on(CLOCK_PROCESS_CPUTIME_ID) - start;
    const double kib = (double)(peak_kib() - before);
    printf("%-11s %9zu %-6s %8.2f ms %7.0f KiB   each: %7.1f ns %7.1f bytes\n",
           shape->name, amount, shape->unit, seconds * 1e3, kib,
           seconds * 1e9 / (double)amount, kib * 1024 / (double)amount);
    arena_free(arena);
    return mail.limit == MAIL_WITHIN_LIMITS;
}

/* A process's peak memory never falls, so each measurement has its own. */
static bool measure_apart(const struct shape *shape, size_t amount)
{
    struct arena *const arena = arena_new();
    const struct bytes raw = shape->make(arena, amount);
    const pid_t child = fork();
    if (child == 0) {
        _exit(measure(shape, amount, raw) && fflush(stdout) == 0 ? EXIT_SUCCESS
                                                                 : EXIT_FAILURE);
    }
    int status = 0;
    arena_free(arena);
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static bool measure_sandbox(const char *name, struct bytes raw,
                            enum sandbox_outcome outcome)
{
    enum { ROUNDS = 200 };
    bool as_expected = true;
    const double start = seconds_on(CLOCK_MONOTONIC);
    for (int i = 0; i < ROUNDS && as_expected; i++) {
        struct arena *const arena = arena_new();
        struct mail mail;
        struct fault fault;
        as_expected = sandbox_read_mail(arena, raw, &mail, &fault) == outcome;
        arena_free(arena);
    }
    printf("%s, fork included: %.2f ms\n", name,
           (seconds_on(CLOCK_MONOTONIC) - start) * 1e3 / ROUNDS);
    return fflush(stdout) == 0 && as_expected;
}

int main(void)
{
    static const struct shape shapes[] = {
        {"MIME depth", mail_with_depth, LIMIT_MAIL_DEPTH, "levels"},
        {"HTML depth", mail_with_html_depth, LIMIT_MAIL_HTML_DEPTH, "levels"},
        {"parts", mail_with_parts, LIMIT_MAIL_PARTS, "parts"},
        {"header", mail_with_header, LIMIT_MAIL_HEADER_BYTES, "bytes"},
        {"HTML", mail_with_html, LIMIT_MAIL_HTML_BYTES, "bytes"},
        {"text", mail_with_quotes, LIMIT_MAIL_BYTES, "bytes"},
        {"picture", mail_with_picture, LIMIT_MAIL_BYTES, "bytes"},
    };
    bool sound = true;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        for (size_t part = 16; part >= 1; part /= 4) {
            sound = sound && measure_apart(&shapes[i], shapes[i].limit / part);
        }
    }
    struct arena *const arena = arena_new();
    sound = sound &&
            measure_sandbox("a reply of 4 KB", mail_with_quotes(arena, 4000),
                            SANDBOX_READ) &&
            measure_sandbox("a reply of 40 KB of HTML", mail_with_html(arena, 40000),
                            SANDBOX_READ) &&
            measure_sandbox("refusing 1 MB of nested parts",
                            mail_with_depth(arena, 20000), SANDBOX_REFUSED);
    arena_free(arena);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}
