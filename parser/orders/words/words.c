#include "parser/orders/words/words.h"

#include <stdio.h>
#include <pthread.h>
#include <string.h>

#include "parser/text/spelling.h"

enum { LONGEST_PHRASE = 40, MOST_PHRASE_WORDS = 4, MOST_VERB_TOKENS = 8 };

static const struct typed_verb verbs[] = {
    {"move|go|walk|drive|move out|mv|march|proceed|head|make for|get to|get "
     "moving|roll|fly|"
     "swing|sneak|creep|crawl|shuffle|relocate|reposition|return|travel|approach|cross|"
     "climb|"
     "continue|carry on|keep going|keep moving|head off|set off|make your way|make "
     "their way|"
     "slide|come|close on|close in on|close up",
     ORDER_MOVE, SENSE_EVERYDAY, "move"},
    {"run|sprint|leg it|gallop", ORDER_RUN, SENSE_EVERYDAY, "run"},
    {"force march|forced march|force marches", ORDER_FORCE_MARCH, SENSE_MILITARY,
     "force-march"},
    {"dig in|entrench|dig foxholes|dig trenches|dig yourselves in", ORDER_DIG_IN,
     SENSE_MILITARY, "dig in"},
    {"hold fire|hold your fire|hold its fire|hold their fire|cease fire|dont fire|do "
     "not fire|"
     "dont shoot|do not shoot|no fire|no firing|without firing|no shooting|stop "
     "firing|stop "
     "shooting|cease firing|"
     "weapons hold|dont open fire|do not open fire|keep quiet|stay quiet|stay silent",
     ORDER_HOLD_FIRE, SENSE_MILITARY, "hold fire"},
    {"hold|hold position|hold your position|hold ground|hold still|halt|stay "
     "put|stay|wait|stop|stand|"
     "remain|sit|sit tight|stand by|do nothing|dont move|do not move|no move|no "
     "movement|stop moving|"
     "defend|guard",
     ORDER_HOLD, SENSE_EVERYDAY, "hold"},
    {"rally|rallies|pull yourselves together", ORDER_RALLY, SENSE_EVERYDAY, "rally"},
    {"enter", ORDER_ENTER, SENSE_EVERYDAY, "enter"},
    {"leave|exit|move out of|get out of|come out of|pull out "
     "of|evacuate|vacate|abandon",
     ORDER_LEAVE, SENSE_EVERYDAY, "leave"},
    {"break off|disengage|break contact", ORDER_BREAK_OFF, SENSE_MILITARY, "break off"},
    {"withdraw", ORDER_WITHDRAW, SENSE_MILITARY, "withdraw"},
    {"form|form up|formation|change formation|change to|switch to|change into|shake "
     "out into|adopt",
     ORDER_FORM, SENSE_EVERYDAY, "form"},
    {"mount|mount up|board|embark|embus|load up|get aboard", ORDER_MOUNT,
     SENSE_EVERYDAY, "mount"},
    {"limber|limber up|hitch|hitch up", ORDER_MOUNT, SENSE_MILITARY, NULL},
    {"dismount|disembark|debus|de bus|get off|jump out|pile out", ORDER_DISMOUNT,
     SENSE_MILITARY, "dismount"},
    {"tow|tows", ORDER_MOUNT, SENSE_REVERSED, NULL},
    {"unlimber|unhitch", ORDER_DISMOUNT, SENSE_MILITARY, NULL},
    {"take treasure|take the treasure|pick up treasure|pick up the treasure|grab "
     "treasure|"
     "grab the treasure|get the treasure|collect the treasure|grab the loot|take the "
     "loot",
     ORDER_TAKE_TREASURE, SENSE_MILITARY, "take treasure"},
    {"fire|shoot|open fire|open up|target|bombard|shell|suppress|blast|pound|hammer|"
     "shoot up|light up|pin|pin down|return fire|pour fire|concentrate fire|focus "
     "fire|put fire|"
     "lay down fire|let rip|blaze away|give fire|volley|fire a volley|take a "
     "shot|brass up|hose|plaster",
     ORDER_FIRE_AT, SENSE_EVERYDAY, "fire"},
    {"smoke|lay smoke|fire smoke|drop smoke|put smoke|smoke screen", ORDER_SMOKE,
     SENSE_EVERYDAY, "smoke"},
    {"overwatch|on overwatch|go on overwatch|remain on overwatch|stay on "
     "overwatch|keep watch",
     ORDER_OVERWATCH, SENSE_MILITARY, "overwatch"},
    {"cancel overwatch|end overwatch|stop overwatch", ORDER_FIRE_AT_WILL,
     SENSE_MILITARY, "fire at will"},
    {"on contact halt|on contact stop|halt on contact|stop on contact|on contact hold",
     ORDER_ON_CONTACT_HALT, SENSE_MILITARY, "on contact halt"},
    {"on contact press on|press on on contact|on contact push on|on contact keep going|"
     "on contact fight|on contact attack|ignore contact|ignore contacts|dont halt on "
     "contact|dont stop on contact|do not halt on contact|do not stop on contact",
     ORDER_ON_CONTACT_PRESS_ON, SENSE_MILITARY, "on contact press on"},
    {"prefer|prioritise|prioritize", ORDER_PREFER, SENSE_EVERYDAY, "prefer"},
    {"no preference|cancel preference|cancel prefer", ORDER_PREFER_ANY, SENSE_EVERYDAY,
     "prefer any"},
    {"face|facing|turn to face|wheel|pivot", ORDER_FACE, SENSE_EVERYDAY, "face"},
    {"assault|storm|close assault|melee|bayonet|overrun|close with", ORDER_ASSAULT,
     SENSE_MILITARY, "assault"},
    {"charge|bayonet charge|charge in", ORDER_CHARGE, SENSE_EVERYDAY, "charge"},
    {"when assaulted|if assaulted|when attacked|if attacked|when charged|if charged",
     ORDER_WHEN_BREAK_OFF, SENSE_MILITARY, "when assaulted"},
    {"after winning|after a win|on winning|if it wins|if they win",
     ORDER_AFTER_BREAK_THROUGH, SENSE_MILITARY, "after winning"},
    {"break through to|break through into|break through onto|break through at|"
     "break through against",
     ORDER_AFTER_BREAK_THROUGH_TO, SENSE_MILITARY, "break through to"},
    {"lead|lead with|lead company", ORDER_LEAD, SENSE_EVERYDAY, "lead"},
    {"deploy|set up|start at|start in|start on", ORDER_DEPLOY, SENSE_EVERYDAY,
     "deploy"},
    {"reserve|in reserve|hold in reserve|stay in reserve|into reserve|"
     "stay back in reserve|hold back in reserve|remain in reserve|wait in "
     "reserve|start in reserve|go in reserve|go into reserve",
     ORDER_RESERVE, SENSE_EVERYDAY, "reserve"},
    {"redeploy|re deploy", ORDER_REDEPLOY, SENSE_MILITARY, "redeploy"},
    {"restore", ORDER_RESTORE, SENSE_EVERYDAY, "restore"},
    {"cancel|cancel orders|cancel order", ORDER_HOLD, SENSE_CANCEL, "cancel"},

    /* A slip is matched only against the rows above. */
    {"double time|double|at the double|on the double|hurry|rush|dash|race", ORDER_RUN,
     SENSE_VAGUE, "run"},
    {"advance|move up|move forward|move on|push|push on|push up|push forward|press|"
     "press on|press forward|go forward|roll forward|roll on|keep advancing",
     ORDER_MOVE, SENSE_FORWARD, "move"},
    {"fall back|pull back|move back|drop back|go back|get back|back off|back "
     "up|retreat|"
     "retire|reverse|pull out",
     ORDER_MOVE, SENSE_BACKWARD, "move"},
    {"send|get|bring|put|position|station|park|pull", ORDER_MOVE, SENSE_CAUSING,
     "move"},
    {"keep|order|tell|ask|use|make", ORDER_HOLD, SENSE_CAUSING, NULL},
    {"take|capture|seize|secure|grab|claim|contest|take cover in|go get|take "
     "position|take up position|"
     "take up positions|take positions",
     ORDER_MOVE, SENSE_TAKING, "move"},
    {"occupy|occupies|garrison|get in|get into|get inside|go inside|get on|jump in|hop "
     "in|pile "
     "into|man",
     ORDER_ENTER, SENSE_TAKING, "enter"},
    {"hide|go to ground|lie low|lay low|stay hidden|remain hidden|keep hidden|lie in "
     "wait",
     ORDER_HOLD, SENSE_HIDING, "hold"},
    {"attack|fight|go for|go after|take on", ORDER_ASSAULT, SENSE_ATTACKING, "assault"},
    {"engage|hit|kill|destroy|take out|knock out|finish off|ambush", ORDER_FIRE_AT,
     SENSE_ATTACKING, "fire"},
    {"follow|catch up with|stay with|stick with|go with|move with|keep up with|stay "
     "close to|"
     "accompany|escort|join|trail|tag along with",
     ORDER_MOVE, SENSE_FOLLOWING, "move"},
    {"weapons free|free fire", ORDER_FIRE_AT_WILL, SENSE_MILITARY, "fire at will"},
    {"dig|take cover|fortify|hunker down|get down|heads down|keep your heads down|"
     "keep their heads down|keep heads down",
     ORDER_DIG_IN, SENSE_VAGUE, "dig in"},
    {"regroup|reform|recover|reorganise|reorganize", ORDER_RALLY, SENSE_VAGUE, "rally"},
    {"get out|unload|bail out", ORDER_DISMOUNT, SENSE_VAGUE, "dismount"},
    {"break through", ORDER_HOLD, SENSE_VAGUE, "after winning break through"},
    {"consolidate", ORDER_HOLD, SENSE_VAGUE, "after winning consolidate"},
    {"counter|counter attack|counter assault", ORDER_HOLD, SENSE_VAGUE,
     "when assaulted counter"},
    {"dont|do not|never|flank|cover|support|overwatch|scout|spot|same as|as before",
     ORDER_HOLD, SENSE_VAGUE, NULL},
};

static const char prose[] =
    "i|im|ive|id|ill|me|mine|we|well|weve|us|our|you|your|youre|youve|yours|he|hes|his|"
    "him|she|her|it|its|they|theyre|them|their|this|that|thats|these|those|there|here|"
    "a|"
    "an|some|any|no|not|what|whats|who|whose|why|how|where|which|is|isnt|are|arent|am|"
    "was|"
    "wasnt|were|werent|be|been|has|have|had|do|does|doesnt|did|didnt|can|cant|cannot|"
    "dont|should|could|would|wont|might|may|got|went|took|made|lost|won|seem|seems|"
    "look|looks|"
    "looked|"
    "like|love|hate|hope|think|thought|of|for|about|but|because|so|as|than|too|very|"
    "really|just|still|already|always|again|ever|almost|lets|gotta|time|nice|good|"
    "great|"
    "bad|poor|bold|brave|clever|smart|sneaky|cunning|lucky|unlucky|lovely|fine|cool|"
    "neat|"
    "brilliant|excellent|interesting|nasty|risky|silly|strong|wrong|right|big|best|"
    "last|"
    "quick|slow|epic|awesome|amazing|glorious|solid|tough|cheeky|classic|another|"
    "thanks|"
    "thank|sorry|cheers|regards|hi|hello|dear|bye|ouch|ftw|fun|wow|oops|on|off|over|"
    "away";

static void learn(struct name_table *table, const char *phrases, int32_t index)
{
    for (const char *at = phrases; *at; at += *at == '|') {
        const struct bytes phrase = {at, strcspn(at, "|")};
        name_table_add(table, phrase, ref_to(REF_NOTHING, index));
        const char *space = memchr(at, ' ', phrase.length);
        if (space) {
            struct text joined = text_new(table->arena);
            text_add_bytes(&joined, at, (size_t)(space - at));
            text_add_bytes(&joined, space + 1, phrase.length - joined.length - 1);
            name_table_add(table, text_bytes(&joined), ref_to(REF_NOTHING, index));
        }
        at += phrase.length;
    }
}

static struct words words_new(struct arena *arena, int32_t revision)
{
    struct words words = {{.arena = arena}, {.arena = arena}, revision};
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        if (verb_exists(verbs[i].kind, revision)) {
            learn(&words.verbs, verbs[i].phrases, (int32_t)i);
        }
    }
    learn(&words.prose, prose, 0);
    return words;
}

static struct words words_by_revision[REVISION_CURRENT + 1];

static void learn_all(void)
{
    struct arena *const lasting = arena_new();
    for (int32_t revision = REVISION_FIRST; revision <= REVISION_CURRENT; revision++) {
        words_by_revision[revision] = words_new(lasting, revision);
    }
}

struct words words_of(int32_t revision)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, learn_all);
    return words_by_revision[revision];
}

enum { STEM_COUNT = 5, LONGEST_STEM = 40 };

/* One of the ways to take -s or -ing off a word. False if that way does not fit it. */
static bool words_stem(const char *word, int32_t form, char stem[LONGEST_STEM])
{
    static const struct {
        const char *suffix;
        size_t cut;
        char ending;
    } forms[STEM_COUNT] = {{"s", 1, '\0'},
                           {"es", 2, '\0'},
                           {"ing", 3, '\0'},
                           {"ing", 3, 'e'},
                           {"ing", 4, '\0'}};
    const size_t length = strnlen(word, LONGEST_STEM);
    const size_t cut = forms[form].cut;
    if (length == LONGEST_STEM || length <= cut + 1 ||
        !string_ends_with(word, forms[form].suffix) ||
        (cut == 4 && word[length - 4] != word[length - 5])) {
        return false;
    }
    memcpy(stem, word, length - cut);
    stem[length - cut] = forms[form].ending;
    stem[length - cut + 1] = '\0';
    return true;
}

int32_t words_match_inflected(const struct token *tokens, const char *phrases)
{
    struct token plain[MOST_VERB_TOKENS + 1] = {[MOST_VERB_TOKENS] = {.word = ""}};
    char stem[LONGEST_STEM];
    int32_t longest = tokens_match(tokens, phrases);
    for (int32_t form = 0; form < STEM_COUNT; form++) {
        if (words_stem(tokens->word, form, stem)) {
            for (int32_t i = 0;
                 i < MOST_VERB_TOKENS && (i == 0 || tokens[i - 1].kind != TOKEN_END);
                 i++) {
                plain[i] = tokens[i];
            }
            plain->word = stem;
            longest = greater(longest, tokens_match(plain, phrases));
        }
    }
    return longest;
}

/* `first` stands in for the word of the first token. */
static struct verb_match longest_verb(const struct words *words,
                                      const struct token *tokens, const char *first)
{
    struct verb_match match = {0};
    char phrase[LONGEST_PHRASE];
    size_t length = 0;
    int32_t at = 0;
    for (int32_t n = 0; n < MOST_PHRASE_WORDS && tokens[at].kind == TOKEN_WORD; n++) {
        const char *word = n == 0 ? first : tokens[at].word;
        const size_t letters = strnlen(word, LONGEST_PHRASE + 1);
        if (length + letters + 1 >= sizeof phrase || tokens[at++].use == USE_AS_NAME) {
            break;
        }
        memcpy(phrase + length, word, letters);
        length += letters;
        const int32_t index =
            name_table_find(&words->verbs, REF_NOTHING, (struct bytes){phrase, length});
        match = index == NONE ? match : (struct verb_match){&verbs[index], at};
        phrase[length++] = ' ';
        at += token_is_punctuation(&tokens[at], "-") && !tokens[at].spaced;
    }
    return match;
}

struct verb_match words_verb(const struct words *words, const struct token *tokens)
{
    struct verb_match match = longest_verb(words, tokens, tokens->word);
    char stem[LONGEST_STEM];
    for (int32_t form = 0; form < STEM_COUNT; form++) {
        if (words_stem(tokens->word, form, stem)) {
            const struct verb_match inflected = longest_verb(words, tokens, stem);
            match = inflected.length > match.length ? inflected : match;
        }
    }
    return match;
}

const struct typed_verb *words_verb_for(enum order_kind kind)
{
    const struct typed_verb *verb = verbs;
    while (verb->kind != kind) {
        verb++;
    }
    return verb;
}

/* "moving" and "digging in" stand for "move" and "dig in". */
static bool resembles(const char *typed, const char *phrase)
{
    const int32_t most = spelling_tolerance(phrase);
    const char *ending = strstr(typed, "ing");
    if (ending && ending - typed >= 3) {
        char stem[2 * LONGEST_PHRASE];
        (void)snprintf(stem, sizeof stem, "%.*s%s", (int)(ending - typed), typed,
                       ending + 3);
        if (spelling_slips(stem, phrase, 1) <= 1) {
            return true;
        }
    }
    return spelling_slips(typed, phrase, most) <= most;
}

struct verb_match words_near_verb(const struct words *words, const struct token *tokens,
                                  const struct typed_verb *last)
{
    if (tokens->kind != TOKEN_WORD || strlen(tokens->word) >= LONGEST_PHRASE) {
        return (struct verb_match){0};
    }
    const int32_t second = 1 + token_is_punctuation(&tokens[1], "-");
    char pair[2 * LONGEST_PHRASE];
    (void)snprintf(pair, sizeof pair, "%s %s", tokens->word, tokens[second].word);
    for (const struct typed_verb *verb = last ? last + 1 : verbs;
         verb->sense != SENSE_VAGUE; verb++) {
        if (!verb_exists(verb->kind, words->revision)) {
            continue;
        }
        char phrase[LONGEST_PHRASE];
        (void)snprintf(phrase, sizeof phrase, "%.*s", (int)strcspn(verb->phrases, "|"),
                       verb->phrases);
        if (strchr(phrase, ' ') && tokens[second].kind == TOKEN_WORD &&
            resembles(pair, phrase)) {
            return (struct verb_match){verb, second + 1};
        }
        if (resembles(tokens->word, phrase)) {
            return (struct verb_match){verb, 1};
        }
    }
    return (struct verb_match){0};
}

bool words_is_prose(const struct words *words, const struct token *token)
{
    return token->kind == TOKEN_WORD &&
           name_table_find(&words->prose, REF_NOTHING, string_bytes(token->word)) !=
               NONE;
}

bool words_is_past(const struct token *token)
{
    if (tokens_match(token, "had better|had best|got to|red|obliged") > 0) {
        return false;
    }
    return (string_ends_with(token->word, "ed") &&
            !string_ends_with(token->word, "eed")) ||
           tokens_match(token, "was|wasnt|were|werent|had|did|didnt|got|went|took|made|"
                               "lost|won|held|ran|dug|led|fell|came|saw|knew|thought|"
                               "fought|stood|sent|been|shouldve|forgot|blew|broke") > 0;
}
