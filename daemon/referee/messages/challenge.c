#include "daemon/referee/messages/challenge.h"

#include <inttypes.h>

#include "daemon/config/library.h"
#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/club/roll.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/referee/play/founding.h"

#define PLAIN_CHARACTERS "abcdefghijklmnopqrstuvwxyz0123456789-"

enum { BOTH_CONFIRMED = 3, DAYS_OPEN = 14, LONGEST_STEM = 30 };

/* A challenge while one message about it is answered. */
struct parley {
    struct transaction *transaction;
    struct challenge challenge;
    const struct menu_item *item;
    int32_t writer;
    const struct member_message *sent;
};

static int32_t side_of(const struct challenge *challenge, int32_t player)
{
    return player == CHALLENGER ? challenge->side : other_side(challenge->side);
}

static bool is_solo(const struct challenge *challenge)
{
    return string_equals(challenge->players[OPPONENT], BOT_ADDRESS);
}

/* It spells out the terms, so that a yes to earlier ones is known. */
static const char *stamp_of(const struct parley *parley)
{
    return string_format(parley->transaction->arena, "00%d%d", parley->challenge.side,
                         parley->challenge.double_blind);
}

static void tell(const struct parley *parley, int32_t player, const char *text,
                 const struct document *more)
{
    struct transaction *const transaction = parley->transaction;
    const struct challenge *const challenge = &parley->challenge;
    if (string_equals(challenge->players[player], BOT_ADDRESS)) {
        return;
    }
    const char *const token =
        challenge->closed ? NULL
                          : token_write(transaction->arena, challenge->token_key,
                                        challenge->id, player, 0, stamp_of(parley));
    notify_address(
        transaction, challenge->players[player], token,
        &(struct news){.topic = SAY(&transaction->wording, "desk.topic.challenge"),
                       .text = text,
                       .more = more,
                       .purpose = FOR_MEMBER,
                       .answers = player == parley->writer ? parley->sent->message->id
                                                           : NULL});
}

static struct list_check check_for(const struct parley *parley, int32_t player)
{
    return (struct list_check){parley->item, side_of(&parley->challenge, player),
                               is_solo(&parley->challenge)};
}

/* The sentence of that key, and then the terms as they bear on that player. */
static void tell_terms(const struct parley *parley, int32_t player, const char *key)
{
    const struct challenge *const challenge = &parley->challenge;
    const struct scenario *const scenario = parley->item->scenario;
    const struct wording wording =
        channel_wording(parley->transaction, challenge->players[player]);
    const char *const other = player == CHALLENGER && is_solo(challenge)
                                  ? SAY(&wording, "desk.bot")
                                  : challenge->players[other_side(player)];
    struct document *const terms = document_new(wording.arena);
    if (challenge->double_blind || scenario->double_blind) {
        document_add(terms, BLOCK_PARAGRAPH, SAY(&wording, "members.double-blind"));
    }
    army_lists_describe(&wording, check_for(parley, player), challenge->armies[player],
                        terms);
    if (challenge->armies[player].count == 0 &&
        !seats_include(challenge->confirmed, player)) {
        document_add(terms, BLOCK_PARAGRAPH, SAY(&wording, "members.list.how"));
    }
    tell(parley, player,
         SAY(&wording, key, "address", other, "opponent", other, "challenger", other,
             "title", scenario->title, "side",
             scenario->sides[side_of(challenge, player)].name, "days",
             say_number(&wording, DAYS_OPEN)),
         terms);
}

static void close_with(struct parley *parley, const char *text)
{
    parley->challenge.closed = true;
    tell(parley, CHALLENGER, text, NULL);
    if (!parley->challenge.is_held) {
        tell(parley, OPPONENT, text, NULL);
    }
}

static void decline(struct parley *parley, const char *address)
{
    const struct wording *const wording = &parley->transaction->wording;
    parley->challenge.closed = true;
    tell(parley, parley->writer, SAY(wording, "members.you-declined"), NULL);
    if (!parley->challenge.is_held) {
        tell(parley, parley->writer == CHALLENGER ? OPPONENT : CHALLENGER,
             SAY(wording, "desk.challenge.declined", "address", address), NULL);
    }
}

static void fail(struct parley *parley, const char *cause)
{
    close_with(parley, SAY(&parley->transaction->wording, "desk.challenge.failed",
                           "fault", cause));
}

/* A club's scenario may be called what a game may not. */
static const char *free_name(struct transaction *transaction,
                             const struct challenge *challenge)
{
    const char *stem = challenge->scenario;
    size_t length = strspn(stem, PLAIN_CHARACTERS);
    if (length == 0 || *stem == '-') {
        stem = "game";
        length = strlen(stem);
    }
    for (int64_t number = challenge->id;; number++) {
        const char *const name = string_format(
            transaction->arena, "%.*s-%" PRId64,
            length < LONGEST_STEM ? (int)length : LONGEST_STEM, stem, number);
        if (games_named(transaction->store, name) == 0) {
            return name;
        }
    }
}

static struct game_plan plan_of(const struct parley *parley)
{
    struct arena *const arena = parley->transaction->arena;
    const struct challenge *const challenge = &parley->challenge;
    struct game_plan plan = {.name = free_name(parley->transaction, challenge),
                             .sources = parley->item->sources};
    for (int32_t player = CHALLENGER; player <= OPPONENT; player++) {
        plan_give_side(arena, &plan, parley->item->scenario, side_of(challenge, player),
                       challenge->players[player]);
        for (int32_t i = 0; i < challenge->armies[player].count; i++) {
            *ARENA_PUSH(arena, plan.sources.armies, plan.sources.army_count) =
                challenge->armies[player].items[i];
        }
    }
    return plan;
}

static void start_game(struct parley *parley)
{
    struct transaction *const transaction = parley->transaction;
    struct challenge *const challenge = &parley->challenge;
    struct game_plan plan = plan_of(parley);
    struct fault fault;
    if (challenge->double_blind && !parley->item->scenario->double_blind &&
        !library_make_double_blind(transaction->arena, &plan.sources, &fault)) {
        fail(parley, fault.message);
        return;
    }
    /* The fault itself might tell one player of the other's army. */
    if (plan.sources.army_count > 0 &&
        library_check(transaction->arena, &plan.sources, &fault) == NULL) {
        fail(parley, SAY(&transaction->wording, "members.lists-clash"));
        return;
    }
    struct loaded_game *const loaded = game_found(transaction, &plan, &fault);
    if (loaded == NULL) {
        fail(parley, fault.message);
        return;
    }
    challenge->closed = true;
    loaded_game_save(loaded);
    log_info("%s: started by a challenge from %s to %s", plan.name,
             challenge->players[CHALLENGER], challenge->players[OPPONENT]);
}

/* Keeps the message's army lists. If it cannot, the writer is told and must answer
 * again.
 */
static bool take_lists(struct parley *parley)
{
    struct challenge *const challenge = &parley->challenge;
    const struct wording *const wording = &parley->transaction->wording;
    const struct member_message *const sent = parley->sent;
    const int32_t writer = parley->writer;
    const char *const missed = army_lists_missed(
        parley->transaction, challenge->players[writer], sent->message, sent->lists);
    struct armies armies;
    const struct document *const faults =
        army_lists_check(wording, check_for(parley, writer), sent->lists, &armies);
    if (missed == NULL && faults == NULL) {
        challenge->armies[writer] =
            armies.count > 0 ? armies : challenge->armies[writer];
        return true;
    }
    struct document *const more = document_new(wording->arena);
    if (faults != NULL) {
        document_append(more, faults);
        document_add(more, BLOCK_PARAGRAPH, SAY(wording, "members.list.faulty"));
        document_add(more, BLOCK_LINES,
                     string_format(wording->arena, "%s\n%s\n%s",
                                   SAY(wording, "members.list.example.heading"),
                                   SAY(wording, "members.list.example.stands"),
                                   SAY(wording, "members.list.example.skill")));
        challenge->armies[writer] = (struct armies){0};
    } else {
        document_add(more, BLOCK_PARAGRAPH, missed);
    }
    challenge->confirmed &= ~seat_bit(writer);
    tell(parley, writer,
         challenge->is_held && !is_solo(challenge)
             ? SAY(wording, "members.held", "opponent", challenge->players[OPPONENT])
             : SAY(wording, "members.not-accepted"),
         more);
    return false;
}

static void offer(struct parley *parley)
{
    parley->challenge.is_held = false;
    tell_terms(parley, OPPONENT, "desk.challenge.received");
}

static void refuse(const struct parley *parley, const char *refusal)
{
    const struct wording *const wording = &parley->transaction->wording;
    const struct menu_item *const item = parley->item;
    if (refusal == NULL) {
        refusal = SAY(wording, "members.broken", "name", item->name);
        alert_host(parley->transaction, SAY(wording, "members.topic.broken"),
                   SAY(wording, "members.alert.broken", "name", item->name, "fault",
                       item->fault));
    }
    tell(parley, CHALLENGER, refusal, NULL);
}

/* What tells one challenge from another that is only sent again. */
static const char *gist_of(struct arena *arena, const struct asked_game *game,
                           struct sent_lists lists)
{
    struct text gist = text_new(arena);
    text_addf(&gist, "%s %s %d %d",
              game->refusal != NULL ? game->refusal : game->opponent,
              game->item != NULL ? game->item->name : "", game->wishes.side,
              game->wishes.double_blind);
    for (int32_t i = 0; i < lists.count; i++) {
        text_add(&gist, lists.items[i].text);
    }
    return gist.data;
}

void challenge_make(struct transaction *transaction, const char *member,
                    const struct asked_game *game, const struct member_message *sent)
{
    struct arena *const arena = transaction->arena;
    const bool is_sound = game->refusal == NULL && game->item->scenario != NULL;
    const bool is_vouched = sent->message->is_vouched;
    const char *const topic =
        string_format(arena, "challenge %s", is_sound ? game->opponent : "");
    struct parley parley = {
        .transaction = transaction,
        .challenge = {.players = {member, game->opponent},
                      .side = game->wishes.side,
                      .double_blind = game->wishes.double_blind,
                      .expires = transaction->now + (int64_t)DAYS_OPEN * DAY,
                      .is_held = true,
                      .closed = !is_sound},
        .item = game->item,
        .writer = CHALLENGER,
        .sent = sent};
    struct challenge *const challenge = &parley.challenge;
    if (!unvouched_may_answer_anew(transaction, member, topic,
                                   gist_of(arena, game, sent->lists))) {
        return;
    }
    if (!is_sound) {
        refuse(&parley, game->refusal);
        return;
    }
    challenge->scenario = game->item->name;
    challenge->token_key = transaction_random(transaction, DIGEST_DIGITS);
    challenge->confirmed = (is_solo(challenge) ? seat_bit(OPPONENT) : 0) |
                           (is_vouched ? seat_bit(CHALLENGER) : 0);
    challenges_add(transaction->store, challenge, transaction->now);
    const bool is_whole = take_lists(&parley);
    if (is_whole && challenge->confirmed == BOTH_CONFIRMED) {
        start_game(&parley);
    } else if (is_whole) {
        tell_terms(&parley, CHALLENGER,
                   is_vouched ? "forum.challenged" : "desk.challenge.made");
        /* More than one in a while waits until the challenger has confirmed it. */
        if (is_vouched || unvouched_may_answer(transaction, member, topic)) {
            offer(&parley);
        }
    }
    challenges_save(transaction->store, challenge);
}

/* Other terms need the other player's yes again, and other sides need other lists. */
static bool amend(struct parley *parley, struct wishes wishes)
{
    struct challenge *const challenge = &parley->challenge;
    const bool swaps = wishes.side != side_of(challenge, parley->writer);
    const bool blinds = wishes.double_blind != challenge->double_blind &&
                        !parley->item->scenario->double_blind;
    if (swaps) {
        challenge->side = other_side(challenge->side);
        challenge->armies[CHALLENGER] = challenge->armies[OPPONENT] =
            (struct armies){0};
    }
    if (swaps || blinds) {
        challenge->double_blind = wishes.double_blind;
        challenge->confirmed = is_solo(challenge) ? seat_bit(OPPONENT) : 0;
    }
    return swaps || blinds;
}

static void confirm(struct parley *parley, struct wishes wishes)
{
    struct challenge *const challenge = &parley->challenge;
    const int32_t writer = parley->writer;
    const bool is_amended = amend(parley, wishes);
    const bool is_news =
        !seats_include(challenge->confirmed, writer) || parley->sent->lists.count > 0;
    if (is_amended && !challenge->is_held) {
        tell_terms(parley, other_side(writer), "members.amended");
    }
    if (!take_lists(parley)) {
        return;
    }
    challenge->confirmed |= seat_bit(writer);
    if (challenge->confirmed == BOTH_CONFIRMED) {
        start_game(parley);
    } else if (challenge->is_held) {
        tell_terms(parley, writer, "members.offered");
        offer(parley);
    } else if (is_news) {
        tell_terms(parley, writer,
                   is_amended ? "members.amendment-sent" : "desk.challenge.waiting");
    }
}

static void answer_open(struct parley *parley, const char *stamp, enum consent consent)
{
    const struct wording *const wording = &parley->transaction->wording;
    const struct challenge *const challenge = &parley->challenge;
    const struct scenario *const scenario = parley->item->scenario;
    const int32_t writer = parley->writer;
    const struct wishes before = {side_of(challenge, writer), challenge->double_blind};
    struct wishes wishes = before;
    const bool is_clear =
        challenge_words_amend(wording->arena, scenario, parley->sent->remarks, &wishes);
    const bool agrees = consent == CONSENT_GIVEN || parley->sent->lists.count > 0 ||
                        wishes.side != before.side ||
                        wishes.double_blind != before.double_blind;
    if (agrees && *stamp != '\0' && !string_equals(stamp, stamp_of(parley))) {
        tell_terms(parley, writer, "members.out-of-date");
    } else if (agrees && is_clear) {
        confirm(parley, wishes);
    } else if ((!is_clear || take_lists(parley)) &&
               unvouched_may_answer(parley->transaction, challenge->players[writer],
                                    "answer")) {
        tell(parley, writer,
             is_clear ? SAY(wording, "desk.challenge.unclear")
                      : SAY(wording, "members.which-side", "first",
                            scenario->sides[0].name, "second", scenario->sides[1].name),
             NULL);
    }
}

bool challenge_answer(struct transaction *transaction, const struct reply_token *token,
                      const struct member_message *sent, enum consent consent)
{
    const struct wording *const wording = &transaction->wording;
    struct parley parley = {.transaction = transaction,
                            .writer = token->seat == CHALLENGER ? CHALLENGER : OPPONENT,
                            .sent = sent};
    struct challenge *const challenge = &parley.challenge;
    if (!challenges_load(transaction->store, transaction->arena, token->game,
                         challenge)) {
        return false;
    }
    const char *const address = challenge->players[parley.writer];
    if (!address_leads_to(transaction, sent->message->from, address) ||
        member_named(transaction, address) == NULL) {
        log_warning("ignored an answer to a challenge from \"%s\"",
                    sent->message->from);
        return false;
    }
    address_change_remind(transaction, sent->message, address);
    challenge->closed = challenge->closed || transaction->now > challenge->expires;
    if (challenge->closed) {
        if (unvouched_may_answer(transaction, address, "answer")) {
            tell(&parley, parley.writer, SAY(wording, "desk.challenge.closed"), NULL);
        }
    } else if (consent == CONSENT_REFUSED) {
        decline(&parley, address);
    } else {
        parley.item = menu_find(menu_read(transaction), challenge->scenario);
        if (parley.item != NULL && parley.item->scenario != NULL) {
            answer_open(&parley, token->stamp, consent);
        } else {
            fail(&parley,
                 SAY(wording, "members.scenario-changed", "name", challenge->scenario));
        }
    }
    challenges_save(transaction->store, challenge);
    return true;
}
