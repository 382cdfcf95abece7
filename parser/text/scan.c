#include "parser/text/scan.h"

#include <string.h>
#include <utf8proc.h>
#include <glib.h>

#include "parser/text/spelling.h"

enum { LONGEST_CHARACTER = 4 };

struct bytes take_line(struct bytes *rest)
{
    const char *const end = memchr(rest->data, '\n', rest->length);
    struct bytes line = {rest->data, end ? (size_t)(end - rest->data) : rest->length};
    const size_t taken = line.length + (end != NULL);
    rest->data += taken;
    rest->length -= taken;
    while (line.length > 0 && line.data[line.length - 1] == '\r') {
        line.length--;
    }
    return line;
}

const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

char *trimmed(struct arena *arena, const char *start, size_t length)
{
    while (length > 0 && (unsigned char)start[0] <= ' ') {
        start++;
        length--;
    }
    while (length > 0 && (unsigned char)start[length - 1] <= ' ') {
        length--;
    }
    return arena_substring(arena, start, length);
}

/* Gives where it stopped. */
static const char *lower_into(char *out, size_t size, const char *text)
{
    size_t length = 0;
    while (*text != '\0' && length + LONGEST_CHARACTER < size) {
        if ((unsigned char)*text < 128) {
            const char plain = *text++;
            out[length++] =
                (char)(plain >= 'A' && plain <= 'Z' ? plain - 'A' + 'a' : plain);
            continue;
        }
        const int32_t lower = spelling_digit(utf8proc_tolower(utf8_take(&text, '?')));
        length += (size_t)utf8proc_encode_char(lower, (uint8_t *)out + length);
    }
    out[length] = '\0';
    return text;
}

void lower_start(struct lowered *lowered, const char *text)
{
    lowered->whole = *lower_into(lowered->text, sizeof lowered->text, text) == '\0';
}

char *lower_all(struct arena *arena, const char *text)
{
    /* A few capitals of two bytes have a lower case of three. */
    const size_t size = strlen(text) * 3 / 2 + LONGEST_CHARACTER + 1;
    char *const out = ARENA_ARRAY(arena, char, size);
    lower_into(out, size, text);
    return out;
}

bool is_any(const char *text, const char *const *words)
{
    while (*words != NULL && !string_equals(*words, text)) {
        words++;
    }
    return *words != NULL;
}

/* Which runs of three bytes a text may hold. Every mail is searched for hundreds of
 * phrases, and this rules out nearly all of them in one pass. */
enum { SIEVE_BITS = 12, SIEVE_WORDS = (1U << SIEVE_BITS) / 64 };

static uint32_t triple_slot(const char *at)
{
    const unsigned char *const bytes = (const unsigned char *)at;
    const uint32_t triple =
        (uint32_t)bytes[0] << 16U | (uint32_t)bytes[1] << 8U | bytes[2];
    return triple * UINT32_C(2654435761) >> (32U - SIEVE_BITS);
}

static bool starts_a_triple(const char *at)
{
    return at[0] != '\0' && at[1] != '\0' && at[2] != '\0';
}

static bool passes_sieve(const uint64_t sieve[SIEVE_WORDS], const char *word)
{
    for (const char *at = word; starts_a_triple(at); at++) {
        const uint32_t slot = triple_slot(at);
        if ((sieve[slot / 64] >> slot % 64 & 1U) == 0) {
            return false;
        }
    }
    return true;
}

bool has_any(const char *text, const char *const *words)
{
    uint64_t sieve[SIEVE_WORDS] = {0};
    for (const char *at = text; starts_a_triple(at); at++) {
        const uint32_t slot = triple_slot(at);
        sieve[slot / 64] |= UINT64_C(1) << slot % 64;
    }
    while (*words != NULL &&
           !(passes_sieve(sieve, *words) && strstr(text, *words) != NULL)) {
        words++;
    }
    return *words != NULL;
}

bool starts_with_any(const char *text, const char *const *words)
{
    while (*words != NULL && !(**words == *text && string_starts_with(text, *words))) {
        words++;
    }
    return *words != NULL;
}

size_t count_words(const char *text)
{
    size_t count = 0;
    for (text = skip_blanks(text); *text != '\0'; count++) {
        text = skip_blanks(text + strcspn(text, " \t"));
    }
    return count;
}

static bool is_address_character(char character)
{
    return character > 0 && (g_ascii_isalnum(character) || strchr(".-_+", character));
}

struct bytes find_address(const char *text)
{
    for (const char *at = text; *at != '\0'; at++) {
        if (*at != '@') {
            continue;
        }
        const char *start = at;
        const char *end = at + 1;
        while (start > text && is_address_character(start[-1])) {
            start--;
        }
        while (is_address_character(*end) && !(end[0] == '.' && end[1] == '.')) {
            end++;
        }
        end -= end[-1] == '.';
        if (start < at && end > at + 1 && !is_digit(end[-1])) {
            return (struct bytes){start, (size_t)(end - start)};
        }
    }
    return (struct bytes){NULL, 0};
}
