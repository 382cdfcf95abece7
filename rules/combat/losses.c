#include "rules/combat/losses.h"

#include "rules/model/unit.h"
#include "rules/table/ground.h"
#include "rules/table/placing.h"
#include "rules/turn/contacts.h"
#include "rules/turn/transport.h"

static bool plate_saves(struct turn *turn, const struct stand *victim, int32_t armour,
                        int32_t anti_tank)
{
    if (!armour_can_fail(armour, anti_tank)) {
        return true;
    }
    const int32_t need = anti_tank - armour;
    return need <= 6 && turn_test(turn, ROLL_ARMOUR_SAVE, victim->unit, need);
}

bool armour_saves(struct turn *turn, int32_t stand, int32_t anti_tank)
{
    const struct stand *victim = &turn->board->stands[stand];
    return plate_saves(turn, victim, side_armour_of(stand_type_of(turn->board, victim)),
                       anti_tank);
}

static bool firepower_kills(struct turn *turn, int32_t firer, int32_t victim,
                            int32_t need)
{
    if (firer != NONE) {
        return turn_test(turn, ROLL_FIREPOWER, firer, need);
    }
    const struct roll nobodys = {.purpose = ROLL_FIREPOWER,
                                 .unit = unit_ref(victim),
                                 .side = NONE,
                                 .hope = HOPE_AT_LEAST,
                                 .need = need};
    return turn_roll(turn, STREAM_OPEN, nobodys) >= need;
}

static int32_t save_need(const struct board *board, struct point at,
                         const struct weapon *weapon)
{
    const struct numbers *numbers = board_numbers(board);
    if (weapon->from_below || !ground_has_cover(board, at)) {
        return numbers->save_open;
    }
    if (ground_fortified(board, at)) {
        return numbers->save_fortified;
    }
    return weapon->from_above || ground_covers_from(board, at, weapon->from)
               ? numbers->save_cover
               : numbers->save_open;
}

static bool soft_stand_dies(struct turn *turn, int32_t firer,
                            const struct stand *victim, const struct weapon *weapon)
{
    const struct board *board = turn->board;
    const bool flies = (stand_type_of(board, victim)->traits & TRAIT_FLIES) != 0;
    const int32_t need =
        flies ? board_numbers(board)->save_open : save_need(board, victim->at, weapon);
    if (turn_test(turn, ROLL_SAVE, victim->unit, need)) {
        return false;
    }
    const bool sheltered = unit_is(board, victim->unit, STATUS_DUG_IN) ||
                           (!flies && ground_is(board, victim->at, TERRAIN_BUNKER));
    return !sheltered || firepower_kills(turn, firer, victim->unit, weapon->firepower);
}

void losses_hit(struct turn *turn, int32_t firer, int32_t stand,
                const struct weapon *weapon, struct harm *harm)
{
    const struct stand *victim = &turn->board->stands[stand];
    const struct stand_type *type = stand_type_of(turn->board, victim);
    const int32_t armour = firer == NONE
                               ? side_armour_of(type)
                               : armour_toward(turn->board, stand, weapon->from);
    if (type->armour > 0 && plate_saves(turn, victim, armour, weapon->anti_tank)) {
        return;
    }
    harm->hits_aboard += type->carries + type->tows > 0;
    if (type->armour > 0 ? firepower_kills(turn, firer, victim->unit, weapon->firepower)
                         : soft_stand_dies(turn, firer, victim, weapon)) {
        losses_kill(turn, stand, harm);
    }
}

void losses_kill(struct turn *turn, int32_t stand, struct harm *harm)
{
    struct stand *victim = &turn->board->stands[stand];
    turn->conduct[victim->unit].combat.took_losses = true;
    contacts_note_kill(turn, stand);
    harm->kills++;
    if (victim->men > 1) {
        victim->men--;
    } else {
        stand_lose(turn->board, stand);
        harm->stands++;
    }
}

static enum reason harm_outcome(const struct harm *harm)
{
    if (harm->kills == 0) {
        return harm->hits == 0 ? REASON_MISSED : REASON_NO_HARM;
    }
    return harm->kills == harm->stands ? REASON_STANDS_LOST : REASON_MEN_LOST;
}

void losses_tell(struct turn *turn, struct event event, const struct harm *harm)
{
    event.dice = harm->dice;
    event.hits = harm->hits;
    event.kills = harm->kills;
    event.stands = harm->stands;
    event.outcome = harm_outcome(harm);
    turn_tell(turn, event);
}

/* Says once that a unit with no stand left is gone. */
static void tell_end(struct turn *turn, int32_t unit, enum reason ending)
{
    struct turn_combat *combat = &turn->conduct[unit].combat;
    if (turn->board->units[unit].presence != PRESENCE_DESTROYED || combat->loss_told) {
        return;
    }
    combat->loss_told = true;
    turn->board->units[unit].combat = (struct unit_combat){0};
    turn_tell(turn, (struct event){.kind = EVENT_DESTROYED,
                                   .unit = unit_ref(unit),
                                   .at = turn->board->units[unit].at,
                                   .outcome = ending});
    turn_unit_destroyed(turn, unit);
}

static void hit_passenger(struct turn *turn, int32_t transport, int32_t passenger,
                          int32_t *hits)
{
    const struct board *board = turn->board;
    struct harm harm = {0};
    for (; *hits > 0 && unit_first_stand(board, passenger) != NONE; --*hits) {
        harm.hits++;
        harm.dice++;
        if (!turn_test(turn, ROLL_SAVE, passenger, board_numbers(board)->save_open)) {
            losses_kill(turn, unit_first_stand(board, passenger), &harm);
        }
    }
    losses_tell(turn,
                (struct event){.kind = EVENT_PASSENGERS_HIT,
                               .unit = unit_ref(passenger),
                               .target = unit_ref(transport),
                               .at = board->units[transport].at},
                &harm);
    tell_end(turn, passenger, REASON_WIPED_OUT);
}

static void lose_aboard(struct turn *turn, int32_t passenger)
{
    unit_lift(turn->board, passenger, PRESENCE_DESTROYED);
    tell_end(turn, passenger, REASON_LOST_ABOARD);
}

/* Those for whom the vehicles that are left have no room get out, pinned. */
static void bail_out(struct turn *turn, int32_t transport)
{
    const struct board *board = turn->board;
    struct load room = unit_on_table(board, transport) ? unit_capacity(board, transport)
                                                       : (struct load){0};
    for (int32_t rider = transport_next_passenger(board, transport, NONE);
         rider != NONE; rider = transport_next_passenger(board, transport, rider)) {
        if (transport_fit(board, rider, &room)) {
            continue;
        }
        if (transport_unload(turn, rider)) {
            losses_pin(turn, rider, REASON_NONE);
        } else {
            lose_aboard(turn, rider);
        }
    }
}

/* Asked first, since finding them means going through every unit. */
static bool may_have_passengers(const struct board *board, int32_t unit)
{
    if (!board_has(board, GATE_TOWING)) {
        return unit_has_class(board, unit, CLASS_TRANSPORT);
    }
    const struct unit *it = &board->units[unit];
    for (int32_t i = 0; i < it->stand_count; i++) {
        const struct stand_type *type =
            stand_type_of(board, &board->stands[it->first_stand + i]);
        if (type->carries > 0 || type->tows > 0) {
            return true;
        }
    }
    return false;
}

void losses_settle(struct turn *turn, int32_t unit, const struct harm *harm,
                   enum reason ending)
{
    const struct board *board = turn->board;
    int32_t hits = harm->hits_aboard;
    int32_t rider = hits > 0 ? transport_next_passenger(board, unit, NONE) : NONE;
    while (rider != NONE && hits > 0) {
        hit_passenger(turn, unit, rider, &hits);
        rider = transport_next_passenger(board, unit, rider);
    }
    tell_end(turn, unit, ending);
    if (harm->stands > 0 && may_have_passengers(board, unit)) {
        bail_out(turn, unit);
    }
}

void losses_remove(struct turn *turn, int32_t unit, enum reason ending)
{
    struct board *board = turn->board;
    unit_lift(board, unit, PRESENCE_DESTROYED);
    tell_end(turn, unit, ending);
    for (int32_t rider = transport_next_passenger(board, unit, NONE); rider != NONE;
         rider = transport_next_passenger(board, unit, rider)) {
        lose_aboard(turn, rider);
    }
}

bool unit_ignores_morale(const struct board *board, int32_t unit)
{
    return combat_of(board)->storms_buildings &&
           (board->units[unit].garrison != NONE || unit_is(board, unit, STATUS_MASSED));
}

void losses_shake(struct turn *turn, int32_t unit, enum status status,
                  enum reason reason)
{
    struct board *board = turn->board;
    if (!unit_on_table(board, unit) || unit_is(board, unit, status) ||
        unit_ignores_morale(board, unit)) {
        return;
    }
    board->units[unit].status |= status;
    turn_tell(turn,
              (struct event){.kind = EVENT_PINNED,
                             .unit = unit_ref(unit),
                             .at = board->units[unit].at,
                             .outcome = status == STATUS_PINNED ? REASON_PINNED
                                                                : REASON_DISORDERED,
                             .reason = reason});
}

void losses_pin(struct turn *turn, int32_t unit, enum reason reason)
{
    const bool disorders = combat_of(turn->board)->fire_disorders;
    losses_shake(turn, unit, disorders ? STATUS_DISORDERED : STATUS_PINNED, reason);
}

void losses_count_hits(struct turn *turn, int32_t unit, int32_t hits)
{
    struct turn_combat *combat = &turn->conduct[unit].combat;
    if (combat->hit_step != (int32_t)turn->step) {
        combat->hit_step = (int32_t)turn->step;
        combat->step_hits = 0;
    }
    combat->step_hits += hits;
    if (combat->step_hits >= board_numbers(turn->board)->pinning_hits &&
        unit_is_soft(turn->board, unit)) {
        losses_pin(turn, unit, REASON_NONE);
    }
}
