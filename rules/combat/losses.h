/* Hits, saves, kills and pinning: what an attack does to the stands that it reaches. */
#ifndef RULES_COMBAT_LOSSES_H
#define RULES_COMBAT_LOSSES_H

#include "rules/turn/turn.h"
#include "rules/weapons/armour.h"

struct weapon {
    int32_t anti_tank;
    int32_t firepower;
    bool from_above; /* walls shelter from it whichever way they face */
    bool from_below; /* no ground shelters from it */
    struct point from;
};

/* What one attack came to. */
struct harm {
    int32_t dice;
    int32_t hits;
    int32_t kills;       /* men */
    int32_t stands;      /* emptied by those kills */
    int32_t hits_aboard; /* on a transport, and not stopped by its armour */
    /* Of a volley's first shot, in a double-blind game, where a centre may be secret.
     */
    struct point from;
    struct point to;
};

/* Hand to hand, where the side armour counts. Rolls only when the die matters. */
bool armour_saves(struct turn *turn, int32_t stand, int32_t anti_tank);

/* Rolls the saves for one hit, and takes any kill. `firer` may be NONE. */
void losses_hit(struct turn *turn, int32_t firer, int32_t stand,
                const struct weapon *weapon, struct harm *harm);

void losses_kill(struct turn *turn, int32_t stand, struct harm *harm);

/* Tells `event`, with the harm's numbers and the outcome that sums them up. */
void losses_tell(struct turn *turn, struct event event, const struct harm *harm);

/* Follows a told attack: passengers share the hits, and if no stand is left the unit's
 * end is told as `ending`. */
void losses_settle(struct turn *turn, int32_t unit, const struct harm *harm,
                   enum reason ending);

/* Removes what is left of a unit, and its passengers. */
void losses_remove(struct turn *turn, int32_t unit, enum reason ending);

/* Adds to the hits that a unit has taken in this step, and pins it if they suffice. */
void losses_count_hits(struct turn *turn, int32_t unit, int32_t hits);

/* Sets STATUS_PINNED or STATUS_DISORDERED, and tells of it if it is news. */
void losses_shake(struct turn *turn, int32_t unit, enum status status,
                  enum reason reason);

/* Where buildings are stormed, those who hold or storm a building feel no fear. */
bool unit_ignores_morale(const struct board *board, int32_t unit);

/* Pins a unit, or disorders it if the rulebook says so, and tells of it. */
void losses_pin(struct turn *turn, int32_t unit, enum reason reason);

#endif
