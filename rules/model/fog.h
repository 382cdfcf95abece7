/* What each side of a double-blind game, and the public, has seen. It belongs to the
 * true state alone: a view is made from it, and has none. */
#ifndef RULES_MODEL_FOG_H
#define RULES_MODEL_FOG_H

#include "rules/model/unit.h"

/* A knower is a side, or the public, which knows what each side knows that both do. */
enum { KNOWER_PUBLIC = SIDE_COUNT, KNOWER_COUNT };

struct known_stand {
    bool in_view;
    /* As it was when its unit was last seen. No men if it was no part of that sight. */
    int32_t men;
    int32_t type;
};

/* A unit, as someone other than its side knows it. */
struct contact {
    int32_t number; /* from 1, in the order of first sighting; 0 if it has had none */
    bool in_view;
    int32_t turn;    /* when it last was */
    struct point at; /* the middle of the stands that were */
    /* The place that reports give. It stays put while the unit seems to, however many
     * of its stands show. No rule reads it, and it is no part of the fingerprint. */
    struct point stated;
};

struct knowledge {
    struct known_stand *stands; /* by stand */
    struct contact *contacts;   /* by unit */
    int32_t contact_count;
    int32_t *holders; /* by objective: who seems to hold it, or NONE */
    uint32_t heaps;   /* a bit for each heap of treasure in view */
    const struct terrain_index
        *terrain_index; /* of what it knows, if that is not all */
};

struct watch {
    int32_t pips;    /* its spotting roll, which stands until its side's next turn */
    bool given_away; /* it has fired or fought since its side's turn began */
};

struct fog {
    struct knowledge known[KNOWER_COUNT];
    struct watch *watches; /* by unit */
    /* For each piece of terrain after the scenario's: a bit for each side that knows.
     */
    uint32_t *works;
    /* By stand: the enemy stand that last saw it, or NONE. It is tried first to save a
     * search, changes no answer, and is no part of the state. */
    int32_t *spotters;
};

struct fog *fog_new(struct arena *arena, const struct board *board);
struct fog *fog_copy(struct arena *arena, const struct board *board);

/* For the piece of terrain that a side has just added. */
void fog_add_works(struct arena *arena, struct board *board, int32_t side);

static inline int32_t board_works_count(const struct board *board)
{
    return board->terrain_count - board->scenario->terrain_count;
}

bool terrain_is_known(const struct board *board, int32_t knower, int32_t piece);

/* Whether the enemy has a stand in view. In an open game, and in a view, all are. */
static inline bool stand_spotted(const struct board *board, int32_t stand)
{
    return board->fog == NULL ||
           board->fog->known[other_side(board->units[board->stands[stand].unit].side)]
               .stands[stand]
               .in_view;
}

/* Whether it is on the table, and the enemy has some stand of it in view. */
bool unit_spotted(const struct board *board, int32_t unit);

/* As unit_nearest_stand, among its spotted stands if it has any. */
int32_t unit_nearest_spotted(const struct board *board, int32_t unit, struct point at);

/* Its centre, as the enemy knows it. */
struct point unit_seen_at(const struct board *board, int32_t unit);

/* Whether a unit of a double-blind game sets up in hiding, in place of a marker. */
bool unit_sets_up_hiding(const struct board *board, int32_t unit);

#endif
