#include "parser/stored/second_spelling.h"

#include <string.h>

#include "parser/stored/canonical.h"
#include "parser/text/names.h"
#include "parser/text/spelling.h"

/* The length of the tag or the struck text that starts here, or 0. */
static size_t markup_length(const char *at)
{
    if (*at == '[') {
        const char *style = at + 1 + (at[1] == '/');
        const bool is_tag = *style && strchr("biuBIU", *style) && style[1] == ']';
        return is_tag ? (size_t)(style - at) + 2 : 0;
    }
    const char *close =
        string_starts_with(at, "~~") ? strstr(at + strspn(at, "~"), "~~") : NULL;
    return close ? (size_t)(close - at) + 2 : 0;
}

const char *second_spelling(struct arena *arena, const char *name)
{
    const char *quote = name[canonical_bare_length(name)] == '\0' ? "" : "\"";
    char *written = string_format(arena, "%s%s%s", quote, name, quote);
    for (char *at = written; *at; at++) {
        memset(at, ' ', markup_length(at));
    }
    const char *folded = spelling_fold(arena, written);
    struct text spelling = text_new(arena);
    bool quoted = false;
    bool in_word = false;
    bool in_number = false;
    for (const char *at = folded; *at;) {
        if (*at == '"' && in_number && !quoted) {
            text_add(&spelling, " in");
        } else if (*at == '"') {
            quoted = !quoted && strchr(at + 1, '"');
        }
        const size_t letter = name_letter_length(at);
        in_number = is_digit(*at) && (in_number || !in_word);
        in_word = letter > 0;
        text_add_bytes(&spelling, at, in_word ? letter : 1);
        at += in_word ? letter : 1;
    }
    return text_done(&spelling);
}
