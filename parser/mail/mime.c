#include "parser/mail/mime.h"

#include <late/openssl.h>
#include <string.h>

#include "parser/mail/charset.h"
#include "parser/mail/gmime.h"
#include "parser/text/scan.h"

/* A part that GMime has found, and that is yet to be listed. */
struct found_part {
    GMimeObject *object;
    GMimeObject *message; /* holds the rest of an attached mail's header; or NULL */
    struct bytes source;  /* what GMime parsed */
    int32_t parent;
};

struct splitter {
    struct arena *arena;
    struct parts *parts;
    GPtrArray *trees;
    GArray *stack;    /* of found_part, the next one last */
    size_t unwrapped; /* bytes decoded to reach the parts inside */
};

bool part_is(const struct part *part, const char *type)
{
    return string_equals(part->type, type);
}

struct bytes part_content(struct arena *arena, const struct part *part)
{
    return transfer_decode(
        arena, header_keyword(arena, &part->header, "content-transfer-encoding"),
        part->body);
}

static bool add_fields(struct arena *arena, GMimeObject *object, struct header *header)
{
    const int count = object ? g_mime_header_list_get_count(object->headers) : 0;
    for (int i = 0; i < count; i++) {
        GMimeHeader *const field = g_mime_header_list_get_header_at(object->headers, i);
        if (!header_add(arena, header, g_mime_header_get_raw_name(field),
                        g_mime_header_get_raw_value(field))) {
            return false;
        }
    }
    return true;
}

bool mime_header(struct arena *arena, struct bytes raw, struct header *header)
{
    const size_t most = LIMIT_MAIL_HEADER_BYTES + strlen("\r\n");
    struct bytes rest = {raw.data, MIN(raw.length, most)};
    bool has_ended = false;
    while (rest.length > 0 && !has_ended) {
        has_ended = take_line(&rest).length == 0;
    }
    gmime_start();
    g_autoptr(GMimeObject) object =
        gmime_parse((struct bytes){raw.data, (size_t)(rest.data - raw.data)}, NULL);
    *header = (struct header){0};
    return add_fields(arena, object, header) &&
           (has_ended || raw.length <= most || header->count == 0);
}

struct mending {
    struct bytes raw;
    struct text mended;
    size_t taken;
    gint64 last_offset;
};

/* GMime drops text that starts where a header should: a blank line is put before it. */
static void mend(gint64 offset, GMimeParserWarning warning, const gchar *item,
                 gpointer data)
{
    (void)item;
    struct mending *const mending = data;
    const char *const raw = mending->raw.data;
    const size_t at = (size_t)offset;
    if (warning != GMIME_CRIT_INVALID_HEADER_NAME || at >= mending->raw.length ||
        offset <= mending->last_offset) {
        return;
    }
    mending->last_offset = offset;
    size_t above = at - (at > 0);
    while (above > 0 && raw[above - 1] != '\n') {
        above--;
    }
    if (at == 0 || (raw[above] == '-' && raw[above + 1] == '-')) {
        text_add_bytes(&mending->mended, raw + mending->taken, at - mending->taken);
        text_add_char(&mending->mended, '\n');
        mending->taken = at;
    }
}

static void push(struct splitter *splitter, struct found_part found)
{
    if (found.object != NULL) {
        g_array_append_val(splitter->stack, found);
    }
}

static void parse(struct splitter *splitter, struct bytes raw, int32_t parent)
{
    struct mending mending = {raw, text_new(splitter->arena), 0, -1};
    g_autoptr(GMimeParserOptions) options = g_mime_parser_options_new();
    g_mime_parser_options_set_warning_callback(options, mend, &mending);
    GMimeObject *object = gmime_parse(raw, options);
    if (mending.mended.length > 0) {
        text_add_bytes(&mending.mended, raw.data + mending.taken,
                       raw.length - mending.taken);
        raw = text_bytes(&mending.mended);
        g_clear_object(&object);
        object = gmime_parse(raw, NULL);
    }
    if (object != NULL) {
        g_ptr_array_add(splitter->trees, object);
    }
    push(splitter, (struct found_part){object, NULL, raw, parent});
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

bool part_is_message(const struct part *part)
{
    static const char *const types[] = {"message/rfc822", "message/global",
                                        "message/rfc2822", "message/news", NULL};
    return is_any(part->type, types);
}

/* One with no "=" is left out, since GMime would stop at it. */
static GMimeParamList *parameters_of(struct arena *arena, const char *field)
{
    struct text list = text_new(arena);
    for (const char *at = without_comments(arena, field); *at != '\0';) {
        const size_t length = unquoted_span(at, ";");
        const size_t taken = length + (at[length] == ';');
        text_add_bytes(&list, at, memchr(at, '=', length) != NULL ? taken : 0);
        at += taken;
    }
    return g_mime_param_list_parse(NULL, words_mend(arena, list.data));
}

static const char *given_parameter(struct arena *arena, GMimeParamList *list,
                                   const char *name)
{
    GMimeParam *const found = g_mime_param_list_get_parameter(list, name);
    const char *const value = found != NULL ? g_mime_param_get_value(found) : "";
    return trimmed(arena, value, strlen(value));
}

static const char *parameter(struct arena *arena, GMimeParamList *list,
                             const char *name)
{
    return lower_all(arena, given_parameter(arena, list, name));
}

static void describe(struct arena *arena, GMimeObject *object, struct part *part)
{
    const char *const type = header_value(&part->header, "content-type");
    const char *const disposition = header_value(&part->header, "content-disposition");
    g_autoptr(GMimeParamList) of_type = parameters_of(arena, type);
    g_autoptr(GMimeParamList) of_disposition = parameters_of(arena, disposition);
    const char *const name = given_parameter(arena, of_disposition, "filename");
    const char *const known =
        gmime_adopt(arena, g_mime_content_type_get_mime_type(object->content_type));
    part->type = type[strcspn(type, "/;")] == '/' || GMIME_IS_MESSAGE_PART(object)
                     ? lower_all(arena, known)
                     : "text/plain";
    part->charset = parameter(arena, of_type, "charset");
    part->given_name = name[0] != '\0' ? name : given_parameter(arena, of_type, "name");
    part->file_name = lower_all(arena, part->given_name);
    part->is_attached = string_starts_with(lower_all(arena, disposition), "attachment");
    part->is_flowed = string_equals(parameter(arena, of_type, "format"), "flowed");
    part->deletes_space = string_equals(parameter(arena, of_type, "delsp"), "yes");
}

/* A multipart whose boundary never comes is all prologue, and is read as text. */
static void open_multipart(struct splitter *splitter, struct found_part found,
                           struct part *part)
{
    GMimeMultipart *const multipart = (GMimeMultipart *)found.object;
    const int count = MIN(g_mime_multipart_get_count(multipart), LIMIT_MAIL_PARTS + 1);
    for (int i = count - 1; i >= 0; i--) {
        push(splitter, (struct found_part){g_mime_multipart_get_part(multipart, i),
                                           NULL, found.source, splitter->parts->count});
    }
    part->is_container = count > 0;
    part->is_unclosed = count > 0 && !multipart->write_end_boundary;
    if (count == 0 && multipart->prologue != NULL) {
        part->type = "text/plain";
        part->body = string_bytes(arena_string(splitter->arena, multipart->prologue));
    }
}

/* GMime leaves shut an attached mail that is encoded, and what a signature wraps. */
static void open_leaf(struct splitter *splitter, struct found_part found,
                      struct part *part)
{
    const GMimeDataWrapper *const content = ((GMimePart *)found.object)->content;
    if (content != NULL) {
        const size_t end = MIN((size_t)content->stream->bound_end, found.source.length);
        const size_t start = MIN((size_t)content->stream->bound_start, end);
        part->body = (struct bytes){found.source.data + start, end - start};
    }
    const bool is_signed = string_ends_with(part->type, "pkcs7-mime");
    if (is_signed || part_is_message(part)) {
        struct bytes inside = part_content(splitter->arena, part);
        inside = is_signed ? signed_content(splitter->arena, inside) : inside;
        splitter->unwrapped += inside.length;
        part->is_container = inside.data != NULL;
        if (part->is_container) {
            parse(splitter, inside, splitter->parts->count);
        }
    }
}

static enum mail_limit add_part(struct splitter *splitter, struct found_part found)
{
    struct parts *const parts = splitter->parts;
    struct part part = {.body = string_bytes(""), .parent = found.parent};
    if (found.parent >= 0) {
        const struct part *const above = &parts->items[found.parent];
        part.depth = above->depth + 1;
        part.is_enclosed = above->is_enclosed || part_is_message(above);
    }
    if (part.depth > LIMIT_MAIL_DEPTH) {
        return MAIL_TOO_DEEP;
    }
    if (parts->count > LIMIT_MAIL_PARTS) {
        return MAIL_TOO_MANY_PARTS;
    }
    if (!add_fields(splitter->arena, found.message, &part.header) ||
        !add_fields(splitter->arena, found.object, &part.header)) {
        return MAIL_HEADERS_TOO_BIG;
    }
    describe(splitter->arena, found.object, &part);
    if (GMIME_IS_MULTIPART(found.object)) {
        open_multipart(splitter, found, &part);
    } else if (GMIME_IS_MESSAGE_PART(found.object)) {
        GMimeMessage *const message = ((GMimeMessagePart *)found.object)->message;
        part.is_container = true;
        push(splitter,
             (struct found_part){message != NULL ? message->mime_part : NULL,
                                 (GMimeObject *)message, found.source, parts->count});
    } else {
        open_leaf(splitter, found, &part);
    }
    *ARENA_PUSH(splitter->arena, parts->items, parts->count) = part;
    return splitter->unwrapped > LIMIT_MAIL_BYTES ? MAIL_TOO_BIG : MAIL_WITHIN_LIMITS;
}

static enum mail_limit split(struct arena *arena, struct bytes raw, struct parts *parts)
{
    g_autoptr(GPtrArray) trees = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(struct found_part));
    struct splitter splitter = {arena, parts, trees, stack, 0};
    enum mail_limit limit = MAIL_WITHIN_LIMITS;
    *parts = (struct parts){0};
    parse(&splitter, raw, -1);
    while (limit == MAIL_WITHIN_LIMITS && stack->len > 0) {
        const struct found_part next =
            g_array_index(stack, struct found_part, stack->len - 1);
        g_array_set_size(stack, stack->len - 1);
        limit = add_part(&splitter, next);
    }
    return limit;
}

/* GMime cannot be stopped at a limit, so it is given ever longer starts of the mail. */
enum mail_limit mime_split(struct arena *arena, struct bytes raw, struct parts *parts)
{
    enum { FIRST_BYTES = 128 * 1024, GROWTH = 4 };
    gmime_start();
    for (size_t length = FIRST_BYTES; length < raw.length; length *= GROWTH) {
        const enum mail_limit limit =
            split(arena, (struct bytes){raw.data, length}, parts);
        if (limit != MAIL_WITHIN_LIMITS) {
            return limit;
        }
    }
    return split(arena, raw, parts);
}
