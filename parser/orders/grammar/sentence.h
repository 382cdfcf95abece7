/* Several orders in one sentence, and what is wrong with words that follow them. */
#ifndef PARSER_ORDERS_GRAMMAR_SENTENCE_H
#define PARSER_ORDERS_GRAMMAR_SENTENCE_H

#include "parser/orders/grammar/asides.h"

/* One or more orders, up to a stop. */
bool sentence_read(struct reading *reading);

/* Adds at least one order. A longer name is tried before a shorter one, and any name
 * before a kind of unit or a verb. */
bool statement_read(struct reading *reading);

#endif
