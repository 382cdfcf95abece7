/* Reads by the table of verbs, then writes the result again: only an exact match
 * counts, so no set of orders has two texts. */
#include "parser/stored/canonical.h"

#include <string.h>

#include "parser/text/names.h"
#include "parser/text/quantity.h"

struct reader {
    struct arena *arena;
    const struct scenario *scenario;
    struct name_table names;                 /* as they are spelt */
    struct name_table own_units[SIDE_COUNT]; /* of a double-blind game */
    int32_t side;                            /* whose order is being read */
    const char *at;
    struct { /* the last one read: each verb in turn asks for the same */
        const char *start;
        const char *end;
        struct ref ref;
    } subject;
};

static void learn(struct reader *reader, enum ref_kind kind, int32_t index,
                  const char *name)
{
    name_table_add(&reader->names, string_bytes(name), ref_to(kind, index));
}

static void learn_names(struct reader *reader)
{
    const struct scenario *scenario = reader->scenario;
    name_table_expect(&reader->names, (size_t)scenario->unit_count +
                                          (size_t)scenario->terrain_count +
                                          (size_t)scenario->rulebook.type_count);
    for (int32_t i = 0; i < scenario->seat_count; i++) {
        learn(reader, REF_SEAT, i, scenario->seats[i].name);
    }
    for (int32_t i = 0; i < scenario->unit_count; i++) {
        learn(reader, REF_UNIT, i, scenario->units[i].name);
    }
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const struct index_list own = scenario->sides[side].units;
        reader->own_units[side].arena = reader->names.arena;
        for (int32_t i = 0; i < own.count; i++) {
            name_table_add(&reader->own_units[side],
                           string_bytes(scenario->units[own.items[i]].name),
                           unit_ref(i));
        }
    }
    for (int32_t i = 0; i < scenario->terrain_count; i++) {
        learn(reader, REF_TERRAIN, i, scenario->terrain[i].name);
    }
    for (int32_t i = 0; i < scenario->objective_count; i++) {
        learn(reader, REF_OBJECTIVE, i, scenario->objectives[i].name);
    }
    for (int32_t i = 0; i < scenario->rulebook.type_count; i++) {
        learn(reader, REF_STAND_TYPE, i, scenario->rulebook.types[i].name);
    }
}

static bool take(struct reader *reader, const char *literal)
{
    const char *at = reader->at;
    for (; *literal != '\0'; at++, literal++) {
        if (*at != *literal) {
            return false;
        }
    }
    reader->at = at;
    return true;
}

/* The key of a name such as "M3", or an empty one. */
static struct bytes numbered_key(struct reader *reader, struct bytes name)
{
    if (name.length == 0 || (name.data[0] != 'M' && name.data[0] != 'E')) {
        return string_bytes("");
    }
    char *key = arena_substring(reader->arena, name.data, name.length);
    key[0] = key[0] == 'M' ? 'm' : 'e';
    return string_bytes(key);
}

static int32_t index_named(struct reader *reader, enum ref_kind kind, struct bytes name)
{
    const int32_t own = reader->scenario->sides[reader->side].units.count;
    if (kind == REF_MARKER) {
        return name_marker_index(numbered_key(reader, name));
    }
    if (kind != REF_UNIT || own == 0) {
        return name_table_find(&reader->names, kind, name);
    }
    const int32_t contact = name_contact_index(numbered_key(reader, name));
    return contact != NONE
               ? own + contact
               : name_table_find(&reader->own_units[reader->side], kind, name);
}

static bool take_ref(struct reader *reader, uint32_t kinds, struct ref *ref)
{
    const bool quoted = take(reader, "\"");
    const struct bytes name = {reader->at, quoted ? strcspn(reader->at, "\"\n")
                                                  : canonical_bare_length(reader->at)};
    reader->at += name.length;
    for (enum ref_kind kind = REF_UNIT; kind <= REF_SEAT; kind++) {
        if (kinds & KIND_BIT(kind)) {
            *ref = ref_to(kind, index_named(reader, kind, name));
            if (ref->index != NONE) {
                return !quoted || take(reader, "\"");
            }
        }
    }
    return false;
}

static bool take_length(struct reader *reader, int32_t *length)
{
    const bool negative = take(reader, "-");
    int64_t decimal = 0;
    const bool found = decimal_scan(&reader->at, &decimal);
    *length = decimal_length(negative ? -decimal : decimal,
                             measure_length(reader->scenario->measure));
    return found;
}

static int32_t take_choice(struct reader *reader, const char *const *words)
{
    for (int32_t i = 0; words[i]; i++) {
        if (take(reader, words[i])) {
            return i;
        }
    }
    return NONE;
}

static bool take_compass(struct reader *reader, enum compass *compass)
{
    for (*compass = NORTH; *compass <= WEST; (*compass)++) {
        if (take(reader, compass_name(*compass))) {
            return true;
        }
    }
    return false;
}

static bool take_word(struct reader *reader, enum order_part part, struct order *order)
{
    int64_t decimal = 0;
    int32_t choice = NONE;
    switch (part) {
    case PART_COMPASS:
        return take_compass(reader, &order->compass);
    case PART_FORMATION:
        choice = take_choice(reader, formation_words);
        order->formation = choice == NONE ? FORMATION_LINE : (enum formation)choice;
        return choice != NONE;
    case PART_CLASS:
        choice = take_choice(reader, stand_class_words);
        order->class = choice == NONE ? CLASS_INFANTRY : (enum stand_class)choice;
        return choice != NONE;
    case PART_WORKS:
        choice = take_choice(reader, terrain_kind_words);
        order->works = choice == NONE ? TERRAIN_ROAD : (enum terrain_kind)choice;
        return choice != NONE;
    case PART_NUMBER:
        if (!decimal_scan(&reader->at, &decimal) || decimal / DECIMAL_ONE > INT32_MAX) {
            return false;
        }
        order->number = (int32_t)(decimal / DECIMAL_ONE);
        return true;
    default:
        order->by_road = true;
        return true;
    }
}

static bool take_items(struct reader *reader, const struct verb_piece *piece,
                       struct order *order)
{
    struct point *places = NULL;
    struct ref *targets = NULL;
    int32_t count = 0;
    bool read = true;
    do {
        if (piece->part == PART_PLACES) {
            struct point *place = ARENA_PUSH(reader->arena, places, count);
            order->places = (struct path){places, count};
            read = take_length(reader, &place->x) && take(reader, ",") &&
                   take_length(reader, &place->y);
        } else if (piece->part == PART_TARGETS) {
            struct ref *target = ARENA_PUSH(reader->arena, targets, count);
            order->targets = targets;
            order->target_count = count;
            read = take_ref(reader, piece->kinds, target);
        } else {
            read = take_word(reader, piece->part, order);
        }
    } while (read && piece->joiner && count < piece->most &&
             take(reader, piece->joiner));
    return read && (!piece->tail || take(reader, piece->tail));
}

static bool take_piece(struct reader *reader, const struct verb_piece *piece,
                       struct order *order)
{
    const char *start = reader->at;
    struct order filled = *order;
    if (piece->part != PART_NONE && take(reader, piece->lead) &&
        take_items(reader, piece, &filled)) {
        *order = filled;
        return true;
    }
    reader->at = start;
    return piece->part == PART_NONE || piece->optional;
}

/* A unit comes first among the kinds, so it is what any verb that takes one would find.
 */
static bool take_subject(struct reader *reader, uint32_t kinds, struct ref *ref)
{
    const char *start = reader->at;
    if (start == reader->subject.start && (kinds & KIND_BIT(REF_UNIT)) != 0) {
        reader->at = reader->subject.end;
        *ref = reader->subject.ref;
        return true;
    }
    const bool found = take_ref(reader, kinds, ref);
    if (found && ref->kind == REF_UNIT) {
        reader->subject.start = start;
        reader->subject.end = reader->at;
        reader->subject.ref = *ref;
    }
    return found;
}

static bool take_order(struct reader *reader, int32_t seat, struct order *order)
{
    const char *start = reader->at;
    for (enum order_kind kind = 0; kind < ORDER_KIND_COUNT; kind++) {
        const struct verb *verb = verb_of(kind);
        *order = (struct order){.kind = kind, .seat = seat};
        reader->at = start;
        if (verb_exists(kind, reader->scenario->revision) &&
            take(reader, verb->opening) &&
            (verb->subjects == 0 ||
             take_subject(reader, verb->subjects, &order->subject)) &&
            take(reader, verb->words) && take_piece(reader, &verb->pieces[0], order) &&
            take_piece(reader, &verb->pieces[1], order) && take(reader, "\n")) {
            return true;
        }
    }
    return false;
}

static bool take_line(struct reader *reader, struct turn_orders *orders)
{
    struct ref seat;
    if (reader->scenario->plays_to_time && take(reader, FACT_PLAY_ON)) {
        orders->plays_on = true;
        return true;
    }
    if (take(reader, FACT_TIME_UP)) {
        orders->time_up = true;
        return true;
    }
    if (take(reader, FACT_ENDED)) {
        orders->ended_by_host = true;
        return true;
    }
    if (!take_ref(reader, KIND_BIT(REF_SEAT), &seat)) {
        return false;
    }
    if (take(reader, FACT_RESIGN)) {
        orders->resigned |= 1U << (uint32_t)seat.index;
        return true;
    }
    struct order_list *list = &orders->orders;
    reader->side = reader->scenario->seats[seat.index].side;
    return take(reader, ": ") &&
           take_order(reader, seat.index,
                      ARENA_PUSH(reader->arena, list->items, list->count));
}

static int shown_length(const char *line)
{
    enum { LONGEST_SHOWN = 200 };
    const size_t length = strcspn(line, "\n");
    return length < LONGEST_SHOWN ? (int)length : LONGEST_SHOWN;
}

static bool matches(const char *text, const char *proper, struct fault *fault)
{
    for (int32_t number = 1; *text || *proper; number++) {
        const size_t length = strcspn(text, "\n") + 1;
        if (*text == '\0' || strncmp(text, proper, length) != 0) {
            return FAIL(fault, "line %d of the orders, \"%.*s\", should read \"%.*s\"",
                        number, shown_length(text), text, shown_length(proper), proper);
        }
        text += length;
        proper += length;
    }
    return true;
}

static bool read_lines(struct arena *arena, struct arena *scratch,
                       const struct scenario *scenario, const char *text,
                       struct turn_orders *orders, struct fault *fault)
{
    struct reader reader = {
        .arena = arena, .scenario = scenario, .names = {.arena = scratch}, .at = text};
    *orders = (struct turn_orders){0};
    if (*text != '\0') {
        learn_names(&reader);
    }
    for (int32_t number = 1; *reader.at; number++) {
        const char *line = reader.at;
        if (!take_line(&reader, orders)) {
            return FAIL(fault, "line %d of the orders is not a canonical order: %.*s",
                        number, shown_length(line), line);
        }
    }
    return matches(text, canonical_write(scratch, scenario, orders), fault);
}

bool canonical_read(struct arena *arena, const struct scenario *scenario,
                    const char *text, struct turn_orders *orders, struct fault *fault)
{
    struct arena *const scratch = arena_new();
    const bool is_read = read_lines(arena, scratch, scenario, text, orders, fault);
    arena_free(scratch);
    return is_read;
}
