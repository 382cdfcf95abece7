#include "daemon/store/people.h"

static const char *first_text(struct rows rows)
{
    return rows.count > 0 ? rows.items[0][0].text : NULL;
}

const char *people_zone(struct store *store, struct arena *arena, const char *address)
{
    return first_text(store_query(store, arena,
                                  "SELECT zone FROM time_zones WHERE address = ?",
                                  WITH(sql_text(address))));
}

void people_set_zone(struct store *store, const char *address, const char *zone)
{
    store_run(store, "REPLACE INTO time_zones (address, zone) VALUES (?,?)",
              WITH(sql_text(address), sql_text(zone)));
}

void people_add_alias(struct store *store, const char *address, const char *alias)
{
    store_run(store, "REPLACE INTO aliases (alias, address) VALUES (?,?)",
              WITH(sql_text(alias), sql_text(address)));
}

void people_drop_aliases(struct store *store, const char *address)
{
    store_run(store, "DELETE FROM aliases WHERE address = ?", WITH(sql_text(address)));
}

bool people_has_alias(struct store *store, const char *address, const char *alias)
{
    return store_number(store, "SELECT 1 FROM aliases WHERE alias = ? AND address = ?",
                        WITH(sql_text(alias), sql_text(address)), 0) != 0;
}

const char *people_registered(struct store *store, struct arena *arena,
                              const char *sender)
{
    return first_text(
        store_query(store, arena,
                    "SELECT address FROM seats WHERE address = ?1 UNION ALL"
                    " SELECT address FROM aliases WHERE alias = ?1 LIMIT 1",
                    WITH(sql_text(sender))));
}

bool people_claim_answer(struct store *store, const char *address, const char *topic,
                         int64_t now, int64_t interval)
{
    return store_run(store,
                     "INSERT INTO answers (address, topic, at) VALUES (?1,?2,?3)"
                     " ON CONFLICT DO UPDATE SET at = ?3 WHERE abs(?3 - at) >= ?4",
                     WITH(sql_text(address), sql_text(topic), sql_integer(now),
                          sql_integer(interval))) > 0;
}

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
