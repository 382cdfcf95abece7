#include "rules/set_up/order_batch.h"

#include "rules/table/ground.h"

struct order_batch order_batch_open(struct turn *turn, int32_t side,
                                    struct order_list orders, struct verdict *refusals)
{
    return (struct order_batch){.turn = turn,
                                .board = turn->board,
                                .side = side,
                                .orders = orders,
                                .refusals = refusals,
                                .judged = ARENA_ARRAY(turn->arena, bool, orders.count)};
}

static void survey_row(const struct order_batch *batch, struct order order, judge apply,
                       int32_t row)
{
    struct place_grid *survey = batch->survey;
    struct arena *arena = arena_new();
    struct order_batch trial = *batch;
    struct turn turn;
    bool is_spoilt = true;
    for (int32_t column = 0; column < survey->columns; column++) {
        const struct point at = {column * survey->step, row * survey->step};
        const struct point places[] = {at, at};
        if (is_spoilt) {
            turn = turn_copy(arena, batch->turn);
            trial = *batch;
            trial.turn = &turn;
            trial.board = turn.board;
            trial.only_asks = true;
        }
        order.places.points = places;
        const struct verdict verdict = apply(&trial, &order);
        const bool is_legal = verdict.reason == REASON_NONE;
        survey->is_legal[row * survey->columns + column] = is_legal;
        if (!is_legal) {
            survey->refusal = verdict;
            survey->refusal.next = NULL;
        }
        is_spoilt =
            is_legal && order.kind != ORDER_SHIFT && order.kind != ORDER_PLACE_WORKS;
    }
    arena_free(arena);
}

void order_batch_judge(struct order_batch *batch, enum order_kind kind,
                       enum ref_kind subject, judge apply)
{
    for (int32_t i = 0; i < batch->orders.count; i++) {
        const struct order *order = &batch->orders.items[i];
        if (order->kind == kind && order->subject.kind == subject &&
            !batch->judged[i] && batch->refusals[i].reason == REASON_NONE) {
            const bool is_surveyed =
                batch->survey != NULL && i + 1 == batch->orders.count;
            for (int32_t row = 0; is_surveyed && row < batch->survey->rows; row++) {
                survey_row(batch, *order, apply, row);
            }
            batch->refusals[i] =
                is_surveyed ? (struct verdict){0} : apply(batch, order);
            batch->judged[i] = true;
        }
    }
}

bool order_batch_default(struct order_batch *batch, struct order order, judge apply)
{
    if (apply(batch, &order).reason != REASON_NONE) {
        return false;
    }
    struct arena *arena = batch->turn->arena;
    if (order.places.count > 0) {
        order.places.points =
            arena_copy(arena, order.places.points, (size_t)order.places.count,
                       sizeof(struct point));
    }
    *ARENA_PUSH(arena, batch->defaults.items, batch->defaults.count) = order;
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

bool order_batch_seek(struct order_batch *batch, struct order order, struct box box,
                      struct point wish, judge apply)
{
    const int32_t step =
        batch->board->scenario->measure == MEASURE_INCHES ? INCH : 2 * CENTIMETRE;
    const struct point middle = place_rounded(batch->board, box_nearest(box, wish));
    const int32_t rings =
        greater(box.high.x - box.low.x, box.high.y - box.low.y) / step + 1;
    for (int32_t ring = 0; ring <= rings; ring++) {
        for (int32_t i = 0; i < greater(8 * ring, 1); i++) {
            const struct point offset = ring_offset(ring, i);
            const struct point at = {middle.x + offset.x * step,
                                     middle.y + offset.y * step};
            order.places = (struct path){&at, 1};
            if (box_contains(box, at) && order_batch_default(batch, order, apply)) {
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

struct order order_for_side(const struct order_batch *batch, enum order_kind kind)
{
    return (struct order){
        .kind = kind, .seat = batch->board->scenario->sides[batch->side].first_seat};
}

struct verdict order_batch_first_seat(const struct order_batch *batch,
                                      const struct order *order)
{
    const int32_t first = batch->board->scenario->sides[batch->side].first_seat;
    if (order->seat == first) {
        return verdict_of(REASON_NONE);
    }
    return verdict_on(REASON_FIRST_SEAT_CHOOSES, ref_to(REF_SEAT, first));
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

struct verdict placement_take(struct board *board, struct ref subject, struct point at,
                              const struct placement_area *area)
{
    if (!ground_on_table(board, at)) {
        return (struct verdict){.reason = REASON_OFF_TABLE, .at = at};
    }
    if (!region_contains(&area->region, at)) {
        return (struct verdict){.reason = area->outside, .at = at};
    }
    const bool clears = area->clearance >= board_numbers(board)->keep_off;
    const struct siting siting = {.at = at,
                                  .room = {.keep_off = clears ? area->clearance + 1 : 0,
                                           .allows = region_contains,
                                           .context = &area->region}};
    struct verdict verdict = subject.kind == REF_MARKER
                                 ? marker_set_down(board, subject, at, &siting.room)
                                 : unit_set_down(board, subject.index, &siting);
    if (clears &&
        (verdict.reason == REASON_ENEMY_NEAR || verdict.reason == REASON_MARKER_NEAR)) {
        verdict.reason = REASON_ENEMY_TOO_NEAR;
        verdict.limit = area->clearance;
    }
    return verdict;
}
