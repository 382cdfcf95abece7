#include "parser/text/spelling.h"

#include <string.h>

#include <utf8proc.h>

#include "rules/base/geometry.h"

enum { LONGEST_DECOMPOSITION = 32, LONGEST_COMPARED = 96 };

/* What Unicode's own folding leaves alone, but a keyboard does not tell apart. */
static const char *plain_form(int32_t character)
{
    static const struct {
        int32_t first;
        int32_t last;
        const char *plain;
    } forms[] = {
        {0xAB, 0xAB, "\""},     {0xB4, 0xB4, "'"},     {0xBB, 0xBB, "\""},
        {0xD7, 0xD7, "x"},      {0xE6, 0xE6, "ae"},    {0xF8, 0xF8, "o"},
        {0x111, 0x111, "d"},    {0x131, 0x131, "i"},   {0x142, 0x142, "l"},
        {0x153, 0x153, "oe"},   {0x2BC, 0x2BC, "'"},   {0x60C, 0x60C, ","},
        {0x66B, 0x66B, "."},    {0x2010, 0x2015, "-"}, {0x2018, 0x201B, "'"},
        {0x201C, 0x201F, "\""}, {0x2032, 0x2032, "'"}, {0x2033, 0x2033, "\""},
        {0x2039, 0x203A, "'"},  {0x20E3, 0x20E3, "."}, /* a keycap numbers a list */
        {0x2212, 0x2212, "-"},  {0x3001, 0x3001, ","}, {0x3002, 0x3002, "."},
        {0x300C, 0x300F, "\""},
    };
    for (size_t i = 0; i < COUNT_OF(forms) && character >= forms[i].first; i++) {
        if (character <= forms[i].last) {
            return forms[i].plain;
        }
    }
    return NULL;
}

int32_t spelling_digit(int32_t character)
{
    static const int32_t zeros[] = {0x660, 0x6F0, 0x966, 0x9E6, 0xE50};
    for (size_t i = 0; i < COUNT_OF(zeros); i++) {
        if (character >= zeros[i] && character <= zeros[i] + 9) {
            return '0' + character - zeros[i];
        }
    }
    return character;
}

static void add_folded(struct text *folded, int32_t character)
{
    const char *plain = plain_form(character);
    if (plain) {
        text_add(folded, plain);
    } else if (character < 0x300 || character > 0x36F) { /* not an accent */
        text_add_utf8(folded, spelling_digit(character));
    }
}

static void fold_wide(struct text *folded, int32_t character)
{
    /* A half, taken apart, would run into the digits before it. */
    if (plain_form(character) || utf8proc_category(character) == UTF8PROC_CATEGORY_NO) {
        add_folded(folded, character);
        return;
    }
    int32_t parts[LONGEST_DECOMPOSITION];
    int boundary = 0;
    const utf8proc_ssize_t count = utf8proc_decompose_char(
        character, parts, LONGEST_DECOMPOSITION,
        UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE,
        &boundary);
    for (utf8proc_ssize_t i = 0; i < count && i < LONGEST_DECOMPOSITION; i++) {
        add_folded(folded, parts[i]);
    }
}

static char fold_ascii(char character)
{
    const int lower =
        character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
    return (char)(character < ' ' ? ' ' : lower);
}

size_t spelling_fold_character(struct text *folded, const char *string)
{
    if ((uint8_t)*string < 0x80) {
        text_add_char(folded, fold_ascii(*string));
        return 1;
    }
    const char *end = string;
    fold_wide(folded, utf8_take(&end, '?'));
    return (size_t)(end - string);
}

char *spelling_fold(struct arena *arena, const char *string)
{
    struct text folded = text_new(arena);
    for (const char *const last = string + strlen(string); string < last;) {
        char *end = text_room(&folded, (size_t)(last - string));
        while (string < last && (uint8_t)*string < 0x80) {
            *end++ = fold_ascii(*string++);
        }
        text_written(&folded, end);
        string += string < last ? spelling_fold_character(&folded, string) : 0;
    }
    char *const start = folded.data;
    char *end = start;
    for (const char *at = start; *at; at++) {
        *end = *at;
        end += *at != ' ' || (end > start && at[1] != ' ' && at[1] != '\0');
    }
    text_written(&folded, end);
    return text_done(&folded);
}

int32_t spelling_characters(const char *string, size_t length)
{
    int32_t count = 0;
    for (size_t i = 0; i < length; i++) {
        count += ((uint8_t)string[i] & 0xC0U) != 0x80U;
    }
    return count;
}

/* Each slip allowed tries four ways on, so `most` must be small. */
struct comparison {
    const char *a;
    const char *b;
    int32_t slips;
};

static const char *after_character(const char *string)
{
    if (*string) {
        do {
            string++;
        } while (((uint8_t)*string & 0xC0U) == 0x80U);
    }
    return string;
}

static void skip_alike(struct comparison *pair)
{
    size_t alike = 0;
    while (pair->a[alike] && pair->a[alike] == pair->b[alike]) {
        alike++;
    }
    while (alike > 0 && ((uint8_t)pair->a[alike] & 0xC0U) == 0x80U) {
        alike--;
    }
    pair->a += alike;
    pair->b += alike;
}

int32_t spelling_slips(const char *a, const char *b, int32_t most)
{
    enum { MOST_SLIPS = 3, WAYS = 4 };
    struct comparison open[MOST_SLIPS * WAYS + 1] = {{a, b, 0}};
    int32_t best = most + 1;
    for (int32_t count = 1; count > 0;) {
        struct comparison pair = open[--count];
        skip_alike(&pair);
        if (!*pair.a && !*pair.b) {
            best = lesser(best, pair.slips);
        } else if (pair.slips + 1 < best && pair.slips < MOST_SLIPS) {
            const char *next_a = after_character(pair.a);
            const char *next_b = after_character(pair.b);
            const int32_t slips = pair.slips + 1;
            open[count++] = (struct comparison){next_a, pair.b, slips};
            open[count++] = (struct comparison){pair.a, next_b, slips};
            open[count++] = (struct comparison){next_a, next_b, slips};
            if (*pair.a && *pair.b && pair.a[0] == pair.b[1] &&
                pair.a[1] == pair.b[0]) {
                open[count++] = (struct comparison){pair.a + 2, pair.b + 2, slips};
            }
        }
    }
    return best;
}

int32_t spelling_tolerance(const char *word)
{
    const int32_t length = spelling_characters(word, strnlen(word, LONGEST_COMPARED));
    if (length < 3) {
        return 0;
    }
    return length < 7 ? 1 : 2;
}

const char *spelling_nearest(const char *word, const char *const *choices, size_t count)
{
    const char *nearest = NULL;
    int32_t most = spelling_tolerance(word);
    for (size_t i = 0; i < count && most >= 0; i++) {
        const int32_t slips = spelling_slips(word, choices[i], most);
        if (slips <= most) {
            nearest = choices[i];
            most = slips - 1;
        }
    }
    return nearest;
}

/* "a, b or c", from choices that NULL closes. */
static const char *spelling_list(struct arena *arena, const char *const *choices)
{
    struct text list = text_new(arena);
    for (size_t i = 0; choices[i]; i++) {
        if (i > 0) {
            text_add(&list, choices[i + 1] ? ", " : " or ");
        }
        text_add(&list, choices[i]);
    }
    return list.data;
}

const char *spelling_advice(struct arena *arena, const char *word,
                            const char *const *choices)
{
    enum { LONGEST_LIST = 24 };
    const char **folded = NULL;
    size_t count = 0;
    while (choices[count]) {
        const char *choice = spelling_fold(arena, choices[count]);
        *ARENA_PUSH(arena, folded, count) = choice;
    }
    const char *nearest = spelling_nearest(spelling_fold(arena, word), folded, count);
    for (size_t i = 0; i < count; i++) {
        if (folded[i] == nearest) {
            return string_format(arena, "; did you mean \"%s\"?", choices[i]);
        }
    }
    if (count == 0 || count > LONGEST_LIST) {
        return "";
    }
    return string_format(arena, "; use %s", spelling_list(arena, choices));
}
