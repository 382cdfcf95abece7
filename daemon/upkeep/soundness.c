#include "daemon/upkeep/soundness.h"

#include "daemon/referee/core/replay.h"
#include "daemon/store/history.h"

bool soundness_of_records(struct store *store, struct fault *fault)
{
    store_begin(store, ACCESS_READ);
    store_check(store);
    history_check_sources(store);
    return store_commit(store, fault);
}

/* NULL if it replays. */
static const char *replay_fault(struct arena *arena, struct store *store,
                                struct scenario_cache *cache, int64_t id)
{
    struct arena *const scratch = arena_new();
    struct game_row game;
    struct fault fault;
    const char *cause = NULL;
    /* One that crashed the daemon would crash this too, and its host has been told. */
    if (games_load(store, scratch, id, &game) && !game_is_over(&game) &&
        !game.crashed && replay_game(store, cache, scratch, &game, &fault) == NULL) {
        cause = string_format(arena, "the game %s cannot be loaded: %s", game.name,
                              fault.message);
    }
    arena_free(scratch);
    return cause;
}

bool soundness_of_games(struct arena *arena, struct store *store,
                        struct broken_games *broken, struct fault *fault)
{
    struct scenario_cache cache = {0};
    store_begin(store, ACCESS_READ);
    const struct game_ids games = games_all(store, arena);
    for (int32_t i = 0; i < games.count; i++) {
        const char *const cause = replay_fault(arena, store, &cache, games.items[i]);
        if (cause != NULL) {
            *ARENA_PUSH(arena, broken->items, broken->count) =
                (struct broken_game){games.items[i], cause};
        }
        scenario_cache_tidy(&cache);
    }
    scenario_cache_clear(&cache);
    return store_commit(store, fault);
}
