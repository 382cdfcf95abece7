#include "parser/mail/mime.h"

#include <openssl/cms.h>
#include <openssl/err.h>
#include <string.h>

#include "parser/mail/charset.h"
#include "parser/mail/scan.h"

/* A container whose children are still being read. */
struct open_container {
    int32_t index;
    struct bytes rest;
    bool is_multipart;
    bool is_finished;
};

struct splitter {
    struct arena *arena;
    struct parts *parts;
    struct open_container open[LIMIT_MAIL_DEPTH + 1];
    int32_t depth;
    size_t unwrapped; /* bytes decoded to reach the parts inside */
};

bool part_is(const struct part *part, const char *type)
{
    return string_equals(part->content.type, type);
}

enum delimiter { NO_DELIMITER, NEXT_PART, LAST_PART };

static enum delimiter delimiter_of(struct bytes line, struct bytes boundary)
{
    if (line.length < boundary.length + 2 || line.data[0] != '-' ||
        line.data[1] != '-' ||
        memcmp(line.data + 2, boundary.data, boundary.length) != 0) {
        return NO_DELIMITER;
    }
    size_t at = boundary.length + 2;
    const bool closes = at + 2 <= line.length && memcmp(line.data + at, "--", 2) == 0;
    for (at += closes ? 2 : 0; at < line.length; at++) {
        if (line.data[at] != ' ' && line.data[at] != '\t') {
            return NO_DELIMITER;
        }
    }
    return closes ? LAST_PART : NEXT_PART;
}

/* Takes what comes before the next delimiter, or all that is left. */
static enum delimiter take_part(struct bytes *rest, const char *boundary,
                                struct bytes *part)
{
    const struct bytes wanted = string_bytes(boundary);
    *part = (struct bytes){rest->data, 0};
    while (rest->length > 0) {
        const struct bytes line = take_line(rest);
        const enum delimiter delimiter = delimiter_of(line, wanted);
        if (delimiter != NO_DELIMITER) {
            return delimiter;
        }
        part->length = (size_t)(line.data + line.length - part->data);
    }
    return NO_DELIMITER;
}

/* What an opaque S/MIME signature wraps; `data` is NULL for anything else. */
static struct bytes signed_content(struct arena *arena, struct bytes der)
{
    const unsigned char *start = (const unsigned char *)der.data;
    CMS_ContentInfo *const cms = d2i_CMS_ContentInfo(NULL, &start, (long)der.length);
    struct bytes content = {NULL, 0};
    if (cms != NULL && OBJ_obj2nid(CMS_get0_type(cms)) == NID_pkcs7_signed) {
        ASN1_OCTET_STRING **const inner = CMS_get0_content(cms);
        if (inner != NULL && *inner != NULL) {
            content.length = (size_t)ASN1_STRING_length(*inner);
            content.data = arena_substring(
                arena, (const char *)ASN1_STRING_get0_data(*inner), content.length);
        }
    }
    CMS_ContentInfo_free(cms);
    ERR_clear_error();
    return content;
}

static bool is_message(const struct part *part)
{
    return part_is(part, "message/rfc822") || part_is(part, "message/global");
}

/* The bytes in which a container's children lie; `data` is NULL for a leaf. */
static struct bytes inside_of(struct splitter *splitter, struct part *part)
{
    struct bytes inside = {NULL, 0};
    const bool is_signed = string_ends_with(part->content.type, "pkcs7-mime");
    if (string_starts_with(part->content.type, "multipart/")) {
        struct bytes preamble;
        inside = part->body;
        if (part->content.boundary[0] == '\0' ||
            take_part(&inside, part->content.boundary, &preamble) != NEXT_PART) {
            part->content.type = "text/plain";
            inside.data = NULL;
        }
    } else if (is_signed || is_message(part)) {
        inside = transfer_decode(splitter->arena, part->content.encoding, part->body);
        inside = is_signed ? signed_content(splitter->arena, inside) : inside;
        splitter->unwrapped += inside.data != part->body.data ? inside.length : 0;
    }
    return inside;
}

static enum mail_limit add_part(struct splitter *splitter, const struct header *header,
                                struct bytes body)
{
    struct parts *const parts = splitter->parts;
    const int32_t parent =
        splitter->depth > 0 ? splitter->open[splitter->depth - 1].index : -1;
    struct part part = {
        .header = *header, .body = body, .parent = parent, .depth = splitter->depth};
    const char *default_type = "text/plain";
    if (parent >= 0) {
        const struct part *const above = &parts->items[parent];
        part.is_enclosed = above->is_enclosed || is_message(above);
        default_type =
            part_is(above, "multipart/digest") ? "message/rfc822" : default_type;
    }
    part.content = content_read(splitter->arena, header, default_type);
    const struct bytes inside = inside_of(splitter, &part);
    part.is_container = inside.data != NULL;
    if (part.is_container) {
        splitter->open[splitter->depth++] = (struct open_container){
            .index = parts->count,
            .rest = inside,
            .is_multipart = string_starts_with(part.content.type, "multipart/")};
    }
    *ARENA_PUSH(splitter->arena, parts->items, parts->count) = part;
    return splitter->unwrapped > LIMIT_MAIL_BYTES ? MAIL_TOO_BIG : MAIL_WITHIN_LIMITS;
}

static enum mail_limit add_child(struct splitter *splitter,
                                 struct open_container *container)
{
    struct bytes child = container->rest;
    struct header header;
    if (splitter->depth > LIMIT_MAIL_DEPTH) {
        return MAIL_TOO_DEEP;
    }
    if (splitter->parts->count > LIMIT_MAIL_PARTS) {
        return MAIL_TOO_MANY_PARTS;
    }
    container->is_finished =
        !container->is_multipart ||
        take_part(&container->rest,
                  splitter->parts->items[container->index].content.boundary,
                  &child) != NEXT_PART;
    if (!header_read(splitter->arena, &child, &header)) {
        return MAIL_HEADERS_TOO_BIG;
    }
    return add_part(splitter, &header, child);
}

enum mail_limit mime_split(struct arena *arena, const struct header *header,
                           struct bytes body, struct parts *parts)
{
    struct splitter splitter = {.arena = arena, .parts = parts};
    *parts = (struct parts){0};
    enum mail_limit limit = add_part(&splitter, header, body);
    while (limit == MAIL_WITHIN_LIMITS && splitter.depth > 0) {
        struct open_container *const container = &splitter.open[splitter.depth - 1];
        if (container->is_finished) {
            splitter.depth--;
        } else {
            limit = add_child(&splitter, container);
        }
    }
    return limit;
}
