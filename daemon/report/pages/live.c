#include "daemon/report/pages/live.h"

#include "daemon/report/pages/page.h"
#include "daemon/report/sections/advice.h"
#include "daemon/report/sections/odds.h"
#include "daemon/report/sections/story.h"
#include "parser/stored/canonical.h"

bool live_file(const struct wording *wording, const char *path, struct bytes *content,
               const char **type)
{
    static const struct {
        const char *path;
        const char *file;
        const char *type;
    } FILES[] = {{"/", "live.html", "text/html; charset=utf-8"},
                 {"/live.js", "live.js.in", "text/javascript; charset=utf-8"},
                 {"/live.css", "live.css.in", "text/css; charset=utf-8"}};
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        if (string_equals(path, FILES[i].path)) {
            const struct page page = {FILES[i].file, SAY(wording, "live.title"), NULL,
                                      NULL};
            *content = string_bytes(page_written(wording, &page));
            *type = FILES[i].type;
            return true;
        }
    }
    return false;
}

static json_t *sides_json(struct arena *arena, const struct view *view)
{
    const struct board *board = &view->game.board;
    json_t *sides = json_array();
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        json_array_append_new(
            sides, json_pack("{so so}", "name", side_json(arena, board, side), "score",
                             view_is_blind(view) ? json_null()
                                                 : json_integer(board->score[side])));
    }
    return sides;
}

/* The seats of the reader's side. */
static json_t *team_json(struct arena *arena, const struct view *view,
                         const struct report_facts *facts)
{
    const struct board *board = &view->game.board;
    json_t *team = json_array();
    for (int32_t seat = 0; seat < board->scenario->seat_count; seat++) {
        if (board->scenario->seats[seat].side == view->side) {
            json_array_append_new(
                team, json_pack("{so sb}", "seat", seat_json(arena, board, seat),
                                "ready", has_seat(facts->ready, seat)));
        }
    }
    return team;
}

/* What the page needs to cut the dice, and then to check them. */
static json_t *marks_json(struct arena *arena, const struct view *view,
                          const struct report_facts *facts)
{
    json_t *sides = json_object();
    for (int32_t i = 0; facts->salt != NULL && i < view->rolls.count; i++) {
        const struct roll *roll = &view->rolls.items[i];
        member_set(sides, string_format(arena, "%d", roll->number),
                   json_integer(roll->sides));
    }
    return json_pack("{ss ss ss ss? so ss? sb}", "key", facts->hashes.key.hex, "seal",
                     facts->hashes.seal.hex, "stamp", facts->hashes.stamp.hex, "salt",
                     facts->salt, "sides", sides, "sealed", facts->sealed, "toCut",
                     facts->is_to_cut);
}

json_t *live_table(const struct wording *wording, const struct view *view,
                   const struct report_facts *facts)
{
    struct arena *arena = wording->arena;
    const struct board *board = &view->game.board;
    const struct report_facts kept = facts_for(arena, view, facts);
    const struct offers offers =
        verbs_offered(arena, view, kept.superseded ? 0 : seats_commanded(view, &kept));
    json_t *table = turn_in_hand_json(wording, view, &kept, &offers, true);
    json_t *story = json_array();
    for (int32_t i = 0; i < view->events.count; i++) {
        json_array_append_new(story,
                              happening_json(wording, view, &view->events.items[i]));
    }
    member_set(table, "story", story);
    member_set(table, "title", words_json(arena, board->scenario->title));
    member_set(table, "sides", sides_json(arena, view));
    member_set(table, "mover", side_json(arena, board, board->to_move));
    member_set(table, "deadline", words_json(arena, kept.deadline));
    member_set(table, "ending", words_json(arena, story_ending(wording, view)));
    member_set(table, "marks", marks_json(arena, view, &kept));
    member_set(table, "quiet",
               words_json(arena, board->turn > 0 ? story_quiet(wording, view) : NULL));
    member_set(table, "team", team_json(arena, view, &kept));
    return table;
}

json_t *live_guide(const struct wording *wording, const struct view *view,
                   const struct report_facts *facts, const struct document *help)
{
    const struct report_draft draft = {wording, view, &view->game.board, facts,
                                       document_new(wording->arena)};
    section_briefing(&draft);
    if (help != NULL) {
        HEADING(&draft, "live.how-heading");
        PARAGRAPH(&draft, "live.how");
        document_append(draft.document, help);
    }
    return prose_json(draft.document);
}

static json_t *item_json(struct arena *arena, const struct item *item)
{
    return json_pack("{so so}", "text", words_json(arena, item->text), "note",
                     words_json(arena, item->note));
}

static const struct item *last_item(const struct document *document)
{
    const struct block *list = &document->blocks[document->block_count - 1];
    return &list->items[list->item_count - 1];
}

/* Each of the side's orders, as the receipt will tell it. */
static json_t *outlooks_json(const struct report_draft *draft, const struct turn *trial)
{
    struct arena *arena = draft->wording->arena;
    const struct order_list pending = draft->facts->pending;
    struct guide guide = guide_begin(arena, draft->view);
    json_t *outlooks = json_array();
    for (int32_t i = 0; i < pending.count; i++) {
        const struct order *order = &pending.items[i];
        const struct outlook *outlook = &trial->outlooks[i];
        section_order(draft, &guide, order, outlook);
        json_t *entry = item_json(arena, last_item(draft->document));
        member_set(
            entry, "line",
            words_json(arena, canonical_order(arena, draft->board->scenario, order)));
        member_set(entry, "seat", seat_json(arena, draft->board, order->seat));
        member_set(entry, "isOwn", json_boolean(draft_commands(draft, order->seat)));
        member_set(entry, "path", path_json(draft->board, outlook->path));
        member_set(entry, "rest", path_json(draft->board, outlook->rest));
        json_array_append_new(outlooks, entry);
    }
    return outlooks;
}

static json_t *unbidden_json(struct report_draft draft, const struct turn *trial)
{
    json_t *items = json_array();
    draft.document = document_new(draft.wording->arena);
    if (draft.board->phase == PHASE_BATTLE) {
        section_unbidden(&draft, trial);
    }
    for (int32_t i = 0; i < draft.document->block_count; i++) {
        const struct block *list = &draft.document->blocks[i];
        for (int32_t n = 0; n < list->item_count; n++) {
            json_array_append_new(items,
                                  item_json(draft.wording->arena, &list->items[n]));
        }
    }
    return items;
}

/* The table as `ready` would leave it once all is placed, and what is where on it. */
static void add_preview(const struct wording *wording, const struct view *view,
                        struct order_list pending, json_t *plan)
{
    struct arena *arena = wording->arena;
    struct view placed = *view;
    placed.game = preview_placing(arena, view, pending);
    placed.events = (struct event_list){0};
    const struct board *board = &placed.game.board;
    const struct scene *scene =
        scene_of_page(wording, &placed, (struct page_wishes){true, true});
    const struct ref ends[] = {ref_to(REF_UNIT, board->unit_count),
                               ref_to(REF_MARKER, board->marker_count),
                               ref_to(REF_OBJECTIVE, board->objective_count),
                               ref_to(REF_TERRAIN, view->game.board.terrain_count)};
    json_t *places = json_object();
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        for (struct ref ref = ref_to(ends[i].kind, 0); ref.index < ends[i].index;
             ref.index++) {
            json_t *place = json_object();
            subject_add_place(board, ref, place);
            member_set(places, subject_id(arena, ref), place);
        }
    }
    member_set(plan, "picture", picture_json(wording, board, scene));
    member_set(plan, "places", places);
}

static bool places_anything(const struct board *board, struct order_list orders)
{
    bool places = board->phase == PHASE_SET_UP;
    for (int32_t i = 0; i < orders.count; i++) {
        places |= order_slot(orders.items[i].kind) == SLOT_PLACING;
    }
    return places;
}

/* What each typed line was taken for: [its number, an order's exact text or null]. */
static json_t *readings_json(struct arena *arena, const struct board *board,
                             struct order_lines lines)
{
    json_t *readings = json_array();
    for (int32_t i = 0; i < lines.count; i++) {
        const struct order_line *line = &lines.items[i];
        const char *reading =
            line->kind == LINE_ORDER
                ? canonical_order(arena, board->scenario, &line->order)
                : NULL;
        json_array_append_new(
            readings, json_pack("[io]", line->number, words_json(arena, reading)));
    }
    return readings;
}

static json_t *resigns_json(struct order_lines lines)
{
    json_t *numbers = json_array();
    for (int32_t i = 0; i < lines.count; i++) {
        const struct order_line *line = &lines.items[i];
        if (line->kind == LINE_RESIGN || line->kind == LINE_RESIGN_CONFIRMED) {
            json_array_append_new(numbers, json_integer(line->number));
        }
    }
    return numbers;
}

/* To `odds`, `see`, `help` and `standings`. */
static json_t *answers_json(struct report_draft draft, const struct receipt *receipt,
                            const struct document *help)
{
    draft.document = document_new(draft.wording->arena);
    for (int32_t i = 0; i < receipt->odds_count; i++) {
        section_odds(&draft, &receipt->odds[i]);
    }
    for (int32_t i = 0; i < receipt->lookout_count; i++) {
        section_lookout(&draft, &receipt->lookouts[i], NULL);
    }
    if (help != NULL) {
        document_append(draft.document, help);
    }
    return prose_json(draft.document);
}

/* Gives the pending orders with the spare works after them. */
static struct order_list add_spare(const struct report_draft *draft, json_t *plan)
{
    struct arena *arena = draft->wording->arena;
    const struct order_list pending = draft->facts->pending;
    const struct order_list spare = spare_works(arena, draft->view, pending);
    json_t *lines = json_array();
    for (int32_t i = 0; i < spare.count; i++) {
        json_array_append_new(
            lines, words_json(arena, canonical_order(arena, draft->board->scenario,
                                                     &spare.items[i])));
    }
    member_set(plan, "spare", lines);
    return orders_joined(arena, pending, spare);
}

json_t *live_plan(const struct wording *wording, const struct view *view,
                  const struct report_facts *facts, const struct receipt *receipt,
                  struct plan_wishes wishes)
{
    struct arena *arena = wording->arena;
    const struct board *board = &view->game.board;
    json_t *plan =
        json_pack("{so s[] s[]}", "errors", receipt_errors_json(wording, view, receipt),
                  "outlooks", "unbidden");
    member_set(plan, "readings", readings_json(arena, board, receipt->lines));
    const struct report_draft draft = {wording, view, board, facts,
                                       document_new(arena)};
    member_set(plan, "resigns", resigns_json(receipt->lines));
    member_set(plan, "answers", answers_json(draft, receipt, wishes.help));
    if (board->to_move == view->side) {
        const struct turn trial = orders_try(arena, view, facts->pending);
        member_set(plan, "outlooks", outlooks_json(&draft, &trial));
        member_set(plan, "unbidden", unbidden_json(draft, &trial));
        if (places_anything(board, facts->pending)) {
            add_preview(wording, view,
                        wishes.keeps_spare_works ? add_spare(&draft, plan)
                                                 : facts->pending,
                        plan);
        }
    }
    struct ref subject;
    if (wishes.piece != NULL && subject_named(board, wishes.piece, &subject)) {
        member_set(
            plan, "prospect",
            prospect_json(wording, view, facts, subject, pad_verb_named(wishes.verb)));
    }
    return plan;
}
