/* Reads as an umpire does: finds who, what and where in any order, and passes over the
 * rest unless it could change them. */
#ifndef PARSER_ORDERS_FRAME_FRAME_H
#define PARSER_ORDERS_FRAME_FRAME_H

#include "parser/orders/grammar/reading.h"

struct framed {
    const char *text; /* the orders in plain words; NULL if none is even likely */
    bool is_sure;     /* or else they may only be suggested */
};

/* `context` gives the arena, the lexicon and the units that were last spoken to. */
struct framed frame_fill(const struct reading *context, const char *sentence);

#endif
