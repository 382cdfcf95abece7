#include "rules/campaign/replacements.h"

#include "rules/model/price.h"

int32_t replacement_price(const struct campaign_state *state,
                          const struct carried_unit *unit, int32_t stand)
{
    const struct unit_profile profile = carried_profile(state->campaign, unit);
    return price_of_quality(
        state->prices, &profile,
        state->prices->rulebook.types[profile.stand_types[stand]].points);
}

int32_t replacement_total(const struct campaign_state *state,
                          const struct carried_unit *unit, enum berth berth)
{
    int32_t total = 0;
    for (int32_t i = 0; i < unit->listed->stand_count; i++) {
        total += unit->berths[i] == berth ? replacement_price(state, unit, i) : 0;
    }
    return total;
}

bool replacement_buy(const struct campaign_state *state, struct carried_list *list,
                     struct carried_unit *unit, int32_t stand)
{
    const int32_t price = replacement_price(state, unit, stand);
    if (unit->berths[stand] != BERTH_EMPTY || price > list->points) {
        return false;
    }
    list->points -= price;
    unit->berths[stand] = BERTH_BOUGHT;
    return true;
}

void replacements_refund(const struct campaign_state *state, struct carried_list *list,
                         struct carried_unit *unit)
{
    list->points += replacement_total(state, unit, BERTH_BOUGHT);
    for (int32_t i = 0; i < unit->listed->stand_count; i++) {
        if (unit->berths[i] == BERTH_BOUGHT) {
            unit->berths[i] = BERTH_EMPTY;
        }
    }
}

/* Units that are in the field come before those that must be raised, and within each
 * the dearest stand that can be paid for. */
static bool buy_the_best(const struct campaign_state *state, struct carried_list *list)
{
    struct carried_unit *best = NULL;
    int32_t best_stand = NONE;
    int64_t best_merit = -1;
    for (int32_t i = 0; i < list->unit_count; i++) {
        struct carried_unit *unit = &list->units[i];
        const int64_t precedence = carried_strength(unit) > 0 ? INT32_MAX : 0;
        for (int32_t stand = 0; stand < unit->listed->stand_count; stand++) {
            const int32_t price = replacement_price(state, unit, stand);
            if (unit->berths[stand] == BERTH_EMPTY && price <= list->points &&
                precedence + price > best_merit) {
                best = unit;
                best_stand = stand;
                best_merit = precedence + price;
            }
        }
    }
    return best != NULL && replacement_buy(state, list, best, best_stand);
}

void replacements_choose(const struct campaign_state *state, struct carried_list *list)
{
    while (buy_the_best(state, list)) {
    }
}
