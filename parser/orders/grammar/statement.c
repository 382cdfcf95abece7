/* Who is told to do what: one subject and one verb, in either order. */
#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/details.h"
#include "parser/orders/grammar/idioms.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/places.h"
#include "parser/orders/grammar/sentence.h"
#include "parser/orders/grammar/set_up.h"

enum { ALREADY_THERE = 3 * INCH };

static const char before_unit[] = "my|our|unit|marker";

static bool is_mounted(const struct reading *reading, struct ref ref)
{
    return ref.kind == REF_UNIT &&
           reading_board(reading)->units[ref.index].presence == PRESENCE_MOUNTED;
}

/* "Everyone" leaves out those who are being carried, unless it is to get them off; and
 * it does not tell a unit to follow itself. */
static bool is_left_out(const struct reading *reading, struct verb_use use,
                        struct ref member)
{
    struct reading trial = *reading;
    struct party leader;
    if (!reading->party.is_general || use.verb->sense == SENSE_CANCEL) {
        return false;
    }
    return is_mounted(reading, member) != (use.verb->kind == ORDER_DISMOUNT) ||
           ((use.verb->sense == SENSE_FOLLOWING || use.verb->kind == ORDER_MOUNT) &&
            party_take_one(&trial, &leader) && party_holds(leader, member));
}

/* Some hundreds of short lines to the largest party. */
enum { MOST_GROUP_TOKENS = 150000 };

/* Reads the details once for each member, since a place may depend on where it is. */
static bool command(struct reading *reading, struct verb_use use, int32_t start)
{
    const int32_t details = reading->at;
    const int32_t count = reading->count;
    int32_t end = details;
    for (int32_t i = 0; i < reading->party.count; i++) {
        const struct ref member = reading->party.members[i];
        reading->at = details;
        if (is_left_out(reading, use, member)) {
            continue;
        }
        if (i > 0 && reading->lexicon->group_tokens > MOST_GROUP_TOKENS) {
            reading_fail(reading, MISTAKE_MANY_GROUPS, use.span, NULL);
            reading->failure.firm = true;
            return false;
        }
        if (!idiom_read(reading, use, member, start)) {
            return false;
        }
        end = reading->at;
        reading->lexicon->group_tokens += i > 0 ? end - start : 0;
    }
    for (int32_t i = count; reading->party.is_general && i < reading->count; i++) {
        reading->items[i].line.breadth = reading->party.count;
    }
    reading->at = end;
    return reading->count > count ||
           reading_fail(reading, MISTAKE_NOBODY,
                        (struct token_span){start, greater(use.span.first, start + 1)},
                        NULL);
}

/* With nowhere to press on to, it is the standing order of a double-blind game. */
static bool says_press_on(const struct reading *reading)
{
    struct reading rest = *reading;
    return reading_board(reading)->scenario->double_blind &&
           reading_take(&rest, "press on|presses on") &&
           (reading_at_stop(&rest) || reading_sees(&rest, "and|,"));
}

/* In "move Forward", a place of that name ends the sentence, and is no part of the
 * verb. */
static struct verb_match verb_here(const struct reading *reading)
{
    const struct verb_match match = words_verb(&reading->lexicon->words, here(reading));
    if (says_press_on(reading)) {
        return (struct verb_match){words_verb_for(ORDER_ON_CONTACT_PRESS_ON), 2};
    }
    if (match.length < 2 || !reading_sees(reading, "move|moves|go|goes")) {
        return match;
    }
    struct reading rest = *reading;
    const int32_t length =
        lexicon_match(rest.lexicon, here(&rest) + 1, LANDMARKS, INT32_MAX).length;
    rest.at += 1 + length;
    return length + 1 >= match.length && reading_at_stop(&rest)
               ? (struct verb_match){words_verb_for(ORDER_MOVE), 1}
               : match;
}

static bool take_verb(struct reading *reading, struct verb_use *use)
{
    const struct verb_match match = verb_here(reading);
    *use = (struct verb_use){match.verb, {reading->at, reading->at + match.length}};
    if (!match.verb) {
        const struct token_span word = {reading->at,
                                        reading->at + !reading_at_stop(reading)};
        return reading_fail(
            reading, word.end > word.first ? MISTAKE_UNKNOWN_VERB : MISTAKE_NO_VERB,
            word, NULL);
    }
    reading->at = use->span.end;
    const bool rushes =
        match.verb->kind == ORDER_RUN && !party_starts(reading) &&
        reading_sees_unit(reading, reading->at + reading_sees(reading, "the"));
    return match.verb->sense != SENSE_VAGUE ||
           reading_fail(reading, MISTAKE_VAGUE_VERB, use->span,
                        rushes ? "assault" : match.verb->meant);
}

/* "Tell" and "keep" order nothing without another verb. */
static bool only_causes(const struct typed_verb *verb)
{
    return verb->sense == SENSE_CAUSING && !order_travels(verb->kind);
}

static struct verb_use implied(const struct reading *reading, enum order_kind kind)
{
    return (struct verb_use){words_verb_for(kind), {reading->at, reading->at}};
}

/* "1st to the Bridge", "1st 6 north", "1st in column". "1st at the Bridge" is no order
 * to a unit that is there. */
static bool read_verbless(struct reading *reading, int32_t start)
{
    static const struct typed_verb into = {"into", ORDER_ENTER, SENSE_TAKING, "move"};
    reading_take_punctuation(reading, ":,=");
    struct reading trial = *reading;
    enum formation formation;
    if (!reading_sees_name(reading) && formation_take(&trial, &formation)) {
        return command(reading, implied(reading, ORDER_FORM), start);
    }
    const bool is_bare = reading_take(&trial, "left|right") && reading_at_stop(&trial);
    if (reading_at_stop(reading) || is_bare ||
        (reading_sees(reading, "point") && !reading_sees_name(reading))) {
        return reading_fail(reading, MISTAKE_NO_VERB, since(reading, reading->at),
                            NULL);
    }
    const bool locates = reading_sees(reading, "at|in|on|near|by|behind");
    struct verb_use use = implied(reading, ORDER_MOVE);
    use.verb = reading_sees(reading, "into") ? &into : use.verb;
    if (!command(reading, use, start)) {
        return false;
    }
    const struct order *order = &reading->items[reading->count - 1].line.order;
    struct point at;
    return !locates || order->kind != ORDER_MOVE ||
           !lexicon_position(reading->lexicon, order->subject, &at) ||
           !within(at, order->places.points[0], ALREADY_THERE) ||
           reading_fail(reading, MISTAKE_NO_VERB, use.span, NULL);
}

/* Engineers are often told to, but there is no such order. */
static bool clears_wire(const struct reading *reading)
{
    struct reading trial = *reading;
    const bool clears =
        reading_take(&trial, "clear|clears|cut|cuts|breach|remove|gap|blow|lift");
    reading_take(&trial, "the|that|through the|a gap in the|a path through the");
    return clears && reading_sees(&trial, "wire|barbed wire");
}

/* What is said to the party, which has been taken. */
static bool read_predicate(struct reading *reading, int32_t start)
{
    party_skip_summary(reading, reading->party);
    struct reading verbless = *reading;
    struct verb_use use;
    sentence_skip_address(reading);
    if (clears_wire(reading)) {
        reading_fail(reading, MISTAKE_WIRE, reading_phrase(reading), NULL);
        reading->failure.firm = true;
        return false;
    }
    bool read = take_verb(reading, &use);
    if (read && only_causes(use.verb)) {
        read = reading_fail(reading, MISTAKE_VAGUE_VERB, use.span, NULL);
    }
    if (read && command(reading, use, start)) {
        return true;
    }
    const bool is_sent = reading_sees(&verbless, "to|into|>");
    if (!use.verb && read_verbless(&verbless, start)) {
        *reading = verbless;
        return true;
    }
    const bool has_shape =
        !use.verb && (verbless.failure.cause == MISTAKE_OFF_TABLE ||
                      (is_sent && verbless.failure.repair &&
                       verbless.failure.cause == MISTAKE_UNKNOWN_PLACE));
    reading->failure = has_shape ? verbless.failure : reading->failure;
    reading->failure.firm = use.verb || has_shape;
    return false;
}

static bool read_addressed(struct reading *reading, struct name_match match)
{
    const struct token_span name = {reading->at, reading->at + match.length};
    reading->at = name.end;
    reading->party = party_take_others(reading, match.name->ref);
    if (lexicon_is_ours(reading->lexicon, match.name->ref)) {
        return read_predicate(reading, name.first);
    }
    struct verb_use use;
    struct order order = {.subject = match.name->ref};
    sentence_skip_address(reading);
    const bool has_verb = take_verb(reading, &use);
    order.kind = has_verb ? use.verb->kind : ORDER_HOLD;
    const bool is_whole = has_verb && details_read(reading, &order);
    sentence_skip_courtesy(reading);
    reading_fail(reading, MISTAKE_NOT_YOURS, name, NULL);
    reading->failure.firm = is_whole && reading_at_stop(reading);
    return false;
}

/* "Assault Farm with 3rd". */
static bool read_with(struct reading *reading, struct verb_use use, int32_t start)
{
    enum { MOST_DETAIL_TOKENS = 12 };
    struct reading trial = *reading;
    const int32_t end = reading->at + MOST_DETAIL_TOKENS;
    while (!reading_sees(&trial, "with|using") ||
           reading_sees(&trial, "using the road")) {
        struct order order = {.kind = use.verb->kind};
        struct reading whole = *reading;
        if (trial.at == end && details_read(&whole, &order) && whole.at > end) {
            trial.at = whole.at;
        } else if (trial.at >= end || reading_at_stop(&trial)) {
            return false;
        } else {
            trial.at++;
        }
    }
    const int32_t with = trial.at++;
    struct reading commanded = *reading;
    if (!party_take(&trial, &commanded.party) || !command(&commanded, use, start) ||
        commanded.at != with) {
        return false;
    }
    *reading = commanded;
    reading->at = trial.at;
    return true;
}

/* Whether the units after the verb are to do it, rather than to have it done to them.
 */
static bool take_doers(struct reading *reading, const struct typed_verb *verb)
{
    struct reading trial = *reading;
    struct reading named = *reading;
    struct party party;
    if (verb->kind == ORDER_WHEN_BREAK_OFF || verb->kind == ORDER_AFTER_BREAK_THROUGH) {
        reading_take_punctuation(&trial, ",");
    }
    const enum slot slot = order_slot(verb->kind);
    const bool is_carrier =
        reading->party.count > 0 &&
        (verb->kind == ORDER_MOUNT ||
         (verb->kind == ORDER_ENTER && verb->sense == SENSE_TAKING));
    const bool needs_name =
        verb->sense == SENSE_ATTACKING ||
        (slot != SLOT_MOVE && slot != SLOT_FORM && slot != SLOT_PLACING &&
         slot != SLOT_TRANSPORT && slot != SLOT_WHEN && slot != SLOT_AFTER);
    const bool is_named = reading_take_name(&named, MOVERS, before_unit) != NULL;
    const bool is_number = is_named && here(&named)[-1].kind == TOKEN_NUMBER &&
                           token_is_punctuation(here(&named), ",") &&
                           here(&named)[1].kind == TOKEN_NUMBER;
    if (is_carrier || is_number || verb->sense == SENSE_FOLLOWING ||
        (needs_name && !is_named) || (!is_named && reading_sees_name(reading)) ||
        reading_sees(reading, "all the way") || !party_take(&trial, &party)) {
        return false;
    }
    reading->at = trial.at;
    reading->party = party;
    return true;
}

/* "Send 1st to the Bridge", "get 1st digging in", "leave 1st where they are". */
static bool read_caused(struct reading *reading, struct verb_use use, int32_t start)
{
    const struct typed_verb *verb = use.verb;
    const struct token *first = &reading->tokens[use.span.first];
    struct reading trial = *reading;
    if (reading_take(reading, "back in reserve")) {
        return command(reading, implied(reading, ORDER_RESERVE), start);
    }
    if (tokens_match(first, "keep|leave|keeping|leaving") > 0) {
        struct reading ground = trial;
        if (idiom_take_here(&trial) ||
            (reading_take(&ground, "at|in|on") && reading_sees_name(&ground)) ||
            reading_sees(&trial, "at the|in the|on the")) {
            return command(reading, implied(reading, ORDER_HOLD), start);
        }
    }
    if (verb->sense == SENSE_VAGUE && tokens_match(first, "dig") > 0 &&
        reading_take(reading, "in")) {
        return command(reading, implied(reading, ORDER_DIG_IN), start);
    }
    sentence_skip_address(&trial);
    const bool has_verb = !reading_sees_name(&trial) &&
                          words_verb(&trial.lexicon->words, here(&trial)).verb;
    if (has_verb &&
        (verb->sense == SENSE_CAUSING || reading_sees(&trial, "in reserve"))) {
        return read_predicate(reading, start);
    }
    if (verb->sense == SENSE_VAGUE || only_causes(verb)) {
        return reading_fail(reading, MISTAKE_VAGUE_VERB, use.span, verb->meant);
    }
    return command(reading, use, start);
}

/* "Move 1st to Bridge", or a verb for the units that were last named. */
static bool read_verb_first(struct reading *reading)
{
    const int32_t start = reading->at;
    struct verb_use use;
    const bool plain = take_verb(reading, &use);
    if (!use.verb) {
        return reading_fail(reading, MISTAKE_UNKNOWN_UNIT, reading_phrase(reading),
                            NULL);
    }
    if (take_doers(reading, use.verb)) {
        const bool cheers =
            token_is_punctuation(here(reading), "!"); /* "Go Shermans!" */
        const bool is_bare = reading_at_stop(reading);
        const bool read = read_caused(reading, use, start);
        reading->failure.firm =
            !cheers && (plain || !is_bare) &&
            (use.verb->sense < SENSE_CAUSING || reading->failure.repair);
        return read;
    }
    if (!plain || read_with(reading, use, start)) {
        return plain;
    }
    if (reading->party.count > 0 && !only_causes(use.verb)) {
        if (order_travels(use.verb->kind) && !reading_sees_name(reading)) {
            reading_take(reading, "them|it");
        }
        const bool read = command(reading, use, start);
        reading->failure.firm |=
            !read && reading->failure.repair && use.verb->sense < SENSE_CAUSING;
        return read;
    }
    return reading_fail(reading, MISTAKE_NO_UNIT, since(reading, start), NULL);
}

/* Keeps a trial that succeeded, or else the first failure that looks like an order. */
static bool settle(struct reading *reading, const struct reading *trial, bool read,
                   struct failure *best)
{
    if (read) {
        *reading = *trial;
    } else if (best->span.first == NONE || (trial->failure.firm && !best->firm)) {
        *best = trial->failure;
    }
    return read;
}

bool statement_read(struct reading *reading)
{
    struct failure best = {.span = {NONE, NONE}};
    struct reading named = *reading;
    while (!reading_sees_unit(&named, named.at) &&
           (reading_take(&named, "the") || reading_take(&named, before_unit))) {
    }
    struct name_match match =
        lexicon_match(named.lexicon, here(&named), MOVERS, INT32_MAX);
    for (; match.name;
         match = lexicon_match(named.lexicon, here(&named), MOVERS, match.length - 1)) {
        struct reading trial = named;
        if (settle(reading, &trial, read_addressed(&trial, match), &best)) {
            return true;
        }
    }
    struct reading trial = *reading;
    if (best.span.first == NONE && party_take(&trial, &trial.party) &&
        settle(reading, &trial, read_predicate(&trial, reading->at), &best)) {
        return true;
    }
    trial = *reading;
    if (reading->count == 0 && reading->party.count > 0 && best.span.first == NONE &&
        !words_verb(&trial.lexicon->words, here(&trial)).verb &&
        read_predicate(&trial, reading->at)) {
        *reading = trial; /* "to the Bridge", under a heading */
        return true;
    }
    trial = *reading;
    const bool read =
        set_up_starts(&trial) ? set_up_read(&trial) : read_verb_first(&trial);
    if (!settle(reading, &trial, read, &best)) {
        reading->failure = best;
    }
    return read;
}
