/* From a finished battle to the lists that it leaves. Audits repeat this, so what it
 * makes of a battle never changes. */
#ifndef RULES_CAMPAIGN_CARRY_OVER_H
#define RULES_CAMPAIGN_CARRY_OVER_H

#include "rules/campaign/campaign.h"
#include "rules/model/game.h"

/* What a battle did to one unit. All zero if it was not there. */
struct unit_fortune {
    int32_t lost;
    int32_t *return_rolls; /* one for each stand lost, unless none can return */
    int32_t roll_count;
    int32_t returned;
    int32_t kills;
    int32_t earned;
    bool promoted;
    bool re_formed; /* for nothing, as its list had no troops left */
};

struct list_fortune {
    int32_t income;
    struct unit_fortune *units;
};

/* `turns` are the battle's, from its creation to its end, with no events in any taken
 * back. It began with the state's lists, and each seat has its place's name. The open
 * stream of `dice` is rolled for each lost stand, in the order of the lists. Gives one
 * fortune for each list. */
const struct list_fortune *carry_over(struct arena *arena, struct campaign_state *state,
                                      const struct resolution *turns,
                                      int32_t turn_count, const struct dice *dice);

#endif
