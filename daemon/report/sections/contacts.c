/* What a report of a double-blind game says of the enemy, and of not seeing it. */
#include "daemon/report/sections/report_draft.h"
#include "rules/combat/shelling.h"
#include "rules/model/unit.h"

enum { MOST_CONTACTS_NAMED = 6 };

void section_blind_rules(const struct report_draft *draft)
{
    const struct numbers *numbers = board_numbers(draft->board);
    ITEM(draft, draft->view->side == NONE ? "briefing.blind-public" : "briefing.blind");
    ITEM(draft, "briefing.spotting", "step",
         draft_length(draft, numbers->concealed_step), "dice",
         draft_number(draft, numbers->spotting_dice), "recce",
         draft_number(draft, numbers->recce_spotting_dice), "hiding",
         draft_length(draft, numbers->hiding_step));
    ITEM(draft, "briefing.contact", "range",
         draft_length(draft, numbers->contact_range));
}

bool draft_can_shell(const struct report_draft *draft)
{
    for (int32_t unit = 0; unit < draft->board->unit_count; unit++) {
        if (draft->board->units[unit].side == draft->view->side &&
            shelling_refusal(draft->board, unit).reason == REASON_NONE) {
            return true;
        }
    }
    return false;
}

static int32_t stands_seen_lost(const struct view *view)
{
    int32_t lost = 0;
    for (int32_t i = 0; i < view->events.count; i++) {
        const struct event *event = &view->events.items[i];
        const struct ref victim =
            event->kind == EVENT_SEEN_HIT ? event->unit : event->target;
        const bool is_harm =
            event->kind == EVENT_SEEN_HIT || event->kind == EVENT_FIRE ||
            event->kind == EVENT_DEFENSIVE_FIRE || event->kind == EVENT_STRIKE ||
            event->kind == EVENT_CAPTURE;
        if (is_harm && victim.kind == REF_UNIT &&
            view->game.board.units[victim.index].side != view->side) {
            lost += event->stands;
        }
    }
    return lost;
}

void section_contact_changes(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    const int32_t first = draft->facts->before->game.board.unit_count;
    const char *names[MOST_CONTACTS_NAMED];
    const int32_t count = board->phase == PHASE_OVER ? 0 : board->unit_count - first;
    for (int32_t i = 0; i < lesser(count, MOST_CONTACTS_NAMED); i++) {
        names[i] = draft_name(draft, unit_ref(first + i));
    }
    if (count > 0) {
        const bool are_few = count <= MOST_CONTACTS_NAMED;
        ITEM(draft, are_few ? "changes.contacts" : "changes.many-contacts", "count",
             draft_number(draft, count), "units",
             say_list(draft->wording, names, are_few ? count : 0))
            ->tone = TONE_WARNING;
    }
    int32_t lost = stands_seen_lost(draft->view);
    for (int32_t i = 0; i < draft->facts->earlier_count; i++) {
        lost += stands_seen_lost(&draft->facts->earlier[i].view);
    }
    /* A melee by the chart tells of men, and not of stands. */
    if (lost > 0 && !combat_of(board)->reads_chart) {
        ITEM(draft, "changes.seen-losses", "count", draft_number(draft, lost));
    }
}
