#include "daemon/store/outbox.h"

/* In `tried_by`, where no sender's id is negative. */
enum { HELD = -1 };

void outbox_add(struct store *store, const struct outbox_row *letter)
{
    store_run(store,
              "INSERT INTO outbox (purpose, game, seat, turn, recipient, message_id,"
              " expires, raw, channel, piece) VALUES (?,?,?,?,?,?,?,?,?,?)",
              WITH(sql_integer(letter->purpose), sql_integer(letter->game),
                   sql_integer(letter->seat), sql_integer(letter->turn),
                   sql_text(letter->recipient), sql_text(letter->letter_id),
                   sql_integer(letter->expires), sql_blob(letter->raw),
                   sql_text(letter->channel), sql_text(letter->piece)));
}

bool outbox_has_ending(struct store *store, const struct outbox_row *letter)
{
    return store_number(
               store,
               "SELECT 1 FROM endings WHERE game = ? AND channel = ? AND piece = ?",
               WITH(sql_integer(letter->game), sql_text(letter->channel),
                    sql_text(letter->piece)),
               0) != 0;
}

void outbox_add_ending(struct store *store, const struct outbox_row *letter,
                       struct bytes ending)
{
    store_run(store, "INSERT INTO endings (game, channel, piece, raw) VALUES (?,?,?,?)",
              WITH(sql_integer(letter->game), sql_text(letter->channel),
                   sql_text(letter->piece), sql_blob(ending)));
}

static void join_ending(struct store *store, struct arena *arena,
                        struct outbox_row *letter)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT raw FROM endings WHERE game = ? AND channel = ? AND piece = ?",
        WITH(sql_integer(letter->game), sql_text(letter->channel),
             sql_text(letter->piece)));
    if (rows.count > 0) {
        struct text whole = text_new(arena);
        text_add_bytes(&whole, letter->raw.data, letter->raw.length);
        text_add_bytes(&whole, rows.items[0][0].text, rows.items[0][0].length);
        letter->raw = text_bytes(&whole);
    }
}

bool outbox_load(struct store *store, struct arena *arena, int64_t id, bool whole,
                 struct outbox_row *letter)
{
    const struct rows rows =
        store_query(store, arena,
                    "SELECT purpose, game, seat, turn, recipient, message_id, expires,"
                    " tries, iif(?1, raw, NULL), iif(?1, channel, NULL), piece"
                    " FROM outbox WHERE id = ?2",
                    WITH(sql_integer(whole), sql_integer(id)));
    if (rows.count == 0) {
        return false;
    }
    const struct value *const row = rows.items[0];
    *letter = (struct outbox_row){.id = id,
                                  .purpose = (enum letter_purpose)row[0].integer,
                                  .game = row[1].integer,
                                  .seat = (int32_t)row[2].integer,
                                  .turn = (int32_t)row[3].integer,
                                  .recipient = row[4].text,
                                  .letter_id = row[5].text,
                                  .expires = row[6].integer,
                                  .tries = (int32_t)row[7].integer,
                                  .raw = {row[8].text, row[8].length},
                                  .channel = row[9].text,
                                  .piece = row[10].text};
    if (whole && letter->piece != NULL) {
        join_ending(store, arena, letter);
    }
    return true;
}

int64_t outbox_next_due(struct store *store, const char *channel, int64_t now)
{
    return store_number(store,
                        "SELECT id FROM outbox WHERE channel = ? AND next_try <= ?"
                        " ORDER BY next_try, id LIMIT 1",
                        WITH(sql_text(channel), sql_integer(now)), 0);
}

int64_t outbox_next_untried(struct store *store, const char *channel, int64_t sender)
{
    return store_number(
        store,
        "SELECT id FROM outbox WHERE channel = ? AND tried_by NOT IN (?,?)"
        " ORDER BY id LIMIT 1",
        WITH(sql_text(channel), sql_integer(sender), sql_integer(HELD)), 0);
}

struct outbox_heads outbox_heads(struct store *store, struct arena *arena,
                                 const char *channel, int64_t sender)
{
    /* Beside min(), SQLite takes the other columns from the row that has it. */
    const struct rows rows = store_query(
        store, arena,
        "SELECT min(id), recipient, iif(tried_by IN (?,?), next_try, 0) FROM outbox"
        " WHERE channel = ? GROUP BY recipient, game ORDER BY 1",
        WITH(sql_integer(sender), sql_integer(HELD), sql_text(channel)));
    struct outbox_heads heads = {ARENA_ARRAY(arena, struct outbox_head, rows.count),
                                 rows.count};
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        heads.items[i] =
            (struct outbox_head){row[0].integer, row[1].text, row[2].integer};
    }
    return heads;
}

void outbox_hold_recipient(struct store *store, const char *channel,
                           const char *recipient, int64_t until)
{
    store_run(store,
              "UPDATE outbox SET next_try = max(next_try, ?), tried_by = ?"
              " WHERE channel = ? AND recipient = ?",
              WITH(sql_integer(until), sql_integer(HELD), sql_text(channel),
                   sql_text(recipient)));
}

void outbox_put_off(struct store *store, int64_t id, int64_t until, int64_t sender)
{
    store_run(
        store,
        "UPDATE outbox SET tries = tries + 1, next_try = ?, tried_by = ? WHERE id = ?",
        WITH(sql_integer(until), sql_integer(sender), sql_integer(id)));
}

void outbox_hold(struct store *store, int64_t game, int32_t seat, int32_t turn,
                 int64_t until)
{
    store_run(store,
              "UPDATE outbox SET next_try = ?, tried_by = ? WHERE game = ? AND seat = "
              "? AND turn = ?",
              WITH(sql_integer(until), sql_integer(HELD), sql_integer(game),
                   sql_integer(seat), sql_integer(turn)));
}

bool outbox_is_held(struct store *store, int64_t game, int32_t seat, int32_t turn)
{
    return store_number(store,
                        "SELECT 1 FROM outbox WHERE tried_by = ? AND game = ? AND seat "
                        "= ? AND turn = ?",
                        WITH(sql_integer(HELD), sql_integer(game), sql_integer(seat),
                             sql_integer(turn)),
                        0) != 0;
}

void outbox_hasten(struct store *store, int64_t latest)
{
    store_run(store, "UPDATE outbox SET next_try = 0 WHERE next_try > ?",
              WITH(sql_integer(latest)));
}

void outbox_remove(struct store *store, int64_t id)
{
    store_run(store, "DELETE FROM outbox WHERE id = ?", WITH(sql_integer(id)));
}

void outbox_drop_reminders(struct store *store, int64_t game, uint32_t seats)
{
    store_run(store,
              "DELETE FROM outbox WHERE game = ?1 AND purpose = ?2 AND"
              " iif(seat < 0, ?3 = 0xFFFFFFFF, (?3 >> seat) & 1)",
              WITH(sql_integer(game), sql_integer(FOR_REMINDER), sql_integer(seats)));
}

void outbox_drop_seat(struct store *store, int64_t game, int32_t seat)
{
    store_run(store, "DELETE FROM outbox WHERE game = ? AND seat = ?",
              WITH(sql_integer(game), sql_integer(seat)));
}

int64_t outbox_first_due(struct store *store, const char *channel)
{
    return store_number(store, "SELECT min(next_try) FROM outbox WHERE channel = ?",
                        WITH(sql_text(channel)), NEVER);
}

int64_t outbox_count(struct store *store)
{
    return store_number(store, "SELECT count(*) FROM outbox", NULL, 0);
}
