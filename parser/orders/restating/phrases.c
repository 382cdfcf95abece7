#include "parser/orders/restating/phrases.h"

#include <stdlib.h>
#include <string.h>

#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/details.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "parser/orders/grammar/places.h"
#include "parser/orders/frame/deeds.h"
#include "parser/orders/frame/margins.h"
#include "parser/orders/frame/numerals.h"
#include "parser/orders/frame/referents.h"
#include "parser/orders/frame/talk.h"
#include "rules/set_up/set_up.h"

/* Boundaries, which take nothing. */

static bool at_start(struct reading *reading)
{
    return reading->at == 0;
}

static bool at_clause(struct reading *reading)
{
    return reading->at == 0 ||
           reading_follows(reading, ",|:|-|(|and|then|&|while|whilst|but");
}

static bool at_end(struct reading *reading)
{
    return reading_at_stop(reading);
}

static bool at_pause(struct reading *reading)
{
    return reading_at_stop(reading) ||
           reading_sees(reading, ",|-|(|)|:|and|then|&|while|whilst|but");
}

static bool is_setting_up(struct reading *reading)
{
    return reading_board(reading)->phase == PHASE_SET_UP;
}

static bool has_overwatch(struct reading *reading)
{
    return mission_switched_on(reading_board(reading), SWITCH_OVERWATCH);
}

static bool is_choosing_edge(struct reading *reading)
{
    return is_setting_up(reading) && set_up_includes(reading_board(reading), TASK_EDGE);
}

/* Only then is "down" the same way on the map and for the player. */
static bool is_from_north(struct reading *reading)
{
    return way_forward(reading).y < 0;
}

static bool is_from_south(struct reading *reading)
{
    return way_forward(reading).y > 0;
}

static bool is_first_order(struct reading *reading)
{
    return !reading->antecedent.has_any;
}

/* Who and where. */

static bool take_own(struct reading *reading)
{
    struct party party;
    return !reading_follows(reading, "his|your|enemy|their") &&
           party_take(reading, &party);
}

/* No deed has come yet, so what comes next may be it. */
static bool is_at_subject(struct reading *reading)
{
    struct reading word = *reading;
    for (word.at = 0; word.at < reading->at; word.at++) {
        const struct typed_verb *verb =
            words_verb(&word.lexicon->words, here(&word)).verb;
        if ((verb && verb->sense != SENSE_CAUSING) ||
            here(&word)->kind == TOKEN_NUMBER ||
            landmark_kind(&word) != TERRAIN_KIND_COUNT ||
            lexicon_match(word.lexicon, here(&word), LANDMARKS, INT32_MAX).name) {
            return false;
        }
    }
    return true;
}

static bool take_named(struct reading *reading)
{
    const struct known_name *known = reading_take_name(reading, MOVERS, "my|our");
    return known && lexicon_is_ours(reading->lexicon, known->ref);
}

static bool take_name(struct reading *reading)
{
    return here(reading)->use == USE_AS_NAME &&
           reading_take_name(reading, MOVERS | LANDMARKS, NULL);
}

static bool take_pair(struct reading *reading)
{
    const bool bracketed = reading_take_punctuation(reading, "(");
    const struct token *first = here(reading);
    if (first->kind != TOKEN_NUMBER || !token_is_punctuation(first + 1, ",") ||
        first[2].kind != TOKEN_NUMBER) {
        return false;
    }
    reading->at += 3;
    return !bracketed || reading_take_punctuation(reading, ")");
}

static bool take_landmark(struct reading *reading)
{
    if (here(reading)->kind == TOKEN_NUMBER) {
        return false;
    }
    if (landmark_take(reading, LANDMARKS).kind != REF_NOTHING) {
        return true;
    }
    reading_take(reading, "the|that");
    return landmark_kind(reading) != TERRAIN_KIND_COUNT && ++reading->at > 0;
}

static bool take_either(struct reading *reading, bool (*first)(struct reading *),
                        bool (*second)(struct reading *))
{
    const int32_t start = reading->at;
    if (first(reading)) {
        return true;
    }
    reading->at = start;
    return second(reading);
}

static bool take_site(struct reading *reading)
{
    return take_either(reading, take_pair, take_landmark);
}

static bool take_target(struct reading *reading)
{
    return take_either(reading, referent_take_foe, take_landmark);
}

static bool take_road(struct reading *reading)
{
    const struct ref ref = landmark_take(reading, KIND_BIT(REF_TERRAIN));
    return ref.kind == REF_TERRAIN
               ? reading_board(reading)->terrain[ref.index].kind == TERRAIN_ROAD
               : reading_take(reading, "the road|the roads|road|roads|the street");
}

static bool take_way(struct reading *reading)
{
    struct point way;
    return direction_take(reading, &way);
}

static bool take_compass(struct reading *reading)
{
    enum compass compass;
    return compass_take(reading, &compass);
}

static bool take_length(struct reading *reading)
{
    struct typed_length amount;
    return !(reading_follows(reading, ",") && !here(reading)->spaced) &&
           here(reading)->kind == TOKEN_NUMBER && amount_take(reading, &amount) &&
           !(token_is_punctuation(here(reading), ",/") && !here(reading)[1].spaced);
}

static bool take_place(struct reading *reading)
{
    const struct box table = table_box(reading_board(reading));
    const struct point middle = point_between(table.low, table.high);
    struct point place;
    return !reading_sees(reading, ",|:|-") &&
           (place_read(reading, &middle, &place) ||
            reading->failure.cause == MISTAKE_OFF_TABLE);
}

/* A word that names what the unit before it is anyway: "Sherman tanks", "1st rifles".
 */
static bool take_kind(struct reading *reading)
{
    struct party party;
    return !reading_sees_name(reading) &&
           !reading_sees(
               reading,
               "the|my|our|all|every one|every body|rest|both|first|second|third") &&
           party_take_one(reading, &party) && party.is_general;
}

static bool take_formation(struct reading *reading)
{
    enum formation formation;
    return formation_take(reading, &formation);
}

/* Verbs. */

static const struct typed_verb *take_any_verb(struct reading *reading)
{
    const struct verb_match match = words_verb(&reading->lexicon->words, here(reading));
    reading->at += match.length;
    return match.verb;
}

static bool take_verb(struct reading *reading)
{
    return take_any_verb(reading) != NULL;
}

static bool take_moving(struct reading *reading)
{
    const struct typed_verb *verb = take_any_verb(reading);
    return verb && order_travels(verb->kind) && verb->sense <= SENSE_CAUSING;
}

static bool take_firing(struct reading *reading)
{
    const struct typed_verb *verb = take_any_verb(reading);
    return verb && verb->kind == ORDER_FIRE_AT;
}

static bool take_assaulting(struct reading *reading)
{
    const struct typed_verb *verb = take_any_verb(reading);
    return verb && order_slot(verb->kind) == SLOT_ASSAULT;
}

static bool take_holding(struct reading *reading)
{
    const struct typed_verb *verb = take_any_verb(reading);
    return verb && verb->kind == ORDER_HOLD && verb->sense == SENSE_EVERYDAY;
}

static bool take_ing(struct reading *reading)
{
    return string_ends_with(here(reading)->word, "ing") && talk_take_word(reading) &&
           !reading_follows(reading,
                            "bring|swing|nothing|everything|anything|something");
}

/* "Moved", "sent": gives the verb itself. */
static const char *take_done(struct reading *reading)
{
    static const char *const irregular[][2] = {
        {"sent", "send"},       {"taken", "take"},    {"held", "hold"},
        {"shot", "shoot"},      {"kept", "keep"},     {"dug", "dig"},
        {"brought", "bring"},   {"driven", "drive"},  {"hidden", "hide"},
        {"built", "build"},     {"laid", "lay"},      {"withdrawn", "withdraw"},
        {"occupied", "occupy"}, {"rallied", "rally"}, {"put", "put"},
        {"hit", "hit"},         {"placed", "put"},    {"shifted", "shift"},
        {"wheeled", "move"}};
    for (size_t i = 0; i < COUNT_OF(irregular); i++) {
        if (reading_take(reading, irregular[i][0])) {
            return irregular[i][1];
        }
    }
    const char *word = here(reading)->word;
    for (size_t cut = 1; cut <= 3 && string_ends_with(word, "ed") && strlen(word) > 4;
         cut++) {
        const char *stem = arena_substring(reading->arena, word, strlen(word) - cut);
        if (words_verb(&reading->lexicon->words, tokens_read(reading->arena, stem))
                .verb) {
            reading->at++;
            return stem;
        }
    }
    return NULL;
}

/* A word that may be a verb in the present, though it is none that is known. */
static bool take_unknown_verb(struct reading *reading)
{
    struct reading trial = *reading;
    struct deed deed;
    const struct verb_match near =
        words_near_verb(&reading->lexicon->words, here(reading), NULL);
    return !deed_take(&trial, &deed) && (!near.verb || near.verb->kind == ORDER_MOVE) &&
           !reading_follows(reading, "all") && strpbrk(here(reading)->word, "aeiouy") &&
           !string_ends_with(here(reading)->word, "ed") &&
           !string_ends_with(here(reading)->word, "ly") && talk_take_strange(reading);
}

/* "Up to the Mill", "into the wood", "forward 6", but not "at the Mill". */
static bool take_path(struct reading *reading)
{
    struct reading trial = *reading;
    struct offset bearing;
    if (bearing_take(&trial, &bearing) && bearing.length > 0 &&
        way_is_known(bearing.way)) {
        return true;
    }
    while (reading_take(reading, "up|down|over|on|off|along|back|forward|forwards|"
                                 "round|north|east|south|west")) {
    }
    return (reading_sees(reading,
                         "to|into|onto|toward|towards|behind|through|across|past") ||
            reading_follows(reading, "up|down|along") || take_length(&trial)) &&
           take_place(reading);
}

static const char *give_last(struct reading *reading)
{
    return referent_last(reading);
}

static const char *give_predicate(struct reading *reading)
{
    return reading->antecedent.predicate;
}

static bool take_anything(struct reading *reading)
{
    return here(reading)->kind != TOKEN_END && !reading_sees(reading, ".|!|?|;") &&
           ++reading->at > 0;
}

/* Any token that neither ends a clause nor starts to name a unit. */
static bool take_detail(struct reading *reading)
{
    struct reading trial = *reading;
    return take_pair(&trial)
               ? take_pair(reading)
               : !at_pause(reading) && !party_starts(reading) && take_anything(reading);
}

static const struct {
    const char *name;
    bool (*take)(struct reading *);
    const char *(*give)(struct reading *);
} phrases[] = {
    {"start", .take = at_start},
    {"subject", .take = is_at_subject},
    {"clause", .take = at_clause},
    {"end", .take = at_end},
    {"pause", .take = at_pause},
    {"own", .take = take_own},
    {"whole", .take = referent_take_whole},
    {"figure", .take = margin_take_figure},
    {"named", .take = take_named},
    {"name", .take = take_name},
    {"foe", .take = referent_take_foe},
    {"target", .take = take_target},
    {"site", .take = take_site},
    {"pair", .take = take_pair},
    {"place", .take = take_place},
    {"road", .take = take_road},
    {"way", .take = take_way},
    {"compass", .take = take_compass},
    {"length", .take = take_length},
    {"kind", .take = take_kind},
    {"formation", .take = take_formation},
    {"verb", .take = take_verb},
    {"moving", .take = take_moving},
    {"firing", .take = take_firing},
    {"assaulting", .take = take_assaulting},
    {"holding", .take = take_holding},
    {"ing", .take = take_ing},
    {"done", .give = take_done},
    {"goes", .take = take_unknown_verb},
    {"path", .take = take_path},
    {"any", .take = take_anything},
    {"detail", .take = take_detail},
    {"word", .take = talk_take_word},
    {"strange", .take = talk_take_strange},
    {"slip", .give = talk_take_slip},
    {"adverb", .take = talk_take_adverb},
    {"manner", .take = aside_take_manner},
    {"remark", .take = talk_take_remark},
    {"preamble", .take = talk_take_preamble},
    {"aim", .take = talk_take_aim},
    {"lead", .take = margin_take_lead},

    {"request", .give = margin_take_request},
    {"holder", .give = referent_take_holder},
    {"noun", .give = referent_take_noun},
    {"number", .give = numeral_take},
    {"joined", .give = numeral_take_joined},
    {"counted", .give = referent_take_counted},
    {"located", .give = referent_take_located},
    {"last", .give = give_last},
    {"predicate", .give = give_predicate},
    {"from-north", .take = is_from_north},
    {"from-south", .take = is_from_south},
    {"first", .take = is_first_order},
    {"may-watch", .take = has_overwatch},
    {"set-up", .take = is_setting_up},
    {"edge", .take = is_choosing_edge},
};

int32_t phrase_count(void)
{
    return COUNT_OF(phrases);
}

int32_t phrase_named(struct bytes name)
{
    for (int32_t i = 0; i < phrase_count(); i++) {
        if (*name.data == *phrases[i].name &&
            bytes_equal(name, string_bytes(phrases[i].name))) {
            return i;
        }
    }
    abort(); /* a slip in a table, which any line of talk about troops would find */
}

bool phrase_take(int32_t phrase, struct reading *reading, const char **text)
{
    if (phrases[phrase].take) {
        return phrases[phrase].take(reading);
    }
    *text = phrases[phrase].give(reading);
    return *text != NULL;
}
