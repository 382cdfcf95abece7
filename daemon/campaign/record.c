#include "daemon/campaign/record.h"

#include <jansson.h>
#include <stdlib.h>

enum { RECORD_FORMAT = 1 };

static const char BERTH_SIGNS[] = {
    [BERTH_EMPTY] = '-', [BERTH_FILLED] = 'o', [BERTH_BOUGHT] = '+', '\0'};

/* Most scenarios share a rulebook, which is written once. */
static int rulebook_number(json_t *rulebooks, const char *text)
{
    size_t i = 0;
    while (i < json_array_size(rulebooks) &&
           !string_equals(json_string_value(json_array_get(rulebooks, i)), text)) {
        i++;
    }
    if (i == json_array_size(rulebooks)) {
        json_array_append_new(rulebooks, json_string(text));
    }
    return (int)i;
}

/* The files' names are left out, since they are paths on the host's machine. */
static json_t *terms_json(const struct campaign_terms *terms)
{
    json_t *const places = json_array();
    json_t *const armies = json_object();
    json_t *const scenarios = json_array();
    json_t *const rulebooks = json_array();
    for (int32_t i = 0; i < terms->place_count; i++) {
        json_array_append_new(places, json_string(terms->places[i]));
    }
    for (int32_t i = 0; i < terms->army_count; i++) {
        json_object_set_new(armies, terms->armies[i].seat,
                            json_string(terms->armies[i].list.text));
    }
    for (int32_t i = 0; i < terms->scenario_count; i++) {
        const struct campaign_scenario *const it = &terms->scenarios[i];
        json_array_append_new(scenarios,
                              json_pack("{ss ss si}", "name", it->name, "text",
                                        it->scenario.text, "rulebook",
                                        rulebook_number(rulebooks, it->rulebook.text)));
    }
    return json_pack("{si so so ss so so}", "revision", terms->revision, "places",
                     places, "armies", armies, "file", terms->file.text, "scenarios",
                     scenarios, "rulebooks", rulebooks);
}

static json_t *list_json(struct arena *arena, const struct carried_list *list)
{
    json_t *const units = json_array();
    for (int32_t i = 0; i < list->unit_count; i++) {
        const struct carried_unit *const unit = &list->units[i];
        struct text signs = text_new(arena);
        for (int32_t stand = 0; stand < unit->listed->stand_count; stand++) {
            text_add_char(&signs, BERTH_SIGNS[unit->berths[stand]]);
        }
        json_array_append_new(units,
                              json_pack("{ss si ss}", "name", unit->name, "experience",
                                        unit->experience, "stands", signs.data));
    }
    return json_pack("{ss si si so}", "place", list->place, "points", list->points,
                     "experience", list->experience, "units", units);
}

const char *record_write(struct arena *arena, const struct campaign_record *record)
{
    const struct campaign_state *const state = record->state;
    json_t *const winners = json_array();
    json_t *const lists = json_array();
    for (int32_t i = 0; i < state->result_count; i++) {
        const int32_t winner = state->results[i].winner;
        json_array_append_new(
            winners,
            json_pack("s?",
                      winner == NONE ? NULL : state->campaign->sides[winner].name));
    }
    for (int32_t i = 0; i < state->list_count; i++) {
        json_array_append_new(lists, list_json(arena, &state->lists[i]));
    }
    json_t *const root =
        json_pack("{si ss ss so so so}", "format", RECORD_FORMAT, "name", record->name,
                  "follows", record->follows, "winners", winners, "lists", lists,
                  "terms", terms_json(&record->terms));
    char *const written = allocated(json_dumps(root, JSON_COMPACT));
    const char *const copy = arena_string(arena, written);
    free(written);
    json_decref(root);
    return copy;
}

/* "" for what is no string, which then fails to read as whatever it should be. */
static const char *text_of(struct arena *arena, const json_t *value)
{
    return json_is_string(value) ? arena_string(arena, json_string_value(value)) : "";
}

static bool read_terms(struct arena *arena, json_t *json, struct campaign_terms *terms)
{
    const json_t *const places = json_object_get(json, "places");
    const json_t *const scenarios = json_object_get(json, "scenarios");
    const json_t *const rulebooks = json_object_get(json, "rulebooks");
    *terms = (struct campaign_terms){
        .file = {"the campaign's file", text_of(arena, json_object_get(json, "file"))}};
    if (json_unpack(json, "{si}", "revision", &terms->revision) != 0 ||
        strlen(terms->file.text) > LIMIT_SOURCE_BYTES ||
        json_array_size(places) > LIMIT_SEATS ||
        json_array_size(scenarios) > (size_t)LIMIT_BATTLES * LIMIT_BATTLE_SCENARIOS) {
        return false;
    }
    for (size_t i = 0; i < json_array_size(places); i++) {
        const char *const place = text_of(arena, json_array_get(places, i));
        const json_t *const own =
            json_object_get(json_object_get(json, "armies"), place);
        *ARENA_PUSH(arena, terms->places, terms->place_count) = place;
        if (own != NULL) {
            *ARENA_PUSH(arena, terms->armies, terms->army_count) =
                (struct army){place, {"army list", text_of(arena, own)}};
        }
    }
    for (size_t i = 0; i < json_array_size(scenarios); i++) {
        const json_t *const it = json_array_get(scenarios, i);
        const char *const name = text_of(arena, json_object_get(it, "name"));
        const size_t book = (size_t)json_integer_value(json_object_get(it, "rulebook"));
        *ARENA_PUSH(arena, terms->scenarios, terms->scenario_count) =
            (struct campaign_scenario){
                name,
                {name, text_of(arena, json_object_get(it, "text"))},
                {"rulebook", text_of(arena, json_array_get(rulebooks, book))}};
    }
    return true;
}

static bool read_winners(struct arena *arena, const json_t *winners,
                         struct campaign_state *state)
{
    for (size_t i = 0; i < json_array_size(winners); i++) {
        const struct battle_result result = {
            campaign_next_battle(state),
            campaign_find_side(arena, state->campaign,
                               text_of(arena, json_array_get(winners, i)))};
        if (result.battle == NONE) {
            return false;
        }
        *ARENA_PUSH(arena, state->results, state->result_count) = result;
    }
    return json_is_array(winners);
}

static bool read_unit(json_t *json, struct carried_unit *unit)
{
    const char *signs = NULL;
    if (json_unpack(json, "{si ss}", "experience", &unit->experience, "stands",
                    &signs) != 0 ||
        strlen(signs) != (size_t)unit->listed->stand_count ||
        signs[strspn(signs, BERTH_SIGNS)] != '\0') {
        return false;
    }
    for (int32_t i = 0; i < unit->listed->stand_count; i++) {
        unit->berths[i] = (enum berth)(strchr(BERTH_SIGNS, signs[i]) - BERTH_SIGNS);
    }
    return true;
}

static bool read_list(json_t *json, struct carried_list *list)
{
    json_t *units = NULL;
    bool read = json_unpack(json, "{si si so}", "points", &list->points, "experience",
                            &list->experience, "units", &units) == 0;
    for (int32_t i = 0; read && i < list->unit_count; i++) {
        read = read_unit(json_array_get(units, (size_t)i), &list->units[i]);
    }
    return read;
}

static bool read_root(struct arena *arena, json_t *root, struct campaign_record *record,
                      struct fault *fault)
{
    if (json_integer_value(json_object_get(root, "format")) != RECORD_FORMAT) {
        return FAIL(fault,
                    "it is not of format %d; a later one needs a later fieldpost",
                    RECORD_FORMAT);
    }
    record->name = text_of(arena, json_object_get(root, "name"));
    record->follows = text_of(arena, json_object_get(root, "follows"));
    if (!read_terms(arena, json_object_get(root, "terms"), &record->terms)) {
        return FAIL(fault, "its terms are malformed");
    }
    struct fault_list *const faults = fault_list_new(arena);
    record->state = campaign_begin(arena, &record->terms, faults);
    if (record->state == NULL) {
        return FAIL(fault, "%s", faults->items[0].message);
    }
    bool read = read_winners(arena, json_object_get(root, "winners"), record->state);
    for (int32_t i = 0; read && i < record->state->list_count; i++) {
        read = read_list(json_array_get(json_object_get(root, "lists"), (size_t)i),
                         &record->state->lists[i]);
    }
    return read || FAIL(fault, "its winners or its lists do not fit its terms");
}

bool record_read(struct arena *arena, const char *json, struct campaign_record *record,
                 struct fault *fault)
{
    json_t *const root = json_loads(json, JSON_REJECT_DUPLICATES, NULL);
    const bool read = root != NULL ? read_root(arena, root, record, fault)
                                   : FAIL(fault, "it is not JSON");
    json_decref(root);
    return read ||
           FAIL(fault, "the campaign's record cannot be read: %s", fault->message);
}

struct sources record_sources(struct arena *arena, const struct campaign_record *record)
{
    struct sources sources = campaign_sources(arena, &record->terms, record->state,
                                              campaign_next_battle(record->state));
    sources.campaign = record_write(arena, record);
    return sources;
}

const struct list_fortune *record_carry_over(struct arena *arena,
                                             struct campaign_record *record,
                                             const struct match *match)
{
    struct resolution *const turns =
        ARENA_ARRAY(arena, struct resolution, match->turn_count);
    for (int32_t i = 0; i < match->turn_count; i++) {
        const struct ruling *const ruling = match->turns[i].ruling;
        turns[i] = match->turns[i].resolution;
        for (int32_t undone = ruling != NULL ? ruling->taken_back : 0;
             undone > 0 && undone < i; undone++) {
            turns[undone].events.count = 0;
        }
    }
    const struct turn_hashes hashes = {
        .key = digest_keyed(&match->terms.seed, string_bytes("returns")),
        .stamp = match_latest(match)->hashes.stamp};
    struct roller roller = roller_open(&hashes, NULL);
    const struct dice dice = roller_as_dice(&roller);
    const struct list_fortune *const fortunes =
        carry_over(arena, record->state, turns, match->turn_count, &dice);
    roller_close(&roller);
    record->follows = arena_string(arena, hashes.stamp.hex);
    return fortunes;
}
