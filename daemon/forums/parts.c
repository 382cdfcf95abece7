#include "daemon/forums/parts.h"

#include <glib.h>
#include <stdlib.h>

#include "daemon/match/digest.h"

#define HEX "0123456789abcdef"
#define DECIMAL "0123456789"
#define FENCE "```"
#define OPENS " ..."

/* Keeps a line from being a fence or a mark. */
#define INDENT "    "

enum {
    UNIQUE_DIGITS = 10,
    MOST_NUMBER_DIGITS = 6,
    MARKS_AND_FENCES = 96, /* the most bytes that they add to a part */
};

const char *mark_of_letter(struct arena *arena, int32_t turn, const char *stamp,
                           const char *unique)
{
    const struct digest digest = digest_of(string_bytes(unique));
    return string_format(arena, "%d-%.*s-%.*s", turn, TOKEN_STAMP_DIGITS, stamp,
                         UNIQUE_DIGITS, digest.hex);
}

/* Steps past some of the digits, and what must follow them. */
static bool take(const char **at, const char *digits, size_t least, size_t most,
                 const char *then)
{
    size_t count = 0;
    while (count < most && (*at)[count] != '\0' &&
           strchr(digits, (*at)[count]) != NULL) {
        count++;
    }
    if (count < least || !string_starts_with(*at + count, then)) {
        return false;
    }
    *at += count + strlen(then);
    return true;
}

bool mark_read(const char *text, struct mark *mark)
{
    const char *at = text + 1;
    if (*text != '[' || !take(&at, DECIMAL, 1, MOST_NUMBER_DIGITS, "-")) {
        return false;
    }
    const char *const stamp = at;
    if (!take(&at, HEX, TOKEN_STAMP_DIGITS, TOKEN_STAMP_DIGITS, "-") ||
        !take(&at, HEX, UNIQUE_DIGITS, UNIQUE_DIGITS, " ")) {
        return false;
    }
    const char *const part = at;
    if (!take(&at, DECIMAL, 1, MOST_NUMBER_DIGITS, "/") ||
        !take(&at, DECIMAL, 1, MOST_NUMBER_DIGITS, "") ||
        (*at != ']' && !string_starts_with(at, OPENS "]"))) {
        return false;
    }
    *mark = (struct mark){.turn = (int32_t)strtol(text + 1, NULL, 10),
                          .part = (int32_t)strtol(part, NULL, 10),
                          .opens = *at != ']'};
    memcpy(mark->letter, text + 1, (size_t)(part - text - 2));
    memcpy(mark->stamp, stamp, TOKEN_STAMP_DIGITS);
    return true;
}

bool mark_find(const char *text, struct mark *mark)
{
    bool found = false;
    for (const char *at = text; (at = strchr(at, '[')) != NULL; at++) {
        found |= mark_read(at, mark);
    }
    return found;
}

int32_t part_number_in(const char *text, const char *letter)
{
    struct mark mark;
    return mark_find(text, &mark) && string_equals(mark.letter, letter) ? mark.part : 0;
}

static size_t last_break(const char *text, size_t least, size_t most, const char *sign)
{
    const char *const found = g_strrstr_len(text + least, (gssize)(most - least), sign);
    return found != NULL ? (size_t)(found - text) + strlen(sign) : 0;
}

static bool paragraph_fits(const char *text, size_t room)
{
    return strnlen(text, room + 1) <= room ||
           g_strstr_len(text, (gssize)room, "\n\n") != NULL;
}

/* How much of the text goes in the next piece: whole paragraphs if they nearly fill it
 * or that keeps the next one whole, or else whole lines, words or letters. */
static size_t piece_length(const char *text, size_t room)
{
    size_t length = strnlen(text, room + 1);
    if (length <= room) {
        return length;
    }
    length = last_break(text, 0, room, "\n\n");
    if (length == 0 ||
        (length < room * 2 / 3 && !paragraph_fits(text + length, room))) {
        length = last_break(text, 0, room, "\n");
    }
    length = length > 0 ? length : last_break(text, room / 2, room, " ");
    if (length > 0) {
        return length;
    }
    const char *end = g_utf8_find_prev_char(text, text + room + 1);
    while (end > text + room / 2 && g_unichar_ismark(g_utf8_get_char(end))) {
        end = g_utf8_find_prev_char(text, end);
    }
    return (size_t)(end - text);
}

static struct letter_parts cut(struct arena *arena, const char *text, size_t room)
{
    struct letter_parts parts = {0};
    for (const char *at = text + strspn(text, "\n"); *at != '\0';
         at += strspn(at, "\n")) {
        const size_t length = piece_length(at, room);
        const bool is_midline = at > text && at[-1] != '\n';
        *ARENA_PUSH(arena, parts.items, parts.count) = g_strchomp(
            string_format(arena, "%s%.*s", is_midline ? INDENT : "", (int)length, at));
        at += length;
    }
    return parts;
}

/* The run of backticks with which the line opens or closes a block, or "". */
static const char *fence_of(struct arena *arena, const char *line)
{
    const size_t indent = strspn(line, " ");
    const size_t length = strspn(line + indent, "`");
    return indent < strlen(INDENT) && length >= strlen(FENCE)
               ? arena_substring(arena, line + indent, length)
               : "";
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

struct letter_parts parts_of_markdown(struct arena *arena, const char *markdown,
                                      size_t limit, size_t spare)
{
    const struct letter_parts parts =
        cut(arena, markdown, limit - MARKS_AND_FENCES - spare);
    const char *open = "";
    for (int32_t i = 0; i < parts.count; i++) {
        const char *const before = open;
        for (const char *line = parts.items[i]; *line != '\0'; line = next_line(line)) {
            const char *const fence = fence_of(arena, line);
            if (*fence != '\0' && strlen(fence) >= strlen(open)) {
                open = *open == '\0' ? fence : "";
            }
        }
        parts.items[i] = string_format(arena, "%s%s%s%s%s", before, *before ? "\n" : "",
                                       parts.items[i], *open ? "\n" : "", open);
    }
    return parts;
}

struct letter_parts parts_of_text(struct arena *arena, const char *text, size_t limit)
{
    struct text safe = text_new(arena);
    for (const char *line = text; *line != '\0'; line = next_line(line)) {
        struct mark mark;
        if (*fence_of(arena, line) != '\0' || mark_read(line, &mark)) {
            text_add(&safe, INDENT);
        }
        text_add_bytes(&safe, line, (size_t)(next_line(line) - line));
    }
    return cut(arena, safe.data, limit - MARKS_AND_FENCES);
}

const char *part_marked(struct arena *arena, const char *markdown, const char *letter,
                        int32_t index, int32_t count)
{
    return string_format(arena, "%s\n\n`[%s %d/%d]`", markdown, letter, index + 1,
                         count);
}

const char *part_fenced(struct arena *arena, const char *text, const char *letter,
                        int32_t index, int32_t count)
{
    const char *const mark =
        string_format(arena, "[%s %d/%d", letter, index + 1, count);
    return string_format(arena, FENCE "text\n%s%s%s\n%s]\n" FENCE,
                         index > 0 ? mark : "", index > 0 ? OPENS "]\n" : "", text,
                         mark);
}
