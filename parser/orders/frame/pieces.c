#include "parser/orders/frame/pieces.h"

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/details.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/places.h"
#include "parser/orders/frame/classes.h"
#include "parser/orders/frame/referents.h"
#include "parser/orders/frame/talk.h"

static const char haste[] = MARCHING_PACE
    "|at the double|on the double|at a run|at the run|on the run|at a sprint|at a jog|"
    "at a trot|at the trot|at a gallop|at the gallop|at a canter|at speed|at pace|"
    "full speed|full speed ahead|top speed|best speed|max speed|maximum speed|"
    "all speed|all possible speed|high speed|flank speed|full pelt|full tilt|"
    "running|full throttle|full steam|full steam ahead|full gas|flat out|hell for "
    "leather|"
    "double quick|post haste|hot foot|like the clappers|like the wind|like lightning|"
    "like a bat out of hell|pedal to the metal|in a hurry|in a rush|"
    "dont spare the horses|do not spare the horses|pas de course";

static const char a_little[] =
    "a bit|a little|a little bit|a little way|a touch|a tad|a smidge|a smidgen|"
    "a short way|a short distance|a few inches|a few paces|a few yards|slightly|"
    "a wee bit|a fraction|somewhat";

static const char corrections[] =
    "instead|actually|make that|make it|i meant|i mean|correction|change of plan|"
    "change of plans|change that to|on second thoughts|on second thought|on reflection|"
    "ive changed my mind|i changed my mind|changed my mind|scratch that|scrap that|"
    "belay that|oops|whoops|my mistake|new plan|amendment|revised order|revised orders";

static const char fillers[] =
    "a|an|the|that|those|these|this|" OWNING "|" FELLOWS "|" UNIT_NOUN
    "|i|we|you|u|they|he|me|us|im|ill|ive|theyll|theyre|youll|youre|itll|lets|"
    "let|will|shall|must|can|is to|are to|is going to|are going "
    "to|am|be|do|does|have|has|to|at|on|upon|in|into|onto|"
    "against|with|for|up|all|both|each|now|just|also|still|simply|right away|well|very|"
    "really|jolly well|damn well|bloody well|want|wants|need|needs|gonna|gotta|wanna|"
    "going to|got to|ought to|had better|had best|better|best|would like|should like|"
    "id like|would love|id love|would prefer|i wish|i think|i reckon|i suppose|i guess|"
    "i believe|would you|could you|might as well|may as well|time to|time for|kindly|"
    "ok|okay|yes|yeah|so|sir|sorry|orders|themselves|itself|yourselves|selves|"
    "this go|this round|this move|this time|this phase|for the present|for today|"
    "methinks|id better|wed better|have no choice but to|as usual|as ever|as always|as "
    "well|once more|once again|all the way|the whole way|"
    "straight away|in good order|en masse|as one|in turn|after all|anyway|"
    "by all means|for me|for starters|for better or worse|first|to start with|to begin "
    "with|first thing|"
    "no running|without running|dont run|do not run|no rush|no hurry|at a walk|"
    "there|here|eh|innit|what ho|yo|k|kk|xx|toot sweet|lickety split|one turn|one more "
    "turn|another "
    "turn|a turn|their way|its way|your way|bitte|danke|merci|svp|sil vous plait|por "
    "favor|per favore|schnell|raus|los|vite|"
    "allez|vorwarts|mes amis|mes enfants|mes braves|kameraden|comrades|old boy|"
    "old chap|old bean|mate|pronto|sharpish|chop chop|tally ho|huzzah|hurrah|hooray";

/* "As fast as their legs will carry them", but not "as soon as". */
bool piece_take_haste(struct reading *reading)
{
    if (!reading_take(reading,
                      "as fast as|fast as|as hard as|as quickly as|as quick as")) {
        return reading_take(reading, haste);
    }
    while (reading_take(reading, OWNING "|" THEY "|" THEM
                                        "|possible|poss|humanly|ever|can|will|may|are|"
                                        "able|go|manage|move|get there|carry|take|"
                                        "allow|little|short|old|legs|feet|boots|"
                                        "tracks|wheels|engines|horses|hooves|the")) {
    }
    return true;
}

/* An order is only ever tried, and is refused with its cause if it cannot be done. So
 * "if they have a shot" sets no condition, and nor does "if you would be so kind". */
static bool take_idle_condition(struct reading *reading)
{
    const bool is_time = reading_take(reading, "when|as soon as|once|whenever");
    if (!is_time && !reading_take(reading, "if|provided|providing|assuming|as long as|"
                                           "so long as|provided that")) {
        return false;
    }
    bool is_idle = false;
    struct party friends;
    for (;;) {
        if (reading_take(reading,
                         "range|sight|view|see|sees|spot|shot|los|visible|bear") ||
            (!is_time &&
             reading_take(reading, "reach|able|possible|allowed|legal|kind|mind|"
                                   "bothered|so good|good enough|please|ok|okay|"
                                   "alright|all right"))) {
            is_idle = true;
        } else if (!(tokens_match(here(reading) + (party_starts(reading) ? 1 : 0),
                                  "can see|can spot|sees|has") > 0 &&
                     party_take(reading, &friends)) &&
                   !reading_take(reading, THEY
                                 "|" THEM "|i|that|thats|its|theyre|theyve|youd|there|"
                                 "theres|is|are|be|can|would|dont mind|have|has|"
                                 "get|gets|got|come|comes|a|in|into|within|still|"
                                 "so|at all|clear|line of|to|with you")) {
            return is_idle && !reading_sees(reading, "not|no") &&
                   (reading_at_stop(reading) || reading_sees(reading, ",|)|-|and"));
        }
    }
}

static bool take_formation(struct reading *reading, enum formation *formation)
{
    reading_take(reading, "stay|stays|staying|remain|remains|remaining|keep|keeps|"
                          "keeping|still|back|get|gets|go|goes|deploy|deploys|"
                          "shake out|shakes out|spread out|fan out|change|switch");
    const bool is_led = reading_take(reading, "in|into|to|as|form|forms|forming|"
                                              "form up in|form up into|form into");
    reading_take(reading, "a|an");
    reading_take(reading, "attack|march|marching|assault|firing|battle|hollow|skirmish|"
                          "extended|tight|nice|neat|road|open|close");
    if (is_led && reading_take(reading, "single file|file")) {
        *formation = FORMATION_COLUMN;
    } else if (!formation_take(reading, formation)) {
        return false;
    }
    reading_take(reading, "abreast|of march|of route|of attack|of battle|formation");
    return (is_led || *formation == FORMATION_COLUMN) &&
           !reading_sees(reading, "with|of");
}

/* "Out of column" is only where the unit comes from. */
static void skip_old_formation(struct reading *reading)
{
    struct reading trial = *reading;
    enum formation old;
    reading_take(&trial, "come|comes|get|gets|change|changes|go|goes|shake|break|"
                         "deploy|deploys|switch|form|move|shift");
    if (reading_take(&trial, "out of|from") && formation_take(&trial, &old)) {
        reading_take(&trial, "and|,");
        reading->at = trial.at;
    }
}

static bool take_any_foe(struct reading *reading)
{
    struct party foes;
    if (!reading_take(reading, "anything|anyone|anybody|whatever|whoever|any enemy|any "
                               "enemies|any target|any targets") &&
        !(reading_take(reading, "any") && party_take_enemies(reading, &foes))) {
        return false;
    }
    while (!reading_at_stop(reading) && !reading_sees(reading, ",|-|(|and|then") &&
           !party_starts(reading) &&
           !aside_hedges(reading, (struct token_span){reading->at, reading->at + 1})) {
        reading->at++;
    }
    return true;
}

static bool take_side(struct reading *reading)
{
    enum compass side;
    const bool is_from = reading_take(reading, "from");
    if (!is_from && !reading_take(reading, "on|by|at|via|through|against")) {
        return false;
    }
    reading_take(reading, "the|its");
    return compass_take(reading, &side) &&
           (reading_take(reading, "side|wall|face|door|gate") || is_from) &&
           !reading_sees(reading, "of");
}

static bool take_flank(struct reading *reading)
{
    if (!reading_take(
            reading,
            "up|down|along|on|take|takes|taking|hug|hugs|hugging|keep to|keeping to") ||
        !reading_take(reading, "the|" OWNING)) {
        return false;
    }
    const bool is_middle = reading_take(reading, "middle|centre|center");
    return (is_middle ||
            (reading_take(reading, "left|right|east|west|eastern|western") &&
             reading_take(reading, "flank|wing|hand side|table edge|edge"))) &&
           !reading_sees(reading, "of");
}

static bool take_origin(struct reading *reading)
{
    const bool leaves = reading_take(
        reading, "move out of|moves out of|pull out of|pulls out "
                 "of|leave|leaves|leaving|exit|exits|abandon|abandons|quit|"
                 "get off|gets off|come off|comes off|turn off|turns off");
    if (!leaves && !reading_take(reading, "out of|from|out from|off")) {
        return false;
    }
    const struct ref ref = landmark_take(reading, LANDMARKS);
    /* To leave a building is an order of its own. */
    return ref.kind == REF_OBJECTIVE ||
           (ref.kind == REF_TERRAIN &&
            reading_board(reading)->terrain[ref.index].kind !=
                (leaves ? TERRAIN_BUILDING : TERRAIN_ROAD));
}

static bool take_way(struct reading *reading, struct point *way)
{
    struct offset bearing;
    if (reading_take(reading, "on|to|over on|off to")) {
        reading_take(reading, "the|" OWNING);
    }
    if (!bearing_take(reading, &bearing) || bearing.length > 0) {
        return false;
    }
    *way = bearing.way;
    return !reading_sees(reading, "of|edge|side|end|corner|flank|bank");
}

static bool take_place(struct reading *reading, struct frame_piece *piece)
{
    const struct box table = table_box(reading_board(reading));
    struct point from = point_between(table.low, table.high);
    lexicon_position(reading->lexicon, reading->mover, &from);
    reading->drift = way_forward(reading);
    const bool is_place = !reading_sees(reading, "point|position") &&
                          place_read(reading, &from, &piece->point);
    piece->is_named = reading->names_a_place;
    return is_place;
}

static bool take_filler(struct reading *reading)
{
    struct reading manner = *reading;
    const bool is_listed = reading_take(reading, fillers);
    if (aside_take_manner(&manner) && manner.at > reading->at) {
        reading->at = manner.at;
        return true;
    }
    return is_listed || talk_take_adverb(reading) ||
           (reading->at > 0 && !reading_follows(reading, ",|-|(|and") &&
            reading_take(reading, "should")) ||
           (string_ends_with(here(reading)[here(reading)->kind != TOKEN_END].word,
                             "ing") &&
            reading_take(reading, "is|are"));
}

static bool take_own(struct reading *reading, struct party *party)
{
    return !reading_follows(reading, "his|your|enemy|their") &&
           !reading_sees(reading, "all the way|all speed|all possible") &&
           !(reading->at > 0 &&
             reading_sees(reading, "rest|first then|first ,|first and")) &&
           party_take(reading, party);
}

static bool take_as(struct reading *reading, struct frame_piece *piece)
{
    switch (piece->kind) {
    case PIECE_OWN:
        return take_own(reading, &piece->party);
    case PIECE_FOE:
        return referent_take_foe(reading);
    case PIECE_ANY_FOE:
        return take_any_foe(reading);
    case PIECE_DEED:
        return deed_take(reading, &piece->deed);
    case PIECE_PLACE:
        return take_place(reading, piece);
    case PIECE_WAY:
        return take_way(reading, &piece->point);
    case PIECE_FLANK:
        return take_flank(reading);
    case PIECE_ORIGIN:
        return take_origin(reading);
    case PIECE_SIDE:
        return take_side(reading);
    case PIECE_ROAD:
        return route_take_road(reading);
    case PIECE_FORMATION:
        skip_old_formation(reading);
        return take_formation(reading, &piece->formation);
    case PIECE_HASTE:
        return piece_take_haste(reading);
    case PIECE_A_LITTLE:
        return reading_take(reading, a_little);
    case PIECE_PRONOUN:
        return reading_take(reading, "them|em|it|him");
    case PIECE_CORRECTION:
        return reading_take(reading, corrections) && !reading_sees(reading, "of");
    case PIECE_JOINT:
        return reading_take(reading, ",|-|(|)|:|.|!|/|&|+|and|then|meanwhile|plus|and "
                                     "then|after that|from there") ||
               (reading_take(reading, "while|whilst") &&
                (party_starts(reading) ||
                 string_ends_with(here(reading)->word, "ing")));
    default:
        return false;
    }
}

static struct frame_piece take_longest(struct reading *reading)
{
    const int32_t start = reading->at;
    struct reading trial = *reading;
    struct frame_piece best = {.kind = PIECE_JOINT, .span = {start, start}};
    if (take_as(&trial, &best)) {
        reading->at = best.span.end = trial.at;
        return best;
    }
    /* The longest wins, and of equals the first kind. */
    best.kind = PIECE_OTHER;
    static const enum piece_kind kinds[] = {
        PIECE_OWN,        PIECE_FOE,  PIECE_ANY_FOE,  PIECE_HASTE,  PIECE_FORMATION,
        PIECE_CORRECTION, PIECE_ROAD, PIECE_FLANK,    PIECE_ORIGIN, PIECE_SIDE,
        PIECE_DEED,       PIECE_WAY,  PIECE_A_LITTLE, PIECE_PLACE,  PIECE_PRONOUN};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        struct frame_piece piece = {.kind = kinds[i]};
        trial = *reading;
        if (take_as(&trial, &piece) && trial.at > best.span.end) {
            best = piece;
            best.span = since(&trial, start);
        }
    }
    struct reading condition = *reading;
    trial = *reading;
    const int32_t idle = take_idle_condition(&condition) ? condition.at
                         : take_filler(&trial)           ? trial.at
                                                         : start;
    if (idle > best.span.end) {
        best = (struct frame_piece){.kind = PIECE_FILLER, .span = {start, idle}};
    }
    reading->at = best.span.end = greater(best.span.end, start + 1);
    return best;
}

struct frame_piece piece_take(struct reading *reading)
{
    const int64_t effort = reading->lexicon->effort;
    reading->lexicon->effort = 0; /* no piece is a near miss */
    const struct frame_piece piece = take_longest(reading);
    reading->lexicon->effort = effort;
    return piece;
}

bool pieces_afford(struct lexicon *lexicon, int32_t count)
{
    lexicon->pieces_left -= lexicon->pieces_left > 0 ? count : 0;
    return lexicon->pieces_left > 0;
}
