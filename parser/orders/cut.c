#include "parser/orders/cut.h"

#include <utf8proc.h>

#include "parser/orders/salt.h"
#include "parser/text/spelling.h"

enum { NARROWEST_WRAP = 68, MOST_CUT_LINES = 16, MOST_CUTS = 8 };

const char *cut_of_line(struct arena *arena, const char *line)
{
    const char *const words = salt_of(arena, line);
    static const char *const openings[] = {"cut", "my cut is", "my cut",
                                           "here is my cut", "heres my cut"};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        const size_t length = strlen(openings[i]);
        if (string_starts_with(words, openings[i]) &&
            (words[length] == '\0' || words[length] == ' ')) {
            return words + length + (words[length] == ' ');
        }
    }
    return NULL;
}

/* Whether the next line's first word would not have fitted on it. */
static bool is_full(const struct typed_line *line)
{
    return spelling_characters(line->text, strlen(line->text)) + 1 +
               (int32_t)strcspn(line[1].text, " ") >
           NARROWEST_WRAP;
}

/* A phone begins a new line with a capital, and wrapping does not. `salt` is as far as
 * the line at `index`. */
static bool may_go_on(struct typed_lines typed, int32_t first, int32_t index,
                      const char *salt)
{
    const struct typed_line *const line = &typed.items[index];
    if (index + 1 == typed.count || index + 1 - first == MOST_CUT_LINES ||
        line[1].faulty) {
        return false;
    }
    const char *next = line[1].plain + strspn(line[1].plain, " \t");
    return (*salt == '\0' && string_ends_with(line->plain, ":")) ||
           (line[1].number == line->number + 1 &&
            (is_full(line) || !utf8proc_isupper(utf8_take(&next, ' '))));
}

static const char *with_line(struct arena *arena, const char *salt,
                             const struct typed_line *line)
{
    return salt_of(arena, string_format(arena, "%s %s", salt, line->plain));
}

static const char *cut_at(struct arena *arena, const struct typed_line *line)
{
    return line->faulty ? NULL : cut_of_line(arena, line->plain);
}

const struct possible_cut *cuts_possible(struct arena *arena, const char *text,
                                         int32_t *count)
{
    const struct typed_lines typed = markup_lines(arena, text);
    struct possible_cut *const cuts =
        ARENA_ARRAY(arena, struct possible_cut, MOST_CUTS);
    *count = 0;
    for (int32_t first = 0; first < typed.count && *count < MOST_CUTS; first++) {
        const char *salt = cut_at(arena, &typed.items[first]);
        if (salt == NULL) {
            continue;
        }
        struct possible_cut *const cut = &cuts[(*count)++];
        *ARENA_PUSH(arena, cut->salts, cut->count) = salt;
        for (int32_t last = first; may_go_on(typed, first, last, salt);) {
            salt = with_line(arena, salt, &typed.items[++last]);
            *ARENA_PUSH(arena, cut->salts, cut->count) = salt;
        }
    }
    return cuts;
}

/* An order or a request is never swallowed, nor one gone wrong unless the line above
 * has surely been wrapped. */
static bool next_is_only_words(struct arena *arena, const struct view *view,
                               const struct typed_line *line)
{
    const bool is_wrapped =
        is_full(line) && strpbrk(line[1].plain, "0123456789") == NULL;
    const struct order_lines read = orders_read(arena, view, line[1].plain);
    for (int32_t i = 0; i < read.count; i++) {
        const enum line_kind kind = read.items[i].kind;
        if (kind != LINE_CHAT && !(kind == LINE_MISTAKE && is_wrapped)) {
            return false;
        }
    }
    return cut_at(arena, &line[1]) == NULL;
}

/* Takes the lines from `first` to `last`, counted from 1, out of the text. */
static void blank_lines(char *text, int32_t first, int32_t last)
{
    for (int32_t number = 1; *text != '\0' && number <= last; text++) {
        if (*text == '\n') {
            number++;
        } else if (number >= first) {
            *text = ' ';
        }
    }
}

struct order_lines cut_read_among_orders(struct arena *arena, const struct view *view,
                                         const char *text)
{
    const struct typed_lines typed = markup_lines(arena, text);
    char *const rest = arena_string(arena, text);
    struct order_lines lines = {0};
    for (int32_t at = 0; at < typed.count && lines.count < MOST_CUTS; at++) {
        const int32_t first = at;
        const struct typed_line *const line = &typed.items[first];
        const char *salt = cut_at(arena, line);
        if (salt == NULL) {
            continue;
        }
        while (may_go_on(typed, first, at, salt) &&
               next_is_only_words(arena, view, &typed.items[at])) {
            salt = with_line(arena, salt, &typed.items[++at]);
        }
        blank_lines(rest, line->number, typed.items[at].number);
        *ARENA_PUSH(arena, lines.items, lines.count) = (struct order_line){
            .kind = LINE_CUT,
            .number = line->number,
            .text = line->text,
            .width = spelling_characters(line->text, strlen(line->text)),
            .words = salt};
    }
    const struct order_lines others = orders_read(arena, view, rest);
    for (int32_t i = 0; i < others.count; i++) {
        *ARENA_PUSH(arena, lines.items, lines.count) = others.items[i];
    }
    return lines;
}
