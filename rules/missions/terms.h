/* What a scenario says of its mission, set-up and reserves. */
#ifndef RULES_MISSIONS_TERMS_H
#define RULES_MISSIONS_TERMS_H

#include "rules/geometry.h"

enum mission { MISSION_BATTLE, MISSION_AMBUSH, MISSION_LAST_DAY };

struct mission_terms {
    enum mission mission;
};

struct side_terms {
    int32_t dummies;
    int32_t dummy_die; /* the sides of a die of further dummies, or 0 */
};

#endif
