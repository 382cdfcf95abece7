/* The fire step: orders to fire, with their `else`, and fire at will. */
#ifndef RULES_FIRE_H
#define RULES_FIRE_H

#include "rules/turn.h"

/* For ORDER_FIRE_AT: what forbids it before anyone has moved. */
struct verdict fire_refusal(const struct turn *turn, const struct order *order);
void fire_outlook(const struct turn *trial, const struct order *order,
                  struct outlook *outlook);
void fire_as_ordered(struct turn *turn, const struct order *order);

#endif
