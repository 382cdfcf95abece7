/* What follows the verb, for each order that a unit can be given. */
#ifndef PARSER_ORDERS_GRAMMAR_DETAILS_H
#define PARSER_ORDERS_GRAMMAR_DETAILS_H

#include "parser/orders/grammar/reading.h"

/* The order's kind and subject are set. */
bool details_read(struct reading *reading, struct order *order);
bool formation_take(struct reading *reading, enum formation *formation);

/* Takes "covering the Bridge" after the order, and gives the order to face that way;
 * or takes nothing. It is in outlook.c. */
bool outlook_take(struct reading *reading, const struct order *order,
                  struct order *facing);

#endif
