#include "parser/orders/frame/margins.h"

#include <string.h>

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/frame/classes.h"
#include "parser/orders/frame/pieces.h"
#include "parser/orders/frame/talk.h"
#include "parser/text/spelling.h"

enum { MOST_MARGIN_TOKENS = 20, SHORTEST_SLIP = 4 };

/* They set a condition or take an order back, even in a reason for it. */
static const char conditions[] =
    "if|iff|unless|unles|until|till|when|whenever|once|provided|providing|assuming|"
    "depending|in case|as soon as|as long as|so long|only|or|otherwise|except|maybe|"
    "perhaps|kidding|joking|cancel|ignore|scratch|tbc|tbd|but|instead";

/* What follows or precedes them is thought, told or stopped, but not ordered. */
static const char distancing[] =
    "could|would|id|may|might|cant|were|hope|hopes|hoping|wish|bet|doubt|expect|fear|"
    "afraid|dream|predict|suspect|assume|presume|know|hear|see|notice|watch|look|seems|"
    "check|checking|ask|asking|what|whats|why|how|where|which|who|prevent|forbid|"
    "stop|ban|refuse|postpone|delay|abort|fake|plan|plans|planning|next|original|step|"
    "while|whilst|sight|contact|course|bit|trn|minutes|hour|hours|"
    "always|sometimes|often|possible|wow|one|two|three|four|five|each|every|"
    "during|can|tell me|let me know|thinks|reckons|believes|claims|suggests|suggest|"
    "advises|recommends|expects|predicts|odds|chance|probability|likelihood";

/* "A shot" and "go on" order nothing, but "then shoot" may. */
static bool is_action(const struct reading *word)
{
    const struct typed_verb *verb = words_verb(&word->lexicon->words, here(word)).verb;
    return verb && verb->sense != SENSE_CAUSING &&
           !reading_sees(word, "go|goes|going|come|comes|take|takes|taking|roll|man|"
                               "cross|dont|do not|never|lead|grab") &&
           !(reading_follows(word, "a|the|my|this|that|good|bold|last") &&
             verb->sense != SENSE_MILITARY && verb->kind != ORDER_SMOKE &&
             verb->kind != ORDER_RUN);
}

static bool names_something(const struct reading *word)
{
    struct reading trial = *word;
    struct point way;
    return here(word)->kind == TOKEN_NUMBER || reading_sees_name(word) ||
           (party_starts(word) && !reading_sees(word, "all|everything")) ||
           landmark_kind(word) != TERRAIN_KIND_COUNT ||
           (direction_take(&trial, &way) &&
            !reading_sees(word, "right|onward|ahead")) ||
           talk_is_like_a_name(word);
}

/* "Ods" and "asault" are no idle words. */
static bool is_slip(const struct reading *word)
{
    static const char *const requests[] = {"odds", "say", "tell", "cancel", "chances"};
    const struct words *words = &word->lexicon->words;
    return !words_is_prose(words, here(word)) && !words_verb(words, here(word)).verb &&
           (spelling_nearest(here(word)->word, requests, COUNT_OF(requests)) ||
            (strlen(here(word)->word) >= SHORTEST_SLIP &&
             words_near_verb(words, here(word), NULL).verb));
}

/* Takes a word, or a set phrase whose words would weigh by themselves. */
static bool take_idle(struct reading *word)
{
    if (reading_take(word,
                     "id like|i would like|i should like|we would like|id love|"
                     "would you|could you|wish me luck|why not|no time to lose|"
                     "no messing|no mercy|no prisoners|never mind|no matter|"
                     "nothing ventured|here goes nothing|you know|oh well|"
                     "hope all|hope you|hope youre|plan is|for better or worse")) {
        return true;
    }
    /* A phrase that starts so is as likely to tell when as how: "in an emergency". */
    const bool may_time = reading_sees(word, "in|on|at|upon|under|by|as") &&
                          (word->at == 0 || reading_follows(word, ",|-|(|and|then"));
    if (may_time || talk_is_doubt(word) ||
        (talk_is_weighty_adverb(word) && !reading_sees(word, "hopefully|really")) ||
        reading_sees(word, conditions) || reading_sees(word, distancing) ||
        words_is_past(here(word)) || is_action(word) || names_something(word) ||
        is_slip(word)) {
        return false;
    }
    word->at++;
    return true;
}

/* A reason may deny, tell of the past and name the enemy: "That failed, so". */
static bool take_reason(struct reading *word)
{
    if (reading_sees(word, conditions) || aside_defers(word) ||
        here(word)->kind == TOKEN_NUMBER) {
        return false;
    }
    word->at++;
    return true;
}

/* Whether units start here, or a verb that has them for its object. */
static bool opens_order(const struct reading *reading)
{
    struct reading trial = *reading;
    trial.at += words_verb(&trial.lexicon->words, here(&trial)).length;
    return party_starts(reading) || (trial.at > reading->at && party_starts(&trial));
}

static bool take_reason_before(struct reading *reading)
{
    struct reading word = *reading;
    while (word.at < MOST_MARGIN_TOKENS && !reading_at_stop(&word) &&
           !(word.at > 1 && reading_sees(&word, "so|therefore"))) {
        if (opens_order(&word) || is_action(&word) || !take_reason(&word)) {
            return false;
        }
    }
    if (!reading_take(&word, "so|therefore") ||
        reading_sees(&word, ",|that|as|long|far|much|good|kind")) {
        return false;
    }
    reading->at = word.at;
    return true;
}

/* Whether the words before may lead up to the order that starts here. */
static bool leads_in(const struct reading *order)
{
    static const char willing[] =
        "you|u|as|like|love|want|going|time|best|better|need|have|"
        "got|mean|intend|choose|elect|wish|enough";
    struct reading rest = *order;
    struct party party;
    if (!party_take(&rest, &party)) {
        /* "Request you to send", but not "madness to send". */
        return reading_follows(order, "to")
                   ? order->at > 1 && tokens_match(here(order) - 2, willing) > 0
                   : !reading_follows(order,
                                      "you|he|she|they|it|not|of|for|from|by|about");
    }
    /* A word before a kind may pick out some of them: "the nearest tanks". */
    if (party.is_general &&
        !reading_sees(order, "the|my|our|all|both|every one|every body") &&
        !reading_follows(order, ",|-|:|then|so|ok|okay|yeah|now")) {
        return false;
    }
    /* "Hit" may be the past, and "behind 1st" or "Tigers and 1st" is no subject. */
    return !reading_sees(&rest, "hit") &&
           !reading_follows(order, "of|with|behind|beside|near|at|on|by|from|to|like|"
                                   "your|his|her|their|enemy|those|a|an") &&
           !(reading_follows(order, "and|&") && order->at <= 2);
}

bool margin_take_lead(struct reading *reading)
{
    if (take_reason_before(reading)) {
        return true;
    }
    if (reading_sees(reading, "is|are|am|do|does|can|will|shall|must|have|has|they|he|"
                              "she|you|with the")) {
        return false; /* a question, or something that must happen first */
    }
    while (!opens_order(reading)) {
        if (reading->at >= MOST_MARGIN_TOKENS || reading_at_stop(reading) ||
            !take_idle(reading)) {
            return false;
        }
    }
    return reading->at > 0 && leads_in(reading);
}

/* "I don't want to waste it", "they look exposed": a clause with its own subject. */
static bool take_reason_after(struct reading *reading)
{
    struct reading word = *reading;
    const bool is_parted = reading_take_punctuation(&word, ",-(:");
    const bool is_joined = reading_take(&word, "because|since|cos|as|for");
    if (!(is_parted || is_joined) ||
        !reading_sees(
            &word,
            "i dont want|i dont like|i dont trust|i dont fancy|"
            "i cant afford|i cant risk|i need|we need|i want|no point|no sense|no need|"
            "no use|they look|they need|they seem|theyve|they cant|"
            "theyre|they are|theres|there is|its too|it is too")) {
        return false;
    }
    for (const int32_t start = word.at; !reading_at_stop(&word);) {
        const bool is_rejected =
            word.at == start + 2 && reading_follows(&word, "point|sense|use");
        if (word.at > start + MOST_MARGIN_TOKENS ||
            (is_action(&word) && !is_rejected) || opens_order(&word) ||
            reading_sees(&word, "to do|this|that|sure") ||
            (reading_sees_name(&word) && reading_follows(&word, "to|the")) ||
            !take_reason(&word)) {
            return false;
        }
    }
    if (reading_follows(&word, "to")) {
        return false; /* "I don't want to" takes the order back */
    }
    reading->at = word.at;
    return true;
}

/* "To the church" is a place, though the table has none of that name. */
static bool tells_where(const struct reading *word)
{
    struct reading goal = *word;
    return reading_sees(word,
                        "inside|outside|behind|beyond|past|through|round|around|"
                        "across|into|onto|toward|towards|near|beside|via|edge|side|"
                        "left|flank|straight|column|line|square|fast|speed|leather|"
                        "objective|destination") ||
           (reading_take(&goal, "to|in|for|at|on|up|down|over|along|take|grab|cross") &&
            reading_take(&goal, "the|that|those|his|their") &&
            !reading_sees(&goal, "moment|present|best|win|king|queen|emperor|record|"
                                 "fatherland|motherland|regiment|game|help"));
}

enum certainty margin_weigh(struct reading *word)
{
    static const char ways[] = "from|off|out|away|round|around|of|about|under|between|"
                               "clear|half|some|few|team|section|scout|scouts|runner|"
                               "man|stand|stands|left|right|flank|wide|side|edge";
    const bool bars = amount_starts(here(word)) ||
                      aside_hedges(word, (struct token_span){word->at, word->at + 1}) ||
                      reading_sees(word, distancing) || words_is_past(here(word)) ||
                      reading_sees(word, "nobody|none|neither|nor|hardly|off|away|from|"
                                         "out|clear|last|ready|prepare|prepares|is|are|"
                                         "before|cease|quit|dnt|blanks|alone|yet");
    if (!bars && !reading_sees(word, ways) && take_idle(word)) {
        return SURE;
    }
    word->at++;
    return bars ? UNLIKELY : LIKELY;
}

static bool ends_part(const struct reading *word)
{
    return reading_at_stop(word) || reading_sees(word, ",|(|)|:|and|then|&") ||
           (token_is_punctuation(here(word), "-") && here(word)->spaced);
}

/* Verbs such as "put" and "keep" are in most talk, and order nothing by themselves. */
static bool take_talk(struct reading *reading)
{
    struct reading word = *reading;
    while (!ends_part(&word)) {
        struct reading trial = word;
        const struct frame_piece piece = piece_take(&trial);
        const bool is_small =
            piece.kind == PIECE_FILLER || piece.kind == PIECE_PRONOUN ||
            (piece.kind == PIECE_DEED && piece.deed.kind == DEED_LIGHT);
        if (word.at > reading->at + MOST_MARGIN_TOKENS || tells_where(&word)) {
            return false;
        }
        if (is_small) {
            word.at = trial.at;
        } else if ((piece.kind != PIECE_OTHER && !reading_sees(&word, "take|takes")) ||
                   !take_idle(&word)) {
            return false;
        }
    }
    const bool is_taken = word.at > reading->at;
    reading->at = word.at;
    return is_taken;
}

bool margin_take_opening(struct reading *reading)
{
    struct reading word = *reading;
    if (reading_sees(&word, "they|he|she|you|with the|in|on|at|upon|by|as") ||
        !take_talk(&word) || !reading_sees(&word, ",|:|-")) {
        return false;
    }
    reading->at = word.at;
    return true;
}

bool margin_take_remark(struct reading *reading)
{
    struct reading word = *reading;
    const bool is_joined = reading_follows(reading, "and|then|&");
    word.at--;
    if (take_reason_after(&word)) {
        reading->at = word.at;
        return true;
    }
    word = *reading;
    /* "And the cavalry" is another subject, and "and burn it" another deed. */
    if (reading_sees(&word, "in|on|at|upon|by|as|of|is|are|can|do|does|yes") ||
        (is_joined && (reading_sees(&word, "the|my|our|his|those|that|a") ||
                       tokens_match(here(&word) + 1, "it|them|em") > 0)) ||
        !take_talk(&word) || word.at == reading->at + 1) {
        return false;
    }
    reading->at = word.at;
    return true;
}

bool margin_take_trailer(struct reading *reading)
{
    struct reading word = *reading;
    if (!aside_take_purpose(&word) && !take_reason_after(&word) &&
        !(reading_sees(&word,
                       "like|for|with a|with all|with some|with my|with their") &&
          !reading_sees(&word, "for a|for an") && take_talk(&word))) {
        return false;
    }
    reading->at = word.at;
    return true;
}

/* The object of a figure, unless it is something that an order could be about. */
static bool is_idle_noun(const struct reading *word)
{
    return reading_follows(word, "the|a|" OWNING) && !names_something(word) &&
           !talk_is_doubt(word) &&
           !reading_sees(word,
                         "ammo|ammunition|fire|powder|weapons|shot|shots|rounds|"
                         "shells|triggers|smoke|shovels|spades|formation|front|"
                         "turrets|ranks|volley|turn|move|feint|man|stand|" UNIT_NOUN
                         "|" POSITION);
}

bool margin_take_figure(struct reading *reading)
{
    enum { MOST_FIGURE_TOKENS = 6 };
    struct reading word = *reading;
    bool has_object = false; /* a lone unknown word may be a slip */
    bool may_name = false;   /* "raid the church" may be about a place */
    if (ends_part(&word) ||
        reading_sees(&word, "is|are|has|have|at|in|on|to|with|from|of|for|the|a")) {
        return false;
    }
    struct reading idiom = word;
    struct deed deed;
    deed_take(&idiom, &deed);
    if (idiom.at <= word.at + 1 &&
        tokens_match(here(&word) + 1, "a|their|your|its") > 0) {
        reading_take(&word, "take|takes|pull|pulls|put|puts|get|gets|keep|keeps");
    }
    while (!ends_part(&word)) {
        struct reading trial = word;
        const bool is_deed = deed_take(&trial, &deed) && deed.kind != DEED_LIGHT;
        has_object |= reading_sees(&word, "the|a|some|up|" OWNING);
        may_name |= reading_sees(&word, "the|some|up");
        if (word.at == reading->at + MOST_FIGURE_TOKENS || tells_where(&word) ||
            (reading_follows(&word, "the|a|" OWNING) ? !is_idle_noun(&word)
                                                     : is_deed)) {
            return false;
        }
        if (is_idle_noun(&word)) {
            word.at++;
        } else if (!take_idle(&word)) {
            return false;
        }
    }
    reading->at = word.at;
    while (reading_take(&word, ",|-|:|and")) {
    }
    /* Beside a move, it can be no other move. */
    const struct frame_piece next = piece_take(&word);
    const bool moves = next.kind == PIECE_HASTE || next.kind == PIECE_PLACE ||
                       (next.kind == PIECE_DEED && order_travels(next.deed.order));
    return has_object && (moves || (!may_name && next.kind == PIECE_DEED));
}

const char *margin_take_request(struct reading *reading)
{
    struct reading word = *reading;
    struct party party;
    struct deed deed;
    if (!reading_take(&word,
                      "could|is it ok if|is it okay if|is it all right if|is it "
                      "alright if|would it be possible for|could i have|can i have")) {
        return NULL;
    }
    const int32_t first = word.at;
    if (!party_take(&word, &party)) {
        return NULL;
    }
    const char *units = reading_typed(&word, since(&word, first));
    reading_take(&word, "to");
    struct reading verb = word;
    if (reading_sees(&word, "get|make it|cross|ford|climb|enter|force march") ||
        !deed_take(&verb, &deed) ||
        !(order_travels(deed.order) || deed.order == ORDER_FACE ||
          deed.order == ORDER_HOLD || deed.order == ORDER_OVERWATCH) ||
        deed.kind == DEED_UNKNOWN) {
        return NULL;
    }
    for (; !reading_at_stop(&verb); verb.at++) {
        if (reading_sees(&verb,
                         "in one|in a turn|this turn|in time|before|still|without")) {
            return NULL;
        }
    }
    reading->at = word.at;
    return units;
}
