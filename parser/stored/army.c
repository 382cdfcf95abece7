/* Reads units, from a scenario or from a seat's own army list. */
#include "parser/stored/scenario_draft.h"

#include <string.h>

#include "parser/text/quantity.h"
#include "parser/text/spelling.h"
#include "rules/base/limits.h"
#include "parser/stored/mission_terms.h"

enum { STANDARD_REP = 4, MOST_EXPERIENCE = 1000000 };

/* "3 tanks" and "1 rifle" name the types "tank" and "rifles". */
static int32_t type_named(const struct scenario_draft *draft, const char *name)
{
    int32_t type = draft_find(draft, REF_STAND_TYPE, name);
    if (type == NONE) {
        type =
            draft_find(draft, REF_STAND_TYPE, string_format(draft->arena, "%ss", name));
    }
    if (type == NONE && string_ends_with(name, "s")) {
        type = draft_find(draft, REF_STAND_TYPE,
                          arena_substring(draft->arena, name, strlen(name) - 1));
    }
    return type;
}

/* "5 rifles", "5 x rifles", or "rifles" for one. */
static bool read_group(struct scenario_draft *draft, const struct ini_section *section,
                       const char *item, int32_t *type, int64_t *count)
{
    const char *name = spelling_fold(draft->arena, item);
    int64_t decimal = DECIMAL_ONE;
    *type = type_named(draft, name);
    if (*type == NONE && decimal_scan(&name, &decimal)) {
        name += strspn(name, " ");
        name += string_starts_with(name, "x ") ? 2 : 0;
        *type = type_named(draft, name);
    }
    *count = decimal / DECIMAL_ONE;
    if (*name == '\0' || *name == '-' || *count < 1 || decimal % DECIMAL_ONE != 0) {
        return INI_FAIL(section, "stands", draft->fault,
                        "\"stands\": expected a count and a type, as in \"5 rifles\", "
                        "not \"" SHOWN "\"",
                        item);
    }
    return *type != NONE ||
           draft_unknown(draft, REF_STAND_TYPE, name, section, "stands");
}

static bool read_stands(struct scenario_draft *draft, struct ini_section *section,
                        struct unit_profile *unit)
{
    struct ini_list groups = {0};
    if (!ini_require(section, "stands", draft->fault) ||
        !ini_list(section, "stands", &groups, draft->fault)) {
        return false;
    }
    int32_t *types = NULL;
    for (int32_t i = 0; i < groups.count; i++) {
        int32_t type = NONE;
        int64_t count = 0;
        if (!read_group(draft, section, groups.items[i], &type, &count)) {
            if (!ini_go_on(section, "stands", draft->fault)) {
                return false;
            }
            continue;
        }
        if (unit->stand_count + count > LIMIT_UNIT_STANDS) {
            return INI_NOTE(section, "stands", draft->fault,
                            "more than the limit of %d stands in a unit",
                            LIMIT_UNIT_STANDS);
        }
        for (; count > 0; count--) {
            *ARENA_PUSH(draft->arena, types, unit->stand_count) = type;
        }
        unit->stand_types = types;
    }
    return groups.count > 0 || !ini_has(section, "stands") ||
           INI_NOTE(section, "stands", draft->fault, "\"stands\" has no value");
}

/* The keys that an army list may have, too. */
static bool read_troops(struct scenario_draft *draft, struct ini_section *section,
                        struct unit_profile *unit)
{
    struct fault *fault = draft->fault;
    int32_t skill = SKILL_TRAINED;
    int32_t motivation = MOTIVATION_CONFIDENT;
    int32_t role = ROLE_TROOPS;
    int32_t formation = FORMATION_LINE;
    const int32_t wider = revision_has(draft->revision, GATE_WIDER_REP) ? 1 : 0;
    *unit = (struct unit_profile){.name = section->name,
                                  .rep = STANDARD_REP,
                                  .garrison = NONE,
                                  .file = section->file,
                                  .line = section->line};
    const bool read =
        read_stands(draft, section, unit) &&
        ini_choice(section, "skill", skill_words, &skill, fault) &&
        ini_choice(section, "motivation", motivation_words, &motivation, fault) &&
        ini_number(section, "rep", 3 - wider, 5 + wider, &unit->rep, fault) &&
        ini_choice(section, "role", role_words, &role, fault) &&
        ini_choice(section, "formation", formation_words, &formation, fault) &&
        ini_flag(section, "hidden", &unit->hidden, fault) &&
        ini_flag(section, "reserve", &unit->reserve, fault);
    unit->skill = (enum skill)skill;
    unit->motivation = (enum motivation)motivation;
    unit->role = (enum role)role;
    unit->formation = (enum formation)formation;
    return read;
}

/* Either key puts the unit in reserve. */
static bool read_arrival(struct scenario_draft *draft, struct ini_section *section,
                         struct unit_profile *unit)
{
    if (!ini_number(section, "arrives", 1, draft->scenario->turns_each, &unit->arrives,
                    draft->fault) ||
        !edge_read(section, "entry", &unit->entry, draft->fault)) {
        return false;
    }
    if (unit->arrives == 0 && unit->entry == COMPASS_NONE) {
        return true;
    }
    if (!unit->reserve && ini_has(section, "reserve") &&
        !ini_doubts(section, "reserve")) {
        return INI_NOTE(section, "reserve", draft->fault,
                        "only a unit in reserve has \"arrives\" or \"entry\"");
    }
    unit->reserve = true;
    return true;
}

static bool read_placing(struct scenario_draft *draft, struct ini_section *section,
                         struct unit_profile *unit)
{
    struct fault *fault = draft->fault;
    if (!ini_place(section, "at", draft_table(draft), &unit->at, fault) ||
        !draft_reference(draft, section, "garrison", REF_TERRAIN, &unit->garrison) ||
        !ini_choices(section, "status", status_words, &unit->status, fault)) {
        return false;
    }
    /* A building that is at fault has no line. */
    if (unit->garrison != NONE && draft->terrain[unit->garrison].line == NONE) {
        unit->garrison = NONE;
    }
    unit->placed = (ini_has(section, "at") && !ini_doubts(section, "at")) ||
                   unit->garrison != NONE;
    if (unit->placed && unit->reserve) {
        unit->reserve = unit->placed = false;
        unit->garrison = NONE;
        return INI_NOTE(
            section, "reserve", fault,
            "a unit in reserve starts off the table, so it has no \"at\" or "
            "\"garrison\"");
    }
    if (unit->garrison == NONE) {
        return true;
    }
    const struct terrain *building = &draft->terrain[unit->garrison];
    if (building->kind != TERRAIN_BUILDING) {
        unit->placed = false;
        unit->garrison = NONE;
        return INI_NOTE(section, "garrison", fault, "\"%s\" is not a building",
                        building->name);
    }
    unit->at = shape_centre(building->outline);
    return !ini_has(section, "at") ||
           INI_NOTE(section, "at", fault, "give \"at\" or \"garrison\", but not both");
}

static bool add_unit(struct scenario_draft *draft, const struct ini_section *section,
                     struct unit_profile unit)
{
    struct scenario *scenario = draft->scenario;
    if (scenario->unit_count == LIMIT_UNITS) {
        return INI_FAIL(section, NULL, draft->fault, "more than the limit of %d units",
                        LIMIT_UNITS);
    }
    draft->stand_count += unit.stand_count;
    if (draft->stand_count > LIMIT_STANDS) {
        return INI_FAIL(section, "stands", draft->fault,
                        "more than the limit of %d stands in all", LIMIT_STANDS);
    }
    for (int32_t i = 0; i < unit.stand_count; i++) {
        scenario->has_leaders |=
            (draft->types[unit.stand_types[i]].traits & TRAIT_LEADER) != 0;
    }
    draft->unit_sections =
        arena_grow(draft->arena, draft->unit_sections, (size_t)scenario->unit_count,
                   sizeof(const struct ini_section *));
    draft->unit_sections[scenario->unit_count] = section;
    *ARENA_PUSH(draft->arena, draft->units, scenario->unit_count) = unit;
    scenario->units = draft->units;
    return true;
}

/* Players write their lists apart, so a name that a list shares with another seat is no
 * mistake. Each unit of that name takes its seat's in front. */
static void part_namesakes(struct scenario_draft *draft,
                           const struct source *const *lists)
{
    const int32_t count = draft->scenario->unit_count;
    struct name_table table = {.arena = draft->arena};
    int32_t *firsts = ARENA_ARRAY(draft->arena, int32_t, count);
    bool *is_shared = ARENA_ARRAY(draft->arena, bool, count);
    for (int32_t i = 0; i < count; i++) {
        const struct unit_profile *unit = &draft->units[i];
        const int32_t first =
            name_table_add(&table, string_bytes(name_key(draft->arena, unit->name)),
                           ref_to(REF_UNIT, i));
        firsts[i] = first == NONE ? i : first;
        is_shared[firsts[i]] |= lists[unit->seat] != NULL && *unit->name != '\0' &&
                                draft->units[firsts[i]].seat != unit->seat;
    }
    for (int32_t i = 0; i < count; i++) {
        struct unit_profile *unit = &draft->units[i];
        if (is_shared[firsts[i]]) {
            unit->short_name = unit->name;
            unit->namesakes = firsts[i];
            unit->name = string_format(draft->arena, "%s %s",
                                       draft->seats[unit->seat].name, unit->name);
        }
    }
}

static bool name_units(struct scenario_draft *draft, const struct source *const *lists)
{
    if (revision_has(draft->revision, GATE_SHARED_UNIT_NAMES)) {
        part_namesakes(draft, lists);
    }
    for (int32_t i = 0; i < draft->scenario->unit_count; i++) {
        if (!draft_name(draft, REF_UNIT, draft->units[i].name, draft->unit_sections[i],
                        NULL)) {
            return false;
        }
    }
    struct scenario *scenario = draft->scenario;
    for (int32_t i = 0; scenario->double_blind && i < scenario->unit_count; i++) {
        struct side *side = &scenario->sides[draft->seats[draft->units[i].seat].side];
        *ARENA_PUSH(draft->arena, side->units.items, side->units.count) = i;
    }
    return true;
}

static bool read_scenario_units(struct scenario_draft *draft, const struct ini *ini,
                                const struct source *const *lists)
{
    for (int32_t i = 0; i < ini->section_count; i++) {
        struct ini_section *section = &ini->sections[i];
        struct unit_profile unit;
        if (!string_equals(section->kind, "unit")) {
            continue;
        }
        if (!read_troops(draft, section, &unit) ||
            !read_arrival(draft, section, &unit) ||
            !read_placing(draft, section, &unit) ||
            !draft_reference(draft, section, "seat", REF_SEAT, &unit.seat) ||
            !ini_finish(section, draft->fault) ||
            !ini_require(section, "seat", draft->fault)) {
            return false;
        }
        const bool seated = ini_has(section, "seat") && !ini_doubts(section, "seat");
        if (seated && !lists[unit.seat] && !add_unit(draft, section, unit)) {
            return false;
        }
    }
    return true;
}

bool experience_read(struct scenario_draft *draft, struct ini_section *section,
                     int32_t seat)
{
    return ini_number(section, "experience", 0, MOST_EXPERIENCE,
                      &draft->seats[seat].experience, draft->fault);
}

static bool read_listed_unit(struct scenario_draft *draft, struct ini_section *section,
                             int32_t seat)
{
    static const char *const hosts_keys[] = {"seat",   "at",      "garrison",
                                             "status", "arrives", "entry"};
    for (size_t i = 0; i < COUNT_OF(hosts_keys); i++) {
        if (ini_has(section, hosts_keys[i]) &&
            !INI_NOTE(section, hosts_keys[i], draft->fault,
                      "only a scenario may give a unit's \"%s\", not an army list",
                      hosts_keys[i])) {
            return false;
        }
    }
    struct unit_profile unit;
    if (!read_troops(draft, section, &unit) || !ini_finish(section, draft->fault)) {
        return false;
    }
    unit.seat = seat;
    return add_unit(draft, section, unit);
}

static bool read_list(struct scenario_draft *draft, struct source list, int32_t seat)
{
    static const char *const kinds[] = {"army", "unit", NULL};
    struct ini ini;
    struct ini_section *head = NULL;
    if (!draft_open(draft, list, kinds, &ini) ||
        !ini_single(&ini, "army", &head, draft->fault)) {
        return false;
    }
    draft->seats[seat].experience = 0;
    if (head &&
        !(experience_read(draft, head, seat) && ini_finish(head, draft->fault))) {
        return false;
    }
    const int32_t before = draft->scenario->unit_count;
    for (int32_t i = 0; i < ini.section_count; i++) {
        if (string_equals(ini.sections[i].kind, "unit") &&
            !read_listed_unit(draft, &ini.sections[i], seat)) {
            return false;
        }
    }
    return draft->scenario->unit_count > before ||
           FAIL(draft->fault, "%s:1: the army list has no [unit NAME] section",
                list.name);
}

bool armies_read(struct scenario_draft *draft, const struct ini *ini,
                 const struct sources *sources)
{
    const struct source *lists[LIMIT_SEATS] = {0};
    for (int32_t i = 0; i < sources->army_count; i++) {
        const struct army *army = &sources->armies[i];
        const int32_t seat = draft_find(draft, REF_SEAT, army->seat);
        if (seat == NONE) {
            const struct ini_section top = {.file = army->list.name, .line = 1};
            draft_unknown(draft, REF_SEAT, army->seat, &top, NULL);
        } else if (lists[seat]) {
            fault_set(draft->fault, "%s: the seat %s already has the army list %s",
                      army->list.name, army->seat, lists[seat]->name);
        } else {
            lists[seat] = &army->list;
            continue;
        }
        if (!draft_go_on(draft)) {
            return false;
        }
    }
    bool read = read_scenario_units(draft, ini, lists);
    for (int32_t seat = 0; read && seat < draft->scenario->seat_count; seat++) {
        read =
            !lists[seat] || read_list(draft, *lists[seat], seat) || draft_go_on(draft);
    }
    return read && name_units(draft, lists);
}
