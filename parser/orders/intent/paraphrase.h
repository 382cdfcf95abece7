/* Talk that probably means a request, such as "That's all, done!" */
#ifndef PARSER_ORDERS_INTENT_PARAPHRASE_H
#define PARSER_ORDERS_INTENT_PARAPHRASE_H

#include "parser/orders/grammar/reading.h"

/* For a line that was read as chat. If true, the failure suggests the request. */
bool paraphrase_found(struct reading *reading);

#endif
