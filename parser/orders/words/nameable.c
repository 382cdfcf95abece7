#include "parser/orders/words/nameable.h"

#include <glib.h>
#include <string.h>

#include "parser/orders/words/markup.h"
#include "parser/orders/words/tokens.h"
#include "parser/stored/canonical.h"
#include "parser/text/names.h"
#include "parser/text/scan.h"
#include "parser/text/spelling.h"

static const char *read_back(struct arena *arena, const char *name)
{
    const bool is_bare = name[canonical_bare_length(name)] == '\0';
    const char *written = is_bare ? name : string_format(arena, "\"%s\"", name);
    const struct typed_lines lines = markup_lines(arena, written);
    /* Tildes left open would strike out all up to those of the next name. */
    if (lines.count != 1 || lines.items[0].faulty ||
        strstr(lines.items[0].plain, "~~")) {
        return NULL;
    }
    const struct token *tokens = tokens_read(arena, lines.items[0].plain);
    struct text read = text_new(arena);
    bool has_word = false;
    for (int32_t i = 0; tokens[i].kind != TOKEN_END; i++) {
        if (i == LIMIT_NAME_CHARACTERS) {
            return NULL;
        }
        text_add(&read, i > 0 ? " " : "");
        text_add(&read, tokens[i].word);
        has_word = has_word || tokens[i].kind != TOKEN_PUNCTUATION;
    }
    return has_word ? read.data : NULL;
}

/* Whether it is plainly one word, as "R12" is and "1st" or "Big Hill" may not be. */
static bool is_one_word(const char *name)
{
    const char *end = name;
    while (g_ascii_isalnum(*end)) {
        end++;
    }
    return g_ascii_isalpha(*name) && *end == '\0';
}

/* Reading leaves far more behind than the name, and each mail reads every name. */
const char *name_as_read(struct arena *arena, const char *name)
{
    if (is_one_word(name)) {
        return spelling_fold(arena, name);
    }
    struct arena *scratch = arena_new();
    const char *read = read_back(scratch, name);
    read = read ? arena_string(arena, read) : NULL;
    arena_free(scratch);
    return read;
}

/* The clause that says how a unit's name would turn its line into a request, or NULL.
 */
static const char *request_in(struct arena *arena, const char *name)
{
    static const char *const words[] = {
        "cancel", "delegate", "else",   "help", "odds", "ready", "resend",
        "resign", "say",      "status", "tell", "then", "will",  NULL};
    static const char *const openings[] = {"say",        "tell",      "delegate",
                                           "away until", "away till", "away til",
                                           "time zone",  "add alias"};
    if (is_any(name_key(arena, name), words)) {
        return "is reserved: it is a word of the orders";
    }
    const struct token *tokens = tokens_read(arena, name);
    while (tokens->kind == TOKEN_PUNCTUATION) {
        tokens++;
    }
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (tokens_match(tokens, openings[i]) > 0) {
            return string_format(arena,
                                 "may not start with \"%s\", which starts a request",
                                 openings[i]);
        }
    }
    return NULL;
}

const char *name_objection(struct arena *arena, enum ref_kind kind, const char *name)
{
    const char *as_read = name_as_read(arena, name);
    if (!as_read) {
        return "could not be read in an order; take out its forum markup";
    }
    if (kind != REF_UNIT) {
        return NULL;
    }
    const char *objection = request_in(arena, name);
    return objection ? objection : request_in(arena, as_read);
}
