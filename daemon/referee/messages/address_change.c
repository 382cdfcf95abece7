#include "daemon/referee/messages/address_change.h"

#include <strings.h>

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/club/roll.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/store/club/address_changes.h"
#include "parser/text/decode.h"
#include "parser/text/scan.h"

#define STAMP "add0"
#define MOVING "moved to|moving to|move me to|from now on|in future"

enum { DAYS_OPEN = 3, MOST_NEW_ADDRESSES_A_DAY = 3 };

static void tell(struct transaction *transaction, const char *address,
                 const char *token, const char *text, const char *answers)
{
    notify_address(
        transaction, address, token,
        &(struct news){.topic = SAY(&transaction->wording, "members.move.topic"),
                       .text = text,
                       .purpose = FOR_MEMBER,
                       .answers = answers});
}

static void tell_end(struct transaction *transaction,
                     const struct address_change *change, int32_t end, const char *key,
                     const char *answers)
{
    const struct wording *const wording = &transaction->wording;
    tell(transaction, end == OLD_ADDRESS ? change->old_address : change->new_address,
         change->stage == CHANGE_CLOSED
             ? NULL
             : token_write(transaction->arena, change->token_key, change->id, end, 0,
                           STAMP),
         SAY(wording, key, "old", change->old_address, "new", change->new_address,
             "days", say_number(wording, DAYS_OPEN)),
         answers);
}

/* The last address in it but the writer's own, as in "from OLD to NEW"; or NULL. */
static const char *other_address(const struct remark *remark, const char *own)
{
    for (int32_t i = remark->count - 1; i >= 0; i--) {
        const char *const word = remark->words[i];
        if (word_is_address(word) && strcasecmp(word, own) != 0 &&
            remark_match(remark, i - 1, "from|of|not") == 0) {
            return word;
        }
    }
    return NULL;
}

static bool asks_for_change(const struct remark *remark, const char *own)
{
    if (remark->is_used || remark_has(remark, "his|her|their|alias|challenge|don't")) {
        return false;
    }
    if (other_address(remark, own) == NULL) {
        return remark_has(remark,
                          "change my address|change my email|change my e mail") ||
               remark_match(remark, 0,
                            "change address|change of address|new address") ==
                   greater(remark->count, 1) ||
               (remark_match(remark, 0, "change address to") > 0 &&
                remark->count == 4 && strcasecmp(remark->words[3], own) != 0);
    }
    const bool is_mine =
        remark_has(remark, "my|me|i|i'm|i've|i'll|please") ||
        remark_match(remark, 0,
                     "change|new|address|email|e mail|please|update|use|moved") > 0;
    if (remark_has(remark, "address|email|e mail|mail|account")) {
        return is_mine &&
               remark_has(remark,
                          MOVING "|change|changed|changing|new|update|switch|move|now");
    }
    /* "My tanks:hold from now on" is an order. */
    const char *const sign = strchr(other_address(remark, own), '@');
    return is_mine && sign != NULL && strchr(sign, '.') != NULL &&
           remark_has(remark, MOVING);
}

/* On a forum, only the account that has the player's games speaks for them. */
static bool is_another_account(const struct transaction *transaction,
                               const struct message *message)
{
    return channel_of(transaction->referee, message->from)->knows_senders &&
           !message->is_vouched;
}

/* Why the address cannot be had, or NULL. */
static const char *obstacle(struct transaction *transaction, const char *address)
{
    const struct wording *const wording = &transaction->wording;
    const struct channel *const channel = channel_of(transaction->referee, address);
    struct fault fault;
    if (channel->player_name == NULL ||
        !(channel->check_player != NULL
              ? channel->check_player(transaction, address, &fault)
              : channel->check_address(address, &fault))) {
        return SAY(wording, "members.move.no-address", "new", address);
    }
    return strcasecmp(address, transaction->settings->address) == 0 ||
                   address_is_in_use(transaction->store, address)
               ? SAY(wording, "members.move.in-use", "new", address)
               : NULL;
}

static const char *refusal_of(struct transaction *transaction,
                              const struct remark *remark, const char *wanted)
{
    struct arena *const arena = transaction->arena;
    const char *const typed = make_visible(lower_all(
        arena, arena_substring(arena, remark->typed.data, remark->typed.length)));
    /* With its accents folded away, it would be somebody else's. */
    return wanted == NULL || strstr(typed, wanted) == NULL
               ? SAY(&transaction->wording, "members.move.how")
               : obstacle(transaction, wanted);
}

bool address_change_ask(struct transaction *transaction, const char *address,
                        const struct message *message, struct remarks remarks)
{
    int32_t first = 0;
    while (first < remarks.count && !asks_for_change(&remarks.items[first], address)) {
        first++;
    }
    if (first == remarks.count || is_another_account(transaction, message)) {
        return false;
    }
    struct remark *remark = &remarks.items[first];
    remark->is_used = true;
    /* "Please change my address. It is now NEW." */
    for (int32_t i = first + 1;
         other_address(remark, address) == NULL && i < remarks.count; i++) {
        if (!remark_has(&remarks.items[i], "challenge") &&
            other_address(&remarks.items[i], address) != NULL) {
            remark = &remarks.items[i];
            remark->is_used = true;
        }
    }
    const char *const wanted = other_address(remark, address);
    if (!unvouched_may_answer_anew(transaction, address, "move",
                                   wanted ? wanted : "")) {
        return true;
    }
    const char *const refusal = refusal_of(transaction, remark, wanted);
    if (refusal != NULL) {
        tell(transaction, address, NULL, refusal, message->id);
        return true;
    }
    struct address_change change = {
        .old_address = address,
        .new_address = wanted,
        .token_key = transaction_random(transaction, DIGEST_DIGITS),
        .expires = transaction->now + (int64_t)DAYS_OPEN * DAY};
    address_changes_add(transaction->store, &change);
    tell_end(transaction, &change, OLD_ADDRESS, "members.move.ask-old", message->id);
    return true;
}

static void ask_new_address(struct transaction *transaction,
                            struct address_change *change, const char *answers)
{
    if (!unvouched_within(transaction, change->old_address, "new address",
                          MOST_NEW_ADDRESSES_A_DAY, DAY)) {
        tell_end(transaction, change, OLD_ADDRESS, "members.move.too-many", answers);
        return;
    }
    change->stage = CHANGE_AWAITS_NEW;
    change->expires = transaction->now + (int64_t)DAYS_OPEN * DAY;
    tell_end(transaction, change, OLD_ADDRESS, "members.move.waiting", answers);
    tell_end(transaction, change, NEW_ADDRESS, "members.move.ask-new", NULL);
}

static void make_change(struct transaction *transaction, struct address_change *change,
                        const struct message *message)
{
    const struct wording *const wording = &transaction->wording;
    const char *const refusal = obstacle(transaction, change->new_address);
    change->stage = CHANGE_CLOSED;
    if (refusal != NULL) {
        tell(transaction, change->old_address, NULL, refusal, NULL);
        tell(transaction, change->new_address, NULL, refusal, message->id);
        return;
    }
    address_move(transaction->store, change->old_address, change->new_address);
    tell_end(transaction, change, OLD_ADDRESS, "members.move.left", NULL);
    tell_end(transaction, change, NEW_ADDRESS, "members.move.made", message->id);
    unvouched_resend(transaction, change->new_address, NULL,
                     SAY(wording, "members.move.report"));
    alert_host(transaction, SAY(wording, "members.move.topic"),
               SAY(wording, "members.move.for-host", "old", change->old_address, "new",
                   change->new_address));
}

bool address_change_answer(struct transaction *transaction,
                           const struct reply_token *token,
                           const struct message *message, enum consent consent)
{
    const int32_t end = token->seat;
    struct address_change change;
    if (!address_changes_load(transaction->store, transaction->arena, token->game,
                              &change) ||
        strcasecmp(message->from,
                   end == OLD_ADDRESS ? change.old_address : change.new_address) != 0 ||
        is_another_account(transaction, message)) {
        log_warning("ignored an answer to a change of address from \"%s\"",
                    message->from);
        return false;
    }
    change.stage = transaction->now > change.expires ? CHANGE_CLOSED : change.stage;
    if (change.stage == CHANGE_CLOSED || consent == CONSENT_UNCLEAR) {
        if (unvouched_may_answer(transaction, message->from, "move answer")) {
            tell_end(transaction, &change, end,
                     change.stage == CHANGE_CLOSED ? "members.move.closed"
                                                   : "desk.challenge.unclear",
                     message->id);
        }
    } else if (consent == CONSENT_REFUSED) {
        change.stage = CHANGE_CLOSED;
        tell_end(transaction, &change, OLD_ADDRESS, "members.move.off",
                 end == OLD_ADDRESS ? message->id : NULL);
    } else if (end == OLD_ADDRESS && change.stage == CHANGE_AWAITS_OLD) {
        ask_new_address(transaction, &change, message->id);
    } else if (end == NEW_ADDRESS && change.stage == CHANGE_AWAITS_NEW) {
        make_change(transaction, &change, message);
    }
    address_changes_save(transaction->store, &change);
    return true;
}

static void tell_former(struct transaction *transaction, const struct message *message,
                        const char *key)
{
    const char *const present =
        address_moved_to(transaction->store, transaction->arena, message->from);
    if (present != NULL &&
        unvouched_may_answer_anew(transaction, message->from, key, message->text)) {
        tell(transaction, message->from, NULL,
             SAY(&transaction->wording, key, "new", present), message->id);
    }
}

void address_change_remind(struct transaction *transaction,
                           const struct message *message, const char *present)
{
    if (strcasecmp(message->from, present) != 0 &&
        address_is_former(transaction, message->from)) {
        tell_former(transaction, message, "members.move.passed-on");
    }
}

bool address_change_refuse(struct transaction *transaction,
                           const struct message *message)
{
    const bool is_former = address_is_former(transaction, message->from);
    if (is_former) {
        tell_former(transaction, message, "members.move.not-taken");
    }
    return is_former;
}
