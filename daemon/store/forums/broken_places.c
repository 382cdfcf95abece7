#include "daemon/store/forums/broken_places.h"

struct broken_places broken_places_load(struct store *store, struct arena *arena,
                                        const char *forum)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT is_topic, number, game, since FROM forum_broken_places WHERE forum = ?",
        WITH(sql_text(forum)));
    struct broken_places places = {0};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        *ARENA_PUSH(arena, places.items, places.count) = (struct broken_place){
            {row[0].integer != 0, row[1].integer}, row[2].integer, row[3].integer};
    }
    return places;
}

void broken_places_save(struct store *store, const char *forum,
                        const struct broken_place *broken)
{
    store_run(store, "REPLACE INTO forum_broken_places VALUES (?,?,?,?,?)",
              WITH(sql_text(forum), sql_integer(broken->place.is_topic),
                   sql_integer(broken->place.number), sql_integer(broken->game),
                   sql_integer(broken->since)));
}

void broken_places_clear(struct store *store, const char *forum)
{
    store_run(store, "DELETE FROM forum_broken_places WHERE forum = ?",
              WITH(sql_text(forum)));
}

/* A forum that the game's players have all left may never be read again. */
bool broken_places_hold(struct store *store, int64_t game)
{
    return store_number(store,
                        "SELECT 1 FROM forum_broken_places JOIN seats USING (game)"
                        " WHERE game = ? AND address LIKE forum || ':%' LIMIT 1",
                        WITH(sql_integer(game)), 0) != 0;
}
