#include "parser/orders/orders.h"

#include <string.h>

#include "parser/orders/claims.h"
#include "parser/orders/line.h"
#include "parser/orders/passage.h"
#include "parser/orders/precedence.h"
#include "parser/text/spelling.h"
#include "rules/engine/check.h"
#include "parser/orders/context.h"
#include "parser/orders/following.h"
#include "parser/orders/grammar/party.h"

struct reader {
    struct arena *arena;
    const struct view *view;
    struct lexicon lexicon;
    struct claims claims;
    struct order_lines lines;
    struct context context;
    struct party heading; /* the units of a line such as "1st:", if any */
    bool heading_is_last; /* and no order has used it yet */
};

static const char *kept(struct arena *arena, const char *string)
{
    return string ? arena_string(arena, string) : NULL;
}

static void point_at(struct order_line *line, const struct reading *reading,
                     struct token_span span)
{
    const size_t start = (size_t)reading->tokens[span.first].start;
    const size_t end =
        span.end > span.first ? (size_t)reading->tokens[span.end - 1].end : start;
    line->column = spelling_characters(line->text, start);
    line->width =
        end > start ? spelling_characters(line->text + start, end - start) : 1;
}

static struct order_line *add_line(struct reader *reader, struct order_line line)
{
    line.mistake.word = line.mistake.word ? line.mistake.word : "";
    *ARENA_PUSH(reader->arena, reader->lines.items, reader->lines.count) = line;
    return &reader->lines.items[reader->lines.count - 1];
}

static void add_unreadable(struct reader *reader, struct typed_line typed)
{
    const int32_t limit =
        typed.cause == MISTAKE_LONG_LINE ? LIMIT_ORDER_LINE_BYTES : LIMIT_ORDER_LINES;
    add_line(reader, (struct order_line){
                         .kind = LINE_MISTAKE,
                         .number = typed.number,
                         .text = kept(reader->arena, typed.text),
                         .width = spelling_characters(typed.text, strlen(typed.text)),
                         .mistake = {.cause = typed.cause, .count = limit},
                     });
}

static void add_mistake(struct reader *reader, const struct passage *passage)
{
    const struct reading *reading = &passage->reading;
    const struct failure *failure = &reading->failure;
    const char *word =
        failure->word ? failure->word : reading_typed(reading, failure->span);
    struct order_line line = {
        .kind = LINE_MISTAKE,
        .number = passage->line.number,
        .text = kept(reader->arena, passage->line.text),
        .mistake = {failure->cause, kept(reader->arena, word), failure->count,
                    kept(reader->arena, passage_suggestion(passage))},
    };
    point_at(&line, reading, failure->span);
    add_line(reader, line);
}

static void keep_order(struct arena *arena, struct order *order)
{
    if (order->target_count > 0) {
        order->targets = arena_copy(arena, order->targets, (size_t)order->target_count,
                                    sizeof *order->targets);
    }
    if (order->places.count > 0) {
        order->places.points =
            arena_copy(arena, order->places.points, (size_t)order->places.count,
                       sizeof(struct point));
    }
}

static void add_items(struct reader *reader, const struct passage *passage)
{
    const struct reading *reading = &passage->reading;
    const char *text = kept(reader->arena, passage->line.text);
    for (int32_t i = 0; i < reading->count; i++) {
        const struct order_item *item = &reading->items[i];
        struct order_line *line = add_line(reader, item->line);
        line->number = passage->line.number;
        line->text = text;
        line->words = kept(reader->arena, line->words);
        point_at(line, reading, item->span);
        if (line->kind == LINE_CHAT && reading->count > 1) {
            line->text = kept(reader->arena, reading_typed(reading, item->span));
            line->column = 0;
        }
        keep_order(reader->arena, &line->order);
        claims_note(&reader->claims, line);
    }
}

/* The line that gave an earlier order for the slot of item `index`, or NONE. */
static int32_t rival_of(const struct reader *reader, const struct passage *passage,
                        int32_t index)
{
    const struct order_item *items = passage->reading.items;
    const struct order *order = &items[index].line.order;
    if (items[index].line.kind != LINE_ORDER || order->kind == ORDER_PLACE_WORKS) {
        return NONE;
    }
    for (int32_t i = index - 1; i >= 0; i--) {
        const struct order_line *earlier = &items[i].line;
        if (earlier->kind == LINE_UNIT_CANCEL &&
            ref_equals(earlier->order.subject, order->subject)) {
            return NONE;
        }
        if (earlier->kind == LINE_ORDER &&
            earlier->breadth == items[index].line.breadth &&
            orders_clash(&earlier->order, order)) {
            return passage->line.number;
        }
    }
    const struct slot_claim claim = claims_holder(&reader->claims, order);
    return claim.line > 0 && claim.breadth == items[index].line.breadth ? claim.line
                                                                        : NONE;
}

static bool settle_orders(const struct reader *reader, struct passage *passage)
{
    struct reading *reading = &passage->reading;
    for (int32_t i = 0; i < reading->count; i++) {
        struct order_line *line = &reading->items[i].line;
        if (line->kind == LINE_ORDER || line->kind == LINE_ODDS ||
            line->kind == LINE_UNIT_CANCEL) {
            line->order.seat = reader->view->seat;
            order_normalise(reader->view, &line->order);
        }
        const int32_t rival = rival_of(reader, passage, i);
        if (rival != NONE) {
            return reading_fail_count(reading,
                                      rival == passage->line.number
                                          ? MISTAKE_TWO_IN_LINE
                                          : MISTAKE_TWO_ORDERS,
                                      reading->items[i].span, rival);
        }
    }
    return true;
}

static bool qualifies_last_order(const struct reader *reader, struct passage *passage)
{
    const struct order_lines lines = reader->lines;
    return !reader->context.heading && lines.count > 0 &&
           lines.items[lines.count - 1].kind == LINE_ORDER &&
           line_qualifies(&passage->reading);
}

/* A heading lasts while the lines below it speak to its unit. */
static void follow_heading(struct reader *reader, const struct passage *passage)
{
    const struct reading *reading = &passage->reading;
    const bool used = passage->heading.count > 0 &&
                      reading->party.members == passage->heading.members;
    if (used && reader->heading_is_last && reading->count > 0) {
        reader->lines.count--; /* it was not chat after all */
    }
    const struct party units =
        passage->sound ? line_heading(reading) : (struct party){0};
    if (reading->count > 0 || !passage->sound) {
        reader->heading_is_last = units.count > 0;
    }
    if (units.count > 0 || !used) {
        reader->heading = units;
    }
    if (units.count > 0) {
        reader->heading.members =
            arena_copy(reader->lexicon.table.arena, units.members, (size_t)units.count,
                       sizeof *units.members);
    }
}

static void note_unit(struct lexicon *lexicon, struct ref ref, bool is_ordered)
{
    if (ref.kind == REF_MARKER && lexicon_is_ours(lexicon, ref)) {
        ref = lexicon->view->game.secrets.markers[ref.index].unit;
    }
    if (ref.kind == REF_UNIT && lexicon_is_ours(lexicon, ref)) {
        lexicon->addressed[ref.index] = is_ordered;
    }
}

/* "The rest" leaves out a unit even if its own line went wrong. */
static void note_addressed(struct lexicon *lexicon, const struct passage *passage)
{
    struct reading reading = passage->reading;
    for (int32_t i = 0; passage->sound && i < reading.count; i++) {
        const struct order_line *line = &reading.items[i].line;
        if (line->kind == LINE_ORDER || line->kind == LINE_UNIT_CANCEL) {
            note_unit(lexicon, line->order.subject, line->kind == LINE_ORDER);
        } else if (line->kind == LINE_CANCEL) {
            memset(lexicon->addressed, 0,
                   (size_t)reading_board(&reading)->unit_count * sizeof(bool));
        }
    }
    struct party party = {0};
    for (reading.at = 0; !passage->sound && !reading_at_end(&reading);) {
        if (!party_take_one(&reading, &party)) {
            reading.at++;
        }
        for (int32_t i = 0; i < party.count; i++) {
            note_unit(lexicon, party.members[i], true);
        }
    }
}

/* Gives how many lines it took. */
static int32_t read_passage(struct reader *reader, const struct typed_line *lines,
                            int32_t count)
{
    struct arena *scratch = arena_new();
    struct passage passage =
        passage_read(scratch, &reader->lexicon, lines[0], reader->heading);
    int32_t taken = 1;
    while (taken < count && passage_extend(&passage, lines[taken])) {
        taken++;
    }
    context_judge(&reader->context, reader->lexicon.table.arena, &passage,
                  lines[taken - 1].number,
                  taken < count && !lines[taken].faulty ? &lines[taken] : NULL);
    follow_heading(reader, &passage);
    if (!qualifies_last_order(reader, &passage) && passage.sound &&
        settle_orders(reader, &passage)) {
        add_items(reader, &passage);
        reader->lexicon.antecedent = passage.reading.antecedent;
    } else {
        add_mistake(reader, &passage);
        reader->lexicon.antecedent = (struct antecedent){.has_any = true};
    }
    note_addressed(&reader->lexicon, &passage);
    arena_free(scratch);
    return taken;
}

static bool is_near_ready(const struct order_line *line)
{
    return line->kind == LINE_MISTAKE &&
           (line->mistake.cause == MISTAKE_MISSPELT ||
            line->mistake.cause == MISTAKE_PARAPHRASE) &&
           line->mistake.suggestion && string_equals(line->mistake.suggestion, "ready");
}

/* Beside a real "ready", words like it are only talk or a signature. */
static void excuse_near_readies(struct order_lines lines)
{
    bool ready = false;
    for (int32_t i = 0; i < lines.count; i++) {
        ready |= lines.items[i].kind == LINE_READY;
    }
    for (int32_t i = 0; ready && i < lines.count; i++) {
        if (is_near_ready(&lines.items[i])) {
            lines.items[i].kind = LINE_CHAT;
        }
    }
}

struct order_lines orders_read_with(struct arena *arena, const struct lexicon *lexicon,
                                    struct order_list earlier, const char *text)
{
    struct arena *scratch = arena_new();
    const struct view *view = lexicon->view;
    struct reader reader = {.arena = arena,
                            .view = view,
                            .lexicon = *lexicon,
                            .claims = claims_new(scratch, view)};
    reader.lexicon.addressed = ARENA_ARRAY(scratch, bool, view->game.board.unit_count);
    for (int32_t i = 0; i < earlier.count; i++) {
        if (earlier.items[i].seat == view->seat) {
            note_unit(&reader.lexicon, earlier.items[i].subject, true);
        }
    }
    const struct typed_lines typed = markup_lines(scratch, text);
    for (int32_t i = 0; i < typed.count;) {
        if (typed.items[i].faulty) {
            add_unreadable(&reader, typed.items[i++]);
            reader.heading_is_last = false;
        } else {
            i += read_passage(&reader, &typed.items[i], typed.count - i);
        }
    }
    reader.lines = precedence_settle(scratch, view, reader.lines);
    following_settle(arena, &reader.lexicon, earlier, reader.lines);
    arena_free(scratch);
    excuse_near_readies(reader.lines);
    return reader.lines;
}

struct order_lines orders_read_after(struct arena *arena, const struct view *view,
                                     struct order_list earlier, const char *text)
{
    struct arena *scratch = arena_new();
    const struct lexicon lexicon =
        lexicon_new(scratch, view, words_of(view->game.board.revision));
    const struct order_lines lines = orders_read_with(arena, &lexicon, earlier, text);
    arena_free(scratch);
    return lines;
}

struct order_lines orders_read(struct arena *arena, const struct view *view,
                               const char *text)
{
    return orders_read_after(arena, view, (struct order_list){0}, text);
}

bool orders_could_instruct(struct arena *arena, const struct view *view,
                           const char *text)
{
    const struct order_lines lines = orders_read(arena, view, text);
    for (int32_t i = 0; i < lines.count; i++) {
        const enum line_kind kind = lines.items[i].kind;
        if (kind == LINE_ORDER || kind == LINE_UNIT_CANCEL ||
            (kind == LINE_MISTAKE && !is_near_ready(&lines.items[i]))) {
            return true;
        }
    }
    return false;
}
