/* A second try at a sentence that the grammar could not read. It is put in plainer
 * words, one rule at a time, until the grammar reads all of it. So no rule can change
 * the meaning of a sentence that reads as it stands, and a word that no rule knows
 * still refuses it. */
#ifndef PARSER_ORDERS_RESTATING_RESTATING_H
#define PARSER_ORDERS_RESTATING_RESTATING_H

#include "parser/orders/grammar/reading.h"

/* What is known of a sentence that could not be read. Either may be NULL. */
struct restated {
    const char *plainest; /* the sentence as the rules left it */
    const char *likely; /* the whole line, with what the sentence most likely orders */
};

/* Reads the sentence here. The reading's failure, if any, is the grammar's. */
bool restating_read(struct reading *reading, struct restated *restated);

/* Whether the items from `first` on give a unit two moves running, or two ways to fire
 * freely. "Get on the road and go to the Bridge" reads so, but in plainer words it is
 * one. */
bool restating_says_twice(const struct reading *reading, int32_t first);

/* Whether a move has just been read, and the next sentence says where it goes. */
bool restating_runs_on(const struct reading *reading);

/* Remembers a sentence that was read from `start` and gave the items from `first` on,
 * for a later "they" or "the same". */
void restating_remember(struct reading *reading, int32_t start, int32_t first);

#endif
