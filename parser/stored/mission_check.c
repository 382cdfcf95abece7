/* Whether a scenario that reads well also suits its mission. */
#include "parser/stored/mission_terms.h"

#include "parser/stored/scenario_draft.h"
#include "rules/base/limits.h"
#include "rules/engine/viability.h"
#include "rules/model/price.h"
#include "rules/set_up/forces.h"

/* What each of a seat's units costs, where adding up its stands would not tell. */
static const char *bill_of(const struct scenario_draft *draft, int32_t seat)
{
    enum { MOST_BILLED = 10 };
    const struct scenario *scenario = draft->scenario;
    struct text bill = text_new(draft->arena);
    int32_t count = 0;
    for (int32_t i = 0; scenario->is_priced && i < scenario->unit_count; i++) {
        const struct unit_profile *unit = &scenario->units[i];
        if (unit->seat == seat && ++count <= MOST_BILLED) {
            text_addf(&bill, "%s%s %d",
                      count == 1 ? "; at the rulebook's prices for stands and quality "
                                   "they cost: "
                                 : ", ",
                      profile_listed_name(unit), profile_points(scenario, unit));
        }
    }
    text_add(&bill, count > MOST_BILLED ? " and so on" : "");
    return bill.data;
}

static bool check_priced(struct scenario_draft *draft)
{
    return !draft->scenario->is_priced || draft->has_prices || draft->doubts_rulebook ||
           draft->stray_count > 0 ||
           INI_NOTE(draft->head, "priced", draft->fault,
                    "neither the rulebook nor the scenario has a [prices] section");
}

static bool check_points(struct scenario_draft *draft)
{
    const struct scenario *scenario = draft->scenario;
    int32_t spent[LIMIT_SEATS] = {0};
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        spent[scenario->units[i].seat] += profile_points(scenario, &scenario->units[i]);
    }
    const int32_t limit = scenario->terms.points;
    for (int32_t i = scenario->unit_count - 1;
         limit > 0 && !ini_doubts(draft->head, "points") && i >= 0; i--) {
        const struct unit_profile *unit = &scenario->units[i];
        if (spent[unit->seat] > limit) {
            fault_set(draft->fault,
                      "%s:%d: the units of %s come to %d points, and the limit is %d%s",
                      unit->file, unit->line, scenario->seats[unit->seat].name,
                      spent[unit->seat], limit, bill_of(draft, unit->seat));
            spent[unit->seat] = 0;
            if (!draft_go_on(draft)) {
                return false;
            }
        }
    }
    return true;
}

/* Whether it is hidden, and so are half of its seat's units before it: of them all, or
 * of those that are not padding. */
static bool hides_past_half(const struct scenario *scenario,
                            const struct unit_profile *unit)
{
    if (!unit->hidden) {
        return false;
    }
    const int32_t limit = seat_padding_limit(scenario, unit->seat);
    int32_t spare = 0;
    int32_t spare_fighters = 0;
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        const struct unit_profile *other = &scenario->units[i];
        if (other->seat == unit->seat) {
            const int32_t vote = other->hidden && other <= unit ? -1 : 1;
            spare += vote;
            spare_fighters += profile_is_padding(scenario, other, limit) ? 0 : vote;
        }
    }
    return spare < 0 ||
           (spare_fighters < 0 && !profile_is_padding(scenario, unit, limit));
}

static bool may_hide_indoors(const struct scenario *scenario,
                             const struct unit_profile *unit)
{
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        if (&scenario->units[i] != unit &&
            scenario->units[i].garrison == unit->garrison) {
            return false;
        }
    }
    return revision_has(scenario->revision, GATE_MARKERS_INDOORS) &&
           profile_is_on_foot(scenario, unit);
}

static const char *unit_mistake(const struct scenario *scenario,
                                const struct unit_profile *unit)
{
    const struct mission *mission = scenario->terms.mission;
    const bool any_hides = revision_has(scenario->revision, GATE_ANY_UNIT_HIDES);
    if (unit->hidden && !any_hides && !profile_is_on_foot(scenario, unit)) {
        return "cannot be hidden, because only infantry on foot can";
    }
    if (unit->hidden && unit->garrison != NONE && !may_hide_indoors(scenario, unit)) {
        return "cannot be hidden in a building, unless it is infantry and alone there";
    }
    if (unit->reserve && (unit->hidden || unit->placed)) {
        return "cannot start both in reserve and on the table";
    }
    if (unit->placed && mission->edges != EDGES_GIVEN) {
        return "cannot have a place, because in this mission its player deploys it";
    }
    if (unit->formation == FORMATION_SQUARE &&
        !(scenario->rulebook.combat->reads_chart &&
          profile_is_on_foot(scenario, unit))) {
        return "cannot be in square, because only infantry under differential can";
    }
    if (any_hides && mission->has_defender) {
        if (unit->reserve) {
            return "cannot start in reserve, because the last day settles that at "
                   "set-up";
        }
        return hides_past_half(scenario, unit)
                   ? "cannot be hidden too, because on the last day a seat may have to "
                     "hold half its units in reserve, padding apart"
                   : NULL;
    }
    if ((unit->hidden || unit->reserve) && mission->has_defender) {
        return "cannot start hidden or in reserve, because the last day settles that "
               "at set-up";
    }
    return NULL;
}

static bool check_units(struct scenario_draft *draft)
{
    const struct scenario *scenario = draft->scenario;
    for (int32_t i = 0; i < scenario->unit_count && !draft->doubts_rulebook; i++) {
        const struct unit_profile *unit = &scenario->units[i];
        const char *mistake = unit_mistake(scenario, unit);
        if (mistake != NULL && !INI_NOTE(draft->namers[REF_UNIT][i], NULL, draft->fault,
                                         "%s %s", unit->name, mistake)) {
            return false;
        }
    }
    return true;
}

static bool check_objectives(struct scenario_draft *draft)
{
    const struct scenario *scenario = draft->scenario;
    const bool has_fortunes = scenario->terms.mission->has_fortunes;
    if (has_fortunes && scenario->objective_count != LAST_DAY_OBJECTIVES) {
        return draft->stray_count > 0 ||
               INI_NOTE(draft->head, NULL, draft->fault,
                        "the last day needs %d objectives, and this has %d",
                        LAST_DAY_OBJECTIVES, scenario->objective_count);
    }
    for (int32_t i = 0; i < scenario->objective_count; i++) {
        const struct ini_section *section = draft->namers[REF_OBJECTIVE][i];
        if (scenario->objectives[i].points != 1 && scenario->terms.mission->has_goal &&
            !INI_NOTE(
                section, NULL, draft->fault,
                "objectives do not score in an ambush, so take out the key points")) {
            return false;
        }
        if (!scenario->objectives[i].placed && !ini_doubts(section, "at") &&
            (!has_fortunes || i == LAST_DAY_FIXED_OBJECTIVE) &&
            !INI_NOTE(section, NULL, draft->fault,
                      "objective %s needs the key at, such as at = 24,30",
                      section->name)) {
            return false;
        }
    }
    return true;
}

static bool check_edges(struct scenario_draft *draft)
{
    for (int32_t i = 0; i < draft->name_counts[REF_SIDE]; i++) {
        const struct ini_section *section = draft->namers[REF_SIDE][i];
        if (draft->scenario->sides[i].edge == COMPASS_NONE &&
            !ini_doubts(section, "edge") &&
            !INI_NOTE(section, NULL, draft->fault,
                      "side %s needs the key edge, such as edge = south",
                      section->name)) {
            return false;
        }
    }
    return true;
}

/* Its defenders have sectors and delayed reserves, and its attackers no reserves. */
static bool check_road_terms(struct scenario_draft *draft)
{
    for (int32_t i = 0; i < draft->name_counts[REF_SIDE]; i++) {
        const struct side_terms *terms = &draft->scenario->sides[i].terms;
        const char *key = terms->convoy ? "convoy" : "late-roads";
        if ((terms->convoy || terms->late_roads) &&
            !INI_NOTE(draft->namers[REF_SIDE][i], key, draft->fault,
                      "nobody comes by road on the last day, so take out the key %s",
                      key)) {
            return false;
        }
    }
    return true;
}

static bool check_first(struct scenario_draft *draft)
{
    const struct scenario *scenario = draft->scenario;
    const struct mission *mission = scenario->terms.mission;
    if (mission->choose_first != NULL) {
        return scenario->first == NONE ||
               INI_NOTE(draft->head, NULL, draft->fault,
                        "on the last day experience decides who goes first, so take "
                        "out the key first");
    }
    if (scenario->first == NONE) {
        return ini_doubts(draft->head, "first") ||
               INI_NOTE(draft->head, NULL, draft->fault,
                        "[scenario] needs the key first, naming the side that %s",
                        mission->first_role);
    }
    const struct ini_section *first = draft->namers[REF_SIDE][scenario->first];
    return !mission->has_ambusher ||
           scenario->sides[scenario->first].terms.works[WORKS_BUNKER] > 0 ||
           ini_doubts(first, "bunkers") ||
           INI_NOTE(
               first, NULL, draft->fault,
               "the ambusher must place a bunker, so side %s needs bunkers = 1 or more",
               first->name);
}

bool mission_terms_check(struct scenario_draft *draft)
{
    const struct mission *mission = draft->scenario->terms.mission;
    return ini_doubts(draft->head, "mission") ||
           (check_first(draft) &&
            (mission->edges != EDGES_GIVEN || check_edges(draft)) &&
            (!mission->has_defender || check_road_terms(draft)) &&
            check_objectives(draft) && check_units(draft) && check_priced(draft) &&
            check_points(draft));
}

static bool refuse_flaw(struct flaw flaw, const char *file, struct fault *fault)
{
    /* What goes before and after the name of the thing at fault. */
    static const char *const WORDS[][2] = {
        [FLAW_CANNOT_START] = {"the game cannot start: ", ""},
        [FLAW_NO_ROOM_FOR_UNIT] = {"there is no room to deploy ", " in its area"},
        [FLAW_NO_ROOM_FOR_MARKERS] = {"there is no room for the markers of ",
                                      " in their area and far enough from the enemy"},
        [FLAW_NO_ROOM_FOR_OBJECTIVE] = {"there is no room for objective ",
                                        " in a marked area, outside its placer's "
                                        "deployment area and apart from the others"},
        [FLAW_NO_ROOM_FOR_BUNKER] = {"there is no open ground for the bunker of ", ""},
        [FLAW_NO_WAY_ON] = {"there is no room for ", " to come on at its edge"},
        [FLAW_NO_FORCES] = {"side ", " has no units, so it would lose at once"},
        [FLAW_NO_TROOPS] = {"side ", " has no troops unit, so it could never score"},
        [FLAW_GOAL_TOO_FAR] = {"no troops unit of ",
                               " could reach the ambusher's edge in the turns allowed"},
        [FLAW_OBJECTIVE_OUT_OF_REACH] =
            {"no stand could come near enough to objective ", " to hold it"},
    };

    return flaw.kind == FLAW_NONE ||
           FAIL(fault, "%s:%d: %s%s%s", flaw.file != NULL ? flaw.file : file, flaw.line,
                WORDS[flaw.kind][0], flaw.name, WORDS[flaw.kind][1]);
}

bool placings_check(struct scenario_draft *draft)
{
    struct scenario laid = *draft->scenario;
    if (draft->doubts_crossings || draft->doubts_rulebook ||
        draft_doubts(draft, REF_SIDE) || ini_doubts(draft->head, "measure")) {
        return true;
    }
    /* Only what was read whole is laid out, where the player does not deploy it. */
    struct unit_profile *units =
        ARENA_ARRAY(draft->arena, struct unit_profile, laid.unit_count);
    laid.units = units;
    laid.unit_count = 0;
    for (int32_t i = 0; i < draft->scenario->unit_count; i++) {
        const struct unit_profile *unit = &draft->scenario->units[i];
        if (unit->stand_count > 0) {
            units[laid.unit_count] = *unit;
            units[laid.unit_count++].placed &=
                laid.sides[laid.seats[unit->seat].side].edge != COMPASS_NONE &&
                laid.terms.mission->edges == EDGES_GIVEN;
        }
    }
    const struct flaw_list flaws = placing_flaws(draft->arena, &laid);
    for (int32_t i = 0; i < flaws.count; i++) {
        if (!refuse_flaw(flaws.items[i], draft->head->file, draft->fault) &&
            !draft_go_on(draft)) {
            return false;
        }
    }
    return true;
}

bool mission_viable(struct arena *arena, const struct scenario *scenario,
                    const char *file, struct fault *fault)
{
    return refuse_flaw(scenario_flaw(arena, scenario), file, fault);
}
