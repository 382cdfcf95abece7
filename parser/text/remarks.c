#include "parser/text/remarks.h"

#include <glib.h>

#include "parser/text/scan.h"
#include "parser/text/spelling.h"
#include "rules/base/ref.h"

#define MARKS " \t\n<>()[]\",;!?*`|"

enum { MOST_REMARKS = 100, LONGEST_REMARK = 512, WRAPPED_AT = 66 };

static void add_words(struct arena *arena, struct remark *remark)
{
    char *const typed =
        arena_substring(arena, remark->typed.data, remark->typed.length);
    const char *at = spelling_fold(arena, g_strdelimit(typed, "\n", ' '));
    while (*at != '\0') {
        at += strspn(at, "'-");
        size_t length = strcspn(at, MARKS);
        const char *const end = at + length;
        while (length > 0 && strchr(".:-'", at[length - 1]) != NULL) {
            length--;
        }
        /* Some clients write an address as "a@b <mailto:a@b>". */
        if (length > 0 && !string_starts_with(at, "mailto:")) {
            *ARENA_PUSH(arena, remark->words, remark->count) =
                arena_substring(arena, at, length);
        }
        if ((*end == ',' || *end == ';') && remark->count > 0) {
            *ARENA_PUSH(arena, remark->words, remark->count) = ",";
        }
        at = end + (*end != '\0');
    }
}

static struct remark remark_of(struct arena *arena, const char *start, const char *end)
{
    struct remark remark = {.typed = {start, (size_t)(end - start)}};
    if (remark.typed.length <= LONGEST_REMARK) {
        add_words(arena, &remark);
    }
    if (remark.count > 0 && string_equals(remark.words[remark.count - 1], ",")) {
        remark.count--;
    }
    return remark;
}

/* Whether the sentence at `start` goes on after the end of its line: a mail client has
 * wrapped it, or an address has a line to itself. */
static bool runs_on(struct arena *arena, const char *line, const char *start,
                    const char *end)
{
    const char *const next = skip_blanks(end + 1);
    const struct remark head = remark_of(arena, start, end);
    const struct remark tail = remark_of(arena, next, next + strcspn(next, "\n"));
    if (head.count == 0 || tail.count == 0 || remark_match(&tail, 0, "challenge") > 0) {
        return false;
    }
    const bool is_address = word_is_address(tail.words[0]);
    return remark_match(&head, head.count - 1, "to|is|at|as|the|of|against|with") > 0 ||
           (is_address && end[-1] == ':') ||
           ((size_t)(end - line) + strcspn(next, " \n") >= WRAPPED_AT &&
            (is_address || (g_ascii_islower(*next) && tail.count > 1)));
}

static const char *sentence_end(struct arena *arena, const char **line,
                                const char *start)
{
    const char *at = start;
    for (; *at != '\0'; at++) {
        if (strchr(".!?", *at) != NULL && strchr(" \n", at[1]) != NULL) {
            return at + 1;
        }
        if (*at == '\n') {
            if (!runs_on(arena, *line, start, at)) {
                break;
            }
            *line = at + 1;
        }
    }
    return at;
}

struct remarks remarks_read(struct arena *arena, const char *text)
{
    struct remarks remarks = {.text = text};
    const char *line = text;
    for (const char *at = text; remarks.count < MOST_REMARKS;) {
        for (; g_ascii_isspace(*at); at++) {
            line = *at == '\n' ? at + 1 : line;
        }
        if (*at == '\0') {
            break;
        }
        struct remark remark = remark_of(arena, at, sentence_end(arena, &line, at));
        if (remark_match(&remark, 0, "say|tell") > 0) {
            remark = (struct remark){.typed = {at, strcspn(at, "\n")}};
        }
        *ARENA_PUSH(arena, remarks.items, remarks.count) = remark;
        at += remark.typed.length;
    }
    return remarks;
}

const char *remarks_rest(struct arena *arena, struct remarks remarks)
{
    struct text rest = text_new(arena);
    const char *from = remarks.text;
    for (int32_t i = 0; i < remarks.count; i++) {
        const struct bytes typed = remarks.items[i].typed;
        if (remarks.items[i].is_used) {
            text_add_bytes(&rest, from, (size_t)(typed.data - from));
            from = typed.data + typed.length;
        }
    }
    text_add(&rest, from);
    return rest.data + strspn(rest.data, " \n");
}

static bool is_gap(char character)
{
    return character == ' ' || character == '-' || character == '_';
}

static int32_t match_one(const struct remark *remark, int32_t first, const char *phrase)
{
    for (int32_t i = first; i < remark->count; i++, phrase++) {
        const char *word = remark->words[i];
        for (;
             *word != '\0' && (*word == *phrase || (is_gap(*word) && is_gap(*phrase)));
             word++) {
            phrase++;
        }
        if (*word == '\0' && (*phrase == '|' || *phrase == '\0')) {
            return i - first + 1;
        }
        if (*word != '\0' || !is_gap(*phrase)) {
            break;
        }
    }
    return 0;
}

int32_t remark_match(const struct remark *remark, int32_t at, const char *phrases)
{
    int32_t longest = 0;
    while (at >= 0 && *phrases != '\0') {
        const int32_t length = match_one(remark, at, phrases);
        longest = MAX(longest, length);
        phrases += strcspn(phrases, "|");
        phrases += *phrases != '\0';
    }
    return longest;
}

int32_t remark_find(const struct remark *remark, const char *phrases)
{
    for (int32_t i = 0; i < remark->count; i++) {
        if (remark_match(remark, i, phrases) > 0) {
            return i;
        }
    }
    return NONE;
}

bool remark_has(const struct remark *remark, const char *phrases)
{
    return remark_find(remark, phrases) != NONE;
}

const char *remark_phrase(struct arena *arena, const char *name)
{
    const struct remark remark = remark_of(arena, name, name + strlen(name));
    struct text phrase = text_new(arena);
    for (int32_t i = remark.count > 1 && remark_match(&remark, 0, "the") > 0;
         i < remark.count; i++) {
        text_addf(&phrase, "%s%s", phrase.length > 0 ? " " : "", remark.words[i]);
    }
    return phrase.data;
}

bool word_is_address(const char *word)
{
    return strchr(word + 1, '@') != NULL ||
           (g_ascii_isalpha(*word) && strchr(word, ':') != NULL &&
            strchr(word, '/') == NULL);
}
