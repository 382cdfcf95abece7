#include "parser/campaign/purchases.h"

#include <stdlib.h>

#include "parser/text/names.h"
#include "parser/text/spelling.h"
#include "rules/campaign/replacements.h"

enum { ALL = INT32_MAX, MOST_NAME_WORDS = 12, MOST_DIGITS = 4 };

enum sense {
    SENSE_UNKNOWN,
    SENSE_FILLER,
    SENSE_BUY,
    SENSE_FOR,
    SENSE_NOTHING,
    SENSE_SAVE,
    SENSE_EVERYTHING,
    SENSE_READY,
    SENSE_LIST,
    SENSE_NOT_READY,
    SENSE_NUMBER,
    SENSE_TYPE,
    SENSE_UNIT,
};

/* Each word has a space on both sides. Up to three words are also tried as one. */
static const char *const WORDS[] = {
    [SENSE_FILLER] =
        (" i we d ll m s am are is it its would will like want to please the my "
         "our and with then also more new of x stand stands unit points up "
         "back strength thanks thank you ok okay now just get gets that this "
         "time rest replacement replacements actually "),
    [SENSE_BUY] = (" buy purchase replace refill fill rebuild reinforce restore raise "
                   "recruit add give topup spend canihave couldihave mayihave "
                   "canwehave caniget couldiget canibuy "),
    [SENSE_FOR] = " for to in into ",
    [SENSE_NOTHING] = " nothing none cancel clear undo ",
    [SENSE_SAVE] = " save keep ",
    [SENSE_EVERYTHING] = " all everything full auto default ",
    [SENSE_READY] = " ready done finished alldone ",
    [SENSE_LIST] = " help status list prices ",
    [SENSE_NOT_READY] = " notready unready wait ",
};

static const char *const NUMBERS[] = {"zero", "one",   "two",   "three", "four", "five",
                                      "six",  "seven", "eight", "nine",  "ten"};

struct term {
    enum sense sense;
    int32_t value; /* the number, type or unit */
};

/* So many stands of a type, or with NONE of any, for a unit, or with NONE for whichever
 * lacks them. */
struct wish {
    int32_t unit;
    int32_t type;
    int32_t count;
};

struct shop {
    struct arena *arena;
    const struct campaign_state *state;
    struct carried_list list;
    bool *is_named; /* by unit: this message has spoken of it */
    const char **unit_keys;
    const char **type_keys;
};

struct purchase_sentence {
    const char **words;
    int32_t word_count;
    struct term *terms;
    int32_t term_count;
    uint32_t senses; /* by KIND_BIT */
    const char *subject;
};

static bool has(const struct purchase_sentence *sentence, enum sense sense)
{
    return (sentence->senses & KIND_BIT(sense)) != 0;
}

static bool is_number(const char *word)
{
    return *word != '\0' && word[strspn(word, "0123456789")] == '\0';
}

/* Runs of letters and digits, with the x of "2x" and "x2" left off. */
static struct purchase_sentence words_in(struct arena *arena, const char *line)
{
    struct purchase_sentence sentence = {.subject = ""};
    const char *at = spelling_fold(arena, line);
    /* The number or the dash of an item in a list is no count. */
    const size_t digits = strspn(at, "0123456789");
    at += string_starts_with(at + digits, ". ") || string_starts_with(at + digits, ") ")
              ? digits
              : 0;
    while (*at != '\0' && sentence.word_count <= LIMIT_PURCHASE_WORDS) {
        size_t length = 0;
        while (name_letter_length(at + length) > 0) {
            length += name_letter_length(at + length);
        }
        char *word = arena_substring(arena, at, length);
        if (length > 1 && word[length - 1] == 'x' &&
            strspn(word, "0123456789") == length - 1) {
            word[length - 1] = '\0';
        }
        if (length > 0) {
            *ARENA_PUSH(arena, sentence.words, sentence.word_count) =
                word + (*word == 'x' && is_number(word + 1));
        }
        at += length > 0 ? length : 1;
    }
    return sentence;
}

static const char *joined(struct arena *arena, const char *const *words, int32_t count)
{
    struct text key = text_new(arena);
    for (int32_t i = 0; i < count; i++) {
        text_add(&key, words[i]);
    }
    return key.data;
}

/* One and many have the same key. */
static const char *singular(struct arena *arena, const char *key)
{
    return arena_substring(arena, key, strlen(key) - string_ends_with(key, "s"));
}

static const char *key_of_name(struct arena *arena, const char *name)
{
    const struct purchase_sentence words = words_in(arena, name);
    return singular(arena, joined(arena, words.words, words.word_count));
}

static int32_t index_of(const char *key, const char *const *keys, int32_t count,
                        bool forgives)
{
    const char *meant = forgives ? spelling_nearest(key, keys, (size_t)count) : key;
    for (int32_t i = 0; meant != NULL && *meant != '\0' && i < count; i++) {
        if (string_equals(keys[i], meant)) {
            return i;
        }
    }
    return NONE;
}

/* "2 tanks" are stands, though a unit be called Tanks. */
static struct term name_term(const struct shop *shop, const char *words,
                             bool is_counted, bool forgives)
{
    const char *key = singular(shop->arena, words);
    const int32_t unit =
        index_of(key, shop->unit_keys, shop->list.unit_count, forgives);
    const int32_t type = index_of(key, shop->type_keys,
                                  shop->state->prices->rulebook.type_count, forgives);
    if (type != NONE && (is_counted || unit == NONE)) {
        return (struct term){SENSE_TYPE, type};
    }
    return (struct term){unit != NONE ? SENSE_UNIT : SENSE_UNKNOWN, unit};
}

static struct term word_term(const struct shop *shop, const char *word)
{
    const int32_t spelt = index_of(word, NUMBERS, COUNT_OF(NUMBERS), false);
    if (spelt != NONE) {
        return (struct term){SENSE_NUMBER, spelt};
    }
    if (is_number(word) && strlen(word) <= MOST_DIGITS) {
        return (struct term){SENSE_NUMBER, (int32_t)strtol(word, NULL, 10)};
    }
    const char *spaced = string_format(shop->arena, " %s ", word);
    if (strstr(" a an another ", spaced) != NULL) {
        return (struct term){SENSE_NUMBER, 1};
    }
    enum sense sense = SENSE_NOT_READY;
    while (sense > SENSE_UNKNOWN && strstr(WORDS[sense], spaced) == NULL) {
        sense--;
    }
    return (struct term){string_equals(singular(shop->arena, word),
                                       key_of_name(shop->arena, shop->list.place))
                             ? SENSE_FILLER
                             : sense,
                         0};
}

/* Gives how many words the term took. A slip is forgiven only once the line is plainly
 * a purchase. */
static int32_t read_term(const struct shop *shop, struct purchase_sentence *sentence,
                         int32_t at)
{
    const char *const *words = sentence->words + at;
    const bool is_counted =
        sentence->term_count > 0 &&
        sentence->terms[sentence->term_count - 1].sense == SENSE_NUMBER;
    int32_t count = lesser(sentence->word_count - at, MOST_NAME_WORDS) + 1;
    struct term term = {SENSE_UNKNOWN, 0};
    while (term.sense == SENSE_UNKNOWN && --count > 0) {
        const char *key = joined(shop->arena, words, count);
        term = name_term(shop, key, is_counted, false);
        if (term.sense == SENSE_UNKNOWN && count <= 3) {
            term = word_term(shop, key);
        }
        if (count > 1 && (term.sense == SENSE_NUMBER || term.sense == SENSE_FILLER)) {
            term.sense = SENSE_UNKNOWN;
        }
    }
    if (term.sense == SENSE_UNKNOWN && (is_counted || has(sentence, SENSE_BUY))) {
        term = name_term(shop, *words, is_counted, true);
    }
    if (term.sense == SENSE_UNKNOWN && !has(sentence, SENSE_UNKNOWN)) {
        sentence->subject = *words;
    }
    sentence->senses |= KIND_BIT(term.sense);
    if (term.sense != SENSE_FILLER) {
        *ARENA_PUSH(shop->arena, sentence->terms, sentence->term_count) = term;
    }
    return greater(count, 1);
}

/* Stands go to the unit that "for" names after them, or else to the one before them. A
 * unit with no stands is to be filled, or beside "nothing" to get none. */
static int32_t wishes_in(const struct purchase_sentence *sentence, struct wish *wishes)
{
    int32_t count = 0;
    int32_t unsettled = 0; /* the first that a "for" could still claim */
    int32_t leader = NONE;
    for (int32_t i = 0; i < sentence->term_count; i++) {
        const struct term term = sentence->terms[i];
        const enum sense before = i > 0 ? sentence->terms[i - 1].sense : SENSE_UNKNOWN;
        if (term.sense == SENSE_TYPE && before == SENSE_NUMBER && count > 0) {
            wishes[count - 1].type = term.value;
        } else if (term.sense == SENSE_NUMBER && before == SENSE_TYPE && count > 0 &&
                   wishes[count - 1].count == ALL) {
            wishes[count - 1].count = term.value;
        } else if (term.sense == SENSE_TYPE) {
            wishes[count++] = (struct wish){leader, term.value, ALL};
        } else if (term.sense == SENSE_NUMBER) {
            wishes[count++] = (struct wish){leader, NONE, term.value};
        } else if (term.sense == SENSE_UNIT) {
            const bool claims = count > unsettled &&
                                (before == SENSE_FOR || wishes[count - 1].unit == NONE);
            for (; claims && unsettled < count; unsettled++) {
                wishes[unsettled].unit = term.value;
            }
            leader = claims ? NONE : term.value;
            if (!claims) {
                wishes[count++] = (struct wish){leader, NONE, NONE};
            }
            unsettled = count;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (wishes[i].count == NONE) {
            const bool is_heading =
                i + 1 < count && wishes[i + 1].unit == wishes[i].unit;
            wishes[i].count = is_heading || has(sentence, SENSE_NOTHING) ? 0 : ALL;
        }
    }
    return count;
}

static bool is_wished(const struct carried_unit *unit, int32_t stand, int32_t type)
{
    return unit->berths[stand] != BERTH_FILLED &&
           (type == NONE || unit->listed->stand_types[stand] == type);
}

/* The one unit that lacks such stands. */
static enum purchase_verdict find_unit(const struct shop *shop, struct wish *wish)
{
    for (int32_t i = 0; i < shop->list.unit_count; i++) {
        const struct carried_unit *unit = &shop->list.units[i];
        for (int32_t stand = 0; stand < unit->listed->stand_count; stand++) {
            if (is_wished(unit, stand, wish->type)) {
                if (wish->unit != NONE && wish->unit != i) {
                    return PURCHASE_WHICH_UNIT;
                }
                wish->unit = i;
            }
        }
    }
    return wish->unit != NONE ? PURCHASE_TAKEN : PURCHASE_NO_BERTH;
}

/* A unit that is to be filled gets as much as can be paid for. */
static enum purchase_verdict grant(struct shop *shop, struct wish wish,
                                   const char **subject)
{
    *subject = shop->list.place;
    const enum purchase_verdict found =
        wish.unit == NONE ? find_unit(shop, &wish) : PURCHASE_TAKEN;
    if (found != PURCHASE_TAKEN) {
        return found;
    }
    struct carried_unit *unit = &shop->list.units[wish.unit];
    *subject = unit->name;
    if (!shop->is_named[wish.unit]) {
        replacements_refund(shop->state, &shop->list, unit);
        shop->is_named[wish.unit] = true;
    }
    int32_t berths = 0;
    int32_t bought = 0;
    for (int32_t stand = 0; stand < unit->listed->stand_count; stand++) {
        if (unit->berths[stand] == BERTH_EMPTY && is_wished(unit, stand, wish.type)) {
            berths++;
            bought += bought < wish.count &&
                      replacement_buy(shop->state, &shop->list, unit, stand);
        }
    }
    const int32_t least = wish.count == ALL ? 1 : wish.count;
    if (berths < least) {
        return PURCHASE_NO_BERTH;
    }
    return bought < least ? PURCHASE_TOO_DEAR : PURCHASE_TAKEN;
}

/* "Save the rest" takes back only what earlier messages bought. */
static void refund_unnamed(struct shop *shop)
{
    for (int32_t i = 0; i < shop->list.unit_count; i++) {
        if (!shop->is_named[i]) {
            replacements_refund(shop->state, &shop->list, &shop->list.units[i]);
        }
    }
}

/* "cancel 1 tank" and "save for Lancers" must not buy. */
static bool is_of_two_minds(const struct purchase_sentence *sentence, int32_t wishes)
{
    if (has(sentence, SENSE_SAVE)) {
        return sentence->terms[sentence->term_count - 1].sense != SENSE_SAVE &&
               sentence->terms[sentence->term_count - 1].sense != SENSE_READY;
    }
    return has(sentence, SENSE_NOTHING) &&
           (has(sentence, SENSE_NUMBER) || has(sentence, SENSE_TYPE) ||
            (has(sentence, SENSE_BUY) && wishes > 1));
}

/* Whether a line with an unknown word was meant for the referee even so. */
static bool is_no_chat(const struct purchase_sentence *sentence)
{
    const enum sense first = sentence->terms[0].sense;
    return has(sentence, SENSE_UNIT) || has(sentence, SENSE_TYPE) ||
           has(sentence, SENSE_BUY) || first == SENSE_READY || first == SENSE_NOTHING ||
           first == SENSE_SAVE ||
           (is_number(sentence->words[0]) && sentence->term_count == 2);
}

static enum purchase_verdict carry_out(struct shop *shop,
                                       struct purchase_sentence *sentence,
                                       struct purchase_reading *reading)
{
    struct wish wishes[LIMIT_PURCHASE_WORDS] = {0};
    const int32_t count = wishes_in(sentence, wishes);
    const bool names_goods = has(sentence, SENSE_UNIT) || has(sentence, SENSE_TYPE);
    if (has(sentence, SENSE_UNKNOWN)) {
        return is_no_chat(sentence) ? PURCHASE_UNKNOWN_WORD : PURCHASE_CHAT;
    }
    if (names_goods && is_of_two_minds(sentence, count)) {
        return PURCHASE_TWO_MINDS;
    }
    if (names_goods) {
        for (int32_t i = 0; i < count; i++) {
            const enum purchase_verdict verdict =
                grant(shop, wishes[i], &sentence->subject);
            if (verdict != PURCHASE_TAKEN) {
                return verdict;
            }
        }
    } else if (has(sentence, SENSE_NOTHING) || has(sentence, SENSE_SAVE)) {
        refund_unnamed(shop);
    } else if (has(sentence, SENSE_EVERYTHING) &&
               (has(sentence, SENSE_BUY) || sentence->word_count == 1)) {
        replacements_choose(shop->state, &shop->list);
    } else if (has(sentence, SENSE_BUY)) {
        return PURCHASE_WHICH_UNIT;
    } else {
        return has(sentence, SENSE_READY) || has(sentence, SENSE_NOT_READY) ||
                       has(sentence, SENSE_LIST)
                   ? PURCHASE_TAKEN
                   : PURCHASE_CHAT;
    }
    reading->has_chosen = true;
    return PURCHASE_TAKEN;
}

static void refuse(struct arena *arena, struct purchase_reading *reading,
                   struct purchase_line line)
{
    *ARENA_PUSH(arena, reading->lines, reading->line_count) = line;
    reading->mistakes += line.verdict != PURCHASE_CHAT;
}

static void read_line(struct shop *shop, const char *line,
                      struct purchase_reading *reading)
{
    struct purchase_sentence sentence = words_in(shop->arena, line);
    if (sentence.word_count > LIMIT_PURCHASE_WORDS) {
        refuse(shop->arena, reading,
               (struct purchase_line){line, PURCHASE_TOO_LONG, ""});
        return;
    }
    for (int32_t at = 0; at < sentence.word_count;) {
        at += read_term(shop, &sentence, at);
    }
    struct shop trial = *shop;
    trial.list = carried_list_copy(shop->arena, &shop->list);
    trial.is_named = arena_copy(shop->arena, shop->is_named,
                                (size_t)shop->list.unit_count, sizeof(bool));
    const enum purchase_verdict verdict = carry_out(&trial, &sentence, reading);
    reading->is_addressed |= verdict != PURCHASE_CHAT;
    reading->is_shopping |= !has(&sentence, SENSE_UNKNOWN) &&
                            (has(&sentence, SENSE_BUY) || has(&sentence, SENSE_TYPE));
    if (verdict == PURCHASE_TAKEN) {
        *shop = trial;
        reading->says_ready |= has(&sentence, SENSE_READY);
        reading->says_not_ready |= has(&sentence, SENSE_NOT_READY);
    } else if (sentence.word_count > 0) {
        refuse(shop->arena, reading,
               (struct purchase_line){line, verdict, sentence.subject});
    }
}

/* A later line may have taken back what frees the points. */
static void try_again(struct shop *shop, struct purchase_reading *reading)
{
    const struct purchase_reading first = *reading;
    reading->lines = NULL;
    reading->line_count = reading->mistakes = 0;
    for (int32_t i = 0; i < first.line_count; i++) {
        if (first.lines[i].verdict == PURCHASE_TOO_DEAR) {
            read_line(shop, first.lines[i].typed, reading);
        } else {
            refuse(shop->arena, reading, first.lines[i]);
        }
    }
}

struct purchase_reading purchases_read(struct arena *arena,
                                       const struct campaign_state *state,
                                       struct carried_list *list, const char *text)
{
    const struct rulebook *book = &state->prices->rulebook;
    struct shop shop = {.arena = arena,
                        .state = state,
                        .list = *list,
                        .is_named = ARENA_ARRAY(arena, bool, list->unit_count),
                        .unit_keys = ARENA_ARRAY(arena, const char *, list->unit_count),
                        .type_keys =
                            ARENA_ARRAY(arena, const char *, book->type_count)};
    for (int32_t i = 0; i < list->unit_count; i++) {
        shop.unit_keys[i] = key_of_name(arena, list->units[i].name);
    }
    for (int32_t i = 0; i < book->type_count; i++) {
        shop.type_keys[i] = key_of_name(arena, book->types[i].name);
    }
    struct purchase_reading reading = {0};
    char *rest = arena_string(arena, text);
    for (int32_t count = 0; rest != NULL && count < LIMIT_PURCHASE_LINES; count++) {
        read_line(&shop, strsep(&rest, "\n"), &reading);
    }
    try_again(&shop, &reading);
    if (rest != NULL && rest[strspn(rest, " \n")] != '\0') {
        rest += strspn(rest, " \n");
        refuse(arena, &reading,
               (struct purchase_line){strsep(&rest, "\n"), PURCHASE_TOO_LONG, ""});
    }
    reading.is_addressed |= reading.mistakes > 0;
    *list = shop.list;
    return reading;
}
