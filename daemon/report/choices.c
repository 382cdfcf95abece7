#include "daemon/report/choices.h"

#include "daemon/report/draft.h"
#include "daemon/report/examples.h"
#include "parser/canonical.h"

/* An order's word, and so no template. */
#define READY "ready"

static const char *say_decision(const struct voice *voice, const struct board *board,
                                const char *key, const struct decision *decision)
{
    return SAY(voice, key, "subject", say_name(voice, board, decision->subject),
               "count", say_number(voice, decision->count), "limit",
               say_length(voice, board, decision->limit), "at",
               say_place(voice, board, decision->at));
}

struct choice choice_of(const struct voice *voice, const struct board *board,
                        const struct decision *decision)
{
    const char *key = key_of(voice, "decision", decision_name(decision->kind));
    return (struct choice){
        .question = say_decision(voice, board, key, decision),
        .line = canonical_order(voice->arena, board->scenario, &decision->example),
        .fallback = say_decision(voice, board, key_of(voice, key, "default"), decision),
    };
}

/* Decisions that ask the same thing, one after another, share an item. */
static void add_decisions(const struct draft *draft, struct decision_list decisions)
{
    struct item *item = NULL;
    struct text lines = {0};
    for (int32_t i = 0; i < decisions.count; i++) {
        const struct choice choice =
            choice_of(draft->voice, draft->board, &decisions.items[i]);
        const char *note = WORDS(draft, "choices.default", "default", choice.fallback);
        if (item == NULL || !string_equals(item->text, choice.question) ||
            !string_equals(item->note, note)) {
            item = document_item(draft->document, choice.question);
            item->note = note;
            lines = text_new(draft->voice->arena);
        }
        text_addf(&lines, "%s\n", choice.line);
        item->lines = lines.data;
    }
}

struct decision_list decisions_of_seats(struct arena *arena, const struct view *view,
                                        uint32_t seats)
{
    struct decision_list all = {0};
    struct view seated = *view;
    for (seated.seat = 0; seated.seat < view->game.board.scenario->seat_count;
         seated.seat++) {
        if (!has_seat(seats, seated.seat)) {
            continue;
        }
        const struct decision_list due = decisions_due(arena, &seated);
        for (int32_t i = 0; i < due.count; i++) {
            *ARENA_PUSH(arena, all.items, all.count) = due.items[i];
        }
    }
    return all;
}

static void add_examples(const struct draft *draft)
{
    struct arena *arena = draft->voice->arena;
    const char *examples = examples_for(arena, draft->view);
    if (draft->board->to_move != draft->view->side) {
        PARAGRAPH(draft, *examples != '\0' ? "choices.later" : "choices.later-ready");
    } else {
        PARAGRAPH(draft, *examples != '\0' ? "choices.examples" : "choices.ready");
    }
    document_add(draft->document, BLOCK_LINES,
                 string_format(arena, "%s" READY, examples));
}

void section_choices(const struct draft *draft)
{
    const struct decision_list decisions = decisions_of_seats(
        draft->voice->arena, draft->view, seats_commanded(draft->view, draft->facts));
    if (decisions.count > 0) {
        PARAGRAPH(draft, "choices.due", "count", draft_number(draft, decisions.count));
        add_decisions(draft, decisions);
    }
    add_examples(draft);
}
