/* How a side of a double-blind game numbers units: its own first, as the scenario lists
 * them, and then its contacts, E1 onward. Its view and its orders both go by this. */
#ifndef RULES_VIEW_NUMBERING_H
#define RULES_VIEW_NUMBERING_H

#include "rules/model/board.h"
#include "rules/model/order.h"

#define CONTACT_LETTER "E"

/* The true units, in the knower's order. The list has room for them all. */
struct index_list units_as_numbered(struct arena *arena, const struct board *board,
                                    int32_t knower);

/* Orders for the true board. A number that a side has no unit for names none. */
struct order_list orders_in_truth(struct arena *arena, const struct board *board,
                                  struct order_list orders);

#endif
