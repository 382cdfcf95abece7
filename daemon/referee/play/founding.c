#include "daemon/referee/play/founding.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "daemon/config/library.h"
#include "daemon/os/log.h"
#include "daemon/referee/play/turns.h"
#include "daemon/referee/play/watching.h"
#include "daemon/store/club/address_changes.h"
#include "daemon/store/history.h"
#include "daemon/store/people.h"

#define NAME_CHARACTERS                                                                \
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_."

enum { LONGEST_NAME = 40 };

bool name_check(const char *name, const char *what, size_t longest, struct fault *fault)
{
    return (isalnum((unsigned char)*name) &&
            name[strspn(name, NAME_CHARACTERS)] == '\0' && strlen(name) <= longest) ||
           FAIL(fault,
                "\"%s\" cannot name a %s: use up to %zu letters, digits, hyphens, "
                "underscores and dots, starting with a letter or digit",
                name, what, longest);
}

static bool check_name(struct transaction *transaction, const char *name,
                       struct fault *fault)
{
    return name_check(name, "game", LONGEST_NAME, fault) &&
           (games_named(transaction->store, name) == 0 ||
            FAIL(fault, "there is already a game called %s", name));
}

void plan_give_side(struct arena *arena, struct game_plan *plan,
                    const struct scenario *scenario, int32_t side, const char *address)
{
    const int32_t first = scenario->sides[side].first_seat;
    for (int32_t i = 0; i < scenario->seat_count; i++) {
        const bool commands = i == first || string_equals(address, BOT_ADDRESS);
        if (scenario->seats[i].side == side) {
            *ARENA_PUSH(arena, plan->entrants, plan->entrant_count) = (struct entrant){
                .seat = scenario->seats[i].name,
                .address = address,
                .delegate = commands ? NULL : scenario->seats[first].name};
        }
    }
}

bool player_address_check(const struct transaction *transaction, int64_t game,
                          const char *address, struct fault *fault)
{
    if (string_equals(address, BOT_ADDRESS)) {
        return true;
    }
    const struct watcher_row *const watcher =
        watchers_find(transaction->store, transaction->arena, game, address);
    if (watcher != NULL && watcher->kind != WATCHER_PERSON) {
        return FAIL(fault, "%s is the forum, where a player's secrets must not go",
                    address);
    }
    const struct channel *const channel = channel_of(transaction->referee, address);
    return (channel->check_player != NULL
                ? channel->check_player(transaction, address, fault)
                : channel->check_address(address, fault)) &&
           (strcasecmp(address, transaction->settings->address) != 0 ||
            FAIL(fault, "%s is the referee's own address", address));
}

static bool seat_entrant(struct loaded_game *loaded, const struct entrant *entrant,
                         struct fault *fault)
{
    int32_t number = NONE;
    if (!loaded_game_find_seat(loaded, entrant->seat, &number, fault) ||
        !player_address_check(loaded->transaction, loaded->game.id, entrant->address,
                              fault)) {
        return false;
    }
    struct seat_row *const seat = &loaded->seats.items[number];
    if (seat->address != NULL) {
        return FAIL(fault, "the seat %s is given twice", seat->name);
    }
    seat->address = entrant->address;
    const char *const moved = address_moved_to(
        loaded->transaction->store, loaded->transaction->arena, seat->address);
    if (moved != NULL) {
        log_warning(
            "%s has changed address to %s; \"fieldpost replace-player\" moves the seat",
            seat->address, moved);
    }
    return entrant->delegate == NULL ||
           loaded_game_find_seat(loaded, entrant->delegate, &seat->delegate, fault);
}

static bool fill_seats(struct loaded_game *loaded, const struct game_plan *plan,
                       struct fault *fault)
{
    const struct scenario *const scenario = loaded->match->scenario;
    struct seat_row *const seats =
        ARENA_ARRAY(loaded->transaction->arena, struct seat_row, scenario->seat_count);
    loaded->seats = (struct seat_rows){seats, scenario->seat_count};
    for (int32_t i = 0; i < scenario->seat_count; i++) {
        const struct seat *const seat = &scenario->seats[i];
        seats[i] = (struct seat_row){
            .name = seat->name,
            .side = seat->side,
            .side_name = scenario->sides[seat->side].name,
            .token_key = transaction_random(loaded->transaction, DIGEST_DIGITS),
            .link_salt = "",
            .delegate = NONE};
    }
    for (int32_t i = 0; i < plan->entrant_count; i++) {
        if (!seat_entrant(loaded, &plan->entrants[i], fault)) {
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

static bool begin_match(struct loaded_game *loaded, const struct game_plan *plan,
                        struct fault *fault)
{
    struct arena *const arena = loaded->transaction->arena;
    struct match_terms terms = {.name = plan->name,
                                .seed_chosen = plan->seed != NULL,
                                .sources = plan->sources};
    if (plan->seed != NULL) {
        terms.seed = *plan->seed;
    } else if (!digest_random(&terms.seed, fault)) {
        return false;
    }
    const struct scenario *const scenario = library_check(arena, &plan->sources, fault);
    if (scenario == NULL) {
        return false;
    }
    if (plan->host_plays != NULL) {
        /* One that names no seat is refused once the seats can be listed. */
        const int32_t seat = scenario_seat_named(arena, scenario, plan->host_plays);
        terms.host_plays = seat != NONE ? scenario->seats[seat].name : plan->host_plays;
    }
    loaded->match = match_begin(arena, &terms, fault);
    return loaded->match != NULL;
}

static struct game_row terms_of(struct loaded_game *loaded,
                                const struct game_plan *plan)
{
    const struct referee_settings *const settings = loaded->transaction->settings;
    const struct match *const match = loaded->match;
    return (struct game_row){.name = plan->name,
                             .title = match->scenario->title,
                             .revision = match->scenario->revision,
                             .seed = match->terms.seed.hex,
                             .seed_chosen = match->terms.seed_chosen,
                             .host_plays = match->terms.host_plays,
                             .turn_time = plan->turn_time != 0 ? plan->turn_time
                                                               : settings->turn_time,
                             .ends = plan->ends != 0 ? plan->ends : NEVER};
}

bool game_could_be_cut(const struct loaded_game *loaded, int32_t host_seat)
{
    const struct seat_row *const seats = loaded->seats.items;
    bool has_cutter = false;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        has_cutter |= seats[i].side != seats[host_seat].side && !seat_is_bot(&seats[i]);
    }
    return has_cutter;
}

static bool check_host_seat(const struct loaded_game *loaded, struct fault *fault)
{
    int32_t seat = NONE;
    return loaded->game.host_plays == NULL ||
           (loaded_game_find_seat(loaded, loaded->game.host_plays, &seat, fault) &&
            (game_could_be_cut(loaded, seat) ||
             FAIL(fault,
                  "--host-plays needs a person on the other side, to cut the dice")));
}

static bool add_watchers(struct loaded_game *loaded, const struct game_plan *plan,
                         struct fault *fault)
{
    const struct watcher_rows watchers = watching_with_usual(
        loaded->transaction, plan->watchers, plan->has_own_webhooks);
    bool added = true;
    for (int32_t i = 0; added && i < watchers.count; i++) {
        added = watching_add(loaded, &watchers.items[i], fault);
    }
    return added;
}

struct loaded_game *game_found(struct transaction *transaction,
                               const struct game_plan *plan, struct fault *fault)
{
    struct loaded_game *const loaded =
        ARENA_NEW(transaction->arena, struct loaded_game);
    loaded->transaction = transaction;
    if (!check_name(transaction, plan->name, fault) ||
        !begin_match(loaded, plan, fault)) {
        return NULL;
    }
    loaded->game = terms_of(loaded, plan);
    if (!fill_seats(loaded, plan, fault) || !check_host_seat(loaded, fault)) {
        return NULL;
    }
    games_add(transaction->store, &loaded->game);
    if (!add_watchers(loaded, plan, fault)) {
        return NULL;
    }
    history_add_sources(transaction->store, loaded->game.id, &plan->sources);
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        seats_add(transaction->store, loaded->game.id, i, &loaded->seats.items[i]);
    }
    for (int32_t i = 0; i < plan->entrant_count; i++) {
        if (plan->entrants[i].zone != NULL) {
            people_set_zone(transaction->store, plan->entrants[i].address,
                            plan->entrants[i].zone);
        }
    }
    turns_open(loaded);
    return loaded;
}
