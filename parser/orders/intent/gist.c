#include "parser/orders/intent/gist.h"

#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"

static const char pointing[] =
    "to|into|onto|toward|towards|for|behind|past|across|through|round|around|along|up|"
    "down|over|via|beyond|>";

static const char jargon[] =
    "trench|trenches|fox hole|fox holes|shovels|spades|sand bags|dig|digs|column|"
    "formation|in line|into line|in square|into square|overwatch|smoke|fire|fires|"
    "shoot|shoots|volley|bayonet|bayonets|assault|advance|retreat|rally|flank|inches|"
    "hold position|stay put|sit tight";

/* A bare "all", "rest" or "foot" is seldom about troops, unless it opens the sentence.
 */
static bool names_troops(const struct reading *reading, bool opens)
{
    const bool is_others = reading_follows(reading, "your|ur|his|her|their|enemy|"
                                                    "those|these");
    if (is_digit(*here(reading)->word) &&
        tokens_match(here(reading) + 1, POSTAL_WORDS) > 0) {
        return false;
    }
    if (reading_sees_unit(reading, reading->at)) {
        return party_starts(reading);
    }
    return !is_others && party_starts(reading) &&
           (opens ||
            !reading_sees(reading, "all|the|my|our|every|each|both|rest|others|"
                                   "other|first|second|third|foot|command|"
                                   "everything|army|you all"));
}

static bool names_goal(const struct reading *reading)
{
    struct reading trial = *reading;
    struct offset bearing;
    if (bearing_take(&trial, &bearing) && bearing.length > 0 &&
        way_is_known(bearing.way) && here(&trial)[-1].kind != TOKEN_END) {
        return here(reading)->kind == TOKEN_NUMBER
                   ? here(&trial)->kind != TOKEN_WORD ||
                         reading_sees(&trial, "of|and|then")
                   : here(&trial)[-1].kind == TOKEN_NUMBER ||
                         here(&trial)[-2].kind == TOKEN_NUMBER;
    }
    trial = *reading;
    if (!reading_take(&trial, pointing) || here(&trial)->kind == TOKEN_NUMBER) {
        return false;
    }
    struct reading named = trial;
    reading_take(&trial, "the|that");
    return landmark_take(&named, LANDMARKS).kind != REF_NOTHING ||
           landmark_kind(&trial) != TERRAIN_KIND_COUNT ||
           reading_sees(&trial, "objective|flank|north|east|south|west|cover");
}

static bool names_foe(const struct reading *word)
{
    struct reading trial = *word;
    struct party foes;
    return reading_sees(word, "enemy|enemies") ||
           (reading_follows(word, "his|her|their|those") &&
            party_take_enemies(&trial, &foes));
}

/* The "got" of "all you've got" is no past. */
static bool is_owning(const struct reading *word)
{
    const int32_t back = reading_follows(word, "have") ? 3 : 2;
    return reading_sees(word, "got") && word->at >= back &&
           tokens_match(here(word) - back, "all|everything|what|whatever") > 0;
}

/* "Should have gone left", but not "should have a go at them". */
static bool regrets(struct reading word)
{
    return reading_take(&word, "should have") &&
           !(reading_take(&word, "a|another") && reading_sees(&word, ATTEMPTS));
}

static bool resolves(const struct reading *word)
{
    struct reading rest = *word;
    if (!reading_follows(word, ",|-|but|so")) {
        return false;
    }
    while (reading_take(&rest, "just|please|now|ill|i will|lets|id better")) {
    }
    const int32_t verb = words_verb(&rest.lexicon->words, here(&rest)).length;
    rest.at += verb;
    return (verb > 0 || reading_take(&rest, "have|let")) &&
           reading_take(&rest, "them") &&
           (names_goal(&rest) || words_verb(&rest.lexicon->words, here(&rest)).verb);
}

static void note_word(struct gist *gist, const struct reading *word)
{
    const struct words *words = &word->lexicon->words;
    const struct known_name *name =
        here(word)->kind == TOKEN_WORD
            ? lexicon_match(word->lexicon, here(word), MOVERS | LANDMARKS, INT32_MAX)
                  .name
            : NULL;
    const bool is_unit = name && KIND_BIT(name->ref.kind) & MOVERS;
    gist->has_enemy |= is_unit && !lexicon_is_ours(word->lexicon, name->ref);
    gist->has_foe = gist->has_foe || gist->has_enemy || names_foe(word);
    gist->has_jargon |= !name && reading_sees(word, jargon);
    gist->has_landmark |= name && !is_unit;
    gist->has_goal = gist->has_goal || names_goal(word);
    const struct verb_match match =
        name ? (struct verb_match){0} : words_verb(words, here(word));
    gist->has_verb |= match.verb != NULL;
    gist->has_clause |= match.verb && !reading_sees(word, "tell|ask") &&
                        reading_follows(word, ",|then");
    gist->has_measure |= reading_sees(word, "inch|inches|cm") && word->at > 0 &&
                         here(word)[-1].kind == TOKEN_NUMBER;
    gist->acts_on_troops |=
        match.verb && match.verb->sense <= SENSE_MILITARY &&
        match.verb->kind != ORDER_PREFER && gist->troops.end == 0 &&
        !string_ends_with(here(word)->word, "ing") &&
        !reading_follows(word, "the|a|an|that|this|your|my|nice|good|to");
    struct reading told = *word;
    if (reading_take(&told, "they|it|theyll")) {
        reading_take(&told, "will|should|must|can|then|also|are to|is to");
        gist->tells_them |= words_verb(words, here(&told)).verb != NULL;
    }
    gist->tells_them |= match.verb && reading_follows(word, ",|so|just") &&
                        tokens_match(here(word) + match.length, "them") > 0;
    gist->has_drill |= match.verb &&
                       !reading_follows(word, "the|a|an|that|this|your|my") &&
                       (match.verb->sense == SENSE_MILITARY ||
                        (match.verb->sense == SENSE_FORWARD &&
                         here(word)[match.length].kind == TOKEN_NUMBER));
    gist->resolves |= gist->troops.end > 0 && resolves(word);
    gist->has_prose |= words_is_prose(words, here(word));
    gist->describes |= reading_sees(word, "is|isnt|looks|seems");
    gist->wills |= reading_sees(word, "want|wants|need|needs|should|must|lets|please|"
                                      "ill|going to|gonna|shall|id like|better|time to|"
                                      "how about|same for|same with|can you|could you|"
                                      "is to|are to|to be|free to|will|wont");
    gist->narrates |=
        !name && ((words_is_past(here(word)) && !reading_follows(word, "be|is|are") &&
                   !is_owning(word)) ||
                  (reading_sees(word, "wish") &&
                   !reading_sees(word, "wish that|wish to|wish for")) ||
                  regrets(*word) ||
                  reading_sees(word, "hope|hoping|love|hate|worry|worries|thanks for|"
                                     "well done|well played|congrats"));
}

struct gist gist_of(const struct reading *reading)
{
    struct gist gist = {.span = {reading->at, reading_next_stop(reading, reading->at)}};
    for (struct reading word = *reading; word.at < gist.span.end; word.at++) {
        struct party party;
        struct reading after = word;
        if (gist.troops.end == 0 && names_troops(&word, word.at == reading->at) &&
            party_take(&after, &party)) {
            gist.troops = (struct token_span){word.at, after.at};
        }
        note_word(&gist, &word);
    }
    return gist;
}
