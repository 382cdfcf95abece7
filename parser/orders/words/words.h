/* The verbs of orders, and the words that mark ordinary talk. */
#ifndef PARSER_ORDERS_WORDS_WORDS_H
#define PARSER_ORDERS_WORDS_WORDS_H

#include "parser/orders/words/tokens.h"
#include "parser/text/names.h"
#include "rules/model/order.h"

enum sense {
    SENSE_EVERYDAY, /* a verb that chat uses too: "move" */
    SENSE_REVERSED, /* the order is for the unit named after it: "tow" */
    SENSE_MILITARY, /* one that it seldom does: "dig in" */
    SENSE_VAGUE,    /* one that could mean several orders: "attack" */
    SENSE_CANCEL,
    SENSE_FORWARD, /* a move with a direction of its own: "advance" */
    SENSE_BACKWARD,
    SENSE_CAUSING, /* its object does the deed: "send 1st", "get 1st to dig in" */
    /* What these order depends on their object; see grammar/idioms.c. */
    SENSE_TAKING,
    SENSE_HIDING,
    SENSE_ATTACKING,
    SENSE_FOLLOWING,
};

struct typed_verb {
    const char *phrases;
    enum order_kind kind; /* the first of its family; the details may change it */
    enum sense sense;
    const char *meant; /* what to suggest for it or for a slip; may be NULL */
};

struct verb_match {
    const struct typed_verb *verb; /* NULL for none */
    int32_t length;                /* tokens */
};

struct words {
    struct name_table verbs;
    struct name_table prose;
    int32_t revision;
};

/* Leaves out the verbs that a game of this revision lacks. They are learnt once, and
 * last as long as the process. */
struct words words_of(int32_t revision);

/* As tokens_match, but the first word may end in -s or -ing. */
int32_t words_match_inflected(const struct token *tokens, const char *phrases);

/* The longest verb that the tokens start with, as in "move", "moves" or "moving". */
struct verb_match words_verb(const struct words *words, const struct token *tokens);

/* The first verb for that kind of order. */
const struct typed_verb *words_verb_for(enum order_kind kind);

/* The next verb after `last` (NULL at first) that the tokens misspell or inflect. */
struct verb_match words_near_verb(const struct words *words, const struct token *tokens,
                                  const struct typed_verb *last);

/* Whether it is a word such as "I", "was" or "nice", which no order holds. */
bool words_is_prose(const struct words *words, const struct token *token);

/* Whether it is a verb in the past tense. */
bool words_is_past(const struct token *token);

#endif
