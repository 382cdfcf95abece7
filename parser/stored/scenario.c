#include "parser/stored/scenario.h"

#include "parser/stored/mission_terms.h"
#include "parser/stored/scenario_draft.h"
#include "rules/base/limits.h"

static bool read_sight(struct ini_section *head, struct scenario *scenario,
                       struct fault *fault)
{
    static const char *const words[] = {"open", "double-blind", NULL};
    int32_t choice = 0;
    const bool read = ini_choice(head, "sight", words, &choice, fault);
    scenario->double_blind = choice == 1;
    return read;
}

static bool read_head(struct scenario_draft *draft, struct ini_section *head)
{
    struct scenario *scenario = draft->scenario;
    struct fault *fault = draft->fault;
    const char *rulebook = NULL; /* whoever gathered the sources has followed it */
    ini_paragraphs(head, "briefing", &scenario->briefing);
    return ini_text(head, "title", &scenario->title, fault) &&
           ini_text(head, "rulebook", &rulebook, fault) &&
           draft_measure(draft, head, &scenario->measure) &&
           ini_require(head, "table", fault) &&
           ini_size(head, "table", measure_length(scenario->measure), &scenario->size,
                    fault) &&
           ini_require(head, "turns-each", fault) &&
           ini_number(head, "turns-each", 1, LIMIT_TURNS / SIDE_COUNT,
                      &scenario->turns_each, fault) &&
           ini_flag(head, "priced", &scenario->is_priced, fault) &&
           read_sight(head, scenario, fault);
}

static bool read_seats(struct scenario_draft *draft, struct ini_section *section,
                       int32_t side)
{
    struct scenario *scenario = draft->scenario;
    struct ini_list names = {&section->name, 1};
    if (!ini_list(section, "seats", &names, draft->fault)) {
        return false;
    }
    if (names.count == 0 || ini_doubts(section, "seats") ||
        scenario->seat_count + names.count > LIMIT_SEATS) {
        draft->doubted_names |= KIND_BIT(REF_SEAT);
    }
    if (names.count == 0) {
        return INI_NOTE(section, "seats", draft->fault, "\"seats\" has no value");
    }
    if (scenario->seat_count + names.count > LIMIT_SEATS) {
        return INI_NOTE(section, "seats", draft->fault,
                        "more than the limit of %d seats", LIMIT_SEATS);
    }
    scenario->sides[side].first_seat = scenario->seat_count;
    scenario->sides[side].seat_count = names.count;
    for (int32_t i = 0; i < names.count; i++) {
        if (!draft_name(draft, REF_SEAT, names.items[i], section, "seats")) {
            return false;
        }
        *ARENA_PUSH(draft->arena, draft->seats, scenario->seat_count) =
            (struct seat){.name = names.items[i], .side = side};
    }
    scenario->seats = draft->seats;
    return true;
}

static bool read_side(struct scenario_draft *draft, struct ini_section *section)
{
    const int32_t index = draft->name_counts[REF_SIDE];
    if (index == SIDE_COUNT) {
        draft->doubted_names |= KIND_BIT(REF_SIDE) | KIND_BIT(REF_SEAT);
        return INI_FAIL(
            section, NULL, draft->fault,
            "a battle has two sides, and this is a third; for more players, "
            "give a side more \"seats\"");
    }
    struct side *side = &draft->scenario->sides[index];
    if (!draft_name(draft, REF_SIDE, section->name, section, NULL) ||
        !edge_read(section, "edge", &side->edge, draft->fault)) {
        return false;
    }
    side->name = section->name;
    const struct side *first = &draft->scenario->sides[0];
    if (side != first && side->edge != COMPASS_NONE && side->edge == first->edge &&
        !INI_NOTE(section, "edge", draft->fault,
                  "the %s edge already belongs to side %s", compass_name(side->edge),
                  first->name)) {
        return false;
    }
    return read_seats(draft, section, index) &&
           mission_side_read(section, draft->scenario, index, draft->fault);
}

static bool read_seat(struct scenario_draft *draft, struct ini_section *section)
{
    const int32_t seat = draft_find(draft, REF_SEAT, section->name);
    if (seat == NONE) {
        return draft_unknown(draft, REF_SEAT, section->name, section, NULL);
    }
    const struct ini_section **described = &draft->namers[REF_SEAT][seat];
    if (string_equals((*described)->kind, "seat")) {
        return INI_FAIL(section, NULL, draft->fault,
                        "[seat %s] was already given on line %d", section->name,
                        (*described)->line);
    }
    *described = section;
    return experience_read(draft, section, seat);
}

static bool read_sides(struct scenario_draft *draft, const struct ini *ini,
                       struct ini_section *head)
{
    if (!draft_each(draft, ini, "side", read_side)) {
        return false;
    }
    if (draft->name_counts[REF_SIDE] < SIDE_COUNT) {
        draft->doubted_names |= KIND_BIT(REF_SIDE) | KIND_BIT(REF_SEAT);
        return draft_reference(draft, head, "first", REF_SIDE,
                               &draft->scenario->first) &&
               (draft->stray_count > 0 ||
                INI_NOTE(head, NULL, draft->fault,
                         "a battle needs two [side NAME] sections, but this has %d",
                         draft->name_counts[REF_SIDE]));
    }
    return draft_each(draft, ini, "seat", read_seat) &&
           draft_reference(draft, head, "first", REF_SIDE, &draft->scenario->first);
}

static bool open_scenario(struct scenario_draft *draft, struct source source,
                          struct ini *ini, struct ini_section **head)
{
    static const char *const kinds[] = {
        "scenario", "side",    "seat",  "terrain", "objective", "area",   "unit",
        "stand",    "numbers", "chart", "victory", "ground",    "prices", NULL};
    struct fault *fault = draft->fault;
    return draft_open(draft, source, kinds, ini) &&
           ini_single(ini, "scenario", head, fault) &&
           (*head || FAIL(fault, "%s:1: there is no [scenario] section", source.name));
}

bool scenario_open(struct arena *arena, struct source source, struct ini *ini,
                   struct ini_section **head, struct fault *fault)
{
    struct scenario_draft draft = {.arena = arena,
                                   .fault = fault,
                                   .faults = fault_list_new(arena),
                                   .revision = REVISION_CURRENT};
    if (open_scenario(&draft, source, ini, head) &&
        (ini_has(*head, "rulebook") ||
         (!(*head)->garbled && (*head)->unread_count == 0))) {
        (*head)->faults = NULL;
        return true;
    }
    return draft.faults->count > 0 && FAIL(fault, "%s", draft.faults->items[0].message);
}

const struct scenario *scenario_read(struct arena *arena, const struct sources *sources,
                                     struct fault *fault)
{
    return scenario_read_new(arena, sources, NULL, fault);
}

/* False if the reading had to stop, with a fault that may not be listed yet. */
static bool read_all(struct scenario_draft *draft, const struct sources *sources)
{
    struct fault *fault = draft->fault;
    if (!revision_is_known(sources->revision)) {
        return FAIL(
            fault,
            "the game is of revision %d, and this fieldpost knows those up to %d",
            sources->revision, REVISION_CURRENT);
    }
    struct scenario *scenario = draft->scenario =
        ARENA_NEW(draft->arena, struct scenario);
    /* Where the file fails to give a size or a length of game, none is too great. */
    *scenario = (struct scenario){
        .revision = sources->revision,
        .title = "Untitled",
        .briefing = "",
        .size = {LIMIT_TABLE_INCHES * INCH, LIMIT_TABLE_INCHES * INCH},
        .turns_each = LIMIT_TURNS / SIDE_COUNT,
        .first = NONE};
    struct ini ini;
    return open_scenario(draft, sources->scenario, &ini, &draft->head) &&
           read_head(draft, draft->head) && rulebook_read(draft, sources->rulebook) &&
           rulebook_amend(draft, &ini, scenario->measure) &&
           mission_terms_read(draft->head, scenario, fault) &&
           read_sides(draft, &ini, draft->head) && ini_finish(draft->head, fault) &&
           terrain_read(draft, &ini) && mission_areas_read(&ini, scenario, fault) &&
           armies_read(draft, &ini, sources) && victory_read(draft, &ini) &&
           mission_terms_check(draft);
}

static struct scenario_draft draft_new(struct arena *arena,
                                       const struct sources *sources, name_vetter *vet,
                                       struct fault_list *faults)
{
    return (struct scenario_draft){.arena = arena,
                                   .fault = ARENA_NEW(arena, struct fault),
                                   .faults = faults,
                                   .revision = sources->revision,
                                   .vet = vet,
                                   .names = {.arena = arena}};
}

const struct scenario *scenario_read_new(struct arena *arena,
                                         const struct sources *sources,
                                         name_vetter *vet, struct fault *fault)
{
    struct fault_list *faults = fault_list_new(arena);
    struct scenario_draft draft = draft_new(arena, sources, vet, faults);
    if (!read_all(&draft, sources)) {
        draft_go_on(&draft);
    }
    if (faults->count > 0) {
        fault_set(fault, "%s", faults->items[0].message);
        return NULL;
    }
    return draft.scenario;
}

const struct scenario *scenario_check(struct arena *arena,
                                      const struct sources *sources, name_vetter *vet,
                                      struct fault_list *faults)
{
    struct scenario_draft draft = draft_new(arena, sources, vet, faults);
    if (!read_all(&draft, sources) || !placings_check(&draft) ||
        (faults->count == 0 &&
         !mission_viable(arena, draft.scenario, sources->scenario.name, draft.fault))) {
        draft_go_on(&draft);
    }
    return faults->count == 0 ? draft.scenario : NULL;
}

int32_t scenario_seat_named(struct arena *arena, const struct scenario *scenario,
                            const char *name)
{
    const char *key = name_key(arena, name);
    for (int32_t seat = 0; seat < scenario->seat_count; seat++) {
        if (string_equals(key, name_key(arena, scenario->seats[seat].name))) {
            return seat;
        }
    }
    return NONE;
}
