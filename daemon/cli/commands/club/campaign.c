#include <strings.h>

#include "daemon/cli/campaign_trials.h"
#include "daemon/cli/series_options.h"
#include "daemon/config/library.h"
#include "daemon/referee/club/campaign.h"
#include "parser/text/spelling.h"

struct seating {
    const struct campaign *campaign;
    const char *addresses[SIDE_COUNT][LIMIT_SEATS]; /* NULL for a place not in play */
    int32_t counts[SIDE_COUNT];
};

struct founding {
    struct series_plan plan;
    struct campaign_record record;
};

/* With `place` NULL, takes the side's first that is free. False if there is none. */
static bool take_place(struct seating *seating, int32_t side, const char *place,
                       const char *address)
{
    const struct campaign_side *const it = &seating->campaign->sides[side];
    for (int32_t i = 0; i < it->place_count; i++) {
        if (seating->addresses[side][i] == NULL &&
            (place == NULL || string_equals(place, it->places[i]))) {
            seating->addresses[side][i] =
                strcasecmp(address, BOT_ADDRESS) == 0 ? BOT_ADDRESS : address;
            seating->counts[side]++;
            return true;
        }
    }
    return false;
}

static const char *advice_on(struct arena *arena, const struct campaign *campaign,
                             const char *name)
{
    const char *known[LIMIT_SEATS + 1] = {0};
    int32_t count = 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (int32_t i = 0; i < campaign->sides[side].place_count; i++) {
            known[count++] = campaign->sides[side].places[i];
        }
    }
    return spelling_advice(arena, name, known);
}

/* Those who name a place are seated before those who name only a side. */
static bool seat_players(const struct invocation *call, struct seating *seating,
                         bool by_side, struct fault *fault)
{
    for (int32_t i = 2; i < call->argument_count; i++) {
        const char *name = NULL;
        const char *address = NULL;
        if (!argument_pair(call, call->arguments[i], "PLACE=ADDRESS", &name, &address,
                           fault)) {
            return false;
        }
        const int32_t placed =
            campaign_find_place(call->arena, seating->campaign, &name);
        const int32_t side = campaign_find_side(call->arena, seating->campaign, name);
        if (placed == NONE && side == NONE) {
            return FAIL(fault, "there is no place or side \"%s\"%s", name,
                        advice_on(call->arena, seating->campaign, name));
        }
        if (!by_side && placed != NONE && !take_place(seating, placed, name, address)) {
            return FAIL(fault, "the place %s is given twice", name);
        }
        if (by_side && placed == NONE && !take_place(seating, side, NULL, address)) {
            return FAIL(fault, "the side %s has no place left for %s", name, address);
        }
    }
    return true;
}

static void even_sides(struct seating *seating)
{
    const int32_t smaller = seating->counts[1] < seating->counts[0];
    while (seating->counts[smaller] < seating->counts[other_side(smaller)] &&
           take_place(seating, smaller, NULL, BOT_ADDRESS)) {
    }
}

static bool enrol(const struct invocation *call, const struct campaign *campaign,
                  struct founding *founding, struct fault *fault)
{
    struct seating seating = {.campaign = campaign};
    struct campaign_terms *const terms = &founding->record.terms;
    struct series_members *const members = &founding->plan.members;
    if (!seat_players(call, &seating, false, fault) ||
        !seat_players(call, &seating, true, fault)) {
        return false;
    }
    even_sides(&seating);
    const char *host = founding->plan.host_plays;
    if (host != NULL) {
        campaign_find_place(call->arena, campaign, &host);
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (int32_t i = 0; i < campaign->sides[side].place_count; i++) {
            if (seating.addresses[side][i] != NULL) {
                if (host == campaign->sides[side].places[i]) {
                    founding->plan.host_plays = seating.addresses[side][i];
                }
                *ARENA_PUSH(call->arena, terms->places, terms->place_count) =
                    campaign->sides[side].places[i];
                *ARENA_PUSH(call->arena, members->items, members->count) =
                    (struct series_member){.address = seating.addresses[side][i],
                                           .side = side};
            }
        }
    }
    return true;
}

static bool work(struct command_context *context, struct fault *fault)
{
    const struct founding *const founding = context->input;
    return campaign_found(context->transaction, &founding->plan, &founding->record,
                          fault) &&
           command_show_series(context, founding->plan.name, fault);
}

static int start(const struct invocation *call)
{
    struct founding founding = {
        .plan = {.name = call->arguments[0], .kind = &campaign_kind},
        .record = {.name = call->arguments[0], .follows = ""}};
    struct fault_list *const faults = fault_list_new(call->arena);
    struct fault fault;
    struct source file;
    if (!library_find_campaign(call->arena, call->arguments[1], &file, &fault)) {
        return command_refused(&fault);
    }
    const struct campaign *const campaign =
        gather_files(call->arena, file, &founding.record.terms, faults);
    if (campaign == NULL || faults->count > 0) {
        return command_list_faults(faults);
    }
    if (!invocation_series(call, &founding.plan, &fault) ||
        !enrol(call, campaign, &founding, &fault)) {
        return command_misused(call, &fault);
    }
    founding.record.state =
        invocation_campaign(call, campaign, &founding.record.terms, faults);
    return founding.record.state == NULL
               ? command_list_faults(faults)
               : command_transact(call, ACCESS_WRITE, NULL, work, &founding);
}

static bool attend(struct command_context *context, struct fault *fault)
{
    const char *const name = context->call->arguments[0];
    struct loaded_series *const series =
        loaded_series_named(context->transaction, name, fault);
    return series != NULL &&
           (invocation_option(context->call, "call-off") == NULL ||
            campaign_call_off(series, fault)) &&
           command_show_series(context, name, fault);
}

static int run(const struct invocation *call)
{
    const bool calls_off = invocation_option(call, "call-off") != NULL;
    const int32_t others =
        call->option_count - calls_off - (invocation_option(call, "home") != NULL);
    if (call->argument_count == 1 && others == 0) {
        return command_transact(call, calls_off ? ACCESS_WRITE : ACCESS_READ, NULL,
                                attend, NULL);
    }
    if (call->argument_count > 2 && !calls_off) {
        return start(call);
    }
    struct fault fault;
    fault_set(&fault, calls_off
                          ? "--call-off goes with the campaign's name alone"
                          : "a new campaign needs a CAMPAIGN and a PLACE=ADDRESS");
    return command_misused(call, &fault);
}

const struct command command_campaign = {
    .name = "campaign",
    .group = GROUP_GAMES,
    .arguments = "NAME [CAMPAIGN] [PLACE=ADDRESS...]",
    .summary = "start a campaign of linked battles",
    .description =
        "Starts the shipped campaign orlen, or one from a file. Its battles start by\n"
        "themselves, as the games NAME-1, NAME-2 and so on, and each army carries\n"
        "over. A side's name stands for its next free place. The built-in opponent\n"
        "takes any place given to bot, and as many more as make the sides even.\n"
        "With NAME alone, it prints the table.\n",
    .options =
        {{"turn-time", "TIME", "the time for each turn, and to buy replacements",
          false},
         {"army", "PLACE=FILE", "the army list that the place begins with", true},
         {"host-plays", "PLACE", "that is you, so the other side cuts your dice",
          false},
         {"forum", "ADDRESS", "post each turn and table there", false},
         {"forum-format", "FORMAT", "text, html, markdown, bbcode or discourse", false},
         {"webhook", "KIND:URL", "discord, slack or json; or just none", true},
         {"watch", "ADDRESS", "a spectator of the tables and every battle", true},
         {"page", "WHAT", "on the public page: none, tables (usual) or links", false},
         {"call-off", NULL, "start no more battles of the campaign NAME", false}},
    .run = run,
};
