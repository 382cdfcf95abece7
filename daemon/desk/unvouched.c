#include "daemon/desk/unvouched.h"

#include <strings.h>

#include "daemon/desk/members.h"
#include "daemon/desk/notices.h"
#include "daemon/desk/reporting.h"
#include "daemon/duration.h"
#include "daemon/log.h"
#include "daemon/store/people.h"

enum { ANSWER_INTERVAL = 10 * MINUTE };

bool unvouched_may_answer(struct job *job, const char *address, const char *topic)
{
    const bool may =
        people_claim_answer(job->store, address, topic, job->now, ANSWER_INTERVAL);
    if (!may) {
        log_info("no answer to %s, who had one less than %d minutes ago", address,
                 ANSWER_INTERVAL / MINUTE);
    }
    return may;
}

/* Gives how many reports were sent. */
static int32_t resend_game(struct job *job, int64_t game, const char *address,
                           const struct mail *mail, const char *why)
{
    struct sitting *const sitting = sitting_open(job, game);
    struct fault fault;
    if (sitting == NULL || game_is_over(&sitting->game) ||
        !sitting_replay(sitting, &fault)) {
        return 0;
    }
    const struct resending resending = {.preface =
                                            reporting_preface(job, TONE_WARNING, why),
                                        .answers = mail->message_id};
    int32_t sent = 0;
    for (int32_t seat = 0; seat < sitting->seats.count; seat++) {
        if (strcasecmp(sitting->seats.items[seat].address, address) == 0) {
            resend_report(sitting, seat, &resending);
            sent++;
        }
    }
    sitting_save(sitting);
    return sent;
}

static int32_t resend_games(struct job *job, const char *address,
                            const struct mail *mail)
{
    const struct game_ids games = games_of_player(job->store, job->arena, address);
    int32_t sent = 0;
    for (int32_t i = 0; i < games.count; i++) {
        struct job part = job_part(job);
        sent += resend_game(&part, games.items[i], address, mail,
                            SAY(&part.voice, "desk.no-token"));
        job_part_done(&part);
    }
    return sent;
}

void unvouched_answer(struct job *job, const struct mail *mail, const char *refusal)
{
    const struct voice *const voice = &job->voice;
    const char *const member = member_named(job, mail->from);
    if (member != NULL && refusal == NULL && members_answer(job, member, mail)) {
        return;
    }
    const char *const player = people_registered(job->store, job->arena, mail->from);
    const char *const address = player != NULL ? player : member;
    if (address == NULL || string_equals(address, BOT_ADDRESS)) {
        log_info("ignored mail from a stranger, %s",
                 *mail->from != '\0' ? mail->from : "with no single From address");
        return;
    }
    if (!unvouched_may_answer(job, address, "mail")) {
        return;
    }
    log_info("mail from %s was not applied: %s", address,
             refusal != NULL ? refusal : "it has no token");
    if (refusal == NULL && resend_games(job, address, mail) > 0) {
        return;
    }
    if (refusal == NULL && member != NULL) {
        members_send_help(job, member, mail);
        return;
    }
    notify_address(
        job, address, NULL,
        &(struct news){.topic = SAY(voice, "desk.topic.not-applied"),
                       .text = refusal ? refusal : SAY(voice, "desk.no-games"),
                       .purpose = FOR_MEMBER,
                       .answers = mail->message_id});
}
