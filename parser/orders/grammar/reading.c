#include "parser/orders/grammar/reading.h"

#include <string.h>

#include "parser/orders/grammar/bearings.h"
#include "parser/text/spelling.h"

enum { MOST_PHRASE_TOKENS = 4 };

const struct scenario *reading_scenario(const struct reading *reading)
{
    return reading->lexicon->view->game.board.scenario;
}

const struct board *reading_board(const struct reading *reading)
{
    return &reading->lexicon->view->game.board;
}

bool reading_sees_name(const struct reading *reading)
{
    return lexicon_match(reading->lexicon, here(reading), MOVERS | LANDMARKS, INT32_MAX)
        .name;
}

bool reading_sees(const struct reading *reading, const char *phrases)
{
    return tokens_match(here(reading), phrases) > 0;
}

bool reading_follows(const struct reading *reading, const char *words)
{
    return reading->at > 0 && tokens_match(here(reading) - 1, words) > 0;
}

bool reading_sees_unit(const struct reading *reading, int32_t at)
{
    return lexicon_match(reading->lexicon, &reading->tokens[at], MOVERS, INT32_MAX)
        .name;
}

bool reading_take(struct reading *reading, const char *phrases)
{
    const int32_t length = tokens_match(here(reading), phrases);
    reading->at += length;
    return length > 0;
}

bool reading_take_punctuation(struct reading *reading, const char *marks)
{
    const bool found = token_is_punctuation(here(reading), marks);
    reading->at += found;
    return found;
}

bool reading_take_sequel(struct reading *reading, const char *phrases)
{
    const int32_t start = reading->at;
    const bool bracketed = reading_take_punctuation(reading, "(");
    reading_take_punctuation(reading, ",.;-");
    if (!reading_take(reading, phrases)) {
        reading->at = start;
        return false;
    }
    if (bracketed) {
        reading_take_punctuation(reading, ")");
    }
    return true;
}

const struct known_name *reading_take_name(struct reading *reading, uint32_t kinds,
                                           const char *fillers)
{
    for (int32_t skipped = 0; skipped < MOST_PHRASE_TOKENS; skipped++) {
        const struct name_match match =
            lexicon_match(reading->lexicon, here(reading), kinds, INT32_MAX);
        if (match.name) {
            reading->at += match.length;
            return match.name;
        }
        if (!reading_take(reading, "the") &&
            !(fillers && reading_take(reading, fillers))) {
            break;
        }
    }
    return NULL;
}

bool reading_at_end(const struct reading *reading)
{
    return here(reading)->kind == TOKEN_END || token_is_punctuation(here(reading), "#");
}

bool reading_at_stop(const struct reading *reading)
{
    const struct token *token = here(reading);
    while (token->kind == TOKEN_PUNCTUATION && !token_is_punctuation(token, ".!?;#")) {
        token++;
    }
    return token->kind == TOKEN_END || token->kind == TOKEN_PUNCTUATION;
}

int32_t reading_next_stop(const struct reading *reading, int32_t from)
{
    while (reading->tokens[from].kind != TOKEN_END &&
           !token_is_punctuation(&reading->tokens[from], ".!?;#")) {
        from++;
    }
    return from;
}

struct token_span reading_phrase(const struct reading *reading)
{
    static const char joiners[] =
        "then|else|or|and|by|via|to|at|with|from|please|north|east|south|west";
    struct token_span span = {reading->at, reading->at};
    for (const struct token *token = here(reading);
         span.end - span.first < MOST_PHRASE_TOKENS; token++, span.end++) {
        const bool is_word = token->kind == TOKEN_WORD ||
                             (token_is_punctuation(token, "-") && !token->spaced);
        if (!is_word || (span.end > span.first && tokens_match(token, joiners) > 0)) {
            break;
        }
    }
    if (span.end == span.first && !reading_at_stop(reading)) {
        span.end++;
    }
    return span;
}

const char *reading_typed(const struct reading *reading, struct token_span span)
{
    if (span.end <= span.first) {
        return "";
    }
    const int32_t start = reading->tokens[span.first].start;
    return arena_substring(reading->arena, reading->text + start,
                           (size_t)(reading->tokens[span.end - 1].end - start));
}

bool reading_fail(struct reading *reading, enum mistake_cause cause,
                  struct token_span span, const char *repair)
{
    reading->failure = (struct failure){.cause = cause, .span = span, .repair = repair};
    return false;
}

bool reading_fail_count(struct reading *reading, enum mistake_cause cause,
                        struct token_span span, int32_t count)
{
    reading->failure = (struct failure){.cause = cause, .span = span, .count = count};
    return false;
}

bool reading_fail_name(struct reading *reading, enum mistake_cause cause,
                       struct wanted wanted)
{
    const struct name_match near =
        lexicon_near(reading->lexicon, here(reading), wanted, INT32_MAX);
    if (!near.name) {
        return reading_fail(reading, cause, reading_phrase(reading), NULL);
    }
    return reading_fail(reading, cause,
                        (struct token_span){reading->at, reading->at + near.length},
                        near.tied ? NULL : near.name->name);
}

bool reading_fail_choice(struct reading *reading, const char *const *choices)
{
    size_t count = 0;
    while (choices[count]) {
        count++;
    }
    const struct token_span word = {reading->at,
                                    reading->at + !reading_at_stop(reading)};
    reading_fail(reading, MISTAKE_EXPECTED, word,
                 spelling_nearest(here(reading)->word, choices, count));
    struct text list = text_new(reading->arena);
    for (size_t i = 0; i < count; i++) {
        text_addf(&list, "%s%s", i > 0 ? ", " : "", choices[i]);
    }
    reading->failure.word = list.data;
    return false;
}

bool reading_add(struct reading *reading, struct order_line line,
                 struct token_span span)
{
    if (reading->count == LIMIT_LINE_ORDERS) {
        reading_fail_count(reading, MISTAKE_CROWDED_LINE, span, LIMIT_LINE_ORDERS);
        reading->failure.firm = true;
        return false;
    }
    reading->items[reading->count++] = (struct order_item){line, span};
    return true;
}

static const char *squeezed(struct arena *arena, const char *line)
{
    struct text text = text_new(arena);
    for (const char *at = line + strspn(line, " "); *at; at++) {
        if (*at != ' ' || (at[1] != '\0' && !strchr(" ,.", at[1]))) {
            text_add_char(&text, *at);
        }
    }
    return text.data;
}

const char *reading_repaired(const struct reading *reading)
{
    const struct token_span span = reading->failure.span;
    const int32_t start = reading->tokens[span.first].start;
    const int32_t end =
        span.end > span.first ? reading->tokens[span.end - 1].end : start;
    return squeezed(reading->arena,
                    string_format(reading->arena, "%.*s %s %s", start, reading->text,
                                  reading->failure.repair, reading->text + end));
}

static void shield_names(struct lexicon *lexicon, struct token *tokens)
{
    int32_t at = 0;
    while (tokens[at].kind != TOKEN_END) {
        const int32_t length =
            tokens[at].kind == TOKEN_WORD
                ? lexicon_match(lexicon, &tokens[at], MOVERS | LANDMARKS, INT32_MAX)
                      .length
                : 0;
        /* "Form a square" has no place in it, even on a table with a Square. */
        const bool is_noun =
            at > 0 && tokens_match(&tokens[at - 1], "a|an|form|as|very") > 0;
        for (int32_t i = 0; i < length && !is_noun; i++) {
            tokens[at + i].use = USE_AS_NAME;
        }
        if (amount_starts(&tokens[at]) && tokens[at].kind != TOKEN_NUMBER &&
            tokens[at].spaced) {
            tokens[at].use = USE_AS_NAME; /* a minus sign is no dash */
        }
        at += greater(length, 1);
    }
}

struct reading reading_shielded(const struct reading *context, const char *text)
{
    struct token *tokens = tokens_read(context->arena, text);
    shield_names(context->lexicon, tokens);
    return (struct reading){.arena = context->arena,
                            .lexicon = context->lexicon,
                            .antecedent = context->antecedent,
                            .text = text,
                            .tokens = tokens};
}
