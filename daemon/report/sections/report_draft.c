#include "daemon/report/sections/report_draft.h"

struct report_draft draft_begin(const struct wording *wording, const struct view *view,
                                const struct report_facts *facts, const char *subtitle)
{
    const struct report_draft draft = {wording, view, &view->game.board, facts,
                                       document_new(wording->arena)};
    document_add(draft.document, BLOCK_TITLE, draft.board->scenario->title)->detail =
        subtitle;
    if (facts->preface != NULL) {
        document_append(draft.document, facts->preface);
    }
    return draft;
}

bool draft_commands(const struct report_draft *draft, int32_t seat)
{
    return has_seat(seats_commanded(draft->view, draft->facts), seat);
}

const char *draft_seats_awaited(const struct report_draft *draft)
{
    const struct side *side = &draft->board->scenario->sides[draft->view->side];
    const char *names[LIMIT_SEATS];
    int32_t count = 0;
    for (int32_t seat = side->first_seat; seat < side->first_seat + side->seat_count;
         seat++) {
        if (!draft_commands(draft, seat) && !has_seat(draft->facts->ready, seat)) {
            names[count++] = draft_seat(draft, seat);
        }
    }
    return say_list(draft->wording, names, count);
}

const char *draft_deadline(const struct report_draft *draft)
{
    const struct report_facts *facts = draft->facts;
    if (facts->paused) {
        return WORDS(draft, "deadline.paused");
    }
    if (facts->deadline == NULL) {
        return WORDS(draft, "deadline.none");
    }
    const bool is_set_up = draft->board->phase == PHASE_SET_UP;
    return WORDS(draft, is_set_up ? "deadline.set-up" : "deadline.battle", "deadline",
                 facts->deadline);
}

const char *draft_piece(const struct report_draft *draft, struct ref piece)
{
    const char *name = draft_name(draft, piece);
    if (piece.kind != REF_MARKER) {
        return name;
    }
    const struct ref unit = draft->view->game.secrets.markers[piece.index].unit;
    return unit.kind == REF_NOTHING ? name
                                    : WORDS(draft, "will.marker", "marker", name,
                                            "unit", draft_name(draft, unit));
}

bool draft_teaches(const struct report_draft *draft)
{
    enum { TURNS_TAUGHT = 2 };
    const int32_t side = draft->view->side;
    return draft->board->turns_taken[side == NONE ? 0 : side] < TURNS_TAUGHT;
}
