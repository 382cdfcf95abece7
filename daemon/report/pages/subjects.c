/* Everything that a page can give an order to, or name in one. */
#include <stdlib.h>
#include <string.h>

#include "daemon/report/pages/page.h"
#include "daemon/report/sections/report_draft.h"
#include "daemon/wording/roster.h"
#include "parser/stored/canonical.h"
#include "rules/model/unit.h"
#include "rules/movement/force_march.h"
#include "rules/movement/walk.h"
#include "rules/set_up/reserves.h"
#include "rules/turn/hidden.h"

const char *subject_id(struct arena *arena, struct ref ref)
{
    if (ref.kind == REF_OBJECTIVE || ref.kind == REF_TERRAIN) {
        return string_format(arena, "%c%d", ref.kind == REF_TERRAIN ? 't' : 'o',
                             ref.index);
    }
    return ref.kind == REF_NOTHING ? "side" : scene_tag(arena, ref);
}

bool subject_named(const struct board *board, const char *id, struct ref *ref)
{
    const struct {
        char letter;
        enum ref_kind kind;
        int32_t count;
    } kinds[] = {{'u', REF_UNIT, board->unit_count},
                 {'m', REF_MARKER, board->marker_count},
                 {'o', REF_OBJECTIVE, board->objective_count},
                 {'t', REF_TERRAIN, board->terrain_count}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (id[0] == kinds[i].letter) {
            char *end = NULL;
            const long index = strtol(id + 1, &end, 10);
            *ref = ref_to(kinds[i].kind, (int32_t)index);
            return end > id + 1 && *end == '\0' && index >= 0 && index < kinds[i].count;
        }
    }
    *ref = ref_to(REF_NOTHING, 0);
    return string_equals(id, "side");
}

void subject_add_place(const struct board *board, struct ref ref, json_t *subject)
{
    const int32_t index = ref.index;
    if (ref.kind == REF_TERRAIN) {
        const struct path outline = board->terrain[index].outline;
        member_set(subject, "at", place_json(board, shape_centre(outline)));
        member_set(subject, "outline", path_json(board, outline));
    } else if (ref.kind == REF_OBJECTIVE && board->objectives[index].placed) {
        member_set(subject, "at", place_json(board, board->objectives[index].at));
    } else if (ref.kind == REF_MARKER &&
               board->markers[index].state == MARKER_ON_TABLE) {
        member_set(subject, "at", place_json(board, board->markers[index].at));
    } else if (ref.kind == REF_UNIT &&
               board->units[index].presence == PRESENCE_LAST_SEEN) {
        member_set(subject, "at", place_json(board, board->units[index].at));
    } else if (ref.kind == REF_UNIT && unit_on_table(board, index)) {
        json_t *stands = json_array();
        FOR_EACH_STAND (stand, board, index) {
            json_array_append_new(stands, place_json(board, board->stands[stand].at));
        }
        member_set(subject, "at", place_json(board, board->units[index].at));
        member_set(subject, "stands", stands);
    }
}

struct listing {
    const struct wording *wording;
    const struct view *view;
    const struct board *board;
    const struct report_facts *facts;
    const struct offers *offers;
    json_t *subjects;
};

static json_t *verb_numbers(uint64_t verbs)
{
    json_t *numbers = json_array();
    for (uint32_t bit = 0; bit < MOST_PAD_VERBS; bit++) {
        if ((verbs >> bit & 1U) != 0) {
            json_array_append_new(numbers, json_integer(bit));
        }
    }
    return numbers;
}

/* `kind` is what verbs that take a target choose by. The list keeps the subject. */
static json_t *add_subject(const struct listing *listing, struct ref ref,
                           const char *kind, uint64_t verbs)
{
    struct arena *arena = listing->wording->arena;
    const bool is_side = ref.kind == REF_NOTHING;
    json_t *subject = json_pack(
        "{ss so so ss so}", "id", subject_id(arena, ref), "label",
        is_side ? words_json(arena, SAY(listing->wording, "pad.side"))
                : name_json(arena, listing->board, ref),
        "name",
        words_json(arena,
                   is_side ? "" : canonical_ref(arena, listing->board->scenario, ref)),
        "kind", kind, "verbs", verb_numbers(verbs));
    subject_add_place(listing->board, ref, subject);
    json_array_append_new(listing->subjects, subject);
    return subject;
}

static void add_words(const struct listing *listing, json_t *subject, const char *name,
                      const char *words)
{
    if (words != NULL) {
        member_set(subject, name, words_json(listing->wording->arena, words));
    }
}

static void add_journey(const struct listing *listing, json_t *subject,
                        const struct journey *journey)
{
    if (journey->places.count > 0) {
        member_set(subject, "journey", path_json(listing->board, journey->places));
    }
}

static void add_standing_orders(const struct listing *listing, json_t *subject,
                                int32_t unit)
{
    const struct report_draft draft = {listing->wording, listing->view, listing->board,
                                       listing->facts, NULL};
    add_words(
        listing, subject, "standing",
        say_standing_orders(&draft, &listing->view->game.secrets.units[unit].standing));
}

/* Those that it could come on by. */
static void add_roads(const struct listing *listing, json_t *subject, int32_t unit)
{
    json_t *roads = json_array();
    for (int32_t i = 0; i < listing->board->terrain_count; i++) {
        const struct ref road = ref_to(REF_TERRAIN, i);
        if (reserve_road_refusal(listing->board, unit, road).reason == REASON_NONE) {
            json_array_append_new(
                roads, json_string(subject_id(listing->wording->arena, road)));
        }
    }
    member_set(subject, "roads", roads);
}

static void add_reach(const struct listing *listing, json_t *subject, const char *name,
                      int32_t length)
{
    if (json_object_get(subject, "reach") == NULL) {
        member_set(subject, "reach", json_object());
    }
    if (length > 0) {
        member_set(json_object_get(subject, "reach"), name,
                   length_json(listing->board, length));
    }
}

static void add_reaches(const struct listing *listing, json_t *subject, int32_t unit)
{
    const struct board *board = listing->board;
    const struct numbers *numbers = board_numbers(board);
    const int32_t speed = walk_allowance(board, unit);
    add_reach(listing, subject, "move", speed);
    if ((listing->offers->units[unit] & verbs_for(ORDER_FORCE_MARCH)) != 0) {
        add_reach(listing, subject, "march", speed * numbers->force_march_multiple);
        add_reach(listing, subject, "road", speed * numbers->road_march_multiple);
    }
    if ((listing->offers->units[unit] & verbs_for(ORDER_RUN)) != 0 &&
        (listing->offers->units[unit] & verbs_for(ORDER_FORCE_MARCH)) == 0) {
        const struct verdict refusal = force_march_refusal(board, unit);
        add_words(listing, subject, "noMarch",
                  say_reason(listing->wording, board, &refusal));
    }
    add_reach(listing, subject, "fire", unit_range(board, unit));
    add_reach(listing, subject, "assault", attack_reach(board, unit));
}

/* NULL if it has none. */
static const char *say_status(const struct listing *listing,
                              const struct roster_entry *entry)
{
    const struct wording *wording = listing->wording;
    const struct unit *unit = &listing->board->units[entry->unit];
    struct ref within = ref_to(REF_MARKER, entry->marker);
    if (entry->marker == NONE) {
        within = unit->transport != NONE ? unit_ref(unit->transport)
                                         : ref_to(REF_TERRAIN, unit->garrison);
    }
    const char *status = NULL;
    for (int32_t i = 0; i < entry->status_count; i++) {
        status = words_joined(
            wording, status, ", ",
            SAY(wording, key_of(wording, "status", entry->status[i]), "in",
                within.index == NONE ? "" : say_name(wording, listing->board, within)));
    }
    return status;
}

/* "4 × rifles and 1 × machine-gun; veteran, pinned" */
static const char *describe(const struct listing *listing,
                            const struct roster_entry *entry)
{
    const struct wording *wording = listing->wording;
    const struct board *board = listing->board;
    const struct unit *unit = &board->units[entry->unit];
    const struct report_draft draft = {.wording = wording, .board = board};
    const char *skill =
        unit->profile->is_guessed
            ? NULL
            : say_word(wording, "skill", skill_words[unit->profile->skill]);
    return words_joined(wording, draft_stands(&draft, entry->unit), "; ",
                        words_joined(wording, skill, ", ", say_status(listing, entry)));
}

static const char *unit_kind(const struct listing *listing, int32_t index)
{
    const struct unit *unit = &listing->board->units[index];
    if (unit->side != listing->view->side) {
        return unit->presence == PRESENCE_LAST_SEEN ? "mark" : "enemy";
    }
    if (unit->presence == PRESENCE_UNPLACED || unit->presence == PRESENCE_RESERVE) {
        return "reserves";
    }
    return unit_is_carrier(listing->board, index) ? "transport" : "friend";
}

static void add_unit(const struct listing *listing, const struct roster_entry *entry)
{
    struct arena *arena = listing->wording->arena;
    const struct board *board = listing->board;
    const struct unit *unit = &board->units[entry->unit];
    const uint64_t verbs = listing->offers->units[entry->unit];
    const bool is_shown =
        unit_on_table(board, entry->unit) || unit->presence == PRESENCE_LAST_SEEN;
    if (entry->marker != NONE || (verbs == 0 && !is_shown)) {
        return;
    }
    json_t *subject = add_subject(listing, unit_ref(entry->unit),
                                  unit_kind(listing, entry->unit), verbs);
    member_set(subject, "about", words_json(arena, describe(listing, entry)));
    if (verbs != 0 && unit->presence != PRESENCE_UNPLACED) {
        add_words(listing, subject, "status", say_status(listing, entry));
    }
    if (unit->presence == PRESENCE_MOUNTED) {
        member_set(subject, "at", place_json(board, entry->at));
        member_set(subject, "stands", json_array());
    }
    if (unit->presence != PRESENCE_DESTROYED) {
        add_reaches(listing, subject, entry->unit);
    }
    if (board->phase == PHASE_SET_UP && (verbs & verbs_for(ORDER_RESERVE)) != 0) {
        add_roads(listing, subject, entry->unit);
    }
    add_journey(listing, subject,
                &listing->view->game.secrets.units[entry->unit].journey);
    add_standing_orders(listing, subject, entry->unit);
    if (unit->garrison != NONE) {
        member_set(
            subject, "building",
            words_json(arena, canonical_ref(arena, board->scenario,
                                            ref_to(REF_TERRAIN, unit->garrison))));
    }
}

/* A hidden unit is given its orders through its marker. */
static void add_marker(const struct listing *listing, int32_t index,
                       const struct roster_entry *hidden)
{
    const struct wording *wording = listing->wording;
    const struct board *board = listing->board;
    const struct marker *marker = &board->markers[index];
    const bool is_own = marker->side == listing->view->side;
    uint64_t verbs = listing->offers->markers[index];
    if (marker->state != MARKER_ON_TABLE && verbs == 0) {
        return;
    }
    verbs |= hidden != NULL ? listing->offers->units[hidden->unit] : 0;
    const struct ref ref = ref_to(REF_MARKER, index);
    json_t *subject = add_subject(listing, ref, is_own ? "friend" : "enemy", verbs);
    const char *about = SAY(wording, is_own ? "pad.dummy" : "pad.marker");
    if (hidden != NULL) {
        about = describe(listing, hidden);
        add_words(
            listing, subject, "alias",
            canonical_ref(wording->arena, board->scenario, unit_ref(hidden->unit)));
        add_standing_orders(listing, subject, hidden->unit);
        add_reach(listing, subject, "fire", unit_range(board, hidden->unit));
        add_reach(listing, subject, "assault", attack_reach(board, hidden->unit));
        member_set(
            subject, "label",
            words_json(wording->arena, SAY(wording, "picture.hiding", "marker",
                                           say_name(wording, board, ref), "unit",
                                           board->units[hidden->unit].profile->name)));
    }
    member_set(subject, "about", words_json(wording->arena, about));
    add_reach(listing, subject, "move", marker_longest_move(board));
    add_journey(listing, subject, &listing->view->game.secrets.markers[index].journey);
}

static void add_pieces(const struct listing *listing)
{
    struct arena *arena = listing->wording->arena;
    const struct roster roster = roster_of(arena, listing->view);
    const struct roster_entry **hidden =
        ARENA_ARRAY(arena, const struct roster_entry *, listing->board->marker_count);
    for (int32_t i = 0; i < roster.count; i++) {
        add_unit(listing, &roster.entries[i]);
        if (roster.entries[i].marker != NONE) {
            hidden[roster.entries[i].marker] = &roster.entries[i];
        }
    }
    for (int32_t i = 0; i < listing->board->marker_count; i++) {
        add_marker(listing, i, hidden[i]);
    }
}

static void add_places(const struct listing *listing)
{
    const struct board *board = listing->board;
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (listing->offers->objectives[i] != 0) {
            add_subject(listing, ref_to(REF_OBJECTIVE, i), "objective",
                        listing->offers->objectives[i]);
        }
    }
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        if (piece->name != NULL &&
            (listing->offers->terrain[i] != 0 || piece->kind == TERRAIN_BUILDING ||
             piece->kind == TERRAIN_ROAD)) {
            add_subject(listing, ref_to(REF_TERRAIN, i),
                        terrain_kind_words[piece->kind], listing->offers->terrain[i]);
        }
    }
}

json_t *subjects_json(const struct wording *wording, const struct view *view,
                      const struct report_facts *facts, const struct offers *offers)
{
    const struct listing listing = {wording, view,   &view->game.board,
                                    facts,   offers, json_array()};
    if (offers->side != 0) {
        add_subject(&listing, ref_to(REF_NOTHING, 0), "side", offers->side);
    }
    add_pieces(&listing);
    add_places(&listing);
    return listing.subjects;
}
