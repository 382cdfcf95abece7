#include "daemon/report/pages/page.h"
#include "daemon/report/pages/pages.h"
#include "parser/text/opening_mark.h"
#include "rules/model/unit.h"

static json_t *mail_json(const struct wording *wording,
                         const struct report_facts *facts)
{
    if (facts->referee == NULL || facts->token == NULL) {
        return json_null();
    }
    const char *subject = string_format(wording->arena, "Re: " MAIL_MARK " [%s] %s",
                                        facts->token, facts->game);
    return json_pack("{so so}", "to", words_json(wording->arena, facts->referee),
                     "subject", words_json(wording->arena, subject));
}

const char *pad_page(const struct wording *wording, const struct view *view,
                     const struct report_facts *facts)
{
    struct arena *arena = wording->arena;
    const struct board *board = &view->game.board;
    const struct offers offers =
        verbs_offered(arena, view, seats_commanded(view, facts));
    /* The legend is under the map that comes in the same mail. */
    json_t *data = turn_in_hand_json(wording, view, facts, &offers, false);
    member_set(data, "mail", mail_json(wording, facts));
    pad_add_grounds(arena, view, &offers, data);
    const char *title =
        SAY(wording, board->to_move == view->side ? "pad.title" : "pad.title-waiting",
            "game", facts->game, "seat", board->scenario->seats[view->seat].name,
            "turn", say_number(wording, board->turn + 1));
    return page_written(wording, &(struct page){"pad.html", title, data, NULL});
}

/* Somewhat under what the plainest of each takes, drawn and listed. */
enum { LEAST_UNIT_BYTES = 200, LEAST_STAND_BYTES = 80, LEAST_TERRAIN_BYTES = 60 };

size_t pad_least_bytes(const struct view *view)
{
    const struct board *board = &view->game.board;
    size_t bytes = (size_t)board->terrain_count * LEAST_TERRAIN_BYTES;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (unit_on_table(board, unit)) {
            bytes += LEAST_UNIT_BYTES +
                     (size_t)unit_stands_left(board, unit) * LEAST_STAND_BYTES;
        }
    }
    return bytes;
}
