/* Directions and distances: "6 north", "back 2", "NE 8". */
#ifndef PARSER_ORDERS_GRAMMAR_BEARINGS_H
#define PARSER_ORDERS_GRAMMAR_BEARINGS_H

#include "parser/orders/grammar/reading.h"

struct typed_length {
    int64_t decimal;
    int32_t unit; /* 0 if it names no measure */
};

/* Either part may be missing. */
struct offset {
    struct point way; /* a step of 1, 0 or -1 on each axis */
    int32_t length;
};

static inline bool way_is_known(struct point way)
{
    return way.x != 0 || way.y != 0;
}

bool amount_starts(const struct token *token);

/* Whether the token `at` is the number of "45 degrees", which is no distance. */
bool angle_starts(const struct reading *reading, int32_t at);

bool amount_take(struct reading *reading, struct typed_length *amount);
int32_t amount_length(const struct reading *reading, struct typed_length amount);

bool compass_take(struct reading *reading, enum compass *compass);

/* Toward the enemy's edge; not known before the edges are chosen. */
struct point way_forward(const struct reading *reading);
struct point way_of_verb(const struct reading *reading, const struct typed_verb *verb);
bool direction_take(struct reading *reading, struct point *way);

/* Takes a direction, a distance or both, in either order; but no pair of numbers. */
bool bearing_take(struct reading *reading, struct offset *bearing);

/* How far the unit being ordered goes in a turn; 0 if that is not known. */
int32_t bearing_full_move(const struct reading *reading);

struct point place_ahead(struct point from, struct point way, int32_t length);

#endif
