#include "daemon/report/pages/squeeze.h"

#include <string.h>

static bool is_one_of(char c, const char *set)
{
    return c != '\0' && strchr(set, c) != NULL;
}

static bool is_wordy(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
           c == '_' || c == '$';
}

static bool script_needs_space(char before, char after)
{
    return (is_wordy(before) && is_wordy(after)) ||
           (before == after && is_one_of(before, "+-/"));
}

static bool style_needs_space(char before, char after)
{
    return before != '\0' && !is_one_of(before, "{};:,>") && !is_one_of(after, "{};,>");
}

static const char *past_gap(const char *source)
{
    for (;;) {
        if (*source == ' ' || *source == '\n') {
            source++;
        } else if (source[0] == '/' && source[1] == '*') {
            source = strstr(source, "*/") + strlen("*/");
        } else {
            return source;
        }
    }
}

static size_t quoted_length(const char *source)
{
    size_t length = 1;
    while (source[length] != source[0]) {
        length += source[length] == '\\' ? 2 : 1;
    }
    return length + 1;
}

static void squeeze(struct text *out, const char *source, bool is_script)
{
    const char *kept = source; /* the start of what is yet to be copied */
    char last = '\0';
    while (*source != '\0') {
        const char *next = past_gap(source);
        if (next > source) {
            const bool needs_space = is_script ? script_needs_space(last, *next)
                                               : style_needs_space(last, *next);
            if (!needs_space || next > source + 1 || *source != ' ') {
                text_add_bytes(out, kept, (size_t)(source - kept));
                text_add(out, needs_space ? " " : "");
                kept = next;
            }
            source = next;
            continue;
        }
        const bool is_quoted =
            *source == '"' || *source == '`' ||
            (is_script && *source == '/' && is_one_of(last, "(,=!&|?:>"));
        source += is_quoted ? quoted_length(source) : 1;
        last = source[-1];
    }
    text_add(out, kept);
    text_add_char(out, '\n');
}

void squeeze_script(struct text *out, const char *source)
{
    squeeze(out, source, true);
}

void squeeze_style(struct text *out, const char *source)
{
    squeeze(out, source, false);
}
