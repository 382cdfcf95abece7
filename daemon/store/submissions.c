#include "daemon/store/submissions.h"

void submissions_add(struct store *store, int64_t game,
                     const struct submission *submission)
{
    store_run(store,
              "INSERT INTO submissions (game, seat, commands, dated, held, text)"
              " VALUES (?,?,?,?,?,?)",
              WITH(sql_integer(game), sql_integer(submission->seat),
                   sql_integer(submission->commands), sql_integer(submission->dated),
                   sql_integer(submission->held), sql_text(submission->text)));
}

void submissions_clear(struct store *store, int64_t game)
{
    store_run(store, "DELETE FROM submissions WHERE game = ?", WITH(sql_integer(game)));
}

bool submissions_follow(struct store *store, int64_t game,
                        const struct submission *submission)
{
    return store_number(
               store,
               "SELECT 1 FROM submissions WHERE game = ? AND dated > ? AND seat = ?",
               WITH(sql_integer(game), sql_integer(submission->dated),
                    sql_integer(submission->seat)),
               0) != 0;
}

const struct submission *submissions_load(struct store *store, struct arena *arena,
                                          int64_t game, int32_t *count)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT seat, commands, dated, held, text FROM submissions"
                    " WHERE game = ? ORDER BY dated, id",
                    WITH(sql_integer(game)));
    struct submission *const all = ARENA_ARRAY(arena, struct submission, rows.count);
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        all[i] = (struct submission){(int32_t)row[0].integer, (uint32_t)row[1].integer,
                                     row[2].integer, row[3].integer != 0, row[4].text};
    }
    *count = rows.count;
    return all;
}

void submissions_unready(struct store *store, int64_t game, int32_t seat)
{
    store_run(store, "UPDATE submissions SET held = 1 WHERE game = ? AND seat = ?",
              WITH(sql_integer(game), sql_integer(seat)));
}
