#include "rules/systems/rounds/strike.h"

#include "rules/base/limits.h"
#include "rules/combat/attack.h"
#include "rules/combat/contact.h"
#include "rules/combat/losses.h"
#include "rules/model/unit.h"
#include "rules/table/cavalry.h"
#include "rules/turn/contacts.h"

static bool is_tank(const struct board *board, int32_t stand)
{
    return stand_type_of(board, &board->stands[stand])->class == CLASS_TANK;
}

/* Where a stand fights someone at `toward` from: a garrison's is at the wall. */
static struct point fighting_place(const struct board *board, const struct stand *stand,
                                   struct point toward)
{
    return board->units[stand->unit].garrison == NONE
               ? stand->at
               : contact_point(board, unit_ref(stand->unit), toward);
}

static bool may_strike(const struct board *board, int32_t stand, int32_t victim,
                       int32_t reach)
{
    const struct stand *a = &board->stands[stand];
    const struct stand *b = &board->stands[victim];
    const struct point from = fighting_place(board, a, b->at);
    const struct point to = fighting_place(board, b, a->at);
    return !(is_tank(board, stand) && is_tank(board, victim)) &&
           within(from, to, reach) && !contact_parted(board, from, to);
}

/* Marks the unit's stands that can fight, and lists the stands that they can reach. */
static struct index_list pair_off(struct turn *turn, int32_t unit,
                                  struct index_list foes, bool *fights)
{
    const struct board *board = turn->board;
    struct index_list victims = {0};
    for (int32_t i = 0; i < foes.count; i++) {
        FOR_EACH_STAND (victim, board, foes.items[i]) {
            bool reached = false;
            FOR_EACH_STAND (stand, board, unit) {
                if (may_strike(board, stand, victim,
                               board_numbers(board)->strike_reach)) {
                    fights[stand - board->units[unit].first_stand] = true;
                    reached = true;
                }
            }
            if (reached) {
                *ARENA_PUSH(turn->arena, victims.items, victims.count) = victim;
            }
        }
    }
    return victims;
}

static int32_t nearest_victim(const struct board *board, int32_t stand,
                              struct index_list victims)
{
    int32_t best = NONE;
    int64_t least = INT64_MAX;
    for (int32_t i = 0; i < victims.count; i++) {
        const struct stand *victim = &board->stands[victims.items[i]];
        const int64_t squared = distance_squared(board->stands[stand].at, victim->at);
        if (victim->men > 0 && squared < least &&
            may_strike(board, stand, victims.items[i], ANY_DISTANCE)) {
            best = victims.items[i];
            least = squared;
        }
    }
    return best;
}

/* `harms` has an entry for each of the foes, and this is a victim's. */
static struct harm *harm_to(const struct board *board, int32_t victim,
                            struct index_list foes, struct harm *harms)
{
    int32_t foe = 0;
    while (foes.items[foe] != board->stands[victim].unit) {
        foe++;
    }
    return &harms[foe];
}

static void land_blow(struct turn *turn, int32_t stand, int32_t victim,
                      struct harm *harm)
{
    const struct board *board = turn->board;
    const struct stand_type *type = stand_type_of(board, &board->stands[victim]);
    const int32_t tank_assault =
        stand_type_of(board, &board->stands[stand])->tank_assault;
    if (type->armour == 0 || !armour_saves(turn, victim, tank_assault)) {
        harm->hits_aboard += type->carries + type->tows > 0;
        losses_kill(turn, victim, harm);
    }
}

/* `event` is aimed at the nearest of the foes. */
static void tell_blows(struct turn *turn, struct event event, struct index_list foes,
                       const struct harm *harms)
{
    const struct board *board = turn->board;
    const bool by_unit = board_has(board, GATE_LOSSES_TOLD_BY_UNIT);
    struct harm total = {0};
    for (int32_t i = 0; i < foes.count; i++) {
        if (by_unit && harms[i].dice > 0) {
            if (event.target.index != foes.items[i]) {
                event.target = unit_ref(foes.items[i]);
                event.to = board->units[foes.items[i]].at;
            }
            losses_tell(turn, event, &harms[i]);
        }
        total.dice += harms[i].dice;
        total.hits += harms[i].hits;
        total.kills += harms[i].kills;
        total.stands += harms[i].stands;
    }
    if (!by_unit) {
        losses_tell(turn, event, &total);
    }
}

void strike(struct turn *turn, int32_t unit, struct index_list foes, int32_t round)
{
    const struct board *board = turn->board;
    const int32_t first = board->units[unit].first_stand;
    bool fights[LIMIT_UNIT_STANDS] = {0};
    const struct index_list victims = pair_off(turn, unit, foes, fights);
    if (victims.count == 0) {
        return;
    }
    const int32_t nearest =
        nearest_victim(board, unit_first_stand(board, unit), victims);
    struct event event =
        attack_event(board, EVENT_STRIKE, unit,
                     board->stands[nearest == NONE ? victims.items[0] : nearest].unit);
    event.round = round;
    contacts_show_fighter(turn, unit);
    for (int32_t i = 0; i < victims.count; i++) {
        contacts_show_fighter(turn, board->stands[victims.items[i]].unit);
    }
    turn_roll_openly(turn, true);

    const int32_t shock =
        round == 1 ? cavalry_shock(board, unit, event.target.index) : 0;
    const int32_t need = greater(unit_skill_need(board, unit) - shock, 2);
    bool succeeds[LIMIT_UNIT_STANDS] = {0};
    int32_t facing[LIMIT_UNIT_STANDS] = {0};
    for (int32_t i = 0; i < board->units[unit].stand_count; i++) {
        facing[i] = fights[i] ? nearest_victim(board, first + i, victims) : NONE;
        succeeds[i] = fights[i] && turn_test(turn, ROLL_SKILL_CHECK, unit, need);
    }
    struct harm *harms = ARENA_ARRAY(turn->arena, struct harm, foes.count);
    for (int32_t i = 0; i < board->units[unit].stand_count; i++) {
        if (facing[i] == NONE) {
            continue;
        }
        const int32_t victim =
            succeeds[i] ? nearest_victim(board, first + i, victims) : NONE;
        struct harm *harm =
            harm_to(board, victim == NONE ? facing[i] : victim, foes, harms);
        harm->dice++;
        harm->hits += succeeds[i];
        if (victim != NONE) {
            land_blow(turn, first + i, victim, harm);
        }
    }
    turn_roll_openly(turn, false);
    tell_blows(turn, event, foes, harms);
    for (int32_t i = 0; i < foes.count; i++) {
        losses_settle(turn, foes.items[i], &harms[i], REASON_WIPED_OUT);
    }
}
