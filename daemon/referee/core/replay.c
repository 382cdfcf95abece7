#include "daemon/referee/core/replay.h"

#include "daemon/store/history.h"

void replay_record(struct store *store, int64_t game, const struct match *match)
{
    const int32_t turn = match->turn_count - 1;
    const struct digest fingerprint = match_fingerprint(match, turn);
    history_add_turn(store, game, turn,
                     (struct turn_row){match->turns[turn].orders,
                                       match->turns[turn].hashes.key.hex,
                                       fingerprint.hex, match->turns[turn].salt});
}

/* `key` is the last resolved turn's. */
static struct match *begin_again(struct store *store, struct scenario_cache *cache,
                                 struct arena *arena, const struct game_row *game,
                                 const char *key, struct fault *fault)
{
    struct match_terms terms = {
        .name = arena_string(arena, game->name),
        .sources.revision = game->revision,
        .seed_chosen = game->seed_chosen,
        .host_plays =
            game->host_plays != NULL ? arena_string(arena, game->host_plays) : NULL};
    struct digest last_key;
    if (!history_sources(store, arena, game->id, &terms.sources) ||
        !digest_read(game->seed, &terms.seed) || !digest_read(key, &last_key)) {
        fault_set(fault, "its stored record is incomplete");
        return NULL;
    }
    const struct scenario *const scenario =
        scenario_cache_read(cache, arena, &terms.sources, fault);
    return scenario == NULL
               ? NULL
               : match_begin_with(
                     arena, &terms, scenario,
                     chain_up_to(arena, &terms.seed, game->turn, &last_key), fault);
}

struct match *replay_game(struct store *store, struct scenario_cache *cache,
                          struct arena *arena, const struct game_row *game,
                          struct fault *fault)
{
    int32_t count = 0;
    const struct turn_row *const turns = history_turns(store, arena, game->id, &count);
    const bool whole = count > 0 && count == game->turn + 1;
    struct match *const match = begin_again(store, cache, arena, game,
                                            whole ? turns[game->turn].key : "", fault);
    for (int32_t turn = 0; match != NULL && turn < count; turn++) {
        if (turn > 0 &&
            !match_play_cut(match, turns[turn].orders, turns[turn].salt, fault)) {
            return NULL;
        }
        const struct digest fingerprint = match_fingerprint(match, turn);
        if (!string_equals(fingerprint.hex, turns[turn].fingerprint)) {
            fault_set(fault, "turn %d no longer replays as it was played", turn);
            return NULL;
        }
    }
    if (match != NULL &&
        !string_equals(match_latest(match)->hashes.stamp.hex, game->stamp)) {
        fault_set(fault, "its stored record no longer gives its stamp");
        return NULL;
    }
    return match;
}
