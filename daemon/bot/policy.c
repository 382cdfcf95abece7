#include "daemon/bot/policy.h"

#include "daemon/bot/plain.h"
#include "daemon/bot/random_orders.h"
#include "rules/check.h"

const char *const policy_words[] = {"bot", "plain", "random", "idle", NULL};

struct order_list policy_orders(struct arena *arena, const struct view *view,
                                enum policy policy, uint64_t seed)
{
    const uint64_t turn = (uint64_t)view->game.board.turn;
    struct scratch_dice scratch = {seed + (turn << 40U)};
    struct sheet sheet = {arena, view, {0}};
    if (policy == POLICY_RANDOM) {
        return random_legal_orders(arena, view, &scratch);
    }
    if (policy != POLICY_IDLE) {
        plain_write(&sheet);
    }
    for (int32_t i = 0; i < sheet.orders.count; i++) {
        order_normalise(view, &sheet.orders.items[i]);
    }
    return orders_accepted(arena, view, orders_by_seat(arena, sheet.orders));
}
