/* The assaults and charges that a piece thinks of. */
#include "daemon/tactics/option.h"
#include "daemon/tactics/weights.h"
#include "rules/combat/attack.h"
#include "rules/combat/contact.h"
#include "rules/combat/walls.h"
#include "rules/table/sight.h"

enum {
    BUILDING_SIDES = 4,
    FORMING_UP = INCH * 3 / 2,
    GAP_ERROR = 3 * INCH /* of pieces_gap, at worst */
};

struct approach {
    struct point halt;
    struct path detour; /* no places, if it goes straight */
    enum compass wall;  /* of a building that is stormed */
    int32_t delay;      /* turns before it gets there */
};

/* To the nearest side that no other battalion has, if that takes three turns at most.
 */
static bool approach_wall(struct situation *situation, const struct piece *attacker,
                          const struct piece *foe, struct approach *approach)
{
    const int32_t reach =
        attacker->speed + board_numbers(situation->board)->assault_move;
    int32_t least = 2 * attacker->speed + reach + 1;
    *approach = (struct approach){0};
    for (enum compass wall = NORTH; wall <= WEST; wall++) {
        const struct point door =
            wall_post(situation->board, foe->garrison, wall, attacker->at, FORMING_UP);
        if ((foe->walls_taken >> wall & 1U) != 0 ||
            !within(attacker->at, door, least)) {
            continue;
        }
        const struct routes routes = routes_to(&situation->router, door);
        const int32_t cost = routes_cost(&routes, attacker->at);
        if (cost < least) {
            const struct path route = routes_path(&routes, attacker->at);
            const int32_t delay = (cost > reach) + (cost > reach + attacker->speed);
            const bool is_steered = route.count > 1 || delay > 0;
            least = cost;
            *approach = (struct approach){door, is_steered ? route : (struct path){0},
                                          wall, delay};
        }
    }
    return approach->wall != COMPASS_NONE &&
           (approach->detour.count == 0 || !piece_hidden(attacker));
}

static bool approach_round_corners(struct situation *situation,
                                   const struct piece *attacker,
                                   const struct piece *foe, struct approach *approach)
{
    if (piece_hidden(attacker) || piece_hidden(foe) || foe->garrison != NONE) {
        return false;
    }
    const struct routes routes = routes_to(&situation->router, foe->at);
    const struct path route = routes_path(&routes, attacker->at);
    if (route.count < 2) {
        return false;
    }
    const bool charges = combat_of(situation->board)->charges;
    *approach = (struct approach){
        .halt = point_toward(foe->at, route.points[route.count - 2], INCH),
        .detour = {route.points, route.count - charges}};
    return routes_cost(&routes, attacker->at) - foe->spread <=
           piece_attack_reach(situation->board, attacker, foe);
}

/* False unless the attacker gets there this turn. */
static bool approach_find(struct situation *situation, const struct piece *attacker,
                          const struct piece *foe, struct approach *approach)
{
    const struct board *board = situation->board;
    const int32_t reach = piece_attack_reach(board, attacker, foe);
    if (reach < 0 || pieces_gap(attacker, foe) > reach + GAP_ERROR) {
        return false;
    }
    if (combat_of(board)->storms_buildings && foe->garrison != NONE) {
        return approach_wall(situation, attacker, foe, approach);
    }
    const struct point front = contact_point(board, foe->ref, attacker->at);
    const struct point halt = within(attacker->at, front, INCH)
                                  ? attacker->at
                                  : point_toward(front, attacker->at, INCH);
    const int32_t cost =
        router_leg(situation_router(situation, attacker), attacker->at, halt);
    if (cost == NO_ROUTE) {
        return approach_round_corners(situation, attacker, foe, approach);
    }
    const int32_t gap = piece_hidden(attacker)
                            ? distance_between(attacker->at, front)
                            : contact_gap(board, attacker->unit, foe->ref);
    *approach = (struct approach){.halt = halt};
    return gap + cost - distance_between(attacker->at, halt) <= reach &&
           (!piece_hidden(foe) || sight_between(board, halt, foe->at));
}

/* Battalions that have been sent at a foe already, or that are still to be asked. */
static struct allies allies_against(struct situation *situation,
                                    const struct piece *piece, const struct piece *foe)
{
    struct allies allies = {.count = foe->attackers, .combat_value = foe->attack_value};
    const struct piece *end = situation->own.pieces + situation->own.count;
    struct approach approach;
    for (const struct piece *other = piece + 1;
         other < end && allies.count < BUILDING_SIDES - 1; other++) {
        if (other->unit != NONE && approach_find(situation, other, foe, &approach) &&
            approach.delay == 0) {
            allies.count++;
            allies.combat_value += other->combat_value;
        }
    }
    return allies;
}

/* The defensive fire of those who stand close by the foe. */
static struct fire_forecast fire_of_neighbours(const struct surroundings *surroundings,
                                               const struct piece *stance,
                                               const struct piece *foe)
{
    const struct board *board = surroundings->situation->board;
    struct fire_forecast sum = {0};
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        const struct piece *other = surroundings->foes[i];
        if (other != foe && !piece_hidden(other) && !other->is_unseen &&
            !piece_helpless(other) &&
            pieces_gap(stance, other) <= board_numbers(board)->defensive_fire_reach) {
            const struct fire_forecast fire =
                forecast_fire(board, other, stance, 0, false);
            sum.hits += fire.hits;
            sum.kills += fire.kills;
        }
    }
    return sum;
}

static bool has_tanks_beside(const struct surroundings *surroundings,
                             const struct piece *foe)
{
    const struct board *board = surroundings->situation->board;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        const struct piece *other = surroundings->foes[i];
        if (other->class == CLASS_TANK && !other->flies &&
            pieces_gap(foe, other) <= attack_tank_reach(board)) {
            return true;
        }
    }
    return false;
}

static struct fight_forecast forecast_attack(const struct surroundings *surroundings,
                                             const struct option *attack)
{
    const struct board *board = surroundings->situation->board;
    const struct piece *foe = attack->enemy;
    struct allies allies = {0};
    if (combat_of(board)->shares_melees) {
        allies = allies_against(surroundings->situation, surroundings->piece, foe);
    } else if (!combat_of(board)->charges) {
        allies.count = attacks_are_joint(board) ? foe->attackers : 0;
        allies.tanks_beside = has_tanks_beside(surroundings, foe);
        allies.enemy_fire = fire_of_neighbours(surroundings, &attack->stance, foe);
    } else if (piece_hidden(surroundings->piece) ||
               !sight_between(board, surroundings->piece->at, foe->at)) {
        allies.enemy_fire = forecast_fire(board, foe, &attack->stance, 0, false);
    }
    return forecast_fight(board, &attack->stance, foe, allies);
}

static void weigh_attack(struct best_option *choice, struct piece *foe,
                         struct approach approach)
{
    const struct board *board = choice->surroundings.situation->board;
    const bool melee = combat_of(board)->shares_melees;
    const bool charges = combat_of(board)->charges;
    const struct piece revealed = piece_revealed(choice->surroundings.piece);
    struct option attack = {.kind = charges ? ORDER_CHARGE : ORDER_ASSAULT,
                            .places = approach.detour,
                            .enemy = foe,
                            .side = approach.wall,
                            .fires = !charges && !(melee && foe->garrison != NONE),
                            .stance = piece_moved(board, &revealed, approach.halt)};
    attack.fight = forecast_attack(&choice->surroundings, &attack);
    attack.value =
        part_of(part_of(appraise_fight(&attack.stance, foe, attack.fight), foe->real),
                WEIGHT_BOLDNESS) /
        (1 + approach.delay);
    if (approach.delay > 0) {
        attack.kind = ORDER_MOVE;
        attack.enemy = NULL;
    }
    attack.stance.status |= charges ? STATUS_DISORDERED : 0;
    /* The fight has counted what this foe can do in return. */
    const int32_t real = foe->real;
    foe->real = melee ? real / 2 : 0;
    choice_weigh(choice, &attack);
    foe->real = real;
}

void weigh_attacks(struct best_option *choice)
{
    const struct surroundings *surroundings = &choice->surroundings;
    for (int32_t i = 0;
         surroundings->piece->unit != NONE && i < surroundings->foe_count; i++) {
        struct piece *foe = surroundings->foes[i];
        struct approach approach;
        /* A charge must see its target. */
        const bool screened =
            foe->smoked && combat_of(surroundings->situation->board)->charges;
        if (!screened && !foe->is_unseen && foe->attackers < BUILDING_SIDES &&
            approach_find(surroundings->situation, surroundings->piece, foe,
                          &approach)) {
            weigh_attack(choice, foe, approach);
        }
    }
}

const struct piece *choice_breakthrough(const struct best_option *choice)
{
    const struct surroundings *surroundings = &choice->surroundings;
    const struct board *board = surroundings->situation->board;
    const struct option *first = &choice->best;
    struct option next = *first;
    /* It is reckoned at full strength, so it must expect to keep most of that. */
    if (first->fight.losses > first->stance.men * WEIGHT_FIT_TO_GO_ON) {
        return NULL;
    }
    const struct piece *best = NULL;
    int64_t most = (int64_t)first->stance.assignment.stake * WEIGHT_CONSOLIDATING;
    for (int32_t i = 0; i < surroundings->foe_count; i++) {
        struct piece *foe = surroundings->foes[i];
        if (foe == first->enemy || piece_hidden(foe) || foe->is_unseen ||
            foe->attackers > 0 || piece_attack_reach(board, &first->stance, foe) < 0 ||
            pieces_gap(&first->stance, foe) >
                board_numbers(board)->breakthrough_reach) {
            continue;
        }
        next.enemy = foe;
        const int64_t gain =
            appraise_fight(&next.stance, foe, forecast_attack(surroundings, &next));
        if (gain > most) {
            most = gain;
            best = foe;
        }
    }
    return best;
}
