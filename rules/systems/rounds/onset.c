#include "rules/systems/rounds/onset.h"

#include "rules/combat/attack.h"
#include "rules/combat/contact.h"
#include "rules/combat/mines.h"
#include "rules/combat/volley.h"
#include "rules/model/unit.h"
#include "rules/systems/rounds/foes.h"
#include "rules/table/placing.h"

/* The tanks that an assault on `enemy` would bring a unit up against, or NONE. */
static int32_t tanks_in_the_way(struct turn *turn, int32_t unit, int32_t enemy)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    if (unit_has_class(board, enemy, CLASS_TANK)) {
        return enemy;
    }
    if (!board_has(board, GATE_TEST_FOR_NEARBY_TANKS)) {
        return NONE;
    }
    const struct index_list foes =
        foes_within(turn, unit, numbers->assault_move + numbers->strike_reach);
    for (int32_t i = 0; i < foes.count; i++) {
        if (unit_has_class(board, foes.items[i], CLASS_TANK) &&
            contact_gap(board, foes.items[i], unit_ref(enemy)) <=
                attack_tank_reach(board)) {
            return foes.items[i];
        }
    }
    return NONE;
}

static bool dares_assault(struct turn *turn, struct assaulter *member, int32_t enemy)
{
    if (!unit_has_troops(turn->board, member->unit)) {
        return true;
    }
    const int32_t tanks = tanks_in_the_way(turn, member->unit, enemy);
    if (tanks == NONE) {
        member->shuns_tanks = board_has(turn->board, GATE_TEST_FOR_NEARBY_TANKS);
        return true;
    }
    struct event event = test_motivation(turn, EVENT_TANK_TERROR, member->unit);
    event.target = unit_ref(tanks);
    turn_tell(turn, event);
    return event.passed;
}

static void close_in(struct turn *turn, struct assaulter *member, int32_t enemy)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    const struct unit *unit = &board->units[member->unit];
    member->before = arena_copy(turn->arena, &board->stands[unit->first_stand],
                                (size_t)unit->stand_count, sizeof *member->before);
    member->got_through =
        contact_close(turn, member->unit, enemy, numbers->assault_move) &&
        foes_within(turn, member->unit, numbers->strike_reach).count > 0;
}

static bool is_going_in(const struct board *board, const struct assaulter *member)
{
    return member->result == REASON_NONE && unit_on_table(board, member->unit);
}

/* By unit: whether it is near enough to some member to fire. */
static const bool *defensive_firers(struct turn *turn,
                                    const struct assault_party *party)
{
    const struct board *board = turn->board;
    bool *fires = ARENA_ARRAY(turn->arena, bool, board->unit_count);
    for (int32_t i = 0; i < party->count; i++) {
        if (!is_going_in(board, &party->members[i])) {
            continue;
        }
        const struct index_list near = contact_enemies(
            turn, party->members[i].unit, board_numbers(board)->defensive_fire_reach);
        for (int32_t n = 0; n < near.count; n++) {
            fires[near.items[n]] = true;
        }
    }
    return fires;
}

/* The nearest member that the firer has a shot at, and can harm if it can harm any. */
static int32_t defensive_target(const struct board *board,
                                const struct assault_party *party, struct volley volley)
{
    int32_t best = NONE;
    int32_t least = INT32_MAX;
    for (int32_t i = 0; i < party->count; i++) {
        volley.target = party->members[i].unit;
        if (!is_going_in(board, &party->members[i]) || !volley_bears(board, &volley)) {
            continue;
        }
        const int32_t cost =
            contact_gap(board, volley.firer, unit_ref(volley.target)) +
            (unit_can_harm(board, volley.firer, NULL, volley.target) ? 0
                                                                     : ANY_DISTANCE);
        if (cost < least) {
            best = volley.target;
            least = cost;
        }
    }
    return best;
}

/* True if the fire pins the party's soft units. */
static bool defensive_fire(struct turn *turn, const struct assault_party *party)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    const bool *fires = defensive_firers(turn, party);
    int32_t *hits = ARENA_ARRAY(turn->arena, int32_t, board->unit_count);
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (!fires[unit] || numbers->defensive_fire_range == 0 ||
            unit_is(board, unit, STATUS_FALLING_BACK)) {
            continue;
        }
        struct volley volley = {.kind = EVENT_DEFENSIVE_FIRE,
                                .firer = unit,
                                .range = numbers->defensive_fire_range};
        volley.target = defensive_target(board, party, volley);
        if (volley.target != NONE) {
            hits[volley.target] += volley_fire(turn, &volley).hits;
        }
    }
    int32_t total = 0;
    for (int32_t i = 0; i < party->count; i++) {
        const int32_t unit = party->members[i].unit;
        total += unit_is_soft(board, unit) ? hits[unit] : 0;
    }
    return total >= numbers->pinning_hits;
}

/* A stand stays where it is if its old place is taken. */
static void put_back(struct turn *turn, const struct assaulter *member, int32_t enemy)
{
    struct board *board = turn->board;
    const struct unit *unit = &board->units[member->unit];
    struct event event = attack_event(board, EVENT_REPULSED, member->unit, enemy);
    bool stays[LIMIT_UNIT_STANDS] = {0};
    FOR_EACH_STAND (stand, board, member->unit) {
        const int32_t i = stand - unit->first_stand;
        stays[i] =
            others_within(board, member->unit, member->before[i].at, STAND_SPACING - 1);
    }
    /* One that stays may itself be on another's old place. */
    for (bool more = board_has(board, GATE_JOINT_ASSAULTS); more;) {
        more = false;
        FOR_EACH_STAND (stand, board, member->unit) {
            for (int32_t i = 0;
                 stays[stand - unit->first_stand] && i < unit->stand_count; i++) {
                if (!stays[i] && within(member->before[i].at, board->stands[stand].at,
                                        STAND_SPACING - 1)) {
                    stays[i] = true;
                    more = true;
                }
            }
        }
    }
    FOR_EACH_STAND (stand, board, member->unit) {
        if (!stays[stand - unit->first_stand]) {
            stand_put(board, stand, member->before[stand - unit->first_stand].at);
        }
    }
    unit_recentre(board, member->unit);
    event.to = unit->at;
    turn_tell(turn, event);
    losses_pin(turn, member->unit, REASON_NONE);
}

static bool comes_to_grips(struct turn *turn, const struct assaulter *member,
                           int32_t enemy, bool pinned)
{
    const struct board *board = turn->board;
    const struct numbers *numbers = board_numbers(board);
    if (!unit_on_table(board, member->unit)) {
        return false;
    }
    if (pinned && unit_is_soft(board, member->unit)) {
        put_back(turn, member, enemy);
        return false;
    }
    const int32_t reach =
        member->got_through ? numbers->assault_reach : numbers->strike_reach;
    if (foes_within(turn, member->unit, reach).count == 0) {
        turn_tell(turn, attack_event(board, EVENT_STALLED, member->unit, enemy));
        return false;
    }
    return true;
}

void onset(struct turn *turn, struct assault_party *party, enum reason told_as)
{
    for (int32_t i = 0; i < party->count; i++) {
        struct assaulter *member = &party->members[i];
        struct event event =
            attack_event(turn->board, EVENT_ASSAULT, member->unit, party->enemy);
        event.outcome = i > 0 && told_as == REASON_NONE ? REASON_JOINED_IN : told_as;
        turn_tell(turn, event);
        if (dares_assault(turn, member, party->enemy)) {
            close_in(turn, member, party->enemy);
        } else {
            member->result = REASON_NO_FIGHT;
        }
    }
    mines_go_off(turn);
    const bool pinned = defensive_fire(turn, party);
    /* Last in is first out, which leaves the others' old places free. */
    for (int32_t i = party->count - 1; i >= 0; i--) {
        struct assaulter *member = &party->members[i];
        if (member->result == REASON_NONE &&
            !comes_to_grips(turn, member, party->enemy, pinned)) {
            member->result = REASON_ATTACK_STOPPED;
        }
    }
}
