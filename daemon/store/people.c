#include "daemon/store/people.h"

const char *people_zone(struct store *store, struct arena *arena, const char *address)
{
    return rows_text(store_query(store, arena,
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
    return rows_text(
        store_query(store, arena,
                    "SELECT address FROM seats WHERE address = ?1 UNION ALL"
                    " SELECT address FROM series_members WHERE address = ?1 UNION ALL"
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

struct idle_run people_count_idle(struct store *store, struct arena *arena,
                                  const char *address, const char *topic,
                                  struct idle_mail mail, int64_t pause)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT alike * (likeness = ?), chat FROM idle_runs"
                    " WHERE address = ? AND topic = ? AND abs(? - at) < ?",
                    WITH(sql_text(mail.likeness), sql_text(address), sql_text(topic),
                         sql_integer(mail.at), sql_integer(pause)));
    struct idle_run run = {1, mail.is_chat};
    if (rows.count > 0) {
        run.alike += (int32_t)rows.items[0][0].integer;
        run.chat += mail.is_chat ? (int32_t)rows.items[0][1].integer : 0;
    }
    store_run(store,
              "REPLACE INTO idle_runs (address, topic, likeness, alike, chat, at)"
              " VALUES (?,?,?,?,?,?)",
              WITH(sql_text(address), sql_text(topic), sql_text(mail.likeness),
                   sql_integer(run.alike), sql_integer(run.chat),
                   sql_integer(mail.at)));
    return run;
}

void people_forget_idle(struct store *store, const char *address, const char *topic)
{
    store_run(store, "DELETE FROM idle_runs WHERE address = ? AND topic = ?",
              WITH(sql_text(address), sql_text(topic)));
}
