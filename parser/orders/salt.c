#include "parser/orders/salt.h"

#include <utf8proc.h>

#include "parser/text/spelling.h"

/* What people write when they do not think of words of their own. */
static const char COMMON_WORDS[] =
    " the and for you your yours mine our are was not but with this that these those"
    " here there they them its have has can will just now then some any all few more"
    " own new other again please thanks thank cheers regards best hello good luck well"
    " fun okay yes sure done ready lets cut cuts dice die roll rolls deck cards turn"
    " game seal salt word words random secret something anything whatever nothing test"
    " testing password blah foo bar baz qux abc abcd def ghi jkl xyz qwerty asdf zxcv"
    " zero one two three four five six seven eight nine ten first second third fourth"
    " red blue green yellow black white alpha beta gamma delta bravo charlie echo ";

static const char *const STOCK_PHRASES[] = {
    "quick brown fox",   "jumps over",       "lazy dog",
    "lorem ipsum dolor", "sit amet",         "correct horse battery staple",
    "alea iacta est",    "alea jacta est",   "veni vidi vici",
    "sent from my",      "eeny meeny miny",  "may the force be",
    "is the question",   "had a little lamb"};

static bool is_in_words(int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
}

const char *salt_of(struct arena *arena, const char *typed)
{
    struct text salt = text_new(arena);
    bool is_between = false;
    for (const char *at = spelling_fold(arena, typed); *at != '\0';) {
        const int32_t character = utf8_take(&at, ' ');
        if (is_in_words(character)) {
            text_add(&salt, is_between && salt.length > 0 ? " " : "");
            text_add_utf8(&salt, character);
            is_between = false;
        } else {
            /* A phone adds the apostrophe of "don't" by itself. */
            is_between |= character != '\'';
        }
    }
    return salt.data;
}

/* Each of these takes a word with a space on both sides. */
static bool is_common(const char *word)
{
    const size_t length = strlen(word) - 2;
    const bool is_one_letter = strspn(word + 1, (char[]){word[1], '\0'}) == length;
    return length < 3 || is_one_letter || strstr(COMMON_WORDS, word) != NULL;
}

/* How many different words it has that are not among `known`. */
static int32_t count_words(struct arena *arena, const char *salt, const char *known,
                           bool unusual_only)
{
    struct text seen = text_new(arena);
    text_addf(&seen, " %s ", known);
    int32_t count = 0;
    for (const char *at = salt; *at != '\0'; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        const char *const word = string_format(arena, " %.*s ", (int)length, at);
        count += strstr(seen.data, word) == NULL && !(unusual_only && is_common(word));
        text_add(&seen, word);
        at += length;
    }
    return count;
}

static const char *stock_phrases_in(struct arena *arena, const char *salt)
{
    struct text found = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(STOCK_PHRASES); i++) {
        if (strstr(salt, STOCK_PHRASES[i]) != NULL) {
            text_addf(&found, "%s ", STOCK_PHRASES[i]);
        }
    }
    return found.data;
}

enum salt_flaw salt_flaw(struct arena *arena, const char *salt, const char *const *used,
                         int32_t used_count)
{
    if (strlen(salt) > LIMIT_SALT_BYTES) {
        return SALT_TOO_LONG;
    }
    if (count_words(arena, salt, "", false) < LEAST_SALT_WORDS) {
        return SALT_TOO_FEW;
    }
    if (count_words(arena, salt, stock_phrases_in(arena, salt), true) <
        LEAST_UNUSUAL_WORDS) {
        return SALT_GUESSABLE;
    }
    for (int32_t i = 0; i < used_count; i++) {
        if (*used[i] != '\0' &&
            count_words(arena, salt, used[i], true) < LEAST_UNUSUAL_WORDS) {
            return SALT_USED;
        }
    }
    return SALT_SOUND;
}
