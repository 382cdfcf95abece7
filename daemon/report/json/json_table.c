/* What stands on the table, as JSON. */
#include "daemon/report/json/json.h"
#include "daemon/wording/roster.h"
#include "rules/advice/targets.h"
#include "rules/model/unit.h"
#include "rules/engine/zones.h"

static json_t *place_or_null(const struct board *board, bool is_placed, struct point at)
{
    return is_placed ? place_json(board, at) : json_null();
}

static json_t *stands_json(struct arena *arena, const struct board *board, int32_t unit)
{
    json_t *stands = json_array();
    FOR_EACH_STAND (index, board, unit) {
        const struct stand *stand = &board->stands[index];
        json_t *object = json_object();
        member_set(object, "type",
                   words_json(arena, stand_type_of(board, stand)->name));
        member_set(object, "at",
                   place_or_null(board, unit_on_table(board, unit), stand->at));
        member_set(object, "men", json_integer(stand->men));
        json_array_append_new(stands, object);
    }
    return stands;
}

static void add_profile(const struct unit_profile *profile, json_t *object)
{
    member_set(object, "skill", json_string(skill_words[profile->skill]));
    member_set(object, "motivation",
               json_string(motivation_words[profile->motivation]));
    member_set(object, "rep", json_integer(profile->rep));
    member_set(object, "role", json_string(role_words[profile->role]));
    member_set(object, "arrives",
               profile->arrives > 0 ? json_integer(profile->arrives) : json_null());
    member_set(object, "entry",
               profile->entry != COMPASS_NONE
                   ? json_string(compass_name(profile->entry))
                   : json_null());
}

static json_t *ref_or_null(struct arena *arena, const struct board *board,
                           enum ref_kind kind, int32_t index)
{
    return index == NONE ? json_null() : name_json(arena, board, ref_to(kind, index));
}

static json_t *unit_json(struct arena *arena, const struct board *board,
                         const struct roster_entry *entry)
{
    const struct unit *unit = &board->units[entry->unit];
    json_t *status = json_array();
    for (int32_t i = 0; i < entry->status_count; i++) {
        json_array_append_new(status, json_string(entry->status[i]));
    }
    json_t *object = json_object();
    member_set(object, "name", words_json(arena, unit->profile->name));
    member_set(object, "side", side_json(arena, board, unit->side));
    member_set(object, "seat", seat_json(arena, board, unit->profile->seat));
    member_set(object, "at", place_or_null(board, entry->has_place, entry->at));
    member_set(object, "stands", json_integer(unit_stands_left(board, entry->unit)));
    member_set(object, "full_stands", json_integer(unit->stand_count));
    member_set(object, "men", json_integer(unit_men_left(board, entry->unit)));
    member_set(object, "status", status);
    member_set(object, "formation", json_string(formation_words[unit->formation]));
    add_profile(unit->profile, object);
    member_set(object, "move", length_json(board, unit_speed(board, entry->unit)));
    member_set(object, "range", length_json(board, unit_range(board, entry->unit)));
    member_set(object, "garrison",
               ref_or_null(arena, board, REF_TERRAIN, unit->garrison));
    member_set(object, "transport",
               ref_or_null(arena, board, REF_UNIT, unit->transport));
    member_set(object, "marker", ref_or_null(arena, board, REF_MARKER, entry->marker));
    member_set(object, "leader",
               ref_or_null(arena, board, REF_UNIT,
                           unit_on_table(board, entry->unit)
                               ? unit_leader(board, entry->unit)
                               : NONE));
    member_set(object, "treasures", json_integer(unit->mission.treasures));
    member_set(object, "stand_list", stands_json(arena, board, entry->unit));
    return object;
}

/* Adds the way that it faces, and for its owner the standing orders for its fire. */
static void add_weapons(const struct view *view, int32_t index, json_t *object)
{
    const struct board *board = &view->game.board;
    const struct unit *unit = &board->units[index];
    const struct standing_orders *standing = &view->game.secrets.units[index].standing;
    member_set(object, "facing",
               unit_on_table(board, index)
                   ? json_string(compass_name(compass_nearest(unit->heading)))
                   : json_null());
    member_set(object, "bearing",
               unit_on_table(board, index) ? json_integer(bearing_of(unit->heading))
                                           : json_null());
    if (!view_knows_side(view, unit->side)) {
        return;
    }
    const char *prefers = NULL;
    for (uint32_t class = 0; stand_class_words[class] != NULL; class ++) {
        prefers =
            (standing->prefers >> class & 1U) != 0 ? stand_class_words[class] : prefers;
    }
    member_set(object, "overwatch", json_boolean(standing->overwatch));
    member_set(object, "prefers", prefers == NULL ? json_null() : json_string(prefers));
}

/* A contact has a unit's members, but null for all that cannot be seen. */
static void add_sighting(const struct view *view, int32_t index, json_t *object)
{
    static const char *const unknown[] = {"seat",  "full_stands", "formation",
                                          "skill", "motivation",  "rep",
                                          "role",  "treasures"};
    const struct unit_profile *profile = view->game.board.units[index].profile;
    member_set(object, "contact",
               profile->contact > 0 ? json_integer(profile->contact) : json_null());
    member_set(object, "seen",
               profile->is_guessed ? json_integer(profile->seen) : json_null());
    for (size_t i = 0; profile->is_guessed && i < COUNT_OF(unknown); i++) {
        json_object_set_new(object, unknown[i], json_null());
    }
    if (view_knows_side(view, view->game.board.units[index].side)) {
        member_set(object, "on_contact",
                   json_string(view->game.secrets.units[index].standing.presses_on
                                   ? "press-on"
                                   : "halt"));
    }
}

static void add_targets(struct arena *arena, const struct board *board,
                        const struct target_list *list, json_t *unit)
{
    json_t *targets = json_array();
    for (int32_t i = 0; i < list->count; i++) {
        const struct target *target = &list->items[i];
        json_t *object = json_object();
        member_set(object, "name", name_json(arena, board, target->enemy));
        member_set(object, "range", length_json(board, target->range));
        member_set(object, "needs",
                   target->needs > 0 ? json_integer(target->needs) : json_null());
        member_set(object, "harms",
                   json_boolean(target->needs > 0 && !target->is_too_tough));
        member_set(object, "assault", json_boolean(target->can_assault));
        json_array_append_new(targets, object);
    }
    member_set(unit, "targets", targets);
    member_set(unit, "targets_partial", json_boolean(list->is_partial));
}

static json_t *units_json(struct arena *arena, const struct view *view, uint32_t seats)
{
    const struct board *board = &view->game.board;
    const struct target_list *targets = targets_of_seats(arena, view, seats);
    const struct roster roster = roster_of(arena, view);
    json_t *units = json_array();
    for (int32_t i = 0; i < roster.count; i++) {
        const int32_t unit = roster.entries[i].unit;
        json_t *object = unit_json(arena, board, &roster.entries[i]);
        add_weapons(view, unit, object);
        if (board->scenario->double_blind) {
            add_sighting(view, unit, object);
        }
        if ((seats >> (uint32_t)board->units[unit].profile->seat & 1U) != 0) {
            add_targets(arena, board, &targets[unit], object);
        }
        json_array_append_new(units, object);
    }
    return units;
}

static json_t *markers_json(struct arena *arena, const struct view *view)
{
    const struct board *board = &view->game.board;
    json_t *markers = json_array();
    for (int32_t i = 0; i < board->marker_count; i++) {
        const struct marker *marker = &board->markers[i];
        if (marker->state == MARKER_GONE) {
            continue;
        }
        json_t *object = json_object();
        member_set(object, "name", name_json(arena, board, ref_to(REF_MARKER, i)));
        member_set(object, "side", side_json(arena, board, marker->side));
        member_set(object, "at",
                   place_or_null(board, marker->state == MARKER_ON_TABLE, marker->at));
        if (view_knows_side(view, marker->side)) {
            member_set(object, "unit",
                       name_json(arena, board, view->game.secrets.markers[i].unit));
        }
        json_array_append_new(markers, object);
    }
    return markers;
}

static json_t *objectives_json(struct arena *arena, const struct board *board)
{
    json_t *objectives = json_array();
    for (int32_t i = 0; i < board->objective_count; i++) {
        const struct objective *objective = &board->objectives[i];
        json_t *object = json_object();
        member_set(object, "name", words_json(arena, objective->name));
        member_set(object, "at",
                   place_or_null(board, objective->placed, objective->at));
        member_set(object, "holder", side_json(arena, board, objective->holder));
        member_set(object, "points",
                   json_integer(board->scenario->objectives[i].points));
        json_array_append_new(objectives, object);
    }
    return objectives;
}

static json_t *ground_json(const struct ground *ground)
{
    json_t *object = json_object();
    json_t *effects = json_array();
    for (const struct ground_effect *effect = ground_effects; effect->key; effect++) {
        if (ground_does(ground, effect)) {
            json_array_append_new(effects, json_string(effect->key));
        }
    }
    member_set(object, "like", json_string(terrain_kind_words[ground->like]));
    member_set(object, "effects", effects);
    if (ground->hits_on > 0) {
        member_set(object, "hits_on", json_integer(ground->hits_on));
        member_set(object, "anti_tank", json_integer(ground->anti_tank));
        member_set(object, "firepower", json_integer(ground->firepower));
    }
    return object;
}

static json_t *terrain_json(struct arena *arena, const struct board *board)
{
    json_t *terrain = json_array();
    for (int32_t i = 0; i < board->terrain_count; i++) {
        const struct terrain *piece = &board->terrain[i];
        json_t *object = json_object();
        member_set(object, "name", words_json(arena, piece->name));
        member_set(object, "kind", words_json(arena, piece->ground->name));
        if (!ground_is_standard(piece->ground)) {
            member_set(object, "ground", ground_json(piece->ground));
        }
        member_set(object, piece->is_line ? "path" : "shape",
                   path_json(board, piece->outline));
        json_array_append_new(terrain, object);
    }
    return terrain;
}

static json_t *zones_json(struct arena *arena, const struct board *board)
{
    const struct zone_list shown = zones_shown(arena, board);
    json_t *zones = json_array();
    for (int32_t i = 0; i < shown.count; i++) {
        const struct zone *zone = &shown.items[i];
        json_t *object = json_object();
        member_set(object, "kind", json_string(zone_name(zone->kind)));
        member_set(object, "side", side_json(arena, board, zone->side));
        member_set(object, "seat", seat_json(arena, board, zone->seat));
        member_set(object, "shape", path_json(board, zone->shape));
        member_set(object, "clearance", length_json(board, zone->clearance));
        json_array_append_new(zones, object);
    }
    return zones;
}

static json_t *treasures_json(const struct board *board)
{
    json_t *heaps = json_array();
    for (int32_t i = 0; i < board->mission.heap_count; i++) {
        json_t *object = json_object();
        member_set(object, "at", place_json(board, board->mission.heaps[i].at));
        member_set(object, "count", json_integer(board->mission.heaps[i].count));
        json_array_append_new(heaps, object);
    }
    return heaps;
}

static json_t *smoke_json(struct arena *arena, const struct board *board)
{
    json_t *clouds = json_array();
    for (int32_t i = 0; i < board->cloud_count; i++) {
        json_t *object = json_object();
        member_set(object, "at", place_json(board, board->clouds[i].at));
        member_set(object, "radius",
                   length_json(board, board_numbers(board)->smoke_radius));
        member_set(object, "side", side_json(arena, board, board->clouds[i].side));
        json_array_append_new(clouds, object);
    }
    return clouds;
}

void table_json(struct arena *arena, const struct view *view, uint32_t seats,
                json_t *report)
{
    const struct board *board = &view->game.board;
    member_set(report, "table", place_json(board, board->scenario->size));
    member_set(report, "units", units_json(arena, view, seats));
    member_set(report, "markers", markers_json(arena, view));
    member_set(report, "objectives", objectives_json(arena, board));
    member_set(report, "terrain", terrain_json(arena, board));
    member_set(report, "zones", zones_json(arena, board));
    member_set(report, "smoke", smoke_json(arena, board));
    member_set(report, "treasures", treasures_json(board));
}
