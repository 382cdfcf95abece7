#include "daemon/store/watchers.h"

#define COLUMNS "game, address, kind, format, secret, first_turn, thread, state"

const char *watcher_kind_name(enum watcher_kind kind)
{
    static const char *const names[] = {[WATCHER_FORUM] = "forum",
                                        [WATCHER_WEBHOOK] = "webhook",
                                        [WATCHER_PERSON] = "person"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : names[WATCHER_FORUM];
}

void watchers_add(struct store *store, const struct watcher_row *watcher)
{
    store_run(store, "INSERT INTO watchers (" COLUMNS ") VALUES (?,?,?,?,?,?,?,?)",
              WITH(sql_integer(watcher->game), sql_text(watcher->address),
                   sql_integer(watcher->kind), sql_text(watcher->format),
                   sql_text(watcher->secret), sql_integer(watcher->first_turn),
                   sql_text(watcher->thread), sql_text(watcher->state)));
}

static struct watcher_rows watchers_in(struct arena *arena, struct rows rows)
{
    const struct watcher_rows watchers = {
        ARENA_ARRAY(arena, struct watcher_row, rows.count), rows.count};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        watchers.items[i] =
            (struct watcher_row){.game = row[0].integer,
                                 .address = row[1].text,
                                 .kind = (enum watcher_kind)row[2].integer,
                                 .format = row[3].text,
                                 .secret = row[4].text,
                                 .first_turn = (int32_t)row[5].integer,
                                 .thread = row[6].text,
                                 .state = row[7].text};
    }
    return watchers;
}

struct watcher_rows watchers_of(struct store *store, struct arena *arena, int64_t game)
{
    return watchers_in(arena, store_query(store, arena,
                                          "SELECT " COLUMNS
                                          " FROM watchers WHERE game = ? ORDER BY id",
                                          WITH(sql_integer(game))));
}

const struct watcher_row *watchers_find(struct store *store, struct arena *arena,
                                        int64_t game, const char *address)
{
    const struct watcher_rows found =
        watchers_in(arena, store_query(store, arena,
                                       "SELECT " COLUMNS
                                       " FROM watchers WHERE game = ? AND address = ?",
                                       WITH(sql_integer(game), sql_text(address))));
    return found.count > 0 ? found.items : NULL;
}

struct watcher_rows watchers_as_person(struct store *store, struct arena *arena,
                                       const char *address)
{
    return watchers_in(
        arena, store_query(store, arena,
                           "SELECT " COLUMNS
                           " FROM watchers WHERE address = ? AND kind = ? ORDER BY id",
                           WITH(sql_text(address), sql_integer(WATCHER_PERSON))));
}

void watchers_set_state(struct store *store, int64_t game, const char *address,
                        const char *state)
{
    store_run(store, "UPDATE watchers SET state = ? WHERE game = ? AND address = ?",
              WITH(sql_text(state), sql_integer(game), sql_text(address)));
}

void watchers_remove(struct store *store, int64_t game, const char *address)
{
    store_run(store, "DELETE FROM watchers WHERE game = ? AND address = ?",
              WITH(sql_integer(game), sql_text(address)));
    store_run(store,
              "DELETE FROM outbox WHERE game = ? AND seat < 0"
              " AND recipient = ? COLLATE NOCASE",
              WITH(sql_integer(game), sql_text(address)));
}
