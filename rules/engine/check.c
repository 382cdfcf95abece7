#include "rules/engine/check.h"

#include "rules/combat/combat.h"
#include "rules/engine/admit.h"

static int32_t roll_highest(void *context, enum stream stream, int32_t number,
                            int32_t sides)
{
    (void)context;
    (void)stream;
    (void)number;
    return sides;
}

struct turn orders_try(struct arena *arena, const struct view *view,
                       struct order_list orders)
{
    static const struct dice highest = {roll_highest, NULL};
    struct game *game = game_clone(arena, &view->game);
    game->board.turn++;
    struct turn trial = turn_begin(arena, game, &highest);
    trial.outlooks = ARENA_ARRAY(arena, struct outlook, orders.count);
    turn_expect_events(&trial, orders.count);
    turn_admit(&trial, orders);
    turn_open(&trial);
    for (int32_t i = 0; i < trial.orders.count; i++) {
        const struct order *order = &trial.orders.items[i];
        combat_outlook(&trial, order, turn_outlook(&trial, order));
    }
    return trial;
}

static struct path path_kept(struct arena *arena, struct path path)
{
    if (path.count > 0) {
        path.points =
            arena_copy(arena, path.points, (size_t)path.count, sizeof *path.points);
    }
    return path;
}

static void keep_sequels(struct arena *arena, struct verdict *verdict)
{
    while (verdict->next != NULL) {
        struct verdict *next = arena_copy(arena, verdict->next, 1, sizeof *next);
        verdict->next = next;
        verdict = next;
    }
}

/* The trial holds a copy of the whole game, which need not outlive it. */
static const struct outlook *outlooks_of(struct arena *arena, const struct view *view,
                                         struct order_list orders)
{
    struct arena *scratch = arena_new();
    struct outlook *outlooks =
        arena_copy(arena, orders_try(scratch, view, orders).outlooks,
                   (size_t)orders.count, sizeof *outlooks);
    for (int32_t i = 0; i < orders.count; i++) {
        outlooks[i].path = path_kept(arena, outlooks[i].path);
        outlooks[i].rest = path_kept(arena, outlooks[i].rest);
        keep_sequels(arena, &outlooks[i].refusal);
        keep_sequels(arena, &outlooks[i].caution);
    }
    arena_free(scratch);
    return outlooks;
}

const struct outlook *orders_check(struct arena *arena, const struct view *view,
                                   struct order_list orders)
{
    if (view->game.board.phase != PHASE_OVER &&
        view->side == view->game.board.to_move) {
        return outlooks_of(arena, view, orders);
    }
    struct outlook *outlooks = ARENA_ARRAY(arena, struct outlook, orders.count);
    for (int32_t i = 0; i < orders.count; i++) {
        outlooks[i].refusal.reason = REASON_NOT_YOUR_TURN;
    }
    return outlooks;
}

void order_normalise(const struct view *view, struct order *order)
{
    order_normalise_for(&view->game, view->side, order);
}

struct game preview_placing(struct arena *arena, const struct view *view,
                            struct order_list orders)
{
    struct game game = game_copy(arena, &view->game);
    struct turn turn = turn_begin(arena, &game, NULL);
    turn_admit(&turn, orders);
    return game;
}
