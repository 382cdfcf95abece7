#include "daemon/referee/messages/members.h"

#include <strings.h>

#include "daemon/referee/core/help.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/referee/messages/challenge.h"
#include "daemon/referee/messages/spectators.h"
#include "daemon/referee/messages/stray_orders.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/store/people.h"

static void answer(struct transaction *transaction, const char *member,
                   const struct message *message, struct news news)
{
    news.purpose = FOR_MEMBER;
    news.answers = message->id;
    notify_address(transaction, member, NULL, &news);
}

void members_send_help(struct transaction *transaction, const char *member,
                       const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    struct document *const help = help_for_members(wording);
    const struct document *const own = menu_list(wording, menu_read(transaction), true);
    if (own->block_count > 0) {
        document_add(help, BLOCK_HEADING, SAY(wording, "members.club-scenarios"));
        document_append(help, own);
    }
    answer(transaction, member, message,
           (struct news){.topic = SAY(wording, "desk.topic.help"),
                         .text = SAY(wording, "desk.help-member"),
                         .more = help});
}

static void send_scenarios(struct transaction *transaction, const char *member,
                           const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    answer(transaction, member, message,
           (struct news){.topic = SAY(wording, "desk.topic.scenarios"),
                         .text = SAY(wording, "desk.scenarios"),
                         .more = menu_list(wording, menu_read(transaction), false)});
}

static const char *game_line(const struct loaded_game *loaded, int32_t seat)
{
    return SAY(&loaded->transaction->wording, "desk.game", "game", loaded->game.name,
               "title", loaded->game.title, "seat", loaded->seats.items[seat].name,
               "standing", notice_standing(loaded, seat));
}

static void send_games(struct transaction *transaction, const char *member,
                       const struct message *message)
{
    const struct game_ids games =
        games_of_player(transaction->store, transaction->arena, member);
    struct document *const list = document_new(transaction->arena);
    for (int32_t i = games.count - 1; i >= 0; i--) {
        const struct loaded_game *const loaded =
            loaded_game_open(transaction, games.items[i]);
        for (int32_t seat = 0; loaded != NULL && seat < loaded->seats.count; seat++) {
            if (strcasecmp(loaded->seats.items[seat].address, member) == 0) {
                document_item(list, game_line(loaded, seat));
            }
        }
    }
    answer(
        transaction, member, message,
        (struct news){.topic = SAY(&transaction->wording, "desk.topic.games"),
                      .text = SAY(&transaction->wording,
                                  games.count > 0 ? "desk.games" : "desk.games.none"),
                      .more = list});
}

struct sender {
    struct transaction *transaction;
    const char *address;
    bool is_member;
};

/* "VERB" or "VERB GAME", with `game` NULL for the first. */
static bool is_about_game(const struct remark *remark, const char *verb,
                          const char **game)
{
    *game = remark->count == 2 ? remark->words[1] : NULL;
    return remark->count <= 2 && remark_match(remark, 0, verb) > 0;
}

static bool answer_remark(struct sender sender, const struct message *message,
                          const struct remark *remark)
{
    static const struct {
        const char *word;
        void (*send)(struct transaction *transaction, const char *member,
                     const struct message *message);
    } requests[] = {{"help", members_send_help},
                    {"scenarios", send_scenarios},
                    {"games", send_games}};
    struct transaction *const transaction = sender.transaction;
    const char *game = NULL;
    if (is_about_game(remark, "unwatch", &game) &&
        (sender.is_member ||
         watchers_as_person(transaction->store, transaction->arena, sender.address)
                 .count > 0)) {
        spectator_unwatch(transaction, sender.address, game, message);
        return true;
    }
    if (sender.is_member && is_about_game(remark, "watch", &game)) {
        spectator_watch(transaction, sender.address, game, message);
        return true;
    }
    for (size_t i = 0; sender.is_member && remark->count == 1 && i < COUNT_OF(requests);
         i++) {
        if (string_equals(remark->words[0], requests[i].word)) {
            if (unvouched_may_answer(transaction, sender.address, requests[i].word)) {
                requests[i].send(transaction, sender.address, message);
            }
            return true;
        }
    }
    return false;
}

/* Gives whether there was any request. */
static bool answer_requests(struct sender sender, const struct member_message *sent)
{
    struct transaction *const transaction = sender.transaction;
    bool asked = false;
    for (int32_t i = 0; i < sent->remarks.count; i++) {
        struct remark *const remark = &sent->remarks.items[i];
        remark->is_used = answer_remark(sender, sent->message, remark);
        asked |= remark->is_used;
    }
    asked |=
        address_change_ask(transaction, sender.address, sent->message, sent->remarks);
    const struct asked_games games =
        sender.is_member
            ? challenge_words_read(transaction, sender.address, sent->remarks)
            : (struct asked_games){0};
    for (int32_t i = 0; i < games.count; i++) {
        challenge_make(transaction, sender.address, &games.items[i], sent);
    }
    return asked || games.count > 0;
}

static struct member_message taken_apart(struct transaction *transaction,
                                         const struct message *whole)
{
    struct message *const message =
        arena_copy(transaction->arena, whole, 1, sizeof *whole);
    const struct sent_lists lists = army_lists_take(&transaction->wording, message);
    return (struct member_message){
        message, remarks_read(transaction->arena, message->text), lists};
}

/* Leaves what was not used in the message, and gives whether it has no orders. */
static bool is_finished(struct transaction *transaction, const char *address,
                        struct remarks remarks, struct message *message)
{
    const bool has_orders = stray_orders(transaction, address, remarks);
    message->text = remarks_rest(transaction->arena, remarks);
    return !has_orders;
}

/* The subject counts only if the text asks for nothing, and the text may add to it. */
static bool answer_sender(struct sender sender, struct message *message)
{
    struct arena *const arena = sender.transaction->arena;
    struct member_message sent = taken_apart(sender.transaction, message);
    if (!answer_requests(sender, &sent)) {
        sent.remarks =
            remarks_read(arena, string_format(arena, "%s\n\n%s", message->subject,
                                              sent.message->text));
        if (*message->subject == '\0' || !answer_requests(sender, &sent)) {
            return false;
        }
        sent.remarks.items[0].is_used = true;
    }
    return is_finished(sender.transaction, sender.address, sent.remarks, message);
}

bool members_answer(struct transaction *transaction, const char *member,
                    struct message *message)
{
    return answer_sender((struct sender){transaction, member, true}, message);
}

bool members_answer_guest(struct transaction *transaction, struct message *message)
{
    struct store *const store = transaction->store;
    const char *const from = message->from;
    const char *const player = people_registered(store, transaction->arena, from);
    const struct watcher_rows watched =
        watchers_as_person(store, transaction->arena, from);
    const char *const address = watched.count > 0 ? watched.items[0].address : player;
    if (address == NULL && address_change_refuse(transaction, message)) {
        return true;
    }
    return address != NULL && !string_equals(address, BOT_ADDRESS) &&
           answer_sender((struct sender){transaction, address, false}, message);
}

/* A player who sends orders and "ready" in reply to the wrong letter must not confirm
 * a change of address that somebody else asked for. */
static enum consent consent_to_move(struct transaction *transaction,
                                    const char *address, struct remarks remarks,
                                    enum consent consent)
{
    bool is_play = stray_orders(transaction, address, remarks);
    for (int32_t i = 0; i < remarks.count; i++) {
        is_play |= remark_match(&remarks.items[i], 0, "ready") > 0;
    }
    return is_play && consent == CONSENT_GIVEN ? CONSENT_UNCLEAR : consent;
}

bool members_answer_letter(struct transaction *transaction,
                           const struct reply_token *token, struct message *message)
{
    const struct member_message sent = taken_apart(transaction, message);
    const enum consent consent = consent_take(sent.remarks);
    const char *const member = member_named(transaction, message->from);
    bool is_theirs = consent == CONSENT_UNCLEAR && member != NULL &&
                     answer_requests((struct sender){transaction, member, true}, &sent);
    if (!is_theirs) {
        is_theirs =
            token->seat >= OLD_ADDRESS
                ? address_change_answer(transaction, token, message,
                                        consent_to_move(transaction, message->from,
                                                        sent.remarks, consent))
                : challenge_answer(transaction, token, &sent, consent);
    }
    return !is_theirs ||
           is_finished(transaction, address_now(transaction, message->from),
                       sent.remarks, message);
}

bool members_is_consent(struct transaction *transaction, const struct message *message)
{
    const struct remarks remarks = taken_apart(transaction, message).remarks;
    return consent_take(remarks) != CONSENT_UNCLEAR && remarks.items[0].is_used &&
           remark_match(remarks.items, 0, "ready|cancel|withdraw") == 0 &&
           !stray_orders(transaction, message->from, remarks);
}
