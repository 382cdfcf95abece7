/* What a unit is told to watch, which turns it that way: "covering the Bridge". */
#ifndef PARSER_ORDERS_GRAMMAR_OUTLOOK_H
#define PARSER_ORDERS_GRAMMAR_OUTLOOK_H

#include "parser/orders/grammar/reading.h"

/* Takes such words after the order, and gives the order to face; or takes nothing. */
bool outlook_take(struct reading *reading, const struct order *order,
                  struct order *facing);

#endif
