#include "parser/orders/answers.h"

#include <stdlib.h>
#include <string.h>

#include "parser/orders/line.h"

#define AGREEING                                                                       \
    "yes|y|yep|yup|yeah|aye|ok|okay|sure|correct|exactly|agreed|affirmative|"          \
    "thats right|that is right|thats it|thats what i meant|do that|do it|go ahead"
#define DECLINING "no|nope|negative|neither|drop it|drop them"
#define PADDING                                                                        \
    "please|thanks|thank you|cheers|sorry|oops|oh|and|but|then|to|for|both|all|"       \
    "of them|question|questions|number"

enum { MOST_DIGITS = 4 };

/* NONE unless it is a small whole number. */
static int32_t number_in(const struct token *token)
{
    const size_t digits = strspn(token->word, "0123456789");
    return token->kind == TOKEN_NUMBER && token->word[digits] == '\0' &&
                   digits <= MOST_DIGITS
               ? (int32_t)strtol(token->word, NULL, 10)
               : NONE;
}

/* A question mark is not padding: "ok?" agrees to nothing. */
static void skip_padding(struct reading *reading)
{
    while (reading_take(reading, PADDING) ||
           reading_take_punctuation(reading, ",.!;:-&()")) {
    }
}

static bool add_answer(struct reading *reading, enum line_kind kind, int32_t question,
                       int32_t start)
{
    return reading_add(
        reading, (struct order_line){.kind = kind, .question = question, .words = ""},
        since(reading, start));
}

/* A yes or a no, and the questions that it names after it, or else `before` it. */
static bool read_answer(struct reading *reading, int32_t before)
{
    const int32_t start = reading->at;
    const bool agrees = reading_sees(reading, AGREEING);
    const char *const phrases = agrees ? AGREEING : DECLINING;
    const enum line_kind kind = agrees ? LINE_YES : LINE_NO;
    const int32_t count = reading->count;
    if (!reading_sees(reading, phrases)) {
        return false;
    }
    while (reading_take(reading, phrases)) {
        skip_padding(reading);
    }
    while (before == NONE) {
        reading->at += token_is_punctuation(here(reading), "#") &&
                       number_in(here(reading) + 1) != NONE;
        const int32_t question = number_in(here(reading));
        if (question == NONE) {
            break;
        }
        reading->at++;
        if (!add_answer(reading, kind, question, start)) {
            return false;
        }
        skip_padding(reading);
    }
    return reading->count > count || add_answer(reading, kind, before, start);
}

/* In "1. yes", the number is no bullet. */
static int32_t take_number(struct reading *reading)
{
    const int32_t number = number_in(here(reading));
    reading->at += number != NONE;
    skip_padding(reading);
    return number;
}

enum finding answers_read(struct reading *reading)
{
    const struct reading whole = *reading;
    /* The "OK" of "OK, I'm ready" agrees to nothing. */
    const char *const ready =
        reading_sees(reading, "yes|no") ? "ready|im ready|i am ready" : "ready";
    if (number_in(reading->tokens) != NONE) {
        reading->at = 0;
    }
    do {
        if (!read_answer(reading, take_number(reading))) {
            return FOUND_NOTHING;
        }
    } while (!reading_at_end(reading) && !reading_sees(reading, ready));
    const int32_t start = reading->at;
    if (reading_take(reading, ready) &&
        !reading_add(reading, (struct order_line){.kind = LINE_READY, .words = ""},
                     since(reading, start))) {
        return FOUND_NOTHING;
    }
    skip_padding(reading);
    return reading_at_end(reading) && line_heading(&whole).count == 0 ? FOUND_SOUND
                                                                      : FOUND_NOTHING;
}
