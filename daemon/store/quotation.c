#include "daemon/store/quotation.h"

#include <string.h>

#include "parser/text/opening_mark.h"
#include "parser/text/scan.h"
#include "parser/text/spelling.h"

enum {
    MOST_QUOTED_BYTES = 1024 * 1024,
    MOST_ADDED_LINES = 1000,
    MOST_WORK = 32 * 1024 * 1024, /* in bytes searched */
};

enum { STARTS_WORD = 1, TAKEN = 2 };

/* A text's letters and digits alone, since clients change all that lies between. */
struct letters {
    char *text;
    size_t length;
    uint8_t *marks; /* for each, and for the end */
};

struct comparison {
    struct letters sent;
    size_t next; /* where the last line was found to end */
    size_t work;
};

/* Bullets, arrows, rules and the like, from U+2000 to U+27FF, or U+00A0 to U+00BF. */
static size_t sign_length(const unsigned char *at)
{
    if (at[0] == 0xE2 && at[1] < 0xA0) {
        return 3;
    }
    return at[0] == 0xC2 ? 2 : 0;
}

static struct letters letters_of(struct arena *arena, const char *text)
{
    char *const folded = spelling_fold(arena, text);
    struct letters letters = {folded, 0,
                              ARENA_ARRAY(arena, uint8_t, strlen(folded) + 1)};
    bool is_in_word = false;
    for (const char *at = folded; *at != '\0';) {
        const size_t sign = sign_length((const unsigned char *)at);
        const bool is_in_number = (*at == ',' || *at == '.') && is_in_word &&
                                  is_digit(folded[letters.length - 1]) &&
                                  is_digit(at[1]);
        const bool counts =
            sign == 0 && (is_letter(*at) || is_digit(*at) || is_in_number);
        if (counts) {
            letters.marks[letters.length] = is_in_word ? 0 : STARTS_WORD;
            folded[letters.length++] = *at;
        }
        is_in_word = counts;
        at += sign > 0 ? sign : 1;
    }
    folded[letters.length] = '\0';
    letters.marks[letters.length] = STARTS_WORD;
    return letters;
}

/* Takes the first place from `start` on where the line stands as whole words, none of
 * which another line has taken. `was_sent` is set if it stands anywhere. */
static bool take_from(struct comparison *comparison, size_t start, struct letters line,
                      bool *was_sent)
{
    const struct letters sent = comparison->sent;
    for (size_t at = start; comparison->work < MOST_WORK; at++) {
        const char *const found = strstr(sent.text + at, line.text);
        const size_t end = found != NULL ? (size_t)(found - sent.text) : sent.length;
        comparison->work += end - at + line.length;
        if (found == NULL) {
            break;
        }
        at = end;
        uint8_t *const marks = sent.marks + at;
        if (!(marks[0] & marks[line.length] & STARTS_WORD)) {
            continue;
        }
        *was_sent = true;
        if (!((marks[0] | marks[line.length - 1]) & TAKEN)) {
            for (size_t i = 0; i < line.length; i++) {
                marks[i] |= TAKEN;
            }
            comparison->next = at + line.length;
            return true;
        }
    }
    return false;
}

/* A thread may quote one letter twice. */
static void start_again(struct comparison *comparison)
{
    for (size_t i = 0; i < comparison->sent.length; i++) {
        comparison->sent.marks[i] &= STARTS_WORD;
    }
    comparison->work += comparison->sent.length;
}

/* Ends the paragraph whose added lines start at `first`. */
static void note_prose(struct added_lines added, int32_t first)
{
    enum { LINE_WORDS = 9, PARAGRAPH_WORDS = 30 };
    size_t words = 0;
    for (int32_t i = first; i < added.count; i++) {
        words += count_words(added.items[i].text);
    }
    for (int32_t i = first; words >= PARAGRAPH_WORDS && i < added.count; i++) {
        added.items[i].is_prose = count_words(added.items[i].text) >= LINE_WORDS;
    }
}

struct added_lines quotation_additions(struct arena *arena, const char *sent,
                                       const char *quoted)
{
    struct comparison comparison = {.sent = letters_of(arena, sent)};
    struct added_lines added = {0};
    struct bytes rest = {quoted, strnlen(quoted, MOST_QUOTED_BYTES + 1)};
    const bool is_whole = rest.length <= MOST_QUOTED_BYTES;
    int32_t paragraph = 0;
    int32_t openings = 0;
    while (rest.length > 0 && added.count < MOST_ADDED_LINES) {
        const struct bytes raw = take_line(&rest);
        if (rest.length == 0 && !is_whole) {
            break;
        }
        const char *const text = arena_substring(arena, raw.data, raw.length);
        const struct letters line = letters_of(arena, text);
        if (string_starts_with(text, MAIL_MARK) && openings++ > 0) {
            start_again(&comparison);
        }
        for (; string_equals(line.text, "ready") && paragraph < added.count;
             paragraph++) {
            added.items[paragraph].precedes_ready = true;
        }
        bool was_sent = false;
        if (line.length == 0) {
            note_prose(added, paragraph);
            paragraph = added.count;
        } else if (!take_from(&comparison, comparison.next, line, &was_sent) &&
                   !take_from(&comparison, 0, line, &was_sent)) {
            if (comparison.work >= MOST_WORK) {
                break;
            }
            *ARENA_PUSH(arena, added.items, added.count) =
                (struct added_line){.text = text, .is_repeat = was_sent};
        }
    }
    note_prose(added, paragraph);
    return added;
}

const char *quotation_sources(struct arena *arena, struct copies copies,
                              const char *quoted, bool *is_known)
{
    const char *const start =
        arena_substring(arena, quoted, strnlen(quoted, MOST_QUOTED_BYTES));
    const bool has_opening = strstr(start, MAIL_MARK) != NULL;
    const char *const letters = letters_of(arena, start).text;
    struct text sources = text_new(arena);
    const char *last_opening = "";
    bool is_quoted = false;
    *is_known = false;
    for (int32_t i = 0; i < copies.count; i++) {
        const char *const copy = copies.items[i];
        const char *const opening = arena_substring(arena, copy, strcspn(copy, "\n"));
        const bool is_ours = string_starts_with(copy, MAIL_MARK);
        /* A turn's receipts mostly open alike. */
        if (is_ours && has_opening && !string_equals(opening, last_opening)) {
            is_quoted = strstr(letters, letters_of(arena, opening).text) != NULL;
            last_opening = opening;
        }
        if (!is_ours || !has_opening || is_quoted) {
            text_add(&sources, copy);
            text_add_char(&sources, '\n');
            *is_known |= is_ours;
        }
    }
    return sources.data;
}

bool quotation_was_sent(struct arena *arena, struct copies copies, const char *words)
{
    const char *const wanted = letters_of(arena, words).text;
    for (int32_t i = 0; i < copies.count; i++) {
        if (strstr(letters_of(arena, copies.items[i]).text, wanted) != NULL) {
            return true;
        }
    }
    return false;
}
