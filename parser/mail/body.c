#include "parser/mail/body.h"

#include <string.h>

#include "parser/mail/attachments.h"
#include "parser/mail/charset.h"
#include "parser/mail/tnef.h"
#include "parser/reply/html.h"
#include "parser/reply/plain.h"
#include "parser/text/army_text.h"
#include "parser/text/decode.h"
#include "parser/text/scan.h"

enum use { USE_NONE, USE_SHOWN, USE_ATTACHED };

/* Of alternatives, the richest is read. */
enum richness { BLANK, CUT, PLAIN, RICH };

struct body_reading {
    const char *text;
    const char *list; /* its text instead, if it is an army list */
    enum use use;
    enum richness richness;
    int32_t chosen_child; /* of a set of alternatives; else 0 */
    bool passed_over;
    bool is_cut;
};

struct reader {
    struct arena *arena;
    const struct parts *parts;
    struct body_reading *readings;
    size_t html_bytes;
    const char *plain;
    const char *html; /* the source of the first, in lower case */
};

static enum use use_of(const struct part *part)
{
    const char *const name = part->file_name;
    const bool is_plain = part_is(part, "text/plain");
    if (part->is_container) {
        return USE_NONE;
    }
    /* Exchange turns the text that follows a picture into ATT00001.htm and so on. */
    if (is_plain || part_is(part, "text/html")) {
        if (part->parent < 0 || string_starts_with(name, "att0") ||
            (name[0] == '\0' && !part->is_attached)) {
            return USE_SHOWN;
        }
    }
    const bool is_file = is_plain || part_is(part, "application/octet-stream");
    return (is_file && string_ends_with(name, ".txt")) ||
                   (is_plain && strchr(name, '.') == NULL)
               ? USE_ATTACHED
               : USE_NONE;
}

/* A list is known by its name or its headings, whatever type a client gives it. NULL
 * for any other file. One that is a little too long is kept, for its sender to be told
 * so. */
static const char *list_in(struct arena *arena, const char *name, const char *charset,
                           struct bytes raw)
{
    struct fault unused;
    if (raw.length > (size_t)4 * LIMIT_ARMY_BYTES ||
        decode_file(arena, name, raw, &unused) == NULL) {
        return NULL;
    }
    const char *const text = charset_decode(arena, charset, raw);
    return has_any(name, (const char *const[]){".ini.", ".army", NULL}) ||
                   string_ends_with(name, ".ini") || army_text_find(text).length > 0
               ? text
               : NULL;
}

static const char *list_of(struct arena *arena, const struct parts *parts,
                           int32_t index)
{
    const struct part *const part = &parts->items[index];
    if (part->is_container || use_of(part) == USE_SHOWN ||
        part->body.length > (size_t)8 * LIMIT_ARMY_BYTES ||
        starts_with_any(part->type,
                        (const char *const[]){"image/", "message/", NULL})) {
        return NULL;
    }
    const char *const text =
        list_in(arena, part->file_name, part->charset, part_content(arena, part));
    return text != NULL && !part_is_cut(arena, parts, index, text) ? text : NULL;
}

static void add_list(struct arena *arena, const char *name, const char *text,
                     struct body *body)
{
    int32_t count = body->list_count;
    *ARENA_PUSH(arena, body->list_names, count) = name;
    *ARENA_PUSH(arena, body->list_texts, body->list_count) = text;
}

/* Parts that only the search for tokens and the reader of bounces care for. */
static bool is_notice(const struct part *part)
{
    return !part->is_container && (string_starts_with(part->type, "message/") ||
                                   part_is(part, "text/rfc822-headers"));
}

static enum mail_limit read_text(struct reader *reader, int32_t index)
{
    const struct part *const part = &reader->parts->items[index];
    struct body_reading *const reading = &reader->readings[index];
    struct arena *const arena = reader->arena;
    const struct bytes raw = part_content(arena, part);
    const char *charset = part->charset;
    struct text text = text_new(arena);
    const bool is_html = part_is(part, "text/html");
    if (is_html) {
        reader->html_bytes += raw.length;
        if (reader->html_bytes > LIMIT_MAIL_HTML_BYTES) {
            return MAIL_HTML_TOO_BIG;
        }
        charset = charset[0] != '\0' ? charset : html_charset(arena, raw);
    }
    const char *const decoded = charset_decode(arena, charset, raw);
    if (is_html) {
        struct text seen = text_new(arena);
        if (!html_to_text(decoded, &seen)) {
            return MAIL_HTML_TOO_DEEP;
        }
        if (reader->html[0] == '\0' && index + 1 < reader->parts->count) {
            reader->html = lower_all(arena, decoded);
        }
        armour_strip(seen.data, &text);
    } else {
        armour_strip(
            plain_to_text(arena, decoded, part->is_flowed, part->deletes_space), &text);
        if (reader->plain == NULL && reading->use == USE_SHOWN) {
            reader->plain = decoded;
        }
    }
    reading->text = text.data;
    reading->is_cut = part_is_cut(arena, reader->parts, index, decoded);
    if (reading->use == USE_SHOWN && text.data[strspn(text.data, " \t\n")] != '\0') {
        const enum richness whole = is_html ? RICH : PLAIN;
        reading->richness = reading->is_cut ? CUT : whole;
    }
    return MAIL_WITHIN_LIMITS;
}

static void choose_alternatives(const struct reader *reader)
{
    const struct part *const parts = reader->parts->items;
    struct body_reading *const readings = reader->readings;
    for (int32_t i = reader->parts->count - 1; i > 0; i--) {
        const struct part *const container = &parts[parts[i].parent];
        struct body_reading *const above = &readings[parts[i].parent];
        const bool is_richer = readings[i].richness > above->richness;
        if (part_is(container, "multipart/alternative") && is_richer) {
            above->chosen_child = i;
        }
        above->richness = is_richer ? readings[i].richness : above->richness;
    }
    for (int32_t i = 1; i < reader->parts->count; i++) {
        const struct body_reading *const above = &readings[parts[i].parent];
        readings[i].passed_over = parts[i].is_enclosed || above->passed_over ||
                                  (above->chosen_child > 0 && above->chosen_child != i);
    }
}

static void add_enclosed_header(struct text *whole, const struct header *header)
{
    for (size_t i = 0; i < header->count; i++) {
        const struct field *const field = &header->fields[i];
        text_addf(whole, "%s: %s\n", field->name,
                  words_decode(whole->arena, field->value));
    }
}

static struct body gather(const struct reader *reader)
{
    struct arena *const arena = reader->arena;
    struct body body = {.plain = reader->plain != NULL ? reader->plain : ""};
    struct text shown = text_new(arena);
    struct text whole = text_new(arena);
    for (int32_t i = 0; i < reader->parts->count; i++) {
        const struct part *const part = &reader->parts->items[i];
        const struct body_reading *const reading = &reader->readings[i];
        if (part->is_enclosed && header_has(&part->header, "from")) {
            add_enclosed_header(&whole, &part->header);
        }
        if (reading->text == NULL) {
            continue;
        }
        text_add(&whole, reading->text);
        if (reading->use == USE_SHOWN && !reading->passed_over) {
            text_add(&shown, reading->text);
            body.shown_is_cut |= reading->is_cut;
        } else if (reading->use == USE_ATTACHED && !reading->passed_over &&
                   !reading->is_cut) {
            *ARENA_PUSH(arena, body.attachments, body.attachment_count) = reading->text;
        }
    }
    body.shown = shown.data;
    body.whole = make_visible(whole.data);
    return body;
}

static void add_attached_text(struct arena *arena, struct bytes raw, struct body *body)
{
    const char *const text =
        plain_to_text(arena, charset_decode(arena, "", raw), false, false);
    *ARENA_PUSH(arena, body->attachments, body->attachment_count) = text;
}

/* Outlook mostly sends the text beside winmail.dat as well. False if the message may
 * be in it and nowhere else. */
static bool open_tnef(struct arena *arena, const struct part *part, struct body *body)
{
    struct tnef tnef;
    if (!tnef_read(arena, part_content(arena, part), &tnef)) {
        return false;
    }
    const bool shows_text = body->shown[strspn(body->shown, " \t\n")] != '\0';
    struct bytes rest = string_bytes(charset_decode(arena, "", tnef.text));
    rest = string_bytes(rest.data + strspn(rest.data, " \t\n"));
    const struct bytes first = take_line(&rest);
    if (strstr(body->shown, trimmed(arena, first.data, first.length)) == NULL) {
        add_attached_text(arena, tnef.text, body);
    }
    for (int32_t i = 0; i < tnef.file_count; i++) {
        const struct tnef_file *const file = &tnef.files[i];
        const char *const lower = lower_all(arena, file->name);
        const char *const list = list_in(arena, lower, "", file->content);
        if (list != NULL) {
            add_list(arena, file->name, list, body);
        }
        if (list == NULL && string_ends_with(lower, ".txt")) {
            add_attached_text(arena, file->content, body);
        } else if (file->name[0] == '\0') {
            return false;
        } else if (file_matters(arena, file->name, file->content.length)) {
            *ARENA_PUSH(arena, body->unread, body->unread_count) = file->name;
        }
    }
    return shows_text || first.length > 0;
}

static bool is_unread(const struct reader *reader, int32_t index, struct body *body)
{
    const struct part *const part = &reader->parts->items[index];
    const struct body_reading *const reading = &reader->readings[index];
    if (reading->passed_over || reading->use != USE_NONE) {
        return !reading->passed_over && reading->use == USE_ATTACHED && reading->is_cut;
    }
    if (string_ends_with(part->type, "ms-tnef") ||
        string_equals(part->file_name, "winmail.dat")) {
        return !open_tnef(reader->arena, part, body);
    }
    return attachment_matters(reader->arena, reader->parts, index, reader->html);
}

enum mail_limit body_read(struct arena *arena, const struct parts *parts,
                          struct body *body)
{
    struct reader reader = {.arena = arena,
                            .parts = parts,
                            .html = "",
                            .readings =
                                ARENA_ARRAY(arena, struct body_reading, parts->count)};
    for (int32_t i = 0; i < parts->count; i++) {
        const struct part *const part = &parts->items[i];
        struct body_reading *const reading = &reader.readings[i];
        reading->list = list_of(arena, parts, i);
        reading->use = reading->list != NULL ? USE_NONE : use_of(part);
        if (reading->use != USE_NONE || is_notice(part)) {
            const enum mail_limit limit = read_text(&reader, i);
            if (limit != MAIL_WITHIN_LIMITS) {
                return limit;
            }
        }
    }
    choose_alternatives(&reader);
    *body = gather(&reader);
    body->lacks_end = parts_may_be_missing(parts);
    for (int32_t i = 0; i < parts->count; i++) {
        if (reader.readings[i].list != NULL && !reader.readings[i].passed_over) {
            add_list(arena, attachment_name(arena, parts, i), reader.readings[i].list,
                     body);
        }
        if (is_unread(&reader, i, body)) {
            *ARENA_PUSH(arena, body->unread, body->unread_count) =
                attachment_name(arena, parts, i);
        }
    }
    return MAIL_WITHIN_LIMITS;
}
