#include "daemon/referee/messages/unvouched.h"

#include <strings.h>

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/club/muster.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/members.h"
#include "daemon/referee/messages/responders.h"
#include "daemon/referee/messages/series_mail.h"
#include "daemon/referee/messages/stray_orders.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/store/people.h"

enum { ANSWER_INTERVAL = 10 * MINUTE, MOST_TRIES = 4 };

bool unvouched_may_answer(struct transaction *transaction, const char *address,
                          const char *topic)
{
    const bool may = people_claim_answer(transaction->store, address, topic,
                                         transaction->now, ANSWER_INTERVAL);
    if (!may) {
        log_info("no answer to %s, who had one less than %d minutes ago", address,
                 ANSWER_INTERVAL / MINUTE);
    }
    return may;
}

bool unvouched_within(struct transaction *transaction, const char *address,
                      const char *topic, int32_t most, int64_t interval)
{
    for (int32_t i = 0; i < most; i++) {
        if (people_claim_answer(transaction->store, address,
                                string_format(transaction->arena, "%s #%d", topic, i),
                                transaction->now, interval)) {
            return true;
        }
    }
    log_info("%s has already had %d answers about \"%s\"", address, most, topic);
    return false;
}

bool unvouched_may_answer_anew(struct transaction *transaction, const char *address,
                               const char *topic, const char *gist)
{
    const struct digest digest = digest_of(string_bytes(gist));
    return unvouched_within(transaction, address, topic, MOST_TRIES, ANSWER_INTERVAL) &&
           unvouched_may_answer(
               transaction, address,
               string_format(transaction->arena, "%s %.8s", topic, digest.hex));
}

/* Gives how many reports were sent. */
static int32_t resend_game(struct transaction *transaction, int64_t game,
                           const char *address, const char *answers, const char *why)
{
    struct loaded_game *const loaded = loaded_game_open(transaction, game);
    struct fault fault;
    if (loaded == NULL || game_is_over(&loaded->game) ||
        !loaded_game_replay(loaded, &fault)) {
        return 0;
    }
    const struct resending resending = {
        .preface = reporting_preface(transaction, TONE_WARNING, why),
        .answers = answers};
    int32_t sent = 0;
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        if (strcasecmp(loaded->seats.items[seat].address, address) == 0) {
            resend_report(loaded, seat, &resending);
            sent++;
        }
    }
    loaded_game_save(loaded);
    return sent;
}

int32_t unvouched_resend(struct transaction *transaction, const char *address,
                         const char *answers, const char *why)
{
    const struct game_ids games =
        games_of_player(transaction->store, transaction->arena, address);
    int32_t sent = musters_resend(transaction, address, answers);
    for (int32_t i = 0; i < games.count; i++) {
        struct transaction part = transaction_part(transaction);
        sent += resend_game(&part, games.items[i], address, answers, why);
        transaction_part_done(&part);
    }
    return sent;
}

void unvouched_refuse_orders(struct transaction *transaction, const char *address,
                             const struct message *message)
{
    if (unvouched_may_answer_anew(transaction, address, "orders", message->text)) {
        unvouched_resend(transaction, address, message->id,
                         SAY(&transaction->wording, "members.not-a-report"));
    }
}

void unvouched_answer(struct transaction *transaction, const struct message *message)
{
    const char *const refusal = message->unreadable;
    const struct wording *const wording = &transaction->wording;
    const char *const member = member_named(transaction, message->from);
    struct message rest = *message;
    bool is_answered =
        refusal == NULL && (member != NULL ? members_answer(transaction, member, &rest)
                                           : members_answer_guest(transaction, &rest));
    const char *const player =
        people_registered(transaction->store, transaction->arena, message->from);
    const char *const address = player != NULL ? player : member;
    const char *const left =
        refusal == NULL && address != NULL && !string_equals(address, BOT_ADDRESS)
            ? series_mail_take(transaction, address, SENDER_CLAIMED, &rest)
            : NULL;
    if (left != NULL) {
        is_answered =
            !stray_orders(transaction, address, remarks_read(transaction->arena, left));
    }
    if (is_answered) {
        return;
    }
    if (address != NULL && (left != NULL || rest.text != message->text)) {
        unvouched_refuse_orders(transaction, address, &rest);
        return;
    }
    if (address == NULL || string_equals(address, BOT_ADDRESS)) {
        log_info("ignored mail from a stranger, %s",
                 *message->from != '\0' ? message->from
                                        : "with no single From address");
        return;
    }
    if (!unvouched_may_answer(transaction, address, "mail") ||
        responder_repeats(transaction, address, message)) {
        return;
    }
    if (refusal == NULL &&
        !stray_orders(transaction, address,
                      remarks_read(transaction->arena, message->text)) &&
        series_mail_guess(transaction, address, message)) {
        return;
    }
    log_info("mail from %s was not applied: %s", address,
             refusal != NULL ? refusal : "it has no token");
    if (refusal == NULL && unvouched_resend(transaction, address, message->id,
                                            SAY(wording, "desk.no-token")) > 0) {
        return;
    }
    if (refusal == NULL && member != NULL) {
        members_send_help(transaction, member, message);
        return;
    }
    notify_address(
        transaction, address, NULL,
        &(struct news){.topic = SAY(wording, "desk.topic.not-applied"),
                       .text = refusal ? refusal : SAY(wording, "desk.no-games"),
                       .purpose = FOR_MEMBER,
                       .answers = message->id});
}
