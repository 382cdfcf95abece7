/* Who is winning, and whom the dice have favoured. */
#include "daemon/match/luck.h"
#include "daemon/report/sections/report_draft.h"
#include "rules/set_up/forces.h"
#include "daemon/wording/roster.h"

void section_objectives(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    if (board->objective_count > 0) {
        document_table(draft->document, CELLS(WORDS(draft, "column.objective"),
                                              WORDS(draft, "column.at"),
                                              WORDS(draft, "column.held-by")));
    }
    for (int32_t i = 0; i < board->objective_count; i++) {
        const struct objective *objective = &board->objectives[i];
        document_row(
            draft->document,
            CELLS(say_objective(draft->wording, board, i),
                  objective->placed ? draft_place(draft, objective->at) : "-",
                  objective->holder == NONE
                      ? WORDS(draft, view_is_blind(draft->view) ? "score.unknown"
                                                                : "word.nobody")
                      : draft_side(draft, objective->holder)));
    }
    for (int32_t i = 0; i < board->mission.heap_count; i++) {
        const struct treasure_heap *heap = &board->mission.heaps[i];
        ITEM(draft, "score.treasure", "count", draft_number(draft, heap->count),
             "place", draft_place(draft, heap->at));
    }
}

/* The board is first told with turn 1. */
bool draft_plays_on(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    return board->turn > 0
               ? board->mission.plays_on
               : board->scenario->plays_to_time && draft->facts->ends != NULL;
}

void section_score(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    HEADING(draft, "score.heading");
    document_table(draft->document,
                   CELLS(WORDS(draft, "column.side"), WORDS(draft, "column.score"),
                         WORDS(draft, "column.points-lost"),
                         WORDS(draft, "column.turns")));
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        document_row(
            draft->document,
            CELLS(draft_side(draft, side),
                  view_is_blind(draft->view) ? "?"
                                             : draft_number(draft, board->score[side]),
                  view_withholds(draft->view, side)
                      ? "?"
                      : draft_number(draft, side_points_lost(board, side)),
                  WORDS(draft,
                        draft_plays_on(draft) ? "score.turns-open" : "score.turns",
                        "taken", draft_number(draft, board->turns_taken[side]), "total",
                        draft_number(draft, board->scenario->turns_each))));
    }
    if (view_is_blind(draft->view)) {
        PARAGRAPH(draft,
                  draft->view->side == NONE ? "score.secret-public" : "score.secret");
    }
    section_objectives(draft);
    if (board->phase != PHASE_OVER) {
        section_endings(draft);
    }
    if (draft->facts->ends != NULL && board->phase != PHASE_OVER) {
        PARAGRAPH(draft, "score.ends", "time", draft->facts->ends);
    }
}

static bool is_worth_telling(const struct luck *luck)
{
    return luck->tests > 0 || luck_reading(luck) != LUCK_TOO_FEW;
}

static void add_luck(const struct report_draft *draft, int32_t side,
                     const struct luck *luck)
{
    if (!is_worth_telling(luck)) {
        return;
    }
    const char *reading = luck_reading_name(luck_reading(luck));
    ITEM(draft, luck->tests > 0 ? "luck.tests" : "luck.rolls", "side",
         draft_side(draft, side), "rolls", draft_number(draft, luck->rolls), "tests",
         draft_number(draft, luck->tests), "passed", draft_number(draft, luck->passed),
         "expected",
         string_format(draft->wording->arena, "%.1f", luck->passes_expected), "reading",
         say_word(draft->wording, "luck", reading));
}

static void add_luck_of(const struct report_draft *draft, const char *heading,
                        const struct luck luck[SIDE_COUNT])
{
    if (is_worth_telling(&luck[0]) || is_worth_telling(&luck[1])) {
        document_add(draft->document, BLOCK_SUBHEADING, heading);
        add_luck(draft, 0, &luck[0]);
        add_luck(draft, 1, &luck[1]);
    }
}

void section_luck(const struct report_draft *draft)
{
    const struct report_facts *facts = draft->facts;
    struct luck told[SIDE_COUNT] = {{0}};
    struct luck whole[SIDE_COUNT] = {{0}};
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        for (int32_t i = 0; i < facts->earlier_count; i++) {
            luck_add(&told[side], facts->earlier[i].view.rolls, side);
        }
        luck_add(&told[side], draft->view->rolls, side);
        for (int32_t turn = 0; turn < facts->history_count; turn++) {
            luck_add(&whole[side], facts->history[turn].rolls, side);
        }
    }
    add_luck_of(
        draft,
        WORDS(draft, facts->earlier_count > 0 ? "luck.these-turns" : "luck.this-turn",
              "first", draft_number(draft, draft->board->turn - facts->earlier_count),
              "turn", draft_number(draft, draft->board->turn)),
        told);
    add_luck_of(draft, WORDS(draft, "luck.whole-game"), whole);
}
