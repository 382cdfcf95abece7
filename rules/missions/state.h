/* What set-up, reserves and the missions keep from turn to turn. Plain values only: a
 * game is copied flat. */
#ifndef RULES_MISSIONS_STATE_H
#define RULES_MISSIONS_STATE_H

#include "rules/geometry.h"

/* Public. */
struct mission_state {
    int32_t set_up_step;
};

/* Public. */
struct unit_mission {
    int32_t treasures;
};

/* Known to the unit's side alone. All zero must mean "nothing said". */
struct unit_mission_secrets {
    int32_t reserve_rank;
};

#endif
