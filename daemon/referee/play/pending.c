#include "daemon/referee/play/pending.h"
#include "daemon/wording/words.h"

#include "parser/stored/canonical.h"
#include "rules/advice/order_ways.h"

/* Orders that one message gives, each with the line that gave it. */
struct fresh {
    struct order_list orders;
    const struct order_line **lines;
};

bool lines_include(struct order_lines lines, enum line_kind kind)
{
    for (int32_t i = 0; i < lines.count; i++) {
        if (lines.items[i].kind == kind) {
            return true;
        }
    }
    return false;
}

bool lines_are_only(struct order_lines lines, uint32_t kinds)
{
    for (int32_t i = 0; i < lines.count; i++) {
        if ((kinds >> lines.items[i].kind & 1U) == 0) {
            return false;
        }
    }
    return true;
}

struct pending pending_load(const struct loaded_game *loaded)
{
    struct arena *const arena = loaded->transaction->arena;
    struct pending pending = {0};
    struct text text = text_new(arena);
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        text_add(&text, loaded->seats.items[i].orders);
        pending.ready |= loaded->seats.items[i].ready ? seat_bit(i) : 0;
    }
    struct turn_orders read = {0};
    struct fault fault;
    if (canonical_read(arena, loaded->match->scenario, text.data, &read, &fault)) {
        pending.orders = read.orders;
    }
    return pending;
}

static struct order_list orders_of_seats(struct arena *arena, struct order_list orders,
                                         uint32_t seats)
{
    struct order_list chosen = {0};
    for (int32_t i = 0; i < orders.count; i++) {
        if (seats_include(seats, orders.items[i].seat)) {
            *ARENA_PUSH(arena, chosen.items, chosen.count) = orders.items[i];
        }
    }
    return chosen;
}

void pending_withdraw(const struct loaded_game *loaded, int32_t writer,
                      struct pending *pending)
{
    pending->orders = orders_of_seats(loaded->transaction->arena, pending->orders,
                                      ~loaded_game_commanded_by(loaded, writer));
    pending->ready &= ~seat_bit(writer);
}

uint32_t pending_save(struct loaded_game *loaded, const struct pending *pending)
{
    struct arena *const arena = loaded->transaction->arena;
    uint32_t changed = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        struct seat_row *const seat = &loaded->seats.items[i];
        const struct turn_orders own = {
            .orders = orders_of_seats(arena, pending->orders, seat_bit(i))};
        const char *const text = canonical_write(arena, loaded->match->scenario, &own);
        changed |= string_equals(text, seat->orders) ? 0 : seat_bit(i);
        seat->orders = text;
        seat->ready = seats_include(pending->ready, i);
    }
    return changed;
}

/* Whether a `cancel` or `UNIT cancel` line withdraws the order. */
static bool cancels(const struct order_line *line, uint32_t commands,
                    const struct order *order)
{
    return seats_include(commands, order->seat) &&
           (line->kind == LINE_CANCEL ||
            (line->kind == LINE_UNIT_CANCEL &&
             ref_equals(line->order.subject, order->subject)));
}

/* A hidden unit moves as its marker, so cancelling either name cancels both. */
static struct order_line under_other_name(const struct view *view,
                                          const struct order_line *line)
{
    struct order_line other = *line;
    other.order.kind =
        line->order.subject.kind == REF_MARKER ? ORDER_HOLD_FIRE : ORDER_HOLD;
    order_normalise(view, &other.order);
    return other;
}

static void withdraw(const struct order_line *line, uint32_t commands,
                     struct order_list *orders, const struct order_line **lines)
{
    int32_t kept = 0;
    for (int32_t i = 0; i < orders->count; i++) {
        if (!cancels(line, commands, &orders->items[i])) {
            if (lines != NULL) {
                lines[kept] = lines[i];
            }
            orders->items[kept++] = orders->items[i];
        }
    }
    orders->count = kept;
}

static void cancel(const struct view *view, const struct order_line *line,
                   uint32_t commands, struct pending *pending, struct fresh *fresh)
{
    const struct order_line names[] = {
        *line, line->kind == LINE_CANCEL ? *line : under_other_name(view, line)};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        withdraw(&names[i], commands, &pending->orders, NULL);
        withdraw(&names[i], commands, &fresh->orders, fresh->lines);
    }
}

/* A delegate makes the side's choices in the name of its first seat. */
static struct order as_given(const struct view *view, const struct order *written,
                             uint32_t commands)
{
    const int32_t first = view->game.board.scenario->sides[view->side].first_seat;
    struct order order = *written;
    if (order.subject.kind != REF_UNIT && order.subject.kind != REF_MARKER &&
        order.kind != ORDER_RESERVES && seats_include(commands, first)) {
        order.seat = first;
    }
    return order;
}

/* The merged orders, by seat. `sources` gets each one's place in `fresh`, or less than
 * 0 for an earlier order. */
static struct order_list merge(struct arena *arena, struct order_list earlier,
                               struct order_list fresh, int32_t **sources)
{
    const struct order_list merged = orders_merge(arena, earlier, fresh);
    struct order_list sorted = {ARENA_ARRAY(arena, struct order, merged.count), 0};
    *sources = ARENA_ARRAY(arena, int32_t, merged.count);
    for (int32_t seat = 0; sorted.count < merged.count; seat++) {
        for (int32_t i = 0; i < merged.count; i++) {
            if (merged.items[i].seat == seat) {
                (*sources)[sorted.count] = i - (merged.count - fresh.count);
                sorted.items[sorted.count++] = merged.items[i];
            }
        }
    }
    return sorted;
}

/* Refuses the fresh orders that the board forbids. A refused order must not displace an
 * earlier one, whose return may forbid more, so this goes round until none is left. */
static struct order_list keep_legal(struct arena *arena, const struct view *view,
                                    struct order_list earlier, struct fresh fresh,
                                    struct receipt *receipt)
{
    for (;;) {
        int32_t *sources = NULL;
        const struct order_list all = merge(arena, earlier, fresh.orders, &sources);
        if (fresh.orders.count == 0) {
            return all;
        }
        const struct outlook *const outlooks = orders_check(arena, view, all);
        struct verdict *const verdicts =
            ARENA_ARRAY(arena, struct verdict, fresh.orders.count);
        for (int32_t i = 0; i < all.count; i++) {
            if (sources[i] >= 0) {
                verdicts[sources[i]] = outlooks[i].refusal;
            }
        }
        int32_t kept = 0;
        for (int32_t i = 0; i < fresh.orders.count; i++) {
            if (verdicts[i].reason != REASON_NONE) {
                *ARENA_PUSH(arena, receipt->refused, receipt->refused_count) =
                    (struct refused_line){.line = fresh.lines[i],
                                          .verdict = verdicts[i]};
            } else {
                fresh.lines[kept] = fresh.lines[i];
                fresh.orders.items[kept++] = fresh.orders.items[i];
            }
        }
        if (kept == fresh.orders.count) {
            return all;
        }
        fresh.orders.count = kept;
    }
}

/* As keep_legal, once each fresh order has been given its way round the terrain. */
static struct order_list keep_guided(const struct wording *wording,
                                     const struct view *view, struct order_list earlier,
                                     struct fresh fresh, struct receipt *receipt)
{
    struct arena *const arena = wording->arena;
    struct guide guide = guide_begin(arena, view);
    struct order_list guided = {0};
    if (fresh.orders.count > 0) {
        guide_review(&guide, &earlier, fresh.orders);
    }
    for (int32_t i = 0; i < fresh.orders.count; i++) {
        struct order order = fresh.orders.items[i];
        const struct verdict refusal = guide_order(&guide, &order);
        if (refusal.reason != REASON_NONE) {
            *ARENA_PUSH(arena, receipt->refused, receipt->refused_count) =
                (struct refused_line){.line = fresh.lines[i], .verdict = refusal};
        } else {
            fresh.lines[guided.count] = fresh.lines[i];
            fresh.orders.items[guided.count] = order;
            *ARENA_PUSH(arena, guided.items, guided.count) = order;
        }
    }
    fresh.orders.count = guided.count;
    const struct order_list all = guide_approaches(
        &guide, keep_legal(arena, view, earlier, fresh, receipt), guided);
    if (guide.unguided > 0) {
        receipt_note(
            arena, receipt,
            SAY(wording, "way.unguided", "count", say_number(wording, guide.unguided)));
    }
    if (guide.entries_put_off > 0) {
        receipt_note(arena, receipt, SAY(wording, "way.entry-put-off"));
    }
    return all;
}

void pending_apply(const struct wording *wording, const struct view *view,
                   const struct submission *submission, struct pending *pending,
                   struct receipt *receipt)
{
    struct arena *const arena = wording->arena;
    const struct seat *const seats = view->game.board.scenario->seats;
    const uint32_t commands = submission->commands;
    const int32_t most = receipt->lines.count;
    struct fresh fresh = {{ARENA_ARRAY(arena, struct order, most), 0},
                          arena_array(arena, (size_t)most, sizeof(void *))};
    for (int32_t i = 0; i < most; i++) {
        const struct order_line *const line = &receipt->lines.items[i];
        const struct order order = as_given(view, &line->order, commands);
        if ((line->kind == LINE_ORDER || line->kind == LINE_UNIT_CANCEL) &&
            !seats_include(commands, order.seat)) {
            receipt_refuse(arena, receipt, line,
                           SAY(wording, "desk.refused.not-yours", "owner",
                               seats[order.seat].name, "you",
                               seats[submission->seat].name));
        } else if (line->kind == LINE_ORDER) {
            fresh.lines[fresh.orders.count] = line;
            fresh.orders.items[fresh.orders.count++] = order;
        } else if (line->kind == LINE_CANCEL || line->kind == LINE_UNIT_CANCEL) {
            cancel(view, line, commands, pending, &fresh);
        }
    }
    pending->orders = keep_guided(wording, view, pending->orders, fresh, receipt);

    const bool sound = !submission->held && receipt_error_count(receipt) == 0;
    if (sound && lines_include(receipt->lines, LINE_READY)) {
        pending->ready |= seat_bit(submission->seat);
    } else if (!sound || lines_include(receipt->lines, LINE_CANCEL)) {
        pending->ready &= ~seat_bit(submission->seat);
    }
}

struct pending pending_rebuild(const struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    int32_t count = 0;
    const struct submission *const all = submissions_load(
        transaction->store, transaction->arena, loaded->game.id, &count);
    struct pending pending = {0};
    for (int32_t i = 0; i < count; i++) {
        const struct view view = match_view(transaction->arena, loaded->match,
                                            loaded->game.turn, all[i].seat);
        struct receipt unsent = {.lines =
                                     orders_read_after(transaction->arena, &view,
                                                       pending.orders, all[i].text)};
        pending_apply(&transaction->wording, &view, &all[i], &pending, &unsent);
    }
    return pending;
}
