#include "daemon/tactics/assignments.h"

#include "daemon/tactics/suspects.h"
#include "daemon/tactics/weights.h"
#include "rules/model/unit.h"
#include "rules/set_up/region.h"
#include "rules/table/ground.h"
#include "rules/missions/victory.h"
#include "rules/set_up/forces.h"

enum {
    LEAST_DELAY = 700, /* in turns: keeps the pull of an objective underfoot finite */
    AMBUSH_REACH = 7 * INCH,
    COMMAND_STANDS = 2, /* a larger unit with a leader fights as any other */
};

int32_t piece_pace(const struct piece *piece)
{
    const int32_t pace =
        piece_hidden(piece) ? piece->speed * 3 / 4 : piece->speed + piece_run(piece);
    return greater(pace, 1);
}

static bool is_dummy(const struct piece *piece)
{
    return piece->unit == NONE;
}

static int32_t strength_of(const struct piece *piece)
{
    const int32_t points = (int32_t)part_of(piece->points, piece->real);
    return piece_is(piece, STATUS_FALLING_BACK) ? points / 3 : points;
}

/* Of a side's whole army, at the start. */
static int32_t army_points(const struct situation *situation)
{
    const struct board *board = situation->board;
    int64_t points = 0;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == situation->side) {
            points += unit_points(board, unit);
        }
    }
    return (int32_t)(points < INT16_MAX ? points + 1 : INT16_MAX);
}

/* One objective, while units are being shared out. */
struct contest {
    struct point at;
    int64_t weight; /* in thousandths of an average objective */
    int64_t own;
    int64_t enemy;
};

struct offensive {
    struct situation *situation;
    struct contest *contests;
    int32_t count;
    int32_t prize; /* the points that an average objective is worth */
    int32_t reach;
};

/* Any stand denies an objective, but it takes the stronger side to hold one. */
static int64_t grip_on(const struct contest *contest, int64_t own)
{
    const int64_t enemy = contest->enemy + WEIGHT_CONTEST_FLOOR;
    const int64_t denial = WHOLE * own / (own + enemy / 3 + 1);
    const int64_t mastery = WHOLE * own * own / (own * own + enemy * enemy);
    return part_of(denial, WEIGHT_DENIAL_SHARE) +
           part_of(mastery, WHOLE - WEIGHT_DENIAL_SHARE);
}

static int32_t turns_away(const struct offensive *offensive, const struct piece *piece,
                          struct point at)
{
    const int32_t distance = distance_between(piece->at, at) - offensive->reach;
    return greater(0, distance) * WHOLE / piece_pace(piece);
}

/* How much of its use at an objective is left once a piece has got there. */
static int32_t timeliness(const struct offensive *offensive, const struct piece *piece,
                          struct point at)
{
    const struct situation *situation = offensive->situation;
    const int32_t away = turns_away(offensive, piece, at);
    const int32_t turns = situation->turns_left + 1;
    if (away > turns * WHOLE) {
        return 0;
    }
    const bool scores_each_turn = situation->board->scenario->terms.scores_each_turn;
    const int32_t decay =
        scores_each_turn ? WEIGHT_LATENESS_IF_SCORING : WEIGHT_LATENESS;
    const bool settled = piece_is(piece, STATUS_DUG_IN) || piece->garrison != NONE;
    const int32_t left =
        WHOLE - (int32_t)part_of(away / lesser(turns, TURNS_FORESEEN), decay);
    return greater(left, 1) * (settled && away > 0 ? 2 : 3) / 3;
}

static bool can_hold(const struct board *board, const struct piece *piece)
{
    return piece->unit == NONE || unit_holds_ground(board, piece->unit);
}

/* A truck can neither hold an objective nor clear it, and a gun or a mortar that is
 * carried to one does not fire on the way. */
static bool competes(const struct offensive *offensive, const struct piece *piece)
{
    if (!piece->indirect && piece->class != CLASS_GUN) {
        return piece->range > 0 || can_hold(offensive->situation->board, piece);
    }
    for (int32_t i = 0; i < offensive->count; i++) {
        if (turns_away(offensive, piece, offensive->contests[i].at) <=
            (piece->indirect ? WHOLE : WEIGHT_GUN_HAUL)) {
            return true;
        }
    }
    return false;
}

/* An enemy is expected at the objectives nearest to it. */
static void expect_enemy(struct offensive *offensive, struct piece *foe)
{
    int64_t total = 0;
    int64_t *pulls =
        ARENA_ARRAY(offensive->situation->arena, int64_t, offensive->count);
    int32_t nearest = 0;
    for (int32_t i = 0; i < offensive->count; i++) {
        const int64_t away =
            turns_away(offensive, foe, offensive->contests[i].at) + LEAST_DELAY;
        pulls[i] = offensive->contests[i].weight * WHOLE * WHOLE / (away * away) + 1;
        total += pulls[i];
        nearest = pulls[i] > pulls[nearest] ? i : nearest;
    }
    for (int32_t i = 0; i < offensive->count; i++) {
        if (timeliness(offensive, foe, offensive->contests[i].at) > 0) {
            offensive->contests[i].enemy += strength_of(foe) * pulls[i] / total;
        }
    }
    foe->assignment =
        (struct assignment){offensive->contests[nearest].at, offensive->reach, 0};
}

/* What it is worth to clear an enemy from an objective grows as the end draws near. */
static void price_enemy(const struct offensive *offensive, struct piece *foe)
{
    const struct situation *situation = offensive->situation;
    int64_t there = 0;
    int64_t prize = 0;
    for (int32_t i = 0; i < offensive->count; i++) {
        if (point_equals(offensive->contests[i].at, foe->assignment.at)) {
            there = offensive->contests[i].enemy;
            prize = part_of(offensive->prize, offensive->contests[i].weight);
        }
    }
    const int32_t away = turns_away(offensive, foe, foe->assignment.at);
    if (away <= (situation->turns_left + situation->enemy_replies) * WHOLE) {
        const int64_t share = prize * foe->points / (there + foe->points / 4 + 1);
        foe->assignment.stake =
            (int32_t)(part_of(share, WEIGHT_DISLODGING) * WHOLE / (WHOLE + away));
    }
}

static int64_t gain_from(const struct offensive *offensive, const struct piece *piece,
                         const struct contest *contest)
{
    const int64_t more = grip_on(contest, contest->own + strength_of(piece)) -
                         grip_on(contest, contest->own);
    return part_of((more + 1) * timeliness(offensive, piece, contest->at),
                   contest->weight);
}

/* Assigns the piece that does most good for its size. False if none can do any. */
static bool assign_next(struct offensive *offensive, bool *assigned)
{
    const struct situation *situation = offensive->situation;
    struct contest *where = NULL;
    int32_t who = NONE;
    int64_t best = 0;
    for (int32_t i = 0; i < situation->own.count; i++) {
        const struct piece *piece = &situation->own.pieces[i];
        for (int32_t n = 0; !assigned[i] && n < offensive->count; n++) {
            const int64_t gain = gain_from(offensive, piece, &offensive->contests[n]) *
                                 WHOLE / (piece->points + WEIGHT_SMALL_UNIT_HANDICAP);
            if (gain > best) {
                best = gain;
                who = i;
                where = &offensive->contests[n];
            }
        }
    }
    if (who == NONE) {
        return false;
    }
    struct piece *piece = &situation->own.pieces[who];
    where->own += strength_of(piece);
    piece->assignment = (struct assignment){where->at, offensive->reach, 1};
    assigned[who] = true;
    return true;
}

/* A piece's stake is what the objective would miss without it, and a fair share. */
static void price_own(const struct offensive *offensive, struct piece *piece)
{
    for (int32_t i = 0; piece->assignment.stake == 1 && i < offensive->count; i++) {
        const struct contest *contest = &offensive->contests[i];
        if (point_equals(contest->at, piece->assignment.at)) {
            const int64_t strength = strength_of(piece);
            const int64_t missed = grip_on(contest, contest->own) -
                                   grip_on(contest, contest->own - strength);
            const int64_t share = WHOLE * strength / (contest->own + 1);
            piece->assignment.stake =
                2 + (int32_t)part_of(part_of(offensive->prize, contest->weight),
                                     (missed + share) / 2);
        }
    }
    if (!can_hold(offensive->situation->board, piece)) {
        piece->assignment.stake /= 4;
    }
}

/* By its points, and far more if the game can be won or lost on it outright. */
static int64_t weight_of(const struct scenario *scenario, int32_t objective)
{
    int64_t total = 0;
    int32_t deciders[SIDE_COUNT] = {0};
    for (int32_t i = 0; i < scenario->objective_count; i++) {
        total += scenario->objectives[i].points;
        for (int32_t side = 0; side < SIDE_COUNT; side++) {
            deciders[side] += scenario->objectives[i].sudden_death[side];
        }
    }
    const struct objective_plan *plan = &scenario->objectives[objective];
    int64_t weight =
        total == 0 ? 0
                   : (int64_t)WHOLE * plan->points * scenario->objective_count / total;
    for (int32_t side = 0; side < SIDE_COUNT; side++) {
        weight += plan->sudden_death[side]
                      ? WEIGHT_SUDDEN_DEATH / greater(deciders[side], 1)
                      : 0;
    }
    return weight;
}

static struct offensive offensive_open(struct situation *situation)
{
    const struct board *board = situation->board;
    struct offensive offensive = {
        .situation = situation,
        .contests =
            ARENA_ARRAY(situation->arena, struct contest, board->objective_count),
        .reach = greater(board_numbers(board)->objective_reach - INCH * 3 / 4, 0)};
    for (int32_t i = 0; i < board->objective_count; i++) {
        if (board->objectives[i].placed) {
            offensive.contests[offensive.count++] = (struct contest){
                .at = board->objectives[i].at, .weight = weight_of(board->scenario, i)};
        }
    }
    offensive.prize = (int32_t)part_of(army_points(situation), WEIGHT_OBJECTIVE_PRIZE) /
                      (offensive.count + 1);
    return offensive;
}

static void contest_objectives(struct situation *situation)
{
    struct offensive offensive = offensive_open(situation);
    if (offensive.count == 0) {
        return;
    }
    for (int32_t i = 0; i < situation->enemy.count; i++) {
        if (competes(&offensive, &situation->enemy.pieces[i])) {
            expect_enemy(&offensive, &situation->enemy.pieces[i]);
        }
    }
    for (int32_t i = 0; i < situation->enemy.count; i++) {
        if (competes(&offensive, &situation->enemy.pieces[i])) {
            price_enemy(&offensive, &situation->enemy.pieces[i]);
        }
    }
    bool *assigned = ARENA_ARRAY(situation->arena, bool, situation->own.count);
    for (int32_t i = 0; i < situation->own.count; i++) {
        const struct piece *piece = &situation->own.pieces[i];
        assigned[i] = is_dummy(piece) || !competes(&offensive, piece);
    }
    while (assign_next(&offensive, assigned)) {
    }
    for (int32_t i = 0; i < situation->own.count; i++) {
        price_own(&offensive, &situation->own.pieces[i]);
    }
}

/* The place `depth` in from the ambusher's edge that is abreast of `at`. */
static struct point abreast_of(const struct board *board, struct point at,
                               int32_t depth)
{
    const enum compass edge = board->edges[board->mission.first];
    const struct point end = table_edge_nearest(board, edge, at);
    const struct point inward = point_plus(end, compass_step(compass_opposite(edge)));
    return place_rounded(board, table_nearest(board, point_toward(end, inward, depth)));
}

static bool is_scorer(const struct board *board, const struct piece *piece)
{
    return piece->unit == NONE ? piece->is_unseen
                               : board->units[piece->unit].profile->role == ROLE_TROOPS;
}

static void lead_column(const struct situation *situation, struct force column,
                        int32_t point)
{
    const struct board *board = situation->board;
    const int32_t depth = board_numbers(board)->goal_depth;
    for (int32_t i = 0; i < column.count; i++) {
        struct piece *piece = &column.pieces[i];
        const bool scores = is_scorer(board, piece);
        piece->assignment = (struct assignment){
            abreast_of(board, piece->at, depth / 3), depth * 2 / 3 - INCH / 2,
            scores ? point : (int32_t)part_of(piece->points, WEIGHT_ESCORT_DUTY)};
        if (scores && piece->unit != NONE &&
            !board->units[piece->unit].mission.was_destroyed) {
            piece->worth += (int32_t)part_of(point, WEIGHT_SURVIVAL);
        }
    }
}

/* The ambushers share out the column's troops, and each stands in the way of one. */
static void lay_ambush(struct situation *situation)
{
    const struct board *board = situation->board;
    const int32_t depth = board_numbers(board)->goal_depth + WEIGHT_AMBUSH_LINE;
    int32_t *watchers = ARENA_ARRAY(situation->arena, int32_t, situation->enemy.count);
    for (int32_t i = 0; i < situation->own.count; i++) {
        struct piece *piece = &situation->own.pieces[i];
        int32_t watched = NONE;
        int32_t least = INT32_MAX;
        for (int32_t n = 0; n < situation->enemy.count; n++) {
            const struct piece *foe = &situation->enemy.pieces[n];
            const struct point at = abreast_of(board, foe->at, depth);
            const int32_t cost =
                distance_between(piece->at, at) + watchers[n] * AMBUSH_REACH;
            if (is_scorer(board, foe) && cost < least) {
                least = cost;
                watched = n;
                piece->assignment = (struct assignment){
                    at, AMBUSH_REACH,
                    (int32_t)part_of(piece->points, WEIGHT_AMBUSH_DUTY)};
            }
        }
        if (watched != NONE && !is_dummy(piece)) {
            watchers[watched]++;
        }
    }
}

static void play_ambush(struct situation *situation)
{
    const bool ambushing = situation->side == situation->board->mission.first;
    const int32_t point = (int32_t)part_of(army_points(situation), WEIGHT_COLUMN_POINT);
    lead_column(situation, ambushing ? situation->enemy : situation->own, point);
    if (ambushing) {
        lay_ambush(situation);
    }
}

/* With nowhere else to be, a unit closes to its range of the enemy. An unarmed one
 * keeps still until it is in danger. */
static void seek_enemy(const struct situation *situation, struct piece *piece)
{
    const struct piece *foe = situation_nearest_enemy(situation, piece->at);
    if (piece->range == 0) {
        piece->assignment = (struct assignment){piece->at, 0, piece->points / 4};
    } else if (foe != NULL) {
        const int32_t reach =
            piece->indirect ? piece->range * 7 / 8 : piece->range * 2 / 3;
        piece->assignment = (struct assignment){
            place_rounded(situation->board, foe->at), reach, piece->points / 4};
    }
}

/* A dummy that stood still while the real markers crept would give them away. */
static void shadow_real_marker(const struct situation *situation, struct piece *dummy)
{
    const struct piece *model = NULL;
    for (int32_t i = 0; i < situation->own.count; i++) {
        const struct piece *other = &situation->own.pieces[i];
        if (piece_hidden(other) && !is_dummy(other) &&
            (model == NULL || distance_squared(dummy->at, other->at) <
                                  distance_squared(dummy->at, model->at))) {
            model = other;
        }
    }
    if (model != NULL &&
        (situation->board->phase == PHASE_SET_UP ||
         !within(model->at, model->assignment.at, model->assignment.reach))) {
        dummy->assignment = model->assignment;
    }
}

/* A commander with no troops of his own keeps up with the best unit, or a shaken one.
 */
static void follow_troops(const struct situation *situation, struct piece *leader)
{
    const int32_t reach = board_numbers(situation->board)->leader_reach;
    int64_t best = 0;
    for (int32_t i = 0; i < situation->own.count; i++) {
        const struct piece *led = &situation->own.pieces[i];
        if (led->leads || is_dummy(led) || piece_hidden(led)) {
            continue;
        }
        const bool shaken =
            piece_is(led, STATUS_PINNED | STATUS_DISORDERED | STATUS_FALLING_BACK);
        const int32_t stake =
            (int32_t)part_of(led->points, WEIGHT_LEADING) * (shaken ? 2 : 1);
        const int64_t pull = (int64_t)stake * WHOLE * piece_pace(leader) /
                             (distance_between(leader->at, led->at) +
                              greater(led->speed, piece_pace(leader)));
        const int32_t way = distance_between(led->at, led->assignment.at);
        if (pull > best) {
            best = pull;
            const struct point at = point_toward(led->at, led->assignment.at,
                                                 shaken ? 0 : lesser(way, led->speed));
            leader->assignment = (struct assignment){
                place_rounded(situation->board, at), reach * 2 / 3, stake};
        }
    }
}

/* A unit counts for more the nearer its loss would bring its side to breaking. */
static void price_breaking(const struct situation *situation, struct force force,
                           int32_t side)
{
    const int32_t limit = side_break_point(situation->board, side);
    if (limit == 0) {
        return;
    }
    const int32_t margin = greater(limit - side_points_lost(situation->board, side), 1);
    const int64_t game = part_of(army_points(situation), WEIGHT_BREAKING);
    const int64_t lead = side == situation->side && situation_is_ahead(situation)
                             ? part_of(army_points(situation), WEIGHT_KEEPING_A_LEAD)
                             : 0;
    for (int32_t i = 0; i < force.count; i++) {
        struct piece *piece = &force.pieces[i];
        const int64_t share = (int64_t)lesser(piece->points, margin) * WHOLE / margin;
        piece->worth +=
            is_dummy(piece) ? 0 : (int32_t)part_of(part_of(game, share) + lead, share);
    }
}

void assign_pieces(struct situation *situation)
{
    const struct board *board = situation->board;
    if (mission_of(board)->has_goal) {
        play_ambush(situation);
    } else {
        contest_objectives(situation);
    }
    for (int32_t i = 0; i < situation->own.count; i++) {
        struct piece *piece = &situation->own.pieces[i];
        if (piece->assignment.stake == 0 && !is_dummy(piece)) {
            seek_enemy(situation, piece);
        }
    }
    for (int32_t i = 0; i < situation->own.count; i++) {
        struct piece *piece = &situation->own.pieces[i];
        if (piece->leads && piece->stands <= COMMAND_STANDS &&
            situation->turns_left > 0) {
            follow_troops(situation, piece);
        }
    }
    for (int32_t i = 0; i < situation->own.count; i++) {
        suspects_screen(situation, &situation->own.pieces[i]);
    }
    price_breaking(situation, situation->own, situation->side);
    price_breaking(situation, situation->enemy, other_side(situation->side));
    for (int32_t i = 0; i < situation->own.count; i++) {
        struct piece *piece = &situation->own.pieces[i];
        if (piece->assignment.stake == 0 && is_dummy(piece)) {
            shadow_real_marker(situation, piece);
        }
    }
}
