#include "daemon/mail/packed_mail.h"

#include <string.h>

/* One description of the fields serves both ways: `out` is set only when packing. */
struct packed {
    struct arena *arena;
    struct text *out;
    struct bytes rest;
    bool is_broken;
};

static int64_t pass_number(struct packed *packed, int64_t number, int64_t most)
{
    if (packed->out != NULL) {
        text_add_bytes(packed->out, (const char *)&number, sizeof number);
        return number;
    }
    if (packed->rest.length >= sizeof number) {
        memcpy(&number, packed->rest.data, sizeof number);
        packed->rest.data += sizeof number;
        packed->rest.length -= sizeof number;
        if (number >= 0 && number <= most) {
            return number;
        }
    }
    packed->is_broken = true;
    return 0;
}

static void pass_string(struct packed *packed, const char **string)
{
    if (packed->out != NULL) {
        text_add_bytes(packed->out, *string, strlen(*string) + 1);
        return;
    }
    const size_t length = strnlen(packed->rest.data, packed->rest.length);
    if (length == packed->rest.length) {
        packed->is_broken = true;
        return;
    }
    *string = packed->rest.data;
    packed->rest.data += length + 1;
    packed->rest.length -= length + 1;
}

static void pass_list(struct packed *packed, const char ***items, int32_t *count)
{
    *count = (int32_t)pass_number(packed, *count, LIMIT_MAIL_HEADER_BYTES);
    if (packed->out == NULL) {
        *items = ARENA_ARRAY(packed->arena, const char *, *count);
    }
    for (int32_t i = 0; i < *count; i++) {
        pass_string(packed, &(*items)[i]);
    }
}

static void pass_mail(struct packed *packed, struct mail *mail)
{
    const char **const strings[] = {&mail->from,          &mail->message_id,
                                    &mail->subject,       &mail->own_text,
                                    &mail->quoted_text,   &mail->whole_text,
                                    &mail->plain_part,    &mail->bounce.recipient,
                                    &mail->bounce.status, &mail->bounce.message_id,
                                    &mail->typed_text,    &mail->signature_text};
    mail->limit = (enum mail_limit)pass_number(packed, mail->limit, MAIL_CUT_SHORT);
    mail->kind = (enum mail_kind)pass_number(packed, mail->kind, MAIL_AUTOMATIC);
    mail->from_count = (int32_t)pass_number(packed, mail->from_count, INT32_MAX);
    mail->date = pass_number(packed, mail->date, INT64_MAX);
    mail->may_be_human = pass_number(packed, mail->may_be_human, 1) == 1;
    mail->lacks_end = pass_number(packed, mail->lacks_end, 1) == 1;
    mail->bounce.permanent = pass_number(packed, mail->bounce.permanent, 1) == 1;
    mail->bounce.blames_sender =
        pass_number(packed, mail->bounce.blames_sender, 1) == 1;
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        pass_string(packed, strings[i]);
    }
    pass_list(packed, &mail->in_reply_to, &mail->in_reply_to_count);
    pass_list(packed, &mail->unread_files, &mail->unread_file_count);
    int32_t text_count = mail->list_count;
    pass_list(packed, &mail->list_names, &mail->list_count);
    pass_list(packed, &mail->list_texts, &text_count);
    packed->is_broken |= text_count != mail->list_count;
    pass_list(packed, &mail->references, &mail->reference_count);
    pass_list(packed, &mail->authentication_results,
              &mail->authentication_result_count);
}

struct bytes mail_pack(struct arena *arena, const struct mail *mail)
{
    struct text out = text_new(arena);
    struct mail copy = *mail;
    pass_mail(&(struct packed){.out = &out}, &copy);
    return text_bytes(&out);
}

bool mail_unpack(struct arena *arena, struct bytes packed, struct mail *mail)
{
    struct packed reader = {.arena = arena, .rest = packed};
    *mail = (struct mail){0};
    pass_mail(&reader, mail);
    return !reader.is_broken && reader.rest.length == 0;
}
