#include "daemon/store/outbox.h"

void outbox_add(struct store *store, const struct outbox_row *mail)
{
    store_run(store,
              "INSERT INTO outbox (purpose, game, seat, turn, recipient, message_id,"
              " expires, raw) VALUES (?,?,?,?,?,?,?,?)",
              WITH(sql_integer(mail->purpose), sql_integer(mail->game),
                   sql_integer(mail->seat), sql_integer(mail->turn),
                   sql_text(mail->recipient), sql_text(mail->message_id),
                   sql_integer(mail->expires), sql_blob(mail->raw)));
}

bool outbox_load(struct store *store, struct arena *arena, int64_t id, bool whole,
                 struct outbox_row *mail)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT purpose, game, seat, turn, recipient, message_id, expires,"
                    " tries, iif(?, raw, NULL) FROM outbox WHERE id = ?",
                    WITH(sql_integer(whole), sql_integer(id)));
    if (rows.count == 0) {
        return false;
    }
    const struct value *const row = rows.items[0];
    *mail = (struct outbox_row){.id = id,
                                .purpose = (enum mail_purpose)row[0].integer,
                                .game = row[1].integer,
                                .seat = (int32_t)row[2].integer,
                                .turn = (int32_t)row[3].integer,
                                .recipient = row[4].text,
                                .message_id = row[5].text,
                                .expires = row[6].integer,
                                .tries = (int32_t)row[7].integer,
                                .raw = {row[8].text, row[8].length}};
    return true;
}

int64_t outbox_next_due(struct store *store, int64_t now)
{
    return store_number(
        store,
        "SELECT id FROM outbox WHERE next_try <= ? ORDER BY next_try, id LIMIT 1",
        WITH(sql_integer(now)), 0);
}

int64_t outbox_next_untried(struct store *store, int64_t sender)
{
    return store_number(store,
                        "SELECT id FROM outbox WHERE tried_by != ? ORDER BY id LIMIT 1",
                        WITH(sql_integer(sender)), 0);
}

void outbox_put_off(struct store *store, int64_t id, int64_t until, int64_t sender)
{
    store_run(
        store,
        "UPDATE outbox SET tries = tries + 1, next_try = ?, tried_by = ? WHERE id = ?",
        WITH(sql_integer(until), sql_integer(sender), sql_integer(id)));
}

void outbox_remove(struct store *store, int64_t id)
{
    store_run(store, "DELETE FROM outbox WHERE id = ?", WITH(sql_integer(id)));
}

void outbox_drop_reminders(struct store *store, int64_t game, uint32_t seats)
{
    store_run(store,
              "DELETE FROM outbox WHERE game = ? AND purpose = ? AND (? >> seat) & 1",
              WITH(sql_integer(game), sql_integer(FOR_REMINDER), sql_integer(seats)));
}

void outbox_drop_seat(struct store *store, int64_t game, int32_t seat)
{
    store_run(store, "DELETE FROM outbox WHERE game = ? AND seat = ?",
              WITH(sql_integer(game), sql_integer(seat)));
}

int64_t outbox_first_due(struct store *store)
{
    return store_number(store, "SELECT min(next_try) FROM outbox", NULL, NEVER);
}

int64_t outbox_count(struct store *store)
{
    return store_number(store, "SELECT count(*) FROM outbox", NULL, 0);
}
