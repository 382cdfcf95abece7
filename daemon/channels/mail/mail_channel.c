#include "daemon/channels/mail/mail_channel.h"

#include <string.h>

#include "daemon/channels/mail/posts.h"
#include "daemon/channels/mail/triage.h"
#include "daemon/config/address.h"
#include "daemon/mail/compose.h"

static const char *local_part(struct arena *arena, const char *address)
{
    return arena_substring(arena, address, strcspn(address, "@"));
}

static const char *message_id(const struct transaction *transaction, const char *word)
{
    return string_format(transaction->arena, "%s@%s", word,
                         address_domain(transaction->settings->address));
}

static enum mail_origin origin_of(const struct envelope *envelope)
{
    /* Forums and lists throw away what is marked as automatic. */
    if (envelope->watcher != NULL && envelope->watcher->kind == WATCHER_FORUM) {
        return MAIL_UNMARKED;
    }
    return envelope->answers != NULL ? MAIL_AUTO_REPLIED : MAIL_AUTO_GENERATED;
}

static bool compose(const struct transaction *transaction,
                    const struct envelope *envelope, struct bytes *raw,
                    struct fault *fault)
{
    struct arena *const arena = transaction->arena;
    const struct letter *const letter = envelope->letter;
    const struct thread thread = envelope->thread;
    const char *const parent = envelope->answers != NULL && *envelope->answers != '\0'
                                   ? envelope->answers
                                   : thread.latest;
    const char *references[2];
    int32_t reference_count = 0;
    if (thread.first != NULL && !string_equals(thread.first, parent)) {
        references[reference_count++] = thread.first;
    }
    if (parent != NULL) {
        references[reference_count++] = parent;
    }
    const struct mail_draft draft = {
        .from = transaction->settings->address,
        .from_name = transaction->settings->name,
        .to = envelope->to,
        .subject = letter->subject,
        .date = transaction->now,
        .message_id = envelope->id,
        .in_reply_to = parent,
        .references = references,
        .reference_count = reference_count,
        .origin = origin_of(envelope),
        .text = string_format(arena, "%s%s", letter->text,
                              envelope->proof != NULL ? envelope->proof : ""),
        .html = letter_html(arena, letter, envelope->proof),
        .files = letter->files,
        .file_count = letter->file_count,
        .is_open_ended = envelope->is_open_ended};
    return mail_compose(arena, &draft, raw, fault);
}

const struct channel mail_channel = {
    .name = "mail",
    .check_address = address_check,
    .write_post = mail_write_post,
    .player_name = local_part,
    .letter_id = message_id,
    .pack = compose,
    .pack_ending = mail_compose_ending,
    .read = triage_read,
    .answer = triage,
};
