#include "parser/stored/ledger.h"

#include <string.h>

#include <jansson.h>

#include "rules/base/limits.h"

enum { HASH_DIGITS = 64 };

/* After the first fault every reader gives an empty value, so none need check. */
struct reader {
    struct arena *arena;
    struct fault *fault;
    bool failed;
    int32_t turn; /* the entry being read, or NONE */
};

const char *hope_name(enum hope hope)
{
    static const char *const names[] = {[HOPE_AT_LEAST] = "at-least",
                                        [HOPE_AT_MOST] = "at-most",
                                        [HOPE_HIGH] = "high",
                                        [HOPE_LOW] = "low"};
    return names[hope];
}

static void expect(struct reader *reader, bool holds, const char *name,
                   const char *what)
{
    if (holds || reader->failed) {
        return;
    }
    reader->failed = true;
    fault_set(reader->fault, "\"%s\" must be %s", name, what);
    if (reader->turn != NONE) {
        fault_set(reader->fault, "in turn %d, %s", reader->turn,
                  reader->fault->message);
    }
}

static bool has(const json_t *object, const char *name)
{
    const json_t *const value = json_object_get(object, name);
    return value != NULL && !json_is_null(value);
}

static const char *as_string(struct reader *reader, const json_t *value,
                             const char *name)
{
    expect(reader, json_is_string(value), name, "text");
    return reader->failed ? "" : arena_string(reader->arena, json_string_value(value));
}

static const char *string_at(struct reader *reader, const json_t *object,
                             const char *name)
{
    return as_string(reader, json_object_get(object, name), name);
}

static const char *optional_string_at(struct reader *reader, const json_t *object,
                                      const char *name)
{
    return has(object, name) ? string_at(reader, object, name) : NULL;
}

static const char *hash_at(struct reader *reader, const json_t *object,
                           const char *name)
{
    const char *const hash = string_at(reader, object, name);
    expect(reader,
           strlen(hash) == HASH_DIGITS &&
               strspn(hash, "0123456789abcdef") == HASH_DIGITS,
           name, "64 lower-case hex digits");
    return hash;
}

static int32_t number_at(struct reader *reader, const json_t *object, const char *name)
{
    const json_t *const value = json_object_get(object, name);
    const json_int_t number = json_integer_value(value);
    expect(reader, json_is_integer(value) && number > INT32_MIN && number < INT32_MAX,
           name, "a whole number");
    return reader->failed ? 0 : (int32_t)number;
}

static const json_t *list_at(struct reader *reader, const json_t *object,
                             const char *name, size_t most)
{
    const json_t *const list = json_object_get(object, name);
    expect(reader, json_is_array(list), name, "a list");
    if (json_array_size(list) > most) {
        expect(reader, false, name,
               string_format(reader->arena, "a list of at most %zu", most));
    }
    return reader->failed ? NULL : list;
}

static enum hope hope_at(struct reader *reader, const json_t *roll)
{
    const char *const name = optional_string_at(reader, roll, "hope");
    for (enum hope hope = HOPE_AT_LEAST; name != NULL && hope <= HOPE_LOW; hope++) {
        if (string_equals(name, hope_name(hope))) {
            return hope;
        }
    }
    expect(reader, name == NULL, "hope", "at-least, at-most, high or low");
    return HOPE_NOTHING;
}

static struct ledger_rolls rolls_at(struct reader *reader, const json_t *turn,
                                    const char *name)
{
    const json_t *const list = list_at(reader, turn, name, LIMIT_TURN_ROLLS);
    struct ledger_rolls rolls = {
        .items = ARENA_ARRAY(reader->arena, struct ledger_roll, json_array_size(list))};
    for (size_t i = 0; i < json_array_size(list) && !reader->failed; i++) {
        const json_t *const entry = json_array_get(list, i);
        struct ledger_roll *const roll = &rolls.items[rolls.count++];
        roll->number = number_at(reader, entry, "n");
        roll->sides = number_at(reader, entry, "sides");
        roll->value = number_at(reader, entry, "value");
        roll->purpose = string_at(reader, entry, "for");
        roll->unit = optional_string_at(reader, entry, "unit");
        roll->side = optional_string_at(reader, entry, "side");
        roll->hope = hope_at(reader, entry);
        roll->need = has(entry, "need") ? number_at(reader, entry, "need") : 0;
        expect(reader, roll->sides > 0, "sides", "1 or more");
        expect(reader, roll->need > -LIMIT_TURN_ROLLS, "need",
               "a number that a die could need");
    }
    return rolls;
}

static void read_turns(struct reader *reader, const json_t *root, struct ledger *ledger)
{
    const json_t *const list = list_at(reader, root, "turns", LIMIT_TURNS + 1);
    expect(reader, json_array_size(list) > 0, "turns",
           "a list that begins with turn 0");
    for (size_t i = 0; i < json_array_size(list) && !reader->failed; i++) {
        const json_t *const entry = json_array_get(list, i);
        reader->turn = ledger->turn_count;
        struct ledger_turn *const turn =
            ARENA_PUSH(reader->arena, ledger->turns, ledger->turn_count);
        turn->number = number_at(reader, entry, "turn");
        turn->kind = optional_string_at(reader, entry, "kind");
        expect(reader,
               turn->kind == NULL || string_equals(turn->kind, "take-back") ||
                   string_equals(turn->kind, "ruling"),
               "kind", "take-back or ruling");
        turn->key = hash_at(reader, entry, "key");
        turn->seal = hash_at(reader, entry, "seal");
        turn->salt = string_at(reader, entry, "salt");
        turn->stamp = hash_at(reader, entry, "stamp");
        turn->rolls[STREAM_OPEN] = rolls_at(reader, entry, "rolls");
        if (ledger->seed != NULL) {
            turn->orders = string_at(reader, entry, "orders");
            turn->rolls[STREAM_SECRET] = rolls_at(reader, entry, "secret_rolls");
        } else {
            expect(reader, !has(entry, "orders"), "orders", "given only with the seed");
        }
    }
    reader->turn = NONE;
}

static void read_players(struct reader *reader, const json_t *root,
                         struct ledger *ledger)
{
    const json_t *const sides = list_at(reader, root, "sides", SIDE_COUNT);
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        ledger->sides[side] = as_string(reader, json_array_get(sides, side), "sides");
    }
    const json_t *const seats = list_at(reader, root, "seats", LIMIT_SEATS);
    for (size_t i = 0; i < json_array_size(seats); i++) {
        *ARENA_PUSH(reader->arena, ledger->seats, ledger->seat_count) =
            as_string(reader, json_array_get(seats, i), "seats");
    }
}

static void read_acts(struct reader *reader, const json_t *root, struct ledger *ledger)
{
    const json_t *const list = list_at(reader, root, "host_acts", INT32_MAX);
    for (size_t i = 0; i < json_array_size(list) && !reader->failed; i++) {
        const json_t *const entry = json_array_get(list, i);
        struct host_act *const act =
            ARENA_PUSH(reader->arena, ledger->acts, ledger->act_count);
        act->turn = number_at(reader, entry, "turn");
        act->what = string_at(reader, entry, "what");
        act->seat = optional_string_at(reader, entry, "seat");
    }
}

static void read_sources(struct reader *reader, const json_t *root,
                         struct sources *sources)
{
    sources->scenario =
        (struct source){"scenario", string_at(reader, root, "scenario")};
    sources->rulebook =
        (struct source){"rulebook", string_at(reader, root, "rulebook")};
    sources->campaign = optional_string_at(reader, root, "campaign");
    const json_t *const list = list_at(reader, root, "armies", LIMIT_SEATS);
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *const entry = json_array_get(list, i);
        struct army *const army =
            ARENA_PUSH(reader->arena, sources->armies, sources->army_count);
        army->seat = string_at(reader, entry, "seat");
        army->list = (struct source){"army list", string_at(reader, entry, "list")};
    }
}

static void read_result(struct reader *reader, const json_t *root,
                        struct ledger *ledger)
{
    const json_t *const result = json_object_get(root, "result");
    expect(reader, json_is_object(result), "result", "an object");
    expect(reader, json_object_size(result) == 3, "result",
           "just winner, ending and score");
    ledger->result.winner = optional_string_at(reader, result, "winner");
    ledger->result.ending = string_at(reader, result, "ending");
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        ledger->result.score[side] =
            number_at(reader, json_object_get(result, "score"), ledger->sides[side]);
    }
}

static void read_root(struct reader *reader, const json_t *root, struct ledger *ledger)
{
    const int32_t format = number_at(reader, root, "format");
    expect(reader, format == LEDGER_FORMAT || format == LEDGER_FORMAT_CLUB, "format",
           "1 or 2; a later format needs a later fieldpost");
    ledger->game = string_at(reader, root, "game");
    ledger->sources.revision = number_at(reader, root, "revision");
    expect(reader, revision_is_known(ledger->sources.revision), "revision",
           string_format(reader->arena,
                         "from %d to %d; a later revision needs a later fieldpost",
                         REVISION_FIRST, REVISION_CURRENT));
    ledger->commitment = hash_at(reader, root, "commitment");
    ledger->signing_key =
        has(root, "signing_key") ? hash_at(reader, root, "signing_key") : NULL;
    const json_t *const seed_chosen = json_object_get(root, "seed_chosen");
    expect(reader, json_is_boolean(seed_chosen), "seed_chosen", "true or false");
    ledger->seed_chosen = json_is_true(seed_chosen);
    ledger->host_plays = optional_string_at(reader, root, "host_plays");
    read_players(reader, root, ledger);
    read_acts(reader, root, ledger);
    if (has(root, "seed")) {
        ledger->seed = hash_at(reader, root, "seed");
        read_sources(reader, root, &ledger->sources);
        read_result(reader, root, ledger);
    } else {
        expect(reader, !has(root, "result"), "result", "given only with the seed");
    }
    read_turns(reader, root, ledger);
}

bool ledger_read(struct arena *arena, struct bytes json, struct ledger *ledger,
                 struct fault *fault)
{
    json_error_t error;
    json_t *const root =
        json_loadb(json.data, json.length, JSON_REJECT_DUPLICATES, &error);
    if (root == NULL) {
        return FAIL(fault, "line %d is not JSON: %s", error.line, error.text);
    }
    *ledger = (struct ledger){0};
    struct reader reader = {.arena = arena, .fault = fault, .turn = NONE};
    read_root(&reader, root, ledger);
    json_decref(root);
    return !reader.failed;
}
