#include "parser/text/text.h"

#include <stdio.h>
#include <string.h>
#include <glib.h>
#include <utf8proc.h>
#include <stdarg.h>

enum { FIRST_CAPACITY = 64 };

struct text text_new(struct arena *arena)
{
    char *const data = arena_room(arena, FIRST_CAPACITY, 1);
    *data = '\0';
    return (struct text){.arena = arena, .data = data, .capacity = FIRST_CAPACITY};
}

void text_grow(struct text *text, size_t extra)
{
    const size_t needed = text->length + extra + 1;
    /* A long piece is often followed by a short one, which should not double it. */
    const size_t capacity =
        needed > text->capacity * 2 ? needed + needed / 8 : text->capacity * 2;
    text->data = arena_extend(text->arena, text->data, text->capacity, capacity);
    text->capacity = capacity;
}

char *text_done(struct text *text)
{
    arena_shrink(text->arena, text->data, text->capacity, text->length + 1);
    text->capacity = text->length + 1;
    return text->data;
}

void text_add_utf8(struct text *text, int32_t character)
{
    char encoded[6];
    text_add_bytes(text, encoded,
                   (size_t)g_unichar_to_utf8((gunichar)character, encoded));
}

void text_add_number(struct text *text, long long number)
{
    char digits[sizeof "-9223372036854775808"];
    char *first = digits + sizeof digits;
    unsigned long long rest = (unsigned long long)number;
    rest = number < 0 ? -rest : rest;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--first = '-';
    }
    text_add_bytes(text, first, (size_t)(digits + sizeof digits - first));
}

/* Nearly every format has only %s, %d, %ld and %lld, for which vsnprintf takes several
 * times as long. False at any other, with part of the text added. */
static bool add_simply(struct text *text, const char *format, va_list arguments)
{
    for (const char *at = format; *at != '\0'; at++) {
        if (*at != '%') {
            const char *const start = at;
            while (at[1] != '%' && at[1] != '\0') {
                at++;
            }
            text_add_bytes(text, start, (size_t)(at + 1 - start));
        } else if (*++at == 's') {
            const char *const string = va_arg(arguments, const char *);
            if (string == NULL) {
                return false;
            }
            text_add(text, string);
        } else if (*at == 'd') {
            text_add_number(text, va_arg(arguments, int));
        } else if (string_starts_with(at, "ld")) {
            text_add_number(text, va_arg(arguments, long));
            at += 1;
        } else if (string_starts_with(at, "lld")) {
            text_add_number(text, va_arg(arguments, long long));
            at += 2;
        } else {
            return false;
        }
    }
    return true;
}

__attribute__((format(printf, 2, 0))) static void
add_printed(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const size_t room = text->capacity - text->length;
    const int written = vsnprintf(text->data + text->length, room, format, arguments);
    const size_t length = written > 0 ? (size_t)written : 0;
    if (length >= room) {
        text_grow(text, length);
        vsnprintf(text->data + text->length, length + 1, format, again);
    }
    va_end(again);
    text->length += length;
    text->data[text->length] = '\0';
}

__attribute__((format(printf, 2, 0))) static void
add_formatted(struct text *text, const char *format, va_list arguments)
{
    const size_t start = text->length;
    va_list trial;
    va_copy(trial, arguments);
    const bool is_added = add_simply(text, format, trial);
    va_end(trial);
    if (!is_added) {
        text->length = start;
        add_printed(text, format, arguments);
    }
}

void text_addf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_formatted(text, format, arguments);
    va_end(arguments);
}

void text_truncate(struct text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

char *string_format(struct arena *arena, const char *format, ...)
{
    struct text text = text_new(arena);
    va_list arguments;
    va_start(arguments, format);
    add_formatted(&text, format, arguments);
    va_end(arguments);
    return text_done(&text);
}

bool string_ends_with(const char *string, const char *suffix)
{
    return g_str_has_suffix(string, suffix);
}

int32_t utf8_take(const char **string, int32_t bad)
{
    if ((uint8_t) * *string < 0x80) {
        return *(*string)++;
    }
    int32_t character = 0;
    const utf8proc_ssize_t length =
        utf8proc_iterate((const uint8_t *)*string, -1, &character);
    *string += length > 0 ? length : 1;
    return length > 0 ? character : bad;
}
