/* What a unit is, going by its profile and the stands that it has left. */
#ifndef RULES_MODEL_UNIT_H
#define RULES_MODEL_UNIT_H

#include "rules/model/board.h"

static inline bool unit_on_table(const struct board *board, int32_t unit)
{
    return board->units[unit].presence == PRESENCE_ON_TABLE;
}

static inline bool unit_hidden(const struct board *board, int32_t unit)
{
    return board->units[unit].presence == PRESENCE_HIDDEN;
}

/* Why a unit that is not on the table cannot act. */
static inline enum reason unit_absence(const struct board *board, int32_t unit)
{
    return board->units[unit].presence == PRESENCE_MOUNTED ? REASON_IS_MOUNTED
                                                           : REASON_NOT_ON_TABLE;
}

/* Whether it has any of the `statuses`. */
static inline bool unit_is(const struct board *board, int32_t unit, uint32_t statuses)
{
    return (board->units[unit].status & statuses) != 0;
}

/* The first of a unit's stands that is not lost, or NONE. With unit_next_stand:
 * for (s = unit_first_stand(board, unit); s != NONE; s = unit_next_stand(board, s)) */
static inline int32_t unit_stand_from(const struct board *board, int32_t unit,
                                      int32_t stand)
{
    const int32_t end = board->units[unit].first_stand + board->units[unit].stand_count;
    while (stand < end && board->stands[stand].men == 0) {
        stand++;
    }
    return stand < end ? stand : NONE;
}

static inline int32_t unit_first_stand(const struct board *board, int32_t unit)
{
    return unit_stand_from(board, unit, board->units[unit].first_stand);
}

static inline int32_t unit_next_stand(const struct board *board, int32_t stand)
{
    return unit_stand_from(board, board->stands[stand].unit, stand + 1);
}

/* Loops over the stands that are not lost. The body may lose the current one. */
#define FOR_EACH_STAND(stand, board, unit)                                             \
    for (int32_t(stand) = unit_first_stand(board, unit); (stand) != NONE;              \
         (stand) = unit_next_stand(board, stand))

static inline bool stand_is_flyer(const struct board *board, int32_t stand)
{
    return (stand_type_of(board, &board->stands[stand])->traits & TRAIT_FLIES) != 0;
}

/* The type whose weapon a stand has beside its own, or NULL. */
static inline const struct stand_type *second_weapon_of(const struct board *board,
                                                        const struct stand_type *type)
{
    return type->second_weapon.kind == REF_NOTHING
               ? NULL
               : &board->scenario->rulebook.types[type->second_weapon.index];
}

/* Whether it can hold or contest an objective. */
bool stand_holds_ground(const struct board *board, int32_t stand);
bool unit_holds_ground(const struct board *board, int32_t unit); /* any stand */

/* Whether an enemy on the ground, or one that `flies`, must keep its distance. */
bool stand_blocks(const struct board *board, int32_t stand, bool flies);
bool unit_blocks(const struct board *board, int32_t unit, bool flies); /* any stand */

bool unit_is_armed(const struct board *board, int32_t unit); /* any stand left */

/* These go by the stands left, or by all its stands if none is. */
bool unit_has_class(const struct board *board, int32_t unit, enum stand_class class);
bool unit_is_class(const struct board *board, int32_t unit, enum stand_class class);
bool unit_has_troops(const struct board *board, int32_t unit); /* on foot or horse */
bool unit_has_trait(const struct board *board, int32_t unit,
                    enum trait trait);                      /* all */
bool unit_is_soft(const struct board *board, int32_t unit); /* no stand has armour */

/* The move of its slowest stand, as its type gives it. */
int32_t unit_speed(const struct board *board, int32_t unit);
int32_t unit_range(const struct board *board, int32_t unit); /* the longest */
int32_t unit_men_left(const struct board *board, int32_t unit);
int32_t unit_points(const struct board *board, int32_t unit); /* at full strength */

/* The least roll that passes. */
int32_t unit_skill_need(const struct board *board, int32_t unit);
int32_t unit_motivation_need(const struct board *board, int32_t unit); /* as led */

/* The unit whose leader steadies it, which may be itself; or NONE. */
int32_t unit_leader(const struct board *board, int32_t unit);

static inline bool stand_is_leader(const struct board *board, int32_t stand)
{
    return (stand_type_of(board, &board->stands[stand])->traits & TRAIT_LEADER) != 0;
}

static inline bool unit_in_square(const struct board *board, int32_t unit)
{
    return board->units[unit].formation == FORMATION_SQUARE &&
           board->units[unit].garrison == NONE &&
           !unit_is(board, unit, STATUS_FALLING_BACK);
}

/* Where it comes on from reserve. */
static inline enum compass unit_entry_edge(const struct board *board, int32_t unit)
{
    const struct unit *it = &board->units[unit];
    return it->profile->entry != COMPASS_NONE ? it->profile->entry
                                              : board->edges[it->side];
}

/* Stands that ride, and stands that are towed. Neither takes the other's room. */
struct load {
    int32_t riders;
    int32_t guns;
};
struct load unit_capacity(const struct board *board, int32_t unit);
struct load unit_as_load(const struct board *board, int32_t unit);
bool unit_is_carrier(const struct board *board, int32_t unit);

/* Its stand nearest to a place; NONE if it has none. */
int32_t unit_nearest_stand(const struct board *board, int32_t unit, struct point at);

/* The nearest two stands of two units that both have some. */
struct gap {
    int32_t stand;
    int32_t other;
    int32_t distance;
};
struct gap unit_gap(const struct board *board, int32_t unit, int32_t other);

/* Fills in where each of its stands is, lost ones left out, and gives their count. */
int32_t unit_places(const struct board *board, int32_t unit, struct point *places);

/* Round the centres of its stands. */
struct box unit_bounds(const struct board *board, int32_t unit);

/* Of a unit or a marker. */
int32_t subject_side(const struct board *board, struct ref subject);
struct point subject_place(const struct board *board, struct ref subject);
bool subject_flies(const struct board *board, struct ref subject);

#endif
