#include "daemon/store/club/duels.h"

#include "daemon/store/games.h"

struct duels duels_finished(struct store *store, struct arena *arena, const char *bot)
{
    /* A game's clock was last started when its last turn was played. */
    const struct rows rows = store_query(
        store, arena,
        "SELECT min(address) FILTER (WHERE side = 0), min(address) FILTER (WHERE side "
        "= 1),"
        " winner FROM games JOIN seats ON seats.game = games.id WHERE state = ?"
        " AND NOT EXISTS (SELECT 1 FROM host_acts WHERE host_acts.game = games.id"
        " AND what IN ('forfeit', 'replace-player'))"
        " GROUP BY games.id HAVING sum(address = ?) = 0 AND count(DISTINCT address) = 2"
        " AND count(DISTINCT side || lower(address)) = 2 ORDER BY clock_start, "
        "games.id",
        WITH(sql_integer(GAME_FINISHED), sql_text(bot)));
    const struct duels duels = {ARENA_ARRAY(arena, struct duel, rows.count),
                                rows.count};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        duels.items[i] =
            (struct duel){{row[0].text, row[1].text}, (int32_t)row[2].integer};
    }
    return duels;
}
