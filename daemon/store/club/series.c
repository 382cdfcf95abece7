#include "daemon/store/club/series.h"

void series_add(struct store *store, struct series_row *series)
{
    series->id = store_insert(
        store,
        "INSERT INTO series (name, kind, revision, turn_time, page, token_key)"
        " VALUES (?,?,?,?,?,?)",
        WITH(sql_text(series->name), sql_text(series->kind),
             sql_integer(series->revision), sql_integer(series->turn_time),
             sql_integer(series->page), sql_text(series->token_key)));
}

void series_save(struct store *store, const struct series_row *series,
                 struct series_members members)
{
    store_run(store,
              "UPDATE series SET (round, is_over, stirred, due, fault) = (?,?,?,?,?)"
              " WHERE id = ?",
              WITH(sql_integer(series->round), sql_integer(series->is_over),
                   sql_integer(series->stirred), sql_integer(series->due),
                   sql_text(series->fault), sql_integer(series->id)));
    for (int32_t i = 0; i < members.count; i++) {
        const struct series_member *const member = &members.items[i];
        store_run(store,
                  "REPLACE INTO series_members (series, number, address, name, side,"
                  " is_host, has_withdrawn) VALUES (?,?,?,?,?,?,?)",
                  WITH(sql_integer(series->id), sql_integer(i),
                       sql_text(member->address), sql_text(member->name),
                       sql_integer(member->side), sql_integer(member->is_host),
                       sql_integer(member->has_withdrawn)));
    }
}

bool series_load(struct store *store, struct arena *arena, int64_t id,
                 struct series_row *series)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT name, kind, revision, turn_time, page, token_key, round,"
                    " is_over, stirred, due, fault FROM series WHERE id = ?",
                    WITH(sql_integer(id)));
    if (rows.count == 0) {
        return false;
    }
    const struct value *const row = rows.items[0];
    *series = (struct series_row){.id = id,
                                  .name = row[0].text,
                                  .kind = row[1].text,
                                  .revision = (int32_t)row[2].integer,
                                  .turn_time = row[3].integer,
                                  .page = (enum series_page)row[4].integer,
                                  .token_key = row[5].text,
                                  .round = (int32_t)row[6].integer,
                                  .is_over = row[7].integer != 0,
                                  .stirred = row[8].integer != 0,
                                  .due = row[9].integer,
                                  .fault = row[10].text};
    return true;
}

struct series_members series_members_of(struct store *store, struct arena *arena,
                                        int64_t series)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT address, name, side, is_host, has_withdrawn"
                    " FROM series_members WHERE series = ? ORDER BY number",
                    WITH(sql_integer(series)));
    const struct series_members members = {
        ARENA_ARRAY(arena, struct series_member, rows.count), rows.count};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        members.items[i] = (struct series_member){.address = row[0].text,
                                                  .name = row[1].text,
                                                  .side = (int32_t)row[2].integer,
                                                  .is_host = row[3].integer != 0,
                                                  .has_withdrawn = row[4].integer != 0};
    }
    return members;
}

int64_t series_named(struct store *store, const char *name)
{
    return store_number(store, "SELECT id FROM series WHERE name = ?",
                        WITH(sql_text(name)), 0);
}

int64_t series_of_game(struct store *store, int64_t game)
{
    return store_number(store, "SELECT series FROM series_games WHERE game = ?",
                        WITH(sql_integer(game)), 0);
}

int64_t series_next_stirred(struct store *store)
{
    return store_number(store, "SELECT id FROM series WHERE stirred LIMIT 1", NULL, 0);
}

static struct series_ids series_in(struct arena *arena, struct rows rows)
{
    return (struct series_ids){rows_numbers(arena, rows), rows.count};
}

struct series_ids series_all(struct store *store, struct arena *arena)
{
    return series_in(
        arena, store_query(store, arena,
                           "SELECT id FROM series ORDER BY is_over, id DESC", NULL));
}

struct series_ids series_of_member(struct store *store, struct arena *arena,
                                   const char *address)
{
    return series_in(arena,
                     store_query(store, arena,
                                 "SELECT id FROM series WHERE id IN (SELECT series FROM"
                                 " series_members WHERE address = ?)"
                                 " ORDER BY is_over, id DESC",
                                 WITH(sql_text(address))));
}

struct series_ids series_due_before(struct store *store, struct arena *arena,
                                    int64_t time)
{
    return series_in(arena,
                     store_query(store, arena, "SELECT id FROM series WHERE due < ?",
                                 WITH(sql_integer(time))));
}

int64_t series_first_due(struct store *store, int64_t from)
{
    return store_number(store, "SELECT min(due) FROM series WHERE due >= ?",
                        WITH(sql_integer(from)), NEVER);
}

void series_add_game(struct store *store, int64_t series, int32_t round, int64_t game)
{
    store_run(store, "INSERT INTO series_games (game, series, round) VALUES (?,?,?)",
              WITH(sql_integer(game), sql_integer(series), sql_integer(round)));
}

struct game_ids series_games(struct store *store, struct arena *arena, int64_t series,
                             int32_t round)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT game FROM series_games WHERE series = ?"
                    " AND ? IN (0, round) ORDER BY game",
                    WITH(sql_integer(series), sql_integer(round)));
    return (struct game_ids){rows_numbers(arena, rows), rows.count};
}

void series_put_file(struct store *store, int64_t series, const char *key,
                     struct source file)
{
    store_run(store,
              "REPLACE INTO series_files (series, key, name, text) VALUES (?,?,?,?)",
              WITH(sql_integer(series), sql_text(key), sql_text(file.name),
                   sql_text(file.text)));
}

struct source series_file(struct store *store, struct arena *arena, int64_t series,
                          const char *key)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT name, text FROM series_files WHERE series = ? AND key = ?",
                    WITH(sql_integer(series), sql_text(key)));
    return rows.count > 0
               ? (struct source){rows.items[0][0].text, rows.items[0][1].text}
               : (struct source){0};
}
