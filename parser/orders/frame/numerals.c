#include "parser/orders/frame/numerals.h"

#include <stdlib.h>
#include <string.h>

#include "parser/orders/grammar/bearings.h"

enum { TEN = 10, TWENTY = 20, MOST_DIGITS = 3 };

static int32_t take_one_of(struct reading *reading, const char *const *words,
                           size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (reading_take(reading, words[i])) {
            return (int32_t)i;
        }
    }
    return NONE;
}

static int32_t take_small(struct reading *reading)
{
    static const char *const words[TWENTY] = {"zero",
                                              "one",
                                              "two|a couple of|a couple|couple of",
                                              "three",
                                              "four",
                                              "five|fife",
                                              "six|half a dozen",
                                              "seven",
                                              "eight",
                                              "nine|niner",
                                              "ten",
                                              "eleven",
                                              "twelve|a dozen",
                                              "thirteen",
                                              "fourteen",
                                              "fifteen",
                                              "sixteen",
                                              "seventeen",
                                              "eighteen",
                                              "nineteen"};
    return take_one_of(reading, words, COUNT_OF(words));
}

/* On the radio, 24 is "two four". */
static int32_t take_whole(struct reading *reading)
{
    static const char *const tens[] = {"twenty", "thirty",  "forty",  "fifty",
                                       "sixty",  "seventy", "eighty", "ninety"};
    const char *word = here(reading)->word;
    if (here(reading)->kind == TOKEN_NUMBER) {
        reading->at++;
        return strlen(word) <= MOST_DIGITS && !strchr(word, '.')
                   ? (int32_t)strtol(word, NULL, TEN)
                   : NONE;
    }
    const int32_t decade = take_one_of(reading, tens, COUNT_OF(tens));
    const int32_t first = decade == NONE ? take_small(reading) : decade + 2;
    struct reading trial = *reading;
    reading_take_punctuation(&trial, "-");
    const int32_t second = first != NONE && first < TEN ? take_small(&trial) : NONE;
    if (second != NONE && second < TEN) {
        reading->at = trial.at;
        return TEN * first + second;
    }
    return decade == NONE ? first : TEN * first;
}

static const char *take_fraction(struct reading *reading)
{
    static const char *const words[] = {
        "and a half|and one half|& a half|1 / 2|point five", "and a quarter|1 / 4",
        "and three quarters|3 / 4"};
    static const char *const decimals[] = {".5", ".25", ".75"};
    const int32_t index = take_one_of(reading, words, COUNT_OF(words));
    return index == NONE ? "" : decimals[index];
}

const char *numeral_take(struct reading *reading)
{
    const struct token *first = here(reading);
    if (first->kind == TOKEN_NUMBER && strchr(first->word, '.')) {
        reading->at++;
        return first->word;
    }
    if (reading_take(reading, "half a|half an|1 / 2") &&
        reading_sees(reading, "inch|foot|in")) {
        return "0.5";
    }
    reading->at = (int32_t)(first - reading->tokens);
    const bool is_one =
        tokens_match(first, "a|an") > 0 && tokens_match(first + 1, "inch|foot") > 0;
    reading->at += is_one;
    const int32_t whole = is_one ? 1 : take_whole(reading);
    return whole == NONE
               ? NULL
               : string_format(reading->arena, "%d%s", whole, take_fraction(reading));
}

const char *numeral_take_joined(struct reading *reading)
{
    static const char figures[] = "0123456789";
    const char *word = here(reading)->word;
    const bool leads = is_digit(*word);
    const size_t cut = leads ? strspn(word, figures) : strcspn(word, figures);
    if (here(reading)->kind != TOKEN_WORD || here(reading)->use == USE_AS_NAME ||
        !word[cut]) {
        return NULL;
    }
    const char *parted =
        string_format(reading->arena, "%.*s %s", (int)cut, word, word + cut);
    struct reading trial = *reading;
    struct point way;
    trial.tokens = tokens_read(reading->arena, parted);
    trial.at = leads;
    reading->at++;
    return direction_take(&trial, &way) || (!leads && reading_sees(&trial, "x|y|to"))
               ? parted
               : NULL;
}

const char *numerals_without_fractions(struct arena *arena, const char *text)
{
    static const char *const signs[][2] = {{"½", ".5"}, {"¼", ".25"}, {"¾", ".75"}};
    struct text plain = text_new(arena);
    for (const char *at = text; *at;) {
        size_t i = 0;
        while (i < COUNT_OF(signs) && !string_starts_with(at, signs[i][0])) {
            i++;
        }
        if (i == COUNT_OF(signs)) {
            text_add_char(&plain, *at++);
            continue;
        }
        if (at > text + 1 && at[-1] == ' ' && is_digit(at[-2])) {
            text_truncate(&plain, plain.length - 1);
        }
        text_add(&plain, signs[i][1]);
        at += strlen(signs[i][0]);
    }
    return plain.data;
}
