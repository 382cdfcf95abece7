/* One line of orders while it is being read. A reader that is false has set `failure`.
 * To try something out, copy the whole structure. */
#ifndef PARSER_ORDERS_GRAMMAR_READING_H
#define PARSER_ORDERS_GRAMMAR_READING_H

#include "parser/orders/grammar/order_line.h"
#include "parser/orders/words/lexicon.h"

#define LANDMARKS (KIND_BIT(REF_TERRAIN) | KIND_BIT(REF_OBJECTIVE))

/* Tokens, from `first` up to but not including `end`. */
struct token_span {
    int32_t first;
    int32_t end;
};

struct failure {
    enum mistake_cause cause;
    struct token_span span;
    const char *word; /* NULL: what the span holds */
    int32_t count;
    const char *repair; /* what might stand in the span's place, or NULL */
    const char *likely; /* failing that, a whole line that may be what was meant */
    bool firm;          /* the words have the shape of an order, so they are not chat */
};

struct order_item {
    struct order_line line; /* its kind and content, but not yet its text */
    struct token_span span;
};

/* A verb as it was typed. */
struct verb_use {
    const struct typed_verb *verb;
    struct token_span span;
};

struct reading {
    struct arena *arena;
    struct lexicon *lexicon;
    const char *text;
    const struct token *tokens;
    int32_t at;
    struct party party; /* carried on to a verb that names nobody */
    struct antecedent antecedent;
    struct ref mover;   /* whose place is being read */
    struct point drift; /* the way that its verb goes, if any: "advance", "fall back" */
    bool may_be_talk;   /* the sentence is worded as talk often is: "1st are holding" */
    bool is_restated;   /* its words are the reader's own, put for the player's */
    bool names_a_place;
    struct order_item *items; /* room for LIMIT_LINE_ORDERS */
    int32_t count;
    struct failure failure;
};

static inline const struct token *here(const struct reading *reading)
{
    return &reading->tokens[reading->at];
}

/* A reading of the text in which no word of a name can be taken for another word. */
struct reading reading_shielded(const struct reading *context, const char *text);

const struct scenario *reading_scenario(const struct reading *reading);
const struct board *reading_board(const struct reading *reading);
bool reading_sees(const struct reading *reading, const char *phrases);

/* Whether the last token taken is one of the words. */
bool reading_follows(const struct reading *reading, const char *words);
bool reading_take(struct reading *reading, const char *phrases);
bool reading_take_punctuation(struct reading *reading, const char *marks);

/* Takes words that carry an order on, even after a comma, a stop or a bracket. */
bool reading_take_sequel(struct reading *reading, const char *phrases);

/* Takes a name, after any of the `fillers` (which may be NULL) and "the". */
const struct known_name *reading_take_name(struct reading *reading, uint32_t kinds,
                                           const char *fillers);

/* At the end of the line, or at a comment. */
bool reading_at_end(const struct reading *reading);

/* At the end of a sentence. */
bool reading_at_stop(const struct reading *reading);
int32_t reading_next_stop(const struct reading *reading, int32_t from);

/* The words from here to the next mark or joining word; empty if there are none. */
struct token_span reading_phrase(const struct reading *reading);
const char *reading_typed(const struct reading *reading, struct token_span span);

/* The text with the failure's repair made, of which there must be one. */
const char *reading_repaired(const struct reading *reading);

/* These are always false. */
bool reading_fail(struct reading *reading, enum mistake_cause cause,
                  struct token_span span, const char *repair);

/* Fails with a number for the message to give, such as a limit. */
bool reading_fail_count(struct reading *reading, enum mistake_cause cause,
                        struct token_span span, int32_t count);

/* The tokens from `start` up to those not yet read. */
static inline struct token_span since(const struct reading *reading, int32_t start)
{
    return (struct token_span){start, reading->at};
}

/* Whether the name of a unit or a marker starts at token `at`. */
bool reading_sees_unit(const struct reading *reading, int32_t at);

/* Whether the name of anything on the table starts here. */
bool reading_sees_name(const struct reading *reading);

bool reading_fail_name(struct reading *reading, enum mistake_cause cause,
                       struct wanted wanted);
bool reading_fail_choice(struct reading *reading, const char *const *choices);

bool reading_add(struct reading *reading, struct order_line line,
                 struct token_span span);

#endif
