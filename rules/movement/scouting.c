#include "rules/movement/scouting.h"

#include "rules/table/ground.h"
#include "rules/table/terrain_index.h"
#include "rules/turn/contacts.h"
#include "rules/turn/lookout.h"
#include "rules/turn/spotter.h"
#include "rules/turn/witness.h"

static int32_t step_count(const struct walked *walked)
{
    return greater(1, (walked->distance + INCH - 1) / INCH);
}

static int32_t step_distance(const struct walked *walked, int32_t step)
{
    return lesser(step * INCH, walked->distance);
}

/* Where the stands are after so many steps, by stand from the unit's first. They pass
 * evenly from the shape that they have to the one that they will. */
static void places_after(const struct board *board, int32_t unit,
                         const struct walked *walked, int32_t step,
                         struct point *places)
{
    const struct unit *it = &board->units[unit];
    const int32_t steps = step_count(walked);
    const struct point centre =
        step == steps ? walked->layout.centre
                      : path_point_at(walked->path, step_distance(walked, step));
    int32_t next = 0;
    FOR_EACH_STAND (stand, board, unit) {
        const struct point from = point_minus(board->stands[stand].at, it->at);
        const struct point to =
            point_minus(walked->layout.places[next++], walked->layout.centre);
        const struct point aside = {from.x + (to.x - from.x) * step / steps,
                                    from.y + (to.y - from.y) * step / steps};
        places[stand - it->first_stand] =
            table_nearest(board, point_plus(centre, aside));
    }
}

/* A search from all the ground that the stands pass over. */
static struct scan scan_of_walk(const struct board *board, const struct unit_tree *tree,
                                int32_t unit, const struct walked *walked,
                                int32_t reach)
{
    struct point places[LIMIT_UNIT_STANDS] = {{0, 0}};
    struct box swept = box_around(walked->layout.places[0], 0);
    bool flies = false;
    for (int32_t step = 1; tree->count > 0 && step <= step_count(walked); step++) {
        places_after(board, unit, walked, step, places);
        FOR_EACH_STAND (stand, board, unit) {
            swept = box_with(swept, places[stand - board->units[unit].first_stand]);
            flies |= stand_is_flyer(board, stand);
        }
    }
    return scan_begin(board, tree, swept, reach, flies);
}

/* The enemy units, not wholly in view as the turn began, that the walk may show. */
static struct index_list strangers_near(struct turn *turn, int32_t unit,
                                        const struct walked *walked, int32_t reach)
{
    const struct board *board = turn->board;
    struct scan scan = scan_of_walk(
        board, lookout_strangers(turn, other_side(board->units[unit].side)), unit,
        walked, reach);
    struct index_list found = {0};
    for (int32_t enemy = scan_next(&scan); enemy != NONE; enemy = scan_next(&scan)) {
        *ARENA_PUSH(turn->arena, found.items, found.count) = enemy;
    }
    return found;
}

/* Whether the whole walk is in dead ground, so that nobody sees or is seen. */
static bool is_screened(struct turn *turn, int32_t unit, const struct walked *walked)
{
    const struct board *board = turn->board;
    struct scan scan =
        scan_of_walk(board, lookout_watchers(turn, other_side(board->units[unit].side)),
                     unit, walked, ANY_DISTANCE);
    return lookout_first_watcher(turn, unit, &scan) == NONE;
}

/* The nearest of them that the unit sees from those places, or NONE. */
static int32_t stranger_seen(const struct turn *turn, int32_t unit,
                             const struct point *places, struct index_list strangers)
{
    const struct board *board = turn->board;
    const struct point from =
        places[unit_first_stand(board, unit) - board->units[unit].first_stand];
    int32_t nearest = NONE;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < strangers.count; i++) {
        if (turn->vigil->was_spotted[strangers.items[i]]) {
            continue;
        }
        FOR_EACH_STAND (stand, board, strangers.items[i]) {
            const int64_t squared = distance_squared(from, board->stands[stand].at);
            if ((squared < least || (squared == least && stand < nearest)) &&
                lookout_spots(board, unit, places, stand,
                              board_numbers(board)->contact_range)) {
                least = squared;
                nearest = stand;
            }
        }
    }
    return nearest == NONE ? NONE : board->stands[nearest].unit;
}

int32_t scouting_halt(struct turn *turn, struct walk *walk)
{
    const struct board *board = turn->board;
    const int32_t unit = walk->subject.index;
    if (lookout_strangers(turn, other_side(board->units[unit].side))->count == 0) {
        return NONE;
    }
    struct walked whole;
    walk_plan(turn->arena, board, walk, &whole);
    const struct index_list strangers =
        strangers_near(turn, unit, &whole, board_numbers(board)->contact_range);
    struct point places[LIMIT_UNIT_STANDS];
    for (int32_t step = 1; strangers.count > 0 && step <= step_count(&whole); step++) {
        places_after(board, unit, &whole, step, places);
        if (stranger_seen(turn, unit, places, strangers) == NONE) {
            continue;
        }
        /* It halts only where it can see the enemy from, once its ranks are dressed. */
        struct walked part;
        walk->halt_after = step == step_count(&whole) ? 0 : step_distance(&whole, step);
        walk_plan(turn->arena, board, walk, &part);
        places_after(board, unit, &part, step_count(&part), places);
        const int32_t stranger = stranger_seen(turn, unit, places, strangers);
        if (stranger != NONE) {
            return stranger;
        }
    }
    walk->halt_after = 0;
    return NONE;
}

static bool spot_more_of(const struct board *board, int32_t unit,
                         const struct point *places, int32_t enemy)
{
    struct known_stand *known = board->fog->known[board->units[unit].side].stands;
    bool has_more = false;
    FOR_EACH_STAND (stand, board, enemy) {
        if (!known[stand].in_view &&
            lookout_spots(board, unit, places, stand, ANY_DISTANCE)) {
            known[stand].in_view = has_more = true;
        }
    }
    return has_more;
}

/* A stretch of the walk that the enemy has in view. */
struct exposure {
    bool is_under_way;
    bool came_into_view;
    struct point from;
    struct seen_part last; /* its `stands` are the most that were seen at once */
    struct event sighting; /* of the most, if it came into view */
};

static void exposure_tell(struct turn *turn, int32_t unit,
                          const struct exposure *exposure, bool went_out_of_view)
{
    static const enum reason outcomes[2][2] = {
        {REASON_NONE, REASON_WENT_OUT_OF_VIEW},
        {REASON_CAME_INTO_VIEW, REASON_CROSSED_VIEW}};
    const enum reason outcome = outcomes[exposure->came_into_view][went_out_of_view];
    if (exposure->came_into_view) {
        witness_tell(turn, other_side(turn->board->units[unit].side),
                     exposure->sighting);
    }
    if (went_out_of_view || !within(exposure->from, exposure->last.at, LEAST_MOVE)) {
        witness_tell(turn, other_side(turn->board->units[unit].side),
                     event_seen_moving(turn->arena, unit, exposure->from,
                                       exposure->last, outcome));
    }
}

/* However it files into view, that is told as one sighting. */
static void exposure_note(struct exposure *exposure, struct event sighting)
{
    const struct event first =
        exposure->last.stands == 0 ? sighting : exposure->sighting;
    const bool is_mixed =
        first.outcome == REASON_NEW_CONTACT && sighting.count < sighting.stands;
    exposure->sighting = sighting;
    exposure->sighting.at = exposure->from;
    exposure->sighting.target = first.target;
    exposure->sighting.outcome = is_mixed ? REASON_NEW_MIXED_CONTACT : first.outcome;
    exposure->last.stands = sighting.stands;
}

static void exposure_step(struct turn *turn, int32_t unit, const struct point *places,
                          struct exposure *exposure)
{
    const struct board *board = turn->board;
    const int32_t enemy = other_side(board->units[unit].side);
    struct contact *contact = &board->fog->known[enemy].contacts[unit];
    lookout_for_unit(turn, unit, places);
    const struct seen_part sight = contact_sight(board, enemy, unit, places);
    if (sight.stands == 0) {
        if (exposure->is_under_way) {
            exposure_tell(turn, unit, exposure, true);
        }
        contact->in_view = exposure->is_under_way = false;
        return;
    }
    FOR_EACH_STAND (stand, board, unit) {
        turn->vigil->glimpsed[stand] |= stand_spotted(board, stand);
    }
    if (!exposure->is_under_way) {
        *exposure = (struct exposure){
            .is_under_way = true, .came_into_view = true, .from = sight.at};
    }
    if (sight.stands > exposure->last.stands) {
        const bool is_new = contact->number == 0;
        struct event sighting = contact_note(turn, enemy, unit, sight);
        sighting.target = is_new ? spotter_of(board, unit, places) : sighting.target;
        exposure_note(exposure, sighting);
    }
    contact->at = contact->stated = exposure->last.at = sight.at;
    contact->turn = board->turn;
}

/* Whether one enemy stand has the whole unit in view all the way, over bare ground.
 * Most moves in sight are so, and need no looking at each inch. */
static bool is_in_full_view(const struct board *board, int32_t unit,
                            const struct walked *walked)
{
    const int32_t spotter = board->fog->spotters[unit_first_stand(board, unit)];
    if (spotter == NONE || board->cloud_count > 0 || board->stands[spotter].men == 0 ||
        !unit_on_table(board, board->stands[spotter].unit)) {
        return false;
    }
    struct box spread = box_around((struct point){0, 0}, 0);
    int32_t next = 0;
    FOR_EACH_STAND (stand, board, unit) {
        if (!stand_spotted(board, stand)) {
            return false;
        }
        spread = box_with(spread,
                          point_minus(board->stands[stand].at, board->units[unit].at));
        spread = box_with(
            spread, point_minus(walked->layout.places[next++], walked->layout.centre));
    }
    const struct box way = path_bounds(walked->path);
    const struct box swept = {point_plus(way.low, spread.low),
                              point_plus(way.high, spread.high)};
    struct survey survey =
        survey_begin(board, box_with(box_grown(swept, 1), board->stands[spotter].at),
                     KINDS_OPAQUE | KINDS_LEAFY);
    return survey_next(&survey) == NONE;
}

struct index_list scouting_follow(struct turn *turn, int32_t unit,
                                  const struct walked *walked)
{
    const struct board *board = turn->board;
    const int32_t side = board->units[unit].side;
    const struct contact *contact = &board->fog->known[other_side(side)].contacts[unit];
    if (!contact->in_view && is_screened(turn, unit, walked)) {
        lookout_forget(turn, side);
        return (struct index_list){0};
    }
    const struct seen_part first = contact_sight(board, other_side(side), unit, NULL);
    struct exposure exposure = {
        .is_under_way = contact->in_view, .from = contact->stated, .last = first};
    exposure.last.at = contact->stated;
    const struct index_list strangers =
        strangers_near(turn, unit, walked, ANY_DISTANCE);
    bool *is_seen = ARENA_ARRAY(turn->arena, bool, strangers.count);
    struct point places[LIMIT_UNIT_STANDS];
    const bool is_simple = strangers.count == 0 && is_in_full_view(board, unit, walked);
    for (int32_t step = is_simple ? step_count(walked) : 1; step <= step_count(walked);
         step++) {
        places_after(board, unit, walked, step, places);
        exposure_step(turn, unit, places, &exposure);
        for (int32_t i = 0; i < strangers.count; i++) {
            is_seen[i] |= spot_more_of(board, unit, places, strangers.items[i]);
        }
    }
    if (exposure.is_under_way) {
        exposure_tell(turn, unit, &exposure, false);
    }
    lookout_forget(turn, side);
    struct index_list seen = {strangers.items, 0};
    for (int32_t i = 0; i < strangers.count; i++) {
        if (is_seen[i]) {
            seen.items[seen.count++] = strangers.items[i];
        }
    }
    return seen;
}
