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

/* "Could the 2nd go to the Mill?" asks for the deed, unless it is an attack or an
 * arrival, whose chances may be what is asked. Takes the words before the verb, and
 * gives the units as typed; or NULL. */
const char *margin_take_request(struct reading *reading);

/* A figure of speech in the place of a deed, "off the lead", up to a mark or "and" that
 * leads to a clear order. */
bool margin_take_figure(struct reading *reading);

#endif
