#include "daemon/referee/messages/unvouched.h"

#include <strings.h>

#include "daemon/os/duration.h"
#include "daemon/os/log.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/members.h"
#include "daemon/referee/messages/responders.h"
#include "daemon/referee/messages/series_mail.h"
#include "daemon/referee/play/reporting.h"
#include "daemon/store/people.h"

enum { ANSWER_INTERVAL = 10 * MINUTE };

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

/* Gives how many reports were sent. */
static int32_t resend_game(struct transaction *transaction, int64_t game,
                           const char *address, const struct message *message,
                           const char *why)
{
    struct loaded_game *const loaded = loaded_game_open(transaction, game);
    struct fault fault;
    if (loaded == NULL || game_is_over(&loaded->game) ||
        !loaded_game_replay(loaded, &fault)) {
        return 0;
    }
    const struct resending resending = {
        .preface = reporting_preface(transaction, TONE_WARNING, why),
        .answers = message->id};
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

static int32_t resend_games(struct transaction *transaction, const char *address,
                            const struct message *message)
{
    const struct game_ids games =
        games_of_player(transaction->store, transaction->arena, address);
    int32_t sent = 0;
    for (int32_t i = 0; i < games.count; i++) {
        struct transaction part = transaction_part(transaction);
        sent += resend_game(&part, games.items[i], address, message,
                            SAY(&part.wording, "desk.no-token"));
        transaction_part_done(&part);
    }
    return sent;
}

void unvouched_answer(struct transaction *transaction, const struct message *message)
{
    const char *const refusal = message->unreadable;
    const struct wording *const wording = &transaction->wording;
    const char *const member = member_named(transaction, message->from);
    if (refusal == NULL &&
        (member != NULL ? members_answer(transaction, member, message)
                        : members_answer_guest(transaction, message))) {
        return;
    }
    const char *const player =
        people_registered(transaction->store, transaction->arena, message->from);
    const char *const address = player != NULL ? player : member;
    if (address == NULL || string_equals(address, BOT_ADDRESS)) {
        log_info("ignored mail from a stranger, %s",
                 *message->from != '\0' ? message->from
                                        : "with no single From address");
        return;
    }
    if ((refusal == NULL &&
         series_mail_take(transaction, address, SENDER_CLAIMED, message) != NULL) ||
        !unvouched_may_answer(transaction, address, "mail") ||
        responder_repeats(transaction, address, message)) {
        return;
    }
    log_info("mail from %s was not applied: %s", address,
             refusal != NULL ? refusal : "it has no token");
    if (refusal == NULL && resend_games(transaction, address, message) > 0) {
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
