#include "daemon/channels/forum/answering.h"

#include <glib.h>
#include <strings.h>

#include "daemon/forums/session.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/referee/messages/challenge.h"
#include "daemon/referee/messages/members.h"
#include "daemon/referee/messages/replies.h"
#include "daemon/referee/messages/series_mail.h"
#include "daemon/referee/messages/stray_orders.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/store/challenges.h"
#include "daemon/store/forums/forums.h"

struct incoming {
    struct message message;
    const char *forum;
    struct forum_place place;
    bool is_shared;
    bool is_edit;
    int64_t author; /* the forum's number */
    int64_t time;
    int32_t turn; /* by the referee's last mark before it in that place, or 0 */
    const char *stamp;
};

const void *forum_message_read(struct arena *arena, const struct inbox_row *row,
                               struct fault *fault)
{
    (void)fault;
    json_t *const stored = json_loadb(row->raw.data, row->raw.length, 0, NULL);
    const struct incoming incoming = {
        .message = {.from = arena_string(arena, text_at(stored, "from")),
                    .id = "",
                    .subject = "",
                    .text = arena_string(arena, text_at(stored, "text")),
                    .is_vouched = true,
                    .dated = row->dated,
                    .inbox_id = row->id},
        .forum = arena_string(arena, text_at(stored, "forum")),
        .place = {number_at(stored, "topic") != 0, number_at(stored, "number")},
        .is_shared = number_at(stored, "shared") != 0,
        .is_edit = number_at(stored, "new") == 0,
        .author = number_at(stored, "author-number"),
        .time = number_at(stored, "time"),
        .turn = (int32_t)number_at(stored, "turn"),
        .stamp = arena_string(arena, text_at(stored, "stamp"))};
    json_decref(stored);
    return arena_copy(arena, &incoming, 1, sizeof incoming);
}

static void tell(struct transaction *transaction, const struct incoming *incoming,
                 const char *topic, const char *text)
{
    notify_address(transaction, incoming->message.from, NULL,
                   &(struct news){.topic = SAY(&transaction->wording, topic),
                                  .text = text,
                                  .purpose = FOR_MEMBER});
}

/* Answers that are of no game go to where the member last wrote alone. */
static void answer_here(struct transaction *transaction,
                        const struct incoming *incoming)
{
    struct forum_thread thread = {.address = incoming->message.from,
                                  .kind = THREAD_MEMBER,
                                  .seat = NONE,
                                  .forum = incoming->forum};
    forum_threads_load(transaction->store, transaction->arena, &thread);
    if (!incoming->is_shared && thread.trying == 0) {
        thread.number = incoming->place.number;
        thread.member = incoming->author;
        forum_threads_save(transaction->store, &thread);
    }
}

/* A message is for the turn that its author had last been shown. It could otherwise be
 * taken for a turn that opened while it lay unread. */
static bool answer_seat(struct loaded_game *loaded, int32_t seat,
                        const struct incoming *incoming)
{
    struct transaction *const transaction = loaded->transaction;
    struct forum_thread own = {.address = incoming->message.from,
                               .kind = THREAD_SEAT,
                               .subject = loaded->game.id,
                               .seat = seat};
    forum_threads_load(transaction->store, transaction->arena, &own);
    if (own.member != 0 && own.member != incoming->author) {
        log_warning("%s: ignored %s, who has the name of the seat's player but another "
                    "account",
                    loaded->game.name, incoming->message.from);
        return true;
    }
    const bool is_home =
        !incoming->place.is_topic && own.number == incoming->place.number;
    struct reply reply = {.loaded = loaded,
                          .seat = seat,
                          .turn = own.shown_turn - (incoming->time < own.shown_at),
                          .stamp = "",
                          .message = &incoming->message};
    if (incoming->turn > 0 &&
        (is_home || (incoming->place.is_topic && incoming->turn > own.shown_turn))) {
        reply.turn = incoming->turn;
        reply.stamp = incoming->stamp;
    }
    const bool is_early =
        reply.turn < 1 && incoming->message.dated < loaded->game.clock_start;
    reply.turn = MAX(reply.turn, 1);
    bool answered = true;
    if (incoming->is_edit) {
        notify_seat(
            loaded, seat,
            &(struct news){.topic = SAY(&transaction->wording, "forum.topic.edit"),
                           .text = SAY(&transaction->wording, "forum.edited")});
    } else if (is_early) {
        reply_refuse(&reply, SAY(&transaction->wording, "forum.early"));
    } else {
        answered = reply_take(&reply);
    }
    loaded_game_save(loaded);
    return answered;
}

/* Of several, the one that has orders to give. NONE if the author has no seat. */
static int32_t seat_of(const struct loaded_game *loaded, const char *address)
{
    const uint32_t awaited = loaded_game_awaited(loaded);
    int32_t best = NONE;
    int32_t best_rank = -1;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const struct seat_row *const seat = &loaded->seats.items[i];
        const int32_t rank = 4 * (seat->side == loaded->game.to_move) +
                             2 * (seat->delegate == NONE) + seats_include(awaited, i);
        if (strcasecmp(seat->address, address) == 0 && rank > best_rank) {
            best = i;
            best_rank = rank;
        }
    }
    return best;
}

/* Whether a seat's conversation shows that the name once had another account. */
static bool has_taken_name(struct transaction *transaction,
                           const struct incoming *incoming)
{
    const struct forum_threads all =
        forum_threads_all(transaction->store, transaction->arena, incoming->forum);
    for (int32_t i = 0; i < all.count; i++) {
        const struct forum_thread *const thread = &all.items[i];
        if (thread->kind == THREAD_SEAT && thread->member != 0 &&
            thread->member != incoming->author &&
            strcasecmp(thread->address, incoming->message.from) == 0) {
            return true;
        }
    }
    return false;
}

/* As members_answer. */
static bool answer_member(struct transaction *transaction, struct incoming *incoming)
{
    const char *const member = member_named(transaction, incoming->message.from);
    answer_here(transaction, incoming);
    return member != NULL ? members_answer(transaction, member, &incoming->message)
                          : members_answer_guest(transaction, &incoming->message);
}

/* In a game, "help" is the game's, and "challenge accepted!" and "watch out" are chat.
 */
static bool may_be_request(struct transaction *transaction, const char *text)
{
    const struct remarks remarks = remarks_read(transaction->arena, text);
    const struct remark *const first = remarks.items;
    if (remarks.count == 0 || first->count == 0) {
        return false;
    }
    if (first->count == 1) {
        return remark_has(first, "games|scenarios");
    }
    return first->count > 2 ? remark_match(first, 0, "challenge") > 0
                            : remark_match(first, 0, "watch|unwatch") > 0 &&
                                  games_named(transaction->store, first->words[1]) != 0;
}

/* Takes the game's name off the text, if that is its first line or heads it. */
static bool names_game(const char *name, const char **text)
{
    const size_t length = strlen(name);
    if (g_ascii_strncasecmp(*text, name, length) != 0 ||
        strchr(":\n", (*text)[length]) == NULL) {
        return false;
    }
    *text += length + strspn(*text + length, ": \n");
    return true;
}

/* Outside a game's own conversation, a message is for the game that it names, or else
 * for the only one. */
static bool answer_elsewhere(struct transaction *transaction, struct incoming incoming)
{
    struct arena *const arena = transaction->arena;
    const char *const from = incoming.message.from;
    const struct game_ids games = games_of_player(transaction->store, arena, from);
    struct loaded_game *only = NULL;
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < games.count; i++) {
        struct loaded_game *const loaded =
            loaded_game_open(transaction, games.items[i]);
        if (loaded != NULL && names_game(loaded->game.name, &incoming.message.text)) {
            return answer_seat(loaded, seat_of(loaded, from), &incoming);
        }
        if (loaded != NULL && !game_is_over(&loaded->game)) {
            *ARENA_PUSH(arena, names, count) = loaded->game.name;
            only = loaded;
        }
    }
    if (count == 1) {
        return answer_seat(only, seat_of(only, from), &incoming);
    }
    const char *const member = member_named(transaction, from);
    if (count > 1) {
        tell(transaction, &incoming, "desk.topic.not-applied",
             SAY(&transaction->wording, "forum.which", "games",
                 say_list(&transaction->wording, names, count)));
    } else if (!unvouched_may_answer(transaction, from, "mail")) {
        return true;
    } else if (member != NULL) {
        members_send_help(transaction, member, &incoming.message);
    } else {
        tell(transaction, &incoming, "desk.topic.not-applied",
             SAY(&transaction->wording, "forum.no-games"));
    }
    return true;
}

static bool answer_in_game(struct loaded_game *loaded, int32_t seat,
                           const struct incoming *incoming)
{
    struct transaction *const transaction = loaded->transaction;
    if (seat == NONE) {
        log_info("%s: ignored a post by %s, who has no seat", loaded->game.name,
                 incoming->message.from);
        return true;
    }
    struct incoming rest = *incoming;
    const char *const present = loaded->seats.items[seat].address;
    address_change_remind(transaction, &incoming->message, present);
    return (!incoming->is_edit && !incoming->place.is_topic &&
            strcasecmp(present, incoming->message.from) == 0 &&
            may_be_request(transaction, incoming->message.text) &&
            answer_member(transaction, &rest)) ||
           answer_seat(loaded, seat, &rest);
}

/* Gives whether nothing is left for a game. `letter` is the conversation of a challenge
 * or a change of address, if it was written in one. */
static bool answer_requests(struct transaction *transaction, struct incoming *incoming,
                            const struct forum_thread *letter)
{
    struct message *const message = &incoming->message;
    const int64_t awaiting =
        challenges_awaiting(transaction->store, message->from, transaction->now);
    bool is_answered = letter == NULL && answer_member(transaction, incoming);
    const char *const left =
        series_mail_take(transaction, message->from,
                         letter != NULL ? SENDER_AT_TABLE : SENDER_KNOWN, message);
    if (left != NULL) {
        message->text = left;
        is_answered = !stray_orders(transaction, message->from,
                                    remarks_read(transaction->arena, left));
    }
    if (letter != NULL && (left == NULL || members_is_consent(transaction, message))) {
        answer_here(transaction, incoming);
        return members_answer_letter(
            transaction,
            &(struct reply_token){.game = letter->subject, .seat = letter->seat},
            message);
    }
    return is_answered ||
           (awaiting != 0 && members_is_consent(transaction, message) &&
            members_answer_letter(
                transaction, &(struct reply_token){.game = awaiting, .seat = OPPONENT},
                message));
}

bool forum_answer(struct transaction *transaction, const void *read)
{
    const struct incoming *const incoming = read;
    const char *const from = incoming->message.from;
    const struct forum_thread *const thread = forum_threads_at(
        transaction->store, transaction->arena, incoming->forum, incoming->place);
    const bool is_theirs = thread != NULL && strcasecmp(thread->address, from) == 0;
    transaction->wording = channel_wording(transaction, from);
    if (thread != NULL &&
        (thread->kind == THREAD_TOPIC || (is_theirs && thread->kind == THREAD_SEAT))) {
        struct loaded_game *const loaded =
            loaded_game_open(transaction, thread->subject);
        if (loaded != NULL && thread->kind == THREAD_TOPIC) {
            return answer_in_game(loaded, seat_of(loaded, from), incoming);
        }
        if (loaded != NULL &&
            address_leads_to(transaction, from,
                             loaded->seats.items[thread->seat].address)) {
            return answer_in_game(loaded, thread->seat, incoming);
        }
    }
    if (incoming->is_edit) {
        answer_here(transaction, incoming);
        tell(transaction, incoming, "forum.topic.edit",
             SAY(&transaction->wording, "forum.edited"));
        return true;
    }
    struct incoming rest = *incoming;
    rest.message.is_vouched = !has_taken_name(transaction, incoming);
    return answer_requests(transaction, &rest,
                           is_theirs && thread->kind == THREAD_CHALLENGE ? thread
                                                                         : NULL) ||
           answer_elsewhere(transaction, rest);
}
