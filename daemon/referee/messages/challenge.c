#include "daemon/referee/messages/challenge.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "daemon/config/library.h"
#include "daemon/os/assets.h"
#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/referee/play/founding.h"
#include "daemon/store/challenges.h"

#define NO_STAMP "0000"

enum { BOTH_CONFIRMED = 3, DAYS_OPEN = 14 };
enum consent { CONSENT_UNCLEAR, CONSENT_GIVEN, CONSENT_REFUSED };

const struct scenario *challenge_scenario(struct arena *arena, const char *name,
                                          struct sources *sources)
{
    const struct asset *const asset =
        asset_find(string_format(arena, "rules/scenarios/%s.ini", name));
    struct fault fault;
    return asset != NULL && library_load_text(arena, (struct source){name, asset->data},
                                              sources, &fault)
               ? scenario_read(arena, sources, &fault)
               : NULL;
}

static void tell(struct transaction *transaction, const struct challenge *challenge,
                 int32_t player, const char *text, const char *answers)
{
    if (string_equals(challenge->players[player], BOT_ADDRESS)) {
        return;
    }
    const char *const token =
        challenge->closed ? NULL
                          : token_write(transaction->arena, challenge->token_key,
                                        challenge->id, player, 0, NO_STAMP);
    notify_address(
        transaction, challenge->players[player], token,
        &(struct news){.topic = SAY(&transaction->wording, "desk.topic.challenge"),
                       .text = text,
                       .purpose = FOR_MEMBER,
                       .answers = answers});
}

/* Fills in the opponent and the scenario, or gives the reason why not. */
static const char *read_challenge(struct transaction *transaction,
                                  struct member_request words,
                                  struct challenge *challenge,
                                  const struct scenario **scenario)
{
    const struct wording *const wording = &transaction->wording;
    if (words.count == 4 && string_equals(words.items[2], "to")) {
        words.items[2] = words.items[--words.count];
    }
    if (words.count != 3) {
        return SAY(wording, "desk.challenge.how");
    }
    const char *const opponent = string_equals(words.items[1], BOT_ADDRESS)
                                     ? BOT_ADDRESS
                                     : member_named(transaction, words.items[1]);
    if (opponent == NULL || string_equals(opponent, challenge->players[CHALLENGER])) {
        return SAY(wording, "desk.challenge.no-member", "address", words.items[1]);
    }
    challenge->players[OPPONENT] = opponent;
    challenge->scenario = words.items[2];
    *scenario =
        challenge_scenario(transaction->arena, words.items[2], &(struct sources){0});
    if (*scenario != NULL) {
        return NULL;
    }
    const char *const *const names = library_shipped_names(transaction->arena);
    int32_t count = 0;
    while (names[count] != NULL) {
        count++;
    }
    return SAY(wording, "desk.challenge.no-scenario", "name", words.items[2], "names",
               say_list(wording, names, count));
}

static bool is_among(const char *word, const char *const *words)
{
    while (*words != NULL && !string_equals(word, *words)) {
        words++;
    }
    return *words != NULL;
}

/* By the first line that opens with a yes or a no. */
static enum consent consent_in(struct arena *arena, const char *text)
{
    for (const char *line = text; *line != '\0'; line += strspn(line, "\n")) {
        const struct member_request words = words_of_line(arena, line);
        const char *const first = words.count > 0 ? words.items[0] : "";
        if (is_among(first, CELLS("yes", "confirm", "confirmed", "accept", "accepted",
                                  "ok", "okay", "ready"))) {
            return CONSENT_GIVEN;
        }
        if (is_among(first, CELLS("decline", "declined", "cancel")) ||
            (string_equals(first, "no") &&
             (words.count == 1 ||
              is_among(words.items[1], CELLS("thanks", "thank", "sorry"))))) {
            return CONSENT_REFUSED;
        }
        line += strcspn(line, "\n");
    }
    return CONSENT_UNCLEAR;
}

static const char *free_name(struct transaction *transaction,
                             const struct challenge *challenge)
{
    for (int64_t number = challenge->id;; number++) {
        const char *const name = string_format(transaction->arena, "%s-%" PRId64,
                                               challenge->scenario, number);
        if (games_named(transaction->store, name) == 0) {
            return name;
        }
    }
}

/* Each player takes a whole side, and commands it from its first seat. */
static bool start_game(struct transaction *transaction,
                       const struct challenge *challenge, struct fault *fault)
{
    struct game_plan plan = {.name = free_name(transaction, challenge)};
    const struct scenario *const scenario =
        challenge_scenario(transaction->arena, challenge->scenario, &plan.sources);
    if (scenario == NULL) {
        return FAIL(fault, "there is no longer a scenario \"%s\"", challenge->scenario);
    }
    for (int32_t i = 0; i < scenario->seat_count; i++) {
        const int32_t side = scenario->seats[i].side;
        const int32_t first = scenario->sides[side].first_seat;
        const bool commands =
            i == first || string_equals(challenge->players[side], BOT_ADDRESS);
        *ARENA_PUSH(transaction->arena, plan.entrants, plan.entrant_count) =
            (struct entrant){.seat = scenario->seats[i].name,
                             .address = challenge->players[side],
                             .delegate = commands ? NULL : scenario->seats[first].name};
    }
    struct loaded_game *const loaded = game_found(transaction, &plan, fault);
    if (loaded != NULL) {
        loaded_game_save(loaded);
        log_info("%s: started by a challenge from %s to %s", plan.name,
                 challenge->players[CHALLENGER], challenge->players[OPPONENT]);
    }
    return loaded != NULL;
}

static void close_with(struct transaction *transaction, struct challenge *challenge,
                       const char *text)
{
    challenge->closed = true;
    tell(transaction, challenge, CHALLENGER, text, NULL);
    tell(transaction, challenge, OPPONENT, text, NULL);
}

static void confirm(struct transaction *transaction, struct challenge *challenge,
                    int32_t player, const struct message *message)
{
    struct fault fault;
    challenge->confirmed |= seat_bit(player);
    if (challenge->confirmed != BOTH_CONFIRMED) {
        tell(transaction, challenge, player,
             SAY(&transaction->wording, "desk.challenge.waiting", "address",
                 challenge->players[other_side(player)]),
             message->id);
    } else if (start_game(transaction, challenge, &fault)) {
        challenge->closed = true;
    } else {
        close_with(transaction, challenge,
                   SAY(&transaction->wording, "desk.challenge.failed", "fault",
                       fault.message));
    }
}

void challenge_make(struct transaction *transaction, const char *member,
                    struct member_request words, const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    struct challenge challenge = {
        .players = {member}, .expires = transaction->now + (int64_t)DAYS_OPEN * DAY};
    const struct scenario *scenario = NULL;
    const char *const refusal =
        read_challenge(transaction, words, &challenge, &scenario);
    const char *const opponent = challenge.players[OPPONENT];
    if (!unvouched_may_answer(transaction, member,
                              string_format(transaction->arena, "challenge %s",
                                            refusal ? "" : opponent))) {
        return;
    }
    if (scenario == NULL) {
        challenge.closed = true;
        tell(transaction, &challenge, CHALLENGER, refusal, message->id);
        return;
    }
    const bool solo = string_equals(opponent, BOT_ADDRESS);
    challenge.token_key = transaction_random(transaction, DIGEST_DIGITS);
    challenge.confirmed = solo ? seat_bit(OPPONENT) : 0;
    challenge.confirmed |= message->is_vouched ? seat_bit(CHALLENGER) : 0;
    challenges_add(transaction->store, &challenge);
    if (challenge.confirmed == BOTH_CONFIRMED) {
        confirm(transaction, &challenge, CHALLENGER, message);
        challenges_save(transaction->store, &challenge);
        return;
    }
    const char *const days = say_number(wording, DAYS_OPEN);
    tell(transaction, &challenge, CHALLENGER,
         SAY(wording, message->is_vouched ? "forum.challenged" : "desk.challenge.made",
             "opponent", solo ? SAY(wording, "desk.bot") : opponent, "title",
             scenario->title, "side", scenario->sides[CHALLENGER].name, "days", days),
         message->id);
    tell(transaction, &challenge, OPPONENT,
         SAY(wording, "desk.challenge.received", "challenger", member, "title",
             scenario->title, "side", scenario->sides[OPPONENT].name, "days", days),
         NULL);
}

bool challenge_is_answered_by(struct arena *arena, const char *text)
{
    const struct member_request words = words_of_line(arena, text);
    return strchr(text, '\n') == NULL && consent_in(arena, text) != CONSENT_UNCLEAR &&
           !is_among(words.items[0], CELLS("ready", "cancel"));
}

void challenge_answer(struct transaction *transaction, const struct reply_token *token,
                      const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    const int32_t player = token->seat == CHALLENGER ? CHALLENGER : OPPONENT;
    struct challenge challenge;
    if (!challenges_load(transaction->store, transaction->arena, token->game,
                         &challenge)) {
        return;
    }
    const char *const address = challenge.players[player];
    if (strcasecmp(message->from, address) != 0 ||
        member_named(transaction, address) == NULL) {
        log_warning("ignored an answer to a challenge from \"%s\"", message->from);
        return;
    }
    const enum consent consent = consent_in(transaction->arena, message->text);
    challenge.closed = challenge.closed || transaction->now > challenge.expires;
    if (challenge.closed || consent == CONSENT_UNCLEAR) {
        if (unvouched_may_answer(transaction, address, "answer")) {
            tell(transaction, &challenge, player,
                 SAY(wording, challenge.closed ? "desk.challenge.closed"
                                               : "desk.challenge.unclear"),
                 message->id);
        }
    } else if (consent == CONSENT_REFUSED) {
        close_with(transaction, &challenge,
                   SAY(wording, "desk.challenge.declined", "address", address));
    } else if (!seats_include(challenge.confirmed, player)) {
        confirm(transaction, &challenge, player, message);
    }
    challenges_save(transaction->store, &challenge);
}
