#include "daemon/desk/triage.h"

#include <inttypes.h>
#include <string.h>
#include <strings.h>

#include "daemon/desk/challenge.h"
#include "daemon/desk/identity.h"
#include "daemon/desk/mishaps.h"
#include "daemon/desk/notices.h"
#include "daemon/desk/orders.h"
#include "daemon/desk/reporting.h"
#include "daemon/desk/unvouched.h"
#include "daemon/duration.h"
#include "daemon/log.h"
#include "daemon/mail/address.h"
#include "daemon/store/people.h"

/* A mail that carries a seat's token. */
struct reply {
    struct sitting *sitting;
    struct token token;
    const struct incoming *incoming;
    const struct mail *mail;
};

/* The same for a mail and its copy, though each relay adds headers. */
static struct digest essence_of(struct arena *arena, const struct mail *mail)
{
    const bool named = *mail->message_id != '\0';
    return digest_of(string_bytes(string_format(
        arena, "%s\n%s\n%" PRId64 "\n%s\n%s\n%s", mail->from, mail->message_id,
        named ? 0 : mail->date, mail->subject,
        mail->in_reply_to_count > 0 ? mail->in_reply_to[0] : "", mail->own_text)));
}

/* Why the mail could not be read, in words for its sender; NULL if it was. */
static const char *unreadable(struct job *job, const struct incoming *incoming)
{
    if (incoming->broke != NULL) {
        return SAY(&job->voice, "desk.unreadable");
    }
    if (incoming->mail.limit == MAIL_WITHIN_LIMITS) {
        return NULL;
    }
    const char *const key = string_format(job->arena, "desk.limit.%s",
                                          mail_limit_name(incoming->mail.limit));
    return SAY(&job->voice, "desk.past-limit", "limit", SAY(&job->voice, key));
}

static bool fails_dmarc(const struct job *job, const struct mail *mail)
{
    const char *const provider = job->settings->trusted_provider;
    return provider != NULL && mail_dmarc(mail, provider) == DMARC_FAIL;
}

static void refuse(const struct reply *reply, const char *why)
{
    notify_seat(reply->sitting, reply->token.seat,
                &(struct news){
                    .topic = SAY(&reply->sitting->job->voice, "desk.topic.not-applied"),
                    .text = why,
                    .answers = reply->mail->message_id});
}

/* Whether the token's own player sent it. If not, that player is asked. */
static bool check_sender(const struct reply *reply)
{
    struct job *const job = reply->sitting->job;
    const struct seat_row *const seat = &reply->sitting->seats.items[reply->token.seat];
    const char *const from = reply->mail->from;
    const bool forged = fails_dmarc(job, reply->mail);
    if (!forged && (strcasecmp(from, seat->address) == 0 ||
                    people_has_alias(job->store, seat->address, from))) {
        return true;
    }
    log_warning("%s: refused mail for %s from \"%s\", which %s",
                reply->sitting->game.name, seat->name, from,
                forged ? "failed DMARC" : "is not that seat's address");
    struct fault fault;
    if (!unvouched_may_answer(job, seat->address, forged ? "dmarc" : "alias")) {
        return false;
    }
    if (forged || !address_check(from, &fault)) {
        refuse(reply, SAY(&job->voice, forged ? "desk.dmarc" : "desk.no-sender"));
        return false;
    }
    struct document *const more = document_new(job->arena);
    document_add(more, BLOCK_LINES, SAY(&job->voice, "desk.alias.line", "alias", from));
    notify_seat(reply->sitting, reply->token.seat,
                &(struct news){.topic = SAY(&job->voice, "desk.topic.alias"),
                               .text = SAY(&job->voice, "desk.alias", "alias", from),
                               .more = more});
    return false;
}

/* Counts the mail against the seat's hour, or else puts it off. No mail waits past the
 * deadline, so none is lost to the limit and no flood can stall a game. */
static bool defer_if_too_many(const struct reply *reply)
{
    struct job *const job = reply->sitting->job;
    const struct game_row *const game = &reply->sitting->game;
    struct seat_row *const seat = &reply->sitting->seats.items[reply->token.seat];
    const int32_t limit = job->settings->mails_per_hour;
    if (job->now >= seat->hour_began + HOUR || job->now < seat->hour_began) {
        seat->hour_began = job->now;
        seat->hour_mails = 0;
    }
    const bool moving = game->state == GAME_RUNNING && seat->side == game->to_move;
    const int64_t hour_ends = seat->hour_began + HOUR;
    const int64_t until =
        moving && game->deadline < hour_ends ? game->deadline : hour_ends;
    if (++seat->hour_mails <= limit || until <= job->now) {
        return false;
    }
    inbox_defer(job->store, reply->incoming->row.id, until, moving ? game->id : 0);
    if (seat->hour_mails == limit + 1) {
        log_warning("%s: %s sent more than %d mails in an hour; the rest wait",
                    game->name, seat->name, limit);
        refuse(reply, SAY(&job->voice, "desk.too-many", "count",
                          say_number(&job->voice, limit), "time",
                          sitting_time(reply->sitting, reply->token.seat, until)));
    }
    return true;
}

static void answer_with_report(const struct reply *reply, const char *why)
{
    resend_report(reply->sitting, reply->token.seat,
                  &(struct resending){.preface = reporting_preface(reply->sitting->job,
                                                                   TONE_WARNING, why),
                                      .answers = reply->mail->message_id});
}

/* A final report is the natural mail to answer with a challenge to a return game. */
static void answer_after_the_end(const struct reply *reply)
{
    struct job *const job = reply->sitting->job;
    const char *const member =
        member_named(job, reply->sitting->seats.items[reply->token.seat].address);
    if (member == NULL || !members_answer(job, member, reply->mail)) {
        refuse(reply, SAY(&job->voice, "desk.over"));
    }
}

static void answer_player(const struct reply *reply)
{
    struct sitting *const sitting = reply->sitting;
    const struct voice *const voice = &sitting->job->voice;
    const struct token *const token = &reply->token;
    const struct seat_row *const seat = &sitting->seats.items[token->seat];
    const char *const refusal = unreadable(sitting->job, reply->incoming);
    const char *const turn = say_number(voice, token->turn);
    struct fault fault;
    if (refusal != NULL) {
        refuse(reply, refusal);
    } else if (token->turn > sitting->game.turn + 1) {
        mishap_lost_turn(sitting, token->seat, token->turn - 1);
        refuse(reply, SAY(voice, "desk.lost-turn", "turn", turn));
    } else if (!sitting_replay(sitting, &fault)) {
        halt_for_fault(sitting, &fault);
        refuse(reply, SAY(voice, "desk.halted"));
    } else if (token->turn <= sitting->game.turn) {
        answer_with_report(reply, SAY(voice, "desk.stale", "turn", turn));
    } else if (!string_starts_with(sitting->game.stamp, token->stamp)) {
        answer_with_report(reply, SAY(voice, "desk.other-history"));
    } else if (game_is_over(&sitting->game)) {
        answer_after_the_end(reply);
    } else if (seat->resignation == RESIGNATION_MADE) {
        refuse(reply, SAY(voice, "desk.has-resigned"));
    } else {
        const struct taken taken =
            orders_take(sitting, &(struct writing){.seat = token->seat,
                                                   .text = reply->mail->own_text,
                                                   .dated = reply->incoming->row.dated,
                                                   .quoted = reply->mail->quoted_text,
                                                   .answers = reply->mail->message_id});
        log_info("%s: mail from %s for turn %d%s", sitting->game.name, seat->name,
                 token->turn, taken.errors > 0 ? ", with mistakes" : "");
    }
}

/* False if the mail was deferred. */
static bool answer_reply(struct job *job, const struct incoming *incoming,
                         const struct token *token)
{
    const struct reply reply = {sitting_open(job, token->game), *token, incoming,
                                &incoming->mail};
    bool deferred = false;
    if (reply.sitting == NULL) {
        return true;
    }
    if (check_sender(&reply)) {
        deferred = defer_if_too_many(&reply);
        if (!deferred) {
            answer_player(&reply);
        }
    }
    sitting_save(reply.sitting);
    return !deferred;
}

static void note_automatic(struct job *job, const struct mail *mail)
{
    struct token token;
    if (mail->kind == MAIL_BOUNCE && mail->bounce.permanent &&
        identity_of(job, mail, &token) == IDENTITY_FOUND && token.turn > 0) {
        mishap_undeliverable(job, token.game, token.seat, mail->bounce.status);
    } else {
        log_info("ignored automatic mail (%s) from \"%s\"", mail_kind_name(mail->kind),
                 mail->from);
    }
}

/* False if the mail was deferred. */
static bool answer_human(struct job *job, const struct incoming *incoming)
{
    const struct mail *const mail = &incoming->mail;
    const char *const refusal = unreadable(job, incoming);
    struct token token;
    const enum identity identity = identity_of(job, mail, &token);
    if (identity == IDENTITY_FOUND && token.turn > 0) {
        return answer_reply(job, incoming, &token);
    }
    if (fails_dmarc(job, mail)) {
        log_warning("ignored mail from \"%s\", which failed DMARC", mail->from);
    } else if (identity == IDENTITY_FOUND && refusal == NULL) {
        challenge_answer(job, &token, mail);
    } else {
        unvouched_answer(job, mail,
                         identity == IDENTITY_AMBIGUOUS
                             ? SAY(&job->voice, "desk.ambiguous")
                             : refusal);
    }
    return true;
}

void triage(struct job *job, const struct incoming *incoming)
{
    const struct mail *const mail = &incoming->mail;
    const struct digest essence = essence_of(job->arena, mail);
    if (incoming->broke != NULL) {
        mishap_quarantine(job, incoming);
    }
    if (mail->kind != MAIL_HUMAN ||
        strcasecmp(mail->from, job->settings->address) == 0) {
        note_automatic(job, mail);
    } else if (inbox_has_seen(job->store, &essence)) {
        log_info("ignored a second copy of a mail from \"%s\"", mail->from);
    } else if (answer_human(job, incoming)) {
        inbox_note_seen(job->store, &essence);
    } else {
        return;
    }
    inbox_remove(job->store, incoming->row.id);
}
