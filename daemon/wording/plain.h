/* Plain text as every writer needs it: harmless, measured and laid out. */
#ifndef DAEMON_WORDING_PLAIN_H
#define DAEMON_WORDING_PLAIN_H

#include "daemon/wording/document.h"

/* Invisible, but "@name" with it inside summons nobody. */
#define WORD_JOINER "\xE2\x81\xA0"

/* As plain_line, with word joiners wherever a forum or a chat would make a link of a
 * bare address, or a picture of ":smile:" or ":)". No escape stops those. */
const char *plain_inert(struct arena *arena, const char *words);

/* Valid UTF-8 with no character that could drive a terminal or reorder the text round
 * it. Tabs and line ends become spaces. May be `string` itself. */
const char *plain_line(struct arena *arena, const char *string);

/* The same, keeping line feeds but a last one. */
const char *plain_lines(struct arena *arena, const char *string);

/* In a terminal's columns. */
int32_t plain_width(struct bytes string);

/* Where character number `index` starts, or the string's length if it has no more. */
size_t plain_offset(const char *string, int32_t index);

const char *plain_capitalised(struct arena *arena, const char *string);
void plain_repeat(struct text *out, char character, int32_t count);

enum { PAGE_WIDTH = 72 };

/* Adds words and a line feed. The first line is taken to be `indent` columns in. */
void plain_wrap(struct text *out, int32_t columns, const char *words, int32_t indent);

/* The same between pairs of stars. The closing pair stays with the last word. */
void plain_wrap_starred(struct text *out, int32_t columns, const char *words);

/* "To hit: needed 4+, rolled 5 2 6 (rolls 7-9)" */
const char *plain_handful(struct arena *arena, const struct handful *handful);

/* An item's lines, with its caret drawn under them. NULL if it has none. */
const char *plain_item_lines(struct arena *arena, const struct item *item);

/* The table in aligned columns, its last one wrapped. */
const char *plain_table(struct arena *arena, const struct block *table);

bool is_printable_ascii(struct bytes string);

#endif
