#include "daemon/cli/counter.h"

#include <string.h>

#include "daemon/desk/clock.h"
#include "daemon/desk/status.h"
#include "daemon/duration.h"
#include "daemon/home.h"
#include "daemon/log.h"
#include "daemon/report/writers.h"

static bool do_errand(struct desk *desk, enum access access, const char *game,
                      errand_work *work, struct errand *errand, bool *unsettled,
                      struct fault *fault)
{
    struct job job = job_begin(desk, access);
    errand->job = &job;
    const bool done = (game == NULL ||
                       (errand->sitting = sitting_named(&job, game, fault)) != NULL) &&
                      work(errand, fault);
    errand->job = NULL;
    /* If the store failed, that is the true cause of any refusal; the commit gives it.
     */
    if (!done && !store_failed(job.store)) {
        job_abandon(&job);
        return false;
    }
    if (done && access == ACCESS_WRITE && errand->sitting != NULL) {
        sitting_save(errand->sitting);
        *unsettled = errand->sitting->game.unsettled;
    }
    errand->output.data = arena_substring(errand->call->arena, errand->output.data,
                                          errand->output.length);
    return job_commit(&job, fault);
}

int counter_run(const struct invocation *call, enum access access, const char *game,
                errand_work *work, const void *input)
{
    struct fault fault;
    struct desk *const desk = desk_open(call->home, &fault);
    struct errand errand = {.call = call, .input = input, .output = string_bytes("")};
    bool more = false;
    if (desk == NULL || !do_errand(desk, access, game, work, &errand, &more, &fault)) {
        desk_close(desk);
        return command_refused(&fault);
    }
    while (more) {
        if (!desk_process(desk, &more, &fault)) {
            log_warning("the turn is left for the daemon to resolve: %s",
                        fault.message);
            more = false;
        }
    }
    if (access == ACCESS_WRITE) {
        home_wake(call->home);
    }
    desk_close(desk);
    const bool printed = fwrite(errand.output.data, 1, errand.output.length, stdout) ==
                         errand.output.length;
    return printed && !errand.partly_refused ? EXIT_DONE : EXIT_REFUSED;
}

bool errand_show_game(struct errand *errand)
{
    clock_schedule(errand->sitting);
    errand->output = string_bytes(
        write_text(errand->job->arena, status_document(errand->job, errand->sitting)));
    return true;
}

bool counter_pair(const struct invocation *call, const char *written, const char *shape,
                  const char **name, const char **value, struct fault *fault)
{
    const char *const equals = strchr(written, '=');
    if (equals == NULL || equals == written || equals[1] == '\0') {
        return FAIL(fault, "expected %s, not \"%s\"", shape, written);
    }
    *name = arena_substring(call->arena, written, (size_t)(equals - written));
    *value = equals + 1;
    return true;
}

bool counter_duration(const char *written, int64_t *seconds, struct fault *fault)
{
    return duration_read(written, seconds, fault) &&
           (*seconds > 0 || FAIL(fault, "\"%s\" is no time at all", written));
}
