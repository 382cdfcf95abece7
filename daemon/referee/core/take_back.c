#include "daemon/referee/core/take_back.h"

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/notices.h"
#include "daemon/store/club/series.h"
#include "daemon/store/submissions.h"
#include "daemon/wording/words.h"

enum { LONGEST_WAIT = DAY };

static int32_t side_of(const struct loaded_game *loaded, int32_t seat)
{
    return loaded->seats.items[seat].side;
}

/* The people who can answer that seat; none if it faces the built-in opponent alone. */
static uint32_t answerers(const struct loaded_game *loaded, int32_t asker)
{
    uint32_t seats = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (side_of(loaded, i) != side_of(loaded, asker) &&
            loaded_game_commander(loaded, i) == i &&
            !seat_is_bot(&loaded->seats.items[i])) {
            seats |= seat_bit(i);
        }
    }
    return seats;
}

int32_t take_back_turn(const struct loaded_game *loaded, int32_t seat)
{
    const struct played_turn *const turns = loaded->match->turns;
    for (int32_t turn = loaded->game.turn; turn > 0 && turns[turn].ruling == NULL;
         turn--) {
        if (turns[turn - 1].resolution.game.board.to_move == side_of(loaded, seat)) {
            return turn;
        }
        if (answerers(loaded, seat) != 0) {
            break;
        }
    }
    return 0;
}

bool take_back_awaits(const struct loaded_game *loaded, int32_t seat)
{
    return loaded->game.take_back == TAKE_BACK_ASKED && seat != NONE &&
           side_of(loaded, seat) != side_of(loaded, loaded->game.asker);
}

static bool gives_away(const struct event *event)
{
    return event->kind == EVENT_REVEAL || event->kind == EVENT_DETECT ||
           (event->kind == EVENT_SPOT && event->found);
}

/* From the reader's own view. In a double-blind game it is always the same, since to
 * say that something was seen, or was not, would itself give a secret away. */
static const char *warning_for(const struct loaded_game *loaded, int32_t seat)
{
    const struct wording *const wording = &loaded->transaction->wording;
    if (loaded->match->scenario->double_blind) {
        return SAY(wording, "take-back.seen.blind");
    }
    const struct view view =
        match_view(wording->arena, loaded->match, loaded->game.turn, seat);
    bool has_secrets = false;
    for (int32_t i = 0; i < view.events.count; i++) {
        has_secrets |= gives_away(&view.events.items[i]);
    }
    if (view.rolls.count == 0 && !has_secrets) {
        return SAY(wording, "take-back.seen.nothing");
    }
    return words_joined(
        wording,
        view.rolls.count == 0 ? NULL
                              : SAY(wording, "take-back.seen.dice", "count",
                                    say_number(wording, view.rolls.count)),
        " ", has_secrets ? SAY(wording, "take-back.seen.secrets") : NULL);
}

const char *take_back_standing(const struct loaded_game *loaded, int32_t seat)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const struct game_row *const game = &loaded->game;
    if (game->take_back != TAKE_BACK_ASKED || seat == NONE) {
        return NULL;
    }
    return SAY(wording,
               take_back_awaits(loaded, seat) ? "take-back.asks-you"
               : seat == game->asker          ? "take-back.you-asked"
                                              : "take-back.asked",
               "seat", loaded->seats.items[game->asker].name, "seats",
               loaded_game_seat_names(loaded, answerers(loaded, game->asker)), "turn",
               say_number(wording, game->turn), "time",
               loaded_game_time(loaded, seat, game->answer_by), "warning",
               warning_for(loaded, seat));
}

/* The other side loses none of its time by thinking it over. */
static void open_request(struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    struct game_row *const game = &loaded->game;
    const int64_t wait = lesser64(game->turn_time, LONGEST_WAIT);
    game->take_back = TAKE_BACK_ASKED;
    game->answer_by = transaction->now + wait;
    clock_allow(loaded, greater64(game->allowed, transaction->now) + wait);
    log_info("%s: %s asks to take back turn %d", game->name,
             loaded->seats.items[game->asker].name, game->turn);
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        if (seat != game->asker) {
            notify_seat(
                loaded, seat,
                &(struct news){
                    .topic = SAY(&transaction->wording, "take-back.topic.asked", "seat",
                                 loaded->seats.items[game->asker].name, "turn",
                                 say_number(&transaction->wording, game->turn)),
                    .text = take_back_standing(loaded, seat)});
        }
    }
}

/* The key of why the seat cannot ask, or NULL. */
static const char *objection(const struct loaded_game *loaded, int32_t seat)
{
    const struct game_row *const game = &loaded->game;
    const struct ruling *const latest = match_latest(loaded->match)->ruling;
    if (game->sealed != NULL) {
        return "take-back.cannot.sealed";
    }
    if (latest != NULL && latest->taken_back == 0) {
        return "take-back.cannot.ruled";
    }
    if (take_back_turn(loaded, seat) == 0 || game->turn + 2 > LIMIT_TURNS) {
        return "take-back.cannot.too-late";
    }
    if (game->take_back == TAKE_BACK_CLOSED) {
        return "take-back.cannot.again";
    }
    /* There the result counts against other people. */
    return answerers(loaded, seat) == 0 &&
                   series_of_game(loaded->transaction->store, game->id) != 0
               ? "take-back.cannot.series"
               : NULL;
}

bool take_back_can_ask(const struct loaded_game *loaded, int32_t seat)
{
    return seat != NONE && !game_is_over(&loaded->game) &&
           !loaded->seats.items[seat].ready &&
           loaded->game.take_back == TAKE_BACK_NONE && objection(loaded, seat) == NULL;
}

static void allow(struct loaded_game *loaded)
{
    loaded->game.take_back = TAKE_BACK_ALLOWED;
    loaded->game.unsettled = true;
}

const char *take_back_ask(struct loaded_game *loaded, int32_t seat, bool *is_in_vain)
{
    const struct transaction *const transaction = loaded->transaction;
    const struct wording *const wording = &transaction->wording;
    struct game_row *const game = &loaded->game;
    *is_in_vain = false;
    if (loaded->seats.items[seat].ready && game->sealed == NULL) {
        loaded->seats.items[seat].ready = false;
        submissions_unready(transaction->store, game->id, seat);
        return SAY(wording, "take-back.unready", "turn",
                   say_number(wording, game->turn + 1));
    }
    const char *const key = objection(loaded, seat);
    if (key != NULL) {
        *is_in_vain = true;
        return SAY(wording, key);
    }
    if (game->take_back == TAKE_BACK_NONE) {
        game->asker = seat;
        game->asked_turn = take_back_turn(loaded, seat);
        (answerers(loaded, seat) == 0 ? allow : open_request)(loaded);
    }
    return game->take_back == TAKE_BACK_ALLOWED ? SAY(wording, "take-back.allowed")
                                                : take_back_standing(loaded, seat);
}

static void close_request(struct loaded_game *loaded, uint32_t told, const char *why)
{
    loaded->game.take_back = TAKE_BACK_CLOSED;
    loaded->game.unsettled |= loaded_game_awaited(loaded) == 0;
    notify_seats(loaded, told,
                 &(struct news){.topic = SAY(&loaded->transaction->wording,
                                             "take-back.topic.stands", "turn",
                                             say_number(&loaded->transaction->wording,
                                                        loaded->game.turn)),
                                .text = why});
}

const char *take_back_answer(struct loaded_game *loaded, int32_t seat, bool allows)
{
    const struct wording *const wording = &loaded->transaction->wording;
    if (loaded->game.take_back == TAKE_BACK_ALLOWED) {
        return SAY(wording, "take-back.allowed");
    }
    if (!take_back_awaits(loaded, seat)) {
        return SAY(wording, "take-back.no-request");
    }
    if (allows) {
        allow(loaded);
        return SAY(wording, "take-back.allowed");
    }
    const char *const turn = say_number(wording, loaded->game.turn);
    close_request(loaded, ~seat_bit(seat),
                  SAY(wording, "take-back.refused", "seat",
                      loaded->seats.items[seat].name, "turn", turn));
    return SAY(wording, "take-back.you-refused", "turn", turn);
}

void take_back_lapse(struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    close_request(loaded, EVERY_SEAT,
                  SAY(wording, "take-back.lapsed", "turn",
                      say_number(wording, loaded->game.turn)));
}
