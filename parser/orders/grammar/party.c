#include "parser/orders/grammar/party.h"

#include "parser/orders/grammar/landmarks.h"

enum { MOST_DETERMINERS = 4 };

static const char unit_nouns[] =
    "platoon|platoons|plt|pltn|pl|plat|company|companies|coy|battalion|battalions|bn|"
    "btn|squad|squads|section|troop|squadron|regiment|team|unit|units|marker";

/* "First" may only number the orders: "First, dig in", "first move 2nd". */
static bool only_counts(const struct reading *after)
{
    struct reading trial = *after;
    const bool pauses = reading_take_punctuation(&trial, ",");
    const struct verb_match verb = words_verb(&trial.lexicon->words, here(&trial));
    trial.at += verb.length;
    reading_take(&trial, "the|my|our");
    return verb.verb && (pauses || reading_sees_unit(&trial, trial.at) ||
                         groups_match(&trial.lexicon->groups, here(&trial)).length > 0);
}

/* In all that follows, a NULL `party` only looks. */
static void add_member(const struct reading *reading, struct party *party,
                       struct ref ref)
{
    if (party) {
        party_add(reading->arena, party, ref);
    }
}

/* "First platoon", "1 Plt", "platoon 1", "Sherman". */
static bool take_alias(struct reading *reading, struct party *party)
{
    struct reading trial = *reading;
    const bool labelled = reading_take(&trial, "platoon|plt|no|no .|number");
    const struct token *first = here(&trial);
    const struct name_match alias = lexicon_alias(trial.lexicon, first, MOVERS);
    if (!alias.name || !lexicon_is_ours(trial.lexicon, alias.name->ref)) {
        return false;
    }
    trial.at += alias.length;
    const bool has_noun = reading_sees(&trial, unit_nouns);
    const bool is_ordinal = is_digit(alias.name->folded[0]);
    const bool is_count =
        has_noun && string_ends_with(here(&trial)->word, "s"); /* "2 platoons" */
    if (first->kind == TOKEN_NUMBER
            ? (!has_noun || is_count) && !labelled
            : labelled || (is_ordinal && !has_noun && only_counts(&trial))) {
        return false;
    }
    add_member(reading, party, alias.name->ref);
    reading->at = trial.at;
    return true;
}

static struct group_match kind_here(const struct reading *reading)
{
    const struct group_match group =
        groups_match(&reading->lexicon->groups, here(reading));
    const struct name_match type = lexicon_match(reading->lexicon, here(reading),
                                                 KIND_BIT(REF_STAND_TYPE), INT32_MAX);
    return type.length > group.length && !reading_sees(reading, "line|light")
               ? (struct group_match){GROUP_COUNT + type.name->ref.index, type.length}
               : group;
}

static bool is_ordered(const struct reading *reading, struct ref unit)
{
    for (int32_t i = 0; i < reading->count; i++) {
        const struct order_line *line = &reading->items[i].line;
        if (line->kind == LINE_ORDER && ref_equals(line->order.subject, unit)) {
            return true;
        }
    }
    return unit.kind == REF_UNIT && reading->lexicon->addressed[unit.index];
}

static void add_group(struct reading *reading, struct party *party, int32_t index,
                      bool only_rest)
{
    const struct party group = reading->lexicon->groups.own[index];
    if (!party) {
        return;
    }
    const struct party named = *party;
    party->is_general = true;

    for (int32_t i = 0; i < group.count && party->count <= LIMIT_LINE_ORDERS; i++) {
        if (!party_holds(named, group.members[i]) &&
            !(only_rest && is_ordered(reading, group.members[i]))) {
            party_add(reading->arena, party, group.members[i]);
        }
    }
}

static bool take_name(struct reading *reading, struct party *party)
{
    const struct name_match match =
        lexicon_match(reading->lexicon, here(reading), MOVERS, INT32_MAX);
    if (!match.name || !lexicon_is_ours(reading->lexicon, match.name->ref)) {
        return false;
    }
    add_member(reading, party, match.name->ref);
    reading->at += match.length;
    return true;
}

static bool take_kind(struct reading *reading, struct party *party, bool only_rest)
{
    if (reading_sees(reading, "foot") && reading->at > 0 &&
        (here(reading)[-1].kind == TOKEN_NUMBER || reading_follows(reading, "a|one"))) {
        return false; /* a length, and not infantry */
    }
    const struct group_match kind = kind_here(reading);
    if (kind.length > 0) {
        reading->at += kind.length;
        add_group(reading, party, kind.index,
                  reading_take(reading, "else") || only_rest);
    }
    return kind.length > 0;
}

static void skip_noun(struct reading *reading)
{
    if (!reading_sees_unit(reading, reading->at)) {
        reading_take(reading, unit_nouns);
    }
}

static bool take_phrase(struct reading *reading, struct party *party)
{
    struct reading trial = *reading;
    int32_t whole = NONE; /* where "all" or "the rest" ends, should no noun follow */
    bool only_rest = false;
    for (int32_t i = 0; i <= MOST_DETERMINERS; i++) {
        const bool is_name = reading_sees_unit(&trial, trial.at);
        if (is_name
                ? take_name(&trial, party)
                : take_alias(&trial, party) || take_kind(&trial, party, only_rest)) {
            skip_noun(&trial);
            reading->at = trial.at;
            return true;
        }
        if (is_name) {
            return false;
        }
        if (!reading_follows(&trial, "a|some") &&
            reading_take(&trial, "rest|remainder|others|all else")) {
            struct reading whose = trial;
            if (reading_take(&whose, "of them|of you") ||
                (reading_take(&whose, "of my|of the|of our") &&
                 reading_take(
                     &whose,
                     "force|men|lads|boys|guys|chaps|lot|stuff|gang|company|line"))) {
                trial.at = whose.at;
            }
            only_rest = true;
            whole = trial.at;
        } else if (reading_take(&trial, "other|remaining")) {
            only_rest = true;
        } else if (reading_take(&trial, "all|all of you|you all")) {
            whole = trial.at;
        } else if (!reading_take(&trial, "the|my|our|unit|marker|both|every|each") &&
                   !(i > 0 && reading_take(&trial, "of"))) {
            break;
        }
    }
    if (whole == NONE || trial.at > whole) {
        return false;
    }
    add_group(reading, party, GROUP_EVERYONE, only_rest);
    reading->at = whole;
    return true;
}

/* "Both platoons" is nobody unless there are just two. */
static bool take_term(struct reading *reading, struct party *party)
{
    const bool is_pair = party && party->count == 0 && reading_sees(reading, "both");
    const bool taken = take_phrase(reading, party);
    if (taken && is_pair && party->is_general && party->count > 2) {
        *party = (struct party){.is_general = true};
    }
    return taken;
}

static void take_list(struct reading *reading, struct party *party)
{
    while (party->count <= LIMIT_LINE_ORDERS) {
        struct reading trial = *reading;
        const bool listed = reading_take_punctuation(&trial, ",/");
        const bool joined = reading_take(&trial, "and|&|+|plus") || listed;
        /* "1st and 2nd, all advance" adds nobody. */
        const bool sums_up = listed && !reading_sees_unit(&trial, trial.at) &&
                             reading_sees(&trial, "all|every one|every body");
        if (!joined || sums_up || !take_term(&trial, party)) {
            return;
        }
        reading->at = trial.at;
    }
}

static void take_exceptions(struct reading *reading, struct party *party)
{
    struct reading trial = *reading;
    struct party spared = {0};
    reading_take_punctuation(&trial, ",(");
    if (!reading_take(&trial, "except|except for|but|bar|apart from|other than") ||
        !take_term(&trial, &spared) || party->count > LIMIT_LINE_ORDERS) {
        return;
    }
    take_list(&trial, &spared);
    struct party rest = {.is_general = true};
    for (int32_t i = 0; i < party->count; i++) {
        if (!party_holds(spared, party->members[i])) {
            party_add(reading->arena, &rest, party->members[i]);
        }
    }
    *party = rest;
    reading->at = trial.at;
}

/* The "three" of "all three", which in "all 3 north" is a length instead. */
static void skip_count(struct reading *reading, int32_t count)
{
    static const char *const numbers[] = {"two|2", "three|3", "four|4", "five|5",
                                          "six|6", "seven|7", "eight|8"};
    struct reading trial = *reading;
    if (count >= 2 && count - 2 < (int32_t)COUNT_OF(numbers) &&
        !reading_sees_unit(&trial, trial.at) &&
        reading_take(&trial, numbers[count - 2])) {
        skip_noun(&trial);
        if (reading_sees(&trial, "of|to|into|:") ||
            words_verb(&trial.lexicon->words, here(&trial)).verb) {
            reading->at = trial.at;
        }
    }
}

void party_skip_summary(struct reading *reading, struct party party)
{
    struct reading trial = *reading;
    const bool bracketed = reading_take_punctuation(&trial, "(");
    reading_take_punctuation(&trial, ",:-");
    if (reading_sees_name(&trial) || !reading_take(&trial, "all|both|each")) {
        return;
    }
    skip_count(&trial, party.count);
    reading_take(&trial, "of you|of them");
    const bool is_closed = !bracketed || reading_take_punctuation(&trial, ")");
    /* "All tanks", "all but 1st" and "all the way" begin something else. */
    if (is_closed && !party_starts(&trial) &&
        !reading_sees(&trial, "the|of|else|but|bar|except|apart|other")) {
        reading->at = trial.at;
    }
}

bool party_take(struct reading *reading, struct party *party)
{
    struct party taken = {0};
    if (!take_term(reading, &taken)) {
        return false;
    }
    take_list(reading, &taken);
    if (taken.is_general) {
        take_exceptions(reading, &taken);
    }
    /* After a mark, "all" may be the subject of another order. */
    if (taken.count > 1 && here(reading)->kind == TOKEN_WORD) {
        party_skip_summary(reading, taken);
    }
    *party = taken;
    return true;
}

struct party party_take_others(struct reading *reading, struct ref first)
{
    struct party party = {0};
    party_add(reading->arena, &party, first);
    skip_noun(reading);
    take_list(reading, &party);
    return party;
}

bool party_take_one(struct reading *reading, struct party *party)
{
    *party = (struct party){0};
    return take_term(reading, party);
}

bool party_starts(const struct reading *reading)
{
    struct reading trial = *reading;
    return take_term(&trial, NULL);
}

bool party_take_enemies(struct reading *reading, struct party *party)
{
    const struct name_match alias =
        lexicon_alias(reading->lexicon, here(reading), MOVERS);
    const struct group_match kind = kind_here(reading);
    *party = (struct party){0};
    if (alias.name && here(reading)->kind == TOKEN_WORD &&
        !lexicon_is_ours(reading->lexicon, alias.name->ref)) {
        party_add(reading->arena, party, alias.name->ref);
        reading->at += alias.length;
    } else if (kind.length > 0 && kind.index != GROUP_EVERYONE) {
        *party = reading->lexicon->groups.enemy[kind.index];
        reading->at += party->count > 0 ? kind.length : 0;
    }
    return party->count > 0;
}

static struct ref take_lone_at(struct reading *reading, struct party units)
{
    const struct reading start = *reading;
    struct ref found = ref_to(REF_NOTHING, 0);
    for (int32_t i = 0; i < units.count; i++) {
        struct reading trial = start;
        trial.mover = units.members[i];
        const struct ref landmark = landmark_take(&trial, LANDMARKS);
        if (landmark.kind != REF_NOTHING &&
            landmark_has(&trial, landmark, trial.mover)) {
            if (found.kind != REF_NOTHING) {
                return ref_to(REF_NOTHING, 0);
            }
            found = trial.mover;
            reading->at = trial.at;
        }
    }
    return found;
}

struct ref party_take_lone_at(struct reading *reading, struct party units)
{
    struct reading trial = *reading;
    const struct ref found = units.count <= LIMIT_LINE_ORDERS
                                 ? take_lone_at(&trial, units)
                                 : ref_to(REF_NOTHING, 0);
    reading->at = found.kind == REF_NOTHING ? reading->at : trial.at;
    return found;
}

/* "Them" is the last target on the line. */
static struct ref take_pronoun(struct reading *reading)
{
    for (int32_t i = reading->count - 1; i >= 0; i--) {
        const struct order *order = &reading->items[i].line.order;
        if (order->target_count == 1 &&
            !lexicon_is_ours(reading->lexicon, order->targets[0]) &&
            reading_take(reading, "them|it|em|same target|same")) {
            return order->targets[0];
        }
    }
    return ref_to(REF_NOTHING, 0);
}

/* A target without its exact name, where only one thing fits: "his tanks". */
static struct ref other_target(struct reading *reading, struct wanted wanted)
{
    struct reading trial = *reading;
    struct party party = {0};
    if (wanted.whose == THEIRS) {
        party_take_enemies(&trial, &party);
    } else if (wanted.whose == OURS) {
        party_take_one(&trial, &party);
    }
    if (party.count == 1 && KIND_BIT(party.members->kind) & wanted.kinds) {
        reading->at = trial.at;
        return *party.members;
    }
    const struct ref piece =
        landmark_take(reading, wanted.kinds & KIND_BIT(REF_TERRAIN));
    return piece.kind == REF_NOTHING && wanted.whose == THEIRS ? take_pronoun(reading)
                                                               : piece;
}

/* A short name that both sides have means the enemy's unit where an enemy is wanted. */
static struct ref meant_by(const struct reading *reading,
                           const struct known_name *known, enum ownership whose)
{
    if (whose != THEIRS || known->ref.kind != REF_UNIT ||
        known->name !=
            reading_board(reading)->units[known->ref.index].profile->short_name) {
        return known->ref;
    }
    const int32_t theirs = lexicon_namesake(reading->lexicon, known->ref.index, THEIRS);
    return theirs == NONE ? known->ref : ref_to(REF_UNIT, theirs);
}

struct ref party_take_target(struct reading *reading, struct wanted wanted,
                             const char *fillers)
{
    const struct known_name *known = reading_take_name(reading, wanted.kinds, fillers);
    return known ? meant_by(reading, known, wanted.whose)
                 : other_target(reading, wanted);
}
