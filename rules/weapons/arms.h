/* A stand's weapons, and what they can reach, see and harm. */
#ifndef RULES_WEAPONS_ARMS_H
#define RULES_WEAPONS_ARMS_H

#include "rules/model/fog.h"
#include "rules/turn/turn.h"

enum { STAND_WEAPONS = 2 };

/* The type that describes a stand's first or second weapon; NULL if it has none. */
static inline const struct stand_type *stand_weapon(const struct board *board,
                                                    int32_t stand, int32_t which)
{
    const struct stand_type *own = stand_type_of(board, &board->stands[stand]);
    const struct stand_type *weapon = which == 0 ? own : second_weapon_of(board, own);
    return weapon != NULL && weapon->rate > 0 ? weapon : NULL;
}

bool stand_can_shoot(const struct board *board, int32_t stand);
bool unit_can_shoot(const struct board *board, int32_t unit);

/* Whether its armour is thinner anywhere than in front. */
bool unit_has_flanks(const struct board *board, int32_t unit);

/* Why a unit cannot fire at anything, as it is and after what it has done. */
enum reason firer_hindrance(const struct turn *turn, int32_t unit);

/* Where one weapon is, and how far it reaches. */
struct field_of_fire {
    struct point from;
    int32_t least;
    int32_t most;
    bool from_the_air;
    bool indirect; /* a friend's sight serves */
};

struct field_of_fire field_of(const struct board *board, int32_t stand,
                              const struct stand_type *weapon);

static inline bool field_too_close(const struct field_of_fire *field, struct point at)
{
    return distance_squared(field->from, at) < (int64_t)field->least * field->least;
}

static inline bool field_reaches(const struct field_of_fire *field, struct point at)
{
    return within(field->from, at, field->most) && !field_too_close(field, at);
}

/* The nearest of a unit's stands that the weapon can fire at, or NONE. */
int32_t field_mark(const struct board *board, const struct field_of_fire *field,
                   int32_t unit);

/* The nearest of a unit's stands within `range` and sight of a place, or NONE. */
int32_t stand_in_view(const struct board *board, struct point from, int32_t unit,
                      int32_t range, bool from_the_air);

/* The side's first unit that sees a place and can say so, or NONE. One that is hidden
 * cannot, or its marker would be known for real. */
int32_t observer_of(const struct board *board, int32_t side, struct point at);

/* Whether any of the firer's stands could kill any of the target's. `marker` is where
 * the firer is if it is hidden, and otherwise NULL. */
bool unit_can_harm(const struct board *board, int32_t firer, const struct point *marker,
                   int32_t target);

/* Why a unit, hidden or not, cannot fire at a unit or a marker from where it is. One
 * that can is given the distance. `indirect` lets its friends see for it. */
struct verdict reach_refusal(const struct turn *turn, int32_t unit, struct ref target,
                             bool indirect);

#endif
