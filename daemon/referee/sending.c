#include "daemon/referee/sending.h"

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/core/token.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/store/people.h"
#include "daemon/referee/play/ending.h"

enum {
    FIRST_BACK_OFF = 5,
    LONGEST_BACK_OFF = 30 * MINUTE,
    TRIES_BEFORE_ALERT = 16, /* about four hours */
    QUOTA_WAIT = HOUR,
    NOTABLE_DELAY = 15 * MINUTE,
};

static bool load_next(struct referee *referee, const char *channel, struct arena *arena,
                      struct outbox_row *row, bool *expired, struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_READ);
    int64_t id = outbox_next_untried(transaction.store, channel, referee->id);
    id = id != 0 ? id : outbox_next_due(transaction.store, channel, transaction.now);
    *row = (struct outbox_row){0};
    *expired = outbox_load(transaction.store, arena, id, true, row) &&
               row->expires <= transaction.now;
    return transaction_commit(&transaction, fault);
}

bool sending_next(struct referee *referee, const char *channel, struct arena *arena,
                  struct outbox_row *row, struct fault *fault)
{
    bool expired = false;
    while (load_next(referee, channel, arena, row, &expired, fault)) {
        if (!expired) {
            return true;
        }
        struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
        outbox_remove(transaction.store, row->id);
        if (!transaction_commit(&transaction, fault)) {
            break;
        }
    }
    return false;
}

bool sending_next_due(struct referee *referee, const char *channel, int64_t *due,
                      struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_READ);
    *due = outbox_first_due(transaction.store, channel);
    return transaction_commit(&transaction, fault);
}

bool sending_heads(struct referee *referee, const char *channel, struct arena *arena,
                   struct outbox_heads *heads, struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_READ);
    *heads = outbox_heads(transaction.store, arena, channel, referee->id);
    return transaction_commit(&transaction, fault);
}

bool sending_load(struct referee *referee, int64_t id, struct arena *arena,
                  struct outbox_row *row, struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    if (!outbox_load(transaction.store, arena, id, true, row) ||
        row->expires <= transaction.now) {
        outbox_remove(transaction.store, id);
        *row = (struct outbox_row){0};
    }
    return transaction_commit(&transaction, fault);
}

void sending_hold(struct transaction *transaction, const struct outbox_row *row,
                  int64_t seconds)
{
    /* The present second is partly spent. */
    outbox_hold_recipient(transaction->store, row->channel, row->recipient,
                          transaction->now + seconds + 1);
}

/* The time that the report spent in the outbox was not the player's. */
static void start_clock(struct transaction *transaction, const struct outbox_row *row)
{
    struct loaded_game *const loaded = loaded_game_open(transaction, row->game);
    if (loaded == NULL || loaded->game.turn != row->turn ||
        !seats_include(loaded->game.unsent, row->seat)) {
        return;
    }
    struct game_row *const game = &loaded->game;
    const int64_t delay = transaction->now - game->clock_start;
    const int64_t told = game->deadline;
    game->unsent &= ~seat_bit(row->seat);
    if (delay > 0 && game->state == GAME_RUNNING) {
        game->clock_start = transaction->now;
        clock_allow(loaded, game->allowed + delay);
    }
    if (game->deadline - told >= NOTABLE_DELAY) {
        notify_seats(
            loaded, loaded_game_awaited(loaded) & ~game->unsent,
            &(struct news){.topic = SAY(&transaction->wording, "desk.topic.deadline"),
                           .text = SAY(&transaction->wording, "desk.delayed")});
    }
    loaded_game_save(loaded);
}

static void put_off(struct transaction *transaction, const struct outbox_row *row,
                    const char *cause)
{
    int64_t wait = FIRST_BACK_OFF;
    for (int32_t i = 0; i < row->tries && wait < LONGEST_BACK_OFF; i++) {
        wait = 2 * wait < LONGEST_BACK_OFF ? 2 * wait : LONGEST_BACK_OFF;
    }
    outbox_put_off(transaction->store, row->id, transaction->now + wait,
                   transaction->referee->id);
    if (row->purpose == FOR_CLOCK && row->tries + 1 == TRIES_BEFORE_ALERT) {
        alert_host(transaction, SAY(&transaction->wording, "desk.topic.undelivered"),
                   SAY(&transaction->wording, "desk.alert.stuck", "address",
                       row->recipient, "cause", cause));
    }
}

void sending_undeliverable(struct transaction *transaction, int64_t game, int32_t seat,
                           const char *cause)
{
    struct loaded_game *const loaded = loaded_game_open(transaction, game);
    if (loaded == NULL) {
        return;
    }
    const struct seat_row *const player = &loaded->seats.items[seat];
    const char *const for_host = SAY(&transaction->wording, "desk.cause.undeliverable",
                                     "seat", player->name, "address", player->address,
                                     "cause", tokens_blot(transaction->arena, cause));
    if (loaded->game.state != GAME_RUNNING || player->resignation == RESIGNATION_MADE) {
        log_warning("%s: %s", loaded->game.name, for_host);
        return;
    }
    halt_game(
        loaded, for_host, ~seat_bit(seat),
        SAY(&transaction->wording, "desk.paused.undeliverable", "seat", player->name));
    loaded_game_save(loaded);
}

void sending_repeat_later(struct transaction *transaction, int64_t game, int32_t seat,
                          int32_t turn)
{
    const struct wording *const wording = &transaction->wording;
    struct loaded_game *const loaded = loaded_game_open(transaction, game);
    struct fault fault;
    /* A later report, or one that is already waiting, takes its place. */
    if (loaded == NULL || turn != loaded->game.turn + 1 ||
        outbox_is_held(transaction->store, game, seat, loaded->game.turn) ||
        !loaded_game_replay(loaded, &fault)) {
        return;
    }
    resend_report(loaded, seat,
                  &(struct resending){
                      .preface = reporting_preface(transaction, TONE_PLAIN,
                                                   SAY(wording, "desk.sent-again")),
                      .starts_clock = true});
    outbox_hold(transaction->store, game, seat, loaded->game.turn,
                transaction->now + QUOTA_WAIT);
    loaded_game_save(loaded);
    const char *const text = SAY(wording, "desk.alert.returned", "address",
                                 loaded->seats.items[seat].address);
    if (people_claim_answer(transaction->store, transaction->settings->address,
                            "returned", transaction->now, DAY)) {
        alert_host(transaction, SAY(wording, "desk.topic.undelivered"), text);
    } else {
        log_warning("%s", text);
    }
}

static void give_up(struct transaction *transaction, const struct outbox_row *row,
                    const char *cause)
{
    const char *const text = SAY(&transaction->wording, "desk.alert.refused", "address",
                                 row->recipient, "cause", cause);
    if (row->seat != NONE) {
        sending_undeliverable(transaction, row->game, row->seat, cause);
    } else if (row->purpose == FOR_HOST) {
        log_warning("%s", text);
    } else {
        alert_host(transaction, SAY(&transaction->wording, "desk.topic.undelivered"),
                   text);
    }
}

static void settle(struct transaction *transaction, const struct outbox_row *row,
                   enum sending_outcome outcome, const char *cause)
{
    if (outcome == SENDING_RETRY) {
        put_off(transaction, row, cause);
        return;
    }
    outbox_remove(transaction->store, row->id);
    if (outcome == SENDING_TOO_BIG && row->piece != NULL) {
        ending_send_smaller(transaction, row, cause);
    } else if (outcome != SENDING_DONE) {
        give_up(transaction, row, cause);
    }
    if (row->purpose == FOR_CLOCK) {
        start_clock(transaction, row);
    }
}

void sending_settle(struct transaction *transaction, int64_t id,
                    enum sending_outcome outcome, const char *cause)
{
    struct outbox_row row;
    if (outbox_load(transaction->store, transaction->arena, id, false, &row)) {
        settle(transaction, &row, outcome,
               tokens_blot(transaction->arena, cause != NULL ? cause : ""));
    }
}

bool sending_settled(struct referee *referee, int64_t id, enum sending_outcome outcome,
                     const char *cause, struct fault *fault)
{
    struct transaction transaction = transaction_begin(referee, ACCESS_WRITE);
    sending_settle(&transaction, id, outcome, cause);
    return transaction_commit(&transaction, fault);
}
