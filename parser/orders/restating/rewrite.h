/* A rule that says the same thing in plainer words, and how one is applied. */
#ifndef PARSER_ORDERS_RESTATING_REWRITE_H
#define PARSER_ORDERS_RESTATING_REWRITE_H

#include "parser/orders/grammar/reading.h"

enum { MOST_REWRITE_PARTS = 12, MOST_RESTATED_TOKENS = 64 };

/* Each part is, in this order:
 *   a digit, if `result` repeats the part as "%1";
 *   "?" if it may be missing, "*" for any number of it, "+" for at least one, and "="
 * or
 *   "!" if it must or must not come next, without being taken;
 *   words as for tokens_match, after "~" if the first may end in -s or -ing. One of the
 *   choices may be "@name", for a phrase of phrases.c. Words never match a name. */
struct rewrite {
    const char *parts[MOST_REWRITE_PARTS];
    const char *result;
};

/* Each ends with a rule that has no result. An earlier rule goes first. */
extern const struct rewrite rewrites_of_wording[];
extern const struct rewrite rewrites_of_subjects[];
extern const struct rewrite rewrites_of_verbs[];
extern const struct rewrite rewrites_of_objects[];
extern const struct rewrite rewrites_of_asides[];

struct rewritten {
    const char *text; /* NULL if no rule changes it */
    const struct rewrite *rule;
};

/* Applies the first rule that changes the text, other than `barred`. `context` gives
 * the arena, the lexicon and the antecedent. */
struct rewritten rewrite_once(const struct reading *context, const char *text,
                              const struct rewrite *barred);

#endif
