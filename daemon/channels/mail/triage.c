#include "daemon/channels/mail/triage.h"

#include <inttypes.h>
#include <strings.h>

#include "daemon/channels/mail/identity.h"
#include "daemon/config/address.h"
#include "daemon/mail/sandbox.h"
#include "daemon/os/log.h"
#include "daemon/referee/club/letters.h"
#include "daemon/referee/core/notices.h"
#include "daemon/referee/messages/address_change.h"
#include "daemon/referee/messages/members.h"
#include "daemon/referee/messages/replies.h"
#include "daemon/referee/messages/series_mail.h"
#include "daemon/referee/messages/unvouched.h"
#include "daemon/referee/play/ending.h"
#include "daemon/referee/quarantine.h"
#include "daemon/referee/sending.h"
#include "daemon/store/people.h"

struct incoming {
    struct inbox_row row;
    struct mail mail;
    const char *broke; /* why it could not be read, or NULL */
};

const void *triage_read(struct arena *arena, const struct inbox_row *row,
                        struct fault *fault)
{
    struct incoming *const incoming = ARENA_NEW(arena, struct incoming);
    incoming->row = *row;
    if (row->too_big) {
        incoming->mail = mail_read_headers(arena, row->raw);
        incoming->mail.limit = MAIL_TOO_BIG;
        return incoming;
    }
    const enum sandbox_outcome outcome =
        sandbox_read_mail(arena, row->raw, &incoming->mail, fault);
    if (outcome == SANDBOX_BROKE) {
        incoming->broke = arena_string(arena, fault->message);
    }
    return outcome == SANDBOX_RETRY ? NULL : incoming;
}

static const char *text_of(const struct mail *mail)
{
    return mail->kind == MAIL_HUMAN ? mail->own_text : mail->typed_text;
}

/* The same for a mail and its copy, though each relay adds headers. */
static struct digest essence_of(struct arena *arena, const struct mail *mail)
{
    const bool named = *mail->message_id != '\0';
    return digest_of(string_bytes(string_format(
        arena, "%s\n%s\n%" PRId64 "\n%s\n%s\n%s", mail->from, mail->message_id,
        named ? 0 : mail->date, mail->subject,
        mail->in_reply_to_count > 0 ? mail->in_reply_to[0] : "", text_of(mail))));
}

/* Why the mail could not be read, in words for its sender; NULL if it was. */
static const char *unreadable(struct transaction *transaction,
                              const struct incoming *incoming)
{
    if (incoming->broke != NULL) {
        return SAY(&transaction->wording, "desk.unreadable");
    }
    if (incoming->mail.limit == MAIL_WITHIN_LIMITS) {
        return NULL;
    }
    if (incoming->mail.limit == MAIL_CUT_SHORT) {
        return SAY(&transaction->wording, "desk.cut-short");
    }
    const char *const key = string_format(transaction->arena, "desk.limit.%s",
                                          mail_limit_name(incoming->mail.limit));
    return SAY(&transaction->wording, "desk.past-limit", "limit",
               SAY(&transaction->wording, key));
}

static bool fails_dmarc(const struct transaction *transaction, const struct mail *mail)
{
    const char *const provider = transaction->settings->trusted_provider;
    return provider != NULL && mail_dmarc(mail, provider) == DMARC_FAIL;
}

static bool is_players(struct transaction *transaction, const struct seat_row *seat,
                       const char *address)
{
    return address_leads_to(transaction, address, seat->address) ||
           people_has_alias(transaction->store, seat->address, address);
}

/* Whether the token's own player sent it. If not, that player is asked. */
static bool check_sender(const struct reply *reply, const struct mail *mail)
{
    struct transaction *const transaction = reply->loaded->transaction;
    const struct seat_row *const seat = &reply->loaded->seats.items[reply->seat];
    const char *const from = mail->from;
    const bool forged = fails_dmarc(transaction, mail);
    if (!forged && is_players(transaction, seat, from)) {
        address_change_remind(transaction, reply->message, seat->address);
        return true;
    }
    log_warning("%s: refused mail for %s from \"%s\", which %s",
                reply->loaded->game.name, seat->name, from,
                forged ? "failed DMARC" : "is not that seat's address");
    struct fault fault;
    if (!unvouched_may_answer(transaction, seat->address, forged ? "dmarc" : "alias")) {
        return false;
    }
    if (forged || !address_check(from, &fault)) {
        reply_refuse(reply, SAY(&transaction->wording,
                                forged ? "desk.dmarc" : "desk.no-sender"));
        return false;
    }
    struct document *const more = document_new(transaction->arena);
    document_add(more, BLOCK_LINES,
                 SAY(&transaction->wording, "desk.alias.line", "alias", from));
    notify_seat(
        reply->loaded, reply->seat,
        &(struct news){.topic = SAY(&transaction->wording, "desk.topic.alias"),
                       .text = SAY(&transaction->wording, "desk.alias", "alias", from),
                       .more = more});
    return false;
}

/* False if the mail was deferred. */
static bool answer_reply(const struct reply *reply, const struct mail *mail)
{
    if (reply->loaded == NULL) {
        return true;
    }
    const bool answered = !check_sender(reply, mail) || reply_take(reply);
    loaded_game_save(reply->loaded);
    return answered;
}

static void note_automatic(struct transaction *transaction, const struct mail *mail)
{
    struct reply_token token;
    if (mail->kind == MAIL_BOUNCE && mail->bounce.permanent &&
        !address_is_former(transaction, mail->bounce.recipient) &&
        identity_of(transaction, mail, &token) == IDENTITY_FOUND && token.turn > 0) {
        if (mail->bounce.blames_sender) {
            sending_repeat_later(transaction, token.game, token.seat, token.turn);
        } else if (!ending_bounced(transaction, &token, mail->bounce.status)) {
            sending_undeliverable(transaction, token.game, token.seat,
                                  mail->bounce.status);
        }
    } else {
        log_info("ignored automatic mail (%s) from \"%s\"", mail_kind_name(mail->kind),
                 mail->from);
    }
}

/* Whether a mail that seems automatic may be a player's own. A mailbox that is gone
 * does not write, so no mere words make a bounce of what comes from its address. */
static bool may_be_players(struct transaction *transaction, const struct mail *mail)
{
    struct reply_token token;
    if (mail->kind == MAIL_OWN || (mail->kind == MAIL_BOUNCE && !mail->may_be_human) ||
        fails_dmarc(transaction, mail)) {
        return false;
    }
    if (identity_of(transaction, mail, &token) != IDENTITY_FOUND || token.turn == 0) {
        return mail->kind == MAIL_BOUNCE &&
               (member_named(transaction, mail->from) != NULL ||
                people_registered(transaction->store, transaction->arena, mail->from) !=
                    NULL);
    }
    const struct seat_rows seats =
        seats_load(transaction->store, transaction->arena, token.game);
    return is_players(transaction, &seats.items[token.seat], mail->from);
}

static enum marking marking_of(const struct mail *mail)
{
    if (mail->kind == MAIL_HUMAN || mail->kind == MAIL_BOUNCE) {
        return MARKED_NOTHING;
    }
    return mail->kind == MAIL_VACATION ? MARKED_RESPONSE : MARKED_AUTOMATIC;
}

/* False if the mail was deferred. */
static bool answer_human(struct transaction *transaction,
                         const struct incoming *incoming)
{
    const struct mail *const mail = &incoming->mail;
    struct message message = {.from = mail->from,
                              .id = mail->message_id,
                              .subject = mail->subject,
                              .text = text_of(mail),
                              .unread = {.quoted = mail->quoted_text,
                                         .signature = mail->signature_text,
                                         .files = mail->unread_files,
                                         .file_count = mail->unread_file_count,
                                         .lacks_end = mail->lacks_end},
                              .list_names = mail->list_names,
                              .list_texts = mail->list_texts,
                              .list_count = mail->list_count,
                              .marking = marking_of(mail),
                              .unreadable = unreadable(transaction, incoming),
                              .dated = incoming->row.dated,
                              .inbox_id = incoming->row.id};
    struct reply_token token;
    const enum identity identity = identity_of(transaction, mail, &token);
    if (identity == IDENTITY_FOUND && token.turn > 0) {
        const struct reply reply = {.loaded = loaded_game_open(transaction, token.game),
                                    .seat = token.seat,
                                    .turn = token.turn,
                                    .stamp = token.stamp,
                                    .message = &message};
        return answer_reply(&reply, mail);
    }
    if (identity == IDENTITY_AMBIGUOUS) {
        message.unreadable = SAY(&transaction->wording, "desk.ambiguous");
    }
    if (fails_dmarc(transaction, mail)) {
        log_warning("ignored mail from \"%s\", which failed DMARC", mail->from);
    } else if (identity == IDENTITY_FOUND && message.unreadable == NULL &&
               token_is_of_series(&token)) {
        series_mail_answer(transaction, &token, &message);
    } else if (identity != IDENTITY_FOUND || message.unreadable != NULL) {
        unvouched_answer(transaction, &message);
    } else if (!members_answer_letter(transaction, &token, &message)) {
        unvouched_refuse_orders(transaction, address_now(transaction, mail->from),
                                &message);
    }
    return true;
}

/* Keeps a mail that broke its reader, for the host. */
static void quarantine(struct transaction *transaction, const struct incoming *incoming)
{
    const char *const path = quarantine_keep(transaction, incoming->row.raw);
    const char *const text =
        SAY(&transaction->wording, "desk.alert.quarantine", "from", incoming->mail.from,
            "cause", incoming->broke, "file", path);
    if (unvouched_may_answer(transaction, incoming->mail.from, "quarantine")) {
        alert_host(transaction, SAY(&transaction->wording, "desk.topic.quarantine"),
                   text);
    } else {
        log_warning("%s", text);
    }
}

bool triage(struct transaction *transaction, const void *read)
{
    const struct incoming *const incoming = read;
    const struct mail *const mail = &incoming->mail;
    const struct digest essence = essence_of(transaction->arena, mail);
    if (incoming->broke != NULL) {
        quarantine(transaction, incoming);
    }
    if ((mail->kind != MAIL_HUMAN && !may_be_players(transaction, mail)) ||
        strcasecmp(mail->from, transaction->settings->address) == 0) {
        note_automatic(transaction, mail);
    } else if (inbox_has_seen(transaction->store, &essence)) {
        log_info("ignored a second copy of a mail from \"%s\"", mail->from);
    } else if (answer_human(transaction, incoming)) {
        inbox_note_seen(transaction->store, &essence);
    } else {
        return false;
    }
    return true;
}
