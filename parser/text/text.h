/* Strings that grow in an arena. */
#ifndef PARSER_TEXT_TEXT_H
#define PARSER_TEXT_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "rules/base/arena.h"

/* Borrowed bytes, which may hold NULs. */
struct bytes {
    const char *data;
    size_t length;
};

/* `data` always ends with a NUL, which `length` does not count. */
struct text {
    struct arena *arena;
    char *data;
    size_t length;
    size_t capacity;
};

struct text text_new(struct arena *arena);
/* Makes room for that many more bytes, which there is not yet. */
void text_grow(struct text *text, size_t extra);

/* Where up to `extra` more bytes may be written. text_written then takes their end. */
static inline char *text_room(struct text *text, size_t extra)
{
    if (extra >= text->capacity - text->length) {
        text_grow(text, extra);
    }
    return text->data + text->length;
}

static inline void text_written(struct text *text, char *end)
{
    *end = '\0';
    text->length = (size_t)(end - text->data);
}

/* These and the comparisons below are inline: a large report makes millions of calls.
 */
static inline void text_add_bytes(struct text *text, const char *data, size_t length)
{
    if (length > 0) {
        char *const end = memcpy(text_room(text, length), data, length);
        text_written(text, end + length);
    }
}

static inline void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

static inline void text_add_char(struct text *text, char character)
{
    text_add_bytes(text, &character, 1);
}

void text_add_utf8(struct text *text, int32_t character);
void text_add_number(struct text *text, long long number);
void text_addf(struct text *text, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void text_truncate(struct text *text, size_t length);

/* Gives the string, and its spare room back to the arena. */
char *text_done(struct text *text);

static inline struct bytes text_bytes(const struct text *text)
{
    return (struct bytes){text->data, text->length};
}

char *string_format(struct arena *arena, const char *format, ...)
    __attribute__((format(printf, 2, 3), returns_nonnull));
bool string_ends_with(const char *string, const char *suffix);

static inline struct bytes string_bytes(const char *string)
{
    return (struct bytes){string, strlen(string)};
}

static inline bool bytes_equal(struct bytes a, struct bytes b)
{
    return a.length == b.length && memcmp(a.data, b.data, a.length) == 0;
}

static inline bool string_equals(const char *a, const char *b)
{
    return *a == *b && strcmp(a, b) == 0;
}

static inline bool string_starts_with(const char *string, const char *prefix)
{
    for (; *prefix != '\0' && *string == *prefix; prefix++) {
        string++;
    }
    return *prefix == '\0';
}

/* Steps past one UTF-8 character and gives it, or past one bad byte and gives `bad`. */
int32_t utf8_take(const char **string, int32_t bad);

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

#endif
