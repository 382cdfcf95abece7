/* Numbers as they are spoken, or run into other words. Each gives its figures. */
#ifndef PARSER_ORDERS_FRAME_NUMERALS_H
#define PARSER_ORDERS_FRAME_NUMERALS_H

#include "parser/orders/grammar/reading.h"

/* "twenty-four", "two four", "5 1/2", "four and a half", "6". NULL if there is none. */
const char *numeral_take(struct reading *reading);

/* "6n", "fwd6", "x24", with a space put in. NULL if there is none. */
const char *numeral_take_joined(struct reading *reading);

/* With a decimal for each sign such as "½". */
const char *numerals_without_fractions(struct arena *arena, const char *text);

#endif
