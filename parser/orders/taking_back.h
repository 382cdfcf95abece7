/* `take back`, `allow` and `refuse`, as people say them. */
#ifndef PARSER_ORDERS_TAKING_BACK_H
#define PARSER_ORDERS_TAKING_BACK_H

#include "parser/orders/answers.h"
#include "parser/orders/orders.h"

enum finding taking_back_read(struct reading *reading);

/* A request that follows the story of the mistake on its line. */
enum finding taking_back_read_later(struct reading *reading);

/* For one who has been asked, and has no other question open: makes the answer of a
 * message that is all chat, and says an unhedged yes or no. */
void taking_back_hear_answer(struct arena *arena, struct order_lines lines);

#endif
