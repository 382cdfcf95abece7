#include "daemon/report/sections/receipt.h"

#include <string.h>

#include "daemon/report/sections/advice.h"
#include "daemon/report/sections/odds.h"
#include "daemon/wording/plain.h"
#include "parser/stored/canonical.h"
#include "parser/text/spelling.h"

/* Past these, the rest are counted, so that no mail earns a far larger answer. */
enum { MOST_READINGS_SHOWN = 100, MOST_CHAT_SHOWN = 20 };

/* In characters: how much of a long line is shown on each side of the caret. */
enum { LINE_MARGIN = 80 };

static int32_t count_lines(const struct receipt *receipt, enum line_kind kind)
{
    int32_t count = 0;
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        count += receipt->lines.items[i].kind == kind;
    }
    return count;
}

void receipt_refuse(struct arena *arena, struct receipt *receipt,
                    const struct order_line *line, const char *cause)
{
    *ARENA_PUSH(arena, receipt->refused, receipt->refused_count) =
        (struct refused_line){.line = line, .cause = cause};
}

void receipt_note(struct arena *arena, struct receipt *receipt, const char *note)
{
    for (int32_t i = 0; i < receipt->note_count; i++) {
        if (string_equals(receipt->notes[i], note)) {
            return;
        }
    }
    *ARENA_PUSH(arena, receipt->notes, receipt->note_count) = note;
}

int32_t receipt_error_count(const struct receipt *receipt)
{
    return count_lines(receipt, LINE_MISTAKE) + receipt->refused_count +
           receipt->unread_count;
}

bool receipt_is_empty(const struct receipt *receipt)
{
    return count_lines(receipt, LINE_CHAT) == receipt->lines.count;
}

static const char *say_standing(const struct report_draft *draft,
                                enum standing standing)
{
    static const char *const keys[] = {
        [STANDING_NOT_READY] = "receipt.not-ready",
        [STANDING_HELD_BACK] = "receipt.held-back",
        [STANDING_READY] = "receipt.ready",
        [STANDING_RESOLVED] = "receipt.resolved",
        [STANDING_NOT_TO_MOVE] = "receipt.not-to-move",
        [STANDING_SEALED] = "cut.receipt.sealed",
        [STANDING_TO_CUT] = "cut.receipt.to-cut",
    };
    const char *awaited = draft_seats_awaited(draft);
    const char *key = keys[standing];
    if (standing == STANDING_READY && *awaited != '\0') {
        key = "receipt.ready-and-waiting";
    }
    if (draft->board->phase == PHASE_OVER) {
        return WORDS(draft, "receipt.over");
    }
    const char *said = WORDS(draft, key, "seats", awaited, "side",
                             draft_side(draft, draft->board->to_move));
    const bool is_open = standing == STANDING_NOT_READY ||
                         standing == STANDING_HELD_BACK || standing == STANDING_READY;
    return is_open ? words_joined(draft->wording, said, " ", draft_deadline(draft))
                   : said;
}

static void add_verdict(const struct report_draft *draft, const struct receipt *receipt)
{
    const int32_t errors = receipt_error_count(receipt);
    const int32_t orders = count_lines(receipt, LINE_ORDER);
    const char *key = orders > 0 ? "receipt.accepted" : "receipt.noted";
    enum tone tone =
        receipt->standing == STANDING_NOT_READY || receipt->standing == STANDING_TO_CUT
            ? TONE_ACT
            : TONE_GOOD;
    if (errors > 0) {
        key = orders > receipt->refused_count ? "receipt.errors-and-orders"
                                              : "receipt.errors";
        tone = TONE_BAD;
    } else if (receipt_is_empty(receipt)) {
        key = "receipt.empty";
        tone = TONE_WARNING;
    }
    document_callout(draft->document, tone,
                     WORDS(draft, key, "errors", draft_number(draft, errors), "orders",
                           draft_number(draft, orders)),
                     say_standing(draft, receipt->standing));
}

/* Shows the line, or of a long one the part round its caret. */
static void point_at(struct arena *arena, const struct order_line *line,
                     struct item *item)
{
    const int32_t first = line->column > LINE_MARGIN ? line->column - LINE_MARGIN : 0;
    const int32_t width = line->width < LINE_MARGIN ? line->width : LINE_MARGIN;
    const size_t start = plain_offset(line->text, first);
    const size_t end = plain_offset(line->text, line->column + width + LINE_MARGIN);
    const char *before = start > 0 ? "..." : "";
    item->lines =
        string_format(arena, "%s%.*s%s", before, (int)(end - start), line->text + start,
                      line->text[end] != '\0' ? "..." : "");
    item->has_caret = true;
    item->caret_start = strlen(before) + plain_offset(line->text, line->column) - start;
    item->caret_end =
        strlen(before) + plain_offset(line->text, line->column + width) - start;
}

static struct item *add_error(const struct report_draft *draft,
                              struct worded_error error)
{
    const struct order_line *line = error.line;
    struct item *item = ITEM(draft, "receipt.line", "number",
                             draft_number(draft, line->number), "cause", error.cause);
    item->tone = TONE_BAD;
    item->note = error.fix;
    if (line->text != NULL && line->text[0] != '\0') {
        point_at(draft->wording->arena, line, item);
    }
    return item;
}

static const char *say_remedy(const struct report_draft *draft,
                              const struct mistake *mistake)
{
    if (mistake->suggestion != NULL) {
        return WORDS(draft, "mistake-suggestion", "line", mistake->suggestion);
    }
    if (mistake->cause != MISTAKE_VAGUE_VERB) {
        return NULL;
    }
    return WORDS(draft, combat_of(draft->board)->charges ? "mistake-choices-charge"
                                                         : "mistake-choices");
}

static struct worded_error word_error(const struct report_draft *draft,
                                      const struct order_line *line,
                                      const struct refused_line *refused)
{
    const struct mistake *mistake = &line->mistake;
    if (line->kind == LINE_MISTAKE) {
        return (struct worded_error){
            line,
            WORDS(draft,
                  key_of(draft->wording, "mistake", mistake_name(mistake->cause)),
                  "word", mistake->word, "count", draft_number(draft, mistake->count)),
            say_remedy(draft, mistake)};
    }
    if (refused->verdict.reason == REASON_NONE) {
        return (struct worded_error){line, refused->cause, NULL};
    }
    return (struct worded_error){
        line,
        WORDS(draft, "receipt.refused", "reason",
              say_reason(draft->wording, draft->board, &refused->verdict)),
        say_fix(draft->wording, draft->board, &refused->verdict)};
}

static struct item *add_unread(const struct report_draft *draft,
                               const struct unread_item *unread)
{
    struct item *item = document_item(draft->document, unread->cause);
    item->tone = TONE_BAD;
    item->quote = unread->is_line ? unread->name : NULL;
    if (unread->suggestion != NULL) {
        item->note = WORDS(draft, "mistake-suggestion", "line", unread->suggestion);
    }
    return item;
}

static void add_rest(const struct report_draft *draft, int32_t count, int32_t shown)
{
    if (count > shown) {
        ITEM(draft, "receipt.more", "count", draft_number(draft, count - shown));
    }
}

static const struct refused_line *refusal_of(const struct receipt *receipt,
                                             const struct order_line *line)
{
    for (int32_t i = 0; i < receipt->refused_count; i++) {
        if (receipt->refused[i].line == line) {
            return &receipt->refused[i];
        }
    }
    return NULL;
}

/* The errors that are shown, as typed. Each but a refused `ready`, answer or cut is a
 * question, numbered after those still open. */
struct error {
    const struct order_line *line;
    const struct refused_line *refused; /* NULL for a mistake */
    int32_t question;                   /* or NONE */
    const struct unread_item *unread;   /* in place of a line */
};

static int32_t list_errors(const struct receipt *receipt,
                           struct error errors[MOST_ERRORS_SHOWN])
{
    const struct questions open = receipt->open;
    int32_t number = open.count > 0 ? open.items[open.count - 1].number : 0;
    int32_t count = 0;
    for (int32_t i = 0;
         i < receipt->lines.count && open.count + count < MOST_ERRORS_SHOWN; i++) {
        const struct order_line *line = &receipt->lines.items[i];
        const struct refused_line *refused = refusal_of(receipt, line);
        const bool asks = line->kind != LINE_READY && line->kind != LINE_YES &&
                          line->kind != LINE_NO && line->kind != LINE_CUT;
        if (line->kind == LINE_MISTAKE || refused != NULL) {
            errors[count++] =
                (struct error){line, refused, asks ? ++number : NONE, NULL};
        }
    }
    for (int32_t i = 0;
         i < receipt->unread_count && open.count + count < MOST_ERRORS_SHOWN; i++) {
        errors[count++] =
            (struct error){.question = ++number, .unread = &receipt->unread[i]};
    }
    return count;
}

const struct worded_error *receipt_errors(const struct wording *wording,
                                          const struct view *view,
                                          const struct receipt *receipt, int32_t *count)
{
    const struct report_draft draft = {wording, view, &view->game.board, NULL, NULL};
    struct error errors[MOST_ERRORS_SHOWN];
    const int32_t shown = list_errors(receipt, errors);
    struct worded_error *worded =
        ARENA_ARRAY(wording->arena, struct worded_error, shown);
    for (*count = 0; *count < shown && errors[*count].line != NULL; ++*count) {
        worded[*count] =
            word_error(&draft, errors[*count].line, errors[*count].refused);
    }
    return worded;
}

const char *receipt_excerpt(struct arena *arena, const char *text)
{
    const char *const whole = text != NULL ? text : "";
    const size_t end = plain_offset(whole, 2 * LINE_MARGIN);
    return plain_line(arena, string_format(arena, "%.*s%s", (int)end, whole,
                                           whole[end] != '\0' ? "..." : ""));
}

struct questions receipt_questions(struct arena *arena, const struct receipt *receipt)
{
    struct questions all = {0};
    for (int32_t i = 0; i < receipt->open.count; i++) {
        *ARENA_PUSH(arena, all.items, all.count) = receipt->open.items[i];
    }
    struct error errors[MOST_ERRORS_SHOWN];
    const int32_t count = list_errors(receipt, errors);
    for (int32_t i = 0; i < count; i++) {
        const struct order_line *line = errors[i].line;
        const struct unread_item *unread = errors[i].unread;
        if (line == NULL) {
            *ARENA_PUSH(arena, all.items, all.count) =
                (struct open_question){.number = errors[i].question,
                                       .typed = unread->name,
                                       .suggestion = unread->suggestion};
        } else if (errors[i].question != NONE) {
            *ARENA_PUSH(arena, all.items, all.count) = (struct open_question){
                .number = errors[i].question,
                .typed = receipt_excerpt(arena, line->text),
                .suggestion =
                    line->kind == LINE_MISTAKE ? line->mistake.suggestion : NULL};
        }
    }
    return all;
}

static void number_item(const struct report_draft *draft, struct item *item,
                        int32_t question)
{
    if (question != NONE) {
        item->text = WORDS(draft, "question.numbered", "number",
                           draft_number(draft, question), "text", item->text);
    }
}

static void add_open_question(const struct report_draft *draft,
                              const struct open_question *question)
{
    struct item *item = ITEM(draft, "question.earlier");
    item->tone = TONE_WARNING;
    item->quote = question->typed;
    if (question->suggestion != NULL) {
        item->note = WORDS(draft, "mistake-suggestion", "line", question->suggestion);
    }
    number_item(draft, item, question->number);
}

static void add_how_to_answer(const struct report_draft *draft,
                              const struct receipt *receipt)
{
    const struct questions all = receipt_questions(draft->wording->arena, receipt);
    for (int32_t i = 0; i < all.count; i++) {
        if (all.items[i].suggestion != NULL) {
            PARAGRAPH(draft, all.count == 1 ? "question.how-one" : "question.how",
                      "number", draft_number(draft, all.items[i].number));
            return;
        }
    }
}

static void add_errors(const struct report_draft *draft, const struct receipt *receipt)
{
    const int32_t count = receipt_error_count(receipt);
    if (count + receipt->open.count == 0) {
        return;
    }
    HEADING(draft, "receipt.errors-heading", "count",
            draft_number(draft, count + receipt->open.count));
    for (int32_t i = 0; i < receipt->open.count; i++) {
        add_open_question(draft, &receipt->open.items[i]);
    }
    struct error errors[MOST_ERRORS_SHOWN];
    const int32_t shown = list_errors(receipt, errors);
    for (int32_t i = 0; i < shown; i++) {
        const struct error *error = &errors[i];
        if (error->line == NULL) {
            number_item(draft, add_unread(draft, error->unread), error->question);
            continue;
        }
        number_item(draft,
                    add_error(draft, word_error(draft, error->line, error->refused)),
                    error->question);
    }
    add_rest(draft, count, shown);
    add_how_to_answer(draft, receipt);
}

/* Each line of orders that was not typed in the referee's own words, with those. */
static void add_readings(const struct report_draft *draft,
                         const struct receipt *receipt)
{
    struct arena *arena = draft->wording->arena;
    const struct order_lines lines = receipt->lines;
    int32_t count = 0;
    for (int32_t i = 0; i < lines.count;) {
        const char *typed = lines.items[i].text;
        struct text orders = text_new(arena);
        for (; i < lines.count && lines.items[i].text == typed; i++) {
            const struct order_line *line = &lines.items[i];
            if (line->kind == LINE_ORDER && refusal_of(receipt, line) == NULL) {
                text_addf(&orders, "%s%s", orders.length > 0 ? "; " : "",
                          canonical_order(arena, draft->board->scenario, &line->order));
            }
        }
        if (orders.length > 0 && typed != NULL && !string_equals(typed, orders.data) &&
            !string_equals(spelling_fold(arena, typed),
                           spelling_fold(arena, orders.data)) &&
            ++count <= MOST_READINGS_SHOWN) {
            ITEM(draft, "receipt.reading", "line", receipt_excerpt(arena, typed),
                 "orders", orders.data);
        }
    }
    add_rest(draft, count, MOST_READINGS_SHOWN);
}

static void add_readings_section(const struct report_draft *draft,
                                 const struct receipt *receipt)
{
    struct report_draft readings = *draft;
    readings.document = document_new(draft->wording->arena);
    add_readings(&readings, receipt);
    if (readings.document->block_count > 0) {
        SUBHEADING(draft, "receipt.readings-heading");
        document_append(draft->document, readings.document);
    }
}

const char *receipt_remarks(const struct wording *wording, const struct view *view,
                            const struct receipt *receipt)
{
    struct arena *arena = wording->arena;
    const struct report_draft draft = {wording, view, &view->game.board, NULL,
                                       document_new(arena)};
    for (int32_t i = 0; i < receipt->note_count; i++) {
        document_item(draft.document, receipt->notes[i]);
    }
    add_readings(&draft, receipt);
    int32_t chat = 0;
    for (int32_t i = 0; i < receipt->lines.count; i++) {
        const struct order_line *line = &receipt->lines.items[i];
        if (line->kind == LINE_CHAT && ++chat <= MOST_CHAT_SHOWN) {
            ITEM(&draft, "receipt.ignored-remark", "line",
                 receipt_excerpt(arena, line->text));
        }
    }
    add_rest(&draft, chat, MOST_CHAT_SHOWN);
    struct text remarks = text_new(arena);
    const struct block *list = draft.document->blocks;
    for (int32_t i = 0; draft.document->block_count > 0 && i < list->item_count; i++) {
        text_addf(&remarks, "%s\n", plain_line(arena, list->items[i].text));
    }
    return remarks.data;
}

static void add_ignored(const struct report_draft *draft, const struct receipt *receipt)
{
    const int32_t count = count_lines(receipt, LINE_CHAT);
    if (count == 0) {
        return;
    }
    HEADING(draft, "receipt.ignored-heading");
    int32_t shown = 0;
    for (int32_t i = 0; i < receipt->lines.count && shown < MOST_CHAT_SHOWN; i++) {
        const struct order_line *line = &receipt->lines.items[i];
        if (line->kind == LINE_CHAT) {
            ITEM(draft, "receipt.ignored-line", "number",
                 draft_number(draft, line->number))
                ->quote = line->text;
            shown++;
        }
    }
    add_rest(draft, count, shown);
    PARAGRAPH(draft, "receipt.ignored");
}

static void add_orders(const struct report_draft *draft, const struct receipt *receipt,
                       const char *picture)
{
    const bool is_played = receipt->standing == STANDING_RESOLVED;
    if (is_played && draft->facts->pending.count == 0) {
        return;
    }
    HEADING(draft, is_played ? "receipt.played-heading" : "receipt.orders-heading",
            "turn", draft_number(draft, draft->board->turn + 1));
    if (!section_pending(draft)) {
        const bool is_set_up = draft->board->phase == PHASE_SET_UP;
        PARAGRAPH(draft, is_set_up ? "receipt.none-in-set-up" : "receipt.none");
        section_melees(draft, draft->board);
    } else if (picture != NULL) {
        struct block *block = document_add(draft->document, BLOCK_PICTURE,
                                           WORDS(draft, "receipt.picture"));
        block->source = picture;
        block->width = RECEIPT_MAP_WIDTH;
    }
}

struct document *receipt_document(const struct wording *wording,
                                  const struct view *view,
                                  const struct report_facts *facts,
                                  const struct receipt *receipt, const char *picture)
{
    const struct board *board = &view->game.board;
    const struct report_draft draft =
        draft_begin(wording, view, facts,
                    SAY(wording, "receipt.subtitle", "game", facts->game, "seat",
                        board->scenario->seats[view->seat].name));
    if (facts->on_screen) {
        draft.document->block_count = 0;
    }
    add_verdict(&draft, receipt);
    if (facts->on_screen) {
        draft.document->blocks[0].detail = NULL;
    }
    for (int32_t i = 0; i < receipt->note_count; i++) {
        document_item(draft.document, receipt->notes[i]);
    }
    add_errors(&draft, receipt);
    for (int32_t i = 0; i < receipt->odds_count; i++) {
        section_odds(&draft, &receipt->odds[i]);
    }
    for (int32_t i = 0; i < receipt->lookout_count; i++) {
        section_lookout(&draft, &receipt->lookouts[i], receipt->lookout_pictures[i]);
    }
    const bool is_aside = receipt_error_count(receipt) > 0 || receipt->odds_count > 0 ||
                          receipt->lookout_count > 0 || receipt_is_empty(receipt);
    if (board->to_move == view->side && !(facts->on_screen && is_aside)) {
        add_orders(&draft, receipt, picture);
    }
    add_readings_section(&draft, receipt);
    add_ignored(&draft, receipt);
    return draft.document;
}
