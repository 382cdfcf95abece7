#include "daemon/store/challenges.h"

void challenges_add(struct store *store, struct challenge *challenge, int64_t now)
{
    store_run(store,
              "DELETE FROM challenge_armies"
              " WHERE (SELECT expires FROM challenges WHERE id = challenge) < ?",
              WITH(sql_integer(now)));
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
    store_run(store,
              "UPDATE challenges SET (confirmed, closed, side, double_blind, held)"
              " = (?,?,?,?,?) WHERE id = ?",
              WITH(sql_integer(challenge->confirmed), sql_integer(challenge->closed),
                   sql_integer(challenge->side), sql_integer(challenge->double_blind),
                   sql_integer(challenge->is_held), sql_integer(challenge->id)));
    store_run(store, "DELETE FROM challenge_armies WHERE challenge = ?",
              WITH(sql_integer(challenge->id)));
    for (size_t player = 0; !challenge->closed && player < COUNT_OF(challenge->armies);
         player++) {
        for (int32_t i = 0; i < challenge->armies[player].count; i++) {
            const struct army *const army = &challenge->armies[player].items[i];
            store_run(
                store,
                "INSERT INTO challenge_armies (challenge, player, seat, name, text)"
                " VALUES (?,?,?,?,?)",
                WITH(sql_integer(challenge->id), sql_integer((int64_t)player),
                     sql_text(army->seat), sql_text(army->list.name),
                     sql_text(army->list.text)));
        }
    }
}

static void load_armies(struct store *store, struct arena *arena,
                        struct challenge *challenge)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT player, seat, name, text FROM challenge_armies WHERE challenge = ?"
        " ORDER BY player, seat",
        WITH(sql_integer(challenge->id)));
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        struct armies *const armies = &challenge->armies[row[0].integer != 0];
        *ARENA_PUSH(arena, armies->items, armies->count) =
            (struct army){row[1].text, {row[2].text, row[3].text}};
    }
}

bool challenges_load(struct store *store, struct arena *arena, int64_t id,
                     struct challenge *challenge)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT scenario, challenger, opponent, token_key, expires,"
                    " confirmed, closed, side, double_blind, held FROM challenges"
                    " WHERE id = ?",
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
                                    .closed = row[6].integer != 0,
                                    .side = row[7].integer != 0,
                                    .double_blind = row[8].integer != 0,
                                    .is_held = row[9].integer != 0};
    load_armies(store, arena, challenge);
    return true;
}

int64_t challenges_awaiting(struct store *store, const char *opponent, int64_t now)
{
    return store_number(
        store,
        "SELECT max(id) FROM challenges WHERE opponent = ? COLLATE NOCASE"
        " AND NOT closed AND NOT held AND NOT confirmed & 2 AND expires >= ?",
        WITH(sql_text(opponent), sql_integer(now)), 0);
}
