#include "daemon/store/games.h"

void games_add(struct store *store, struct game_row *game)
{
    game->id = store_insert(
        store,
        "INSERT INTO games (name, title, revision, seed, seed_chosen, turn_time, ends,"
        " host_plays) VALUES (?,?,?,?,?,?,?,?)",
        WITH(sql_text(game->name), sql_text(game->title), sql_integer(game->revision),
             sql_text(game->seed), sql_integer(game->seed_chosen),
             sql_integer(game->turn_time), sql_integer(game->ends),
             sql_text(game->host_plays)));
}

void games_save(struct store *store, const struct game_row *game)
{
    store_run(store,
              "UPDATE games SET (turn, stamp, to_move, winner, state, pause_cause,"
              " clock_start, allowed, deadline, reminded, repaid, unsent, lost_turn,"
              " unsettled, crashed, sealed, cut, take_back, asker, asked_turn,"
              " answer_by) = (?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)"
              " WHERE id = ?",
              WITH(sql_integer(game->turn), sql_text(game->stamp),
                   sql_integer(game->to_move), sql_integer(game->winner),
                   sql_integer(game->state), sql_text(game->pause_cause),
                   sql_integer(game->clock_start), sql_integer(game->allowed),
                   sql_integer(game->deadline), sql_integer(game->reminded),
                   sql_integer(game->repaid), sql_integer(game->unsent),
                   sql_integer(game->lost_turn), sql_integer(game->unsettled),
                   sql_integer(game->crashed), sql_text(game->sealed),
                   sql_text(game->cut), sql_integer(game->take_back),
                   sql_integer(game->asker), sql_integer(game->asked_turn),
                   sql_integer(game->answer_by), sql_integer(game->id)));
    /* Apart, so that the index is rewritten only when it changes. */
    store_run(store, "UPDATE games SET due = ?1 WHERE id = ?2 AND due != ?1",
              WITH(sql_integer(game->due), sql_integer(game->id)));
}

bool games_load(struct store *store, struct arena *arena, int64_t id,
                struct game_row *game)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT name, title, revision, seed, seed_chosen,"
        " turn_time, ends, turn, stamp, to_move, winner, state,"
        " pause_cause, clock_start, allowed, deadline, reminded, repaid, unsent,"
        " lost_turn, unsettled, crashed, host_plays, sealed, cut, take_back,"
        " asker, asked_turn, answer_by, due FROM games"
        " WHERE id = ?",
        WITH(sql_integer(id)));
    if (rows.count == 0) {
        return false;
    }
    const struct value *cell = rows.items[0];
    game->id = id;
    game->name = cell++->text;
    game->title = cell++->text;
    game->revision = (int32_t)cell++->integer;
    game->seed = cell++->text;
    game->seed_chosen = cell++->integer != 0;
    game->turn_time = cell++->integer;
    game->ends = cell++->integer;
    game->turn = (int32_t)cell++->integer;
    game->stamp = cell++->text;
    game->to_move = (int32_t)cell++->integer;
    game->winner = (int32_t)cell++->integer;
    game->state = (enum game_state)cell++->integer;
    game->pause_cause = cell++->text;
    game->clock_start = cell++->integer;
    game->allowed = cell++->integer;
    game->deadline = cell++->integer;
    game->reminded = cell++->integer;
    game->repaid = cell++->integer != 0;
    game->unsent = (uint32_t)cell++->integer;
    game->lost_turn = (int32_t)cell++->integer;
    game->unsettled = cell++->integer != 0;
    game->crashed = cell++->integer != 0;
    game->host_plays = cell++->text;
    game->sealed = cell++->text;
    game->cut = cell++->text;
    game->take_back = (enum take_back)cell++->integer;
    game->asker = (int32_t)cell++->integer;
    game->asked_turn = (int32_t)cell++->integer;
    game->answer_by = cell++->integer;
    game->due = cell->integer;
    return true;
}

int64_t games_named(struct store *store, const char *name)
{
    return store_number(store, "SELECT id FROM games WHERE name = ?",
                        WITH(sql_text(name)), 0);
}

/* `wanted` is a game, or 0 for any. */
static int64_t find_unsettled(struct store *store, int64_t wanted, int64_t now)
{
    return store_number(
        store,
        "SELECT id FROM games INDEXED BY games_unsettled WHERE unsettled"
        " AND ? IN (0, id)"
        " AND NOT EXISTS (SELECT 1 FROM inbox WHERE holds_game ="
        " games.id) AND NOT EXISTS (SELECT 1 FROM inbox WHERE game IN (0, games.id)"
        " AND not_before <= ?) LIMIT 1",
        WITH(sql_integer(wanted), sql_integer(now)), 0);
}

int64_t games_next_unsettled(struct store *store, int64_t now)
{
    return find_unsettled(store, 0, now);
}

bool games_can_settle(struct store *store, int64_t game, int64_t now)
{
    return find_unsettled(store, game, now) != 0;
}

static struct game_ids ids_of(struct arena *arena, struct rows rows)
{
    return (struct game_ids){rows_numbers(arena, rows), rows.count};
}

struct game_ids games_all(struct store *store, struct arena *arena)
{
    return ids_of(arena,
                  store_query(store, arena, "SELECT id FROM games ORDER BY id", NULL));
}

struct game_ids games_due_before(struct store *store, struct arena *arena, int64_t time)
{
    return ids_of(arena, store_query(store, arena,
                                     "SELECT id FROM games WHERE due < ? ORDER BY due",
                                     WITH(sql_integer(time))));
}

struct game_ids games_started_after(struct store *store, struct arena *arena,
                                    int64_t time)
{
    return ids_of(
        arena,
        store_query(store, arena,
                    "SELECT id FROM games WHERE clock_start > ? AND state IN (?,?)",
                    WITH(sql_integer(time), sql_integer(GAME_RUNNING),
                         sql_integer(GAME_PAUSED))));
}

struct game_ids games_of_player(struct store *store, struct arena *arena,
                                const char *address)
{
    return ids_of(arena,
                  store_query(store, arena,
                              "SELECT DISTINCT game FROM seats INDEXED BY"
                              " seats_by_address WHERE address = ? ORDER BY game",
                              WITH(sql_text(address))));
}

int64_t games_first_due(struct store *store, int64_t from)
{
    return store_number(store, "SELECT min(due) FROM games WHERE due >= ?",
                        WITH(sql_integer(from)), NEVER);
}
