#include "rules/combat/fire.h"

#include "rules/combat/shelling.h"
#include "rules/combat/volley.h"
#include "rules/model/unit.h"
#include "rules/table/nearby.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"
#include "rules/movement/hindrance.h"
#include "rules/combat/refusal.h"
#include "rules/weapons/priority.h"

/* Of one order's targets, so that a long list earns no longer an answer. */
enum { MOST_FAILURES_TOLD = 6 };

struct verdict fire_refusal(const struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    const enum reason hindrance = status_hindrance(board, order->subject.index);
    if (hindrance != REASON_NONE) {
        return verdict_of(hindrance);
    }
    if (!unit_can_shoot(board, order->subject.index)) {
        return verdict_of(REASON_UNARMED);
    }
    /* One target that is there will do, but none may be a mistake. */
    struct verdict verdict = verdict_of(REASON_NOT_UNDERSTOOD);
    for (int32_t i = 0; i < order->target_count; i++) {
        const struct ref named = order->targets[i];
        const struct verdict own = target_now(turn, named).kind == REF_NOTHING
                                       ? target_refusal(board, turn->side, named)
                                       : verdict_of(REASON_NONE);
        if (own.reason == REASON_TARGET_FRIENDLY || own.reason == REASON_NOT_A_TARGET) {
            return own;
        }
        if (i == 0 || own.reason == REASON_NONE) {
            verdict = own;
        }
    }
    return verdict;
}

static struct verdict named_refusal(const struct turn *turn, int32_t unit,
                                    struct ref named)
{
    const struct ref target = target_now(turn, named);
    return target.kind == REF_NOTHING ? verdict_on(target_absence(turn->board), named)
                                      : reach_refusal(turn, unit, target, true);
}

static struct verdict shot_caution(const struct turn *trial, int32_t unit,
                                   struct ref target, int32_t distance)
{
    if (target.kind == REF_MARKER) {
        return verdict_too_far(REASON_MUST_SPOT, target, distance, 0);
    }
    const struct point place = attacker_place(trial, unit);
    return unit_can_harm(trial->board, unit,
                         unit_hidden(trial->board, unit) ? &place : NULL, target.index)
               ? verdict_of(REASON_NONE)
               : verdict_on(REASON_TARGET_TOO_TOUGH, target);
}

void fire_outlook(const struct turn *trial, const struct order *order,
                  struct outlook *outlook)
{
    const int32_t unit = order->subject.index;
    const enum reason hindrance = firer_hindrance(trial, unit);
    if (hindrance != REASON_NONE) {
        outlook->refusal = verdict_of(hindrance);
        return;
    }
    /* A move may end elsewhere than in the trial. */
    const bool certain =
        !trial->conduct[unit].moved &&
        point_equals(attacker_place(trial, unit), trial->conduct[unit].combat.start);
    struct verdict *failures =
        ARENA_ARRAY(trial->arena, struct verdict, order->target_count);
    for (int32_t i = 0; i < order->target_count; i++) {
        const struct ref named = order->targets[i];
        const struct verdict verdict = named_refusal(trial, unit, named);
        if (verdict.reason == REASON_NONE) {
            outlook->caution = i > 0
                                   ? failures[0]
                                   : shot_caution(trial, unit, target_now(trial, named),
                                                  verdict.distance);
            return;
        }
        failures[i] = verdict;
        if (i > 0 && i < MOST_FAILURES_TOLD) {
            failures[i - 1].next = &failures[i];
        }
    }
    *(certain ? &outlook->refusal : &outlook->caution) = failures[0];
}

struct verdict fire_at_will_caution(const struct turn *trial, int32_t unit)
{
    if (unit_hidden(trial->board, unit)) {
        return verdict_of(REASON_HIDDEN_NEEDS_TARGET);
    }
    return verdict_of(trial->board->phase == PHASE_BATTLE ? firer_hindrance(trial, unit)
                                                          : REASON_NONE);
}

static bool fire_volley(struct turn *turn, int32_t unit, int32_t target)
{
    struct conduct *conduct = &turn->conduct[unit];
    const struct volley volley = {.kind = EVENT_FIRE,
                                  .firer = unit,
                                  .target = target,
                                  .hurried = conduct->moved ||
                                             conduct->orders[SLOT_ASSAULT] != NULL,
                                  .indirect = true};
    const struct harm harm = volley_fire(turn, &volley);
    if (harm.dice == 0) {
        return false;
    }
    conduct->fired = true;
    losses_count_hits(turn, target, harm.hits);
    return true;
}

/* Whether a unit that it cannot reach was a target until others fired. `unshot` is the
 * stands as the fire step began, or NULL if that is not kept. */
static bool was_shot_away(const struct turn *turn, int32_t unit, struct ref named,
                          struct stand *unshot)
{
    const struct ref target = target_now(turn, named);
    if (unshot == NULL || turn->vigil != NULL || named.kind == REF_MARKER ||
        target.kind != REF_UNIT || !turn->conduct[target.index].combat.took_losses) {
        return false;
    }
    struct board board = *turn->board;
    struct turn earlier = *turn;
    board.stands = unshot;
    earlier.board = &board;
    return reach_refusal(&earlier, unit, target, true).reason == REASON_NONE;
}

/* True once the unit's fire is spent; otherwise `else` applies, and `*failure` says why
 * unless everyone has just been told. */
static bool fire_at_named(struct turn *turn, int32_t unit, struct ref named,
                          struct stand *unshot, struct verdict *failure)
{
    struct ref target = target_now(turn, named);
    if (target.kind == REF_UNIT && !unit_hidden(turn->board, unit) &&
        fire_volley(turn, unit, target.index)) {
        return true;
    }
    *failure = named_refusal(turn, unit, named);
    if (failure->reason != REASON_NONE) {
        if (was_shot_away(turn, unit, named, unshot)) {
            *failure = verdict_on(REASON_SHOT_AWAY, target);
        }
        return false;
    }
    attacker_reveal(turn, unit, target);
    if (target.kind == REF_MARKER) {
        const struct sighting sighting = hidden_spot(turn, unit, target.index);
        turn->conduct[unit].combat.acted = true;
        if (sighting.result != SPOTTING_UNIT) {
            return sighting.result == SPOTTING_FAILED;
        }
        target = unit_ref(sighting.unit);
    }
    if (fire_volley(turn, unit, target.index)) {
        return true;
    }
    *failure = reach_refusal(turn, unit, target, true);
    return false;
}

static void fire_at_targets(struct turn *turn, const struct order *order,
                            struct stand *unshot)
{
    const int32_t unit = order->subject.index;
    struct verdict failures[MOST_FAILURES_TOLD] = {
        verdict_of(firer_hindrance(turn, unit))};
    int32_t failed = failures[0].reason != REASON_NONE;
    const int32_t count = failed == 0 ? order->target_count : 0;
    const int32_t most =
        board_has(turn->board, GATE_ELSE_IS_TOLD) ? MOST_FAILURES_TOLD : 1;
    for (int32_t i = 0; i < count; i++) {
        struct verdict failure = {0};
        if (fire_at_named(turn, unit, order->targets[i], unshot, &failure)) {
            return;
        }
        if (failure.reason != REASON_NONE && failed < most) {
            failures[failed++] = failure;
        }
    }
    if (failed > 0) {
        turn_refuse(turn, order, failures[0]);
    }
    for (int32_t i = 1; i < failed; i++) {
        turn_tell_side(turn, turn->side,
                       verdict_event(EVENT_ELSE_FAILED, order->subject, failures[i]));
    }
}

void fire_as_ordered(struct turn *turn, const struct order *order)
{
    fire_at_targets(turn, order, NULL);
}

/* Of the enemies that it can see and harm, the nearest of the first priority; or NONE.
 */
static int32_t target_of_choice(struct turn *turn, int32_t unit, struct taste taste)
{
    const struct board *board = turn->board;
    const struct index_list enemies =
        enemies_within(turn->arena, board, unit, unit_range(board, unit));
    const struct point at = board->units[unit].at;
    struct volley volley = {.firer = unit, .indirect = true};
    struct candidate best = NO_CANDIDATE;
    for (int32_t i = 0; i < enemies.count; i++) {
        volley.target = enemies.items[i];
        const struct candidate next = candidate_of(board, taste, at, volley.target);
        if (candidate_beats(next, best) &&
            unit_can_harm(board, unit, NULL, volley.target) &&
            volley_bears(board, &volley)) {
            best = next;
        }
    }
    return best.unit;
}

static void fire_at_will(struct turn *turn, int32_t unit)
{
    const struct board *board = turn->board;
    const struct taste taste = taste_of(turn->game, unit);
    /* Usually the nearest stand's unit is the choice, and the search is saved. */
    const int32_t nearest = nearest_stand(
        board, other_side(turn->side), board->units[unit].at, unit_range(board, unit));
    if (nearest != NONE && stand_spotted(board, nearest)) {
        const int32_t enemy = board->stands[nearest].unit;
        const enum priority first =
            taste.prefers != 0 ? PRIORITY_PREFERRED : PRIORITY_FITTING;
        if (priority_of(board, taste, enemy) == first &&
            unit_can_harm(board, unit, NULL, enemy) && fire_volley(turn, unit, enemy)) {
            return;
        }
    }
    const int32_t target = target_of_choice(turn, unit, taste);
    if (target != NONE) {
        fire_volley(turn, unit, target);
    }
}

static bool fires_unbidden(const struct turn *turn, int32_t unit)
{
    return turn->board->units[unit].side == turn->side &&
           unit_on_table(turn->board, unit) &&
           turn->conduct[unit].orders[SLOT_FIRE] == NULL &&
           turn->conduct[unit].orders[SLOT_ASSAULT] == NULL &&
           !turn->game->secrets.units[unit].standing.hold_fire &&
           !turn->game->secrets.units[unit].standing.overwatch;
}

static bool free_to_fire(const struct turn *turn, int32_t unit)
{
    return firer_hindrance(turn, unit) == REASON_NONE &&
           unit_can_shoot(turn->board, unit);
}

static bool any_enemy_spotted(const struct turn *turn)
{
    const struct board *board = turn->board;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side != turn->side && unit_spotted(board, unit)) {
            return true;
        }
    }
    return false;
}

void fire_step(struct turn *turn)
{
    const struct board *board = turn->board;
    struct stand *unshot =
        board_has(board, GATE_ELSE_IS_TOLD)
            ? arena_copy(turn->scratch, board->stands, (size_t)board->stand_count,
                         sizeof *board->stands)
            : NULL;
    for (int32_t i = 0; i < turn->orders.count; i++) {
        const struct order *order = &turn->orders.items[i];
        const int32_t unit = order->subject.index;
        if (order->kind == ORDER_FIRE_AT) {
            fire_at_targets(turn, order, unshot);
        } else if (order->kind == ORDER_FIRE_AT_PLACE) {
            shelling_fire(turn, order);
        } else if (order->kind == ORDER_FIRE_AT_WILL &&
                   unit_on_table(turn->board, unit) && free_to_fire(turn, unit) &&
                   !combat_attack_forbids_fire(turn, unit)) {
            fire_at_will(turn, unit);
        }
    }
    /* Until the armies of a double-blind game meet, no unit need seek a target. */
    const bool has_targets = any_enemy_spotted(turn);
    for (int32_t unit = 0; has_targets && unit < board->unit_count; unit++) {
        if (fires_unbidden(turn, unit) && free_to_fire(turn, unit)) {
            fire_at_will(turn, unit);
        }
    }
}
