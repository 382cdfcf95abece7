#include "daemon/mail/compose.h"

#include <string.h>
#include <strings.h>

#include "daemon/config/address.h"
#include "daemon/wording/plain.h"
#include "parser/mail/gmime.h"
#include "parser/mail/mail.h"
#include "parser/text/decode.h"

enum { LONGEST_LINE = 900, MOST_REFERENCES = 20 };

#define MIXED_BOUNDARY "--=_mixed"

/* Printable ASCII of a modest length, with none of the `banned` characters. */
static bool is_safe(const char *text, const char *banned)
{
    size_t length = 0;
    while (text[length] >= ' ' && text[length] <= '~') {
        length++;
    }
    return text[length] == '\0' && length > 0 && length <= LONGEST_LINE &&
           strpbrk(text, banned) == NULL;
}

/* In angle brackets; NULL if it is missing or malformed. */
static const char *bracketed(struct arena *arena, const char *id)
{
    if (id != NULL && id[0] == '<' && string_ends_with(id, ">")) {
        id = arena_substring(arena, id + 1, strlen(id) - 2);
    }
    return id != NULL && is_safe(id, "<> ") ? string_format(arena, "<%s>", id) : NULL;
}

/* A further header must not add a recipient, or contradict one of our own. */
static bool is_free_header(const char *name)
{
    static const char *const taken[] = {"From",       "To",          "Cc",
                                        "Bcc",        "Subject",     "Date",
                                        "Message-ID", "Return-Path", "Content-Type"};
    for (size_t i = 0; i < COUNT_OF(taken); i++) {
        if (strcasecmp(name, taken[i]) == 0) {
            return false;
        }
    }
    return is_safe(name, ": ");
}

static bool draft_check(struct arena *arena, const struct mail_draft *draft,
                        struct fault *fault)
{
    if (!address_check(draft->from, fault) || !address_check(draft->to, fault)) {
        return false;
    }
    if (bracketed(arena, draft->message_id) == NULL) {
        return FAIL(fault, "the mail to %s has a malformed Message-ID", draft->to);
    }
    for (int32_t i = 0; i < draft->header_count; i++) {
        if (!is_free_header(draft->headers[i].name)) {
            return FAIL(fault, "cannot add a header \"%s\"", draft->headers[i].name);
        }
    }
    for (int32_t i = 0; i < draft->file_count; i++) {
        const struct letter_file *const file = &draft->files[i];
        if (!is_safe(file->type, "") ||
            (file->content_id != NULL && bracketed(arena, file->content_id) == NULL)) {
            return FAIL(fault, "the file %s has a malformed type or id", file->name);
        }
    }
    return true;
}

/* Valid UTF-8 with no controls, and single spaces between its words. A word joiner
 * keeps text that looks like an encoded word from being decoded. */
static const char *one_line(struct arena *arena, const char *text)
{
    static const char blanks[] = " \t\n";
    GString *const line = g_string_new("");
    const char *at = decode_utf8(arena, string_bytes(text));
    for (at += strspn(at, blanks); *at != '\0'; at += strspn(at, blanks)) {
        const size_t length = strcspn(at, blanks);
        g_string_append(line, line->len > 0 ? " " : "");
        g_string_append_len(line, at, (gssize)length);
        at += length;
    }
    g_string_replace(line, "=?", "=\u2060?", 0);
    return gmime_adopt(arena, g_string_free(line, FALSE));
}

/* GMime would rewrite an id that is not in the standard's form, and so break a thread.
 */
static void add_ids(GMimeObject *message, const char *name, const char *lines)
{
    if (lines[0] != '\0') {
        g_mime_object_set_header(message, name, "", NULL);
        g_mime_header_set_raw_value(
            g_mime_header_list_get_header(message->headers, name), lines);
    }
}

static const char *id_line(struct arena *arena, const char *id)
{
    id = bracketed(arena, id);
    return id != NULL ? string_format(arena, " %s\n", id) : "";
}

/* A long thread keeps its root and its latest mails. */
static const char *references_of(struct arena *arena, const struct mail_draft *draft)
{
    struct text lines = text_new(arena);
    for (int32_t i = 0; i < draft->reference_count; i++) {
        if (i == 0 || draft->reference_count - i < MOST_REFERENCES) {
            text_add(&lines, id_line(arena, draft->references[i]));
        }
    }
    return lines.data;
}

static void add_header(struct arena *arena, GMimeObject *message, const char *name,
                       const char *value)
{
    g_mime_object_append_header(message, name, one_line(arena, value), "utf-8");
}

static void add_headers(struct arena *arena, GMimeMessage *message,
                        const struct mail_draft *draft)
{
    GMimeObject *const object = (GMimeObject *)message;
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc(draft->date);
    g_autoptr(InternetAddress) from = internet_address_mailbox_new(
        draft->from_name != NULL ? one_line(arena, draft->from_name) : NULL,
        draft->from);
    internet_address_set_charset(from, "utf-8");
    g_mime_message_set_date(message, date);
    internet_address_list_add(g_mime_message_get_from(message), from);
    g_mime_message_add_mailbox(message, GMIME_ADDRESS_TYPE_TO, NULL, draft->to);
    add_header(arena, object, "Subject", draft->subject);
    add_ids(object, "Message-ID", id_line(arena, draft->message_id));
    add_ids(object, "In-Reply-To", id_line(arena, draft->in_reply_to));
    add_ids(object, "References", references_of(arena, draft));
    if (draft->origin != MAIL_UNMARKED) {
        add_header(arena, object, "Auto-Submitted",
                   draft->origin == MAIL_AUTO_REPLIED ? "auto-replied"
                                                      : "auto-generated");
    }
    /* Not "All", which would suppress the bounces that tell us of a dead address. */
    add_header(arena, object, "X-Auto-Response-Suppress", "OOF, AutoReply");
    add_header(arena, object, MAIL_OWN_HEADER, "1");
    for (int32_t i = 0; i < draft->header_count; i++) {
        add_header(arena, object, draft->headers[i].name, draft->headers[i].value);
    }
}

static GMimePart *new_part(const char *type, struct bytes content,
                           GMimeContentEncoding encoding)
{
    GMimePart *const part = g_mime_part_new();
    g_autoptr(GMimeStream) stream =
        g_mime_stream_mem_new_with_buffer(content.data, content.length);
    g_autoptr(GMimeDataWrapper) wrapper =
        g_mime_data_wrapper_new_with_stream(stream, GMIME_CONTENT_ENCODING_DEFAULT);
    g_mime_object_set_header((GMimeObject *)part, "Content-Type", type, NULL);
    g_mime_part_set_content(part, wrapper);
    g_mime_part_set_content_encoding(part, encoding);
    return part;
}

/* Whether the text can travel as it is, and cannot hold a boundary. */
static bool is_plain(const char *text)
{
    for (const char *at = text; *at != '\0'; at += *at == '\n') {
        const struct bytes line = {at, strcspn(at, "\n")};
        if (line.length > LONGEST_LINE || !is_printable_ascii(line)) {
            return false;
        }
        at += line.length;
    }
    return strstr(text, "=_") == NULL;
}

static GMimeObject *text_part(struct arena *arena, const char *subtype,
                              const char *text)
{
    return (GMimeObject *)new_part(
        string_format(arena, "text/%s; charset=utf-8", subtype),
        string_bytes(string_ends_with(text, "\n") ? text
                                                  : string_format(arena, "%s\n", text)),
        is_plain(text) ? GMIME_CONTENT_ENCODING_7BIT
                       : GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE);
}

static GMimeObject *file_part(struct arena *arena, const struct letter_file *file,
                              bool shown)
{
    /* Base64 would make a page a fifth larger. */
    GMimeObject *const part =
        (GMimeObject *)new_part(file->type, file->content,
                                string_starts_with(file->type, "text/html")
                                    ? GMIME_CONTENT_ENCODING_QUOTEDPRINTABLE
                                    : GMIME_CONTENT_ENCODING_BASE64);
    add_ids(part, "Content-ID", shown ? id_line(arena, file->content_id) : "");
    g_mime_object_set_disposition(part, shown ? "inline" : "attachment");
    g_mime_object_set_content_disposition_parameter(part, "filename",
                                                    one_line(arena, file->name));
    g_mime_param_set_charset(
        g_mime_param_list_get_parameter_at(part->disposition->params, 0), "utf-8");
    return part;
}

static void take_part(GMimeObject *multipart, GMimeObject *part)
{
    g_mime_multipart_add((GMimeMultipart *)multipart, part);
    g_object_unref(part);
}

/* No encoded body can hold "=_", so fixed boundaries are safe. */
static GMimeObject *wrap(struct arena *arena, const char *kind, GMimeObject *first)
{
    GMimeMultipart *const multipart = g_mime_multipart_new_with_subtype(kind);
    g_mime_multipart_set_boundary(multipart, string_format(arena, "=_%s", kind));
    if (string_equals(kind, "related")) {
        g_mime_object_set_content_type_parameter((GMimeObject *)multipart, "type",
                                                 "text/html");
    }
    take_part((GMimeObject *)multipart, first);
    return (GMimeObject *)multipart;
}

/* The body with the pictures that the HTML shows, or else with the attachments. */
static GMimeObject *with_files(struct arena *arena, GMimeObject *body,
                               const struct mail_draft *draft, bool shown)
{
    GMimeObject *whole = body;
    for (int32_t i = 0; i < draft->file_count; i++) {
        if ((draft->html != NULL && draft->files[i].content_id != NULL) == shown) {
            whole =
                whole == body ? wrap(arena, shown ? "related" : "mixed", body) : whole;
            take_part(whole, file_part(arena, &draft->files[i], shown));
        }
    }
    return whole;
}

static GMimeObject *body_of(struct arena *arena, const struct mail_draft *draft)
{
    GMimeObject *body = text_part(arena, "plain", draft->text);
    if (draft->html != NULL) {
        body = wrap(arena, "alternative", body);
        take_part(body, with_files(arena, text_part(arena, "html", draft->html), draft,
                                   true));
    }
    GMimeObject *const whole = with_files(arena, body, draft, false);
    return draft->is_open_ended && whole == body ? wrap(arena, "mixed", body) : whole;
}

static const char *written(struct arena *arena, GMimeObject *object)
{
    g_autoptr(GMimeFormatOptions) options = g_mime_format_options_new();
    g_mime_format_options_set_newline_format(options, GMIME_NEWLINE_FORMAT_DOS);
    return gmime_adopt(arena, g_mime_object_to_string(object, options));
}

bool mail_compose(struct arena *arena, const struct mail_draft *draft,
                  struct bytes *mail, struct fault *fault)
{
    if (!draft_check(arena, draft, fault)) {
        return false;
    }
    gmime_start();
    g_autoptr(GMimeMessage) message = g_mime_message_new(FALSE);
    g_autoptr(GMimeObject) body = body_of(arena, draft);
    add_headers(arena, message, draft);
    g_mime_message_set_mime_part(message, body);
    const char *const whole = written(arena, (GMimeObject *)message);
    *mail = string_bytes(
        draft->is_open_ended
            ? arena_substring(arena, whole,
                              (size_t)(g_strrstr(whole, MIXED_BOUNDARY) - whole))
            : whole);
    return true;
}

struct bytes mail_compose_ending(struct arena *arena, struct letter_files files)
{
    gmime_start();
    g_autoptr(GMimeObject) mixed =
        wrap(arena, "mixed", file_part(arena, &files.items[0], false));
    for (int32_t i = 1; i < files.count; i++) {
        take_part(mixed, file_part(arena, &files.items[i], false));
    }
    return string_bytes(strstr(written(arena, mixed), MIXED_BOUNDARY));
}
