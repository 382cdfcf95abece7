/* What the passing of time leads to: reminders, deadlines, time back and the digest. */
#include "daemon/referee/passes.h"

#include "daemon/home/crash_note.h"
#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/os/service.h"
#include "daemon/referee/club/series.h"
#include "daemon/referee/club/timing.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/host/status.h"
#include "daemon/referee/play/turns.h"
#include "daemon/referee/play/watching.h"
#include "daemon/referee/core/take_back.h"
#include "daemon/store/loose_ends.h"
#include "daemon/store/database/saved_numbers.h"
#include "daemon/store/forums/broken_places.h"
#include "daemon/store/unfetched.h"
#include "rules/base/geometry.h"

/* When the last digest was due, and the time from which the clock was last set back. */
#define SAVED_DIGEST "digest"
#define SAVED_SET_BACK "set-back"

enum {
    PASS_NOTED_EVERY = 10 * MINUTE,
    PASS_WANTED_EVERY = 30 * MINUTE,
    LEAST_TIME_BACK = HOUR,
    MOST_SILENCES = 2,
    CLOCK_SLACK = 5 * MINUTE,
    LONGEST_PUT_OFF = HOUR, /* of a message, in or out */
    UNFETCHED_ALERT_AFTER = 15 * MINUTE,
};

/* The names under which are saved when the last began, or thereabouts, and whether a
 * daemon made it, and so meant to go on. */
struct pass_record {
    const char *began;
    const char *watching;
};

/* A game that needs the fetch counts only the passes in which that was complete. */
static const struct pass_record FETCHES = {"fetched", "watching"};
static const struct pass_record PASSES = {"passed", "passed-watching"};

struct pass {
    int64_t began;
    int64_t last; /* when the one before it did */
    bool after_outage;
    bool is_worth_noting;
};

/* As if the clock had stood still since the last pass. */
static void give_time_back(struct loaded_game *loaded, const struct pass *pass)
{
    const struct transaction *const transaction = loaded->transaction;
    struct game_row *const game = &loaded->game;
    const int64_t left = game->deadline - greater64(pass->last, game->clock_start);
    game->repaid = true;
    game->clock_start = transaction->now;
    clock_allow(loaded, transaction->now + greater64(left, lesser64(LEAST_TIME_BACK,
                                                                    game->turn_time)));
    log_info("%s: the players have time back after an outage", game->name);
    notify_seats(
        loaded, EVERY_SEAT,
        &(struct news){.topic = SAY(&transaction->wording, "desk.topic.deadline"),
                       .text = SAY(&transaction->wording, "desk.outage")});
}

void referee_repay_outage(struct transaction *transaction, struct game_ids games,
                          int64_t since)
{
    const int64_t near = transaction->now + lesser64(transaction->now - since, DAY);
    for (int32_t i = 0; i < games.count; i++) {
        struct transaction part = transaction_part(transaction);
        struct loaded_game *const loaded = loaded_game_open(&part, games.items[i]);
        if (loaded != NULL && loaded->game.deadline < near) {
            give_time_back(loaded, &(struct pass){.last = since});
            loaded_game_save(loaded);
        }
        transaction_part_done(&part);
    }
}

/* Whether some player's channel is one that each pass fetches whole. */
static bool needs_fetch(const struct transaction *transaction, int64_t game)
{
    struct arena *const arena = arena_new();
    const struct seat_rows seats = seats_load(transaction->store, arena, game);
    bool needs = false;
    for (int32_t i = 0; i < seats.count && !needs; i++) {
        needs = !seat_is_bot(&seats.items[i]) &&
                channel_of(transaction->referee, seats.items[i].address)->heard_until ==
                    NULL;
    }
    arena_free(arena);
    return needs;
}

static bool awaits_the_unfetched(const struct loaded_game *loaded)
{
    return unfetched_holds(loaded->transaction->store, loaded->game.id) &&
           needs_fetch(loaded->transaction, loaded->game.id);
}

/* A request to take back a turn runs out before the open turn can. */
static int64_t next_limit(const struct game_row *game)
{
    return game->take_back == TAKE_BACK_ASKED ? game->answer_by : game->deadline;
}

/* Whether some seat's channel has not been read whole since the deadline. */
static bool awaits_a_read(const struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const char *const address = loaded->seats.items[i].address;
        const struct channel *const channel = channel_of(transaction->referee, address);
        if (channel->heard_until != NULL &&
            channel->heard_until(transaction, address) <=
                next_limit(&loaded->game) + transaction->settings->grace) {
            return true;
        }
    }
    return broken_places_hold(transaction->store, loaded->game.id);
}

/* Its clock was started at a time that has not come yet. */
static void take_time_back(struct loaded_game *loaded, const struct pass *pass)
{
    const struct transaction *const transaction = loaded->transaction;
    struct game_row *const game = &loaded->game;
    const int64_t left = game->allowed - greater64(pass->last, game->clock_start);
    game->clock_start = transaction->now;
    game->repaid = false;
    clock_allow(loaded, transaction->now + greater64(left, lesser64(LEAST_TIME_BACK,
                                                                    game->turn_time)));
    if (game->state == GAME_RUNNING) {
        log_info("%s: the deadline follows the clock, which was set back", game->name);
        notify_seats(
            loaded, EVERY_SEAT,
            &(struct news){.topic = SAY(&transaction->wording, "desk.topic.deadline"),
                           .text = SAY(&transaction->wording, "desk.clock-corrected")});
    }
}

/* Brings back all that was timed by a clock that was fast. */
static void follow_clock_back(struct transaction *transaction, const struct pass *pass)
{
    struct store *const store = transaction->store;
    const int64_t future = transaction->now + CLOCK_SLACK;
    const struct game_ids games =
        games_started_after(store, transaction->arena, future);
    for (int32_t i = 0; i < games.count; i++) {
        service_pulse();
        struct transaction part = transaction_part(transaction);
        struct loaded_game *const loaded = loaded_game_open(&part, games.items[i]);
        if (loaded != NULL) {
            take_time_back(loaded, pass);
            loaded_game_save(loaded);
        }
        transaction_part_done(&part);
    }
    inbox_hasten(store, future + LONGEST_PUT_OFF);
    outbox_hasten(store, future + LONGEST_PUT_OFF);
    if (saved_number_get(store, SAVED_DIGEST) > future) {
        saved_number_set(store, SAVED_DIGEST, transaction->now);
    }
    if (pass->last > future) {
        saved_number_set(store, SAVED_SET_BACK, pass->last);
    }
}

static uint32_t awaited_and_heard_below(const struct loaded_game *loaded,
                                        enum heard heard)
{
    uint32_t seats = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        seats |= loaded->seats.items[i].heard < heard ? seat_bit(i) : 0;
    }
    return seats & loaded_game_awaited(loaded);
}

/* Between single passes no outage can be seen, so a deadline that is found long past
 * stands for one: once a turn, and only if someone has no sound orders in. */
static bool was_missed(const struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    return !loaded->game.repaid &&
           transaction->now - (loaded->game.deadline + transaction->settings->grace) >
               SHORTEST_OUTAGE &&
           awaited_and_heard_below(loaded, HEARD_CLEARLY) != 0;
}

static void pass_deadline(struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    /* A cut is a right and no duty, so to miss one is not to fall silent. */
    const uint32_t silent =
        loaded->game.sealed != NULL ? 0 : awaited_and_heard_below(loaded, HEARD_MUDDLE);
    struct fault fault;
    if (!turns_close(loaded, CLOSING_DEADLINE, &fault)) {
        halt_for_fault(loaded, &fault);
        return;
    }
    uint32_t gone = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (seats_include(silent, i) &&
            ++loaded->seats.items[i].silences >= MOST_SILENCES) {
            gone |= seat_bit(i);
        }
    }
    if (gone != 0 && !series_punish_silence(loaded, gone)) {
        const char *const names = loaded_game_seat_names(loaded, gone);
        halt_game(loaded, SAY(wording, "desk.cause.silence", "seats", names),
                  EVERY_SEAT, SAY(wording, "desk.paused.silence", "seats", names));
    }
}

/* NULL if the seat has none. */
static const struct document *open_questions(const struct loaded_game *loaded,
                                             int32_t seat)
{
    const struct transaction *const transaction = loaded->transaction;
    const struct questions open =
        questions_load(transaction->store, transaction->arena, loaded->game.id, seat);
    struct document *const list = document_new(transaction->arena);
    for (int32_t i = 0; i < open.count; i++) {
        document_item(list, SAY(&transaction->wording, "desk.reminder.open"))->quote =
            open.items[i].typed;
    }
    return open.count > 0 ? list : NULL;
}

static void remind(struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const uint32_t silent = awaited_and_heard_below(loaded, HEARD_MUDDLE);
    const bool is_sealed = loaded->game.sealed != NULL;
    loaded->game.reminded = loaded->game.deadline;
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        const char *const key = seats_include(silent, seat) ? "desk.reminder.silent"
                                                            : "desk.reminder.not-ready";
        if (seats_include(loaded_game_awaited(loaded), seat)) {
            notify_seat(
                loaded, seat,
                &(struct news){.topic = SAY(wording, "desk.topic.reminder"),
                               .text = SAY(wording, is_sealed ? "cut.reminder" : key),
                               .more = open_questions(loaded, seat),
                               .purpose = FOR_REMINDER});
        }
    }
    if (!is_sealed) {
        watching_remind(loaded);
    }
}

static void attend(struct loaded_game *loaded, const struct pass *pass)
{
    const struct transaction *const transaction = loaded->transaction;
    struct game_row *const game = &loaded->game;
    clock_schedule(loaded);
    if (game->due == NEVER || game->take_back == TAKE_BACK_ALLOWED) {
        return;
    }
    /* Strictly after, so that an extension in the deadline's own second wins. */
    const bool passed = next_limit(game) + transaction->settings->grace < pass->began;
    if (passed && !pass->after_outage &&
        (awaits_the_unfetched(loaded) || awaits_a_read(loaded))) {
        return;
    }
    if (passed && !pass->after_outage && game->take_back == TAKE_BACK_ASKED) {
        take_back_lapse(loaded);
    } else if (pass->after_outage || (passed && was_missed(loaded))) {
        give_time_back(loaded, pass);
    } else if (passed) {
        pass_deadline(loaded);
    } else if (clock_reminder_is_due(loaded)) {
        remind(loaded);
    } else if (transaction->now >= game->deadline) {
        game->reminded = game->deadline;
    }
}

/* Each game has a transaction of its own, and is looked at afresh inside it. */
static bool attend_game(struct referee *referee, int64_t game, const struct pass *pass,
                        struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    struct loaded_game *const loaded = loaded_game_open(&transaction, game);
    /* Its mail is answered first. */
    if (loaded != NULL &&
        (pass->after_outage ||
         !inbox_has_waiting_for(transaction.store, game, transaction.now))) {
        crash_note_begin((struct work){WORK_PLAYING, game});
        attend(loaded, pass);
        crash_note_end();
        loaded_game_save(loaded);
        series_attend(&transaction);
    }
    return transaction_commit(&transaction, fault);
}

static int64_t digest_due(struct transaction *transaction)
{
    const struct referee_settings *const settings = transaction->settings;
    return settings->host_address == NULL || settings->digest == 0
               ? NEVER
               : saved_number_get(transaction->store, SAVED_DIGEST) + settings->digest;
}

static void tell_of_unfetched(struct transaction *transaction)
{
    const struct wording *const wording = &transaction->wording;
    int32_t count = 0;
    const struct unfetched *const mails =
        unfetched_take_untold(transaction->store, transaction->arena,
                              transaction->now - UNFETCHED_ALERT_AFTER, &count);
    /* One alert stands for all that a server withholds at once. */
    if (count > 0) {
        alert_host(transaction, SAY(wording, "desk.topic.unfetched"),
                   SAY(wording, "desk.alert.unfetched", "mailbox", mails[0].mailbox,
                       "uid", string_format(transaction->arena, "%u", mails[0].uid)));
    }
}

static struct pass pass_since(const struct transaction *transaction,
                              const struct pass_record *record, int64_t began)
{
    struct store *const store = transaction->store;
    const int64_t last = saved_number_get(store, record->began);
    const int64_t gap = began - last;
    const bool watched = saved_number_get(store, record->watching) != 0;
    /* If it was the step back that was wrong, this is the step that undoes it. */
    const int64_t set_back = saved_number_get(store, SAVED_SET_BACK);
    const bool restored = last < set_back && set_back <= began;
    return (struct pass){.began = began,
                         .last = last,
                         .after_outage = (watched || restored) && gap > SHORTEST_OUTAGE,
                         .is_worth_noting = gap < 0 || gap >= PASS_NOTED_EVERY ||
                                            watched != transaction->referee->watching};
}

/* After an outage, a game whose deadline it has brought near is due too. */
static int64_t reach_of(const struct pass *pass)
{
    return pass->began +
           (pass->after_outage ? lesser64(pass->began - pass->last, DAY) : 0);
}

static void note_pass(struct transaction *transaction, const struct pass_record *record,
                      int64_t began)
{
    saved_number_set(transaction->store, record->began, began);
    saved_number_set(transaction->store, record->watching,
                     transaction->referee->watching);
}

static void close_fetch(struct transaction *transaction, const struct pass *fetch)
{
    follow_clock_back(transaction, fetch);
    tell_of_unfetched(transaction);
    note_pass(transaction, &FETCHES, fetch->began);
    if (digest_due(transaction) <= transaction->now) {
        if (saved_number_get(transaction->store, SAVED_DIGEST) != 0) {
            status_send_digest(transaction);
        }
        saved_number_set(transaction->store, SAVED_DIGEST, transaction->now);
    }
}

/* `fetch` is NULL if that failed. */
static bool close_pass(struct referee *referee, int64_t began, const struct pass *fetch,
                       struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    note_pass(&transaction, &PASSES, began);
    if (fetch != NULL) {
        close_fetch(&transaction, fetch);
    }
    return transaction_commit(&transaction, fault);
}

/* Those that are due before that time, and do or do not need the fetch. */
static struct game_ids games_due(const struct transaction *transaction,
                                 struct arena *arena, int64_t time, bool needing_fetch)
{
    const struct game_ids all = games_due_before(transaction->store, arena, time);
    struct game_ids kept = {all.items, 0};
    for (int32_t i = 0; i < all.count; i++) {
        if (needs_fetch(transaction, all.items[i]) == needing_fetch) {
            kept.items[kept.count++] = all.items[i];
        }
    }
    return kept;
}

static bool attend_games(struct referee *referee, struct game_ids games,
                         const struct pass *pass, struct fault *fault)
{
    bool done = true;
    for (int32_t i = 0; done && i < games.count && !service_stopping(); i++) {
        service_pulse();
        done = attend_game(referee, games.items[i], pass, fault);
    }
    return done;
}

bool referee_fire(struct referee *referee, int64_t began, bool fetched,
                  struct fault *fault)
{
    struct arena *const arena = arena_new();
    struct transaction transaction = transaction_begin(referee, ACCESS_READ);
    const struct pass pass = pass_since(&transaction, &PASSES, began);
    const struct pass fetch = pass_since(&transaction, &FETCHES, began);
    const struct game_ids others =
        games_due(&transaction, arena, reach_of(&pass), false);
    const struct game_ids fetched_for =
        fetched ? games_due(&transaction, arena, reach_of(&fetch), true)
                : (struct game_ids){0};
    const bool worth_noting =
        pass.is_worth_noting ||
        (fetched &&
         (fetch.is_worth_noting || digest_due(&transaction) <= transaction.now));
    const bool done = transaction_commit(&transaction, fault) &&
                      attend_games(referee, fetched_for, &fetch, fault) &&
                      attend_games(referee, others, &pass, fault) &&
                      series_fire_due(referee, began, fetched, fault) &&
                      (!worth_noting || service_stopping() ||
                       close_pass(referee, began, fetched ? &fetch : NULL, fault));
    arena_free(arena);
    return done;
}

void referee_keep_watch(struct referee *referee)
{
    referee->watching = true;
}

/* A game that awaits a read is left out, since the read will bring a pass. */
static int64_t first_game_due(struct transaction *transaction, bool fetched)
{
    const int64_t now = transaction->now;
    const struct game_ids late =
        fetched ? games_due_before(transaction->store, transaction->arena, now)
                : games_due(transaction, transaction->arena, now, false);
    for (int32_t i = 0; i < late.count; i++) {
        const struct loaded_game *const loaded =
            loaded_game_open(transaction, late.items[i]);
        if (loaded != NULL &&
            (loaded->game.due < next_limit(&loaded->game) || !awaits_a_read(loaded))) {
            return loaded->game.due;
        }
    }
    return games_first_due(transaction->store, now);
}

bool referee_next_due(struct referee *referee, bool fetched, int64_t *due,
                      struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_READ);
    int64_t game = first_game_due(&transaction, fetched);
    const int64_t withheld = unfetched_latest(transaction.store);
    if (fetched && withheld != NEVER) {
        /* It is asked for less and less often, and may be holding a deadline. */
        const int64_t again =
            transaction.now +
            lesser64(greater64(transaction.now - withheld, 1), MINUTE);
        game = game < transaction.now - 1 ? again : lesser64(game, again);
    }
    *due = lesser64(game == NEVER ? NEVER : game + 1,
                    lesser64(inbox_first_due(transaction.store),
                             fetched ? digest_due(&transaction) : NEVER));
    *due = lesser64(*due, series_next_due(&transaction, fetched));
    if (referee->watching) {
        const char *const last = fetched ? FETCHES.began : PASSES.began;
        *due = lesser64(*due,
                        saved_number_get(transaction.store, last) + PASS_WANTED_EVERY);
    }
    if (games_next_unsettled(transaction.store, transaction.now) != 0) {
        *due = transaction.now;
    }
    return transaction_commit(&transaction, fault);
}
