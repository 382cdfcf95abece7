/* The line "cut" and a few words. "Cut" also begins orders and talk, so it is looked
 * for only in the text of a player who has been asked for one. */
#ifndef PARSER_ORDERS_CUT_H
#define PARSER_ORDERS_CUT_H

#include "parser/orders/orders.h"

/* The salt that one line gives; NULL if it does not begin with "cut". */
const char *cut_of_line(struct arena *arena, const char *line);

/* orders_read, but each cut, with any lines that it wraps on to, is one LINE_CUT. */
struct order_lines cut_read_among_orders(struct arena *arena, const struct view *view,
                                         const char *text);

/* With no view, a wrapped cut cannot be told from a cut and then an order, so it has a
 * salt for each line that it may end on, shortest first. */
struct possible_cut {
    const char **salts;
    int32_t count;
};

const struct possible_cut *cuts_possible(struct arena *arena, const char *text,
                                         int32_t *count);

#endif
