/* A side's orders as a policy writes them down. */
#ifndef DAEMON_BOT_ORDER_SHEET_H
#define DAEMON_BOT_ORDER_SHEET_H

#include "rules/view/view.h"

struct order_sheet {
    struct arena *arena;
    const struct view *view;
    struct order_list orders;
};

/* The order's address holds until the next is added. */
struct order *order_sheet_add(struct order_sheet *sheet, struct ref subject,
                              enum order_kind kind);

/* These copy what they are given. */
struct order *order_sheet_add_path(struct order_sheet *sheet, struct ref subject,
                                   enum order_kind kind, struct path places);
struct order *order_sheet_add_place(struct order_sheet *sheet, struct ref subject,
                                    enum order_kind kind, struct point place);
struct order *order_sheet_add_targets(struct order_sheet *sheet, struct ref subject,
                                      enum order_kind kind, const struct ref *targets,
                                      int32_t count);

/* The engine is given seats in the scenario's order. */
struct order_list orders_by_seat(struct arena *arena, struct order_list orders);

/* Those of `orders` that the check accepts together. */
struct order_list orders_accepted(struct arena *arena, const struct view *view,
                                  struct order_list orders);

#endif
