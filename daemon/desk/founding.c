#include "daemon/desk/founding.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "daemon/desk/turns.h"
#include "daemon/mail/address.h"
#include "daemon/report/report.h"
#include "daemon/store/history.h"
#include "daemon/store/people.h"
#include "parser/mission_terms.h"
#include "rules/revision.h"

#define NAME_CHARACTERS                                                                \
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

enum { LONGEST_NAME = 40, THREAD_DIGITS = 16 };

static bool check_name(struct job *job, const char *name, struct fault *fault)
{
    if (!isalnum((unsigned char)*name) || name[strspn(name, NAME_CHARACTERS)] != '\0' ||
        strlen(name) > LONGEST_NAME) {
        return FAIL(fault,
                    "\"%s\" cannot name a game: use up to %d letters, digits, hyphens, "
                    "underscores and dots, starting with a letter or digit",
                    name, LONGEST_NAME);
    }
    return games_named(job->store, name) == 0 ||
           FAIL(fault, "there is already a game called %s", name);
}

static bool check_not_own(const struct job *job, const char *address,
                          struct fault *fault)
{
    return address_check(address, fault) &&
           (strcasecmp(address, job->settings->address) != 0 ||
            FAIL(fault, "%s is the referee's own address", address));
}

bool player_address_check(const struct job *job, const char *address, const char *forum,
                          struct fault *fault)
{
    if (forum != NULL && strcasecmp(address, forum) == 0) {
        return FAIL(fault, "%s is the forum, where a player's secrets must not go",
                    address);
    }
    return string_equals(address, BOT_ADDRESS) || check_not_own(job, address, fault);
}

static bool seat_entrant(struct sitting *sitting, const struct entrant *entrant,
                         struct fault *fault)
{
    int32_t number = NONE;
    if (!sitting_find_seat(sitting, entrant->seat, &number, fault) ||
        !player_address_check(sitting->job, entrant->address, sitting->game.forum,
                              fault)) {
        return false;
    }
    struct seat_row *const seat = &sitting->seats.items[number];
    if (seat->address != NULL) {
        return FAIL(fault, "the seat %s is given twice", seat->name);
    }
    seat->address = entrant->address;
    return entrant->delegate == NULL ||
           sitting_find_seat(sitting, entrant->delegate, &seat->delegate, fault);
}

static bool fill_seats(struct sitting *sitting, const struct game_plan *plan,
                       struct fault *fault)
{
    const struct scenario *const scenario = sitting->match->scenario;
    struct seat_row *const seats =
        ARENA_ARRAY(sitting->job->arena, struct seat_row, scenario->seat_count);
    sitting->seats = (struct seat_rows){seats, scenario->seat_count};
    for (int32_t i = 0; i < scenario->seat_count; i++) {
        const struct seat *const seat = &scenario->seats[i];
        seats[i] =
            (struct seat_row){.name = seat->name,
                              .side = seat->side,
                              .side_name = scenario->sides[seat->side].name,
                              .token_key = job_random(sitting->job, DIGEST_DIGITS),
                              .delegate = NONE};
    }
    for (int32_t i = 0; i < plan->entrant_count; i++) {
        if (!seat_entrant(sitting, &plan->entrants[i], fault)) {
            return false;
        }
    }
    for (int32_t i = 0; i < scenario->seat_count; i++) {
        if (seats[i].address == NULL) {
            return FAIL(fault, "no one plays %s: add %s=ADDRESS, or %s=" BOT_ADDRESS,
                        seats[i].name, seats[i].name, seats[i].name);
        }
    }
    return true;
}

static bool begin_match(struct sitting *sitting, const struct game_plan *plan,
                        struct fault *fault)
{
    struct arena *const arena = sitting->job->arena;
    struct match_terms terms = {.name = plan->name,
                                .revision = REVISION_CURRENT,
                                .seed_chosen = plan->seed != NULL,
                                .sources = plan->sources};
    if (plan->seed != NULL) {
        terms.seed = *plan->seed;
    } else if (!digest_random(&terms.seed, fault)) {
        return false;
    }
    sitting->match = match_begin(arena, &terms, fault);
    return sitting->match != NULL && mission_viable(arena, sitting->match->scenario,
                                                    plan->sources.scenario.name, fault);
}

static const char *usual_forum_format(const struct desk_settings *settings)
{
    static const enum format formats[] = {[FORUM_TEXT] = FORMAT_TEXT,
                                          [FORUM_HTML] = FORMAT_HTML,
                                          [FORUM_MARKDOWN] = FORMAT_MARKDOWN,
                                          [FORUM_BBCODE] = FORMAT_BBCODE};
    return format_name(formats[settings->forum_format]);
}

static struct game_row terms_of(struct sitting *sitting, const struct game_plan *plan)
{
    const struct desk_settings *const settings = sitting->job->settings;
    const struct match *const match = sitting->match;
    return (struct game_row){
        .name = plan->name,
        .title = match->scenario->title,
        .revision = match->terms.revision,
        .seed = match->terms.seed.hex,
        .seed_chosen = match->terms.seed_chosen,
        .forum = plan->forum,
        .forum_format =
            plan->forum_format ? plan->forum_format : usual_forum_format(settings),
        .forum_thread = job_random(sitting->job, THREAD_DIGITS),
        .turn_time = plan->turn_time != 0 ? plan->turn_time : settings->turn_time,
        .ends = plan->ends != 0 ? plan->ends : NEVER};
}

struct sitting *game_found(struct job *job, const struct game_plan *plan,
                           struct fault *fault)
{
    struct sitting *const sitting = ARENA_NEW(job->arena, struct sitting);
    sitting->job = job;
    if (!check_name(job, plan->name, fault) ||
        (plan->forum != NULL && !check_not_own(job, plan->forum, fault)) ||
        !begin_match(sitting, plan, fault)) {
        return NULL;
    }
    sitting->game = terms_of(sitting, plan);
    if (!fill_seats(sitting, plan, fault)) {
        return NULL;
    }
    games_add(job->store, &sitting->game);
    history_add_sources(job->store, sitting->game.id, &plan->sources);
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        seats_add(job->store, sitting->game.id, i, &sitting->seats.items[i]);
    }
    for (int32_t i = 0; i < plan->entrant_count; i++) {
        if (plan->entrants[i].zone != NULL) {
            people_set_zone(job->store, plan->entrants[i].address,
                            plan->entrants[i].zone);
        }
    }
    turns_open(sitting);
    return sitting;
}
