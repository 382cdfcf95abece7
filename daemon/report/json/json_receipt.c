/* A receipt as JSON. docs/api.md lists the members. */
#include "daemon/report/json/json.h"
#include "daemon/wording/writers.h"

json_t *receipt_errors_json(const struct wording *wording, const struct view *view,
                            const struct receipt *receipt)
{
    struct arena *arena = wording->arena;
    int32_t count = 0;
    const struct worded_error *errors = receipt_errors(wording, view, receipt, &count);
    json_t *list = json_array();
    for (int32_t i = 0; i < count; i++) {
        const struct order_line *line = errors[i].line;
        json_array_append_new(list,
                              json_pack("{si so so so so}", "line", line->number,
                                        "text", words_json(arena, line->text), "cause",
                                        words_json(arena, errors[i].cause), "fix",
                                        words_json(arena, errors[i].fix), "suggestion",
                                        words_json(arena, line->kind == LINE_MISTAKE
                                                              ? line->mistake.suggestion
                                                              : NULL)));
    }
    return list;
}

static json_t *ignored_json(struct arena *arena, struct order_lines lines)
{
    json_t *list = json_array();
    for (int32_t i = 0; i < lines.count && json_array_size(list) < MOST_ERRORS_SHOWN;
         i++) {
        const struct order_line *line = &lines.items[i];
        if (line->kind == LINE_CHAT) {
            json_array_append_new(list,
                                  json_pack("{si so}", "line", line->number, "text",
                                            words_json(arena, line->text)));
        }
    }
    return list;
}

json_t *receipt_json(const struct wording *wording, const struct view *view,
                     const struct report_facts *facts, const struct receipt *receipt)
{
    static const char *const standings[] = {[STANDING_NOT_READY] = "not-ready",
                                            [STANDING_HELD_BACK] = "held-back",
                                            [STANDING_READY] = "ready",
                                            [STANDING_RESOLVED] = "resolved",
                                            [STANDING_NOT_TO_MOVE] = "not-to-move",
                                            [STANDING_SEALED] = "sealed",
                                            [STANDING_TO_CUT] = "to-cut"};
    struct arena *arena = wording->arena;
    json_t *notes = json_array();
    for (int32_t i = 0; i < receipt->note_count; i++) {
        json_array_append_new(notes, words_json(arena, receipt->notes[i]));
    }
    json_t *object = json_object();
    member_set(object, "ok", json_boolean(receipt_error_count(receipt) == 0));
    member_set(object, "turn", json_integer(view->game.board.turn + 1));
    member_set(object, "standing", json_string(standings[receipt->standing]));
    member_set(object, "ready",
               json_boolean(facts->ready >> (uint32_t)view->seat & 1U));
    member_set(object, "errors", receipt_errors_json(wording, view, receipt));
    member_set(object, "ignored", ignored_json(arena, receipt->lines));
    member_set(object, "notes", notes);
    member_set(object, "pending",
               pending_json(arena, &view->game.board, facts->pending));
    member_set(
        object, "text",
        words_json(arena, write_text(arena, receipt_document(wording, view, facts,
                                                             receipt, NULL))));
    return object;
}
