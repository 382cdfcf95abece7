/* The last word on a sentence that is no order: could it still be meant as one? It goes
 * by who and what is named, so that no verb needs to be known. */
#ifndef PARSER_ORDERS_INTENT_INSTRUCTION_H
#define PARSER_ORDERS_INTENT_INSTRUCTION_H

#include "parser/orders/grammar/reading.h"

/* Whether the sentence here addresses the side's troops, or sends something to a place.
 * If so, it sets the failure. */
bool instruction_suspected(struct reading *reading);

#endif
