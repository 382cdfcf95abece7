#include "rules/view/numbering.h"

#include "rules/model/fog.h"

struct index_list units_as_numbered(struct arena *arena, const struct board *board,
                                    int32_t knower)
{
    const struct knowledge *known = &board->fog->known[knower];
    const int32_t own =
        knower == KNOWER_PUBLIC ? 0 : board->scenario->sides[knower].units.count;
    struct index_list units = {ARENA_ARRAY(arena, int32_t, board->unit_count), 0};
    for (int32_t unit = 0; unit < board->unit_count; unit++) {
        if (board->units[unit].side == knower) {
            units.items[units.count++] = unit;
        } else if (known->contacts[unit].number > 0) {
            units.items[own + known->contacts[unit].number - 1] = unit;
        }
    }
    units.count += known->contact_count;
    return units;
}

static struct ref ref_in_truth(struct index_list units, struct ref ref)
{
    if (ref.kind == REF_UNIT) {
        ref.index =
            ref.index >= 0 && ref.index < units.count ? units.items[ref.index] : NONE;
    }
    return ref;
}

struct order_list orders_in_truth(struct arena *arena, const struct board *board,
                                  struct order_list orders)
{
    const struct scenario *scenario = board->scenario;
    const struct index_list numbered[] = {units_as_numbered(arena, board, 0),
                                          units_as_numbered(arena, board, 1)};
    struct order_list meant = {ARENA_ARRAY(arena, struct order, orders.count),
                               orders.count};
    for (int32_t i = 0; i < orders.count; i++) {
        struct order *order = &meant.items[i];
        *order = orders.items[i];
        if (order->seat < 0 || order->seat >= scenario->seat_count) {
            continue;
        }
        const struct index_list units = numbered[scenario->seats[order->seat].side];
        struct ref *targets =
            ARENA_ARRAY(arena, struct ref, greater(order->target_count, 0));
        for (int32_t n = 0; n < order->target_count; n++) {
            targets[n] = ref_in_truth(units, order->targets[n]);
        }
        order->subject = ref_in_truth(units, order->subject);
        order->targets = targets;
    }
    return meant;
}
