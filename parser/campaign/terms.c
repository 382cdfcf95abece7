#include "parser/campaign/terms.h"

#include "parser/campaign/fitting.h"
#include "rules/model/price.h"

struct beginning {
    struct arena *arena;
    const struct campaign_terms *terms;
    const struct campaign_file *file;
    struct campaign_state *state;
    const bool *chosen[LIMIT_SEATS]; /* which of the file's units each list has */
    struct army full[LIMIT_SEATS];   /* each list, with every berth filled */
    struct fault_list *faults;
    struct fault fault;
};

#define REFUSE(beginning, ...)                                                         \
    (fault_set(&(beginning)->fault, __VA_ARGS__),                                      \
     (void)fault_list_add((beginning)->faults, &(beginning)->fault))

const struct campaign_scenario *
campaign_scenario_named(const struct campaign_terms *terms, const char *name)
{
    for (int32_t i = 0; i < terms->scenario_count; i++) {
        if (string_equals(terms->scenarios[i].name, name)) {
            return &terms->scenarios[i];
        }
    }
    return NULL;
}

static struct sources table_for(struct arena *arena, const struct campaign_terms *terms,
                                const struct campaign_state *state, int32_t index)
{
    const struct campaign_battle *battle = &state->campaign->battles[index];
    const struct campaign_scenario *chosen =
        campaign_scenario_named(terms, battle->scenarios[0]);
    for (int32_t i = 1;
         i < battle->scenario_count &&
         scenario_seats_offered(arena, chosen->scenario) < state->list_count;
         i++) {
        chosen = campaign_scenario_named(terms, battle->scenarios[i]);
    }
    return (struct sources){
        .revision = terms->revision,
        .scenario = fit_scenario(arena, chosen->scenario, state, battle->swaps_sides),
        .rulebook = chosen->rulebook};
}

struct sources campaign_sources(struct arena *arena, const struct campaign_terms *terms,
                                const struct campaign_state *state, int32_t battle)
{
    struct sources sources = table_for(arena, terms, state, battle);
    for (int32_t i = 0; i < state->list_count; i++) {
        const struct carried_list *list = &state->lists[i];
        *ARENA_PUSH(arena, sources.armies, sources.army_count) =
            (struct army){list->place,
                          {string_format(arena, "the list of %s", list->place),
                           fit_list(arena, state, list)}};
    }
    return sources;
}

bool campaign_has_place(const struct campaign_terms *terms, const char *place)
{
    bool found = false;
    for (int32_t i = 0; i < terms->place_count; i++) {
        found |= string_equals(terms->places[i], place);
    }
    return found;
}

static void seat_places(struct beginning *beginning)
{
    struct campaign_state *state = beginning->state;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const struct campaign_side *it = &state->campaign->sides[side];
        const int32_t before = state->list_count;
        for (int32_t i = 0; i < it->place_count; i++) {
            if (campaign_has_place(beginning->terms, it->places[i])) {
                state->lists[state->list_count++] =
                    (struct carried_list){.place = it->places[i], .side = side};
            }
        }
        if (state->list_count == before) {
            REFUSE(beginning, "no place of the side %s is in play", it->name);
        }
    }
}

/* One that could not be had has mostly been listed already, with the cause. */
static bool has_every_scenario(struct beginning *beginning)
{
    const struct campaign *campaign = beginning->state->campaign;
    bool has_all = true;
    for (int32_t i = 0; i < campaign->battle_count; i++) {
        const struct campaign_battle *battle = &campaign->battles[i];
        has_all &= battle->scenario_count > 0;
        for (int32_t k = 0; k < battle->scenario_count; k++) {
            has_all &=
                campaign_scenario_named(beginning->terms, battle->scenarios[k]) != NULL;
        }
    }
    if (!has_all && beginning->faults->count == 0) {
        REFUSE(beginning, "%s: one of its scenarios is missing",
               beginning->terms->file.name);
    }
    return has_all;
}

static bool is_for(const struct beginning *beginning, const struct campaign_unit *unit,
                   const struct carried_list *list)
{
    bool is = unit->places.count == 0;
    for (int32_t i = 0; i < unit->places.count; i++) {
        const char *name = unit->places.items[i];
        is |= campaign_find_place(beginning->arena, beginning->state->campaign,
                                  &name) != NONE
                  ? string_equals(name, list->place)
                  : campaign_find_side(beginning->arena, beginning->state->campaign,
                                       name) == list->side;
    }
    return is;
}

static void write_full_list(struct beginning *beginning, int32_t index)
{
    const struct campaign_file *file = beginning->file;
    const struct carried_list *list = &beginning->state->lists[index];
    const struct source *own = NULL;
    for (int32_t i = 0; i < beginning->terms->army_count; i++) {
        if (string_equals(beginning->terms->armies[i].seat, list->place)) {
            own = &beginning->terms->armies[i].list;
        }
    }
    bool *chosen = ARENA_ARRAY(beginning->arena, bool, file->unit_count);
    for (int32_t i = 0; i < file->unit_count; i++) {
        chosen[i] = is_for(beginning, &file->units[i], list) &&
                    (own == NULL || file->units[i].is_recruit);
    }
    const char *units = fit_units(beginning->arena, file, chosen);
    beginning->chosen[index] = chosen;
    beginning->full[index] = (struct army){list->place, {file->source.name, units}};
    if (own != NULL) {
        beginning->full[index].list = (struct source){
            own->name, string_format(beginning->arena, "%s\n%s", own->text, units)};
    } else if (*units == '\0') {
        REFUSE(beginning, "%s:1: no [unit NAME] section is for the place %s",
               file->source.name, list->place);
    }
}

static struct sources at_full_strength(struct beginning *beginning, int32_t battle)
{
    struct sources sources =
        table_for(beginning->arena, beginning->terms, beginning->state, battle);
    sources.armies = beginning->full;
    sources.army_count = beginning->state->list_count;
    return sources;
}

static void enlist(struct beginning *beginning, struct carried_list *list,
                   const struct unit_profile *listed)
{
    struct carried_unit *unit =
        ARENA_PUSH(beginning->arena, list->units, list->unit_count);
    *unit = (struct carried_unit){
        .name = profile_listed_name(listed),
        .listed = listed,
        .berths = ARENA_ARRAY(beginning->arena, enum berth, listed->stand_count)};
    if (listed->hidden || listed->reserve) {
        REFUSE(
            beginning,
            "%s:%d: a list goes from battle to battle, so it cannot have \"hidden\" or "
            "\"reserve\"",
            listed->file, listed->line);
    }
}

/* The file's units end the list, after any of the player's own. */
static void fill_berths(struct beginning *beginning, int32_t index)
{
    struct carried_list *list = &beginning->state->lists[index];
    int32_t section = beginning->file->unit_count - 1;
    int32_t cost = 0;
    bool has_troops = false;
    for (int32_t i = list->unit_count - 1; i >= 0; i--, section--) {
        const struct unit_profile *listed = list->units[i].listed;
        while (section >= 0 && !beginning->chosen[index][section]) {
            section--;
        }
        if (section >= 0 && beginning->file->units[section].is_recruit) {
            continue;
        }
        for (int32_t stand = 0; stand < listed->stand_count; stand++) {
            list->units[i].berths[stand] = BERTH_FILLED;
        }
        cost += profile_points(beginning->state->prices, listed);
        has_troops |= listed->role == ROLE_TROOPS;
    }
    const char *name = beginning->full[index].list.name;
    const int32_t limit = beginning->state->campaign->list_limit;
    if (!has_troops) {
        REFUSE(beginning, "%s:1: %s must begin with a unit whose role is troops", name,
               list->place);
    }
    if (limit > 0 && cost > limit) {
        REFUSE(beginning,
               "%s:1: the units of %s come to %d points, and the limit is %d", name,
               list->place, cost, limit);
    }
}

static void raise_lists(struct beginning *beginning)
{
    struct campaign_state *state = beginning->state;
    const struct scenario *prices = state->prices;
    for (int32_t i = 0; i < state->list_count; i++) {
        const int32_t seat =
            scenario_seat_named(beginning->arena, prices, state->lists[i].place);
        for (int32_t unit = 0; unit < prices->unit_count; unit++) {
            if (prices->units[unit].seat == seat) {
                enlist(beginning, &state->lists[i], &prices->units[unit]);
            }
        }
        fill_berths(beginning, i);
        if (prices->seats[seat].experience > 0) {
            REFUSE(beginning,
                   "%s: in a campaign experience is earned, so take out the key "
                   "experience",
                   beginning->full[i].list.name);
        }
    }
}

/* scenario_check plays the set-up only while its list is empty, so it gets its own. */
static void check_battle(struct beginning *beginning, struct sources sources,
                         name_vetter *vet)
{
    struct fault_list *faults = fault_list_new(beginning->arena);
    scenario_check(beginning->arena, &sources, vet, faults);
    for (int32_t i = 0; i < faults->count; i++) {
        REFUSE(beginning, "%s", faults->items[i].message);
    }
    beginning->faults->overflowed |= faults->overflowed;
}

/* `vet` is NULL for a campaign that has been checked before. */
static bool begin(struct beginning *beginning, name_vetter *vet)
{
    struct campaign_state *state = beginning->state;
    const int32_t checked = vet != NULL ? state->campaign->battle_count : 0;
    const int32_t known = beginning->faults->count;
    seat_places(beginning);
    for (int32_t i = 0; i < state->list_count; i++) {
        write_full_list(beginning, i);
    }
    if (beginning->faults->count > known || !has_every_scenario(beginning)) {
        return false;
    }
    for (int32_t i = 0; i < checked; i++) {
        check_battle(beginning, at_full_strength(beginning, i), vet);
    }
    if (beginning->faults->count > 0) {
        return false;
    }
    const struct sources first = at_full_strength(beginning, 0);
    state->prices = scenario_read(beginning->arena, &first, &beginning->fault);
    if (state->prices == NULL) {
        fault_list_add(beginning->faults, &beginning->fault);
        return false;
    }
    raise_lists(beginning);
    for (int32_t i = 0; i < checked && beginning->faults->count == 0; i++) {
        check_battle(beginning,
                     campaign_sources(beginning->arena, beginning->terms, state, i),
                     vet);
    }
    return beginning->faults->count == 0;
}

struct campaign_state *campaign_check(struct arena *arena,
                                      const struct campaign_terms *terms,
                                      name_vetter *vet, struct fault_list *faults)
{
    struct beginning beginning = {.arena = arena,
                                  .terms = terms,
                                  .file =
                                      campaign_file_read(arena, terms->file, faults),
                                  .state = ARENA_NEW(arena, struct campaign_state),
                                  .faults = faults};
    if (beginning.file == NULL) {
        return NULL;
    }
    beginning.state->campaign = &beginning.file->campaign;
    return begin(&beginning, vet) ? beginning.state : NULL;
}

struct campaign_state *campaign_begin(struct arena *arena,
                                      const struct campaign_terms *terms,
                                      struct fault_list *faults)
{
    return campaign_check(arena, terms, NULL, faults);
}
