/* The few lines that open a report: what is different since the last one. */
#include "daemon/report/sections/report_draft.h"
#include "rules/model/unit.h"

/* Past this, a side's losses are counted and not named. */
enum { MOST_UNITS_NAMED = 6 };

static void add_losses(const struct report_draft *draft, int32_t side)
{
    const struct board *before = &draft->facts->before->game.board;
    const char *named[MOST_UNITS_NAMED];
    int32_t units = 0;
    int32_t stands = 0;
    for (int32_t unit = 0; unit < before->unit_count && unit < draft->board->unit_count;
         unit++) {
        const int32_t left = unit_stands_left(draft->board, unit);
        const int32_t lost = unit_stands_left(before, unit) - left;
        /* A unit that went out of sight has lost nothing. */
        if (before->units[unit].side != side || lost <= 0 ||
            draft->board->units[unit].stand_count == 0) {
            continue;
        }
        if (units < MOST_UNITS_NAMED) {
            named[units] = WORDS(draft, left > 0 ? "changes.unit" : "changes.unit-gone",
                                 "unit", draft_name(draft, unit_ref(unit)), "left",
                                 draft_number(draft, left));
        }
        units++;
        stands += lost;
    }
    if (units == 0) {
        return;
    }
    const bool is_ours = side == draft->view->side;
    ITEM(draft, is_ours ? "changes.our-losses" : "changes.their-losses", "count",
         draft_number(draft, stands), "units",
         units <= MOST_UNITS_NAMED
             ? say_list(draft->wording, named, units)
             : WORDS(draft, "changes.units", "count", draft_number(draft, units)))
        ->tone = is_ours ? TONE_BAD : TONE_PLAIN;
}

static void add_objectives(const struct report_draft *draft)
{
    const struct board *before = &draft->facts->before->game.board;
    const int32_t side = draft->view->side;
    for (int32_t i = 0;
         i < before->objective_count && i < draft->board->objective_count; i++) {
        const struct objective *objective = &draft->board->objectives[i];
        if (objective->holder == before->objectives[i].holder) {
            continue;
        }
        const char *key =
            objective->holder == side ? "changes.taken" : "changes.fallen";
        key = objective->holder == NONE ? "changes.unheld" : key;
        if (view_is_blind(draft->view) && objective->holder != other_side(side)) {
            if (objective->holder == NONE && before->objectives[i].holder != side) {
                continue;
            }
            key = objective->holder == side ? "changes.seems-taken"
                                            : "changes.seems-unheld";
        }
        ITEM(draft, key, "objective", objective->name);
    }
}

void section_changes(const struct report_draft *draft)
{
    if (draft->facts->before != NULL) {
        add_losses(draft, draft->view->side);
        if (draft->board->scenario->double_blind) {
            section_contact_changes(draft);
        } else {
            add_losses(draft, other_side(draft->view->side));
        }
        add_objectives(draft);
    }
}
