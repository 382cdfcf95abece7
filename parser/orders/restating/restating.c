#include "parser/orders/restating/restating.h"

#include <string.h>

#include "parser/orders/grammar/details.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/sentence.h"
#include "parser/orders/restating/account.h"
#include "parser/orders/frame/frame.h"
#include "parser/orders/frame/margins.h"
#include "parser/orders/frame/numerals.h"
#include "parser/orders/frame/referents.h"
#include "parser/orders/grammar/places.h"
#include "parser/orders/restating/rewrite.h"

enum { MOST_REWRITES = 16, MOST_RETRIES = 4, LONGEST_CALL = 8, LEAST_CHARGE = 10 };

static bool speaks_of_troops(const struct reading *reading, int32_t end)
{
    for (struct reading word = *reading; word.at < end; word.at++) {
        struct reading whole = word;
        if (party_starts(&word) || referent_take_whole(&whole) ||
            reading_sees(&word, "all|general|every1|smoke") ||
            reading_sees(&word, "nobody|no one|whole|entire|anybody|anyone") ||
            (word.antecedent.party.count > 0 && reading_sees(&word, "they|it|them"))) {
            return true;
        }
    }
    return reading->party.count > 0 || reading_board(reading)->phase == PHASE_SET_UP;
}

/* Whether the next sentence only says where: "To the Chapel!", "OBJ BRIDGE." */
static bool is_goal_next(const struct reading *stop)
{
    struct reading next = *stop;
    while (reading_take_punctuation(&next, ".!")) {
    }
    if (next.at == stop->at || reading_board(stop)->phase == PHASE_SET_UP ||
        !reading_sees(&next, "to|into|toward|towards|obj|objective|axis|route|via")) {
        return false;
    }
    reading_take(&next, "obj|objective|axis|route|via");
    reading_take(&next, "is");
    return place_starts(&next);
}

bool restating_runs_on(const struct reading *reading)
{
    return reading->count > 0 && is_goal_next(reading) &&
           order_travels(reading->items[reading->count - 1].line.order.kind);
}

/* Neither an abbreviation nor a call such as "1st, this is Sunray." ends a sentence. */
static int32_t sentence_end(const struct reading *reading)
{
    struct reading rest = *reading;
    struct party party;
    rest.at = reading_next_stop(reading, reading->at);
    while (token_is_punctuation(here(&rest), ".!") &&
           here(&rest)[1].kind != TOKEN_END) {
        struct reading call = *reading;
        reading_take(&call, "hello|attention|right|ok");
        reading_take_punctuation(&call, ",");
        const bool calls =
            party_take(&call, &party) && rest.at - reading->at <= LONGEST_CALL;
        reading_take(&call, "stations|call signs|elements");
        reading_take_punctuation(&call, ",");
        if (!is_goal_next(&rest) &&
            !reading_follows(
                &rest,
                "approx|plt|pl|coy|bn|obj|pos|fwd|adv|lt|sgt|capt|maj|col|cpl") &&
            !(calls && (call.at == rest.at || reading_follows(&rest, ".") ||
                        reading_sees(&call, "this is|listen up")))) {
            break;
        }
        rest.at = reading_next_stop(reading, rest.at + 1);
    }
    return rest.at;
}

void restating_remember(struct reading *reading, int32_t start, int32_t first)
{
    struct lexicon *lexicon = reading->lexicon;
    struct arena *arena = lexicon->table.arena;
    struct antecedent last = {.has_any = true};
    struct reading rest = *reading;
    struct party party = {0};
    rest.at = start;
    sentence_skip_opening(&rest);
    bool is_simple = party_take(&rest, &party);
    for (int32_t i = first; i < reading->count; i++) {
        const struct order_line *line = &reading->items[i].line;
        is_simple &=
            line->kind == LINE_ORDER && party_holds(party, line->order.subject);
        last.names_enemy |= line->kind != LINE_ORDER ||
                            (line->order.target_count > 0 &&
                             !lexicon_is_ours(lexicon, line->order.targets[0]));
    }
    for (int32_t i = 0; i < reading->party.count && i < LIMIT_LINE_ORDERS; i++) {
        party_add(arena, &last.party, reading->party.members[i]);
    }
    if (is_simple && reading->at - rest.at <= MOST_RESTATED_TOKENS) {
        last.predicate =
            arena_string(arena, reading_typed(reading, since(reading, rest.at)));
    }
    reading->antecedent = last;
}

bool restating_says_twice(const struct reading *reading, int32_t first)
{
    for (int32_t i = first + 1; i < reading->count; i++) {
        const struct order *before = &reading->items[i - 1].line.order;
        const struct order *order = &reading->items[i].line.order;
        const bool moves =
            (order_travels(before->kind) || before->kind == ORDER_LEAVE) &&
            (order_travels(order->kind) || order->kind == ORDER_HOLD);
        const bool fires =
            before->kind == ORDER_OVERWATCH && order->kind == ORDER_FIRE_AT_WILL;
        if ((moves || fires) && ref_equals(before->subject, order->subject)) {
            return true;
        }
    }
    return false;
}

static bool keeps_formation(const struct reading *typed, int32_t end)
{
    for (struct reading word = *typed; word.at < end; word.at++) {
        struct reading rest = word;
        enum formation formation;
        if (reading_take(&rest,
                         "stay|stays|staying|remain|remains|remaining|keep|keeps|"
                         "keeping|still") &&
            reading_take(&rest, "in") && formation_take(&rest, &formation)) {
            return true;
        }
    }
    return false;
}

/* Beside another order, "staying in column" adds nothing for a unit that is in one. */
static void drop_kept_formation(struct reading *plain, int32_t first)
{
    for (int32_t i = plain->count - 1; i >= first; i--) {
        const struct order *order = &plain->items[i].line.order;
        int32_t orders = 0;
        for (int32_t k = first; k < plain->count; k++) {
            orders += ref_equals(plain->items[k].line.order.subject, order->subject);
        }
        if (orders > 1 && order->kind == ORDER_FORM &&
            order->subject.kind == REF_UNIT &&
            !plain->lexicon->addressed[order->subject.index] &&
            reading_board(plain)->units[order->subject.index].formation ==
                order->formation) {
            memmove(&plain->items[i], &plain->items[i + 1],
                    (size_t)(--plain->count - i) * sizeof *plain->items);
        }
    }
}

/* The orders are given the span of the whole sentence as it was typed. */
static bool read_plain(struct reading *reading, const char *text, int32_t end)
{
    struct reading plain = *reading;
    plain.text = text;
    plain.tokens = tokens_read(reading->arena, text);
    plain.at = 0;
    plain.is_restated = true;
    sentence_skip_opening(&plain);
    if (!sentence_read(&plain) || !reading_at_stop(&plain) ||
        plain.tokens[reading_next_stop(&plain, plain.at)].kind != TOKEN_END ||
        !account_balances(reading, end, &plain) ||
        restating_says_twice(&plain, reading->count)) {
        return false;
    }
    if (keeps_formation(reading, end)) {
        drop_kept_formation(&plain, reading->count);
    }
    restating_remember(&plain, 0, reading->count);
    for (int32_t i = reading->count; i < plain.count; i++) {
        reading->items[i].span = (struct token_span){reading->at, end};
    }
    reading->count = plain.count;
    reading->party = plain.party;
    reading->antecedent = plain.antecedent;
    reading->names_a_place = plain.names_a_place;
    reading->at = end;
    return true;
}

/* "Could you ...?" and "..., please?" ask for a deed, and not for an answer. */
static bool is_request(const struct reading *reading, int32_t end)
{
    for (struct reading word = *reading; word.at < end; word.at++) {
        if (reading_sees(&word, "from there|from here|in time|tell me")) {
            return false; /* it asks what is possible */
        }
    }
    for (struct reading word = *reading; word.at < end; word.at++) {
        const bool opens = word.at == reading->at || reading_follows(&word, ",|please");
        struct reading request = word;
        if (reading_sees(&word, "please|pls|plz|kindly") ||
            (opens && margin_take_request(&request)) ||
            (opens && reading_take(&word, "can|could|would|will") &&
             reading_sees(&word, "you|u|we have|i have|we get|i get"))) {
            return true;
        }
    }
    return false;
}

static bool is_question(const struct reading *reading, int32_t end)
{
    for (const struct token *mark = &reading->tokens[end];
         token_is_punctuation(mark, ".!?"); mark++) {
        if (token_is_punctuation(mark, "?")) {
            return true;
        }
    }
    return false;
}

/* One way of putting a sentence in plainer words. */
struct attempt {
    const struct rewrite *barred;
    const struct rewrite *used[MOST_REWRITES];
    const char *plainest;
};

/* Of a question, only a request or one for the odds is read. */
static bool try_rules(struct reading *reading, int32_t end, struct attempt *attempt)
{
    struct lexicon *lexicon = reading->lexicon;
    const int64_t effort = lexicon->effort;
    const bool is_marked = is_question(reading, end);
    const bool asks = is_marked && !is_request(reading, end);
    const char *typed = reading_typed(reading, (struct token_span){reading->at, end});
    const char *text = numerals_without_fractions(reading->arena, typed);
    bool read = false;
    for (int32_t i = 0;
         text && !read && i < MOST_REWRITES && lexicon->restating_left > 0; i++) {
        lexicon->restating_left -= LEAST_CHARGE + (int32_t)strlen(text);
        attempt->plainest = string_equals(text, typed) ? NULL : text;
        read = (attempt->plainest || is_marked) &&
               (!asks || tokens_match(tokens_read(reading->arena, text), "odds") > 0) &&
               read_plain(reading, text, end);
        lexicon->effort = 0; /* no rule needs a near miss */
        const struct rewritten next =
            read ? (struct rewritten){0} : rewrite_once(reading, text, attempt->barred);
        lexicon->effort = effort;
        attempt->used[i] = next.rule;
        text = next.text;
    }
    return read;
}

/* On the sentence as the rules left it, and then as it was typed. */
static bool try_frames(struct reading *reading, int32_t end, struct restated *restated)
{
    struct lexicon *lexicon = reading->lexicon;
    const int64_t effort = lexicon->effort;
    const bool asks = is_question(reading, end) && !is_request(reading, end);
    const char *const sentences[] = {
        restated->plainest,
        reading_typed(reading, (struct token_span){reading->at, end})};
    for (size_t i = 0; i < COUNT_OF(sentences) && lexicon->restating_left > 0; i++) {
        if (!sentences[i]) {
            continue;
        }
        lexicon->restating_left -= LEAST_CHARGE + (int32_t)strlen(sentences[i]);
        lexicon->effort = 0;
        const struct framed framed = frame_fill(reading, sentences[i]);
        lexicon->effort = effort;
        if (framed.is_sure && !asks && read_plain(reading, framed.text, end)) {
            return true;
        }
        if (framed.text && !restated->likely) {
            const int32_t from = here(reading)->start;
            const struct token *stop = &reading->tokens[end];
            restated->likely = string_format(
                reading->arena, "%.*s%s%s", from, reading->text, framed.text,
                reading->text +
                    (token_is_punctuation(stop, "?") ? stop->end : stop->start));
        }
    }
    return false;
}

/* One rule may spoil the words that another needs, so each of the first few that were
 * used is left out in turn. */
bool restating_read(struct reading *reading, struct restated *restated)
{
    *restated = (struct restated){0};
    if (reading->lexicon->restating_left <= 0) {
        return false;
    }
    const int32_t end = sentence_end(reading);
    if (end - reading->at > MOST_RESTATED_TOKENS || !speaks_of_troops(reading, end)) {
        return false;
    }
    struct attempt first = {0};
    bool read = try_rules(reading, end, &first);
    for (int32_t i = 0; !read && i < MOST_RETRIES && first.used[i]; i++) {
        read = try_rules(reading, end, &(struct attempt){.barred = first.used[i]});
    }
    restated->plainest = first.plainest;
    /* These are faults of meaning, which other words would only hide. */
    const bool is_faulty = reading->failure.cause == MISTAKE_AMBIGUOUS_PLACE ||
                           reading->failure.cause == MISTAKE_SEQUENCE;
    return read || (!is_faulty && try_frames(reading, end, restated));
}
