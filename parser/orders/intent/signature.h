/* Tells a name, a job or a postal address from an order that it happens to resemble. */
#ifndef PARSER_ORDERS_INTENT_SIGNATURE_H
#define PARSER_ORDERS_INTENT_SIGNATURE_H

#include "parser/orders/grammar/reading.h"

/* Whether the sentence here, which the grammar could not read, is one. */
bool signature_found(const struct reading *reading);

#endif
