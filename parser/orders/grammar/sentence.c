#include "parser/orders/grammar/sentence.h"

#include "parser/orders/grammar/chat.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/places.h"
#include "parser/stored/canonical.h"
#include "rules/engine/estimate_action.h"

static bool take_haste(struct reading *reading)
{
    return reading_take(
        reading,
        "at the double|on the double|double time|at full speed|full speed|flat out|"
        "at top speed|as fast as possible|as fast as you can|as fast as they can|at a "
        "run");
}

/* Haste may mean a full move, a run or a force march. */
static void fail_haste(struct reading *reading, struct token_span haste)
{
    struct order running = reading->items->line.order;
    running.kind = ORDER_RUN;
    reading_fail(reading, MISTAKE_VAGUE_VERB, haste, NULL);
    if (reading->count == 1) {
        reading->failure.word = reading_typed(reading, haste);
        reading->failure.span.first = reading->items->span.first;
        reading->failure.repair =
            canonical_order(reading->arena, reading_scenario(reading), &running);
    }
}

/* What follows a whole order, and is not another. */
static bool fail_extra(struct reading *reading, struct failure failure)
{
    const struct order *last = &reading->items[reading->count - 1].line.order;
    const struct token_span rest = {reading->at,
                                    reading_next_stop(reading, reading->at)};
    struct reading trial = *reading;
    reading_take_punctuation(&trial, ",-(");
    reading_take(&trial, "but|and|then|and then|to");
    const struct token_span joiner = {rest.first, trial.at};
    struct point place;
    if (order_travels(last->kind) && take_haste(&trial)) {
        fail_haste(reading, (struct token_span){joiner.end, trial.at});
    } else if (failure.firm || (failure.cause != MISTAKE_UNKNOWN_UNIT &&
                                failure.cause != MISTAKE_NO_UNIT &&
                                words_verb(&trial.lexicon->words, here(&trial)).verb)) {
        reading->failure = failure;
    } else if (aside_defers(&trial) ||
               reading_sees(
                   &trial,
                   "if|only if|unless|when|until|till|once|provided|as soon as")) {
        reading_fail(reading, MISTAKE_CONDITION, rest, NULL);
    } else if (order_travels(last->kind) && !token_is_punctuation(here(reading), "(") &&
               place_read(&trial, NULL, &place)) {
        reading_fail(reading, MISTAKE_NO_THEN, joiner, "then");
    } else if (last->kind == ORDER_FIRE_AT && reading_take_name(&trial, MOVERS, NULL) &&
               reading_at_stop(&trial)) {
        reading_fail(reading, MISTAKE_NO_ELSE, joiner, "else");
    } else {
        trial.at = joiner.end;
        if (!reading_at_stop(&trial) && chat_is_ruled_out(&trial, failure) &&
            trial.failure.repair) {
            reading->failure = trial.failure;
        } else {
            reading_fail(reading, MISTAKE_EXTRA_WORDS, rest, NULL);
        }
    }
    reading->failure.firm = true;
    return false;
}

/* A turn always moves before it fires or assaults, whatever was written first. */
static bool runs_backward(const struct reading *reading, int32_t next)
{
    const struct order *before = &reading->items[next - 1].line.order;
    const struct order *after = &reading->items[next].line.order;
    const enum slot first = order_slot(before->kind);
    return ref_equals(before->subject, after->subject) &&
           order_slot(after->kind) == SLOT_MOVE &&
           (first == SLOT_FIRE || first == SLOT_ASSAULT);
}

static bool repeats(const struct order *earlier, const struct order *later)
{
    const bool has_same_target = earlier->target_count == 1 &&
                                 later->target_count == 1 &&
                                 ref_equals(*earlier->targets, *later->targets);
    return earlier->kind == later->kind &&
           (later->kind == ORDER_HOLD || later->kind == ORDER_HOLD_FIRE ||
            later->kind == ORDER_DIG_IN || later->kind == ORDER_OVERWATCH ||
            later->kind == ORDER_RALLY ||
            (later->kind == ORDER_FIRE_AT && has_same_target));
}

static bool is_indoors(const struct reading *reading, struct ref subject)
{
    return subject.kind == REF_UNIT &&
           reading_board(reading)->units[subject.index].garrison != NONE;
}

/* Only a building takes an order to leave it. */
static bool is_implied(const struct reading *reading, const struct order *earlier,
                       const struct order *later)
{
    if (earlier->kind == ORDER_LEAVE) {
        return (order_travels(later->kind) || later->kind == ORDER_ENTER) &&
               earlier->target_count > 0 && !is_indoors(reading, earlier->subject);
    }
    return repeats(earlier, later) ||
           (earlier->kind == ORDER_HOLD &&
            (later->kind == ORDER_DIG_IN || later->kind == ORDER_RALLY));
}

/* "Hold and dig in" is only to dig in, and "stay put and wait" is one order. */
static void drop_idle_orders(struct reading *reading, int32_t first, int32_t next)
{
    int32_t kept = first;
    for (int32_t i = first; i < reading->count; i++) {
        const struct order_line *line = &reading->items[i].line;
        bool is_idle = false;
        for (int32_t j = next; i < next && j < reading->count; j++) {
            const struct order *later = &reading->items[j].line.order;
            is_idle |= line->kind == LINE_ORDER &&
                       reading->items[j].line.kind == LINE_ORDER &&
                       orders_clash(&line->order, later) &&
                       is_implied(reading, &line->order, later);
        }
        if (!is_idle) {
            reading->items[kept++] = reading->items[i];
        }
    }
    reading->count = kept;
}

static bool read_further(struct reading *reading, int32_t first)
{
    struct reading next = *reading;
    reading_take_punctuation(&next, ")]");
    reading_take_punctuation(&next, ",-/");
    const bool follows = reading_take(&next, "then|and then");
    reading_take(&next, "and|and also|&|+");
    if (!reading_sees_unit(&next, next.at)) {
        reading_take(&next, "but|while|whilst|meanwhile|to|with");
        while (!reading_sees_unit(&next, next.at) &&
               (aside_take_helper(&next) || aside_take_manner(&next) ||
                reading_take(&next, "have|let|have them|get them to|let them"))) {
        }
    }
    const struct token_span joiner = {reading->at, next.at};
    const struct typed_verb *verb = words_verb(&next.lexicon->words, here(&next)).verb;
    if (joiner.end == joiner.first && verb && order_slot(verb->kind) == SLOT_MOVE &&
        verb->kind != ORDER_DIG_IN) {
        next.party = (struct party){0}; /* "cancel move" is not two orders */
    }
    if (!statement_read(&next)) {
        return fail_extra(reading, next.failure);
    }
    const int32_t count = reading->count;
    const bool backward = follows && runs_backward(&next, count);
    *reading = next;
    if (backward) {
        reading_fail(reading, MISTAKE_SEQUENCE, joiner, NULL);
        reading->failure.firm = true;
        return false;
    }
    drop_idle_orders(reading, first, count);
    return true;
}

/* "Everyone hold except 1st". Those spared may have an order of their own next. */
static bool take_exceptions(struct reading *reading, int32_t first)
{
    struct reading trial = *reading;
    struct party spared;
    reading_take_punctuation(&trial, ",-(");
    if (!reading->party.is_general ||
        !reading_take(&trial, "except|except for|but|but not|apart from|other than")) {
        return false;
    }
    const int32_t named = trial.at;
    bool leaves_some = false;
    const bool has_party = party_take(&trial, &spared);
    for (int32_t i = first; has_party && i < reading->count; i++) {
        leaves_some |= !party_holds(spared, reading->items[i].line.order.subject);
    }
    if (!leaves_some) {
        return false;
    }
    int32_t kept = first;
    struct party rest = {.is_general = false};
    for (int32_t i = 0; i < reading->party.count; i++) {
        if (!party_holds(spared, reading->party.members[i])) {
            party_add(reading->arena, &rest, reading->party.members[i]);
        }
    }
    for (int32_t i = first; i < reading->count; i++) {
        if (!party_holds(spared, reading->items[i].line.order.subject)) {
            reading->items[kept++] = reading->items[i];
        }
    }
    reading->count = kept;
    reading->party = rest;
    reading->at = reading_at_stop(&trial) ? trial.at : named;
    return true;
}

static bool ends_with_ready(const struct reading *reading)
{
    struct reading trial = *reading;
    reading_take_punctuation(&trial, ",-");
    reading_take(&trial, "and|then|and then");
    return reading_take(&trial, "ready") && reading_at_stop(&trial);
}

static bool make_odds(struct reading *reading, int32_t first)
{
    for (struct order_item *item = &reading->items[first];
         item < reading->items + reading->count; item++) {
        if (item->line.kind != LINE_ORDER || !verb_has_odds(item->line.order.kind)) {
            reading_fail(reading, MISTAKE_NO_ODDS, item->span, NULL);
            reading->failure.firm = true;
            return false;
        }
        item->line.kind = LINE_ODDS;
    }
    return true;
}

static bool refuse_question(struct reading *reading)
{
    for (int32_t at = reading->at; reading->tokens[at].kind == TOKEN_PUNCTUATION &&
                                   !token_is_punctuation(&reading->tokens[at], "#");
         at++) {
        if (token_is_punctuation(&reading->tokens[at], "?")) {
            reading_fail(reading, MISTAKE_QUESTION, (struct token_span){at, at + 1},
                         "");
            reading->failure.firm = true;
            return false;
        }
    }
    return true;
}

static bool read_clauses(struct reading *reading, int32_t first)
{
    if (!statement_read(reading)) {
        return false;
    }
    for (sentence_skip_courtesy(reading);
         !reading_at_stop(reading) && !ends_with_ready(reading);
         sentence_skip_courtesy(reading)) {
        if (!take_exceptions(reading, first) && !aside_take_tail(reading) &&
            !read_further(reading, first)) {
            return false;
        }
    }
    return true;
}

bool sentence_read(struct reading *reading)
{
    const int32_t first = reading->count;
    const bool asks_odds =
        !reading_sees_unit(reading, reading->at) && reading_take(reading, "odds");
    if (asks_odds) {
        reading_take(reading, "for|of|on|if|:|?|,|-");
    }
    /* After an order, "Stay safe" and "Wait for it" are not for its unit. */
    reading->may_be_talk =
        reading->party.count > 0 && !party_starts(reading) &&
        reading_sees(reading, "stay|wait|stop|stand|remain|sit|take|get|keep|come");
    if (!read_clauses(reading, first)) {
        reading->failure.firm &= !reading->may_be_talk || reading->failure.repair;
        return false;
    }
    if (asks_odds) {
        reading->party = (struct party){0};
        return make_odds(reading, first);
    }
    return refuse_question(reading);
}
