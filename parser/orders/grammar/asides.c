#include "parser/orders/grammar/asides.h"

#include <stdlib.h>

#include "parser/orders/grammar/bearings.h"
#include "parser/orders/grammar/party.h"

enum { MOST_TAIL_TOKENS = 16 };

bool aside_take_manner(struct reading *reading)
{
    /* An order is only ever tried, so "if you can" is no condition. */
    static const char manners[] =
        "please|pls|plz|thanks|thank you|thx|cheers|good luck|now|right now|this turn|"
        "too|as well|also|again|for now|for the moment|for the time being|for a turn|"
        "for this turn|at once|right away|immediately|asap|quickly|quick|carefully|"
        "cautiously|slowly|steadily|quietly|boldly|directly|together|as planned|"
        "lads|boys|men|guys|chaps|lol|haha|obviously|of course|as ordered|"
        "if possible|if poss|if able|if you can|if they can|if it can|if in range|"
        "if theyre in range|if they are in range|if visible|with everything|"
        "with everything youve got|with everything they have|with all guns|"
        "at all costs|with the bayonet|with bayonets|with cold steel";
    return !reading_sees_name(reading) && reading_take(reading, manners);
}

bool aside_defers(const struct reading *reading)
{
    return reading_sees(reading, "next turn|next go|next round|next move|next time|"
                                 "following turn|turn after|later|afterwards|"
                                 "eventually|tomorrow|future");
}

bool aside_names_later_turn(const struct reading *word)
{
    const struct token *next = here(word) + 1;
    return reading_sees(word, "turn") && next->kind == TOKEN_NUMBER &&
           strtol(next->word, NULL, 10) > reading_board(word)->turn + 1;
}

bool aside_hedges(const struct reading *reading, struct token_span span)
{
    static const char hedges[] =
        "cant|cannot|wont|isnt|arent|doesnt|shouldnt|wouldnt|"
        "if|unless|until|till|when|whenever|once|provided|assuming|depending|in case|"
        "should|after|as soon as|as long as|only|not|no|dont|never|without|or|but|"
        "except|otherwise|else|instead|rather|maybe|perhaps|might|possibly|probably|"
        "actually|wait|scratch|cancel|ignore|forget|kidding|joking|joke|jk|nope|nah|"
        "so "
        "long|avoid|avoids|avoiding|refuse|refuses|pretend|pretends|ignores|ignoring|"
        "undecided|possibility|for turn|nxt|unles|unlss|whichever|whoever|away from|i "
        "mean|i meant|changed|my "
        "mind|allowed|legal|condition|the event|permitting|subject to|having|take that "
        "back|take it back";
    struct reading trial = *reading;
    for (trial.at = span.first; trial.at < span.end; trial.at++) {
        if (reading_sees(&trial, hedges) || aside_defers(&trial)) {
            return true;
        }
    }
    return false;
}

/* Where a clause ends: at a mark, a joining word, or a unit that is given a verb. */
static int32_t clause_end(const struct reading *reading)
{
    struct reading trial = *reading;
    for (; trial.at < reading->at + MOST_TAIL_TOKENS; trial.at++) {
        struct reading after = trial;
        struct party party;
        if (reading_at_stop(&trial) ||
            reading_sees(&trial, "and|then|,|)|&|/|but|unless|only if|provided") ||
            (token_is_punctuation(here(&trial), "-") && here(&trial)->spaced)) {
            return trial.at;
        }
        if (here(&trial)->kind == TOKEN_NUMBER ||
            reading_sees(
                &trial,
                "over watch|force march|forced march|at the double|double time|"
                "theyre facing|they are facing|they face|it faces|its facing") ||
            (party_take(&after, &party) && !reading_at_stop(&after) &&
             !reading_sees(&after, "and|then|,|)|can|are|is|have|has|need|needs"))) {
            return NONE;
        }
    }
    return NONE;
}

/* "Out of sight of the Paks" says why a place was picked. */
static bool take_shelter(struct reading *reading)
{
    reading_take(reading, "keeping|staying|and keep|and stay|but keep|but stay");
    reading_take(reading, "well|safely");
    if (reading_take(reading, "where")) {
        struct party foes;
        reading_take(reading, "the|his|your|their|those");
        return (reading_take_name(reading, MOVERS, NULL) ||
                party_take_enemies(reading, &foes) ||
                reading_take(reading, "he|they|you|enemy")) &&
               reading_take(reading, "cant|cannot|can not|wont") &&
               reading_take(reading, "see|hit|shoot|reach|get");
    }
    return reading_take(reading, "hidden from|safe from|screened from|sheltered from|"
                                 "concealed from|unseen by") ||
           (reading_take(reading, "out of|out of the") &&
            reading_take(reading,
                         "sight|view|los|line of sight|line of fire|harms way"));
}

/* "So run them there" is the order, and not the reason for one. */
static bool gives_consequence(const struct reading *reading)
{
    struct reading trial = *reading;
    if (!reading_take(&trial, "so")) {
        return false;
    }
    while (
        reading_take(&trial, "please|just|have them|let them|get them to|ill|lets")) {
    }
    return words_verb(&trial.lexicon->words, here(&trial)).verb != NULL;
}

bool aside_take_purpose(struct reading *reading)
{
    static const char aims[] =
        "support|cover|protect|guard|screen|block|help|watch|get|keep|avoid|stop|"
        "secure|hold|take|draw|see|spot|scout|have|look|find|meet|join|reinforce|"
        "threaten|flank|outflank|cut|deny|contest|claim|grab|capture|seize|pin|soften|"
        "suppress|slow|finish|be|make|give|buy|back|link|clear|defend|prepare|stay";
    struct reading trial = *reading;
    if (reading_sees(reading, "so long") || gives_consequence(reading)) {
        return false;
    }
    const bool prepares =
        reading_take(&trial, "ready to|ready for|in preparation for|and see who|"
                             "and see what|and see how|and see if|and see whether");
    if (!prepares &&
        !(reading_take(&trial, "to|in order to|so as to|to try to|to try and") &&
          !reading_sees_name(&trial) && reading_take(&trial, aims)) &&
        (trial.at > reading->at ||
         (!reading_take(&trial,
                        "so|because|cos|since|in support|for cover|as a screen|"
                        "as bait|as a feint|as a decoy|as a reserve|covering|"
                        "supporting|watching|guarding|protecting|overlooking") &&
          !take_shelter(&trial)))) {
        return false;
    }
    const int32_t end = clause_end(&trial);
    if (end == NONE || (!prepares && !reading_sees(reading, "so|because|cos|since") &&
                        aside_hedges(reading, (struct token_span){trial.at, end}))) {
        return false;
    }
    reading->at = end;
    return true;
}

/* A unit that has arrived stays anyway. */
static bool take_staying(struct reading *reading, enum order_kind last)
{
    struct reading trial = *reading;
    if ((!order_travels(last) && last != ORDER_ENTER && last != ORDER_DEPLOY &&
         last != ORDER_DIG_IN && last != ORDER_HOLD) ||
        !reading_take(&trial, "and|then|and then|&") ||
        !reading_take(&trial, "hold|holds|stay|stays|wait|waits|stop|stops|halt|sit|"
                              "secure|take|defend|capture|guard|seize|grab|"
                              "take cover|await orders|see what happens") ||
        reading_sees_unit(reading, reading->at + 1)) {
        return false;
    }
    reading_take(&trial, "it|there|put|tight|position|the objective|for orders");
    if (!reading_at_stop(&trial) && !reading_sees(&trial, ",|and|then")) {
        return false;
    }
    reading->at = trial.at;
    return true;
}

/* Talk that names nothing on the table, and neither commands nor hedges. */
static bool take_remark(struct reading *reading)
{
    const struct words *words = &reading->lexicon->words;
    const struct token_span span = {reading->at,
                                    reading_next_stop(reading, reading->at)};
    if (span.end - span.first > MOST_TAIL_TOKENS || aside_hedges(reading, span) ||
        !(words_is_prose(words, here(reading)) ||
          reading_sees(reading, "wish|fingers|hopefully|god")) ||
        reading_sees(reading, "on|off|over|away|as|for|a|an|right|just|about|is|are|"
                              "can|do|does|where|of")) {
        return false;
    }
    for (struct reading trial = *reading; trial.at < span.end; trial.at++) {
        struct reading pointing = trial;
        struct point way;
        if (here(&trial)->kind == TOKEN_NUMBER || reading_sees_name(&trial) ||
            party_starts(&trial) || direction_take(&pointing, &way) ||
            reading_sees(&trial, "ready|same|likewise") ||
            (words_verb(words, here(&trial)).verb &&
             !reading_sees(&trial, "go|goes"))) {
            return false;
        }
    }
    reading->at = span.end;
    return true;
}

/* Where units have no order to face, they have no front to turn. */
static bool take_idle_facing(struct reading *reading)
{
    struct reading trial = *reading;
    struct point way;
    if (words_verb(&trial.lexicon->words, here(&trial)).verb ||
        !reading_take(&trial, "facing") || !direction_take(&trial, &way)) {
        return false;
    }
    reading->at = trial.at;
    return true;
}

bool aside_take_tail(struct reading *reading)
{
    static const char utmost[] =
        "as far as possible|as far as you can|as far as they can|as far as it can";
    const struct order *last = &reading->items[reading->count - 1].line.order;
    struct reading trial = *reading;
    const bool parted = reading_take_punctuation(&trial, ",-(");
    if (reading_sees_unit(&trial, trial.at) ||
        (!aside_take_manner(&trial) &&
         !(order_travels(last->kind) && reading_take(&trial, utmost)) &&
         !aside_take_purpose(&trial) && !take_idle_facing(&trial) &&
         !take_staying(&trial, last->kind) && !(parted && take_remark(&trial)))) {
        return false;
    }
    reading_take_punctuation(&trial, ")");
    reading->at = trial.at;
    return true;
}

/* "red:", as the ledger has it, or "Turn 3 orders:". */
static bool take_label(struct reading *reading)
{
    struct reading trial = *reading;
    const struct known_name *seat = reading_take_name(&trial, KIND_BIT(REF_SEAT), NULL);
    if (seat && !lexicon_is_ours(reading->lexicon, seat->ref)) {
        return false;
    }
    while (reading_take(&trial, "my|orders|order|moves|for|turn")) {
        trial.at--;
        if (aside_names_later_turn(&trial) && trial.at == reading->at &&
            token_is_punctuation(here(&trial) + 2, ":")) {
            return false;
        }
        trial.at += 1 + (here(&trial)[1].kind == TOKEN_NUMBER);
    }
    if (trial.at == reading->at || !reading_take_punctuation(&trial, ":")) {
        return false;
    }
    const struct name_match unit =
        lexicon_match(reading->lexicon, here(reading), MOVERS, INT32_MAX);
    if (reading->at + unit.length >= trial.at) {
        return false; /* the colon is part of a unit's name */
    }
    reading->at = trial.at;
    return true;
}

/* "Hi Bob,". */
static bool take_greeting(struct reading *reading)
{
    struct reading trial = *reading;
    if (!reading_take(&trial, "hi|hello|hey|morning|evening|dear")) {
        return false;
    }
    trial.at +=
        here(&trial)->kind == TOKEN_WORD && !reading_sees_unit(&trial, trial.at);
    if (!reading_take_punctuation(&trial, ",-") || !party_starts(&trial)) {
        return false;
    }
    reading->at = trial.at;
    return true;
}

void sentence_skip_opening(struct reading *reading)
{
    static const char openers[] =
        "please|pls|ok|okay|so|and|then|also|now|next|finally|meanwhile|ps|have|let|i "
        "want|"
        "id like|i would like|lets|let us|ill|i will|we will|i shall|im going to|im "
        "gonna|"
        "i am going to|i want to|id like to|i need|im|i am|right ,|alright|right "
        "then|well ,|"
        "first ,|firstly|lastly|this turn|for this turn|for now|just|oh|anyway|"
        "in the meantime|at the same time|as before ,|i think ill|time to|try to";
    while (take_label(reading) ||
           (!reading_sees_unit(reading, reading->at) &&
            (reading_take(reading, openers) || take_greeting(reading) ||
             reading_take_punctuation(reading, ",-+=([")))) {
    }
}

static bool sees_participle(const struct reading *reading)
{
    return string_ends_with(here(reading)->word, "ing") &&
           !reading_sees(reading, "bring|swing") &&
           words_verb(&reading->lexicon->words, here(reading)).verb;
}

bool aside_take_helper(struct reading *reading)
{
    struct reading trial = *reading;
    if (reading_take(
            &trial,
            "can|you|you can|they|it|need to|needs to|have to|has to|is going to|"
            "are going to|gonna|try to|try and|tries to|attempt to|go and|continue to|"
            "go ahead and|continues to|start to|just|had better|i want you to|can "
            "you|you will") &&
        !reading_sees_name(&trial) &&
        (words_verb(&trial.lexicon->words, here(&trial)).verb ||
         reading_sees(&trial, "just|also"))) {
        reading->at = trial.at;
        return true;
    }
    trial = *reading;
    if (reading_take(&trial, "is|are|be|keep|keeps|keep on|continue|continues|carry "
                             "on|start|starts|begin") &&
        sees_participle(&trial)) {
        reading->may_be_talk |= reading_sees(reading, "is|are");
        reading->at = trial.at;
        return true;
    }
    return false;
}

void sentence_skip_address(struct reading *reading)
{
    reading_take(reading, "platoon|company|battalion|squad|section|unit");
    while (reading_take_punctuation(reading, ":,-=>)]")) {
    }
    while (aside_take_helper(reading) ||
           reading_take(
               reading,
               "please|will|shall|should|must|to|is to|are to|are all to|are both to|"
               "now|also|both|all|then") ||
           aside_take_manner(reading)) {
    }
}

void sentence_skip_courtesy(struct reading *reading)
{
    for (;;) {
        struct reading trial = *reading;
        reading_take_punctuation(&trial, ",-");
        if (!aside_take_manner(&trial)) {
            return;
        }
        reading->at = trial.at;
    }
}
