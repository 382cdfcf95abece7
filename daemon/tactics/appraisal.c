#include "daemon/tactics/appraisal.h"

#include "daemon/tactics/assignments.h"
#include "daemon/tactics/suspects.h"
#include "daemon/tactics/weights.h"
#include "rules/table/sight.h"

int32_t pieces_gap(const struct piece *a, const struct piece *b)
{
    return greater(0, distance_between(a->at, b->at) - a->spread - b->spread);
}

int32_t firing_distance(const struct piece *a, const struct piece *b)
{
    return greater(0, distance_between(a->at, b->at) - (a->spread + b->spread) / 4);
}

int32_t piece_attack_reach(const struct board *board, const struct piece *attacker,
                           const struct piece *defender)
{
    const struct numbers *numbers = board_numbers(board);
    const bool tanks = attacker->class == CLASS_TANK;
    const bool horse = attacker->class == CLASS_CAVALRY;
    if ((!tanks && !horse && attacker->class != CLASS_INFANTRY) || attacker->flies ||
        (horse && defender->garrison != NONE && combat_of(board)->storms_buildings) ||
        defender->flies || attacker->garrison != NONE || piece_helpless(attacker) ||
        piece_is(attacker, STATUS_PINNED) ||
        (tanks && defender->class == CLASS_TANK && combat_of(board)->bars_tank_duels)) {
        return -1;
    }
    return combat_of(board)->charges ? numbers->charge_move + INCH / 2
                                     : attacker->speed + numbers->assault_reach;
}

static void keep_nearest(struct surroundings *surroundings, struct piece *foe)
{
    const struct point at = surroundings->piece->at;
    int32_t place = lesser(surroundings->foe_count, MOST_FOES);
    surroundings->foe_count = lesser(surroundings->foe_count + 1, MOST_FOES);
    for (; place > 0 && distance_squared(at, foe->at) <
                            distance_squared(at, surroundings->foes[place - 1]->at);
         place--) {
        surroundings->foes[place] = surroundings->foes[place - 1];
    }
    surroundings->foes[place] = foe;
}

struct surroundings surroundings_open(struct situation *situation,
                                      const struct piece *piece)
{
    struct surroundings surroundings = {
        .situation = situation,
        .piece = piece,
        .routes = routes_to(situation_router(situation, piece), piece->assignment.at),
        .foes = arena_array(situation->arena, MOST_FOES + 1, sizeof(void *))};
    for (int32_t i = 0; i < situation->enemy.count; i++) {
        keep_nearest(&surroundings, &situation->enemy.pieces[i]);
    }
    return surroundings;
}

/* What has been lost once a piece is down so many men. Its last men count for most,
 * since they take its hold on the ground with them. */
static int64_t cost_of_losses(const struct piece *piece, int64_t men)
{
    const int64_t share = men < (int64_t)piece->men * WHOLE ? men / piece->men : WHOLE;
    const int64_t steep = (share + part_of(share, share)) / 2;
    return piece->points * share +
           (piece->worth - piece->points + piece->assignment.stake) * steep;
}

static int64_t cost_of_pinning(const struct board *board, const struct piece *piece,
                               int32_t hits)
{
    if (piece->armour > 0 || piece_is(piece, STATUS_PINNED | STATUS_DISORDERED)) {
        return 0;
    }
    return part_of((int64_t)piece->worth * forecast_pinning(board, hits),
                   WEIGHT_PINNING);
}

/* Chance may spare a unit whose expected losses are all of it, so it is never quite
 * written off. */
static int64_t likely_losses(const struct piece *piece, int64_t kills)
{
    const int64_t all = (int64_t)piece->men * WHOLE;
    const int64_t sure = all * 2 / 3;
    return kills <= sure ? kills
                         : all - (all - sure) * (all - sure) / (all - 2 * sure + kills);
}

static int64_t appraise_fire(const struct board *board, const struct piece *target,
                             struct fire_forecast fire)
{
    const int32_t due = target->kills_due;
    return cost_of_losses(target, likely_losses(target, due + fire.kills)) -
           cost_of_losses(target, likely_losses(target, due)) +
           cost_of_pinning(board, target, target->hits_due + fire.hits) -
           cost_of_pinning(board, target, target->hits_due);
}

static int64_t cost_of_rout(const struct piece *piece, int32_t chance)
{
    return (part_of(piece->assignment.stake, WEIGHT_ROUT_OF_STAKE) +
            part_of(piece->points, WEIGHT_ROUT_OF_POINTS)) *
           chance;
}

int64_t appraise_fight(const struct piece *attacker, const struct piece *defender,
                       struct fight_forecast fight)
{
    const int32_t due = defender->kills_due;
    return cost_of_losses(defender, due + fight.kills) - cost_of_losses(defender, due) +
           cost_of_rout(defender, fight.won) - cost_of_losses(attacker, fight.losses) -
           cost_of_rout(attacker, fight.lost);
}

/* The worst that one foe could do to a piece in the enemy's next turn. */
static int64_t threat_of(const struct situation *situation, const struct piece *foe,
                         const struct piece *stance, bool seen)
{
    const struct board *board = situation->board;
    const int32_t distance = firing_distance(foe, stance);
    int64_t worst = 0;
    if ((seen || (foe->indirect && stance->observed)) && distance <= foe->range) {
        worst = appraise_fire(board, stance,
                              forecast_fire(board, foe, stance, distance, false));
    } else if (!combat_of(board)->one_action && foe->garrison == NONE &&
               distance <= foe->range + foe->speed) {
        const int32_t closer = greater(0, distance - foe->speed);
        worst = appraise_fire(board, stance,
                              forecast_fire(board, foe, stance, closer, true));
        worst =
            part_of(worst, seen ? WEIGHT_FIRE_AFTER_CLOSING : WEIGHT_FIRE_FROM_UNSEEN);
    }
    if (pieces_gap(foe, stance) <= piece_attack_reach(board, foe, stance)) {
        const struct fight_forecast fight =
            forecast_fight(board, foe, stance, (struct allies){0});
        const int64_t harm =
            part_of(appraise_fight(foe, stance, fight),
                    seen ? WEIGHT_ATTACK_FROM_SEEN : WEIGHT_ATTACK_FROM_UNSEEN);
        worst = harm > worst ? harm : worst;
    }
    return piece_hidden(stance) ? part_of(worst, forecast_spotting(board, distance)) / 2
                                : worst;
}

/* The chance that a foe is real, lives, and picks this piece out of all it might. */
static int64_t attention_of(const struct piece *foe)
{
    if (piece_is(foe, STATUS_RE_FORMING | STATUS_MASSED)) {
        return 0;
    }
    const int64_t fit = WHOLE - likely_losses(foe, foe->kills_due) / foe->men;
    const int64_t steady = piece_is(foe, STATUS_FALLING_BACK) ? WHOLE / 2 : WHOLE;
    return part_of(part_of(fit, foe->real), steady) * WHOLE /
           (WHOLE + WEIGHT_DISTRACTION * greater(0, foe->targets - 1));
}

static int64_t shot_at(const struct board *board, const struct piece *firer,
                       const struct piece *target, bool hurried)
{
    const int32_t distance = firing_distance(firer, target);
    const int64_t harm = appraise_fire(
        board, target, forecast_fire(board, firer, target, distance, hurried));
    if (!piece_hidden(target) || distance > firer->range) {
        return harm;
    }
    /* Even a dummy is in the way until it is found. */
    const int64_t news = (int64_t)target->points * WEIGHT_SPOTTING;
    return part_of(part_of(harm, target->real) + news,
                   forecast_spotting(board, distance));
}

int64_t appraise_menace(const struct situation *situation, const struct piece *foe)
{
    const struct board *board = situation->board;
    int64_t worst = 0;
    for (int32_t i = 0; i < situation->own.count; i++) {
        const struct piece *own = &situation->own.pieces[i];
        if (!piece_hidden(own) && firing_distance(foe, own) <= foe->range &&
            sight_between(board, foe->at, own->at)) {
            worst = greater64(worst, shot_at(board, foe, own, false));
        }
    }
    return worst;
}

/* What an attack hand to hand might gain next turn. */
static int64_t opening_against(const struct board *board, const struct piece *stance,
                               const struct piece *foe, bool seen)
{
    if (pieces_gap(stance, foe) > piece_attack_reach(board, stance, foe)) {
        return 0;
    }
    const struct allies allies = {.count = foe->attackers,
                                  .combat_value = foe->attack_value};
    const int64_t gain =
        appraise_fight(stance, foe, forecast_fight(board, stance, foe, allies));
    return part_of(part_of(gain, foe->real),
                   seen ? WEIGHT_OPENING_SEEN : WEIGHT_OPENING_UNSEEN);
}

/* What it costs to be so far from the assignment. */
static int64_t cost_of_distance(const struct surroundings *surroundings,
                                const struct piece *stance)
{
    const struct situation *situation = surroundings->situation;
    const struct piece *piece = surroundings->piece;
    const bool straight =
        stance->flies || stance->garrison != NONE ||
        within(stance->at, piece->assignment.at, piece->assignment.reach);
    const int64_t distance = straight
                                 ? distance_between(stance->at, piece->assignment.at)
                                 : routes_cost(&surroundings->routes, stance->at);
    /* A garrison holds an objective in its building, whoever stands outside. */
    const bool shut_out =
        surroundings->routes.stop_short > 0 && stance->garrison == NONE;
    if (distance <= piece->assignment.reach && piece_hidden(stance) &&
        situation->board->objective_count > 0) {
        /* A marker holds nothing, and shows its unit only by attacking. */
        const int64_t turns = situation->turns_left + 1;
        return (int64_t)piece->assignment.stake * WEIGHT_STILL_HIDDEN / (turns * turns);
    }
    if (distance <= piece->assignment.reach) {
        return (int64_t)piece->assignment.stake *
               (shut_out ? WEIGHT_SHUT_OUT
                         : distance * WEIGHT_OFF_CENTRE /
                               greater(piece->assignment.reach, 1));
    }
    const int64_t turns =
        (distance - piece->assignment.reach) * WHOLE / piece_pace(piece) +
        (stance->garrison != NONE ? WHOLE / 2 : 0);
    const int64_t left = lesser(situation->turns_left, TURNS_FORESEEN);
    const int64_t late = turns - left * WEIGHT_TIME_IN_HAND;
    const bool scores_each_turn = situation->board->scenario->terms.scores_each_turn;
    int64_t share =
        (scores_each_turn ? WEIGHT_ABSENCE_IF_SCORING : WEIGHT_ABSENCE / (left + 1)) +
        (shut_out ? WEIGHT_SHUT_OUT : 0) +
        part_of(turns, scores_each_turn
                           ? WEIGHT_EACH_TURN_AWAY_IF_SCORING
                           : WEIGHT_EACH_TURN_AWAY + WEIGHT_URGENCY / (left + 1));
    /* Infantry that comes early can dig in, but armour only stands to be shot at. */
    if (late < 0 && piece->armour > 0 && situation_scores_at_end(situation)) {
        share = part_of(share, WEIGHT_ARMOUR_EARLY);
    }
    if (piece_hidden(stance) && situation->board->objective_count > 0) {
        share += WEIGHT_STILL_HIDDEN / ((left + 1) * (left + 1));
    }
    if (late > 0) {
        share += left == 0 ? WHOLE / 2 : part_of(late, WEIGHT_EACH_TURN_LATE);
    }
    return piece->assignment.stake * share;
}

/* Cover is worth something even before the enemy comes. */
static int64_t worth_of_shelter(const struct surroundings *surroundings,
                                const struct piece *stance)
{
    const struct situation *situation = surroundings->situation;
    const struct assignment assignment = surroundings->piece->assignment;
    if (stance->armour > 0 ||
        !within(stance->at, assignment.at, assignment.reach + 2 * INCH)) {
        return 0;
    }
    const struct shelter shelter = stance->shelter;
    const int32_t steps = board_numbers(situation->board)->save_open - shelter.save +
                          shelter.concealed + 3 * shelter.hardened;
    return (int64_t)stance->worth * steps * lesser(situation->turns_left, 3) *
           WEIGHT_SHELTER;
}

/* What it is worth to look at ground where the enemy may be. */
static int64_t worth_of_watching(const struct board *board, const struct piece *stance,
                                 const struct piece *foe, bool seen)
{
    return seen && piece_would_spot(board, stance, foe->at)
               ? part_of((int64_t)foe->points * foe->real,
                         stance->scouts ? WEIGHT_SCOUTING : WEIGHT_WATCHING)
               : 0;
}

struct prospect appraise_stance(const struct surroundings *surroundings,
                                const struct piece *stance, bool hurried)
{
    const struct situation *situation = surroundings->situation;
    const struct board *board = situation->board;
    struct prospect prospect = {0};
    int64_t danger = 0;
    int64_t outlook = 0;
    int64_t news = 0;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        const struct piece *foe = surroundings->foes[i];
        const int32_t reach =
            greater(stance->range + stance->speed, foe->range + foe->speed) + INCH;
        if (!within(stance->at, foe->at, reach + stance->spread + foe->spread)) {
            continue;
        }
        const bool seen =
            stance->flies || foe->flies || sight_between(board, stance->at, foe->at);
        danger += part_of(threat_of(situation, foe, stance, seen), attention_of(foe));
        if (foe->is_unseen) {
            news += worth_of_watching(board, stance, foe, seen);
            outlook = greater64(outlook,
                                seen ? part_of(shot_at(board, stance, foe, false),
                                               part_of(foe->real, WEIGHT_LYING_IN_WAIT))
                                     : 0);
            continue;
        }
        if (seen || (stance->indirect && foe->observed)) {
            const int64_t steady = shot_at(board, stance, foe, false);
            prospect.shots[i] =
                hurried && steady > 0 ? shot_at(board, stance, foe, true) : steady;
            outlook = steady > outlook ? steady : outlook;
        }
        const int64_t fight = opening_against(board, stance, foe, seen);
        outlook = fight > outlook ? fight : outlook;
    }
    const int64_t all = cost_of_losses(stance, (int64_t)stance->men * WHOLE);
    danger = situation->enemy_replies ? danger * all / (all + danger / 2) : 0;
    outlook = situation->turns_left > 0 ? outlook : 0;
    news = situation->turns_left > 0 ? news : 0;
    const int32_t caution = situation_scores_at_end(situation)
                                ? WEIGHT_CAUTION_IF_END_SCORES
                                : WEIGHT_CAUTION;
    prospect.ground =
        part_of(outlook, WEIGHT_FORESIGHT) + news - part_of(danger, caution) +
        worth_of_shelter(surroundings, stance) - cost_of_distance(surroundings, stance);
    return prospect;
}
