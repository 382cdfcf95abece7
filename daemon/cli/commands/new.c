#include <strings.h>
#include <time.h>

#include "daemon/cli/table_options.h"
#include "daemon/cli/transact.h"
#include "daemon/cli/watcher_options.h"
#include "daemon/os/log.h"
#include "daemon/os/time_zone.h"
#include "daemon/referee/play/founding.h"
#include "daemon/wording/calendar.h"

static bool read_entrants(const struct invocation *call, struct game_plan *plan,
                          struct fault *fault)
{
    for (int32_t i = 2; i < call->argument_count; i++) {
        struct entrant *const entrant =
            ARENA_PUSH(call->arena, plan->entrants, plan->entrant_count);
        if (!argument_pair(call, call->arguments[i], "SEAT=ADDRESS", &entrant->seat,
                           &entrant->address, fault)) {
            return false;
        }
        if (strcasecmp(entrant->address, BOT_ADDRESS) == 0) {
            entrant->address = BOT_ADDRESS;
        }
    }
    return true;
}

static bool read_zone(const struct invocation *call, const char *written,
                      struct game_plan *plan, struct fault *fault)
{
    const char *seat = NULL;
    const char *zone = NULL;
    if (!argument_pair(call, written, "--time-zone SEAT=ZONE", &seat, &zone, fault)) {
        return false;
    }
    for (int32_t i = 0; i < plan->entrant_count; i++) {
        if (strcasecmp(plan->entrants[i].seat, seat) == 0) {
            plan->entrants[i].zone = time_zone_find(call->arena, zone);
            return plan->entrants[i].zone != NULL ||
                   FAIL(fault, "\"%s\" is not a time zone such as Europe/Paris", zone);
        }
    }
    return FAIL(fault, "--time-zone names the seat %s, which has no player", seat);
}

static bool read_option(const struct invocation *call,
                        const struct given_option *option, struct game_plan *plan,
                        struct fault *fault)
{
    if (string_equals(option->name, "seed")) {
        struct digest *const seed = ARENA_NEW(call->arena, struct digest);
        plan->seed = seed;
        return digest_read(option->value, seed) ||
               FAIL(fault, "--seed takes exactly %d hex digits", DIGEST_DIGITS);
    }
    if (string_equals(option->name, "ends")) {
        return calendar_read(call->arena, option->value, "UTC", time(NULL),
                             &(struct date){0}) ||
               FAIL(fault,
                    "--ends takes a date such as 2030-06-30 or \"30 June 18:00\", "
                    "not \"%s\"",
                    option->value);
    }
    return !string_equals(option->name, "time-zone") ||
           read_zone(call, option->value, plan, fault);
}

static bool read_arguments(const struct invocation *call, struct game_plan *plan,
                           struct fault *fault)
{
    bool read = read_entrants(call, plan, fault) &&
                invocation_turn_time(call, &plan->turn_time, fault) &&
                invocation_watchers(call, &plan->watchers, fault);
    for (int32_t i = 0; read && i < call->option_count; i++) {
        read = read_option(call, &call->options[i], plan, fault);
    }
    return read;
}

static void suggest_cut(const struct loaded_game *loaded)
{
    const char *const host = loaded->transaction->settings->host_address;
    for (int32_t i = 0;
         host != NULL && loaded->game.host_plays == NULL && i < loaded->seats.count;
         i++) {
        const struct seat_row *const seat = &loaded->seats.items[i];
        if (strcasecmp(seat->address, host) == 0 && game_could_be_cut(loaded, i)) {
            log_warning(
                "%s has the host's address, and a host can foresee the dice; in a game "
                "begun with --host-plays %s, the other side cuts them",
                seat->name, seat->name);
            return;
        }
    }
}

static bool work(struct command_context *context, struct fault *fault)
{
    struct transaction *const transaction = context->transaction;
    struct game_plan plan = *(const struct game_plan *)context->input;
    const char *const ends = invocation_option(context->call, "ends");
    struct date date = {0};
    if (ends != NULL) {
        if (!calendar_read(transaction->arena, ends, transaction->settings->time_zone,
                           transaction->now, &date)) {
            return FAIL(fault, "--ends: there is no such day as \"%s\"", ends);
        }
        if (date.end < transaction->now) {
            log_warning(
                "--ends is in the past, so the game will be as short as it may be");
        }
    }
    plan.ends = date.end;
    context->loaded = game_found(transaction, &plan, fault);
    if (context->loaded == NULL) {
        return false;
    }
    suggest_cut(context->loaded);
    return command_show_game(context);
}

static int run(const struct invocation *call)
{
    struct game_plan plan = {.name = call->arguments[0],
                             .host_plays = invocation_option(call, "host-plays"),
                             .has_own_webhooks =
                                 invocation_option(call, "webhook") != NULL};
    struct fault fault;
    if (!read_arguments(call, &plan, &fault)) {
        return command_misused(call, &fault);
    }
    if (!invocation_sources(call, call->arguments[1], &plan.sources, &fault)) {
        return command_refused(&fault);
    }
    return command_transact(call, ACCESS_WRITE, NULL, work, &plan);
}

const struct command command_new = {
    .name = "new",
    .group = GROUP_GAMES,
    .arguments = "GAME SCENARIO SEAT=ADDRESS...",
    .summary = "start a game and invite its players",
    .description =
        "Starts a game from a shipped scenario, one in the home's scenarios folder, "
        "or\n"
        "any other file, and queues the invitations, which \"fieldpost serve\" sends.\n"
        "The address \"bot\" is the built-in opponent, and NAME:alice is a member of\n"
        "the forum in the section [forum NAME].\n",
    .options =
        {{"turn-time", "TIME", "the time for each turn, such as 3d or 36h", false},
         {"ends", "DATE", "the agreed end, for a mission that has one", false},
         {"double-blind", NULL, "each side sees only what its troops can", false},
         {"host-plays", "SEAT", "you play it, so the other side cuts your dice", false},
         {"army", "SEAT=FILE", "that seat's own army list", true},
         {"time-zone", "SEAT=ZONE", "that player's zone, such as Europe/Paris", true},
         {"forum", "ADDRESS", "post each turn there: NAME:CATEGORY, or a mail address",
          false},
         {"forum-format", "FORMAT", "text, html, markdown, bbcode or discourse", false},
         {"webhook", "KIND:URL", "discord, slack or json; or just " NO_WEBHOOK, true},
         {"seed", "HEX", "64 hex digits; the players are told that you chose it",
          false}},
    .run = run,
};
