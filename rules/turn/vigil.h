/* What a turn of a double-blind game keeps while it is being resolved. */
#ifndef RULES_TURN_VIGIL_H
#define RULES_TURN_VIGIL_H

#include "rules/model/fog.h"
#include "rules/model/game.h"

/* A stand as it was at the last look round. */
struct posture {
    struct point at;
    bool is_there;
    bool has_walked; /* since the look before */
    bool has_moved;  /* that, or it is newly there, or the smoke has changed */
    bool is_new;     /* it had moved, or become easier or harder to spot */
};

/* A unit, likewise. */
struct demeanour {
    struct watch watch;
    bool lies_low;
    bool has_walked; /* and the public has had no news of it since */
};

/* Ground that is out of sight and earshot of every unit of a tree. */
struct dead_ground {
    const struct unit_tree *hidden_from;
    struct box box;
};

/* Of the event that is yet to be told. */
struct losses_seen {
    int32_t kills;
    int32_t stands;
};

struct vigil {
    struct chronicle chronicles[KNOWER_COUNT];
    struct roll_list rolls; /* both streams, as they fell; a secret one has no number */
    bool rolls_openly;      /* both sides see the shooting that is under way */
    struct losses_seen losses[KNOWER_COUNT];
    bool *was_spotted;    /* by unit, as the turn began */
    bool *glimpsed;       /* by stand: the enemy saw it at some point of a move */
    struct ref *ran_into; /* by unit: the unknown enemy that stopped it, if any */
    const struct unit_tree *trees[SIDE_COUNT]; /* NULL until needed */
    const struct unit_tree *strangers[SIDE_COUNT];
    const struct unit_tree *last_trees[SIDE_COUNT]; /* of either kind; may be stale */
    bool knows_more_works;

    /* These spare lookout.c from looking again at what has not changed. */
    struct dead_ground *dead_grounds; /* by unit */
    struct demeanour *demeanours;     /* by unit; the rest go by stand */
    struct posture *postures;
    bool *is_plain;     /* it needs no roll to be spotted */
    int32_t *witnesses; /* an enemy stand that had it in view, or NONE */
    const struct cloud *clouds;
    int32_t cloud_count;
};

#endif
