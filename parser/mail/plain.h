/* Plain text as the lines that its sender typed. */
#ifndef PARSER_MAIL_PLAIN_H
#define PARSER_MAIL_PLAIN_H

#include "parser/mail/content.h"

/* With format=flowed undone, and nothing invisible. */
char *plain_to_text(struct arena *arena, const char *plain,
                    const struct content *content);

/* Adds the lines to `out`, less any PGP armour. */
void armour_strip(const char *text, struct text *out);

#endif
