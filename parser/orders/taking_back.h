/* `take back`, `allow` and `refuse`, as people say them. */
#ifndef PARSER_ORDERS_TAKING_BACK_H
#define PARSER_ORDERS_TAKING_BACK_H

#include "parser/orders/answers.h"

enum finding taking_back_read(struct reading *reading);

#endif
