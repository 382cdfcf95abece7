#include "daemon/store/challenges.h"

void challenges_add(struct store *store, struct challenge *challenge)
{
    challenge->id = store_insert(
        store,
        "INSERT INTO challenges (scenario, challenger, opponent, token_key, expires,"
        " confirmed) VALUES (?,?,?,?,?,?)",
        WITH(sql_text(challenge->scenario), sql_text(challenge->players[0]),
             sql_text(challenge->players[1]), sql_text(challenge->token_key),
             sql_integer(challenge->expires), sql_integer(challenge->confirmed)));
}

void challenges_save(struct store *store, const struct challenge *challenge)
{
    store_run(store, "UPDATE challenges SET confirmed = ?, closed = ? WHERE id = ?",
              WITH(sql_integer(challenge->confirmed), sql_integer(challenge->closed),
                   sql_integer(challenge->id)));
}

bool challenges_load(struct store *store, struct arena *arena, int64_t id,
                     struct challenge *challenge)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT scenario, challenger, opponent, token_key, expires,"
                    " confirmed, closed FROM challenges WHERE id = ?",
                    WITH(sql_integer(id)));
    if (rows.count == 0) {
        return false;
    }
    const struct value *const row = rows.items[0];
    *challenge = (struct challenge){.id = id,
                                    .scenario = row[0].text,
                                    .players = {row[1].text, row[2].text},
                                    .token_key = row[3].text,
                                    .expires = row[4].integer,
                                    .confirmed = (uint32_t)row[5].integer,
                                    .closed = row[6].integer != 0};
    return true;
}

int64_t challenges_awaiting(struct store *store, const char *opponent, int64_t now)
{
    return store_number(
        store,
        "SELECT max(id) FROM challenges WHERE opponent = ? COLLATE NOCASE"
        " AND NOT closed AND NOT confirmed & 2 AND expires >= ?",
        WITH(sql_text(opponent), sql_integer(now)), 0);
}
