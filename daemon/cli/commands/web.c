#include "daemon/channels/channels.h"
#include "daemon/cli/command.h"
#include "daemon/home/home.h"
#include "daemon/home/lock.h"
#include "daemon/os/files.h"
#include "daemon/os/log.h"
#include "daemon/os/owner.h"
#include "daemon/os/service.h"
#include "daemon/web/server.h"

static struct web *open_web(const struct invocation *call, struct fault *fault)
{
    struct referee *const referee = referee_open(call->home, all_channels, fault);
    if (referee == NULL) {
        return NULL;
    }
    const struct web_settings settings = referee->config.web;
    if (settings.url == NULL) {
        referee_close(referee);
        fault_set(fault, "the live table is off until fieldpost.conf has a [web] "
                         "section with a url");
        return NULL;
    }
    struct web *const web = web_open(referee, settings.listen, false, fault);
    if (web != NULL) {
        log_info("the live table at %s listens on %s", settings.url,
                 endpoint_written(call->arena, web_endpoint(web)));
    }
    return web;
}

static int run(const struct invocation *call)
{
    struct fault fault;
    SCOPED_DESCRIPTOR lock = owner_become(call->home, &fault) &&
                                     service_start(&fault) &&
                                     home_check(call->home, &fault)
                                 ? home_claim_web(call->home, &fault)
                                 : -1;
    struct web *const web = lock < 0 ? NULL : open_web(call, &fault);
    if (web == NULL) {
        return command_refused(&fault);
    }
    const bool served = web_run(web, &fault);
    web_close(web);
    log_info("stopped");
    return served ? EXIT_DONE : command_refused(&fault);
}

const struct command command_web = {
    .name = "web",
    .group = GROUP_HOSTING,
    .summary = "serve the live table",
    .description =
        "Serves the live table and its API, as [web] in fieldpost.conf says, until it\n"
        "gets SIGTERM or SIGINT. SIGHUP reloads the settings and templates. It runs\n"
        "beside \"fieldpost serve\", which sends the mail and keeps the deadlines.\n",
    .run = run,
};
