#include "parser/mail/mail.h"

#include <string.h>

#include "parser/mail/automatic.h"
#include "parser/mail/body.h"
#include "parser/mail/charset.h"
#include "parser/reply/quote.h"
#include "parser/text/scan.h"
#include "parser/reply/signature.h"

/* Old Macintosh programs saved mail with a carriage return alone at each line's end. */
static struct bytes with_line_feeds(struct arena *arena, struct bytes raw)
{
    if (raw.length == 0 || memchr(raw.data, '\n', raw.length - 1) != NULL) {
        return raw;
    }
    char *const copy = arena_substring(arena, raw.data, raw.length);
    for (size_t i = 0; i < raw.length; i++) {
        copy[i] = (char)(copy[i] == '\r' ? '\n' : copy[i]);
    }
    return (struct bytes){copy, raw.length};
}

/* A saved mail may start with a byte-order mark, blank lines or an mbox's "From ". */
static struct bytes skip_envelope(struct bytes raw)
{
    size_t start = raw.length >= 3 && memcmp(raw.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    while (start < raw.length && (raw.data[start] == '\r' || raw.data[start] == '\n')) {
        start++;
    }
    struct bytes rest = {raw.length > 0 ? raw.data + start : "", raw.length - start};
    if (rest.length > 5 && memcmp(rest.data, "From ", 5) == 0 && rest.data[5] != ':') {
        take_line(&rest);
    }
    return rest;
}

static void read_fields(struct arena *arena, const struct header *header,
                        struct mail *mail)
{
    for (size_t i = 0; i < header->count; i++) {
        const struct field *const field = &header->fields[i];
        if (string_equals(field->name, "from")) {
            struct mailbox mailbox;
            const int32_t count = mailboxes_read(arena, field->value, &mailbox);
            mail->from_count += count;
            mail->from = count > 0 ? mailbox.address : mail->from;
        } else if (string_equals(field->name, "authentication-results")) {
            *ARENA_PUSH(arena, mail->authentication_results,
                        mail->authentication_result_count) = field->value;
        }
    }
    mail->from = mail->from_count == 1 ? mail->from : "";
    int32_t id_count = 0;
    const char **const ids =
        message_ids_read(arena, header_value(header, "message-id"), &id_count);
    mail->message_id = id_count > 0 ? ids[0] : "";
    mail->date = date_read(arena, header_value(header, "date"));
    mail->subject = words_decode(arena, header_value(header, "subject"));
    mail->in_reply_to = message_ids_read(arena, header_value(header, "in-reply-to"),
                                         &mail->in_reply_to_count);
    mail->references = message_ids_read(arena, header_value(header, "references"),
                                        &mail->reference_count);
}

/* Leaves `raw` starting at the header. */
static struct mail start_mail(struct arena *arena, struct bytes *raw,
                              struct header *header)
{
    struct mail mail = {
        .limit = raw->length > LIMIT_MAIL_BYTES ? MAIL_TOO_BIG : MAIL_WITHIN_LIMITS,
        .from = "",
        .own_text = "",
        .typed_text = "",
        .signature_text = "",
        .quoted_text = "",
        .whole_text = "",
        .plain_part = "",
        .bounce = {.recipient = "", .status = "", .message_id = ""},
    };
    *raw = skip_envelope(with_line_feeds(arena, *raw));
    if (!mime_header(arena, *raw, header) && mail.limit == MAIL_WITHIN_LIMITS) {
        mail.limit = MAIL_HEADERS_TOO_BIG;
    }
    read_fields(arena, header, &mail);
    return mail;
}

struct sorted_text {
    struct text own;
    struct text quoted;
    struct text signature;
};

/* Takes out the line at which a text breaks off. False if the sender was typing it, and
 * it is not the `ready` that ends their orders. */
static bool drop_cut_line(struct lines *lines)
{
    size_t end = lines->count;
    while (end > 0 && lines->items[end - 1].text[0] == '\0') {
        end--;
    }
    if (end == 0) {
        return false;
    }
    struct line *const last = &lines->items[end - 1];
    if (last->role == LINE_OWN) {
        return line_is_ready(last->text);
    }
    last->role = LINE_DROPPED;
    return true;
}

/* Gives whether the sender's own lines are whole. */
static bool sort_text(const char *text, bool is_cut, const struct answered *answered,
                      struct sorted_text *sorted)
{
    struct lines lines = lines_split(sorted->own.arena, text);
    quotes_find(sorted->own.arena, &lines, answered);
    signatures_drop(&lines);
    const bool is_whole = !is_cut || drop_cut_line(&lines);
    lines_write(&lines, LINE_OWN, &sorted->own);
    lines_write(&lines, LINE_QUOTED, &sorted->quoted);
    lines_write(&lines, LINE_SIGNATURE, &sorted->signature);
    return is_whole;
}

/* Gives whether what was typed is cut short. */
static bool read_texts(struct arena *arena, const struct header *header,
                       const struct body *body, struct mail *mail)
{
    struct mailbox to;
    struct lowered name;
    struct lowered address;
    struct lowered subject;
    mailboxes_read(arena, header_value(header, "to"), &to);
    lower_start(&name, to.name);
    lower_start(&address, to.address);
    lower_start(&subject, mail->subject);
    const struct answered answered = {name.text, address.text, subject.text};
    struct sorted_text sorted = {text_new(arena), text_new(arena), text_new(arena)};
    const bool is_whole =
        sort_text(body->shown, body->shown_is_cut, &answered, &sorted);
    for (int32_t i = 0; i < body->attachment_count; i++) {
        sort_text(body->attachments[i], false, &answered, &sorted);
    }
    mail->own_text = sorted.own.data;
    mail->quoted_text = sorted.quoted.data;
    mail->signature_text = sorted.signature.data;
    mail->unread_files = body->unread;
    mail->unread_file_count = body->unread_count;
    mail->list_names = body->list_names;
    mail->list_texts = body->list_texts;
    mail->list_count = body->list_count;
    mail->lacks_end = body->lacks_end;
    mail->whole_text = body->whole;
    mail->plain_part = body->plain;
    return !is_whole ||
           ((body->shown_is_cut || body->lacks_end) && sorted.own.length == 0);
}

struct mail mail_read(struct arena *arena, struct bytes raw)
{
    struct header header;
    struct parts parts = {0};
    struct body body = {0};
    struct mail mail = start_mail(arena, &raw, &header);
    if (mail.limit == MAIL_WITHIN_LIMITS) {
        mail.limit = mime_split(arena, raw, &parts);
    }
    if (mail.limit == MAIL_WITHIN_LIMITS) {
        mail.limit = body_read(arena, &parts, &body);
    }
    const bool is_cut =
        mail.limit == MAIL_WITHIN_LIMITS && read_texts(arena, &header, &body, &mail);
    automatic_sort(arena, &header, &parts, &mail);
    if (is_cut) {
        mail.limit = MAIL_CUT_SHORT;
        mail.own_text = "";
    }
    if (mail.kind != MAIL_HUMAN) {
        mail.typed_text = mail.own_text;
        mail.own_text = "";
    }
    return mail;
}

struct mail mail_read_headers(struct arena *arena, struct bytes raw)
{
    struct header header;
    struct mail mail = start_mail(arena, &raw, &header);
    automatic_sort(arena, &header, &(struct parts){0}, &mail);
    return mail;
}

static const struct {
    const char *name;
    const char *cause;
} limits[] = {
    [MAIL_WITHIN_LIMITS] = {"none", "the mail is within the limits"},
    [MAIL_TOO_BIG] = {"size", "the mail is larger than the limit of 32 MiB"},
    [MAIL_HEADERS_TOO_BIG] =
        {"headers", "the mail's headers are larger than the limit of 256 KiB"},
    [MAIL_TOO_DEEP] = {"depth",
                       "the mail's MIME parts are nested past the depth limit of 32"},
    [MAIL_TOO_MANY_PARTS] = {"parts",
                             "the mail has more parts than the limit of 1,000"},
    [MAIL_HTML_TOO_BIG] = {"html-size",
                           "the mail's HTML is larger than the limit of 2 MiB"},
    [MAIL_HTML_TOO_DEEP] = {"html-depth", "the mail's HTML is nested past the depth "
                                          "limit of 512, or is too tangled to read"},
    [MAIL_CUT_SHORT] = {"cut", "the mail is incomplete: it breaks off in mid-text"},
};

const char *mail_limit_name(enum mail_limit limit)
{
    return limits[limit].name;
}

const char *mail_limit_cause(enum mail_limit limit)
{
    return limits[limit].cause;
}

const char *mail_kind_name(enum mail_kind kind)
{
    static const char *const names[] = {
        [MAIL_HUMAN] = "human",   [MAIL_VACATION] = "vacation",
        [MAIL_LIST] = "list",     [MAIL_OWN] = "own",
        [MAIL_BOUNCE] = "bounce", [MAIL_AUTOMATIC] = "automatic",
    };
    return names[kind];
}
