/* Plain text as the lines that its sender typed. */
#ifndef PARSER_MAIL_PLAIN_H
#define PARSER_MAIL_PLAIN_H

#include "parser/mail/content.h"

/* Adds the lines to `out`, with format=flowed undone and without PGP armour. */
void plain_to_text(const char *plain, const struct content *content, struct text *out);

#endif
