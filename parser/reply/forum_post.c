#include "parser/reply/forum_post.h"

#include <glib.h>

#include "parser/reply/plain.h"
#include "parser/text/opening_mark.h"

static bool opens_with(const char *text, const char *word)
{
    return g_ascii_strncasecmp(text, word, strlen(word)) == 0;
}

/* 1 for a tag that opens a quote, -1 for one that closes it, or else 0. */
static int quote_tag(const char *at)
{
    static const char *const names[] = {"quote", "blockquote", "aside"};
    if (*at != '[' && *at != '<') {
        return 0;
    }
    const bool closes = at[1] == '/';
    const char *const name = at + 1 + closes;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (opens_with(name, names[i]) && name[strlen(names[i])] != '\0' &&
            strchr("]>= ", name[strlen(names[i])]) != NULL) {
            return closes ? -1 : 1;
        }
    }
    return 0;
}

/* A quote or a comment that is never closed runs to the end. A closing tag with no
 * opening one is kept, since the reader of orders knows what to make of it. */
static char *without_tagged_quotes(struct arena *arena, const char *text)
{
    struct text own = text_new(arena);
    int32_t depth = 0;
    for (const char *at = text; *at != '\0';) {
        const int tag = quote_tag(at);
        if (tag > 0 || (tag < 0 && depth > 0)) {
            depth += tag;
            at += strcspn(at, *at == '[' ? "]\n" : ">\n");
            at += *at != '\0';
            text_add_char(&own, '\n');
        } else if (depth == 0 && string_starts_with(at, "<!--")) {
            const char *const end = strstr(at, "-->");
            at = end != NULL ? end + strlen("-->") : at + strlen(at);
        } else {
            text_add_bytes(&own, at++, depth == 0);
        }
    }
    return own.data;
}

static const char *next_words(const char *line)
{
    return line + strspn(line, " \t\n");
}

/* NodeBB's "@alice said in [topic](...):", in whatever language. */
static bool introduces_quote(const char *line, const char *rest)
{
    return *line == '@' && string_ends_with(line, ":") && *next_words(rest) == '>';
}

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || (uint8_t)character >= 0x80;
}

/* The length of a mention of the referee at `at`, with its punctuation; or 0. */
static size_t mention_length(const char *line, const char *at, const char *referee)
{
    if (*at != '@' || !opens_with(at + 1, referee) ||
        (at > line && (is_name_character(at[-1]) || at[-1] == '\\'))) {
        return 0;
    }
    const char *const end = at + 1 + strlen(referee);
    return is_name_character(end[strspn(end, ".-@")])
               ? 0
               : (size_t)(end - at) + strspn(end, ".,:;! \t");
}

/* An editor may write these for what its user typed. */
static size_t add_unescaped(struct text *out, const char *at)
{
    static const char *const entities[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"},   {"&gt;", ">"},  {"&quot;", "\""},
        {"&#39;", "'"}, {"&nbsp;", " "}, {"<br>", "\n"}, {"<br/>", "\n"}};
    for (size_t i = 0; (*at == '&' || *at == '<') && i < COUNT_OF(entities); i++) {
        if (opens_with(at, entities[i][0])) {
            text_add(out, entities[i][1]);
            return strlen(entities[i][0]);
        }
    }
    if (*at == '\\' && (at[1] == '\0' || g_ascii_ispunct(at[1]))) {
        text_add_bytes(out, at + 1, at[1] != '\0');
        return at[1] != '\0' ? 2 : 1;
    }
    text_add_bytes(out, at, *at != '`');
    return 1;
}

/* Forums refuse a post as short as "ready", so a lone word may be padded with dots or
 * with courtesies. */
static void drop_padding(struct text *out, size_t start)
{
    static const char *const courtesies[] = {"please", "thanks", "thank you",
                                             "referee"};
    static const char between[] = " ,.!";
    const char *const line = out->data + start;
    const size_t length = strcspn(line, between);
    const char *at = line + length;
    for (size_t i = 0; i < COUNT_OF(courtesies);) {
        at += strspn(at, between);
        const bool is_next = opens_with(at, courtesies[i]);
        at += is_next ? strlen(courtesies[i]) : 0;
        i = is_next ? 0 : i + 1;
    }
    /* "say thanks" is no padding. */
    if (*at == '\0' && length > 0 && !opens_with(line, "say ")) {
        text_truncate(out, start + length);
    }
}

static bool add_line(struct text *out, const char *line, const char *referee)
{
    bool has_mention = false;
    bool is_code = false;
    size_t start = out->length;
    for (const char *at = line; *at != '\0';) {
        const size_t mention = is_code ? 0 : mention_length(line, at, referee);
        is_code ^= *at == '`';
        if (mention == 0) {
            at += add_unescaped(out, at);
            continue;
        }
        has_mention = true;
        at += mention;
        if (out->length > start) {
            drop_padding(out, start);
            text_add_char(out, '\n');
            start = out->length;
        }
    }
    drop_padding(out, start);
    text_add_char(out, '\n');
    return has_mention;
}

struct forum_words forum_post_read(struct arena *arena, const char *markdown,
                                   const char *referee)
{
    struct text own = text_new(arena);
    bool has_mention = false;
    bool is_fenced = false;
    char *rest =
        without_tagged_quotes(arena, plain_to_text(arena, markdown, false, false));
    while (rest != NULL) {
        const char *const line = g_strstrip(strsep(&rest, "\n"));
        /* A pasted letter of the referee's has orders to copy, and ends with "ready".
         */
        if (string_starts_with(line, MAIL_MARK)) {
            break;
        }
        if (string_starts_with(line, "```") &&
            strchr(line + strspn(line, "`"), '`') == NULL) {
            is_fenced = !is_fenced;
        } else if (*line != '>' && !string_starts_with(line, "![") &&
                   !introduces_quote(line, rest != NULL ? rest : "")) {
            has_mention |= add_line(&own, line, referee) && !is_fenced;
        }
    }
    return (struct forum_words){g_strstrip(own.data), has_mention};
}
