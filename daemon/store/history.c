#include "daemon/store/history.h"

#include <string.h>

enum { POSITION_SCENARIO, POSITION_RULEBOOK, POSITION_ARMIES };

static void add_source(struct store *store, int64_t game, int32_t position,
                       const char *seat, struct source source)
{
    const struct digest digest = digest_of(string_bytes(source.text));
    store_run(store, "INSERT OR IGNORE INTO texts (digest, text) VALUES (?,?)",
              WITH(sql_text(digest.hex), sql_text(source.text)));
    store_run(store,
              "INSERT INTO sources (game, position, seat, name, text)"
              " SELECT ?,?,?,?, id FROM texts WHERE digest = ?",
              WITH(sql_integer(game), sql_integer(position), sql_text(seat),
                   sql_text(source.name), sql_text(digest.hex)));
}

void history_add_sources(struct store *store, int64_t game,
                         const struct sources *sources)
{
    add_source(store, game, POSITION_SCENARIO, NULL, sources->scenario);
    add_source(store, game, POSITION_RULEBOOK, NULL, sources->rulebook);
    for (int32_t i = 0; i < sources->army_count; i++) {
        add_source(store, game, POSITION_ARMIES + i, sources->armies[i].seat,
                   sources->armies[i].list);
    }
    if (sources->campaign != NULL) {
        add_source(store, game, POSITION_ARMIES + sources->army_count, NULL,
                   (struct source){"the campaign's record", sources->campaign});
    }
}

bool history_sources(struct store *store, struct arena *arena, int64_t game,
                     struct sources *sources)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT seat, name, texts.text FROM sources JOIN texts ON"
                    " id = sources.text WHERE game = ? ORDER BY position",
                    WITH(sql_integer(game)));
    for (int32_t i = 0; i < rows.count; i++) {
        const struct source source = {rows.items[i][1].text, rows.items[i][2].text};
        if (i == POSITION_SCENARIO) {
            sources->scenario = source;
        } else if (i == POSITION_RULEBOOK) {
            sources->rulebook = source;
        } else if (rows.items[i][0].text == NULL) {
            sources->campaign = source.text;
        } else {
            *ARENA_PUSH(arena, sources->armies, sources->army_count) =
                (struct army){rows.items[i][0].text, source};
        }
    }
    return rows.count >= POSITION_ARMIES;
}

static void fail_for_source(struct store *store, struct arena *arena, int64_t text)
{
    const struct rows users = store_query(
        store, arena,
        "SELECT sources.name, games.name FROM sources JOIN games ON id = game"
        " WHERE text = ? LIMIT 1",
        WITH(sql_integer(text)));
    if (users.count > 0) {
        struct fault fault;
        fault_set(&fault, "the database is damaged: %s of the game %s has changed",
                  users.items[0][0].text, users.items[0][1].text);
        store_fail(store, &fault);
    }
}

void history_check_sources(struct store *store)
{
    for (int64_t id = 0, found = 1; found > 0;) {
        struct arena *const arena = arena_new();
        const struct rows rows = store_query(
            store, arena,
            "SELECT id, digest, text FROM texts WHERE id > ? ORDER BY id LIMIT 1",
            WITH(sql_integer(id)));
        found = rows.count;
        if (found > 0) {
            const struct value *const row = rows.items[0];
            const struct digest digest =
                digest_of((struct bytes){row[2].text, row[2].length});
            id = row[0].integer;
            if (!string_equals(digest.hex, row[1].text)) {
                fail_for_source(store, arena, id);
            }
        }
        arena_free(arena);
    }
}

void history_add_turn(struct store *store, int64_t game, int32_t turn,
                      struct turn_row row)
{
    store_run(store,
              "INSERT INTO turns (game, turn, orders, key, fingerprint, salt)"
              " VALUES (?,?,?,?,?,?)",
              WITH(sql_integer(game), sql_integer(turn), sql_text(row.orders),
                   sql_text(row.key), sql_text(row.fingerprint), sql_text(row.salt)));
}

const struct turn_row *history_turns(struct store *store, struct arena *arena,
                                     int64_t game, int32_t *count)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT orders, key, fingerprint, salt FROM turns WHERE game = ? ORDER BY turn",
        WITH(sql_integer(game)));
    struct turn_row *const turns = ARENA_ARRAY(arena, struct turn_row, rows.count);
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        turns[i] =
            (struct turn_row){row[0].text, row[1].text, row[2].text, row[3].text};
    }
    *count = rows.count;
    return turns;
}

void history_add_act(struct store *store, int64_t game, struct host_act act)
{
    store_run(store, "INSERT INTO host_acts (game, turn, what, seat) VALUES (?,?,?,?)",
              WITH(sql_integer(game), sql_integer(act.turn), sql_text(act.what),
                   sql_text(act.seat)));
}

const struct host_act *history_acts(struct store *store, struct arena *arena,
                                    int64_t game, int32_t *count)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT turn, what, seat FROM host_acts WHERE game = ? ORDER BY id",
                    WITH(sql_integer(game)));
    struct host_act *const acts = ARENA_ARRAY(arena, struct host_act, rows.count);
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        acts[i] = (struct host_act){
            .turn = (int32_t)row[0].integer, .what = row[1].text, .seat = row[2].text};
    }
    *count = rows.count;
    return acts;
}

bool history_add_chat(struct store *store, int64_t game, int32_t turn,
                      struct chat_row line, struct chat_limit limit)
{
    return store_run(store,
                     "INSERT INTO chat (game, turn, seat, audience, text) SELECT "
                     "?1,?2,?3,?4,?5"
                     " WHERE (SELECT count(*) < ?6 AND total(length(CAST(text AS "
                     "BLOB))) <= ?7"
                     " FROM chat WHERE game = ?1 AND turn = ?2 AND seat = ?3)",
                     WITH(sql_integer(game), sql_integer(turn), sql_integer(line.seat),
                          sql_integer(line.audience), sql_text(line.text),
                          sql_integer(limit.lines),
                          sql_integer(limit.bytes - (int64_t)strlen(line.text)))) > 0;
}

bool history_relay_chat(struct store *store, int64_t game, int32_t seat, int64_t now,
                        int64_t period, int32_t most)
{
    return store_run(
               store,
               "UPDATE chat SET relayed = ?3"
               " WHERE id = (SELECT max(id) FROM chat WHERE game = ?1 AND seat = ?2)"
               " AND ?5 > (SELECT count(*) FROM chat WHERE game = ?1"
               " AND seat = ?2 AND relayed > ?3 - ?4 AND relayed <= ?3)",
               WITH(sql_integer(game), sql_integer(seat), sql_integer(now),
                    sql_integer(period), sql_integer(most))) > 0;
}

void history_note_passed_on(struct store *store, int64_t game, int32_t seat,
                            int32_t count)
{
    store_run(store,
              "UPDATE chat SET passed_on = 1 WHERE id IN (SELECT id FROM chat"
              " WHERE game = ? AND seat = ? ORDER BY id DESC LIMIT ?)",
              WITH(sql_integer(game), sql_integer(seat), sql_integer(count)));
}

const struct chat_row *history_chat(struct store *store, struct arena *arena,
                                    int64_t game, int32_t turn, int32_t *count)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT seat, audience, text, passed_on FROM chat"
                    " WHERE game = ? AND turn = ? ORDER BY id",
                    WITH(sql_integer(game), sql_integer(turn)));
    struct chat_row *const lines = ARENA_ARRAY(arena, struct chat_row, rows.count);
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        lines[i] = (struct chat_row){(int32_t)row[0].integer, (uint32_t)row[1].integer,
                                     row[2].text, row[3].integer != 0};
    }
    *count = rows.count;
    return lines;
}

const struct said *history_latest_chat(struct store *store, struct arena *arena,
                                       int64_t game, uint32_t reader, int32_t most,
                                       int32_t *count)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT turn, seat, audience, text FROM chat WHERE game = ?"
        " AND (audience = 0 OR audience & ?) ORDER BY turn DESC, id DESC LIMIT ?",
        WITH(sql_integer(game), sql_integer(reader), sql_integer(most)));
    struct said *const lines = ARENA_ARRAY(arena, struct said, rows.count);
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[rows.count - 1 - i];
        lines[i] = (struct said){(int32_t)row[0].integer,
                                 {.seat = (int32_t)row[1].integer,
                                  .audience = (uint32_t)row[2].integer,
                                  .text = row[3].text}};
    }
    *count = rows.count;
    return lines;
}

int64_t history_count_chat(struct store *store, int64_t game, int32_t turn,
                           uint32_t reader)
{
    return store_number(store,
                        "SELECT count(*) FROM chat WHERE game = ? AND turn = ?"
                        " AND (audience = 0 OR audience & ?)",
                        WITH(sql_integer(game), sql_integer(turn), sql_integer(reader)),
                        0);
}
