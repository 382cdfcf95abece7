#include "daemon/store/club/leagues.h"

void leagues_add(struct store *store, int64_t series, const struct league *league)
{
    store_run(store,
              "INSERT INTO leagues (series, format, scenario_count) VALUES (?,?,?)",
              WITH(sql_integer(series), sql_integer(league->format),
                   sql_integer(league->scenario_count)));
}

struct league leagues_load(struct store *store, struct arena *arena, int64_t series)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT id, round, slot, first, second, ifnull(game, 0), outcome,"
                    " is_forfeit FROM league_ties WHERE series = ? ORDER BY id",
                    WITH(sql_integer(series)));
    struct league league = {.format = (enum league_format)store_number(
                                store, "SELECT format FROM leagues WHERE series = ?",
                                WITH(sql_integer(series)), ROUND_ROBIN),
                            .scenario_count = (int32_t)store_number(
                                store,
                                "SELECT scenario_count FROM leagues WHERE series = ?",
                                WITH(sql_integer(series)), 1)};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        *ARENA_PUSH(arena, league.ties, league.tie_count) =
            (struct tie){.id = row[0].integer,
                         .round = (int32_t)row[1].integer,
                         .slot = (int32_t)row[2].integer,
                         .players = {(int32_t)row[3].integer, (int32_t)row[4].integer},
                         .game = row[5].integer,
                         .outcome = (enum tie_outcome)row[6].integer,
                         .is_forfeit = row[7].integer != 0};
    }
    return league;
}

void leagues_save_tie(struct store *store, int64_t series, struct tie *tie)
{
    tie->id = store_insert(
        store,
        "REPLACE INTO league_ties (id, series, round, slot, first, second, game, "
        "outcome,"
        " is_forfeit) VALUES (nullif(?, 0),?,?,?,?,?,nullif(?, 0),?,?)",
        WITH(sql_integer(tie->id), sql_integer(series), sql_integer(tie->round),
             sql_integer(tie->slot), sql_integer(tie->players[0]),
             sql_integer(tie->players[1]), sql_integer(tie->game),
             sql_integer(tie->outcome), sql_integer(tie->is_forfeit)));
}
