#include "parser/orders/restating/rewrite.h"

#include <string.h>

#include "parser/orders/restating/phrases.h"

enum { MOST_KEPT = 10, MOST_STEPS = 40000 };

/* What a phrase or some words came to at one token. */
struct taking {
    bool is_tried;
    int32_t end;      /* NONE if they are not there */
    const char *text; /* NULL for what was typed */
};

struct rule_part {
    int32_t number;
    char times;
    int32_t phrase; /* NONE if it has only words */
    const char *words;
};

struct rewriting {
    struct reading reading;
    int32_t count;          /* tokens */
    struct taking *takings; /* by phrase and token */
    const struct rewrite *rule;
    struct rule_part parts[MOST_REWRITE_PARTS];
    int32_t part_count; /* that have been reached, which for most rules is one */
    struct token_span kept[MOST_KEPT];
    const char *kept_texts[MOST_KEPT];
    int32_t steps; /* left, for parts that repeat */
};

static struct rule_part part_of(const char *written)
{
    struct rule_part part = {.phrase = NONE};
    if (is_digit(written[0])) {
        part.number = *written++ - '0';
    }
    if (strchr("?*+=!", *written)) {
        part.times = *written++;
    }
    part.words = written;
    const char *at = strchr(written, '@');
    if (at && at[1] != ' ') {
        part.phrase = phrase_named((struct bytes){at + 1, strcspn(at + 1, "|")});
    }
    return part;
}

static struct taking take(struct rewriting *rewriting, const struct rule_part *part,
                          int32_t at)
{
    const struct token *token = &rewriting->reading.tokens[at];
    const int32_t length = *part->words == '~'
                               ? words_match_inflected(token, part->words + 1)
                               : tokens_match(token, part->words);
    if (length > 0 || part->phrase == NONE) {
        return (struct taking){true, length > 0 ? at + length : NONE, NULL};
    }
    struct taking *known =
        &rewriting->takings[part->phrase * (rewriting->count + 1) + at];
    if (!known->is_tried) {
        struct reading trial = rewriting->reading;
        trial.at = at;
        known->is_tried = true;
        known->end = phrase_take(part->phrase, &trial, &known->text) ? trial.at : NONE;
    }
    return *known;
}

/* Where the parts from `index` on end, or NONE. That part began at `start`. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the parts and tokens together */
static int32_t match_from(struct rewriting *rewriting, int32_t index, int32_t start,
                          int32_t at)
{
    if (index == MOST_REWRITE_PARTS || !rewriting->rule->parts[index]) {
        return at;
    }
    if (index == rewriting->part_count) {
        rewriting->parts[rewriting->part_count++] =
            part_of(rewriting->rule->parts[index]);
    }
    const struct rule_part *part = &rewriting->parts[index];
    const struct taking taking = take(rewriting, part, at);
    if (part->times == '=' || part->times == '!') {
        return (taking.end != NONE) == (part->times == '=')
                   ? match_from(rewriting, index + 1, at, at)
                   : NONE;
    }
    const bool repeats = part->times == '*' || part->times == '+';
    if (taking.end != NONE &&
        (!repeats || (taking.end > at && rewriting->steps-- > 0))) {
        rewriting->kept[part->number] = (struct token_span){start, taking.end};
        rewriting->kept_texts[part->number] = repeats ? NULL : taking.text;
        const int32_t end =
            repeats ? match_from(rewriting, index, start, taking.end)
                    : match_from(rewriting, index + 1, taking.end, taking.end);
        if (end != NONE) {
            return end;
        }
    }
    rewriting->kept[part->number] = (struct token_span){start, at};
    rewriting->kept_texts[part->number] = NULL;
    return part->times == '?' || part->times == '*' ||
                   (part->times == '+' && at > start)
               ? match_from(rewriting, index + 1, at, at)
               : NONE;
}

static const char *replaced(const struct rewriting *rewriting, struct token_span span,
                            const char *result)
{
    const struct reading *reading = &rewriting->reading;
    struct text text = text_new(reading->arena);
    text_addf(&text, "%s ", reading_typed(reading, (struct token_span){0, span.first}));
    for (const char *at = result; *at; at++) {
        if (*at == '%') {
            const int32_t number = *++at - '0';
            const char *kept = rewriting->kept_texts[number];
            text_add(&text,
                     kept ? kept : reading_typed(reading, rewriting->kept[number]));
        } else {
            text_add_char(&text, *at);
        }
    }
    text_addf(&text, " %s",
              reading_typed(reading, (struct token_span){span.end, rewriting->count}));
    return text.data;
}

static bool says_the_same(const struct reading *reading, const char *text)
{
    const struct token *old = reading->tokens;
    const struct token *new = tokens_read(reading->arena, text);
    while (old->kind != TOKEN_END && string_equals(old->word, new->word)) {
        old++;
        new ++;
    }
    return old->kind == new->kind && old->kind == TOKEN_END;
}

static const char *apply(struct rewriting *rewriting, const struct rewrite *rule)
{
    rewriting->rule = rule;
    rewriting->part_count = 0;
    for (int32_t at = 0; at < rewriting->count; at++) {
        const int32_t end = match_from(rewriting, 0, at, at);
        const char *text =
            end > at ? replaced(rewriting, (struct token_span){at, end}, rule->result)
                     : NULL;
        if (text && !says_the_same(&rewriting->reading, text)) {
            return text;
        }
    }
    return NULL;
}

struct rewritten rewrite_once(const struct reading *context, const char *text,
                              const struct rewrite *barred)
{
    static const struct rewrite *const tables[] = {
        rewrites_of_wording, rewrites_of_subjects, rewrites_of_verbs,
        rewrites_of_objects, rewrites_of_asides};
    struct rewriting rewriting = {.reading = reading_shielded(context, text),
                                  .steps = MOST_STEPS};
    while (rewriting.reading.tokens[rewriting.count].kind != TOKEN_END) {
        rewriting.count++;
    }
    if (rewriting.count > MOST_RESTATED_TOKENS) {
        return (struct rewritten){0};
    }
    rewriting.takings = ARENA_ARRAY(context->arena, struct taking,
                                    phrase_count() * (rewriting.count + 1));
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const struct rewrite *rule = tables[i]; rule->result; rule++) {
            const char *plainer = rule == barred ? NULL : apply(&rewriting, rule);
            if (plainer) {
                return (struct rewritten){plainer, rule};
            }
        }
    }
    return (struct rewritten){0};
}
