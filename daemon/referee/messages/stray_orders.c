#include "daemon/referee/messages/stray_orders.h"

#include <strings.h>

#include "daemon/referee/play/orders.h"
#include "daemon/referee/play/pending.h"

static bool instructs(const struct loaded_game *loaded, int32_t seat,
                      struct remarks remarks)
{
    struct arena *const arena = loaded->transaction->arena;
    /* "OK, 1st to the Mill" is more than a yes. */
    for (int32_t i = 0; i < remarks.count; i++) {
        struct remark *const remark = &remarks.items[i];
        if (remark->is_used && remark->count > 2) {
            const char *const typed =
                arena_substring(arena, remark->typed.data, remark->typed.length);
            remark->is_used =
                !lines_include(orders_read_for(loaded, seat, typed)->lines, LINE_ORDER);
        }
    }
    return !lines_are_only(
        orders_read_for(loaded, seat, remarks_rest(arena, remarks))->lines,
        1U << LINE_CHAT);
}

static bool is_for_game(struct transaction *transaction, int64_t game,
                        const char *address, struct remarks remarks)
{
    struct loaded_game *const loaded = loaded_game_open(transaction, game);
    struct fault fault;
    if (loaded == NULL || game_is_over(&loaded->game) ||
        !loaded_game_replay(loaded, &fault)) {
        return false;
    }
    for (int32_t seat = 0; seat < loaded->seats.count; seat++) {
        if (strcasecmp(loaded->seats.items[seat].address, address) == 0 &&
            instructs(loaded, seat, remarks)) {
            return true;
        }
    }
    return false;
}

static bool has_more(struct remarks remarks)
{
    bool more = false;
    for (int32_t i = 0; i < remarks.count; i++) {
        more |= !remarks.items[i].is_used || remarks.items[i].count > 2;
    }
    return more;
}

bool stray_orders(struct transaction *transaction, const char *address,
                  struct remarks remarks)
{
    const struct game_ids games =
        games_of_player(transaction->store, transaction->arena, address);
    bool found = false;
    for (int32_t i = 0; !found && i < games.count && has_more(remarks); i++) {
        struct transaction part = transaction_part(transaction);
        found = is_for_game(&part, games.items[i], address, remarks);
        transaction_part_done(&part);
    }
    return found;
}
