/* Who is meant: names, kinds of unit, "everyone but 1st", and lists of those. */
#ifndef PARSER_ORDERS_GRAMMAR_PARTY_H
#define PARSER_ORDERS_GRAMMAR_PARTY_H

#include "parser/orders/grammar/reading.h"

/* Takes one or more of the side's own units, or else nothing. A name goes before any
 * other meaning of its words. A kind of which the seat has none is an empty party. */
bool party_take(struct reading *reading, struct party *party);

/* The same, but only the first of a list. */
bool party_take_one(struct reading *reading, struct party *party);

/* Adds any others of "1st, 2nd and 3rd" to the first, which has been taken. */
struct party party_take_others(struct reading *reading, struct ref first);

/* Passes over words that only sum up the party before them: "all", "both of you". */
void party_skip_summary(struct reading *reading, struct party party);

/* Whether party_take would take something here. */
bool party_starts(const struct reading *reading);

/* The enemies that are meant without their exact name, as in "his tanks". */
bool party_take_enemies(struct reading *reading, struct party *party);

/* Takes a landmark, or a word such as "the hedge", if just one of the units is there.
 * Gives that unit, or REF_NOTHING. */
struct ref party_take_lone_at(struct reading *reading, struct party units);

/* The one thing that an order is aimed at, by name or in other words, after any of the
 * `fillers`; or REF_NOTHING. */
struct ref party_take_target(struct reading *reading, struct wanted wanted,
                             const char *fillers);

#endif
