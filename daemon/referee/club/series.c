#include "daemon/referee/club/series.h"

#include <string.h>
#include <strings.h>

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/os/service.h"
#include "daemon/referee/club/letters.h"
#include "daemon/referee/play/turns.h"
#include "daemon/referee/play/watching.h"
#include "daemon/store/history.h"
#include "daemon/wording/plain.h"
#include "parser/text/spelling.h"
#include "rules/base/revision.h"

enum {
    LONGEST_SERIES_NAME = 24, /* which leaves room for those of its games */
    LONGEST_MEMBER_NAME = 64,
    TRIED_AGAIN_AFTER = 10 * MINUTE
};

static bool is_bot(const struct series_member *member)
{
    return string_equals(member->address, BOT_ADDRESS);
}

int32_t series_find_member(const struct loaded_series *series, const char *written)
{
    struct arena *const arena = series->transaction->arena;
    const char *const folded = spelling_fold(arena, written);
    for (int32_t i = 0; i < series->members.count; i++) {
        const struct series_member *const member = &series->members.items[i];
        if (strcasecmp(member->address, written) == 0 ||
            string_equals(spelling_fold(arena, member->name), folded)) {
            return i;
        }
    }
    return NONE;
}

/* What other players are told of the address, with a number if that is taken. */
static const char *usual_name(const struct loaded_series *series,
                              const struct series_member *member)
{
    const struct transaction *const transaction = series->transaction;
    const char *const plain = channel_player_name(transaction, member->address);
    const char *name = plain;
    for (int32_t number = 2; series_find_member(series, name) != NONE; number++) {
        name = string_format(transaction->arena, "%s-%d", plain, number);
    }
    return name;
}

static bool add_member(struct loaded_series *series, struct series_member member,
                       struct fault *fault)
{
    struct transaction *const transaction = series->transaction;
    if (!player_address_check(transaction, series_as_game(series->row.id),
                              member.address, fault)) {
        return false;
    }
    if (!is_bot(&member) && series_find_member(series, member.address) != NONE) {
        return FAIL(fault, "%s is given twice", member.address);
    }
    if (watchers_find(transaction->store, transaction->arena,
                      series_as_game(series->row.id), member.address) != NULL) {
        return FAIL(fault, "%s cannot both play and watch", member.address);
    }
    if (member.name == NULL) {
        member.name = usual_name(series, &member);
    } else if (strchr(member.name, '@') != NULL ||
               strlen(member.name) > LONGEST_MEMBER_NAME) {
        return FAIL(fault,
                    "\"%s\" cannot be a player's public name: use up to %d "
                    "characters, and no @",
                    member.name, LONGEST_MEMBER_NAME);
    } else if (series_find_member(series, member.name) != NONE) {
        return FAIL(fault, "two players are called %s", member.name);
    }
    member.name = plain_line(transaction->arena, member.name);
    *ARENA_PUSH(transaction->arena, series->members.items, series->members.count) =
        member;
    return true;
}

static bool add_watchers(struct loaded_series *series, const struct series_plan *plan,
                         struct fault *fault)
{
    const struct watcher_rows watchers = watching_with_usual(
        series->transaction, plan->watchers, plan->has_own_webhooks);
    for (int32_t i = 0; i < watchers.count; i++) {
        struct watcher_row *const watcher = &watchers.items[i];
        watcher->game = series_as_game(series->row.id);
        if (!watching_resolve(series->transaction, watcher, fault) ||
            !watching_store(series->transaction, watcher, series->row.name, fault)) {
            return false;
        }
    }
    return true;
}

static bool mark_host(struct loaded_series *series, const char *written,
                      struct fault *fault)
{
    const char *const address = series->transaction->settings->host_address;
    if (written == NULL) {
        if (address != NULL && series_find_member(series, address) != NONE) {
            log_warning("%s is the host's address, and a host can foresee the dice; "
                        "with --host-plays %s, the other side cuts them",
                        address, address);
        }
        return true;
    }
    const int32_t host = series_find_member(series, written);
    if (host == NONE || is_bot(&series->members.items[host])) {
        return FAIL(fault,
                    "--host-plays names \"%s\", who is not one of the people playing",
                    written);
    }
    series->members.items[host].is_host = true;
    return true;
}

struct loaded_series *series_found(struct transaction *transaction,
                                   const struct series_plan *plan, struct fault *fault)
{
    if (!name_check(plan->name, plan->kind->name, LONGEST_SERIES_NAME, fault)) {
        return NULL;
    }
    const struct loaded_series *const namesake =
        loaded_series_open(transaction, series_named(transaction->store, plan->name));
    if (namesake != NULL) {
        fault_set(fault, "there is already a %s called %s", namesake->row.kind,
                  namesake->row.name);
        return NULL;
    }
    if (plan->members.count > MOST_MEMBERS) {
        fault_set(fault, "a %s has at most %d players, not %d", plan->kind->name,
                  MOST_MEMBERS, plan->members.count);
        return NULL;
    }
    struct loaded_series *const series =
        ARENA_NEW(transaction->arena, struct loaded_series);
    *series = (struct loaded_series){
        .transaction = transaction,
        .row = {.name = plan->name,
                .kind = plan->kind->name,
                .revision = REVISION_CURRENT,
                .turn_time = plan->turn_time,
                .page = plan->page,
                .token_key = transaction_random(transaction, DIGEST_DIGITS),
                .due = NEVER},
        .kind = plan->kind};
    series_add(transaction->store, &series->row);
    bool added = add_watchers(series, plan, fault);
    for (int32_t i = 0; added && i < plan->members.count; i++) {
        added = add_member(series, plan->members.items[i], fault);
    }
    added = added && mark_host(series, plan->host_plays, fault);
    loaded_series_save(series);
    return added ? series : NULL;
}

struct loaded_series *loaded_series_open(struct transaction *transaction, int64_t id)
{
    struct loaded_series *const series =
        ARENA_NEW(transaction->arena, struct loaded_series);
    series->transaction = transaction;
    if (!series_load(transaction->store, transaction->arena, id, &series->row)) {
        return NULL;
    }
    series->members = series_members_of(transaction->store, transaction->arena, id);
    for (const struct series_kind *const *kind = series_kinds; *kind != NULL; kind++) {
        if (string_equals((*kind)->name, series->row.kind)) {
            series->kind = *kind;
            return series;
        }
    }
    struct fault fault;
    fault_set(&fault, "the database is damaged: %s is of no known kind",
              series->row.name);
    store_fail(transaction->store, &fault);
    return NULL;
}

struct loaded_series *loaded_series_named(struct transaction *transaction,
                                          const char *name, struct fault *fault)
{
    struct loaded_series *const series =
        loaded_series_open(transaction, series_named(transaction->store, name));
    if (series == NULL) {
        fault_set(fault,
                  "there is no league or campaign \"%s\"; fieldpost status lists "
                  "them",
                  name);
    }
    return series;
}

void loaded_series_save(const struct loaded_series *series)
{
    series_save(series->transaction->store, &series->row, series->members);
}

static const char *free_name(const struct loaded_series *series, const char *ending)
{
    const struct transaction *const transaction = series->transaction;
    const char *const plain =
        string_format(transaction->arena, "%s-%s", series->row.name, ending);
    const char *name = plain;
    for (int32_t number = 2; games_named(transaction->store, name) != 0; number++) {
        name = string_format(transaction->arena, "%s.%d", plain, number);
    }
    return name;
}

/* As the host gave them, since each game resolves its own. */
static struct watcher_rows watchers_to_pass_on(const struct loaded_series *series)
{
    const struct transaction *const transaction = series->transaction;
    const struct watcher_rows watchers = watchers_of(
        transaction->store, transaction->arena, series_as_game(series->row.id));
    for (int32_t i = 0; i < watchers.count; i++) {
        struct watcher_row *const watcher = &watchers.items[i];
        watcher->state = NULL;
        if (watcher->kind == WATCHER_WEBHOOK) {
            watcher->address = string_format(transaction->arena, "%s:%s",
                                             watcher->format, watcher->secret);
        }
    }
    return watchers;
}

/* NULL unless the host plays in the game, against a person. */
static const char *seat_to_cut(const struct loaded_series *series,
                               const struct game_plan *plan)
{
    struct arena *const arena = series->transaction->arena;
    const char *seat = NULL;
    for (int32_t i = plan->entrant_count - 1; i >= 0; i--) {
        const int32_t member = series_find_member(series, plan->entrants[i].address);
        seat = member != NONE && series->members.items[member].is_host
                   ? plan->entrants[i].seat
                   : seat;
    }
    struct fault unused;
    const struct scenario *const scenario =
        seat != NULL ? scenario_read(arena, &plan->sources, &unused) : NULL;
    const int32_t own =
        scenario != NULL ? scenario_seat_named(arena, scenario, seat) : NONE;
    for (int32_t i = 0; own != NONE && i < plan->entrant_count; i++) {
        const int32_t other =
            scenario_seat_named(arena, scenario, plan->entrants[i].seat);
        if (other != NONE && scenario->seats[other].side != scenario->seats[own].side &&
            !string_equals(plan->entrants[i].address, BOT_ADDRESS)) {
            return seat;
        }
    }
    return NULL;
}

int64_t series_start_game(struct loaded_series *series, struct game_plan plan,
                          struct fault *fault)
{
    plan.name = free_name(series, plan.name);
    plan.turn_time = series->row.turn_time;
    plan.watchers = watchers_to_pass_on(series);
    plan.has_own_webhooks = true;
    plan.host_plays = seat_to_cut(series, &plan);
    service_pulse();
    struct transaction part = transaction_part(series->transaction);
    struct loaded_game *const loaded = game_found(&part, &plan, fault);
    const int64_t game = loaded != NULL ? loaded->game.id : 0;
    if (loaded != NULL) {
        loaded_game_save(loaded);
        series_add_game(part.store, series->row.id, series->row.round, game);
    }
    transaction_part_done(&part);
    return game;
}

/* The ledger shows a resignation, and that the players themselves did not send it. */
void series_forfeit(struct loaded_game *loaded, uint32_t seats, const char *why)
{
    const struct wording *const wording = &loaded->transaction->wording;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (seats_include(seats, i)) {
            loaded->seats.items[i].resignation = RESIGNATION_MADE;
            history_add_act(loaded->transaction->store, loaded->game.id,
                            (struct host_act){.turn = loaded->game.turn + 1,
                                              .what = "forfeit",
                                              .seat = loaded->seats.items[i].name});
        }
    }
    loaded->game.state = GAME_RUNNING;
    loaded->game.pause_cause = NULL;
    struct fault fault;
    if (!turns_close(loaded, CLOSING_READY, &fault)) {
        halt_for_fault(loaded, &fault);
    }
    notify_seats(loaded, EVERY_SEAT,
                 &(struct news){.topic = SAY(wording, "series.topic.forfeit"),
                                .text = SAY(wording, why, "seats",
                                            loaded_game_seat_names(loaded, seats))});
    loaded_game_save(loaded);
}

bool series_punish_silence(struct loaded_game *loaded, uint32_t seats)
{
    struct transaction *const transaction = loaded->transaction;
    const struct loaded_series *const series = loaded_series_open(
        transaction, series_of_game(transaction->store, loaded->game.id));
    if (series == NULL || !series->kind->forfeits_silence ||
        game_is_over(&loaded->game)) {
        return false;
    }
    uint32_t side = loaded_game_side(loaded, 0);
    side = (side & seats) != 0 ? side : loaded_game_side(loaded, 1);
    series_forfeit(loaded, side, "series.forfeit.silence");
    return true;
}

bool series_may_withdraw(const struct loaded_series *series, int32_t member,
                         struct fault *fault)
{
    const struct series_member *const leaver = &series->members.items[member];
    const char *const refusal = !series->kind->allows_withdrawal ? "series.binding"
                                : series->row.is_over            ? "series.over"
                                : leaver->has_withdrawn          ? "series.has-left"
                                                                 : NULL;
    return refusal == NULL || FAIL(fault, "%s",
                                   SAY(&series->transaction->wording, refusal, "series",
                                       series->row.name, "name", leaver->name));
}

void series_withdraw(struct loaded_series *series, int32_t member, const char *answers)
{
    const struct wording *const wording = &series->transaction->wording;
    struct series_member *const leaver = &series->members.items[member];
    leaver->has_withdrawn = true;
    series->row.stirred = true;
    log_info("%s: %s has withdrawn", series->row.name, leaver->address);
    series_tell(series, member,
                (struct news){.topic = SAY(wording, "series.topic.withdrawn"),
                              .text = SAY(wording, "series.withdrawn", "series",
                                          series->row.name),
                              .answers = answers});
}

/* Its own forfeits stir it too, but it has seen to those, so it is saved afterwards. */
static bool advance(struct loaded_series *series, bool is_due, struct fault *fault)
{
    series->row.stirred = false;
    series->row.fault = NULL;
    series->row.due = is_due ? NEVER : series->row.due;
    if (!series->row.is_over && !series->kind->advance(series, is_due, fault)) {
        return false;
    }
    series->row.due = series->row.is_over ? NEVER : series->row.due;
    loaded_series_save(series);
    return true;
}

bool series_begin(struct loaded_series *series, struct fault *fault)
{
    /* Stirred again, so that the command plays what games the opponent can begin. */
    const bool begun = advance(series, false, fault);
    series->row.stirred = true;
    loaded_series_save(series);
    return begun;
}

/* The game that ended must stay ended, whatever is wrong with the next. */
static void advance_or_wait(struct loaded_series *series, bool is_due)
{
    struct transaction *const transaction = series->transaction;
    const struct wording *const wording = &transaction->wording;
    struct series_row before = series->row;
    struct fault fault;
    store_script(transaction->store, "SAVEPOINT series");
    if (advance(series, is_due, &fault)) {
        store_script(transaction->store, "RELEASE series");
        return;
    }
    store_script(transaction->store, "ROLLBACK TO series; RELEASE series");
    if (before.fault == NULL || !string_equals(before.fault, fault.message)) {
        alert_host(transaction,
                   SAY(wording, "series.topic.stuck", "series", before.name),
                   SAY(wording, "series.alert.stuck", "series", before.name, "cause",
                       fault.message));
    }
    before.fault = fault.message;
    before.stirred = false;
    /* A time that its kind is waiting for must not come early. */
    if (is_due || before.due == NEVER) {
        before.due = transaction->now + TRIED_AGAIN_AFTER;
    }
    series_save(transaction->store, &before, (struct series_members){0});
}

bool series_attend(struct transaction *transaction)
{
    bool attended = false;
    for (int64_t id; (id = series_next_stirred(transaction->store)) != 0;) {
        struct transaction part = transaction_part(transaction);
        struct loaded_series *const series = loaded_series_open(&part, id);
        if (series != NULL) {
            advance_or_wait(series, false);
        }
        transaction_part_done(&part);
        attended = true;
    }
    return attended;
}

void series_fire(struct loaded_series *series)
{
    advance_or_wait(series, true);
}
