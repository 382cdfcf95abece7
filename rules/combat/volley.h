/* One unit's fire at another: who can shoot, the dice to hit, and where the hits go. */
#ifndef RULES_COMBAT_VOLLEY_H
#define RULES_COMBAT_VOLLEY_H

#include "rules/combat/losses.h"
#include "rules/weapons/arms.h"

struct volley {
    enum event_kind kind; /* EVENT_FIRE or EVENT_DEFENSIVE_FIRE */
    int32_t firer;
    int32_t target;
    int32_t range;             /* a limit beside each stand's own, or 0 */
    bool hurried;              /* the firer moved or means to assault */
    bool indirect;             /* there is time for friends to see for it */
    const struct point *place; /* that indirect fire is aimed at, or NULL */
};

/* The least roll that any stand which bears needs to hit; it may
 * be over 6. 0 if none bears. */
int32_t volley_need(const struct board *board, const struct volley *volley);

/* Whether any stand has the target in range and sight. */
bool volley_bears(const struct board *board, const struct volley *volley);

/* Rolls, tells and settles it, all but pinning. If no stand bears it does nothing, and
 * the harm has no dice. */
struct harm volley_fire(struct turn *turn, const struct volley *volley);

/* The two halves of volley_fire, for a caller who moves the target between them. */
struct harm volley_roll(struct turn *turn, const struct volley *volley);
void volley_settle(struct turn *turn, const struct volley *volley,
                   const struct harm *harm, struct point to);

/* Howitzers fire on every stand in the area, of either side. */
void volley_bombard(struct turn *turn, struct box area);

#endif
