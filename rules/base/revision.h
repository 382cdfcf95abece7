/* A game keeps the revision that it began with, and with it what its stored text means
 * and how it plays. Code that differs between revisions asks for a gate by name. */
#ifndef RULES_BASE_REVISION_H
#define RULES_BASE_REVISION_H

#include <stdbool.h>
#include <stdint.h>

enum { REVISION_FIRST = 1, REVISION_CURRENT = 2 };

/* Each gate's value is the first revision that has it. */
enum revision_gate {
    GATE_WHOLE_FINGERPRINT = 2,
    GATE_BREAK_OFF_DIRECTLY = 2,   /* and not along the line between two centres */
    GATE_BUILDINGS_HELD_WHOLE = 2, /* by a garrison, or by those who stormed it */
    GATE_DOORS_WITHIN_A_MOVE = 2,
    GATE_STORMS_REAL_WALLS = 2, /* and not those of the box round a building */
    GATE_MARKERS_INDOORS = 2,
    GATE_TEST_FOR_NEARBY_TANKS = 2,
    GATE_LOSSES_TOLD_BY_UNIT = 2,
    GATE_NO_EMPTY_MOVES = 2,
    GATE_ONLY_FIGHTERS_HOLD = 2,
    GATE_ONLY_FIGHTERS_BLOCK = 2,
    GATE_CLIFFS_PART_MELEES = 2,
    GATE_RUN_AT_MOST_DOUBLES = 2,
    GATE_FORMATION_REGAINED = 2,
    GATE_JOINT_ASSAULTS = 2,
    GATE_WEAPONS = 2,         /* indirect fire, smoke, side armour and overwatch */
    GATE_FACES_ITS_WAY = 2,   /* a unit looks the way that it last moved */
    GATE_FITTING_TARGETS = 2, /* fire at will picks what the weapon is for */
    GATE_LEADERS = 2,
    GATE_CAVALRY = 2, /* and squares */
    GATE_TOWING = 2,
    GATE_ANY_UNIT_HIDES = 2,
    GATE_WIDER_REP = 2,
    GATE_VICTORY_TERMS = 2,
    GATE_TIMED_RESERVES = 2,
    GATE_GROUND_AS_DATA = 2,
    GATE_TRUE_SIGHT = 2, /* along roads; not through hilltop woods, cliffs or bunkers */
    GATE_WIRE_FOR_EVERY_STAND = 2,
    GATE_ELSE_IS_TOLD = 2, /* a report says why each target of an order failed */
    GATE_PRICES = 2,
    GATE_PADDING_COUNTED_OUT = 2, /* of the half that a defender holds in reserve */
    GATE_SHARED_UNIT_NAMES = 2,
    GATE_CONVOYS = 2, /* and road reserves declared late */
    GATE_PLAY_TO_TIME = 2,
    GATE_DOUBLE_BLIND = 2,
};

static inline bool revision_is_known(int32_t revision)
{
    return revision >= REVISION_FIRST && revision <= REVISION_CURRENT;
}

static inline bool revision_has(int32_t revision, enum revision_gate gate)
{
    return revision >= (int32_t)gate;
}

#endif
