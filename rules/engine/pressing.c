#include "rules/engine/pressing.h"

#include "rules/combat/refusal.h"
#include "rules/turn/vigil.h"

static bool presses_home(const struct turn *turn, int32_t unit)
{
    return turn->vigil->ran_into[unit].kind == REF_UNIT &&
           turn->game->secrets.units[unit].standing.presses_on &&
           unit_on_table(turn->board, unit) &&
           turn->conduct[unit].orders[SLOT_ASSAULT] == NULL;
}

void pressing_step(struct turn *turn)
{
    const struct board *board = turn->board;
    struct order_list *orders = &turn->orders;
    bool has_room = false;
    for (int32_t unit = 0; turn->vigil != NULL && unit < board->unit_count; unit++) {
        const struct order order = {.kind = combat_of(board)->charges ? ORDER_CHARGE
                                                                      : ORDER_ASSAULT,
                                    .seat = board->units[unit].profile->seat,
                                    .subject = unit_ref(unit),
                                    .targets = &turn->vigil->ran_into[unit],
                                    .target_count = 1};
        if (!presses_home(turn, unit) ||
            combat_refusal(turn, &order).reason != REASON_NONE) {
            continue;
        }
        if (!has_room) {
            orders->items = arena_extend(
                turn->arena,
                arena_copy(turn->arena, orders->items, (size_t)orders->count,
                           sizeof order),
                (size_t)orders->count * sizeof order,
                (size_t)(orders->count + board->unit_count) * sizeof order);
            has_room = true;
        }
        orders->items[orders->count] = order;
        turn->conduct[unit].orders[SLOT_ASSAULT] = &orders->items[orders->count++];
        turn_tell_side(turn, turn->side,
                       (struct event){.kind = EVENT_PRESSED_HOME,
                                      .unit = order.subject,
                                      .target = order.targets[0]});
    }
}
