/* What fire and close combat keep about a unit. Plain values only: a game is copied
 * flat. */
#ifndef RULES_MODEL_COMBAT_STATE_H
#define RULES_MODEL_COMBAT_STATE_H

#include "rules/vocabulary/reason.h"

/* Public, and lasts from turn to turn. */
struct unit_combat {
    struct ref melee_with; /* the building that it is massed against, or has stormed */
    enum compass wall;     /* and on which side */
};

/* Standing orders, known to the unit's side alone. All zero is the defaults. */
struct standing_orders {
    bool hold_fire;
    bool overwatch;
    bool watch_spent; /* it has fired since its turn began, or was too busy to watch */
    bool watch_hurried; /* it moved in its turn */
    uint32_t prefers;   /* a bit for each class of stand that it picks first */
    bool break_off;
    int32_t counter_while; /* stands */
    bool break_through;
    struct ref break_through_to; /* nothing: the nearest enemy */
    bool consolidates;
    struct point consolidate_to;
    struct ref lead;
    bool presses_on; /* on contact */
};

/* Starts each turn as zero. */
struct turn_combat {
    int32_t hit_step; /* the `enum step` in which `step_hits` were taken */
    int32_t step_hits;
    bool took_losses;
    bool loss_told;
    bool tested_morale;
    bool acted;            /* its one action is spent, though it has not moved */
    uint32_t first_status; /* as its side's turn began */
    /* Of a unit ordered to assault or charge: */
    struct point start;
    bool unseen;        /* by its target, as the turn began */
    enum compass wall;  /* the side of a building that it makes for */
    enum reason result; /* how the attack ended; set early if it is called off */
};

#endif
