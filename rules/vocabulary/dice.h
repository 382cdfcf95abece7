/* The one way that chance reaches the rules, and the record of each roll. */
#ifndef RULES_VOCABULARY_DICE_H
#define RULES_VOCABULARY_DICE_H

#include "rules/vocabulary/reason.h"

/* A roll whose value or existence would betray a hidden fact is secret. */
enum stream { STREAM_OPEN, STREAM_SECRET, STREAM_COUNT };

struct dice {
    /* Gives 1 to `sides`. `number` counts from 1 in each turn and stream. */
    int32_t (*roll)(void *context, enum stream stream, int32_t number, int32_t sides);
    void *context;
};

/* X(constant, name) */
#define ALL_ROLLS(X) MOVEMENT_ROLLS(X) COMBAT_ROLLS(X) MISSION_ROLLS(X)

enum purpose {
#define X(constant, name) ROLL_##constant,
    ALL_ROLLS(X)
#undef X
        PURPOSE_COUNT
};

/* What the roller hopes for, fixed before the die falls: the measure of luck. */
enum hope { HOPE_NOTHING, HOPE_AT_LEAST, HOPE_AT_MOST, HOPE_HIGH, HOPE_LOW };

struct roll {
    int32_t number; /* in a view, 0 for a secret roll */
    int32_t sides;
    int32_t value;
    enum purpose purpose;
    struct ref unit; /* a unit, a marker, a side or nothing */
    int32_t side;    /* who rolls, or NONE */
    enum hope hope;
    int32_t need; /* for HOPE_AT_LEAST and HOPE_AT_MOST */
};

struct roll_list {
    struct roll *items;
    int32_t count;
};

const char *purpose_name(enum purpose purpose);

#endif
