/* Friendly advice and the lost platoon, as a side takes them up in its next orders. */
#include "rules/missions/forces.h"
#include "rules/missions/fortunes.h"
#include "rules/unit.h"

static struct berth offer_berth(const struct board *board, struct offer offer)
{
    return (struct berth){
        offer_region(board, offer), board_numbers(board)->fortune_clearance,
        offer.kind == OFFER_ADVICE ? REASON_OUTSIDE_AREA : REASON_OUTSIDE_SQUARE};
}

static struct verdict redeploy_under(struct docket *docket, const struct order *order,
                                     struct offer offer)
{
    struct board *board = docket->board;
    const int32_t unit = order->subject.index;
    struct unit *it = &board->units[unit];
    const struct point from = it->at;
    const struct berth berth = offer_berth(board, offer);
    const struct verdict verdict =
        berth_take(board, order->subject, order->places.points[0], &berth);
    if (verdict.reason == REASON_NONE) {
        it->status &=
            ~(uint32_t)(STATUS_DUG_IN | STATUS_GONE_TO_GROUND | STATUS_MASSED);
        it->combat = (struct unit_combat){0};
        it->mission.arrival = ARRIVAL_REDEPLOYED;
        docket->turn->game->secrets.units[unit].journey = (struct journey){0};
        turn_tell(docket->turn, (struct event){.kind = EVENT_REDEPLOY,
                                               .unit = order->subject,
                                               .from = from,
                                               .to = it->at});
    }
    return verdict;
}

static struct verdict restore_under(struct docket *docket, const struct order *order,
                                    struct offer offer)
{
    struct board *board = docket->board;
    const int32_t unit = order->subject.index;
    const struct berth berth = offer_berth(board, offer);
    const int32_t points =
        unit_raise(docket->turn->game, unit, board_numbers(board)->lost_platoon_stands);
    const struct verdict verdict =
        berth_take(board, order->subject, order->places.points[0], &berth);
    if (verdict.reason != REASON_NONE) {
        unit_lift(board, unit, PRESENCE_DESTROYED);
        return verdict;
    }
    board->mission.points_replaced[docket->side] += points;
    board->units[unit].mission.arrival = ARRIVAL_RESTORED;
    docket->turn->conduct[unit].moved = true;
    turn_tell(docket->turn, (struct event){.kind = EVENT_RESTORE,
                                           .unit = order->subject,
                                           .at = board->units[unit].at,
                                           .stands = unit_stands_left(board, unit)});
    return verdict;
}

static bool may_take(const struct docket *docket, int32_t slot, enum offer_kind kind,
                     int32_t unit)
{
    const struct unit *it = &docket->board->units[unit];
    return it->side == docket->side && it->mission.eligible[slot] &&
           it->mission.arrival == ARRIVAL_NONE &&
           docket->board->mission.offers[docket->side][slot].kind == kind &&
           it->presence ==
               (kind == OFFER_ADVICE ? PRESENCE_ON_TABLE : PRESENCE_DESTROYED);
}

/* With two offers of one kind open, an order takes the first that it fits. */
static struct verdict take_offer(struct docket *docket, const struct order *order)
{
    const enum offer_kind kind =
        order->kind == ORDER_REDEPLOY ? OFFER_ADVICE : OFFER_LOST_PLATOON;
    struct verdict verdict = verdict_of(REASON_NOT_ELIGIBLE);
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        struct offer *offer = &docket->board->mission.offers[docket->side][slot];
        if (!may_take(docket, slot, kind, order->subject.index)) {
            continue;
        }
        verdict = kind == OFFER_ADVICE ? redeploy_under(docket, order, *offer)
                                       : restore_under(docket, order, *offer);
        if (verdict.reason == REASON_NONE) {
            *offer = (struct offer){0};
            docket->turn->conduct[order->subject.index].cannot_assault = true;
            break;
        }
    }
    return verdict;
}

/* The costliest unit that may, as near the objective as there is room. */
static void take_by_default(struct docket *docket, int32_t slot, enum offer_kind kind)
{
    const struct board *board = docket->board;
    int32_t best = NONE;
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (may_take(docket, slot, kind, unit) &&
            (best == NONE || unit_points(board, unit) > unit_points(board, best))) {
            best = unit;
        }
    }
    if (best != NONE) {
        const struct offer offer = board->mission.offers[docket->side][slot];
        const struct region region = offer_region(board, offer);
        docket_seek(
            docket,
            order_for_unit(board, kind == OFFER_ADVICE ? ORDER_REDEPLOY : ORDER_RESTORE,
                           best),
            region_bounds(board, &region), board->objectives[offer.objective].at,
            take_offer);
    }
}

void offers_play(struct docket *docket)
{
    docket_judge(docket, ORDER_REDEPLOY, REF_UNIT, take_offer);
    docket_judge(docket, ORDER_RESTORE, REF_UNIT, take_offer);
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        take_by_default(docket, slot, OFFER_LOST_PLATOON);
    }
}

void offers_suggest(struct docket *docket)
{
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        take_by_default(docket, slot, OFFER_ADVICE);
    }
}

void offers_lapse(struct board *board, int32_t side)
{
    for (int32_t slot = 0; slot < SIDE_COUNT; slot++) {
        board->mission.offers[side][slot] = (struct offer){0};
        for (int32_t unit = 0; unit < board->unit_count; unit++) {
            if (board->units[unit].side == side) {
                board->units[unit].mission.eligible[slot] = false;
            }
        }
    }
}
