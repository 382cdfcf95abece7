#include "parser/mail/content.h"

#include <libetpan/libetpan.h>
#include <string.h>
#include <strings.h>

#include "parser/mail/charset.h"
#include "parser/mail/scan.h"

/* One parameter at a time, so that a malformed one hides no other. The pieces of a long
 * value, name*0 and name*1, are joined. */
static const char *parameter(struct arena *arena, const char *field, const char *name)
{
    struct text value = text_new(arena);
    const size_t name_length = strlen(name);
    for (const char *at = field + unquoted_span(field, ";"); *at != '\0';) {
        const char *const start = skip_blanks(at + 1);
        const size_t length = unquoted_span(start, ";");
        struct mailmime_parameter *found = NULL;
        size_t index = 0;
        at = start + length;
        if (length <= name_length || strncasecmp(start, name, name_length) != 0 ||
            strchr("*= ", start[name_length]) == NULL ||
            (value.length > 0 && start[name_length] != '*') ||
            mailmime_parameter_parse(start, length, &index, &found) !=
                MAILIMF_NO_ERROR) {
            continue;
        }
        text_add(&value, found->pa_value);
        mailmime_parameter_free(found);
        if (start[index - 1] != '"') { /* a value that should have been quoted */
            text_add_bytes(&value, start + index, length - index);
        }
    }
    return trimmed(arena, value.data, value.length);
}

static bool parameter_is(struct arena *arena, const char *field, const char *name,
                         const char *value)
{
    return strcasecmp(parameter(arena, field, name), value) == 0;
}

/* libetpan looks for comments even inside quotation marks, and recurses into them. */
static const char *field_of(struct arena *arena, const struct header *header,
                            const char *name)
{
    enum { MOST_BRACKETS = 64 };
    const char *const value = without_comments(arena, header_value(header, name));
    size_t brackets = 0;
    for (const char *at = value; *at != '\0'; at++) {
        brackets += *at == '(';
    }
    return brackets > MOST_BRACKETS ? "" : value;
}

struct content content_read(struct arena *arena, const struct header *header,
                            const char *default_type)
{
    const char *const field = field_of(arena, header, "content-type");
    const char *const disposition = field_of(arena, header, "content-disposition");
    const char *const type =
        lower_all(arena, arena_substring(arena, field, strcspn(field, "; ")));
    const char *name = parameter(arena, disposition, "filename");
    if (name[0] == '\0') {
        name = parameter(arena, field, "name");
    }
    return (struct content){
        .type = strchr(type, '/') != NULL ? type : default_type,
        .boundary = parameter(arena, field, "boundary"),
        .charset = lower_all(arena, parameter(arena, field, "charset")),
        .encoding = header_keyword(arena, header, "content-transfer-encoding"),
        .file_name = lower_all(arena, words_decode(arena, name)),
        .attached = strncasecmp(disposition, "attachment", strlen("attachment")) == 0,
        .flowed = parameter_is(arena, field, "format", "flowed"),
        .delete_space = parameter_is(arena, field, "delsp", "yes"),
    };
}
