/* Which line of a mail has filled each slot, so that a second order for it is caught.
 */
#ifndef PARSER_ORDERS_CLAIMS_H
#define PARSER_ORDERS_CLAIMS_H

#include "parser/orders/grammar/order_line.h"
#include "rules/view/view.h"

struct slot_claim {
    int32_t line;    /* 0 for none */
    int32_t breadth; /* see struct order_line */
};

struct claims {
    const struct view *view;
    struct slot_claim *slots;
    int32_t starts[REF_OBJECTIVE + 1]; /* the first subject of each kind */
    int32_t cancelled;                 /* claims from before this line are void */
};

struct claims claims_new(struct arena *arena, const struct view *view);

/* The line that has already filled the normalised order's slot. */
struct slot_claim claims_holder(const struct claims *claims, const struct order *order);

/* Takes in a line's order, or frees what it cancels. */
void claims_note(struct claims *claims, const struct order_line *line);

#endif
