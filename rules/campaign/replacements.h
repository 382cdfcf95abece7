/* Buying stands for a list's empty berths, between battles. */
#ifndef RULES_CAMPAIGN_REPLACEMENTS_H
#define RULES_CAMPAIGN_REPLACEMENTS_H

#include "rules/campaign/campaign.h"

/* Of that stand of the unit, at its present quality. */
int32_t replacement_price(const struct campaign_state *state,
                          const struct carried_unit *unit, int32_t stand);

/* Of all its berths that are in that state. */
int32_t replacement_total(const struct campaign_state *state,
                          const struct carried_unit *unit, enum berth berth);

/* False, and nothing changes, unless the berth is empty and the list can pay. */
bool replacement_buy(const struct campaign_state *state, struct carried_list *list,
                     struct carried_unit *unit, int32_t stand);

/* Takes back all that was bought for the unit. */
void replacements_refund(const struct campaign_state *state, struct carried_list *list,
                         struct carried_unit *unit);

/* Spends what the list has, as the opponent does and as silence does. */
void replacements_choose(const struct campaign_state *state, struct carried_list *list);

#endif
