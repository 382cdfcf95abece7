/* Reads a scenario's own terms of victory. */
#include "parser/stored/scenario_draft.h"

#include <stdlib.h>
#include <string.h>

static const char SUDDEN_DEATH[] = "sudden-death";

static bool read_scoring(struct scenario_draft *draft, struct ini_section *section)
{
    static const char *const WORDS[] = {"at-end", "each-turn", NULL};
    struct mission_terms *terms = &draft->scenario->terms;
    int32_t each_turn = terms->scores_each_turn;
    if (!ini_choice(section, "scoring", WORDS, &each_turn, draft->fault)) {
        return false;
    }
    const bool changes = (each_turn == 1) != terms->scores_each_turn;
    terms->scores_each_turn = each_turn == 1;
    return !changes || terms->mission->counts_objectives ||
           INI_FAIL(section, "scoring", draft->fault,
                    "the mission %s has its own scoring, so take out \"scoring\"",
                    terms->mission->name);
}

/* One item of the list. `*side` is the last one named. */
static bool read_decider(struct scenario_draft *draft, struct ini_section *section,
                         const char *name, bool is_first, int32_t *side)
{
    const char *colon = strchr(name, ':');
    if (colon != NULL) {
        const char *owner = ini_item(draft->arena, name, (size_t)(colon - name));
        *side = draft_find(draft, REF_SIDE, owner);
        if (*side == NONE &&
            !draft_unknown(draft, REF_SIDE, owner, section, SUDDEN_DEATH) &&
            !draft_go_on(draft)) {
            return false;
        }
        name = ini_item(draft->arena, colon + 1, strlen(colon + 1));
    }
    if ((is_first && colon == NULL) || *name == '\0') {
        return INI_FAIL(section, SUDDEN_DEATH, draft->fault,
                        "\"%s\": expected a side and its objectives, as in "
                        "\"allies: Church, Mill\"",
                        SUDDEN_DEATH);
    }
    const int32_t objective = draft_find(draft, REF_OBJECTIVE, name);
    if (objective == NONE) {
        return draft_unknown(draft, REF_OBJECTIVE, name, section, SUDDEN_DEATH);
    }
    if (*side != NONE) {
        draft->objectives[objective].sudden_death[*side] = true;
    }
    return true;
}

/* "allies: Church, Mill, axis: Depot": a side's name begins its list. */
static bool read_sudden_death(struct scenario_draft *draft, struct ini_section *section)
{
    struct ini_list items = {0};
    if (!ini_list(section, SUDDEN_DEATH, &items, draft->fault)) {
        return false;
    }
    int32_t side = NONE;
    for (int32_t i = 0; i < items.count; i++) {
        if (!read_decider(draft, section, items.items[i], i == 0, &side) &&
            !draft_go_on(draft)) {
            return false;
        }
    }
    return true;
}

bool victory_read(struct scenario_draft *draft, const struct ini *ini)
{
    struct ini_section *section = NULL;
    return ini_single(ini, "victory", &section, draft->fault) &&
           (section == NULL ||
            ((read_scoring(draft, section) || draft_go_on(draft)) &&
             (read_sudden_death(draft, section) || draft_go_on(draft)) &&
             ini_percent(section, "break-point", 1, 100,
                         &draft->scenario->terms.break_point, draft->fault) &&
             ini_finish(section, draft->fault)));
}
