/* The order of a report's sections, and those too small for a file of their own. */
#include <string.h>

#include "daemon/report/sections/advice.h"
#include "daemon/report/sections/report_draft.h"
#include "daemon/report/sections/story.h"
#include "daemon/report/sections/text_map.h"
#include "daemon/wording/plain.h"
#include "rules/engine/zones.h"

/* One that leaves room for a hash on its line of a mail. */
enum { SHORT_LABEL = 9 };

struct report_facts facts_for(struct arena *arena, const struct view *view,
                              const struct report_facts *facts)
{
    struct report_facts kept = *facts;
    if (view->game.board.phase != PHASE_OVER) {
        kept.seed = NULL;
        kept.ledger = NULL;
        kept.history_count = 0;
    }
    if (view->seat != NONE) {
        return kept;
    }
    struct chat_line *chat = ARENA_ARRAY(arena, struct chat_line, facts->chat_count);
    kept.chat = chat;
    kept.chat_count = 0;
    for (int32_t i = 0; i < facts->chat_count; i++) {
        if (!facts->chat[i].is_private) {
            chat[kept.chat_count++] = facts->chat[i];
        }
    }
    kept.token = NULL;
    kept.link = NULL;
    kept.players = NULL;
    kept.pending = (struct order_list){0};
    kept.ready = 0;
    kept.delegated = 0;
    kept.earlier_count = 0;
    kept.before = NULL;
    kept.receipt = (struct enclosed_receipt){0};
    kept.lapsed = (struct questions){0};
    return kept;
}

static bool is_asked(const struct report_draft *draft)
{
    return takes_orders(draft->view, draft->facts);
}

static void add_result(const struct report_draft *draft)
{
    const struct board *board = draft->board;
    const bool has_won = board->winner != NONE && board->winner == draft->view->side;
    const char *key = board->winner == NONE ? "lead.no-winner" : "lead.they-won";
    document_callout(
        draft->document, has_won ? TONE_GOOD : TONE_PLAIN,
        WORDS(draft, has_won ? "lead.you-won" : key, "side",
              board->winner == NONE ? "" : draft_side(draft, board->winner)),
        story_ending(draft->wording, draft->view));
}

static void add_call_for_orders(const struct report_draft *draft, const char *turn)
{
    const struct report_facts *facts = draft->facts;
    const char *how = WORDS(draft, "lead.how");
    if (has_seat(facts->ready, draft->view->seat)) {
        document_callout(draft->document, TONE_GOOD,
                         WORDS(draft, "lead.ready", "turn", turn),
                         draft_deadline(draft));
        return;
    }
    const bool is_set_up = draft->board->phase == PHASE_SET_UP;
    const char *key = is_set_up ? "lead.set-up" : "lead.move";
    if (facts->deadline != NULL && !facts->paused) {
        key = is_set_up ? "lead.set-up-by" : "lead.move-by";
    } else if (facts->paused) {
        how = words_joined(draft->wording, how, " ", draft_deadline(draft));
    }
    document_callout(draft->document, TONE_ACT,
                     WORDS(draft, key, "turn", turn, "deadline", facts->deadline), how);
}

static void add_waiting(const struct report_draft *draft, const char *turn)
{
    const struct report_facts *facts = draft->facts;
    const char *when = NULL;
    if (facts->paused) {
        when = WORDS(draft, "deadline.paused");
    } else if (facts->deadline != NULL) {
        when = WORDS(draft, "lead.their-deadline", "deadline", facts->deadline);
    }
    const bool is_public = draft->view->seat == NONE;
    document_callout(draft->document, TONE_PLAIN,
                     WORDS(draft, is_public ? "lead.next" : "lead.wait", "turn", turn,
                           "side", draft_side(draft, draft->board->to_move)),
                     words_joined(draft->wording, when, " ",
                                  is_public ? NULL : WORDS(draft, "lead.wait-how")));
}

static void add_sealed(const struct report_draft *draft, const char *turn)
{
    const struct report_facts *facts = draft->facts;
    const char *when = facts->paused ? WORDS(draft, "deadline.paused") : NULL;
    if (facts->deadline != NULL) {
        when = WORDS(draft, "cut.lead.until", "deadline", facts->deadline);
    }
    document_callout(draft->document, TONE_PLAIN,
                     WORDS(draft, "cut.lead", "turn", turn), when);
}

/* What the reader must do, and by when. */
static void add_lead(const struct report_draft *draft)
{
    const char *turn = draft_number(draft, draft->board->turn + 1);
    if (draft->board->phase == PHASE_OVER) {
        add_result(draft);
    } else if (draft->facts->superseded) {
        document_callout(draft->document, TONE_PLAIN, WORDS(draft, "lead.superseded"),
                         NULL);
    } else if (draft->facts->sealed != NULL) {
        add_sealed(draft, turn);
    } else if (is_asked(draft)) {
        add_call_for_orders(draft, turn);
    } else {
        add_waiting(draft, turn);
    }
}

static void add_chat(const struct report_draft *draft)
{
    for (int32_t i = 0; i < draft->facts->chat_count; i++) {
        const struct chat_line *line = &draft->facts->chat[i];
        ITEM(draft, line->is_private ? "chat.told" : "chat.said", "seat",
             draft_seat(draft, line->seat))
            ->quote = line->text;
    }
}

static void add_lapsed(const struct report_draft *draft)
{
    for (int32_t i = 0; i < draft->facts->lapsed.count; i++) {
        struct item *item = ITEM(draft, "question.lapsed");
        item->tone = TONE_WARNING;
        item->quote = draft->facts->lapsed.items[i].typed;
    }
}

const char *report_of_cut(const struct wording *wording, int32_t turn, const char *salt)
{
    return SAY(wording, *salt != '\0' ? "cut.report.words" : "cut.report.none", "turn",
               say_number(wording, turn), "words", salt);
}

static void add_story(const struct report_draft *draft, const char *salt)
{
    const int32_t turn = draft->board->turn;
    if (turn == 0 && draft->view->events.count == 0) {
        return;
    }
    HEADING(draft, turn == 0 ? "story.opening" : "story.heading", "turn",
            draft_number(draft, turn));
    if (salt != NULL) {
        document_add(draft->document, BLOCK_PARAGRAPH,
                     report_of_cut(draft->wording, turn, salt));
    }
    story_tell(draft->wording, draft->view, draft->document);
}

static struct report_draft draft_for(const struct report_draft *draft,
                                     const struct view *view,
                                     const struct report_facts *facts)
{
    return (struct report_draft){draft->wording, view, &view->game.board, facts,
                                 draft->document};
}

static void add_stories(const struct report_draft *draft)
{
    for (int32_t i = 0; i < draft->facts->earlier_count; i++) {
        const struct report_draft earlier =
            draft_for(draft, &draft->facts->earlier[i].view, draft->facts);
        add_story(&earlier, draft->facts->earlier[i].salt);
    }
    add_story(draft, draft->facts->salt);
}

static void add_receipt(const struct report_draft *draft)
{
    const struct enclosed_receipt *receipt = &draft->facts->receipt;
    if (receipt->serial == 0) {
        return;
    }
    HEADING(draft, "played.heading", "turn",
            draft_number(draft, draft->facts->before->game.board.turn + 1));
    section_played(draft, receipt->orders);
    for (char *rest = arena_string(draft->wording->arena, receipt->remarks);
         rest != NULL && *rest != '\0';) {
        document_item(draft->document, strsep(&rest, "\n"));
    }
}

static void add_zone(const struct report_draft *draft, const struct zone *zone)
{
    const struct box bounds = path_bounds(zone->shape);
    const struct ref owner = zone->seat != NONE ? ref_to(REF_SEAT, zone->seat)
                                                : ref_to(REF_SIDE, zone->side);
    const char *label = say_word(draft->wording, "zone", zone_name(zone->kind));
    const char *where =
        WORDS(draft, owner.index == NONE ? "map.zone" : "map.zone-of", "zone",
              plain_capitalised(draft->wording->arena, label), "owner",
              owner.index == NONE ? "" : draft_name(draft, owner), "from",
              draft_place(draft, bounds.low), "to", draft_place(draft, bounds.high));
    const char *clearance = zone->clearance == 0
                                ? NULL
                                : WORDS(draft, "map.clearance", "distance",
                                        draft_length(draft, zone->clearance));
    document_item(draft->document, words_joined(draft->wording, where, " ", clearance));
}

static void add_map(const struct report_draft *draft, const char *source)
{
    HEADING(draft, "map.heading");
    struct block *picture =
        document_add(draft->document, BLOCK_PICTURE, WORDS(draft, "map.picture"));
    picture->detail = text_map(draft->wording, draft->view);
    picture->source = source;
    picture->width = REPORT_MAP_WIDTH;
    const struct zone_list zones = zones_shown(draft->wording->arena, draft->board);
    if (zones.count > 0) {
        SUBHEADING(draft, "map.zones");
    }
    for (int32_t i = 0; i < zones.count; i++) {
        add_zone(draft, &zones.items[i]);
    }
}

static void add_orders(const struct report_draft *draft)
{
    const bool is_invitation = draft->board->turn == 0 && draft->view->seat != NONE;
    if (!is_invitation && !is_asked(draft)) {
        return;
    }
    HEADING(draft, is_invitation ? "choices.first-heading" : "choices.heading", "turn",
            draft_number(draft, draft->board->turn + 1));
    section_choices(draft);
    if (!section_pending(draft)) {
        section_melees(draft, draft->board);
    }
    if (is_invitation && !draft->facts->on_screen) {
        section_primer(draft);
    } else if (draft_teaches(draft)) {
        PARAGRAPH(draft, "choices.reminder");
    }
}

static void add_note(const struct report_draft *draft, const char *note)
{
    if (note != NULL && (draft_teaches(draft) || draft->board->phase == PHASE_OVER)) {
        document_add(draft->document, BLOCK_SMALL_PRINT, note);
    }
}

static void add_hash(struct text *hashes, const char *label, const char *value)
{
    text_addf(hashes, "%s%c%s\n", label, strlen(label) <= SHORT_LABEL ? ' ' : '\n',
              value);
}

static void add_turn_hashes(const struct report_draft *draft, int32_t number,
                            const struct turn_hashes *turn, struct text *hashes)
{
    const char *name = draft_number(draft, number);
    if (number > 0) {
        add_hash(hashes, WORDS(draft, "marks.key", "turn", name), turn->key.hex);
    }
    add_hash(hashes, WORDS(draft, "marks.seal", "turn", name), turn->seal.hex);
    if (number < draft->board->turn || number == 0 || !draft->facts->is_signed) {
        add_hash(hashes, WORDS(draft, "marks.stamp", "turn", name), turn->stamp.hex);
    }
}

/* The invitation names them all. Later, what the proof block has is not repeated. */
static void add_hashes(const struct report_draft *draft)
{
    const struct report_facts *facts = draft->facts;
    struct text hashes = text_new(draft->wording->arena);
    if (draft->board->turn == 0 || !facts->is_signed) {
        add_hash(&hashes, WORDS(draft, "marks.commitment"), facts->commitment.hex);
    }
    for (int32_t i = 0; i < facts->earlier_count; i++) {
        add_turn_hashes(draft, facts->earlier[i].view.game.board.turn,
                        &facts->earlier[i].hashes, &hashes);
    }
    add_turn_hashes(draft, draft->board->turn, &facts->hashes, &hashes);
    if (facts->seed != NULL) {
        add_hash(&hashes, WORDS(draft, "marks.seed"), facts->seed->hex);
    }
    if (draft->board->turn == 0 && facts->signing_key != NULL) {
        add_hash(&hashes, WORDS(draft, "marks.signing-key"), facts->signing_key);
    }

    const char *key = view_is_blind(draft->view) ? "marks.check-blind" : "marks.check";
    key = draft->board->turn == 0 ? "marks.promise" : key;
    key = facts->seed != NULL ? "marks.opened" : key;
    const char *about =
        WORDS(draft, facts->seed != NULL || draft_teaches(draft) ? key : "marks.brief");
    HEADING(draft, "marks.heading");
    if (draft->board->turn == 0 && facts->seed_chosen) {
        PARAGRAPH(draft, "marks.seed-chosen");
    }
    if (draft->board->turn == 0 && facts->host_plays != NULL) {
        PARAGRAPH(draft, "cut.invitation", "seat", facts->host_plays);
    }
    document_add(draft->document, BLOCK_SMALL_PRINT, about)->detail = hashes.data;
}

static const char *say_score(const struct wording *wording, const struct board *board)
{
    const struct side *sides = board->scenario->sides;
    return board->turns_taken[0] + board->turns_taken[1] == 0
               ? NULL
               : SAY(wording, "report.score", "first", sides[0].name, "first_score",
                     say_number(wording, board->score[0]), "second", sides[1].name,
                     "second_score", say_number(wording, board->score[1]));
}

static const char *subtitle(const struct wording *wording, const struct view *view,
                            const char *game)
{
    const struct board *board = &view->game.board;
    const char *key = board->turn == 0 ? "report.invitation" : "report.turn";
    const char *what = SAY(wording, board->phase == PHASE_OVER ? "report.final" : key,
                           "game", game, "turn", say_number(wording, board->turn));
    const char *whose = view->seat == NONE
                            ? SAY(wording, "report.public")
                            : SAY(wording, "report.seat", "seat",
                                  board->scenario->seats[view->seat].name);
    return words_joined(wording, words_joined(wording, what, " ", whose), " ",
                        view_is_blind(view) ? NULL : say_score(wording, board));
}

struct document *report_document(const struct wording *wording, const struct view *view,
                                 const struct report_facts *facts,
                                 struct enclosures enclosures)
{
    const struct report_facts kept = facts_for(wording->arena, view, facts);
    const struct report_draft draft =
        draft_begin(wording, view, &kept, subtitle(wording, view, facts->game));
    const bool is_opening = draft.board->turn == 0;
    add_lead(&draft);
    const bool is_interlude = view_is_interlude(view);
    if (is_interlude) {
        add_stories(&draft);
    } else {
        section_changes(&draft);
    }
    add_lapsed(&draft);
    add_chat(&draft);
    if (is_opening) {
        section_briefing(&draft);
    }
    /* A terminal shows the end of what is printed, and a mail the beginning. */
    if (is_opening && facts->on_screen) {
        section_reference(&draft);
    }
    /* On a phone the map and the lines to copy come first, and the detail after. */
    const bool asks_first = !is_opening && !facts->on_screen;
    add_map(&draft, enclosures.picture);
    if (asks_first) {
        add_orders(&draft);
        add_note(&draft, enclosures.note);
    }
    if (!is_interlude) {
        add_stories(&draft);
    }
    section_forces(&draft);
    section_targets(&draft);
    if (!is_opening) {
        section_score(&draft);
    }
    section_luck(&draft);
    if (!asks_first) {
        add_orders(&draft);
        add_note(&draft, enclosures.note);
    }
    add_receipt(&draft);
    if (is_opening && !facts->on_screen) {
        section_reference(&draft);
    }
    if (!facts->on_screen) {
        add_hashes(&draft);
    }
    return draft.document;
}

struct report_outline report_outline(const struct wording *wording,
                                     const struct view *view,
                                     const struct report_facts *facts)
{
    const struct report_facts kept = facts_for(wording->arena, view, facts);
    struct report_draft draft = draft_begin(wording, view, &kept, NULL);
    add_lead(&draft);
    const struct document *const head = draft.document;
    const struct block *const lead = &head->blocks[head->block_count - 1];
    draft.document = document_new(wording->arena);
    document_add(draft.document, BLOCK_PARAGRAPH, subtitle(wording, view, facts->game));
    add_chat(&draft);
    add_story(&draft, facts->salt);
    return (struct report_outline){&head->blocks[0],
                                   words_joined(wording, lead->text, " ", lead->detail),
                                   draft.document};
}

struct document *report_record(const struct wording *wording, const struct view *view,
                               const struct earlier_turn *earlier,
                               int32_t earlier_count)
{
    const struct report_facts facts = {.earlier = earlier,
                                       .earlier_count = earlier_count};
    const struct report_draft draft = {wording, view, &view->game.board, &facts,
                                       document_new(wording->arena)};
    add_stories(&draft);
    section_forces(&draft);
    if (draft.board->turn > 0) {
        section_score(&draft);
    }
    section_luck(&draft);
    return draft.document;
}
