#include "parser/orders/intent/instruction.h"

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/frame/pieces.h"
#include "parser/orders/intent/gist.h"

enum { MOST_CURT_TOKENS = 7, MOST_SUBJECT_TOKENS = 3 };

/* "1st Floor", "second thoughts": the ordinal before one of these is no unit. */
static const char nouns[] =
    "time|times|turn|try|attempt|thought|thoughts|game|round|orders|order|blood|place|"
    "half|chance|mail|email|thing|things|question|draft|version|impressions|opinion|of|"
    "off|jan|january|feb|february|april|june|july|aug|august|sept|september|oct|"
    "october|"
    "nov|november|dec|december";

/* Words that, after a subject, tell of it and do not command it. */
static const char stating[] =
    "is|isnt|are|arent|has|hasnt|havent|look|looks|seem|seems|really|always|never|"
    "would|wouldnt|cant|couldnt|wont|will be|will never|rarely|seldom|sure|rule|rock|"
    "suck|ftw|deserve|need a|needs a|need some";

/* "Have a crack at the 1st" is a deed; "have a fine record" and "have no luck" are not.
 */
static bool has_a_deed(struct reading rest, const struct gist *gist)
{
    if (!reading_take(&rest, "have") || words_is_past(here(&rest)) ||
        reading_sees(&rest, "no|not|never|nothing|always")) {
        return false;
    }
    reading_take(&rest, "a|an|another");
    return gist->has_foe || gist->has_landmark || gist->has_jargon ||
           reading_sees(&rest, ATTEMPTS);
}

/* The sentence opens with the troops: it speaks to them unless it speaks of them. */
static bool addresses(const struct reading *reading, const struct gist *gist)
{
    static const char remarking[] =
        "have|for the game|for a|a|an|i|we|you|that|this|what";
    struct reading rest = *reading;
    rest.at = gist->troops.end;
    reading_take_punctuation(&rest, ",:-");
    const bool is_word =
        !reading_sees_unit(reading, gist->troops.first) &&
        reading_sees(reading, "all|first|second|third|everything|rest|"
                              "the rest|the first|the second|my first");
    const bool names = gist->has_goal || gist->has_enemy || gist->has_landmark;
    if (rest.at >= gist->span.end ||
        ((reading_sees(&rest, nouns) || reading_sees(&rest, POSTAL_WORDS)) &&
         !(gist->has_enemy ||
           reading_sees(&rest, "turn round|turn around|turn about") ||
           angle_starts(&rest, rest.at + 1) ||
           (gist->has_goal && reading_sees(&rest, "turn|round|off|try")))) ||
        words_is_past(here(&rest))) {
        return false;
    }
    if ((reading_sees(&rest, stating) || reading_sees(&rest, remarking)) &&
        !reading_sees(&rest, "have to|has to")) {
        const bool is_aimed =
            gist->has_foe &&
            reading_sees(&rest, "you|is to|are to|are gonna|are going to");
        return !gist->narrates &&
               (gist->has_goal || gist->tells_them || is_aimed ||
                has_a_deed(rest, gist) ||
                (gist->has_verb && (gist->wills || gist->has_enemy)));
    }
    if (is_word) {
        return !gist->narrates &&
               (names || words_verb(&rest.lexicon->words, here(&rest)).verb);
    }
    return !gist->narrates || !gist->has_prose ||
           (gist->has_goal && !words_is_past(here(&rest) + 1));
}

/* The troops come later: "Park the tanks somewhere safe", "I need 1st at the Mill". */
static bool directs(const struct reading *reading, const struct gist *gist)
{
    const struct words *words = &reading->lexicon->words;
    struct reading rest = *reading;
    rest.at = gist->troops.end;
    const bool is_last = rest.at >= gist->span.end;
    const bool cheers = is_last && token_is_punctuation(here(&rest), "!");
    const bool is_told =
        !is_last &&
        words_verb(words, here(&rest) + reading_sees(&rest, "just|simply")).verb;
    const bool is_set_off =
        token_is_punctuation(&reading->tokens[gist->troops.first - 1], ",:-");
    struct gist own = *gist;
    own.narrates = false;
    if (reading_sees(reading, "no") && is_last && !gist->narrates &&
        gist->span.end - gist->span.first <= MOST_CURT_TOKENS &&
        (gist->has_verb ||
         tokens_match(here(reading) + 1, "movement|orders|change") > 0)) {
        return true; /* "No orders for 2nd" */
    }
    struct reading before = *reading;
    before.at = gist->troops.first - 1;
    before.at -= before.at > reading->at && reading_sees(&before, "the|my|our");
    const struct typed_verb *verb = words_verb(words, here(&before)).verb;
    if (verb && !is_last && !string_ends_with(here(&before)->word, "ing") &&
        !string_ends_with(here(&before)->word, "s") &&
        (before.at == reading->at
             ? verb->sense == SENSE_CAUSING
             : reading_follows(&before, "and") && !gist->narrates)) {
        return true; /* "Get 1st rallied", "be sensible and dig 2nd in" */
    }
    struct reading helped = rest;
    if (reading_take(&helped, "will|shall|must|is to|are to") &&
        words_verb(words, here(&helped)).verb &&
        tokens_match(&reading->tokens[gist->troops.first - 1], ",|so|and|but|then") >
            0) {
        return true;
    }
    if (is_set_off && (is_told || gist->has_goal) && addresses(reading, &own)) {
        return true; /* whatever was said before */
    }
    const bool is_date =
        is_digit(reading->tokens[gist->troops.end - 1].word[0]) && !gist->has_goal &&
        !gist->has_verb &&
        tokens_match(&reading->tokens[greater(gist->troops.first - 2, 0)],
                     "on the|until the|till the|by the|after the") > 0;
    const bool is_called = is_last && is_set_off && !gist->has_verb &&
                           !gist->has_goal && token_is_punctuation(here(&rest), "?");
    if (gist->narrates || cheers || is_date || is_called ||
        (!is_last && reading_sees(&rest, "time|turn|game"))) {
        return false;
    }
    const bool commands = reading_sees(reading, "do|be") ||
                          (!words_is_prose(words, here(reading)) &&
                           !reading_sees(reading, "the|my|if|when|go|come on"));
    const bool is_allotted =
        gist->has_landmark &&
        tokens_match(&reading->tokens[gist->troops.first - 1], "for") > 0 &&
        reading_sees(reading, "its|it is");
    const bool is_denied =
        reading_sees(reading, "im not|i am not|we are not|i wont|i will not") &&
        gist->has_verb;
    const struct token *previous = &reading->tokens[gist->troops.first - 1];
    const bool is_object = is_last && reading_sees_unit(reading, gist->troops.first) &&
                           string_ends_with(previous->word, "s") &&
                           !words_is_prose(words, previous);
    return gist->acts_on_troops || is_object || is_allotted || is_denied ||
           gist->has_goal || gist->wills || is_told || commands ||
           (gist->has_verb && (gist->has_enemy || gist->has_landmark));
}

/* No troops are named: "Lads to the Mill", "Send them across the river". */
static bool sends(const struct reading *reading, const struct gist *gist)
{
    const struct words *words = &reading->lexicon->words;
    const bool opens_with_verb = words_verb(words, here(reading)).verb != NULL;
    const bool is_talk = (words_is_prose(words, here(reading)) &&
                          !reading_sees(reading, "they|it|them|on|off|over|lets|we")) ||
                         reading_sees(reading, "see|welcome|race you|if") ||
                         gist->describes || reading_sees_unit(reading, reading->at) ||
                         here(reading)->kind == TOKEN_NUMBER;
    struct reading rest = *reading;
    while (rest.at < gist->span.end && !aside_defers(&rest)) {
        rest.at++;
    }
    if (gist->narrates || rest.at < gist->span.end) {
        return false;
    }
    if (reading_sees(reading, "nobody|no one") && gist->has_verb && !gist->narrates &&
        words_verb(words, here(reading) + tokens_match(here(reading), "nobody|no one"))
            .verb) {
        return true;
    }
    if (gist->has_verb &&
        ((gist->has_measure && !reading_sees_unit(reading, reading->at)) ||
         (gist->has_landmark && reading_follows(reading, "want|need|like")))) {
        return true;
    }
    if (reading->antecedent.party.count > 0 && gist->tells_them &&
        (gist->has_enemy || gist->has_goal || gist->has_landmark || gist->has_drill)) {
        return true;
    }
    /* The second word may be the deed: "Pop smoke on the Paks". */
    const struct typed_verb *second = is_talk || reading_at_stop(reading)
                                          ? NULL
                                          : words_verb(words, here(reading) + 1).verb;
    return opens_with_verb || (second && second->kind == ORDER_SMOKE)
               ? gist->has_goal || gist->has_enemy || gist->has_landmark
               : gist->has_goal && (!is_talk || gist->wills || !gist->has_prose);
}

static bool is_plain_word(const struct reading *word)
{
    return here(word)->kind == TOKEN_WORD && !reading_sees_name(word) &&
           !words_is_prose(&word->lexicon->words, here(word)) &&
           !reading_sees(word,
                         "the|my|and|or|from|with|in|at|to|ps|pps|dice|gods|odds");
}

/* As are the words of a signature: "James Smith, Fire Officer". */
static bool is_capitalised(const struct reading *word)
{
    const char *typed = word->text + here(word)->start;
    return here(word)->kind == TOKEN_WORD && typed[0] != here(word)->word[0] &&
           typed[1] == here(word)->word[1];
}

/* "Pios mill": a unit's name, misspelt or clipped, and then something of an order. */
static bool miscalls_troops(struct reading *reading, struct gist gist)
{
    struct reading name = *reading;
    reading_take(&name, "the|my|our");
    if (!is_plain_word(&name) || words_verb(&name.lexicon->words, here(&name)).verb ||
        party_starts(&name) ||
        !(gist.has_verb || gist.has_goal || gist.has_landmark || gist.has_foe ||
          gist.has_jargon || gist.has_measure)) {
        return false;
    }
    const struct name_match near =
        lexicon_near(name.lexicon, here(&name), (struct wanted){MOVERS, OURS},
                     gist.span.end - name.at);
    gist.troops = (struct token_span){name.at, name.at + near.length};
    if (!near.name || !addresses(reading, &gist)) {
        return false;
    }
    reading_fail(reading, MISTAKE_UNKNOWN_UNIT, gist.troops,
                 near.tied ? NULL : near.name->name);
    return true;
}

/* "Gunners, give those Shermans hell": some body of men, whom no unit answers to, is
 * told to do a thing that has an enemy or a word of the orders in it. */
static bool commands_strangers(const struct reading *reading, const struct gist *gist)
{
    if (gist->narrates || gist->describes || !(gist->has_foe || gist->has_jargon)) {
        return false;
    }
    struct reading word = *reading;
    reading_take(&word, "the|my|our|you");
    for (int32_t i = 0; i < MOST_SUBJECT_TOKENS && is_plain_word(&word); i++) {
        const bool is_body =
            string_ends_with(here(&word)->word, "s") ||
            string_ends_with(here(&word)->word, "men") ||
            reading_sees(&word, "crew|team|battery|squad|section|platoon|troop|company|"
                                "squadron|battalion|unit|cavalry|artillery|infantry");
        word.at++;
        struct reading deed = word;
        reading_take_punctuation(&deed, ",:-");
        reading_take(&deed,
                     "please|now|just|will|shall|should|must|can|are to|is to|to");
        if (is_body && (gist->has_foe || !is_capitalised(&deed)) &&
            !reading_sees(&deed, stating) && !reading_sees(&deed, "tell|be") &&
            (is_plain_word(&deed) || has_a_deed(deed, gist) ||
             reading_sees(&deed,
                          "do not|dont|in line|in column|in square|on overwatch"))) {
            return true;
        }
        reading_take_punctuation(&word, "-");
    }
    return false;
}

/* "Support group, open fire": a call, and then nothing but a deed. */
static bool ends_in_command(struct reading word, int32_t end)
{
    struct deed deed;
    while (word.at < end && is_plain_word(&word)) {
        word.at++;
    }
    return reading_take_punctuation(&word, ",:") && deed_take(&word, &deed) &&
           word.at == end &&
           (deed.sense == SENSE_MILITARY || deed.order == ORDER_FIRE_AT);
}

/* Whoever it is for, it has the shape of an order: at most a few plain words, a deed,
 * and something that it is done to. "The Tigers will sit on the hill", "Blow the
 * Bridge". */
static bool is_shaped_as_order(const struct reading *reading, const struct gist *gist)
{
    struct reading word = *reading;
    struct deed deed;
    if (gist->narrates || gist->describes || reading_sees_name(reading) ||
        !pieces_afford(word.lexicon, MOST_SUBJECT_TOKENS)) {
        return false;
    }
    if (reading_take(&word, "same|same again|ditto|likewise")) {
        return reading_take(&word, "for|with") &&
               (party_starts(&word) || reading_sees(&word, "the other"));
    }
    if (ends_in_command(word, gist->span.end)) {
        return true;
    }
    reading_take(&word, "the|my|our");
    const int32_t start = word.at;
    for (struct reading trial = word;
         !deed_take(&trial, &deed) || deed.kind == DEED_LIGHT; trial = word) {
        if (word.at > start && reading_sees(&word, "forward|forwards") &&
            string_ends_with(here(&word)[-1].word, "s")) {
            return true;
        }
        if (word.at > start &&
            reading_take(&word, "will|shall|should|must|are to|is to|to")) {
            continue;
        }
        if (word.at >= start + MOST_SUBJECT_TOKENS - 1 || !is_plain_word(&word)) {
            return false;
        }
        word.at++;
    }
    const bool is_imperative = word.at == reading->at;
    deed_take(&word, &deed);
    if (is_imperative && (deed.kind == DEED_UNKNOWN || deed.order == ORDER_DEPLOY) &&
        reading_sees(&word, "an ambush|mines|wire")) {
        return true;
    }
    if (is_imperative && deed.order == ORDER_MOVE && deed.kind == DEED_GOING &&
        reading_sees(&word, "them")) {
        return true;
    }
    if (reading_at_stop(&word)) {
        return false;
    }
    const struct frame_piece next = piece_take(&word);
    while (word.at < gist->span.end && !aside_defers(&word)) {
        word.at++;
    }
    return word.at >= gist->span.end &&
           (next.is_named || next.kind == PIECE_FOE || next.kind == PIECE_ROAD ||
            next.kind == PIECE_FORMATION);
}

/* "Whoever is nearest takes the Bridge". */
static bool asks_for_anyone(struct reading word, const struct gist *gist)
{
    return reading_take(&word, "whoever|whoevers|whichever|anyone|anybody") &&
           reading_sees(&word,
                        "is|can|has|who|that|in|with|unit|one|near|nearest|closest") &&
           !gist->narrates && gist->has_verb &&
           (gist->has_goal || gist->has_landmark || gist->has_foe) &&
           !token_is_punctuation(&word.tokens[gist->span.end], "?");
}

/* "Pull back", "Shoot at whatever moves": it does not say who is to. */
static bool is_bare_command(struct reading word, const struct gist *gist)
{
    const struct verb_match match = words_verb(&word.lexicon->words, here(&word));
    if (!match.verb || reading_sees(&word, "move on")) {
        return false;
    }
    word.at += match.length;
    if (match.verb->kind == ORDER_FIRE_AT) {
        return !gist->narrates && reading_take(&word, "at|on") &&
               reading_sees(&word, "whatever|whoever|whichever|anything|anyone");
    }
    struct point way;
    const bool has_way = direction_take(&word, &way) || reading_take(&word, "up");
    return word.at == gist->span.end && !token_is_punctuation(here(&word), "!?") &&
           (match.verb->sense == SENSE_FORWARD || match.verb->sense == SENSE_BACKWARD ||
            match.verb->kind == ORDER_WITHDRAW ||
            (has_way && match.verb->kind == ORDER_MOVE));
}

bool instruction_suspected(struct reading *reading)
{
    const struct gist gist = gist_of(reading);
    if (reading_sees(reading, "come on|cmon") && gist.troops.end == gist.span.end) {
        return false;
    }
    if (reading_sees(reading, "if|when|once|should|unless|as soon as") &&
        gist.has_clause && (gist.troops.end > 0 || gist.has_enemy || gist.tells_them)) {
        reading_fail(reading, MISTAKE_CONDITION, gist.span, NULL);
        return true;
    }
    const bool asks =
        token_is_punctuation(&reading->tokens[gist.span.end], "?") &&
        reading_sees(reading, "should|is|are|was|were|do|does|did|what|why|"
                              "where|when|who|which|how|whats|wheres|am");
    if (asks &&
        !reading_sees(reading, "how about|what about|why not|why dont|is it ok if|is "
                               "it okay if|is it all right if|is it alright if")) {
        return false;
    }
    if (miscalls_troops(reading, gist)) {
        return true;
    }
    const bool drills = gist.has_drill && !gist.narrates &&
                        (gist.troops.end > 0 ||
                         (!gist.has_prose && !gist.has_enemy &&
                          !token_is_punctuation(&reading->tokens[gist.span.end], "!")));
    const bool suspected =
        drills || gist.resolves || asks_for_anyone(*reading, &gist) ||
        is_bare_command(*reading, &gist) || is_shaped_as_order(reading, &gist) ||
        (!party_starts(reading) && commands_strangers(reading, &gist)) ||
        (gist.troops.end == 0                   ? sends(reading, &gist)
         : gist.troops.first == gist.span.first ? addresses(reading, &gist)
                                                : directs(reading, &gist));
    if (suspected) {
        reading_fail(reading, gist.troops.end == 0 ? MISTAKE_NO_UNIT : MISTAKE_UNCLEAR,
                     gist.span, NULL);
    }
    return suspected;
}
