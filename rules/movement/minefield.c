#include "rules/movement/minefield.h"

#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/terrain_index.h"

/* A stand's way: from its start, by the centre's turning places, to its end. */
struct track {
    struct point from;
    struct path turns;
    struct point aside; /* of those places */
    struct point to;
};

/* The next minefield after `last` that the track enters from outside, or NONE. */
static int32_t next_entered(const struct board *board, const struct track *track,
                            int32_t last)
{
    int32_t lowest = NONE;
    struct point from = track->from;
    for (int32_t i = 0; i <= track->turns.count; i++) {
        const struct point to = i < track->turns.count
                                    ? point_plus(track->turns.points[i], track->aside)
                                    : track->to;
        const struct leg leg = leg_between(from, to);
        int32_t distance = 0;
        int32_t piece = ground_next_met(board, leg, KINDS_MINED, last, &distance);
        while (piece != NONE && distance == 0 &&
               terrain_covers(&board->terrain[piece], from)) {
            piece = ground_next_met(board, leg, KINDS_MINED, piece, &distance);
        }
        lowest = piece != NONE && (lowest == NONE || piece < lowest) ? piece : lowest;
        from = to;
    }
    return lowest;
}

/* A column follows its centre's path, and other formations go abreast of it. */
static struct track track_of(const struct board *board, int32_t stand,
                             const struct walked *walked, int32_t place)
{
    const struct stand *it = &board->stands[stand];
    struct track track = {
        .from = it->at,
        .turns = {walked->path.points + 1, greater(0, walked->path.count - 2)},
        .to = walked->layout.places[place]};
    if (board->units[it->unit].formation != FORMATION_COLUMN) {
        track.aside = point_minus(it->at, walked->path.points[0]);
    }
    return track;
}

static bool mines_matter(const struct board *board, int32_t unit)
{
    return (board->terrain_index->kinds & KINDS_MINED) != 0 &&
           !subject_flies(board, unit_ref(unit));
}

/* For a route, with no layout at its end yet. */
static struct track track_along(const struct board *board, int32_t stand,
                                struct path route)
{
    const struct stand *it = &board->stands[stand];
    const struct unit *unit = &board->units[it->unit];
    struct track track = {.turns = {route.points + 1, route.count - 2}};
    if (unit->formation != FORMATION_COLUMN) {
        track.aside = point_minus(it->at, unit->at);
    }
    track.from = point_plus(route.points[0], track.aside);
    track.to = point_plus(route.points[route.count - 1], track.aside);
    return track;
}

/* By any stand on its walk, or along `route` if `walked` is NULL. */
static struct ref first_entered(const struct board *board, int32_t unit,
                                const struct walked *walked, struct path route)
{
    int32_t place = 0;
    if (mines_matter(board, unit)) {
        FOR_EACH_STAND (stand, board, unit) {
            const struct track track = walked != NULL
                                           ? track_of(board, stand, walked, place++)
                                           : track_along(board, stand, route);
            const int32_t piece = next_entered(board, &track, NONE);
            if (piece != NONE) {
                return ref_to(REF_TERRAIN, piece);
            }
        }
    }
    return (struct ref){REF_NOTHING, 0};
}

struct ref minefield_ahead(const struct board *board, int32_t unit,
                           const struct walked *walked)
{
    return first_entered(board, unit, walked, walked->path);
}

struct ref minefield_on_route(const struct board *board, struct ref subject,
                              struct path route)
{
    return subject.kind == REF_UNIT && route.count > 1 &&
                   unit_on_table(board, subject.index)
               ? first_entered(board, subject.index, NULL, route)
               : (struct ref){REF_NOTHING, 0};
}

static void note_track(struct turn *turn, int32_t stand, const struct track *track)
{
    for (int32_t piece = next_entered(turn->board, track, NONE); piece != NONE;
         piece = next_entered(turn->board, track, piece)) {
        *ARENA_PUSH(turn->arena, turn->treads, turn->tread_count) =
            (struct tread){stand, piece};
    }
}

void minefield_note_walk(struct turn *turn, int32_t unit, const struct walked *walked)
{
    int32_t place = 0;
    if (mines_matter(turn->board, unit)) {
        FOR_EACH_STAND (stand, turn->board, unit) {
            const struct track track = track_of(turn->board, stand, walked, place++);
            note_track(turn, stand, &track);
        }
    }
}

void minefield_note_step(struct turn *turn, int32_t stand, struct point from)
{
    const struct stand *it = &turn->board->stands[stand];
    if (mines_matter(turn->board, it->unit)) {
        note_track(turn, stand, &(struct track){.from = from, .to = it->at});
    }
}
