#include "parser/orders/frame/talk.h"

#include <string.h>

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/text/spelling.h"

enum {
    MOST_TALK_TOKENS = 20,
    SHORTEST_ADVERB = 5,
    SHORTEST_SLIP = 4,
    SHORTEST_SURE_WORD = 6,
    MOST_NAMES_COMPARED = 400
};

static const char prepositions[] =
    "to|into|onto|toward|towards|at|in|on|by|from|with|behind|past|across|through|"
    "round|"
    "around|along|up|down|over|via|beyond|near|between|before|under|off|out";

/* Beyond the hedges: they tell of another time, of what is only thought, or of a way.
 */
static const char doubts[] =
    "soon|yesterday|previous|earlier|last turn|last time|last go|turns|week|moment|"
    "minute|signal|command|cue|word|dawn|arrival|upon|pending|barring|failing|"
    "providing|following|depends|suppose|supposing|imagine|say|says|said|example|eg|"
    "theory|option|idea|draft|wonder|wondering|whether|considering|tempted|thinking|"
    "guess|unsure|either|mean|meant|oops|correction|wrong|mistake|typo|disregard|"
    "belay|scrap|couldnt|didnt|neither|nor|none|nobody|nothing|hardly|barely|almost|"
    "nearly|yet|though|although|however|ready|same|likewise|ditto|too|as well|also|"
    "who|permission|case|question|blanks|warning|wide|secondary|primary|backup|"
    "priority|half|halfway|part|split|detach|leaving|stopping|short|second|before|"
    "monday|tuesday|wednesday|thursday|friday|saturday|sunday|weekend|tonight|resort|"
    "emergency";

bool talk_is_doubt(const struct reading *reading)
{
    return reading_sees(reading, doubts) ||
           aside_hedges(reading, (struct token_span){reading->at, reading->at + 1});
}

bool talk_take_word(struct reading *reading)
{
    return here(reading)->kind == TOKEN_WORD && here(reading)->use != USE_AS_NAME &&
           !talk_is_doubt(reading) && ++reading->at > 0;
}

bool talk_is_like_a_name(const struct reading *reading)
{
    const struct lexicon *lexicon = reading->lexicon;
    const char *word = here(reading)->word;
    const int32_t most = spelling_tolerance(word);
    if (strlen(word) < SHORTEST_SLIP ||
        words_is_prose(&lexicon->words, here(reading))) {
        return false;
    }
    /* On a crowded table, it is quicker to ask. */
    for (int32_t i = 0; i < lexicon->name_count; i++) {
        const struct known_name *known = &lexicon->names[i];
        if (i == MOST_NAMES_COMPARED ||
            (KIND_BIT(known->ref.kind) & (MOVERS | LANDMARKS) &&
             (string_starts_with(known->key.data, word) ||
              spelling_slips(word, known->key.data, most) <= most))) {
            return true;
        }
    }
    return false;
}

static bool is_direction(const struct reading *reading)
{
    struct reading trial = *reading;
    struct point way;
    return direction_take(&trial, &way) || reading_sees(reading, "left|right|flank");
}

bool talk_take_strange(struct reading *reading)
{
    const struct words *words = &reading->lexicon->words;
    struct reading trial = *reading;
    return talk_take_word(&trial) && !words_is_prose(words, here(reading)) &&
           !words_verb(words, here(reading)).verb &&
           !reading_sees(reading, prepositions) &&
           !reading_sees(reading,
                         "the|my|and|then|will|must|shall|all|anything|anyone") &&
           !is_digit(*here(reading)->word) && !is_direction(reading) &&
           !party_starts(reading) && landmark_kind(reading) == TERRAIN_KIND_COUNT &&
           !talk_is_like_a_name(reading) && ++reading->at > 0;
}

/* One letter changed in a short word often makes another word, so there only two
 * letters that are swapped, or one that is doubled, count. */
static bool is_sure_slip(const char *typed, const char *meant)
{
    if (*typed != *meant || spelling_slips(typed, meant, 1) != 1) {
        return false;
    }
    size_t same = 0;
    while (typed[same] == meant[same]) {
        same++;
    }
    const bool is_swapped =
        strlen(typed) == strlen(meant) && typed[same + 1] != meant[same + 1];
    const bool is_doubled =
        strlen(typed) > strlen(meant) && typed[same] == typed[same - 1];
    return strlen(meant) >= SHORTEST_SURE_WORD || is_swapped || is_doubled;
}

const char *talk_take_slip(struct reading *reading)
{
    static const char *const details[] = {
        "towards", "forward", "backwards", "north",    "south",
        "inches",  "platoon", "battalion", "position", "behind",
        "through", "along",   "everyone",  "infantry", "please",
        "reserve", "against", "between",   "objective"};
    static const char *const deeds[] = {
        "move",      "hold",   "fire",   "shoot",    "face",    "enter",    "leave",
        "smoke",     "rally",  "march",  "charge",   "attack",  "assault",  "advance",
        "overwatch", "column", "follow", "dismount", "retreat", "formation"};
    static const char others[] = "alone|among|though|thorough|pleased|"
                                 "reverse|platoons|battalions|positions|reserves|"
                                 "objectives|inched|backward|toward|forwards|"
                                 "change|attach|fellow|discount|retread|columns";
    const char *word = here(reading)->word;
    const char *meant = NULL;
    int32_t count = 0;
    for (size_t i = 0; i < COUNT_OF(details); i++) {
        if (*word == *details[i] && spelling_slips(word, details[i], 1) == 1) {
            meant = details[i];
            count++;
        }
    }
    for (size_t i = 0; i < COUNT_OF(deeds) && !words_is_past(here(reading)); i++) {
        if (is_sure_slip(word, deeds[i])) {
            meant = deeds[i];
            count++;
        }
    }
    return count == 1 && strlen(word) >= SHORTEST_SLIP &&
                   !reading_sees(reading, others) && talk_take_strange(reading)
               ? meant
               : NULL;
}

bool talk_is_weighty_adverb(const struct reading *reading)
{
    static const char weighty[] =
        "scarcely|rarely|usually|normally|generally|typically|occasionally|"
        "supposedly|apparently|presumably|allegedly|shortly|presently|subsequently|"
        "ultimately|previously|recently|lately|formerly|originally|potentially|"
        "conditionally|provisionally|tentatively|theoretically|hypothetically|"
        "ideally|optionally|partly|partially|slightly|marginally|likely|unlikely|"
        "alternatively|alternately|badly|poorly|mistakenly|wrongly|accidentally|"
        "stupidly|foolishly|separately|respectively|laterally|diagonally|northerly|"
        "southerly|easterly|westerly|friendly|early|really|hopefully|luckily|sadly|"
        "amazingly|unfortunately|fortunately|surprisingly|similarly|supply|reply|"
        "constantly|historically";
    return reading_sees(reading, weighty);
}

bool talk_take_adverb(struct reading *reading)
{
    const char *word = here(reading)->word;
    return strlen(word) >= SHORTEST_ADVERB && string_ends_with(word, "ly") &&
           !reading_follows(reading, "the|a|an|that|my|his") &&
           !talk_is_weighty_adverb(reading) && talk_take_strange(reading);
}

static bool ends_talk(const struct reading *reading)
{
    return reading_at_stop(reading) || reading_sees(reading, ",|:|(|)") ||
           (token_is_punctuation(here(reading), "-") && here(reading)->spaced);
}

/* "Go", "get" and "take" are in most talk, and order nothing without a place. */
static bool could_command(const struct reading *reading)
{
    const struct typed_verb *verb =
        words_verb(&reading->lexicon->words, here(reading)).verb;
    struct reading goal = *reading;
    const bool points = reading_take(&goal, prepositions) || verb;
    goal.at += verb != NULL;
    reading_take(&goal, "the|that|those");
    return (points &&
            (reading_sees_name(&goal) || landmark_kind(&goal) != TERRAIN_KIND_COUNT)) ||
           (verb && verb->sense != SENSE_CAUSING &&
            !reading_sees(reading,
                          "go|goes|going|take|takes|taking|come|comes|coming|cover|"
                          "heads down|stay low|staying low|stay safe|stay sharp|"
                          "stay alert|staying alert|kill|hit") &&
            !reading_follows(reading, "a|the|my|your|this|that|good|nice|bold|under"));
}

bool talk_take_remark(struct reading *reading)
{
    const int32_t start = reading->at;
    const int32_t named =
        lexicon_match(reading->lexicon, here(reading) + reading_sees(reading, "the"),
                      MOVERS | LANDMARKS, INT32_MAX)
            .length;
    if (named > 0 && tokens_match(here(reading) + reading_sees(reading, "the") + named,
                                  "is|are|look|looks|has|have") == 0) {
        return false; /* it may be a second target or place */
    }
    if (reading_sees(reading, "is|are|can|could|do|does|where|of|on|in|at|by|upon")) {
        return false; /* a question, or a time or place */
    }
    bool has_prose = false;
    for (; !ends_talk(reading); reading->at++) {
        const bool is_guess =
            reading->at > start || reading_sees(reading, "should be|should do");
        const bool is_name = reading_sees_name(reading);
        if (reading->at == start + MOST_TALK_TOKENS ||
            here(reading)->kind == TOKEN_NUMBER ||
            (talk_is_doubt(reading) &&
             !(is_guess &&
               reading_sees(reading, "should be|should do|should keep|should "
                                     "give|should make|should teach"))) ||
            could_command(reading) ||
            (is_direction(reading) &&
             !(reading->at == 0 && reading_sees(reading, "right"))) ||
            (!reading_sees(reading, "all|everything|first|foot") &&
             party_starts(reading) &&
             !reading_follows(reading, "your|his|those|their")) ||
            (!is_name && here(reading)->use != USE_AS_NAME &&
             talk_is_like_a_name(reading))) {
            return false;
        }
        has_prose |= words_is_prose(&reading->lexicon->words, here(reading)) ||
                     string_ends_with(here(reading)->word, "ing");
    }
    return has_prose;
}

/* "With the bridge taken," and "They cross," set conditions without saying so. */
bool talk_take_preamble(struct reading *reading)
{
    return !reading_sees(reading, prepositions) &&
           !string_ends_with(here(reading)->word, "ing") &&
           !reading_sees(
               reading,
               "they|he|she|you|the|for|as|while|every|each|any|were|had|do|"
               "does|did|is|are|can|could|would|will|why|what|how|where|who") &&
           !reading_sees_name(reading) && talk_take_remark(reading);
}

bool talk_take_aim(struct reading *reading)
{
    const int32_t start = reading->at;
    for (; !ends_talk(reading) && !reading_sees(reading, "and|then|&|while|whilst");
         reading->at++) {
        struct reading after = *reading;
        struct party party;
        const bool gives_order =
            party_take_one(&after, &party) && !ends_talk(&after) &&
            (words_verb(&after.lexicon->words, here(&after)).verb ||
             reading_sees(&after, "to|into|will"));
        if (reading->at == start + MOST_TALK_TOKENS ||
            here(reading)->kind == TOKEN_NUMBER || talk_is_doubt(reading) ||
            gives_order ||
            reading_sees(reading, "smoke|over watch|silent|dig in|hold fire")) {
            return false;
        }
    }
    return true;
}
