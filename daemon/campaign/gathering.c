#include "daemon/campaign/gathering.h"

#include "daemon/config/library.h"
#include "parser/orders/words/nameable.h"

const struct campaign *gather_files(struct arena *arena, struct source file,
                                    struct campaign_terms *terms,
                                    struct fault_list *faults)
{
    *terms = (struct campaign_terms){.revision = REVISION_CURRENT, .file = file};
    const struct campaign_file *const read = campaign_file_read(arena, file, faults);
    for (int32_t i = 0; read != NULL && i < read->campaign.battle_count; i++) {
        const struct campaign_battle *const battle = &read->campaign.battles[i];
        for (int32_t k = 0; k < battle->scenario_count; k++) {
            const char *const name = battle->scenarios[k];
            struct sources sources;
            struct fault fault;
            if (campaign_scenario_named(terms, name) != NULL) {
                continue;
            }
            if (library_load_battle(arena, file.name, name, &sources, &fault)) {
                *ARENA_PUSH(arena, terms->scenarios, terms->scenario_count) =
                    (struct campaign_scenario){name, sources.scenario,
                                               sources.rulebook};
                continue;
            }
            if (sources.scenario.text == NULL) {
                fault_set(&fault, "%s:%d: %s", file.name, battle->line, fault.message);
            }
            fault_list_add(faults, &fault);
        }
    }
    return read != NULL ? &read->campaign : NULL;
}

void gather_places(struct arena *arena, const struct campaign *campaign, int32_t each,
                   struct campaign_terms *terms)
{
    terms->places = NULL;
    terms->place_count = 0;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (int32_t i = 0; i < lesser(each, campaign->sides[side].place_count); i++) {
            *ARENA_PUSH(arena, terms->places, terms->place_count) =
                campaign->sides[side].places[i];
        }
    }
}

bool gather_army(struct arena *arena, const struct campaign *campaign,
                 const char *argument, struct campaign_terms *terms,
                 struct fault *fault)
{
    struct sources holder = {0};
    if (!library_add_army(arena, argument, &holder, fault)) {
        return false;
    }
    struct army army = holder.armies[0];
    campaign_find_place(arena, campaign, &army.seat);
    if (!campaign_has_place(terms, army.seat)) {
        return FAIL(fault, "%s: no place \"%s\" is in play", army.list.name, army.seat);
    }
    for (int32_t i = 0; i < terms->army_count; i++) {
        if (string_equals(terms->armies[i].seat, army.seat)) {
            return FAIL(fault, "%s: the place %s already has the army list %s",
                        army.list.name, army.seat, terms->armies[i].list.name);
        }
    }
    *ARENA_PUSH(arena, terms->armies, terms->army_count) = army;
    return true;
}

struct campaign_state *gather_state(struct arena *arena,
                                    const struct campaign_terms *terms,
                                    struct fault_list *faults)
{
    return campaign_check(arena, terms, name_objection, faults);
}
