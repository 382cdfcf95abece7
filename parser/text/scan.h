/* Small searches that the readers share. A list of words ends with NULL. */
#ifndef PARSER_TEXT_SCAN_H
#define PARSER_TEXT_SCAN_H

#include "parser/text/text.h"

#define DIGITS "0123456789"

/* Bytes beyond ASCII count as letters. */
static inline bool is_letter(char character)
{
    const unsigned char byte = (unsigned char)character;
    return (byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte > 127;
}

/* Takes the first line off `rest`, and gives it without its LF or CR LF. */
struct bytes take_line(struct bytes *rest);

const char *skip_blanks(const char *text);
char *trimmed(struct arena *arena, const char *start, size_t length);

/* The start of a text in lower case, with ASCII digits: enough for any line that a
 * client writes. */
struct lowered {
    char text[400];
    bool whole;
};

void lower_start(struct lowered *lowered, const char *text);
char *lower_all(struct arena *arena, const char *text);

bool is_any(const char *text, const char *const *words);
bool has_any(const char *text, const char *const *words);
bool starts_with_any(const char *text, const char *const *words);
size_t count_words(const char *text);

/* The first mail address in the text; its `data` is NULL if there is none. */
struct bytes find_address(const char *text);

#endif
