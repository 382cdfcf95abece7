#include "daemon/tactics/suspects.h"

#include "daemon/tactics/weights.h"
#include "rules/model/unit.h"
#include "rules/set_up/region.h"
#include "rules/table/ground.h"
#include "rules/table/sight.h"

enum {
    MOST_LANES = 6,
    LANES_WITHOUT_OBJECTIVES = 3,
    RING_STEP = 4 * INCH,
    RINGS = 6,
    MOST_LOOKOUTS = 12,
    MOST_PLATOONS = 2 * WHOLE, /* that one stranger stands for */
};

bool piece_would_spot(const struct board *board, const struct piece *piece,
                      struct point at)
{
    const struct numbers *numbers = board_numbers(board);
    const int32_t dice =
        piece->scouts ? numbers->recce_spotting_dice : numbers->spotting_dice;
    return within(piece->at, at, numbers->earshot) ||
           ((within(piece->at, at, 7 * dice * numbers->concealed_step / 2) ||
             !ground_conceals(board, at)) &&
            (piece->flies || sight_between(board, piece->at, at)));
}

/* A large army is asked only in part, so that the work does not grow with its square.
 */
static bool could_hide_troops(const struct situation *situation, struct point at)
{
    const struct force own = situation->own;
    if (!ground_passable(situation->board, at)) {
        return false;
    }
    for (int32_t i = 0; i < own.count; i += 1 + own.count / MOST_LOOKOUTS) {
        if (piece_would_spot(situation->board, &own.pieces[i], at)) {
            return false;
        }
    }
    return true;
}

/* Moves `*at` to about the nearest place that is out of sight, trying first the way
 * that the enemy came from. False if there is none near. */
static bool find_dead_ground(const struct situation *situation, struct point *at)
{
    static const int32_t slants[] = {0, 3, -3, 6, -6, 9, -9, 12};
    const enum compass edge = situation->board->edges[other_side(situation->side)];
    const int32_t rear = ((int32_t)edge - NORTH) * DIAL_MARKS / 4 + DIAL_MARKS;
    for (int32_t ring = 0; ring <= RINGS; ring++) {
        for (size_t i = 0; i < (ring == 0 ? 1 : COUNT_OF(slants)); i++) {
            const struct point place =
                point_on_dial(*at, ring * RING_STEP, (rear + slants[i]) % DIAL_MARKS);
            if (could_hide_troops(situation, place)) {
                *at = place;
                return true;
            }
        }
    }
    return false;
}

/* The places that the enemy is thought to make for: the objectives, or else our edge.
 */
static int32_t list_goals(const struct situation *situation, struct point *goals)
{
    const struct board *board = situation->board;
    int32_t count = 0;
    for (int32_t i = 0; i < board->objective_count && count < MOST_LANES; i++) {
        if (board->objectives[i].placed) {
            goals[count++] = board->objectives[i].at;
        }
    }
    if (count > 0) {
        return count;
    }
    const struct point size = board->scenario->size;
    /* Ambushers wait in their own half. */
    const bool lies_in_wait =
        mission_of(board)->has_goal && situation->side != board->mission.first;
    for (; count < LANES_WITHOUT_OBJECTIVES; count++) {
        const struct point lane = {
            size.x / (LANES_WITHOUT_OBJECTIVES + 1) * (count + 1),
            size.y / (LANES_WITHOUT_OBJECTIVES + 1) * (count + 1)};
        const struct point ours =
            table_edge_nearest(board, board->edges[situation->side], lane);
        const struct point theirs =
            table_edge_nearest(board, board->edges[other_side(situation->side)], lane);
        goals[count] =
            lies_in_wait ? point_between(point_between(ours, theirs), theirs) : ours;
    }
    return count;
}

static struct point gone_toward(struct point from, struct point goal, int32_t distance)
{
    return within(from, goal, distance) ? goal : point_toward(from, goal, distance);
}

static void add_suspect(struct situation *situation, struct piece piece,
                        struct point at)
{
    if (!find_dead_ground(situation, &at)) {
        piece.real = (int32_t)part_of(piece.real, WEIGHT_GONE_ELSEWHERE);
    }
    piece = piece_moved(situation->board, &piece, at);
    piece.is_unseen = true;
    piece.assignment.at = at;
    *ARENA_PUSH(situation->arena, situation->enemy.pieces, situation->enemy.count) =
        piece;
}

/* It has gone some way toward the nearest goal, and counts for less with each turn. */
static void remember(struct situation *situation, int32_t unit, struct path goals)
{
    const struct board *board = situation->board;
    struct piece piece = piece_of_unit(board, unit);
    const int32_t turns = lesser(
        (board->turn - board->units[unit].profile->seen + 1) / 2, TURNS_FORESEEN);
    struct point goal = goals.points[0];
    for (int32_t i = 1; i < goals.count; i++) {
        if (distance_squared(piece.at, goals.points[i]) <
            distance_squared(piece.at, goal)) {
            goal = goals.points[i];
        }
    }
    piece.real = WEIGHT_MEMORY * WHOLE / (WHOLE + turns * WEIGHT_FORGETTING);
    add_suspect(
        situation, piece,
        gone_toward(piece.at, goal,
                    (int32_t)part_of((int64_t)turns * piece.speed, WEIGHT_DRIFT)));
}

/* The enemy is taken to have brought as much as we did. */
static int32_t points_never_seen(const struct situation *situation)
{
    const struct board *board = situation->board;
    int64_t points = 0;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        const struct unit *it = &board->units[unit];
        if (it->side == situation->side) {
            points += unit_points(board, unit);
        } else {
            points -= it->stand_count > 0 ? unit_points(board, unit)
                                          : piece_of_stranger(board).points;
        }
    }
    return (int32_t)(points < 0 ? 0 : points < INT16_MAX ? points : INT16_MAX);
}

/* Those troops have been coming on from their edge, a share of them to each goal. */
static void expect_strangers(struct situation *situation, struct path goals)
{
    const struct board *board = situation->board;
    const int32_t enemy = other_side(situation->side);
    struct piece piece = piece_of_stranger(board);
    const int64_t share = (int64_t)points_never_seen(situation) * WEIGHT_SUSPICION /
                          goals.count / piece.points;
    piece.real = (int32_t)(share < MOST_PLATOONS ? share : MOST_PLATOONS);
    const struct box home = side_deployment(board, enemy).box;
    const int32_t gone =
        lesser(board->turns_taken[enemy], TURNS_FORESEEN) * piece.speed;
    for (int32_t i = 0; piece.real > 0 && i < goals.count; i++) {
        const struct point goal = goals.points[i];
        add_suspect(situation, piece, gone_toward(box_nearest(home, goal), goal, gone));
    }
}

void suspects_add(struct situation *situation)
{
    const struct board *board = situation->board;
    struct point places[MOST_LANES];
    const struct path goals = {places, list_goals(situation, places)};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].presence == PRESENCE_LAST_SEEN) {
            remember(situation, unit, goals);
        }
    }
    expect_strangers(situation, goals);
}

void suspects_screen(const struct situation *situation, struct piece *piece)
{
    const struct point post = piece->assignment.at;
    const struct piece *nearest = NULL;
    if (!piece->scouts || situation->turns_left < WEIGHT_TURNS_TO_RETURN) {
        return;
    }
    for (int32_t i = 0; i < situation->enemy.count; i++) {
        const struct piece *foe = &situation->enemy.pieces[i];
        if (foe->is_unseen &&
            (nearest == NULL ||
             distance_squared(post, foe->at) < distance_squared(post, nearest->at))) {
            nearest = foe;
        }
    }
    if (nearest != NULL) {
        const struct point at =
            place_rounded(situation->board,
                          point_toward(post, nearest->at,
                                       lesser(distance_between(post, nearest->at) / 2,
                                              piece->assignment.reach)));
        piece->assignment.at = ground_passable(situation->board, at) ? at : post;
    }
}
