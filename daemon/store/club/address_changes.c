#include "daemon/store/club/address_changes.h"

#include "daemon/store/watchers.h"

void address_changes_add(struct store *store, struct address_change *change)
{
    change->id =
        store_insert(store,
                     "INSERT INTO address_changes (old_address, new_address, "
                     "token_key, expires, stage)"
                     " VALUES (?,?,?,?,?)",
                     WITH(sql_text(change->old_address), sql_text(change->new_address),
                          sql_text(change->token_key), sql_integer(change->expires),
                          sql_integer(change->stage)));
}

void address_changes_save(struct store *store, const struct address_change *change)
{
    store_run(store, "UPDATE address_changes SET expires = ?, stage = ? WHERE id = ?",
              WITH(sql_integer(change->expires), sql_integer(change->stage),
                   sql_integer(change->id)));
}

bool address_changes_load(struct store *store, struct arena *arena, int64_t id,
                          struct address_change *change)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT old_address, new_address, token_key, expires, stage"
                    " FROM address_changes WHERE id = ?",
                    WITH(sql_integer(id)));
    if (rows.count > 0) {
        const struct value *const row = rows.items[0];
        *change = (struct address_change){.id = id,
                                          .old_address = row[0].text,
                                          .new_address = row[1].text,
                                          .token_key = row[2].text,
                                          .expires = row[3].integer,
                                          .stage = (enum change_stage)row[4].integer};
    }
    return rows.count > 0;
}

bool address_changes_await(struct store *store, const char *new_address, int64_t now)
{
    return store_number(store,
                        "SELECT 1 FROM address_changes"
                        " WHERE new_address = ? AND stage = ? AND expires >= ?",
                        WITH(sql_text(new_address), sql_integer(CHANGE_AWAITS_NEW),
                             sql_integer(now)),
                        0) != 0;
}

bool address_is_in_use(struct store *store, const char *address)
{
    return store_number(store,
                        "SELECT 1 FROM seats WHERE address = ?1 UNION ALL"
                        " SELECT 1 FROM series_members WHERE address = ?1 UNION ALL"
                        " SELECT 1 FROM watchers WHERE address = ?1 AND kind != ?2",
                        WITH(sql_text(address), sql_integer(WATCHER_PERSON)), 0) != 0;
}

void address_move(struct store *store, const char *old_address, const char *new_address)
{
    /* A challenge between the two would be one person's against themselves. Nobody
     * watches their own game, and letters start a new thread at the new address. */
    static const char *const steps[] = {
        "UPDATE challenges SET closed = 1 WHERE challenger COLLATE NOCASE IN (?1, ?2)"
        " AND opponent COLLATE NOCASE IN (?1, ?2)",
        "UPDATE challenges SET challenger = ?2 WHERE challenger = ?1 COLLATE NOCASE",
        "UPDATE challenges SET opponent = ?2 WHERE opponent = ?1 COLLATE NOCASE",
        "DELETE FROM watchers WHERE address = ?2"
        " AND game IN (SELECT game FROM seats WHERE address = ?1)",
        "UPDATE OR REPLACE watchers SET address = ?2, state = NULL"
        " WHERE address = ?1 AND kind = 2",
        "UPDATE seats SET address = ?2, first_mail = NULL, latest_mail = NULL"
        " WHERE address = ?1",
        "UPDATE series_members SET address = ?2 WHERE address = ?1",
        "UPDATE OR REPLACE time_zones SET address = ?2 WHERE address = ?1",
        "DELETE FROM aliases WHERE alias = ?2 AND address = ?1",
        "UPDATE OR REPLACE aliases SET address = ?2 WHERE address = ?1",
        "UPDATE address_changes SET stage = 2 WHERE old_address = ?1 OR new_address = "
        "?2",
        "DELETE FROM former_addresses WHERE address IN (?1, ?2)",
        "UPDATE former_addresses SET moved_to = ?2 WHERE moved_to = ?1",
        "INSERT INTO former_addresses (address, moved_to) VALUES (?1, ?2)"};
    _Static_assert(WATCHER_PERSON == 2 && CHANGE_CLOSED == 2, "as written above");
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        store_run(store, steps[i], WITH(sql_text(old_address), sql_text(new_address)));
    }
}

const char *address_moved_to(struct store *store, struct arena *arena,
                             const char *address)
{
    return rows_text(store_query(
        store, arena, "SELECT moved_to FROM former_addresses WHERE address = ?",
        WITH(sql_text(address))));
}
