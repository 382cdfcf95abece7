#include "rules/combat/shelling.h"

#include "rules/combat/volley.h"
#include "rules/movement/hindrance.h"
#include "rules/table/nearby.h"
#include "rules/turn/contacts.h"

/* With no place, whether it has such a weapon at all. */
static struct verdict reach_of(const struct board *board, int32_t unit,
                               const struct point *at)
{
    struct verdict verdict = verdict_of(REASON_NOT_INDIRECT);
    FOR_EACH_STAND (stand, board, unit) {
        for (int32_t which = 0; which < STAND_WEAPONS; which++) {
            const struct stand_type *weapon = stand_weapon(board, stand, which);
            if (weapon == NULL || (weapon->traits & TRAIT_INDIRECT) == 0) {
                continue;
            }
            const struct field_of_fire field = field_of(board, stand, weapon);
            if (at == NULL || field_reaches(&field, *at)) {
                return verdict_of(REASON_NONE);
            }
            const bool is_near = field_too_close(&field, *at);
            verdict = (struct verdict){.reason = is_near ? REASON_PLACE_TOO_CLOSE
                                                         : REASON_PLACE_OUT_OF_RANGE,
                                       .distance = distance_between(field.from, *at),
                                       .limit = is_near ? field.least : field.most,
                                       .at = *at};
        }
    }
    return verdict;
}

struct verdict shelling_refusal(const struct board *board, int32_t unit)
{
    if (!board->scenario->double_blind) {
        return verdict_of(REASON_NOT_DOUBLE_BLIND);
    }
    const struct verdict verdict = reach_of(board, unit, NULL);
    return verdict.reason != REASON_NONE ? verdict
                                         : verdict_of(status_hindrance(board, unit));
}

static struct verdict refusal_now(const struct turn *turn, const struct order *order)
{
    const enum reason hindrance = firer_hindrance(turn, order->subject.index);
    return hindrance != REASON_NONE
               ? verdict_of(hindrance)
               : reach_of(turn->board, order->subject.index, order->places.points);
}

void shelling_outlook(const struct turn *trial, const struct order *order,
                      struct outlook *outlook)
{
    /* A move may end elsewhere than in the trial. */
    const bool certain = !trial->conduct[order->subject.index].moved;
    *(certain ? &outlook->refusal : &outlook->caution) = refusal_now(trial, order);
}

void shelling_fire(struct turn *turn, const struct order *order)
{
    const struct board *board = turn->board;
    const int32_t unit = order->subject.index;
    const struct verdict refusal = refusal_now(turn, order);
    if (refusal.reason != REASON_NONE) {
        turn_refuse(turn, order, refusal);
        return;
    }
    const struct point at = order->places.points[0];
    turn->conduct[unit].fired = true;
    contacts_give_away(turn, unit);
    turn_tell(turn, (struct event){.kind = EVENT_SHELLING,
                                   .unit = order->subject,
                                   .from = board->units[unit].at,
                                   .to = at});
    const int32_t nearest = nearest_stand(board, other_side(turn->side), at,
                                          board_numbers(board)->shell_radius);
    if (nearest == NONE) {
        return;
    }
    const int32_t victim = board->stands[nearest].unit;
    const struct volley volley = {.firer = unit,
                                  .target = victim,
                                  .hurried = turn->conduct[unit].moved,
                                  .place = &at};
    const struct harm harm = volley_roll(turn, &volley);
    losses_tell(
        turn,
        (struct event){.kind = EVENT_BOMBARDMENT, .unit = unit_ref(victim), .at = at},
        &harm);
    losses_settle(turn, victim, &harm, REASON_WIPED_OUT);
    losses_count_hits(turn, victim, harm.hits);
}
