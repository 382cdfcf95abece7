/* What a part's Content- fields say of it, read with libetpan. */
#ifndef PARSER_MAIL_CONTENT_H
#define PARSER_MAIL_CONTENT_H

#include "parser/mail/header.h"

/* What is absent is "". All but the boundary are in lower case. */
struct content {
    const char *type; /* "text/plain" */
    const char *boundary;
    const char *charset;
    const char *encoding;
    const char *file_name;
    bool attached;
    bool flowed;
    bool delete_space;
};

struct content content_read(struct arena *arena, const struct header *header,
                            const char *default_type);

#endif
