#include "rules/turn/hidden.h"

#include "rules/model/unit.h"
#include "rules/table/formation.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"
#include "rules/turn/target.h"

enum { USUAL_DUMMIES = 3, USUAL_DUMMY_DIE = 3 };

static int32_t secret_roll(struct turn *turn, enum purpose purpose, int32_t side,
                           int32_t sides)
{
    return turn_roll(turn, STREAM_SECRET,
                     (struct roll){.sides = sides,
                                   .purpose = purpose,
                                   .unit = ref_to(REF_SIDE, side),
                                   .side = side});
}

static int32_t roll_dummies(struct turn *turn, int32_t side, int32_t hidden_units)
{
    const struct side_terms *terms = &turn->board->scenario->sides[side].terms;
    if (!terms->dummies_stated) {
        return hidden_units == 0 ? 0
                                 : USUAL_DUMMIES + secret_roll(turn, ROLL_DUMMIES, side,
                                                               USUAL_DUMMY_DIE);
    }
    return terms->dummies + (terms->dummy_die > 0 ? secret_roll(turn, ROLL_DUMMIES,
                                                                side, terms->dummy_die)
                                                  : 0);
}

static bool side_hides(const struct board *board, int32_t side, int32_t unit)
{
    return board->units[unit].side == side &&
           board->units[unit].presence == PRESENCE_HIDDEN;
}

static int32_t roll_marker_count(struct turn *turn, int32_t side)
{
    int32_t hidden = 0;
    for (int32_t unit = 0; unit < turn->board->unit_count; unit++) {
        hidden += side_hides(turn->board, side, unit) ? 1 : 0;
    }
    return hidden + roll_dummies(turn, side, hidden);
}

/* The units first and the dummies after them, until they are shuffled. */
static void add_markers(struct game *game, int32_t side, int32_t count)
{
    struct board *board = &game->board;
    int32_t next = board->marker_count;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (side_hides(board, side, unit)) {
            game->secrets.markers[next++].unit = unit_ref(unit);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        board->markers[board->marker_count++].side = side;
    }
}

static void shuffle_markers(struct turn *turn, int32_t side, int32_t first)
{
    struct marker_secrets *markers = turn->game->secrets.markers;
    for (int32_t left = turn->board->marker_count - first; left > 1; left--) {
        const int32_t drawn =
            first + secret_roll(turn, ROLL_MARKER_NAMES, side, left) - 1;
        const struct marker_secrets last = markers[first + left - 1];
        markers[first + left - 1] = markers[drawn];
        markers[drawn] = last;
    }
}

struct point marker_written_place(const struct board *board, int32_t unit)
{
    const struct unit_profile *profile = board->units[unit].profile;
    if (profile->garrison == NONE ||
        terrain_covers(&board->terrain[profile->garrison], profile->at)) {
        return profile->at;
    }
    /* The middle of an L lies outside it. */
    const struct point wall =
        shape_nearest(board->terrain[profile->garrison].outline, profile->at);
    return point_toward(wall, profile->at, -INCH / 2);
}

/* When the scenario places every one of a side's markers, set-up has none to place. */
static void place_if_all_written(struct game *game, int32_t first)
{
    struct board *board = &game->board;
    for (int32_t marker = first; marker < board->marker_count; marker++) {
        const struct ref unit = game->secrets.markers[marker].unit;
        if (unit.kind != REF_UNIT || !board->units[unit.index].profile->placed) {
            return;
        }
    }
    for (int32_t marker = first; marker < board->marker_count; marker++) {
        board->markers[marker].state = MARKER_ON_TABLE;
        board->markers[marker].at =
            marker_written_place(board, game->secrets.markers[marker].unit.index);
    }
}

void markers_deal(struct turn *turn)
{
    struct board *board = turn->board;
    int32_t counts[SIDE_COUNT];
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        counts[side] = roll_marker_count(turn, side);
    }
    board->markers = ARENA_ARRAY(turn->arena, struct marker, counts[0] + counts[1]);
    turn->game->secrets.markers =
        ARENA_ARRAY(turn->arena, struct marker_secrets, counts[0] + counts[1]);
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        const int32_t first = board->marker_count;
        add_markers(turn->game, side, counts[side]);
        shuffle_markers(turn, side, first);
        place_if_all_written(turn->game, first);
    }
}

int32_t marker_of_unit(const struct game *game, int32_t unit)
{
    if (game->board.units[unit].presence != PRESENCE_HIDDEN) {
        return NONE;
    }
    for (int32_t marker = 0; marker < game->board.marker_count; marker++) {
        if (ref_equals(game->secrets.markers[marker].unit, unit_ref(unit))) {
            return marker;
        }
    }
    return NONE;
}

int32_t marker_building(const struct board *board, int32_t marker)
{
    const struct marker *it = &board->markers[marker];
    return board_has(board, GATE_MARKERS_INDOORS) && it->state == MARKER_ON_TABLE &&
                   !ground_passable(board, it->at)
               ? ground_piece(board, it->at, KIND_BIT(TERRAIN_BUILDING))
               : NONE;
}

int32_t building_marker(const struct board *board, int32_t building)
{
    for (int32_t marker = 0; marker < board->marker_count; marker++) {
        if (marker_building(board, marker) == building) {
            return marker;
        }
    }
    return NONE;
}

int32_t marker_seat(const struct game *game, int32_t marker)
{
    const struct board *board = &game->board;
    const struct ref unit = game->secrets.markers[marker].unit;
    return unit.kind == REF_UNIT
               ? board->units[unit.index].profile->seat
               : board->scenario->sides[board->markers[marker].side].first_seat;
}

static bool marker_moved(const struct turn *turn, int32_t marker)
{
    for (int32_t i = 0; i < turn->events.count; i++) {
        const struct event *event = &turn->events.items[i];
        if (event->kind == EVENT_MOVE && event->distance > 0 &&
            ref_equals(event->unit, ref_to(REF_MARKER, marker))) {
            return true;
        }
    }
    return false;
}

void hidden_note_moves(struct turn *turn)
{
    struct secrets *secrets = &turn->game->secrets;
    for (int32_t marker = 0; marker < turn->board->marker_count; marker++) {
        const struct marker *it = &turn->board->markers[marker];
        const struct ref unit = secrets->markers[marker].unit;
        if (it->side == turn->side && it->state == MARKER_ON_TABLE &&
            unit.kind == REF_UNIT) {
            secrets->units[unit.index].mission.crept = marker_moved(turn, marker);
        }
    }
}

/* Ground farther than the marker from a place and, if there is one, from a unit. */
struct lee {
    const struct board *board;
    int32_t unit;
    struct point from;
    struct point marker;
    int32_t building; /* that the marker is in, or NONE */
};

static bool in_lee(const void *context, struct point at)
{
    const struct lee *lee = context;
    const struct point nearest =
        lee->unit == NONE
            ? lee->from
            : lee->board->stands[unit_nearest_stand(lee->board, lee->unit, at)].at;
    const int64_t least = distance_squared(lee->from, lee->marker);
    return point_equals(at, lee->marker) || (distance_squared(lee->from, at) > least &&
                                             distance_squared(nearest, at) > least);
}

/* Hemmed in, it takes what room there is; stands that find none at all are lost. */
static void set_up_in_lee(struct board *board, int32_t unit, const struct lee *lee)
{
    struct siting siting = {.at = lee->marker,
                            .facing = direction_to(lee->marker, lee->from),
                            .anchored = true,
                            .room = {.allows = in_lee, .context = lee}};
    if (unit_set_down(board, unit, &siting).reason == REASON_NONE) {
        return;
    }
    siting.room = (struct room){0};
    for (int32_t stand =
             board->units[unit].first_stand + board->units[unit].stand_count - 1;
         unit_set_down(board, unit, &siting).reason != REASON_NONE &&
         stand > board->units[unit].first_stand;
         stand--) {
        stand_lose(board, stand);
    }
}

/* Takes the marker away, and gives the unit that was behind it or NONE. */
static int32_t marker_lift(struct game *game, int32_t marker)
{
    const struct ref unit = game->secrets.markers[marker].unit;
    game->board.markers[marker].state = MARKER_GONE;
    game->secrets.markers[marker].journey = (struct journey){0};
    return unit.kind == REF_UNIT ? unit.index : NONE;
}

static void reveal(struct turn *turn, int32_t unit, int32_t marker,
                   const struct lee *lee, enum reason outcome)
{
    if (lee->building != NONE && unit_is_class(turn->board, unit, CLASS_INFANTRY) &&
        building_garrison(turn->board, lee->building) == NONE) {
        unit_garrison(turn->board, unit, lee->building);
    } else {
        set_up_in_lee(turn->board, unit, lee);
    }
    turn_tell(turn, (struct event){.kind = EVENT_REVEAL,
                                   .unit = unit_ref(unit),
                                   .marker = ref_to(REF_MARKER, marker),
                                   .at = lee->marker,
                                   .stands = unit_stands_left(turn->board, unit),
                                   .outcome = outcome});
}

static struct sighting unmask(struct turn *turn, int32_t finder, struct point from,
                              int32_t marker)
{
    struct board *board = turn->board;
    const struct lee lee = {board, finder, from, board->markers[marker].at,
                            marker_building(board, marker)};
    const int32_t unit = marker_lift(turn->game, marker);
    if (unit == NONE) {
        return (struct sighting){SPOTTING_DUMMY, NONE};
    }
    reveal(turn, unit, marker, &lee, REASON_NONE);
    if (board->turns_taken[board->units[unit].side] > 0 &&
        !turn->game->secrets.units[unit].mission.crept &&
        ground_has_cover(board, lee.marker)) {
        board->units[unit].status |= STATUS_GONE_TO_GROUND;
    }
    return (struct sighting){SPOTTING_UNIT, unit};
}

static enum reason finding(const struct turn *turn, int32_t marker)
{
    return turn->game->secrets.markers[marker].unit.kind == REF_UNIT
               ? REASON_UNIT_FOUND
               : REASON_DUMMY_FOUND;
}

/* Of the stands that can see the place, the nearest. */
static struct point lookout(const struct board *board, int32_t unit, struct point at)
{
    int32_t best = NONE;
    FOR_EACH_STAND (stand, board, unit) {
        if ((best == NONE || distance_squared(board->stands[stand].at, at) <
                                 distance_squared(board->stands[best].at, at)) &&
            sight_from_stand(board, stand, at)) {
            best = stand;
        }
    }
    return board->stands[best != NONE ? best : unit_nearest_stand(board, unit, at)].at;
}

struct sighting hidden_spot(struct turn *turn, int32_t spotter, int32_t marker)
{
    const struct board *board = turn->board;
    const struct point at = board->markers[marker].at;
    const struct point from = lookout(board, spotter, at);
    const int32_t side = board->units[spotter].side;
    int32_t pips = turn_roll_high(turn, ROLL_SPOT, unit_ref(spotter), side);
    pips += turn_roll_high(turn, ROLL_SPOT, unit_ref(spotter), side);
    const int32_t range = pips * board_numbers(board)->spotting_step;
    const bool found = within(from, at, range);
    turn_tell(turn, (struct event){.kind = EVENT_SPOT,
                                   .unit = unit_ref(spotter),
                                   .target = ref_to(REF_MARKER, marker),
                                   .from = from,
                                   .to = at,
                                   .range = range,
                                   .distance = distance_between(from, at),
                                   .found = found,
                                   .outcome = found ? finding(turn, marker)
                                                    : REASON_NOTHING_SEEN});
    return found ? unmask(turn, spotter, from, marker)
                 : (struct sighting){SPOTTING_FAILED, NONE};
}

struct sighting hidden_walked_onto(struct turn *turn, int32_t walker, int32_t marker)
{
    const struct board *board = turn->board;
    const struct point at = board->markers[marker].at;
    if (turn->outlooks != NULL) {
        /* A trial cannot know what is there, so the marker stays in the way. */
        return (struct sighting){SPOTTING_FAILED, NONE};
    }
    turn_tell(turn, (struct event){.kind = EVENT_DETECT,
                                   .unit = unit_ref(walker),
                                   .target = ref_to(REF_MARKER, marker),
                                   .at = at,
                                   .outcome = finding(turn, marker)});
    return unmask(turn, walker, board->stands[unit_nearest_stand(board, walker, at)].at,
                  marker);
}

void hidden_break_cover(struct turn *turn, int32_t unit, struct point toward)
{
    const int32_t marker = marker_of_unit(turn->game, unit);
    if (marker == NONE) {
        return;
    }
    const struct lee lee = {turn->board, NONE, toward, turn->board->markers[marker].at,
                            marker_building(turn->board, marker)};
    marker_lift(turn->game, marker);
    turn->conduct[unit].moved = turn->conduct[unit].moved || marker_moved(turn, marker);
    reveal(turn, unit, marker, &lee, REASON_BROKE_COVER);
}
