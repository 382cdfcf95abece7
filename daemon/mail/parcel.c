#include "daemon/mail/parcel.h"

#include <string.h>

/* One description of the fields serves both ways: `out` is set only when packing. */
struct parcel {
    struct arena *arena;
    struct text *out;
    struct bytes rest;
    bool is_broken;
};

static int64_t pass_number(struct parcel *parcel, int64_t number, int64_t most)
{
    if (parcel->out != NULL) {
        text_add_bytes(parcel->out, (const char *)&number, sizeof number);
        return number;
    }
    if (parcel->rest.length >= sizeof number) {
        memcpy(&number, parcel->rest.data, sizeof number);
        parcel->rest.data += sizeof number;
        parcel->rest.length -= sizeof number;
        if (number >= 0 && number <= most) {
            return number;
        }
    }
    parcel->is_broken = true;
    return 0;
}

static void pass_string(struct parcel *parcel, const char **string)
{
    if (parcel->out != NULL) {
        text_add_bytes(parcel->out, *string, strlen(*string) + 1);
        return;
    }
    const size_t length = strnlen(parcel->rest.data, parcel->rest.length);
    if (length == parcel->rest.length) {
        parcel->is_broken = true;
        return;
    }
    *string = parcel->rest.data;
    parcel->rest.data += length + 1;
    parcel->rest.length -= length + 1;
}

static void pass_list(struct parcel *parcel, const char ***items, int32_t *count)
{
    *count = (int32_t)pass_number(parcel, *count, LIMIT_MAIL_HEADER_BYTES);
    if (parcel->out == NULL) {
        *items = ARENA_ARRAY(parcel->arena, const char *, *count);
    }
    for (int32_t i = 0; i < *count; i++) {
        pass_string(parcel, &(*items)[i]);
    }
}

static void pass_mail(struct parcel *parcel, struct mail *mail)
{
    const char **const strings[] = {&mail->from,          &mail->message_id,
                                    &mail->subject,       &mail->own_text,
                                    &mail->quoted_text,   &mail->whole_text,
                                    &mail->plain_part,    &mail->bounce.recipient,
                                    &mail->bounce.status, &mail->bounce.message_id};
    mail->limit = (enum mail_limit)pass_number(parcel, mail->limit, MAIL_HTML_TOO_DEEP);
    mail->kind = (enum mail_kind)pass_number(parcel, mail->kind, MAIL_AUTOMATIC);
    mail->from_count = (int32_t)pass_number(parcel, mail->from_count, INT32_MAX);
    mail->date = pass_number(parcel, mail->date, INT64_MAX);
    mail->bounce.permanent = pass_number(parcel, mail->bounce.permanent, 1) == 1;
    for (size_t i = 0; i < COUNT_OF(strings); i++) {
        pass_string(parcel, strings[i]);
    }
    pass_list(parcel, &mail->in_reply_to, &mail->in_reply_to_count);
    pass_list(parcel, &mail->references, &mail->reference_count);
    pass_list(parcel, &mail->authentication_results,
              &mail->authentication_result_count);
}

struct bytes parcel_pack(struct arena *arena, const struct mail *mail)
{
    struct text out = text_new(arena);
    struct mail copy = *mail;
    pass_mail(&(struct parcel){.out = &out}, &copy);
    return text_bytes(&out);
}

bool parcel_unpack(struct arena *arena, struct bytes parcel, struct mail *mail)
{
    struct parcel reader = {.arena = arena, .rest = parcel};
    *mail = (struct mail){0};
    pass_mail(&reader, mail);
    return !reader.is_broken && reader.rest.length == 0;
}
