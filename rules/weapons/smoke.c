#include "rules/weapons/smoke.h"

#include "rules/movement/hindrance.h"
#include "rules/table/sight.h"
#include "rules/turn/contacts.h"
#include "rules/turn/hidden.h"
#include "rules/turn/target.h"
#include "rules/weapons/arms.h"

/* A stand needs no rate of fire to lay smoke. */
static const struct stand_type *smoke_weapon(const struct board *board, int32_t stand)
{
    const struct stand_type *own = stand_type_of(board, &board->stands[stand]);
    const struct stand_type *weapon =
        (own->traits & TRAIT_SMOKE) != 0 ? own : second_weapon_of(board, own);
    return weapon != NULL && (weapon->traits & TRAIT_SMOKE) != 0 ? weapon : NULL;
}

struct verdict smoke_refusal(const struct board *board, int32_t unit)
{
    FOR_EACH_STAND (stand, board, unit) {
        if (smoke_weapon(board, stand) != NULL) {
            return verdict_of(status_hindrance(board, unit));
        }
    }
    return verdict_of(REASON_NO_SMOKE);
}

static struct verdict field_refusal(const struct board *board, int32_t side,
                                    const struct field_of_fire *field, struct point at)
{
    struct verdict verdict = {.at = at, .distance = distance_between(field->from, at)};
    if (verdict.distance > field->most) {
        verdict.reason = REASON_SMOKE_OUT_OF_RANGE;
        verdict.limit = field->most;
    } else if (field_too_close(field, at)) {
        verdict.reason = REASON_SMOKE_TOO_CLOSE;
        verdict.limit = field->least;
    } else if (!field->from_the_air && !sight_between(board, field->from, at) &&
               !(field->indirect && observer_of(board, side, at) != NONE)) {
        verdict.reason = REASON_SMOKE_UNSEEN;
    }
    return verdict;
}

struct verdict smoke_reach_refusal(const struct board *board, int32_t unit,
                                   const struct point *marker, struct point at)
{
    struct verdict verdict = verdict_of(REASON_NO_SMOKE);
    FOR_EACH_STAND (stand, board, unit) {
        const struct stand_type *weapon = smoke_weapon(board, stand);
        if (weapon != NULL && verdict.reason != REASON_NONE) {
            struct field_of_fire field = field_of(board, stand, weapon);
            field.from = marker != NULL ? *marker : field.from;
            verdict = field_refusal(board, board->units[unit].side, &field, at);
        }
    }
    return verdict;
}

static struct verdict refusal_now(const struct turn *turn, const struct order *order)
{
    const int32_t unit = order->subject.index;
    const enum reason hindrance = firer_hindrance(turn, unit);
    if (hindrance != REASON_NONE) {
        return verdict_of(hindrance);
    }
    const struct point place = attacker_place(turn, unit);
    return smoke_reach_refusal(turn->board, unit,
                               unit_hidden(turn->board, unit) ? &place : NULL,
                               order->places.points[0]);
}

void smoke_outlook(const struct turn *trial, const struct order *order,
                   struct outlook *outlook)
{
    /* A move may end elsewhere than in the trial. */
    const bool certain = !trial->conduct[order->subject.index].moved;
    *(certain ? &outlook->refusal : &outlook->caution) = refusal_now(trial, order);
}

static void smoke_lay(struct turn *turn, int32_t unit, struct point at)
{
    if (unit_hidden(turn->board, unit)) {
        hidden_break_cover(turn, unit, at);
    }
    turn->conduct[unit].fired = true;
    contacts_give_away(turn, unit);
    turn_tell(turn, (struct event){.kind = EVENT_SMOKE,
                                   .unit = unit_ref(unit),
                                   .from = turn->board->units[unit].at,
                                   .to = at});
}

/* The clouds rise together, so that none hides the place of another. */
void smoke_step(struct turn *turn)
{
    struct board *board = turn->board;
    struct cloud *clouds = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < turn->orders.count; i++) {
        const struct order *order = &turn->orders.items[i];
        if (order->kind != ORDER_SMOKE) {
            continue;
        }
        const struct verdict refusal = refusal_now(turn, order);
        if (refusal.reason != REASON_NONE) {
            turn_refuse(turn, order, refusal);
            continue;
        }
        smoke_lay(turn, order->subject.index, order->places.points[0]);
        *ARENA_PUSH(turn->arena, clouds, count) =
            (struct cloud){order->places.points[0], turn->side};
    }
    for (int32_t i = 0; i < board->cloud_count; i++) {
        *ARENA_PUSH(turn->arena, clouds, count) = board->clouds[i];
    }
    board->clouds = clouds;
    board->cloud_count = count;
}

void smoke_clear(struct turn *turn)
{
    struct board *board = turn->board;
    int32_t kept = 0;
    for (int32_t i = 0; i < board->cloud_count; i++) {
        const struct cloud cloud = board->clouds[i];
        if (cloud.side == turn->side) {
            board->clouds[kept++] = cloud;
        } else {
            turn_tell(turn, (struct event){.kind = EVENT_SMOKE_CLEARS, .at = cloud.at});
        }
    }
    board->cloud_count = kept;
}
