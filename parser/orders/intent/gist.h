/* What a sentence holds, noted word by word with no regard to its grammar. */
#ifndef PARSER_ORDERS_INTENT_GIST_H
#define PARSER_ORDERS_INTENT_GIST_H

#include "parser/orders/grammar/reading.h"

/* After an ordinal, as in "1st Floor". */
#define POSTAL_WORDS "floor|fl|avenue|ave|street|st|class|edition"
/* What troops may be told to have, as in "have a go". */
#define ATTEMPTS "go|try|crack|pop|bash|shot|rest|breather"

struct gist {
    struct token_span span;
    struct token_span troops; /* the first mention of the side's own; may be empty */
    bool has_goal;            /* "to the Mill", "6 north" */
    bool has_landmark;
    bool has_enemy;
    bool has_foe;    /* an enemy by any words: "his tanks", "the enemy" */
    bool has_jargon; /* a word of the orders, verb or not: "trenches", "column" */
    bool has_verb;
    bool has_prose;
    bool has_clause;     /* a verb opens a later clause: "..., smoke them" */
    bool has_measure;    /* "10 inches" */
    bool acts_on_troops; /* a verb of the orders comes before them */
    bool tells_them;     /* "they fire", "leave them" */
    bool resolves;       /* after talk of them: "but I'll send them" */
    bool has_drill;      /* words that talk seldom holds: "dig in", "advance 6" */
    bool describes;      /* it says how something is */
    bool wills;          /* "need", "should", "let's" */
    bool narrates;       /* it tells what was, or what the writer feels */
};

/* Of the sentence that starts here. */
struct gist gist_of(const struct reading *reading);

#endif
