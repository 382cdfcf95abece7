#include "daemon/referee/messages/replies.h"

#include <string.h>

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/links.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/referee/messages/members.h"
#include "daemon/referee/messages/responders.h"
#include "daemon/referee/messages/series_mail.h"
#include "daemon/referee/play/ending.h"
#include "daemon/referee/play/orders.h"
#include "daemon/referee/play/pending.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/referee/core/take_back.h"
#include "daemon/store/history.h"

void reply_refuse(const struct reply *reply, const char *why)
{
    notify_seat(reply->loaded, reply->seat,
                &(struct news){.topic = SAY(&reply->loaded->transaction->wording,
                                            "desk.topic.not-applied"),
                               .text = why,
                               .answers = reply->message->id});
}

struct order_lines reply_lines(struct reply *reply)
{
    struct fault fault;
    if (reply->reading == NULL && loaded_game_replay(reply->loaded, &fault)) {
        reply->reading =
            orders_read_for(reply->loaded, reply->seat, reply->message->text);
    }
    return reply->reading != NULL ? reply->reading->lines : (struct order_lines){0};
}

/* The seat has seen `turn` resolved, though the database lacks it. */
static void note_lost_turn(struct loaded_game *loaded, int32_t seat, int32_t turn)
{
    struct transaction *const transaction = loaded->transaction;
    struct game_row *const game = &loaded->game;
    if (turn <= game->lost_turn) {
        return;
    }
    game->lost_turn = turn;
    const char *const lost = say_number(&transaction->wording, turn);
    const char *const cause = SAY(&transaction->wording, "desk.cause.lost-turn", "seat",
                                  loaded->seats.items[seat].name, "lost", lost, "turn",
                                  say_number(&transaction->wording, game->turn));
    if (game->state == GAME_RUNNING) {
        /* The files were put back by hand, so the ledger does not yet say so. */
        history_add_act(transaction->store, game->id,
                        (struct host_act){.turn = game->turn + 1, .what = "restore"});
        halt_game(loaded, cause, EVERY_SEAT,
                  SAY(&transaction->wording, "desk.paused.restored", "turn",
                      say_number(&transaction->wording, game->turn)));
    } else if (game->state == GAME_PAUSED) {
        game->pause_cause = cause;
        alert_host(
            transaction,
            SAY(&transaction->wording, "desk.topic.alert-paused", "game", game->name),
            SAY(&transaction->wording, "desk.alert.paused", "game", game->name, "cause",
                cause));
    }
}

/* Counts the message against the seat's hour, or else puts it off. None waits past the
 * deadline, so none is lost to the limit and no flood can stall a game. */
static bool defer_if_too_many(const struct reply *reply)
{
    struct transaction *const transaction = reply->loaded->transaction;
    const struct game_row *const game = &reply->loaded->game;
    struct seat_row *const seat = &reply->loaded->seats.items[reply->seat];
    const int32_t limit = transaction->settings->mails_per_hour;
    if (transaction->now >= seat->hour_began + HOUR ||
        transaction->now < seat->hour_began) {
        seat->hour_began = transaction->now;
        seat->hour_mails = 0;
    }
    const bool moving = game->state == GAME_RUNNING &&
                        (seat->side == game->to_move) == (game->sealed == NULL);
    const int64_t hour_ends = seat->hour_began + HOUR;
    const int64_t until =
        moving && game->deadline < hour_ends ? game->deadline : hour_ends;
    if (++seat->hour_mails <= limit || until <= transaction->now) {
        return false;
    }
    inbox_defer(transaction->store, reply->message->inbox_id, until,
                moving ? game->id : 0);
    if (seat->hour_mails == limit + 1) {
        log_warning("%s: %s sent more than %d mails in an hour; the rest wait",
                    game->name, seat->name, limit);
        reply_refuse(reply, SAY(&transaction->wording, "desk.too-many", "count",
                                say_number(&transaction->wording, limit), "time",
                                loaded_game_time(reply->loaded, reply->seat, until)));
    }
    return true;
}

static void answer_with_report(const struct reply *reply, const char *why)
{
    resend_report(
        reply->loaded, reply->seat,
        &(struct resending){
            .preface = reporting_preface(reply->loaded->transaction, TONE_WARNING, why),
            .answers = reply->message->id});
}

/* A final report is the natural letter to answer with a challenge to a return game. It
 * is large, so it goes again only to a player who asks. */
static void answer_after_the_end(struct reply *reply)
{
    struct loaded_game *const loaded = reply->loaded;
    struct transaction *const transaction = loaded->transaction;
    const struct wording *const wording = &transaction->wording;
    if (lines_include(reply_lines(reply), LINE_RESEND)) {
        answer_with_report(reply, SAY(wording, "desk.resent"));
        return;
    }
    const char *const member =
        member_named(transaction, loaded->seats.items[reply->seat].address);
    struct message rest = *reply->message;
    if (member != NULL && members_answer(transaction, member, &rest) &&
        !lines_include(reply_lines(reply), LINE_ORDER)) {
        return;
    }
    if (reply->turn > loaded->game.turn) {
        reply_refuse(reply, SAY(wording, "desk.over"));
        return;
    }
    notify_seat(loaded, reply->seat,
                &(struct news){.topic = SAY(wording, "ending.topic.result"),
                               .text = SAY(wording, "ending.late"),
                               .more = ending_summary(loaded, reply->seat),
                               .answers = reply->message->id});
}

/* A link that has leaked must be revoked by a reply to any mail, however old. True if
 * the message asked for nothing else. */
static bool renew_link_anyway(struct reply *reply)
{
    struct loaded_game *const loaded = reply->loaded;
    const struct wording *const wording = &loaded->transaction->wording;
    const struct order_lines lines = reply_lines(reply);
    if (!lines_include(lines, LINE_NEW_LINK)) {
        return false;
    }
    notify_seat(loaded, reply->seat,
                &(struct news){.topic = SAY(wording, "web.topic.new-link"),
                               .text = link_renew(loaded, reply->seat),
                               .answers = reply->message->id});
    return lines_are_only(lines, 1U << LINE_NEW_LINK | 1U << LINE_CHAT);
}

/* It is natural to ask in a reply to the mail that the mistaken orders answered. True
 * if the message needs no other answer. */
static bool take_back_anyway(struct reply *reply)
{
    struct loaded_game *const loaded = reply->loaded;
    const struct wording *const wording = &loaded->transaction->wording;
    const struct seat_row *const seat = &loaded->seats.items[reply->seat];
    const struct order_lines lines = reply_lines(reply);
    if (!lines_include(lines, LINE_TAKE_BACK) ||
        seat->resignation == RESIGNATION_MADE) {
        return false;
    }
    const bool is_alone = lines_are_only(lines, 1U << LINE_TAKE_BACK | 1U << LINE_CHAT);
    if (game_is_over(&loaded->game)) {
        reply_refuse(reply, SAY(wording, "take-back.cannot.over"));
        return is_alone;
    }
    const int32_t turn = take_back_turn(loaded, reply->seat);
    if (turn == 0 || reply->turn < turn || reply->turn > loaded->game.turn ||
        seat->ready) {
        return false;
    }
    orders_take(loaded, &(struct writing){.seat = reply->seat,
                                          .text = "take back",
                                          .dated = reply->message->dated,
                                          .answers = reply->message->id,
                                          .remark = SAY(wording, "take-back.alone")});
    return true;
}

static bool is_for_the_open_turn(const struct reply *reply)
{
    const struct loaded_game *const loaded = reply->loaded;
    return !game_is_over(&loaded->game) && reply->turn > loaded->game.turn &&
           string_starts_with(loaded->game.stamp, reply->stamp) &&
           loaded->seats.items[reply->seat].resignation != RESIGNATION_MADE;
}

static void answer_player(struct reply *reply)
{
    struct loaded_game *const loaded = reply->loaded;
    const struct wording *const wording = &loaded->transaction->wording;
    const struct seat_row *const seat = &loaded->seats.items[reply->seat];
    const char *const refusal = reply->message->unreadable;
    const char *const turn = say_number(wording, reply->turn);
    struct fault fault;
    if (refusal != NULL) {
        reply_refuse(reply, refusal);
    } else if (reply->turn > loaded->game.turn + 1) {
        note_lost_turn(loaded, reply->seat, reply->turn - 1);
        reply_refuse(reply, SAY(wording, "desk.lost-turn", "turn", turn));
    } else if (!loaded_game_replay(loaded, &fault)) {
        halt_for_fault(loaded, &fault);
        reply_refuse(reply, SAY(wording, "desk.halted"));
    } else if (!is_for_the_open_turn(reply) &&
               (renew_link_anyway(reply) || take_back_anyway(reply))) {
        return;
    } else if (game_is_over(&loaded->game)) {
        answer_after_the_end(reply);
    } else if (reply->turn <= loaded->game.turn) {
        answer_with_report(reply, SAY(wording,
                                      match_latest(loaded->match)->ruling != NULL
                                          ? "interlude.stale"
                                          : "desk.stale",
                                      "turn", turn));
    } else if (!string_starts_with(loaded->game.stamp, reply->stamp)) {
        answer_with_report(reply, SAY(wording, "desk.other-history"));
    } else if (seat->resignation == RESIGNATION_MADE) {
        reply_refuse(reply, SAY(wording, "desk.has-resigned"));
    } else {
        const struct taken taken =
            orders_take(loaded, &(struct writing){.seat = reply->seat,
                                                  .text = reply->message->text,
                                                  .reading = reply->reading,
                                                  .dated = reply->message->dated,
                                                  .unread = &reply->message->unread,
                                                  .answers = reply->message->id});
        log_info("%s: %s from %s for turn %d%s", loaded->game.name,
                 channel_of(loaded->transaction->referee, seat->address)->name,
                 seat->name, reply->turn, taken.errors > 0 ? ", with mistakes" : "");
    }
}

/* Gives whether that is nothing. */
static bool leave_only(struct reply *reply, const char *text)
{
    struct message *const rest =
        arena_copy(reply->loaded->transaction->arena, reply->message, 1, sizeof *rest);
    rest->text = text;
    reply->message = rest;
    reply->reading = NULL;
    return text[strspn(text, " \t\n")] == '\0' && rest->unread.file_count == 0;
}

/* Takes a change of address out of the message. True if that leaves nothing. */
static bool take_address_change(struct reply *reply)
{
    struct transaction *const transaction = reply->loaded->transaction;
    const struct remarks remarks =
        remarks_read(transaction->arena, reply->message->text);
    if (reply->message->unreadable != NULL ||
        !address_change_ask(transaction,
                            reply->loaded->seats.items[reply->seat].address,
                            reply->message, remarks)) {
        return false;
    }
    return leave_only(reply, remarks_rest(transaction->arena, remarks));
}

/* The same for what is asked of a league or a campaign. */
static bool take_series_lines(struct reply *reply)
{
    const struct loaded_game *const loaded = reply->loaded;
    /* A late `ready` for the last turn is not one for the next battle. */
    const bool follows_end =
        game_is_over(&loaded->game) && reply->turn > loaded->game.turn;
    const char *const rest =
        reply->message->unreadable != NULL
            ? NULL
            : series_mail_take(
                  loaded->transaction, loaded->seats.items[reply->seat].address,
                  follows_end ? SENDER_KNOWN : SENDER_AT_TABLE, reply->message);
    return rest != NULL && leave_only(reply, rest);
}

bool reply_take(const struct reply *reply)
{
    struct reply read = *reply;
    if (reply->message->marking != MARKED_NOTHING && !responder_is_player(&read)) {
        return true;
    }
    const bool deferred = defer_if_too_many(reply);
    if (!deferred && !take_address_change(&read) && !take_series_lines(&read) &&
        !responder_is_looping(&read)) {
        answer_player(&read);
    }
    return !deferred;
}
