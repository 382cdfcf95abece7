/* Each stand's own check at wire. For walk.c. */
#ifndef RULES_MOVEMENT_WIRE_H
#define RULES_MOVEMENT_WIRE_H

#include "rules/movement/walk.h"

/* The checks of one walk so far. Only `begun` need be set at first. */
struct wire_checks {
    bool begun;
    int32_t
        piece[LIMIT_UNIT_STANDS]; /* by stand: the last that it rolled for, or NONE */
};

/* Rolls for each stand that meets wire between its place in `held` and its place in
 * `clear`, where it would be if all passed. Unless they all do it is false, and `held`
 * has those that passed just beyond the wire, and those that failed just short of it.
 */
bool wire_check_stands(struct turn *turn, const struct walk *walk,
                       struct wire_checks *checks, const struct layout *clear,
                       struct walked *held);

#endif
