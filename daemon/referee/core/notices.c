#include "daemon/referee/core/notices.h"

#include "daemon/os/log.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/links.h"

const char *notice_standing(const struct loaded_game *loaded, int32_t seat)
{
    const struct wording *const wording = &loaded->transaction->wording;
    if (game_is_over(&loaded->game)) {
        return SAY(wording, "desk.standing.over");
    }
    if (loaded->game.state == GAME_PAUSED) {
        return SAY(wording, "desk.standing.paused");
    }
    const uint32_t awaited = loaded_game_awaited(loaded);
    const char *const turn = say_number(wording, loaded->game.turn + 1);
    const char *const deadline = loaded_game_time(loaded, seat, loaded->game.deadline);
    if (awaited == 0) {
        return SAY(wording, "desk.standing.ready", "turn", turn);
    }
    if (loaded->game.sealed != NULL) {
        return SAY(wording,
                   seats_include(awaited, seat) ? "cut.standing.yours"
                                                : "cut.standing.theirs",
                   "turn", turn, "deadline", deadline, "seats",
                   loaded_game_seat_names(loaded, awaited));
    }
    return seats_include(awaited, seat)
               ? SAY(wording, "desk.standing.yours", "turn", turn, "deadline", deadline)
               : SAY(wording, "desk.standing.theirs", "turn", turn, "deadline",
                     deadline, "seats", loaded_game_seat_names(loaded, awaited));
}

static struct document *body_of(struct transaction *transaction,
                                const struct news *news)
{
    struct document *const body = document_new(transaction->arena);
    document_add(body, BLOCK_PARAGRAPH, news->text);
    if (news->more != NULL) {
        document_append(body, news->more);
    }
    return body;
}

void notify_seat(struct loaded_game *loaded, int32_t seat, const struct news *news)
{
    struct transaction *const transaction = loaded->transaction;
    clock_schedule(loaded);
    const bool awaited = seats_include(loaded_game_awaited(loaded), seat) &&
                         loaded->game.state == GAME_RUNNING;
    struct document *const body = body_of(transaction, news);
    document_callout(body, awaited ? TONE_ACT : TONE_PLAIN,
                     notice_standing(loaded, seat), NULL);
    const struct notice notice = {
        .game = loaded->game.name,
        .token = channel_token(transaction->referee, loaded->seats.items[seat].address,
                               loaded_game_token(loaded, seat)),
        .topic = news->topic,
        .body = body,
        .link = link_of(loaded, seat)};
    post_to_seat(loaded, seat,
                 &(struct posting){
                     .letter = letter_notice(&transaction->wording, &notice),
                     .purpose = news->purpose == FOR_CLOCK && !awaited ? FOR_PLAYER
                                                                       : news->purpose,
                     .claim = news->claim,
                     .answers = news->answers});
}

void notify_seats(struct loaded_game *loaded, uint32_t seats, const struct news *news)
{
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (seats_include(seats, i)) {
            notify_seat(loaded, i, news);
        }
    }
}

void notify_address(struct transaction *transaction, const char *address,
                    const char *token, const struct news *news)
{
    const struct notice notice = {
        .token = channel_token(transaction->referee, address, token),
        .topic = news->topic,
        .body = body_of(transaction, news)};
    post_to_address(
        transaction, address, token,
        &(struct posting){.letter = letter_notice(&transaction->wording, &notice),
                          .purpose = news->purpose,
                          .answers = news->answers});
}

void alert_host(struct transaction *transaction, const char *topic, const char *text)
{
    log_warning("%s", text);
    if (transaction->settings->host_address != NULL) {
        notify_address(
            transaction, transaction->settings->host_address, NULL,
            &(struct news){.topic = topic, .text = text, .purpose = FOR_HOST});
    }
}

void pause_game(struct loaded_game *loaded, const char *cause, uint32_t seats,
                const char *for_players)
{
    loaded->game.state = GAME_PAUSED;
    loaded->game.pause_cause = cause;
    outbox_drop_reminders(loaded->transaction->store, loaded->game.id, EVERY_SEAT);
    notify_seats(
        loaded, seats,
        &(struct news){.topic = SAY(&loaded->transaction->wording, "desk.topic.paused"),
                       .text = for_players});
}

void halt_game(struct loaded_game *loaded, const char *cause, uint32_t seats,
               const char *for_players)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const char *const name = loaded->game.name;
    if (loaded->game.state == GAME_RUNNING) {
        pause_game(loaded, cause, seats, for_players);
        alert_host(loaded->transaction,
                   SAY(wording, "desk.topic.alert-paused", "game", name),
                   SAY(wording, "desk.alert.paused", "game", name, "cause", cause));
    }
}

void halt_for_fault(struct loaded_game *loaded, const struct fault *fault)
{
    const struct wording *const wording = &loaded->transaction->wording;
    /* A failing store looks like a broken game, but is only to be tried again. */
    if (!store_failed(loaded->transaction->store)) {
        halt_game(loaded, SAY(wording, "desk.cause.fault", "fault", fault->message),
                  EVERY_SEAT, SAY(wording, "desk.paused.fault"));
    }
}
