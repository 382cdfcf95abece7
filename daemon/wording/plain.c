#include "daemon/wording/plain.h"

#include <glib.h>
#include <string.h>

#include <utf8proc.h>

enum { NARROWEST_COLUMN = 24, COLUMN_GAP = 2, REPLACEMENT = 0xFFFD };

static bool is_break(int32_t character)
{
    return (character >= '\t' && character <= '\r') || character == 0x85 ||
           character == 0x2028 || character == 0x2029;
}

static bool is_control(int32_t character)
{
    const bool reorders = (character >= 0x202A && character <= 0x202E) ||
                          (character >= 0x2066 && character <= 0x2069);
    return character < ' ' || (character >= 0x7F && character <= 0x9F) || reorders;
}

/* Eight bytes at a time: a top bit is set by any byte below a space or above a tilde.
 */
bool is_printable_ascii(struct bytes string)
{
    const uint64_t each = UINT64_MAX / UINT8_MAX;
    uint64_t strays = 0;
    size_t at = 0;
    for (uint64_t eight = 0; at + sizeof eight <= string.length; at += sizeof eight) {
        memcpy(&eight, string.data + at, sizeof eight);
        strays |= (eight - each * ' ') | (eight + each) | eight;
    }
    while (at < string.length && string.data[at] >= ' ' && string.data[at] <= '~') {
        at++;
    }
    return at == string.length && (strays & each * 0x80) == 0;
}

static const char *made_harmless(struct arena *arena, const char *string,
                                 bool keeps_lines)
{
    if (is_printable_ascii(string_bytes(string))) {
        return string;
    }
    struct text out = text_new(arena);
    while (*string != '\0') {
        const int32_t character = utf8_take(&string, REPLACEMENT);
        if (character == '\n' && keeps_lines) {
            text_add(&out, *string != '\0' ? "\n" : "");
        } else if (is_break(character)) {
            text_add_char(&out, ' ');
        } else {
            text_add_utf8(&out, is_control(character) ? REPLACEMENT : character);
        }
    }
    return out.data;
}

const char *plain_line(struct arena *arena, const char *string)
{
    return made_harmless(arena, string, false);
}

const char *plain_lines(struct arena *arena, const char *string)
{
    return made_harmless(arena, string, true);
}

int32_t plain_width(struct bytes string)
{
    if (is_printable_ascii(string)) {
        return (int32_t)string.length;
    }
    int32_t width = 0;
    for (const char *at = string.data; at < string.data + string.length;) {
        const int32_t character = utf8_take(&at, REPLACEMENT);
        width += character < 0x7F ? 1 : utf8proc_charwidth(character);
    }
    return width;
}

size_t plain_offset(const char *string, int32_t index)
{
    const char *at = string;
    for (; index > 0 && *at != '\0'; index--) {
        utf8_take(&at, REPLACEMENT);
    }
    return (size_t)(at - string);
}

const char *plain_capitalised(struct arena *arena, const char *string)
{
    struct text out = text_new(arena);
    if (*string != '\0') {
        text_add_utf8(&out, utf8proc_totitle(utf8_take(&string, REPLACEMENT)));
        text_add(&out, string);
    }
    return text_done(&out);
}

void plain_repeat(struct text *out, char character, int32_t count)
{
    if (count > 0) {
        char *const start =
            memset(text_room(out, (size_t)count), character, (size_t)count);
        text_written(out, start + count);
    }
}

/* As many whole words of ASCII as fit in `room`, and at least one. */
static struct bytes first_words(const char *words, size_t room)
{
    size_t length = strnlen(words, room);
    while (length > 0 && (words[length - 1] == ' ' ||
                          (words[length] != ' ' && words[length] != '\0'))) {
        length--;
    }
    return (struct bytes){words, length > 0 ? length : strcspn(words, " ")};
}

/* Whether wrapping would drop a space: at either end, or beside another. */
static bool has_wide_gap(struct bytes words)
{
    bool follows_gap = true;
    bool is_wide = false;
    for (size_t i = 0; i < words.length; i++) {
        const bool is_gap = words.data[i] == ' ';
        is_wide |= is_gap && follows_gap;
        follows_gap = is_gap;
    }
    return is_wide || follows_gap;
}

static void wrap(struct text *out, int32_t columns, const char *words, int32_t indent,
                 const char *tail)
{
    const int32_t room =
        columns - indent > NARROWEST_COLUMN ? columns - indent : NARROWEST_COLUMN;
    const struct bytes whole = string_bytes(words);
    const bool is_ascii = is_printable_ascii(whole);
    const bool is_simple = is_ascii && !has_wide_gap(whole);
    if (is_simple && whole.length + strlen(tail) <= (size_t)room) {
        text_add_bytes(out, whole.data, whole.length);
        text_add(out, tail);
        text_add_char(out, '\n');
        return;
    }
    const char *rest = is_ascii ? words : plain_line(out->arena, words);
    int32_t used = 0;
    for (rest += strspn(rest, " "); *rest != '\0'; rest += strspn(rest, " ")) {
        const struct bytes word = is_simple && used == 0
                                      ? first_words(rest, (size_t)room - strlen(tail))
                                      : (struct bytes){rest, strcspn(rest, " ")};
        const bool is_last =
            rest[word.length + strspn(rest + word.length, " ")] == '\0';
        const int32_t width = plain_width(word) + (is_last ? (int32_t)strlen(tail) : 0);
        if (used > 0 && used + 1 + width > room) {
            text_add_char(out, '\n');
            plain_repeat(out, ' ', indent);
            used = 0;
        } else if (used > 0) {
            text_add_char(out, ' ');
            used++;
        }
        text_add_bytes(out, word.data, word.length);
        used += width;
        rest += word.length;
    }
    text_add(out, tail);
    text_add_char(out, '\n');
}

void plain_wrap(struct text *out, int32_t columns, const char *words, int32_t indent)
{
    wrap(out, columns, words, indent, "");
}

void plain_wrap_starred(struct text *out, int32_t columns, const char *words)
{
    wrap(out, columns, string_format(out->arena, "** %s", words), 0, " **");
}

const char *plain_handful(struct arena *arena, const struct handful *handful)
{
    struct text out = text_new(arena);
    text_add(&out, handful->before);
    for (int32_t i = 0; i < handful->face_count; i++) {
        text_add_char(&out, ' ');
        text_add_number(&out, handful->faces[i].value);
    }
    text_add_char(&out, ' ');
    text_add(&out, handful->after);
    return text_done(&out);
}

static int32_t width_between(struct arena *arena, const char *line, size_t start,
                             size_t end)
{
    const char *part = arena_substring(arena, line + start, end - start);
    return plain_width(string_bytes(plain_line(arena, part)));
}

const char *plain_item_lines(struct arena *arena, const struct item *item)
{
    if (!item->has_caret) {
        return item->lines;
    }
    struct text out = text_new(arena);
    text_addf(&out, "%s\n", plain_line(arena, item->lines));
    plain_repeat(&out, ' ', width_between(arena, item->lines, 0, item->caret_start));
    text_add_char(&out, '^');
    plain_repeat(&out, '^',
                 width_between(arena, item->lines, item->caret_start, item->caret_end) -
                     1);
    return out.data;
}

static void add_row(struct text *out, const char *const *cells, const int32_t *widths,
                    int32_t columns)
{
    while (columns > 1 && cells[columns - 1][0] == '\0') {
        columns--;
    }
    int32_t indent = 0;
    for (int32_t i = 0; i < columns - 1; i++) {
        const char *cell = plain_line(out->arena, cells[i]);
        text_add(out, cell);
        plain_repeat(out, ' ',
                     widths[i] + COLUMN_GAP - plain_width(string_bytes(cell)));
        indent += widths[i] + COLUMN_GAP;
    }
    plain_wrap(out, PAGE_WIDTH, cells[columns - 1], indent);
}

const char *plain_table(struct arena *arena, const struct block *table)
{
    int32_t *widths = ARENA_ARRAY(arena, int32_t, table->column_count);
    for (int32_t i = 0; i < table->cell_count; i++) {
        const int32_t width =
            plain_width(string_bytes(plain_line(arena, table->cells[i])));
        int32_t *widest = &widths[i % table->column_count];
        *widest = width > *widest ? width : *widest;
    }
    struct text out = text_new(arena);
    for (int32_t i = 0; i < table->cell_count; i += table->column_count) {
        add_row(&out, &table->cells[i], widths, table->column_count);
    }
    return out.data;
}

/* Whether the mark at `c` could tie its word into an address or an emoji's code. One
 * between digits, as in 22.5 or 18:00, cannot, unless it closes ":100:". */
static bool is_live_mark(const char *start, const char *c, bool follows_colon)
{
    const bool is_in_number =
        c > start && g_ascii_isdigit(c[-1]) && g_ascii_isdigit(c[1]);
    switch (*c) {
    case ':':
        return follows_colon || (!is_in_number && c[1] != ' ' && c[1] != '\0');
    case '.':
        return !is_in_number && (g_ascii_isalnum(c[1]) || (uint8_t)c[1] > INT8_MAX);
    case ';':
        return c[1] == ')' || c[1] == '-';
    default:
        return *c == '/' && c[1] == '/';
    }
}

const char *plain_inert(struct arena *arena, const char *words)
{
    const char *const start = plain_line(arena, words);
    struct text inert = text_new(arena);
    bool follows_colon = false;
    for (const char *c = start; *c != '\0'; c++) {
        const bool is_live = is_live_mark(start, c, follows_colon);
        text_add(&inert, is_live && *c == ':' ? WORD_JOINER : "");
        text_add_char(&inert, *c);
        text_add(&inert, is_live ? WORD_JOINER : "");
        follows_colon = *c == ':' || (follows_colon && *c != ' ');
    }
    return inert.data;
}
