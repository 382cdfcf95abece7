/* The texts in a mail's parts, and which of them its sender may have typed. */
#ifndef PARSER_MAIL_BODY_H
#define PARSER_MAIL_BODY_H

#include "parser/mail/mime.h"

struct body {
    const char *shown; /* what a client displays, HTML for choice, as lines */
    const char **attachments;
    int32_t attachment_count;
    const char *
        *unread; /* the names of the attachments that matter, and are not read */
    int32_t unread_count;
    const char **list_names; /* those of them that are army lists */
    const char **list_texts;
    int32_t list_count;
    bool shown_is_cut; /* it breaks off */
    bool lacks_end;    /* attachments may be lost */
    const char *whole;
    const char *plain;
};

enum mail_limit body_read(struct arena *arena, const struct parts *parts,
                          struct body *body);

#endif
