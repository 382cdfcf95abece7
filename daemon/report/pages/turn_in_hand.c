#include "daemon/report/pages/page.h"
#include "daemon/report/sections/choices.h"
#include "parser/stored/canonical.h"

static json_t *sent_json(struct arena *arena, const struct board *board,
                         struct order_list pending, uint32_t commanded)
{
    json_t *lines = json_array();
    for (int32_t i = 0; i < pending.count; i++) {
        const struct order *order = &pending.items[i];
        if ((commanded >> (uint32_t)order->seat & 1U) != 0) {
            json_array_append_new(
                lines,
                words_json(arena, canonical_order(arena, board->scenario, order)));
        }
    }
    return lines;
}

/* Each question once, however many subjects it has. */
static json_t *decisions_json(const struct wording *wording, const struct board *board,
                              struct decision_list decisions)
{
    json_t *questions = json_array();
    for (int32_t i = 0; i < decisions.count; i++) {
        if (i == 0 || decisions.items[i].kind != decisions.items[i - 1].kind) {
            const struct choice choice = choice_of(wording, board, &decisions.items[i]);
            json_array_append_new(questions,
                                  words_json(wording->arena, choice.question));
        }
    }
    return questions;
}

static const char *standing(const struct wording *wording, const struct view *view,
                            const struct report_facts *facts)
{
    if (facts->superseded) {
        return SAY(wording, "pad.superseded");
    }
    if (view->game.board.to_move != view->side) {
        return SAY(wording, "pad.waiting");
    }
    return facts->deadline == NULL
               ? NULL
               : SAY(wording, "pad.deadline", "deadline", facts->deadline);
}

json_t *turn_in_hand_json(const struct wording *wording, const struct view *view,
                          const struct report_facts *facts, const struct offers *offers,
                          bool has_legend)
{
    struct arena *arena = wording->arena;
    const struct board *board = &view->game.board;
    const bool is_to_move = takes_orders(view, facts);
    const struct scene *scene =
        scene_of_page(wording, view, (struct page_wishes){has_legend, is_to_move});
    json_t *data = json_pack(
        "{so so so so si si sb so}", "geometry", geometry_json(board, scene), "picture",
        picture_json(wording, board, scene), "game", words_json(arena, facts->game),
        "seat", seat_json(arena, board, view->seat), "side", view->side, "turn",
        board->turn, "toMove", is_to_move, "standing",
        words_json(arena, standing(wording, view, facts)));
    /* Two hosts may each have a game of one name. */
    member_set(data, "draft",
               json_sprintf("fieldpost %.16s %d", facts->commitment.hex, view->seat));
    member_set(data, "sent",
               sent_json(arena, board, facts->pending, seats_commanded(view, facts)));
    member_set(data, "verbs", verbs_json(wording, board, offers));
    member_set(data, "subjects", subjects_json(wording, view, facts, offers));
    member_set(data, "decisions", decisions_json(wording, board, offers->decisions));
    return data;
}
