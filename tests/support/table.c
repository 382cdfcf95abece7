#include "tests/support/table.h"

#include <stdio.h>
#include <stdlib.h>

#include "daemon/config/library.h"
#include "parser/stored/canonical.h"
#include "parser/text/text.h"
#include "rules/model/scratch_dice.h"
#include "rules/engine/resolve.h"

struct script {
    const char *whole;
    const char *next[STREAM_COUNT];
    long repeats[STREAM_COUNT]; /* still owed of `value` */
    int32_t value[STREAM_COUNT];
    int32_t missing[STREAM_COUNT];
    struct scratch_dice scratch;
};

static struct script script_begin(const char *text, uint64_t seed)
{
    const char *bar = strchr(text, '|');
    return (struct script){
        .whole = text, .next = {text, bar == NULL ? "" : bar + 1}, .scratch = {seed}};
}

static char script_peek(struct script *script, enum stream stream)
{
    script->next[stream] += strspn(script->next[stream], " ,\n");
    return *script->next[stream];
}

static int32_t script_roll(void *context, enum stream stream, int32_t number,
                           int32_t sides)
{
    (void)number;
    struct script *script = context;
    const char first = script_peek(script, stream);
    char *end = NULL;
    if (script->repeats[stream] == 0 && first == '*') {
        const int32_t value = (int32_t)strtol(script->next[stream] + 1, &end, 10);
        return value == 0 ? scratch_below(&script->scratch, sides) + 1
                          : lesser(value, sides);
    }
    if (script->repeats[stream] == 0 && (first == '\0' || first == '|')) {
        /* Carrying on lets the failure show what the dice were wanted for. */
        script->missing[stream]++;
        return scratch_below(&script->scratch, sides) + 1;
    }
    if (script->repeats[stream] == 0) {
        const long read = strtol(script->next[stream], &end, 10);
        script->repeats[stream] = *end == 'x' ? read : 1;
        script->value[stream] =
            (int32_t)(*end == 'x' ? strtol(end + 1, &end, 10) : read);
        script->next[stream] = end;
    }
    assert_in_range(script->value[stream], 1, sides);
    script->repeats[stream]--;
    return script->value[stream];
}

static void table_accept(struct table *table, struct resolution resolution,
                         struct script *script)
{
    table->last = resolution;
    table->board = &table->last.game.board;
    if (resolution.fault != NULL) {
        table_print(table);
        fail_msg("the engine failed: %s", resolution.fault);
    }
    for (enum stream stream = STREAM_OPEN; stream < STREAM_COUNT; stream++) {
        const bool spare = script->repeats[stream] > 0 ||
                           strchr("*|", script_peek(script, stream)) == NULL;
        if (spare || script->missing[stream] > 0) {
            table_print(table);
            fail_msg("the script \"%s\" has too %s %s dice: %d were rolled",
                     script->whole, spare ? "many" : "few",
                     stream == STREAM_OPEN ? "open" : "secret",
                     resolution.rolls[stream].count);
        }
    }
}

static struct table *table_from(struct arena *arena, const struct sources *sources,
                                const char *dice)
{
    struct fault fault;
    struct table *table = ARENA_NEW(arena, struct table);
    table->arena = arena;
    table->scenario = scenario_read(arena, sources, &fault);
    if (table->scenario == NULL) {
        fail_msg("%s", fault.message);
    }
    struct script script = script_begin(dice, 0);
    table_accept(
        table,
        game_create(arena, table->scenario, &(struct dice){script_roll, &script}),
        &script);
    return table;
}

struct table *table_new_scripted(struct arena *arena, const char *scenario,
                                 const char *script)
{
    struct fault fault;
    struct sources sources = {0};
    if (!library_load_text(arena, (struct source){"test.ini", scenario}, &sources,
                           &fault)) {
        fail_msg("%s", fault.message);
    }
    return table_from(arena, &sources, script);
}

struct table *table_new(struct arena *arena, const char *scenario)
{
    return table_new_scripted(arena, scenario, "|*");
}

struct table *table_load(struct arena *arena, const char *name)
{
    struct fault fault;
    struct sources sources = {0};
    if (!library_load(arena, name, &sources, &fault)) {
        fail_msg("%s", fault.message);
    }
    return table_from(arena, &sources, "|*");
}

struct turn_orders table_orders(const struct table *table, const char *orders)
{
    const struct scenario *scenario = table->scenario;
    const int32_t seat = scenario->sides[greater(0, table->board->to_move)].first_seat;
    struct text text = text_new(table->arena);
    while (*orders != '\0') {
        const int length = (int)strcspn(orders, "\n");
        if (memchr(orders, ':', (size_t)length) == NULL) {
            text_addf(&text, "%s: ", scenario->seats[seat].name);
        }
        text_addf(&text, "%.*s\n", length, orders);
        orders += length + (orders[length] == '\n');
    }
    struct fault fault;
    struct turn_orders read = {0};
    if (!canonical_read(table->arena, scenario, text.data, &read, &fault)) {
        fail_msg("%s in:\n%s", fault.message, text.data);
    }
    return read;
}

void table_play_orders(struct table *table, const struct turn_orders *orders,
                       const char *script)
{
    struct script dice = script_begin(script, (uint64_t)table->board->turn + 1);
    table_accept(table,
                 game_resolve(table->arena, &table->last.game, orders,
                              &(struct dice){script_roll, &dice}),
                 &dice);
}

void table_play(struct table *table, const char *orders, const char *script)
{
    const struct turn_orders read = table_orders(table, orders);
    table_play_orders(table, &read, script);
}

const struct outlook *table_check(const struct table *table, const char *orders)
{
    const int32_t seat = table->scenario->sides[table->board->to_move].first_seat;
    const struct view view = view_for(table->arena, &table->last, seat);
    return orders_check(table->arena, &view, table_orders(table, orders).orders);
}

static const char *name_of(const struct table *table, struct ref ref)
{
    const char *name = board_name_of(table->arena, table->board, ref);
    return name == NULL ? "-" : name;
}

struct ref table_ref(const struct table *table, const char *name)
{
    const int32_t counts[] = {[REF_UNIT] = table->board->unit_count,
                              [REF_MARKER] = table->board->marker_count,
                              [REF_TERRAIN] = table->board->terrain_count};
    for (enum ref_kind kind = REF_UNIT; kind <= REF_TERRAIN; kind++) {
        for (int32_t i = 0; i < counts[kind]; i++) {
            if (string_equals(name, name_of(table, ref_to(kind, i)))) {
                return ref_to(kind, i);
            }
        }
    }
    fail_msg("nothing is called %s", name);
    abort();
}

int32_t table_index(const struct table *table, const char *name)
{
    return table_ref(table, name).index;
}

struct unit *table_unit(const struct table *table, const char *name)
{
    const struct ref unit = table_ref(table, name);
    assert_int_equal(unit.kind, REF_UNIT);
    return &table->board->units[unit.index];
}

int32_t table_stands(const struct table *table, const char *name)
{
    return unit_stands_left(table->board, table_index(table, name));
}

static bool event_matches(const struct table *table, const struct event *event,
                          enum event_kind kind, const char *unit)
{
    return event->kind == kind &&
           (unit == NULL || ref_equals(event->unit, table_ref(table, unit)));
}

int32_t table_count(const struct table *table, enum event_kind kind, const char *unit)
{
    int32_t count = 0;
    for (int32_t i = 0; i < table->last.events.count; i++) {
        count += event_matches(table, &table->last.events.items[i], kind, unit);
    }
    return count;
}

const struct event *table_nth_event(const struct table *table, enum event_kind kind,
                                    const char *unit, int32_t skipped)
{
    for (int32_t i = 0; i < table->last.events.count; i++) {
        const struct event *event = &table->last.events.items[i];
        if (event_matches(table, event, kind, unit) && skipped-- == 0) {
            return event;
        }
    }
    table_print(table);
    fail_msg("too few %s events for %s", event_name(kind),
             unit == NULL ? "anyone" : unit);
    abort();
}

const struct event *table_event(const struct table *table, enum event_kind kind,
                                const char *unit)
{
    return table_nth_event(table, kind, unit, 0);
}

static void field_print(const struct table *table, const struct event *event,
                        const struct event_field *field)
{
    const void *value = (const char *)event + field->offset;
    const struct point *place = value;
    printf(" %s=", field->name);
    switch (field->type) {
    case FIELD_REF:
        printf("%s", name_of(table, *(const struct ref *)value));
        break;
    case FIELD_PLACE:
        printf("%.2f,%.2f", (double)place->x / INCH, (double)place->y / INCH);
        break;
    case FIELD_PATH:
        printf("(%d)", ((const struct path *)value)->count);
        break;
    case FIELD_REASON:
        printf("%s", *(const enum reason *)value == REASON_NONE
                         ? "-"
                         : reason_name(*(const enum reason *)value));
        break;
    case FIELD_LENGTH:
        printf("%.2f", (double)*(const int32_t *)value / INCH);
        break;
    case FIELD_TEXT:
        printf("%s", *(const char *const *)value);
        break;
    case FIELD_STATUS:
    case FIELD_COUNT:
        printf("%d", *(const int32_t *)value);
        break;
    case FIELD_FLAG:
        printf("%s", *(const bool *)value ? "yes" : "no");
        break;
    }
}

void table_print(const struct table *table)
{
    for (int32_t i = 0; i < table->last.events.count; i++) {
        const struct event *event = &table->last.events.items[i];
        printf("  %s", event_name(event->kind));
        for (enum event_field_number field = 0; field < EVENT_FIELD_TOTAL; field++) {
            if (event_has(event->kind, field)) {
                field_print(table, event, event_field(field));
            }
        }
        for (int32_t n = 0; n < event->roll_count; n++) {
            const struct roll *roll =
                &table->last.rolls[STREAM_OPEN].items[event->first_roll + n];
            printf(" [%s %d]", purpose_name(roll->purpose), roll->value);
        }
        printf("\n");
    }
    (void)fflush(stdout);
}
