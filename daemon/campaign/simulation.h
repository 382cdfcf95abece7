/* Whole campaigns with the built-in opponent in every place, to balance one. */
#ifndef DAEMON_CAMPAIGN_SIMULATION_H
#define DAEMON_CAMPAIGN_SIMULATION_H

#include "daemon/match/digest.h"
#include "parser/campaign/terms.h"

/* Start from zero. */
struct campaign_tally {
    int32_t campaigns;
    int32_t wins[SIDE_COUNT];
    int32_t comebacks; /* won by the side that lost the first battle */
    struct battle_tally {
        int32_t played;
        int32_t wins[SIDE_COUNT];
        int32_t first_wins; /* of the side that moved first */
        int64_t lists;
        int64_t points; /* that those lists cost as it began */
    } battles[LIMIT_BATTLES];
};

/* Plays one more. One seed always gives the same run of campaigns. */
bool simulate_campaign(const struct campaign_terms *terms, const struct digest *seed,
                       struct campaign_tally *tally, struct fault *fault);

#endif
