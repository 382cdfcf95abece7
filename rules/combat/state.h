/* What fire and close combat keep about a unit. Plain values only: a game is copied
 * flat. */
#ifndef RULES_COMBAT_STATE_H
#define RULES_COMBAT_STATE_H

#include "rules/geometry.h"
#include "rules/ref.h"

/* Public, and lasts from turn to turn. */
struct unit_combat {
    struct ref melee_with;
};

/* Standing orders, known to the unit's side alone. All zero is the defaults. */
struct standing_orders {
    bool hold_fire;
    bool break_off;
    int32_t counter_while; /* stands */
    bool break_through;
    bool consolidates;
    struct point consolidate_to;
    struct ref lead;
};

/* Starts each turn as zero. */
struct turn_combat {
    int32_t step_hits;
    bool took_losses;
};

#endif
