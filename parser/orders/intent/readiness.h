/* Saying in a sentence that one's turn is done: "That's all, and I'm ready." */
#ifndef PARSER_ORDERS_INTENT_READINESS_H
#define PARSER_ORDERS_INTENT_READINESS_H

#include "parser/orders/grammar/reading.h"

struct readiness {
    struct token_span span; /* with the words that join it on; empty if there is none */
    bool is_plain; /* else it has a condition or a doubt: "ready when you are" */
};

/* The first clause from here on that has the writer ready. */
struct readiness readiness_find(const struct reading *reading);

/* Whether talk on the same line could take that back, put it off or be about troops. */
bool readiness_is_clouded(const struct reading *reading, struct token_span talk);

/* Whether talk says that the orders are complete, but not in the word that counts. */
bool readiness_is_implied(const struct reading *reading, struct token_span talk);

#endif
