#include "parser/orders/passage.h"

#include <string.h>

#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/places.h"
#include "parser/orders/line.h"
#include "parser/orders/mending.h"
#include "parser/stored/canonical.h"
#include "rules/engine/check.h"

enum { MOST_REPAIRS = 3, MOST_SEQUEL_TOKENS = 3, MOST_NAMED_TOKENS = 32 };

/* Most lines have one order, so only the first is zeroed. */
static struct order_item *room_for_items(struct arena *arena)
{
    struct order_item *const first = ARENA_NEW(arena, struct order_item);
    return arena_extend(arena, first, sizeof *first, LIMIT_LINE_ORDERS * sizeof *first);
}

struct passage passage_read(struct arena *arena, struct lexicon *lexicon,
                            struct typed_line line, struct party heading)
{
    struct passage passage = {
        .line = line,
        .heading = heading,
        .reading = {.arena = arena,
                    .lexicon = lexicon,
                    .party = heading,
                    .antecedent = lexicon->antecedent,
                    .items = room_for_items(arena)},
    };
    passage.sound = line_read(&passage.reading, line.plain);
    return passage;
}

static struct passage read_again(const struct passage *passage, struct typed_line line)
{
    return passage_read(passage->reading.arena, passage->reading.lexicon, line,
                        passage->heading);
}

static bool ends_in_order(const struct passage *passage)
{
    const struct reading *reading = &passage->reading;
    if (!passage->sound || reading->count == 0) {
        return false;
    }
    const enum line_kind kind = reading->items[reading->count - 1].line.kind;
    return kind == LINE_ORDER || kind == LINE_ODDS;
}

/* Whether nothing but marks and a comment follows the mistake. */
static bool fails_at_end(const struct passage *passage)
{
    struct reading rest = passage->reading;
    rest.at = rest.failure.span.end;
    while (!passage->sound && reading_take_punctuation(&rest, ",-")) {
    }
    return !passage->sound && reading_at_end(&rest);
}

/* The token where reading ended: the line's end, or the start of its comment. */
static const struct token *last_token(const struct passage *passage)
{
    struct reading rest = passage->reading;
    rest.at = passage->sound ? rest.at : rest.failure.span.end;
    while (!reading_at_end(&rest)) {
        rest.at++;
    }
    return here(&rest);
}

static struct typed_line joined(const struct passage *passage, struct typed_line next)
{
    struct arena *arena = passage->reading.arena;
    const int length = last_token(passage)->start;
    return (struct typed_line){
        .number = passage->line.number,
        .text = string_format(arena, "%.*s %s", length, passage->line.text, next.text),
        .plain =
            string_format(arena, "%.*s %s", length, passage->line.plain, next.plain),
    };
}

/* Whether the line, which is no order by itself, starts as the rest of one does. */
static bool is_sequel(const struct token *tokens)
{
    return tokens_match(tokens, "then|and|else|or|otherwise|via|by|along|while|from|in|"
                                "north|east|south|west|>") > 0;
}

/* Whether an order that is whole already might have more on the next line. */
static bool may_go_on(const struct passage *passage, const struct token *next)
{
    const bool is_pair =
        next->kind == TOKEN_NUMBER && !token_is_punctuation(next + 1, ".)");
    return token_is_punctuation(last_token(passage) - 1, ",") || is_sequel(next) ||
           is_pair || tokens_match(next, "to|at|stands") > 0 ||
           lexicon_match(passage->reading.lexicon, next, LANDMARKS, INT32_MAX).name;
}

/* A faulty whole is kept when its second part can hardly be talk. */
static bool is_clearly_rest(const struct passage *whole, const struct passage *rest)
{
    const struct token *tokens = rest->reading.tokens;
    const struct token_span all = {0, reading_next_stop(&rest->reading, 0)};
    const bool brief = tokens_match(tokens, "then|else") > 0 &&
                       all.end <= MOST_SEQUEL_TOKENS &&
                       !words_is_prose(&rest->reading.lexicon->words, tokens + 1);
    const bool dangles = all.end > 1 && tokens[all.end].kind == TOKEN_END &&
                         tokens_match(tokens + all.end - 1, "then|else") > 0;
    return brief || dangles || coordinates_in(&rest->reading, all).end > 0 ||
           (whole->reading.failure.repair && *whole->reading.failure.repair);
}

bool passage_extend(struct passage *passage, struct typed_line next)
{
    const bool unfinished = fails_at_end(passage);
    if (next.faulty || (!unfinished && !ends_in_order(passage)) ||
        strlen(passage->line.text) + strlen(next.text) >= LIMIT_ORDER_LINE_BYTES) {
        return false;
    }
    if (!unfinished &&
        !may_go_on(passage, tokens_read(passage->reading.arena, next.plain))) {
        return false;
    }
    const struct passage rest = read_again(passage, next);
    if (rest.sound &&
        (rest.reading.count != 1 || rest.reading.items->line.kind != LINE_CHAT)) {
        return false;
    }
    const struct passage whole = read_again(passage, joined(passage, next));
    const bool is_better = whole.sound
                               ? ends_in_order(&whole)
                               : (unfinished || is_sequel(rest.reading.tokens)) &&
                                     is_clearly_rest(&whole, &rest);
    const bool is_apart =
        !rest.sound && (rest.reading.failure.firm ||
                        (!whole.sound && !is_sequel(rest.reading.tokens)));
    if (is_better && !is_apart) {
        *passage = whole;
    }
    return is_better && !is_apart;
}

static struct order normalised(const struct reading *reading, int32_t index)
{
    struct order order = reading->items[index].line.order;
    order.seat = reading->lexicon->view->seat;
    order_normalise(reading->lexicon->view, &order);
    return order;
}

static bool repeats_a_slot(const struct reading *reading, int32_t index)
{
    if (reading->items[index].line.kind != LINE_ORDER) {
        return false;
    }
    const struct order order = normalised(reading, index);
    for (int32_t i = 0; i < index && order.kind != ORDER_PLACE_WORKS; i++) {
        if (reading->items[i].line.kind == LINE_ORDER) {
            const struct order earlier = normalised(reading, i);
            if (orders_clash(&earlier, &order)) {
                return true;
            }
        }
    }
    return false;
}

/* The name of a landmark on the line that stands for the place; or NULL. */
static const char *name_of_place(const struct reading *reading, struct point place)
{
    struct reading word = *reading;
    for (word.at = 0; word.at < MOST_NAMED_TOKENS && !reading_at_end(&word);
         word.at++) {
        struct reading trial = word;
        const struct ref ref = landmark_take(&trial, LANDMARKS);
        struct point at;
        if (ref.kind != REF_NOTHING && landmark_place(reading, ref, &place, &at) &&
            point_equals(at, place)) {
            const char *name =
                canonical_ref(reading->arena, reading_scenario(reading), ref);
            return is_digit(*name) ? string_format(reading->arena, "to %s", name)
                                   : name;
        }
    }
    return NULL;
}

static const char *with_names(const struct reading *reading,
                              const struct reading *typed, const struct order *order,
                              const char *text)
{
    struct arena *arena = reading->arena;
    for (int32_t i = 0; i < order->places.count; i++) {
        const struct point place = order->places.points[i];
        const char *name = name_of_place(reading, place);
        name = name ? name : name_of_place(typed, place);
        const char *pair = string_format(arena, " %s", place_written(reading, place));
        const char *at = name ? strstr(text, pair) : NULL;
        if (at) {
            text = string_format(arena, "%.*s %s%s", (int)(at - text), text, name,
                                 at + strlen(pair));
        }
    }
    return text;
}

/* The first order for each slot, as the manual has it; NULL if there is none. With
 * the line as it was `typed`, places keep their names. */
static const char *standard_wording(const struct reading *reading,
                                    const struct reading *typed)
{
    const struct scenario *scenario = reading_scenario(reading);
    struct arena *arena = reading->arena;
    struct text text = text_new(arena);
    for (int32_t i = 0; i < reading->count; i++) {
        const struct order_line *line = &reading->items[i].line;
        if (line->kind != LINE_ORDER || repeats_a_slot(reading, i)) {
            continue;
        }
        const char *order = canonical_order(arena, scenario, &line->order);
        text_add(&text, text.length > 0 ? "; " : "");
        if (line->leader.kind != REF_NOTHING) {
            text_addf(&text, "%s follow %s",
                      canonical_ref(arena, scenario, line->order.subject),
                      canonical_ref(arena, scenario, line->leader));
        } else {
            text_add(&text,
                     typed ? with_names(reading, typed, &line->order, order) : order);
        }
    }
    return text.length > 0 && text.length <= LIMIT_ORDER_LINE_BYTES ? text.data : NULL;
}

/* With names, if the line then reads the same. */
static const char *plain_wording(const struct passage *passage,
                                 const struct reading *typed)
{
    const char *exact = standard_wording(&passage->reading, NULL);
    const char *named = standard_wording(&passage->reading, typed);
    if (!exact || !named || string_equals(exact, named)) {
        return exact;
    }
    const struct passage again =
        read_again(passage, (struct typed_line){.text = named, .plain = named});
    const char *read = again.sound ? standard_wording(&again.reading, NULL) : NULL;
    return read && string_equals(read, exact) ? named : exact;
}

/* Only a request keeps the player's own words. */
static const char *wording(const struct passage *passage, const struct reading *typed)
{
    const struct reading *reading = &passage->reading;
    bool has_order = false;
    bool has_request = false;
    for (int32_t i = 0; i < reading->count; i++) {
        const enum line_kind kind = reading->items[i].line.kind;
        has_order |= kind == LINE_ORDER;
        has_request |= kind != LINE_ORDER && kind != LINE_CHAT && kind != LINE_READY;
    }
    return has_order && !has_request ? plain_wording(passage, typed) : reading->text;
}

static bool says_something(const struct reading *reading)
{
    bool something = false;
    for (int32_t i = 0; i < reading->count; i++) {
        if (reading->items[i].line.kind == LINE_MISTAKE) {
            return false;
        }
        something |= reading->items[i].line.kind != LINE_CHAT;
    }
    return something;
}

static struct passage retyped(const struct passage *passage, const char *text)
{
    return read_again(passage, (struct typed_line){.text = text, .plain = text});
}

static const char *if_sound(const struct passage *passage, struct passage mended)
{
    return mended.sound && says_something(&mended.reading)
               ? wording(&mended, &passage->reading)
               : NULL;
}

static const char *guessed(const struct passage *passage, const struct passage *failed)
{
    const char *likely = failed->reading.failure.likely;
    return likely ? if_sound(passage, retyped(passage, likely)) : NULL;
}

static const char *repaired(const struct passage *passage, struct passage mended)
{
    bool is_cut = false;
    for (int32_t i = 0;
         i < MOST_REPAIRS && !mended.sound && mended.reading.failure.repair; i++) {
        is_cut |= *mended.reading.failure.repair == '\0';
        mended = retyped(passage, reading_repaired(&mended.reading));
    }
    /* Words that were cut may have been a denial, so nothing is guessed after that. */
    const bool may_guess =
        !mended.sound && !is_cut && mended.reading.text != passage->reading.text;
    return may_guess ? guessed(passage, &mended) : if_sound(passage, mended);
}

const char *passage_suggestion(const struct passage *passage)
{
    const enum mistake_cause cause = passage->reading.failure.cause;
    if (cause == MISTAKE_TWO_IN_LINE) {
        return plain_wording(passage, &passage->reading);
    }
    /* A line that is refused for where it stands has no slip to mend. */
    const bool is_misread = !passage->sound && cause != MISTAKE_HEADING &&
                            cause != MISTAKE_UNDER_HEADING && cause != MISTAKE_WRAPPED;
    struct passage failed = *passage;
    failed.sound = false;
    const bool only_cuts =
        failed.reading.failure.repair && *failed.reading.failure.repair == '\0';
    const char *nearest = only_cuts ? NULL : repaired(passage, failed);
    const char *text = !nearest && is_misread && passage->reading.lexicon->effort > 0
                           ? mending_of(&passage->reading)
                           : NULL;
    if (text) {
        nearest = repaired(passage, retyped(passage, text));
    }
    if (!nearest && is_misread) {
        nearest = guessed(passage, &failed);
    }
    return nearest || !only_cuts ? nearest : repaired(passage, failed);
}
