/* Quotes that carry a mark, such as ">", at the start of each line. */
#ifndef PARSER_MAIL_MARKS_H
#define PARSER_MAIL_MARKS_H

#include "parser/mail/clues.h"
#include "parser/mail/lines.h"

/* Gives those lines the role of a quote, and takes their marks off. */
void marks_find(struct lines *lines, const struct answered *answered);

#endif
