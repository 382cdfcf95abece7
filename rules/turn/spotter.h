/* Whom a story credits with a new contact. No rule depends on it. */
#ifndef RULES_TURN_SPOTTER_H
#define RULES_TURN_SPOTTER_H

#include "rules/model/fog.h"

/* The nearest enemy of `unit` that has it in sight, or nothing. Its stands are at
 * `places`, which go by stand from its first; NULL means where they are. */
struct ref spotter_of(const struct board *board, int32_t unit,
                      const struct point *places);

#endif
