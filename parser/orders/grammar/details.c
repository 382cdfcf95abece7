#include "parser/orders/grammar/details.h"

#include <stdlib.h>
#include <string.h>

#include "parser/orders/grammar/places.h"
#include "parser/orders/grammar/sentence.h"
#include "rules/base/limits.h"
#include "parser/orders/grammar/asides.h"
#include "parser/orders/grammar/landmarks.h"
#include "parser/orders/grammar/party.h"
#include "rules/combat/shelling.h"
#include "rules/turn/target.h"
#include "rules/set_up/region.h"

#define TARGETS (MOVERS | KIND_BIT(REF_TERRAIN))

static bool read_named(struct reading *reading, struct order *order,
                       struct wanted wanted, const char *fillers,
                       enum mistake_cause cause)
{
    const struct ref target = party_take_target(reading, wanted, fillers);
    if (target.kind != REF_NOTHING) {
        order_add_target(reading->arena, order, target);
        return true;
    }
    if (reading_at_stop(reading)) {
        return reading_fail(reading, MISTAKE_NO_TARGET, reading_phrase(reading), NULL);
    }
    return reading_fail_name(reading, cause, wanted);
}

/* Open ground is no target, but the one enemy that holds it is. */
static bool take_holder(struct reading *reading, struct order *order)
{
    struct reading trial = *reading;
    reading_take(&trial, "at|on|upon|into");
    struct reading named = trial;
    struct reading unit = trial;
    const struct ref ground = landmark_take(&named, KIND_BIT(REF_TERRAIN));
    if (reading_take_name(&unit, MOVERS, NULL) ||
        (ground.kind == REF_TERRAIN &&
         reading_board(reading)->terrain[ground.index].kind == TERRAIN_BUILDING)) {
        return false;
    }
    const struct ref holder =
        party_take_lone_at(&trial, reading->lexicon->groups.enemy[GROUP_EVERYONE]);
    if (holder.kind != REF_NOTHING) {
        order_add_target(reading->arena, order, holder);
        reading->at = trial.at;
    }
    return holder.kind != REF_NOTHING;
}

static bool read_enemy(struct reading *reading, struct order *order)
{
    if (take_holder(reading, order)) {
        return true;
    }
    if (!read_named(reading, order, (struct wanted){TARGETS, THEIRS},
                    "at|on|upon|into|against|enemy|marker|your|his|her|their|@|>|:|,|"
                    "those|that|these|again|back|damn|bloody|pesky|up on",
                    MISTAKE_UNKNOWN_TARGET)) {
        return false;
    }
    if (order->targets[order->target_count - 1].kind != REF_TERRAIN) {
        landmark_skip_whereabouts(reading);
    }
    return true;
}

static bool read_terrain(struct reading *reading, struct order *order)
{
    return read_named(reading, order, (struct wanted){KIND_BIT(REF_TERRAIN), ANYONES},
                      "into|in|to|inside|:", MISTAKE_UNKNOWN_TERRAIN);
}

/* Whether fire is aimed at a place: at numbers, or by a weapon that can, at a name that
 * has no enemy in view behind it. */
static bool aims_at_place(const struct reading *reading, const struct order *order)
{
    const struct board *board = reading_board(reading);
    struct reading trial = *reading;
    const struct known_name *named = reading_take_name(&trial, TARGETS, "the");
    if (!board->scenario->double_blind || !place_starts(reading)) {
        return false;
    }
    return named == NULL ||
           (order->subject.kind == REF_UNIT &&
            shelling_refusal(board, order->subject.index).reason !=
                REASON_NOT_INDIRECT &&
            !lexicon_is_ours(reading->lexicon, named->ref) &&
            target_refusal(board, reading->lexicon->view->side, named->ref).reason !=
                REASON_NONE);
}

static bool read_fire(struct reading *reading, struct order *order)
{
    const int32_t start = reading->at;
    const bool names_will =
        reading_sees(reading, "at will") &&
        lexicon_match(reading->lexicon, here(reading) + 1, TARGETS, INT32_MAX).length >
            !here(reading)[1].quoted;
    static const char anything[] =
        "at anything|at anyone|at whatever|anything|whatever|at any target|at any "
        "targets|"
        "at targets of opportunity|targets of opportunity|as you see fit|when ready";
    static const char in_sight[] =
        "in range|in sight|that moves|you see|you can see|they see|"
        "they can see|it can see|you can|they can|is in range";
    const bool opens = reading_at_stop(reading) && reading_follows(reading, "fire") &&
                       reading->at > 1 &&
                       tokens_match(here(reading) - 2, "open|opens|return") > 0;
    struct reading named = *reading;
    if (!reading_take_name(&named, TARGETS, "at") &&
        (opens || reading_take(reading, anything))) {
        reading_take(reading, in_sight);
        order->kind = ORDER_FIRE_AT_WILL;
        return true;
    }
    if (!names_will && reading_take(reading, "at will|@ will|freely")) {
        order->kind = ORDER_FIRE_AT_WILL;
        return true;
    }
    struct reading aimed = *reading;
    reading_take(&aimed, "at|on|onto|into|@");
    if (aims_at_place(&aimed, order)) {
        *reading = aimed;
        order->kind = ORDER_FIRE_AT_PLACE;
        return place_add(reading, order);
    }
    do {
        if (order->target_count == LIMIT_WAYPOINTS) {
            return reading_fail_count(reading, MISTAKE_TOO_MANY_TARGETS,
                                      reading_phrase(reading), LIMIT_WAYPOINTS);
        }
        if (!read_enemy(reading, order)) {
            const bool means_will = order->target_count == 0 &&
                                    string_equals(here(reading)[-1].word, "at") &&
                                    reading_sees(reading, "wil|well|wall|wills|willl");
            reading->failure.repair = means_will ? "will" : reading->failure.repair;
            if (reading->at == start && reading_at_stop(reading) &&
                order->subject.kind != REF_NOTHING) {
                reading->failure.repair = "at will";
            }
            return false;
        }
    } while (reading_take_sequel(reading,
                                 "else|or|or else|otherwise|failing that|"
                                 "else fire at|otherwise fire at|if not|if not then|or "
                                 "if not|or failing that|or fire at"));
    return true;
}

/* "north", "from the north", "on its north side". */
static void take_side(struct reading *reading, struct order *order)
{
    struct reading trial = *reading;
    const bool bracketed = reading_take_punctuation(&trial, "(");
    const bool stopped = reading_take_punctuation(&trial, ".;");
    reading_take_punctuation(&trial, ",-");
    reading_take(&trial, "from|on|to|by|at|via");
    reading_take(&trial, "the|its");
    enum compass side = COMPASS_NONE;
    const bool starts_name =
        reading_sees_unit(&trial, trial.at) &&
        !reading_at_stop(&(struct reading){.tokens = trial.tokens, .at = trial.at + 1});
    if (starts_name || !compass_take(&trial, &side)) {
        return;
    }
    reading_take(&trial, "side|wall|face|door");
    if (bracketed) {
        reading_take_punctuation(&trial, ")");
    }
    if (!stopped || reading_at_stop(&trial)) {
        order->compass = side;
        *reading = trial;
    }
}

static bool read_leave(struct reading *reading, struct order *order)
{
    const int32_t start = reading->at;
    if (!here(reading)->quoted) {
        take_side(reading, order);
    }
    if (order->compass != COMPASS_NONE && reading_at_stop(reading)) {
        return true;
    }
    reading->at = start;
    order->compass = COMPASS_NONE;
    const struct known_name *known =
        reading_take_name(reading, KIND_BIT(REF_TERRAIN), NULL);
    if (known) {
        order_add_target(reading->arena, order, known->ref);
    } else {
        reading->at = start;
    }
    const bool named = known || reading_take(reading, "building|the building");
    take_side(reading, order);
    if (named || order->compass != COMPASS_NONE || here(reading)->kind != TOKEN_WORD ||
        reading_sees(reading, "and|then|please")) {
        return true;
    }
    return read_terrain(reading, order);
}

bool formation_take(struct reading *reading, enum formation *formation)
{
    for (int32_t i = 0; formation_words[i]; i++) {
        if (reading_take(reading, formation_words[i])) {
            *formation = (enum formation)i;
            reading_take(reading, "formation");
            return true;
        }
    }
    return false;
}

static bool read_form(struct reading *reading, struct order *order)
{
    reading_take(reading, "in|into|:");
    reading_take(reading, "a");
    return formation_take(reading, &order->formation) ||
           reading_fail_choice(reading, formation_words);
}

static bool read_counter(struct reading *reading, struct order *order)
{
    order->kind = ORDER_WHEN_COUNTER;
    if (!reading_take_sequel(reading, "while|whilst|as long as")) {
        return true;
    }
    reading_take(reading, "it has|they have|i have|we have");
    reading_take(reading, "at least");
    const struct token *number = here(reading);
    const bool is_count = number->kind == TOKEN_NUMBER && !strchr(number->word, '.');
    const long count = is_count ? strtol(number->word, NULL, 10) : 0;
    if (count < 1 || count > LIMIT_UNIT_STANDS) {
        return reading_fail_count(reading, MISTAKE_NO_COUNT, reading_phrase(reading),
                                  LIMIT_UNIT_STANDS);
    }
    order->number = (int32_t)count;
    reading->at++;
    reading_take(reading, "or more|+");
    reading_take(reading, "stands|stand");
    reading_take(reading, "left|remain|are left|or more");
    return true;
}

static bool read_when(struct reading *reading, struct order *order)
{
    static const char *const choices[] = {"break off", "counter", NULL};
    reading_take_punctuation(reading, ",:-");
    reading_take(reading, "then|always");
    if (reading_take(reading, "counter|counters|counter assault|counter attack|counter "
                              "attacks|fight back|stand and fight|fight on")) {
        return read_counter(reading, order);
    }
    return reading_take(reading, "break off|breaks off|fall back|falls back|pull "
                                 "back|retreat|disengage|run away") ||
           reading_fail_choice(reading, choices);
}

/* An enemy may follow "break through", with or without a word to lead to it. */
static bool read_breakthrough(struct reading *reading, struct order *order)
{
    struct reading trial = *reading;
    struct order named = *order;
    named.kind = ORDER_AFTER_BREAK_THROUGH_TO;
    const bool led = reading_take(&trial, "to|into|onto|on|at|against|toward|towards");
    if (!led && reading_at_stop(&trial)) {
        return true;
    }
    const bool found = read_enemy(&trial, &named);
    if (led || (found && reading_at_stop(&trial))) {
        *reading = trial;
        *order = named;
        return found;
    }
    return true;
}

static bool read_after(struct reading *reading, struct order *order)
{
    static const char *const choices[] = {"break through", "consolidate", NULL};
    reading_take_punctuation(reading, ",:-");
    reading_take(reading, "then|always");
    if (!reading_take(reading, "consolidate|consolidates")) {
        return reading_take(reading, "break through|breaks through|break thru")
                   ? read_breakthrough(reading, order)
                   : reading_fail_choice(reading, choices);
    }
    order->kind = ORDER_AFTER_CONSOLIDATE;
    struct reading trial = *reading;
    sentence_skip_courtesy(&trial);
    if (reading_take(reading, "in place|on the spot") || reading_at_stop(&trial) ||
        reading_sees(reading, "and")) {
        return true;
    }
    trial = *reading;
    const bool placed = place_add(&trial, order);
    if (placed || !token_is_punctuation(here(reading), ",")) {
        *reading = trial;
        return placed;
    }
    return true;
}

static bool read_reserve(struct reading *reading, struct order *order)
{
    if (!reading_take_sequel(
            reading,
            "by|via|on|along|and come on by|and arrive by|and come on along")) {
        return true;
    }
    return read_named(reading, order, (struct wanted){KIND_BIT(REF_TERRAIN), ANYONES},
                      "road", MISTAKE_UNKNOWN_TERRAIN);
}

static bool read_lead(struct reading *reading, struct order *order)
{
    if (!read_named(reading, order, (struct wanted){KIND_BIT(REF_STAND_TYPE), ANYONES},
                    ":", MISTAKE_UNKNOWN_STAND_TYPE)) {
        return false;
    }
    reading_take(reading, "company");
    return true;
}

/* A point of the compass, a unit or a place. */
static bool read_face(struct reading *reading, struct order *order)
{
    reading_take(reading, "to|toward|towards");
    struct reading trial = *reading;
    reading_take(&trial, "the|due");
    const struct name_match name =
        lexicon_match(reading->lexicon, here(&trial), LANDMARKS | MOVERS, INT32_MAX);
    if (name.length <= !here(&trial)->quoted &&
        !reading_sees(&trial, "north east|north west|south east|south west") &&
        compass_take(&trial, &order->compass)) {
        *reading = trial;
        return true;
    }
    struct point way;
    if (!name.name && direction_take(&trial, &way) && (way.x == 0 || way.y == 0) &&
        reading_at_stop(&trial)) {
        order->compass = way.y > 0   ? NORTH
                         : way.y < 0 ? SOUTH
                         : way.x > 0 ? EAST
                                     : WEST;
        *reading = trial;
        return true;
    }
    trial = *reading;
    if (!name.name && reading_take(&trial, "left|right") &&
        amount_starts(here(&trial))) {
        return reading_fail(reading, MISTAKE_ANGLE, since(&trial, reading->at), NULL);
    }
    trial = *reading;
    order->kind = ORDER_FACE_PLACE;
    if (place_add(reading, order)) {
        return true;
    }
    const struct known_name *known =
        coordinates_in(&trial, (struct token_span){trial.at, reading->at}).end > 0
            ? NULL
            : reading_take_name(&trial, MOVERS, "enemy|marker|your|my");
    if (known) {
        order->kind = ORDER_FACE_UNIT;
        order_add_target(reading->arena, order, known->ref);
        *reading = trial;
    }
    struct party enemies;
    if (!known && party_take_enemies(&trial, &enemies) && enemies.count == 1) {
        order->kind = ORDER_FACE_UNIT;
        order_add_target(reading->arena, order, *enemies.members);
        *reading = trial;
    }
    return order->kind == ORDER_FACE_UNIT;
}

/* Smoke on an enemy falls where it stands now. */
static bool read_smoke(struct reading *reading, struct order *order)
{
    struct reading trial = *reading;
    struct point at;
    if (place_add(reading, order)) {
        return true;
    }
    const struct known_name *enemy =
        reading_take_name(&trial, MOVERS, "at|on|onto|enemy|those|your|his");
    if (!enemy || lexicon_is_ours(trial.lexicon, enemy->ref) ||
        !lexicon_position(trial.lexicon, enemy->ref, &at)) {
        return false;
    }
    *reading = trial;
    return place_append(reading, order, place_in_tenths(reading_board(reading), at));
}

static bool read_prefer(struct reading *reading, struct order *order)
{
    reading_take(reading, "to fire at|to shoot at|firing at|shooting at|:");
    reading_take(reading, "the|enemy");
    if (reading_take(reading, "any|any target|anything|nothing|none")) {
        order->kind = ORDER_PREFER_ANY;
        return true;
    }
    order->class = CLASS_TANK;
    if (reading_take(reading, "armour|armor")) {
        return true;
    }
    for (int32_t i = 0; stand_class_words[i]; i++) {
        const char *word = stand_class_words[i];
        if (reading_take(reading,
                         string_format(reading->arena, "%s|%ss", word, word))) {
            order->class = (enum stand_class)i;
            return true;
        }
    }
    return reading_fail_choice(reading, stand_class_words);
}

/* With only one transport, it needs no name. */
static bool read_mount(struct reading *reading, struct order *order)
{
    const struct party transports = reading->lexicon->groups.own[GROUP_TRANSPORT];
    if (transports.count == 1 && !party_holds(transports, order->subject) &&
        reading_at_stop(reading) && !reading_sees_name(reading)) {
        order_add_target(reading->arena, order, *transports.members);
        return true;
    }
    return read_named(
        reading, order, (struct wanted){KIND_BIT(REF_UNIT), OURS},
        "on|in|onto|into|to|behind|my|their|your|:", MISTAKE_UNKNOWN_UNIT);
}

static void skip_carrier(struct reading *reading)
{
    struct reading trial = *reading;
    struct party carrier;
    if (reading_take(&trial, "from|the") && party_take_one(&trial, &carrier) &&
        (reading_at_stop(&trial) || reading_sees(&trial, "and|then|,"))) {
        reading->at = trial.at;
    }
}

static bool read_attack(struct reading *reading, struct order *order)
{
    order->straight = route_take_straight(reading);
    if (!read_enemy(reading, order)) {
        return false;
    }
    order->straight |= route_take_straight(reading);
    if (combat_of(reading_board(reading))->charges &&
        reading_sees(reading, "via|by way of")) {
        order->kind = ORDER_CHARGE;
    }
    if (order->kind == ORDER_ASSAULT ||
        (!combat_of(reading_board(reading))->charges &&
         reading_sees(
             reading,
             "from|on|north|east|south|west|northern|eastern|southern|western"))) {
        take_side(reading, order);
        return true;
    }
    return !reading_take_sequel(reading, "via|by way of") || route_add(reading, order);
}

bool details_read(struct reading *reading, struct order *order)
{
    switch (order->kind) {
    case ORDER_MOVE:
    case ORDER_RUN:
    case ORDER_FORCE_MARCH:
        return route_read(reading, order);
    case ORDER_ENTER:
        if (!read_terrain(reading, order)) {
            return false;
        }
        order->straight = route_take_straight(reading);
        return true;
    case ORDER_LEAVE:
        return read_leave(reading, order);
    case ORDER_FORM:
        return read_form(reading, order);
    case ORDER_MOUNT:
        return read_mount(reading, order);
    case ORDER_DISMOUNT:
        skip_carrier(reading);
        return true;
    case ORDER_FIRE_AT:
        return read_fire(reading, order);
    case ORDER_ASSAULT:
    case ORDER_CHARGE:
        return read_attack(reading, order);
    case ORDER_WHEN_BREAK_OFF:
        return read_when(reading, order);
    case ORDER_AFTER_BREAK_THROUGH:
        return read_after(reading, order);
    case ORDER_FACE:
        return read_face(reading, order);
    case ORDER_SMOKE:
        return read_smoke(reading, order);
    case ORDER_PREFER:
        return read_prefer(reading, order);
    case ORDER_AFTER_BREAK_THROUGH_TO:
        return read_enemy(reading, order);
    case ORDER_LEAD:
        return read_lead(reading, order);
    case ORDER_RESERVE:
        return read_reserve(reading, order);
    default:
        return !verb_needs(order->kind, PART_PLACES) || place_add(reading, order);
    }
}
