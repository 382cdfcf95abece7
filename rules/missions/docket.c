#include "rules/missions/docket.h"

#include "rules/ground.h"

struct docket docket_open(struct turn *turn, int32_t side, struct order_list orders,
                          struct verdict *refusals)
{
    return (struct docket){.turn = turn,
                           .board = turn->board,
                           .side = side,
                           .orders = orders,
                           .refusals = refusals,
                           .judged = ARENA_ARRAY(turn->arena, bool, orders.count)};
}

void docket_judge(struct docket *docket, enum order_kind kind, enum ref_kind subject,
                  judge apply)
{
    for (int32_t i = 0; i < docket->orders.count; i++) {
        const struct order *order = &docket->orders.items[i];
        if (order->kind == kind && order->subject.kind == subject &&
            !docket->judged[i] && docket->refusals[i].reason == REASON_NONE) {
            docket->refusals[i] = apply(docket, order);
            docket->judged[i] = true;
        }
    }
}

bool docket_default(struct docket *docket, struct order order, judge apply)
{
    if (apply(docket, &order).reason != REASON_NONE) {
        return false;
    }
    struct arena *arena = docket->turn->arena;
    if (order.places.count > 0) {
        order.places.points =
            arena_copy(arena, order.places.points, (size_t)order.places.count,
                       sizeof(struct point));
    }
    *ARENA_PUSH(arena, docket->defaults.items, docket->defaults.count) = order;
    return true;
}

/* Place `index` of the 8 * `ring` on a square ring, those nearest its middle first. */
static struct point ring_offset(int32_t ring, int32_t index)
{
    const int32_t rank = index / 4;
    const int32_t aside = rank % 2 == 0 ? -rank / 2 : (rank + 1) / 2;
    const struct point turns[] = {
        {ring, aside}, {-ring, -aside}, {-aside, ring}, {aside, -ring}};
    return turns[index % 4];
}

bool docket_seek(struct docket *docket, struct order order, struct box box,
                 struct point wish, judge apply)
{
    const int32_t step =
        docket->board->scenario->measure == MEASURE_INCHES ? INCH : 2 * CENTIMETRE;
    const struct point middle = place_rounded(docket->board, box_nearest(box, wish));
    const int32_t rings =
        greater(box.high.x - box.low.x, box.high.y - box.low.y) / step + 1;
    for (int32_t ring = 0; ring <= rings; ring++) {
        for (int32_t i = 0; i < greater(8 * ring, 1); i++) {
            const struct point offset = ring_offset(ring, i);
            const struct point at = {middle.x + offset.x * step,
                                     middle.y + offset.y * step};
            order.places = (struct path){&at, 1};
            if (box_contains(box, at) && docket_default(docket, order, apply)) {
                return true;
            }
        }
    }
    return false;
}

struct order order_for_unit(const struct board *board, enum order_kind kind,
                            int32_t unit)
{
    return (struct order){.kind = kind,
                          .seat = board->units[unit].profile->seat,
                          .subject = unit_ref(unit)};
}

struct order order_for_side(const struct docket *docket, enum order_kind kind)
{
    return (struct order){
        .kind = kind, .seat = docket->board->scenario->sides[docket->side].first_seat};
}

struct verdict docket_first_seat(const struct docket *docket, const struct order *order)
{
    const int32_t first = docket->board->scenario->sides[docket->side].first_seat;
    if (order->seat == first) {
        return verdict_of(REASON_NONE);
    }
    return (struct verdict){.reason = REASON_FIRST_SEAT_CHOOSES,
                            .target = ref_to(REF_SEAT, first)};
}

static struct verdict marker_set_down(struct board *board, struct ref marker,
                                      struct point at, const struct room *room)
{
    const struct verdict verdict = room_refusal(board, marker, at, room);
    if (verdict.reason == REASON_NONE) {
        board->markers[marker.index].state = MARKER_ON_TABLE;
        board->markers[marker.index].at = at;
    }
    return verdict;
}

struct verdict berth_take(struct board *board, struct ref subject, struct point at,
                          const struct berth *berth)
{
    if (!ground_on_table(board, at)) {
        return (struct verdict){.reason = REASON_OFF_TABLE, .at = at};
    }
    if (!region_contains(&berth->region, at)) {
        return (struct verdict){.reason = berth->outside, .at = at};
    }
    const bool clears = berth->clearance >= board_numbers(board)->keep_off;
    const struct siting siting = {
        .at = at,
        .room = {.keep_off = clears ? berth->clearance + 1 : 0,
                 .allows = region_contains,
                 .context = &berth->region}};
    struct verdict verdict = subject.kind == REF_MARKER
                                 ? marker_set_down(board, subject, at, &siting.room)
                                 : unit_set_down(board, subject.index, &siting);
    if (clears &&
        (verdict.reason == REASON_ENEMY_NEAR || verdict.reason == REASON_MARKER_NEAR)) {
        verdict.reason = REASON_ENEMY_TOO_NEAR;
        verdict.limit = berth->clearance;
    }
    return verdict;
}
