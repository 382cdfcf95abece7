#include "daemon/report/sections/advice.h"

#include "daemon/report/sections/text_map.h"
#include "rules/model/unit.h"

enum { LARGE_ARMY = 100, MOST_TARGETS_IN_REPORT = 5, SIGHT_MAP_WIDTH = 420 };

static const char *say_shot(const struct report_draft *draft,
                            const struct target *target)
{
    const struct numbers *numbers = board_numbers(draft->board);
    const char *needs = draft_number(draft, target->needs);
    if (target->needs == 0) {
        return NULL;
    }
    if (target->enemy.kind == REF_MARKER) {
        return WORDS(draft, target->needs > 12 ? "targets.unspottable" : "targets.spot",
                     "needs", needs);
    }
    if (target->is_too_tough) {
        return WORDS(draft, "targets.too-tough");
    }
    return target->needs > 6 ? WORDS(draft, "targets.hard", "needs",
                                     draft_number(draft, numbers->hit_past_six))
                             : WORDS(draft, "targets.hit", "needs", needs);
}

static const char *say_target(const struct report_draft *draft,
                              const struct target *target)
{
    const char *attack =
        combat_of(draft->board)->charges ? "targets.charge" : "targets.assault";
    return WORDS(draft, "targets.target", "target", draft_name(draft, target->enemy),
                 "range", say_figure(draft->wording, draft->board, target->range),
                 "how",
                 words_joined(draft->wording, say_shot(draft, target), ", ",
                              target->can_assault ? WORDS(draft, attack) : NULL));
}

static void add_unit(const struct report_draft *draft, int32_t unit,
                     const struct target_list *list, bool is_terse)
{
    const char *said = NULL;
    for (int32_t i = 0; i < lesser(list->count, MOST_TARGETS_IN_REPORT); i++) {
        said = words_joined(draft->wording, said, "; ",
                            say_target(draft, &list->items[i]));
    }
    const bool has_more =
        (list->is_partial && !is_terse) || list->count > MOST_TARGETS_IN_REPORT;
    ITEM(draft, has_more ? "targets.unit-and-more" : "targets.unit", "unit",
         draft_name(draft, unit_ref(unit)), "targets", said);
}

static bool is_large(const struct report_draft *draft)
{
    int32_t units = 0;
    for (int32_t i = 0; i < draft->board->unit_count; i++) {
        units += unit_on_table(draft->board, i) &&
                 draft_commands(draft, draft->board->units[i].profile->seat);
    }
    return units > LARGE_ARMY;
}

void section_targets(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    if (draft->view->seat == NONE || board->phase != PHASE_BATTLE) {
        return;
    }
    /* A large army's list is long. It is left out if it would be out of date before its
     * reader can give an order, and says only once that there may be more. */
    const bool is_terse = is_large(draft);
    if (is_terse && board->to_move != draft->view->side) {
        return;
    }
    const struct target_list *lists = targets_of_seats(
        draft->wording->arena, draft->view, seats_commanded(draft->view, draft->facts));
    bool any = false;
    bool is_partial = false;
    HEADING(draft, "targets.heading");
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (lists[unit].count > 0) {
            add_unit(draft, unit, &lists[unit], is_terse);
            any = true;
        }
        is_partial |= lists[unit].is_partial;
    }
    const char *guessed =
        view_is_blind(draft->view) ? WORDS(draft, "targets.guessed") : NULL;
    const char *key =
        words_joined(draft->wording, WORDS(draft, "targets.key"), " ", guessed);
    const char *none = is_partial ? NULL : WORDS(draft, "targets.none");
    const bool teaches = draft_teaches(draft);
    const char *more = is_partial ? WORDS(draft, "targets.partial")
                       : teaches  ? WORDS(draft, "targets.ask")
                                  : NULL;
    const char *note = words_joined(draft->wording,
                                    !any      ? none
                                    : teaches ? key
                                              : guessed,
                                    " ", more);
    if (note != NULL) {
        document_add(draft->document, BLOCK_SMALL_PRINT, note);
    }
}

void section_lookout(const struct report_draft *draft, const struct lookout *lookout,
                     const char *picture)
{
    const char *name = draft_name(draft, lookout->subject);
    if (lookout->refusal.reason != REASON_NONE) {
        HEADING(draft, "see.heading", "unit", name);
        PARAGRAPH(draft, "see.refused", "reason",
                  say_reason(draft->wording, draft->board, &lookout->refusal));
        return;
    }
    HEADING(draft, "see.heading-from", "unit", name, "place",
            draft_place(draft, lookout->at));
    for (int32_t i = 0; i < lookout->targets.count; i++) {
        document_item(draft->document, say_target(draft, &lookout->targets.items[i]));
    }
    if (lookout->targets.is_partial) {
        PARAGRAPH(draft, "see.partial");
    } else if (lookout->targets.count == 0) {
        PARAGRAPH(draft, "see.none");
    }
    if (lookout->ground.step == 0) {
        PARAGRAPH(draft, "see.no-map");
        return;
    }
    struct block *block = document_add(draft->document, BLOCK_PICTURE,
                                       WORDS(draft, "see.picture", "unit", name));
    block->detail = text_map_of_sight(draft->wording, draft->view, &lookout->ground);
    block->source = picture;
    block->width = SIGHT_MAP_WIDTH;
}

const char *say_itinerary(const struct report_draft *draft,
                          const struct itinerary *itinerary)
{
    const struct path turns = itinerary->turns;
    const char *way = NULL;
    const char *time = NULL;
    if (turns.count > LIMIT_WAYPOINTS) {
        way =
            WORDS(draft, "will.way-winding", "count", draft_number(draft, turns.count));
    } else if (turns.count > 0) {
        way = WORDS(draft, "will.way", "places",
                    say_places(draft->wording, draft->board, turns));
    }
    if (itinerary->turn_count > 1) {
        time = WORDS(draft, itinerary->is_least ? "will.takes-at-least" : "will.takes",
                     "distance", draft_length(draft, itinerary->length), "count",
                     draft_number(draft, itinerary->turn_count));
    }
    return words_joined(draft->wording, way, " ", time);
}
