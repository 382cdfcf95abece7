#include "parser/orders/line.h"

#include <string.h>

#include "parser/orders/grammar/bearings.h"
#include "parser/orders/grammar/chat.h"
#include "parser/orders/grammar/sentence.h"
#include "parser/orders/grammar/set_up.h"
#include "parser/orders/requests.h"
#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/intent/instruction.h"
#include "parser/orders/intent/paraphrase.h"
#include "parser/orders/intent/readiness.h"
#include "parser/orders/restating/restating.h"
#include "parser/orders/intent/signature.h"

static void skip_marks(struct reading *reading)
{
    while (here(reading)->kind == TOKEN_PUNCTUATION &&
           !reading_sees_unit(reading, reading->at) && !reading_at_end(reading)) {
        reading->at++;
    }
}

static bool is_counter(const struct token *token)
{
    const size_t length = strlen(token->word);
    return token->kind == TOKEN_NUMBER ||
           (token->kind == TOKEN_WORD &&
            (length == 1 || (length <= 4 && strspn(token->word, "ivx") == length)));
}

/* "1.", "2)", "a)", "[x]", "3 -"; but a unit may be called "1" or "A", too. */
static void skip_bullet(struct reading *reading)
{
    skip_marks(reading);
    const struct token *token = here(reading);
    if (!is_counter(token) || token->quoted) {
        return;
    }
    const bool marked = token_is_punctuation(token + 1, ".)]:") ||
                        (token_is_punctuation(token + 1, "-") && token[2].spaced);
    const bool bare =
        (token->kind == TOKEN_NUMBER || string_equals(token->word, "o")) &&
        reading_sees_unit(reading, reading->at + 1);
    struct reading trial = *reading;
    const bool is_unit = (marked || bare) && reading_sees_unit(reading, reading->at) &&
                         (sentence_read(&trial) || trial.failure.firm);
    if ((marked || bare) && !is_unit) {
        reading->at++;
        skip_marks(reading);
    }
}

struct party line_heading(const struct reading *reading)
{
    struct reading trial = *reading;
    struct party party = {0};
    trial.at = 0;
    skip_bullet(&trial);
    const bool is_name =
        reading_sees_unit(&trial, trial.at + reading_sees(&trial, "the"));
    const bool named = party_take(&trial, &party);
    const bool marked = reading_take_punctuation(&trial, ":-");
    return named && (is_name || marked) && reading_at_end(&trial) ? party
                                                                  : (struct party){0};
}

static bool add_chat(struct reading *reading, int32_t start, int32_t reached)
{
    reading->at = reading_next_stop(reading, reached);
    skip_marks(reading);
    reading->party = (struct party){0};
    reading->antecedent = (struct antecedent){.has_any = reading->antecedent.has_any};
    struct order_item *last =
        reading->count > 0 ? &reading->items[reading->count - 1] : NULL;
    if (last && last->line.kind == LINE_CHAT) {
        last->span.end = reading->at;
        return true;
    }
    return reading_add(reading, (struct order_line){.kind = LINE_CHAT},
                       since(reading, start));
}

static bool may_hold_order(const struct reading *reading)
{
    for (struct reading rest = *reading; !reading_at_end(&rest); rest.at++) {
        const struct known_name *unit =
            lexicon_match(rest.lexicon, here(&rest), MOVERS, INT32_MAX).name;
        if (here(&rest)->kind == TOKEN_NUMBER ||
            (unit && lexicon_is_ours(rest.lexicon, unit->ref)) ||
            groups_match(&rest.lexicon->groups, here(&rest)).length > 0 ||
            (token_is_punctuation(here(&rest) - 1, ".!?;") && set_up_starts(&rest))) {
            return true;
        }
    }
    return false;
}

/* Weighing a sentence is slow, so in a flood of talk the first speaks for its line. */
static bool skim_chat(struct reading *reading)
{
    struct token_span rest = {reading->at, reading->at};
    const bool is_doubtful = may_hold_order(reading);
    while (!reading_at_end(reading)) {
        reading->at++;
    }
    rest.end = reading->at;
    reading->items[reading->count - 1].span.end = rest.end;
    if (is_doubtful) {
        reading_fail_count(reading, MISTAKE_MUCH_CHAT, rest, LIMIT_CHAT_SENTENCES);
    }
    return !is_doubtful;
}

static bool has_orders(const struct reading *reading)
{
    return reading->count > 1 ||
           (reading->count == 1 && reading->items[0].line.kind != LINE_CHAT);
}

/* A "ready" that is run on to an order does not count, and the player must hear so. */
static bool add_crowded_ready(struct reading *reading)
{
    const struct order_line line = {.kind = LINE_MISTAKE,
                                    .mistake = {.cause = MISTAKE_NOT_ALONE,
                                                .word = "ready",
                                                .suggestion = "ready"}};
    reading->at++;
    return reading_add(reading, line,
                       (struct token_span){reading->at - 1, reading->at});
}

/* "Unless they fire first", "Actually, no": talk that changes the order before it. */
static bool qualifies_order(struct reading *reading)
{
    const struct token_span rest = {reading->at,
                                    reading_next_stop(reading, reading->at)};
    const bool waits =
        reading_sees(reading, "if|unless|only|but only|but not|provided");
    const bool retracts =
        reading_sees(reading, "no|actually|wait|scratch that|scrap that|"
                              "cancel that|ignore that|or rather|or not");
    reading_fail(reading, waits ? MISTAKE_CONDITION : MISTAKE_EXTRA_WORDS, rest, NULL);
    return has_orders(reading) && (waits || retracts);
}

/* "unless they fire first", wrapped from the order above; not "If you like, ...". */
static bool hangs_a_condition(const struct reading *reading)
{
    const struct token *first = reading->tokens;
    const int32_t length =
        tokens_match(first, "if|unless|only if|provided|but only|but not");
    return length > 0 && reading->text[first->start] == first->word[0] &&
           tokens_match(first + length, "you|i") == 0;
}

bool line_qualifies(struct reading *reading)
{
    enum { MOST_LEADING_TOKENS = 4 };
    static const char retractions[] =
        "scratch that|scrap that|ignore that|forget that|belay that|disregard that|"
        "ignore the above|make that|i meant|change that to|that should be|correction";
    if (hangs_a_condition(reading)) {
        reading_fail(reading, MISTAKE_CONDITION,
                     (struct token_span){0, reading_next_stop(reading, 0)}, NULL);
        return true;
    }
    if (reading->count != 1 || reading->items[0].line.kind != LINE_CHAT) {
        return false;
    }
    const struct token_span chat = reading->items[0].span;
    for (int32_t at = chat.first;
         at < chat.end && at <= chat.first + MOST_LEADING_TOKENS; at++) {
        if (tokens_match(&reading->tokens[at], retractions) > 0 &&
            tokens_match(&reading->tokens[at], "i meant to") == 0) {
            reading_fail(reading, MISTAKE_RETRACTION, chat, NULL);
            return true;
        }
    }
    return false;
}

/* Reads the sentence as if the name in `span` were no word of the orders, and its like
 * elsewhere in `around` were no name. */
static bool read_with_name(struct reading *reading, struct token *tokens,
                           struct token_span span, struct token_span around)
{
    for (int32_t at = around.first; at < around.end; at++) {
        if (at >= span.first && at < span.end) {
            tokens[at].use = USE_AS_NAME;
        } else if (string_equals(tokens[at].word, tokens[span.first].word)) {
            tokens[at].use = USE_AS_WORD;
        }
    }
    struct reading trial = *reading;
    sentence_skip_opening(&trial);
    const bool read = sentence_read(&trial);
    for (int32_t at = around.first; at < around.end; at++) {
        tokens[at].use = USE_EITHER;
    }
    if (read) {
        *reading = trial;
    }
    return read;
}

/* A name may also be a word of the orders, as in "move Forward to Bridge". So a
 * sentence that fails is tried again with each name near the failure held to be just a
 * name. No word needs to know of this, and a sentence that reads without it keeps its
 * meaning. */
static bool read_names_first(struct reading *reading, struct token *tokens,
                             int32_t failed_at)
{
    enum { REACH = 6 };
    struct token_span around = {failed_at - REACH, failed_at};
    around.first = around.first > reading->at ? around.first : reading->at;
    while (around.end < failed_at + REACH && tokens[around.end].kind != TOKEN_END) {
        around.end++;
    }
    struct lexicon *lexicon = reading->lexicon;
    const int64_t effort = lexicon->effort;
    lexicon->effort = 0; /* these trials' mistakes are never shown */
    bool read = false;
    for (int32_t at = around.first; !read && at < around.end; at++) {
        const struct name_match match =
            lexicon_match(lexicon, &tokens[at], MOVERS | LANDMARKS, around.end - at);
        read = match.name && tokens[at].kind == TOKEN_WORD &&
               read_with_name(reading, tokens,
                              (struct token_span){at, at + match.length}, around);
    }
    lexicon->effort = effort;
    return read;
}

/* "Next turn: 1st assault Farm". */
static bool is_put_off(struct reading *reading)
{
    struct reading trial = *reading;
    reading_take(&trial, "and|then|and then|for");
    if (reading_sees_unit(reading, reading->at) || !aside_defers(&trial)) {
        return false;
    }
    const int32_t first = trial.at++;
    reading_take(&trial, "turn|go|round|time|after|on");
    const struct token_span when = {first, trial.at};
    reading_take_punctuation(&trial, ":,-");
    sentence_skip_opening(&trial);
    if (!sentence_read(&trial)) {
        return false;
    }
    reading_fail(reading, MISTAKE_CONDITION, when, NULL);
    return true;
}

/* In plainer words, the sentence may show its one slip, or that it leaves the table. */
static void suggest_plainer(struct reading *reading, int32_t start,
                            const char *plainest)
{
    const char *repair = reading->failure.repair;
    if (!plainest || (repair && *repair != '\0')) {
        return;
    }
    struct reading plain = *reading;
    plain.text = plainest;
    plain.tokens = tokens_read(reading->arena, plainest);
    plain.at = 0;
    sentence_skip_opening(&plain);
    struct reading trial = plain;
    if (sentence_read(&trial) || !chat_is_ruled_out(&plain, trial.failure)) {
        return;
    }
    const bool is_slip = plain.failure.repair && *plain.failure.repair != '\0';
    if (is_slip ? repair != NULL : plain.failure.cause != MISTAKE_OFF_TABLE) {
        return;
    }
    const struct failure slip = plain.failure;
    reading_fail(reading, slip.cause,
                 (struct token_span){start, reading_next_stop(reading, start)},
                 is_slip ? reading_repaired(&plain) : NULL);
    reading->failure.word = slip.word ? slip.word : reading_typed(&plain, slip.span);
}

/* Whatever else is wrong, no repair may make a distance of "45 degrees". */
static bool fails_on_angle(struct reading *reading, int32_t start)
{
    const int32_t end = reading_next_stop(reading, start);
    for (int32_t at = start; at < end; at++) {
        if (angle_starts(reading, at)) {
            reading_fail(reading, MISTAKE_ANGLE, (struct token_span){at, at + 1}, NULL);
            return true;
        }
    }
    return false;
}

/* "Hit" is also the past, so with "the" and a cheer it may tell of the last turn. Gives
 * its token, or NONE. */
static int32_t cheered_hit(const struct reading *reading)
{
    struct reading rest = *reading;
    struct party party;
    return reading_sees(&rest, "the|my|our") && party_take(&rest, &party) &&
                   reading_sees(&rest, "hit") && !reading_sees_name(&rest) &&
                   token_is_punctuation(&rest.tokens[reading_next_stop(&rest, rest.at)],
                                        "!")
               ? rest.at
               : NONE;
}

/* "Finally the Shermans hit the Panzers!" surely does. */
static bool reports_a_hit(const struct reading *reading)
{
    struct reading rest = *reading;
    return !reading_sees_name(&rest) &&
           reading_take(&rest, "finally|at last|at last ,|at long last") &&
           cheered_hit(&rest) != NONE;
}

static bool read_next(struct reading *reading, struct token *tokens)
{
    const int32_t start = reading->at;
    struct reading again = *reading;
    if (is_put_off(reading)) {
        return false;
    }
    if (reports_a_hit(reading)) {
        return add_chat(reading, start, start);
    }
    sentence_skip_opening(reading);
    const int32_t hit = cheered_hit(reading);
    if (hit != NONE) {
        return reading_fail(reading, MISTAKE_VAGUE_VERB,
                            (struct token_span){hit, hit + 1}, "fire at");
    }
    struct reading trial = *reading;
    if (has_orders(reading) && reading_take(&trial, "ready") &&
        reading_at_stop(&trial)) {
        return add_crowded_ready(reading);
    }
    trial = *reading;
    bool is_plain = sentence_read(&trial);
    struct restated restated;
    if (is_plain &&
        (restating_says_twice(&trial, reading->count) || restating_runs_on(&trial))) {
        if (restating_read(&again, &restated)) {
            *reading = again;
            return true;
        }
        trial = *reading; /* every trial writes over the same items */
        is_plain = sentence_read(&trial);
    }
    if (is_plain || read_names_first(&again, tokens, trial.failure.span.first)) {
        const int32_t first = reading->count;
        *reading = is_plain ? trial : again;
        restating_remember(reading, start, first);
        return true;
    }
    if (signature_found(&again)) {
        return add_chat(reading, start, reading->at);
    }
    again.failure = trial.failure;
    if (restating_read(&again, &restated)) {
        *reading = again;
        return true;
    }
    if (chat_is_ruled_out(reading, trial.failure) || instruction_suspected(reading) ||
        qualifies_order(reading)) {
        if (!fails_on_angle(reading, start)) {
            suggest_plainer(reading, start, restated.plainest);
            reading->failure.likely = restated.likely;
        }
        return false;
    }
    const int32_t reached = trial.failure.span.end;
    return add_chat(reading, start, reached > reading->at ? reached : reading->at) &&
           (++reading->lexicon->chat_count <= LIMIT_CHAT_SENTENCES ||
            skim_chat(reading));
}

/* Such a line is no request, though the unit may be named like one. */
static bool orders_a_unit(const struct reading *reading)
{
    struct order_item items[LIMIT_LINE_ORDERS];
    struct reading trial = *reading;
    trial.items = items;
    trial.party = (struct party){0};
    return reading_sees_unit(reading, reading->at) && sentence_read(&trial);
}

static bool read_sentences(struct reading *reading, struct token *tokens)
{
    while (!reading_at_end(reading) || reading_sees_unit(reading, reading->at)) {
        const int32_t start = reading->at;
        if (!read_next(reading, tokens)) {
            return false;
        }
        reading->at += reading->at == start;
        skip_bullet(reading);
    }
    return true;
}

/* The words on each side of the clause are read as if it ended the line or began it. */
static bool read_round_ready(struct reading *reading, struct token *tokens,
                             struct readiness ready)
{
    struct token *const first = &tokens[ready.span.first];
    const struct token kept = *first;
    *first = (struct token){.word = "", .start = kept.start, .end = kept.start};
    const bool is_sound = read_sentences(reading, tokens);
    *first = kept;
    const int32_t index = reading->count;
    if (!is_sound ||
        !reading_add(reading, (struct order_line){.kind = LINE_READY, .words = ""},
                     ready.span)) {
        return false;
    }
    reading->at = ready.span.end;
    reading->party = (struct party){0};
    skip_marks(reading);
    if (!read_sentences(reading, tokens)) {
        return false;
    }
    for (int32_t i = 0; i < reading->count; i++) {
        ready.is_plain &= reading->items[i].line.kind != LINE_CHAT ||
                          !readiness_is_clouded(reading, reading->items[i].span);
    }
    if (!ready.is_plain) {
        reading->items[index].line = (struct order_line){
            .kind = LINE_MISTAKE,
            .mistake = {.cause = MISTAKE_PARAPHRASE, .suggestion = "ready"}};
    }
    return true;
}

bool line_read(struct reading *reading, const char *plain)
{
    reading->text = plain;
    struct token *tokens = tokens_read(reading->arena, plain);
    reading->tokens = tokens;
    if (token_is_punctuation(tokens, ";") && !reading_sees_unit(reading, 0)) {
        return true; /* a remark, as in a scenario's file */
    }
    skip_bullet(reading);
    struct reading request = *reading;
    const enum finding finding = request_read(&request);
    if (finding != FOUND_NOTHING && !orders_a_unit(reading)) {
        *reading = request;
        return finding == FOUND_SOUND;
    }
    const struct readiness ready = readiness_find(reading);
    if (ready.span.end > 0) {
        return read_round_ready(reading, tokens, ready);
    }
    return read_sentences(reading, tokens) &&
           (reading->count != 1 || has_orders(reading) || !paraphrase_found(reading));
}
