#include "daemon/referee/host/host_actions.h"

#include <strings.h>

#include "daemon/os/log.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/play/founding.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/referee/play/turns.h"
#include "daemon/report/sections/story.h"
#include "daemon/store/history.h"
#include "daemon/store/loose_ends.h"
#include "daemon/store/people.h"
#include "daemon/store/submissions.h"

static void record(const struct loaded_game *loaded, const char *what, const char *seat)
{
    history_add_act(
        loaded->transaction->store, loaded->game.id,
        (struct host_act){.turn = loaded->game.turn + 1, .what = what, .seat = seat});
}

bool host_check_open(const struct loaded_game *loaded, struct fault *fault)
{
    return !game_is_over(&loaded->game) || FAIL(fault, "%s is over", loaded->game.name);
}

bool host_pause(struct loaded_game *loaded, struct fault *fault)
{
    const struct wording *const wording = &loaded->transaction->wording;
    if (!host_check_open(loaded, fault)) {
        return false;
    }
    if (loaded->game.state == GAME_PAUSED) {
        return FAIL(fault, "%s is already paused", loaded->game.name);
    }
    record(loaded, "pause", NULL);
    pause_game(loaded, SAY(wording, "desk.cause.host"), EVERY_SEAT,
               SAY(wording, "desk.paused.host"));
    return true;
}

bool host_resume(struct loaded_game *loaded, struct fault *fault)
{
    struct transaction *const transaction = loaded->transaction;
    if (!host_check_open(loaded, fault) || !loaded_game_replay(loaded, fault)) {
        return false;
    }
    if (loaded->game.state != GAME_PAUSED) {
        return FAIL(fault, "%s is not paused", loaded->game.name);
    }
    record(loaded, "resume", NULL);
    loaded->game.state = GAME_RUNNING;
    loaded->game.pause_cause = NULL;
    loaded->game.crashed = false;
    loaded->game.unsettled = true;
    clock_renew(loaded);
    const struct resending why = {
        .preface = reporting_preface(transaction, TONE_GOOD,
                                     SAY(&transaction->wording, "desk.resumed")),
        .starts_clock = true};
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        loaded->seats.items[seat].silences = 0;
        resend_report(loaded, seat, &why);
    }
    return true;
}

bool host_extend(struct loaded_game *loaded, int64_t time, struct fault *fault)
{
    const struct transaction *const transaction = loaded->transaction;
    const struct game_row *const game = &loaded->game;
    if (!host_check_open(loaded, fault)) {
        return false;
    }
    if (game->state == GAME_PAUSED) {
        return FAIL(fault, "%s is paused, so it has no deadline to extend", game->name);
    }
    record(loaded, "extend", NULL);
    clock_allow(loaded, (game->deadline > transaction->now ? game->deadline
                                                           : transaction->now) +
                            (time != 0 ? time : game->turn_time));
    notify_seats(
        loaded, EVERY_SEAT,
        &(struct news){.topic = SAY(&transaction->wording, "desk.topic.deadline"),
                       .text = SAY(&transaction->wording, "desk.extended")});
    return true;
}

static void change_hands(struct loaded_game *loaded, int32_t number,
                         const char *address)
{
    struct transaction *const transaction = loaded->transaction;
    struct seat_row *const seat = &loaded->seats.items[number];
    if (strcasecmp(seat->address, address) == 0) {
        people_drop_aliases(transaction->store, address);
    }
    /* The pending orders stay, as the last receipt promised, until they are changed. */
    *seat =
        (struct seat_row){.name = seat->name,
                          .side = seat->side,
                          .side_name = seat->side_name,
                          .address = address,
                          .token_key = transaction_random(transaction, DIGEST_DIGITS),
                          .link_salt = "",
                          .orders = seat->orders,
                          .serial = seat->serial,
                          .delegate = NONE};
    submissions_unready(transaction->store, loaded->game.id, number);
    questions_save(transaction->store, loaded->game.id, number, (struct questions){0});
    held_receipt_drop(transaction->store, loaded->game.id, number);
    outbox_drop_seat(transaction->store, loaded->game.id, number);
    loaded->game.unsent &= ~seat_bit(number);
    loaded->game.unsettled = true;
}

/* The turns before the latest, as that seat saw them, without their dice. */
static void story_so_far(struct loaded_game *loaded, int32_t seat,
                         struct document *document)
{
    const struct wording *const wording = &loaded->transaction->wording;
    for (int32_t turn = 1; turn < loaded->game.turn; turn++) {
        const struct view view = match_view(wording->arena, loaded->match, turn, seat);
        if (view.events.count > 0) {
            document_add(
                document, BLOCK_SUBHEADING,
                SAY(wording, "desk.story.turn", "turn", say_number(wording, turn)));
        }
        for (int32_t i = 0; i < view.events.count; i++) {
            document_item(document, story_sentence(wording, &view.game.board,
                                                   &view.events.items[i]));
        }
    }
}

bool host_replace(struct loaded_game *loaded, int32_t seat, const char *address,
                  struct fault *fault)
{
    struct transaction *const transaction = loaded->transaction;
    const char *const name = loaded->seats.items[seat].name;
    if (!host_check_open(loaded, fault) ||
        !player_address_check(transaction, loaded->game.id, address, fault) ||
        !loaded_game_replay(loaded, fault)) {
        return false;
    }
    record(loaded, "replace-player", name);
    change_hands(loaded, seat, address);
    const struct channel *const channel = channel_of(transaction->referee, address);
    if (channel->seat_given != NULL) {
        channel->seat_given(transaction, address, loaded->game.id, seat);
    }
    watchers_remove(transaction->store, loaded->game.id, address);
    clock_renew(loaded);
    struct document *const preface =
        reporting_preface(transaction, TONE_PLAIN,
                          SAY(&transaction->wording, "desk.newcomer", "seat", name));
    story_so_far(loaded, seat, preface);
    resend_report(loaded, seat,
                  &(struct resending){.preface = preface, .starts_clock = true});
    notify_seats(
        loaded, ~seat_bit(seat),
        &(struct news){.topic = SAY(&transaction->wording, "desk.topic.new-player"),
                       .text = SAY(&transaction->wording,
                                   string_equals(address, BOT_ADDRESS)
                                       ? "desk.replaced-by-bot"
                                       : "desk.replaced",
                                   "seat", name)});
    return true;
}

/* With no last turn there is no report and no ledger, so the seed goes out by itself.
 */
static void abandon(struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    loaded->game.state = GAME_CALLED_OFF;
    loaded->game.pause_cause = NULL;
    outbox_drop_reminders(loaded->transaction->store, loaded->game.id, EVERY_SEAT);
    notify_seats(loaded, EVERY_SEAT,
                 &(struct news){.topic = SAY(wording, "desk.topic.abandoned"),
                                .text = SAY(wording, "desk.abandoned", "seed",
                                            loaded->game.seed)});
}

bool host_end(struct loaded_game *loaded, struct fault *fault)
{
    if (!host_check_open(loaded, fault)) {
        return false;
    }
    record(loaded, "end", NULL);
    if (loaded->game.crashed || !turns_close(loaded, CLOSING_BY_HOST, fault)) {
        log_warning("%s cannot be played, so it ends with no final report",
                    loaded->game.name);
        abandon(loaded);
    }
    return true;
}

void host_restored(struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    if (!game_is_over(&loaded->game)) {
        record(loaded, "restore", NULL);
        pause_game(loaded, SAY(wording, "desk.cause.restored"), EVERY_SEAT,
                   SAY(wording, "desk.paused.restored", "turn",
                       say_number(wording, loaded->game.turn)));
    }
}
