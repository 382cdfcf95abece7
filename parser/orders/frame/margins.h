/* What comes before an order and after it. Either can be left out, whatever its words,
 * unless one of them is of a kind that could change the order: a denial, a condition, a
 * time, a guess, a past tense, a number, a name or another order. */
#ifndef PARSER_ORDERS_FRAME_MARGINS_H
#define PARSER_ORDERS_FRAME_MARGINS_H

#include "parser/orders/grammar/reading.h"

/* From the start of a sentence to its units, or to the verb before them. */
bool margin_take_lead(struct reading *reading);

enum certainty { SURE, LIKELY, UNLIKELY };

/* Takes a word that frames nothing, and says what is left of an order beside it. */
enum certainty margin_weigh(struct reading *word);

/* Each takes talk as far as the next mark or "and", or else nothing: before any order,
 * as a part of its own after one, or run on to its end. */
bool margin_take_opening(struct reading *reading);
bool margin_take_remark(struct reading *reading);
bool margin_take_trailer(struct reading *reading);

#endif
