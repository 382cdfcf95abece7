#include "parser/text/army_text.h"

#include <ctype.h>
#include <strings.h>

#include "parser/text/scan.h"

static bool opens_with(const char *line, const char *word)
{
    const size_t length = strlen(word);
    return strncasecmp(line, word, length) == 0 &&
           !isalpha((unsigned char)line[length]);
}

static bool is_heading(const char *line, const char *kind)
{
    return *line == '[' && opens_with(skip_blanks(line + 1), kind);
}

/* A line with a slip in it must count too, so that the slip is reported. */
static bool is_entry(const char *line)
{
    static const char *const keys[] = {"stands", "skill",   "motivation",
                                       "rep",    "role",    "formation",
                                       "hidden", "reserve", "experience"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (opens_with(line, keys[i])) {
            return true;
        }
    }
    return *skip_blanks(line + strcspn(line, " \t=\n")) == '=' ||
           is_heading(line, "unit");
}

struct bytes army_text_find(const char *text)
{
    const char *start = NULL;
    const char *end = NULL;
    bool has_stands = false;
    for (const char *line = text; *line != '\0';) {
        const char *const words = skip_blanks(line);
        const char *next = line + strcspn(line, "\n");
        next += *next != '\0';
        const bool is_head = is_heading(words, "army");
        if (is_head && has_stands) {
            break;
        }
        if (start == NULL && (is_head || is_heading(words, "unit"))) {
            start = line;
        }
        if (start != NULL && (is_head || is_entry(words))) {
            end = next;
            has_stands |= opens_with(words, "stands") || opens_with(words, "stand");
        }
        line = next;
    }
    return has_stands ? (struct bytes){start, (size_t)(end - start)}
                      : (struct bytes){text, 0};
}
