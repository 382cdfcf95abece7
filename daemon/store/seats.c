#include "daemon/store/seats.h"

#include "daemon/store/games.h"

void seats_add(struct store *store, int64_t game, int32_t number,
               const struct seat_row *seat)
{
    store_run(store,
              "INSERT INTO seats (game, number, name, side, side_name, address,"
              " token_key) VALUES (?,?,?,?,?,?,?)",
              WITH(sql_integer(game), sql_integer(number), sql_text(seat->name),
                   sql_integer(seat->side), sql_text(seat->side_name),
                   sql_text(seat->address), sql_text(seat->token_key)));
}

static void save_one(struct store *store, int64_t game, int32_t number,
                     const struct seat_row *seat)
{
    store_run(store,
              "UPDATE seats SET (first_mail, latest_mail, orders, ready, heard, serial,"
              " silences, delegate, resignation, away_until, hour_began, hour_mails,"
              " link_salt) = (?,?,?,?,?,?,?,?,?,?,?,?,?) WHERE game = ? AND number = ?",
              WITH(sql_text(seat->first_letter), sql_text(seat->latest_letter),
                   sql_text(seat->orders), sql_integer(seat->ready),
                   sql_integer(seat->heard), sql_integer(seat->serial),
                   sql_integer(seat->silences), sql_integer(seat->delegate),
                   sql_integer(seat->resignation), sql_integer(seat->away_until),
                   sql_integer(seat->hour_began), sql_integer(seat->hour_mails),
                   sql_text(seat->link_salt), sql_integer(game), sql_integer(number)));
    /* Apart, so that the index is rewritten only for a new player. */
    store_run(store,
              "UPDATE seats SET address = ?1, token_key = ?2"
              " WHERE game = ?3 AND number = ?4 AND token_key != ?2",
              WITH(sql_text(seat->address), sql_text(seat->token_key),
                   sql_integer(game), sql_integer(number)));
}

void seats_save(struct store *store, int64_t game, struct seat_rows seats)
{
    for (int32_t i = 0; i < seats.count; i++) {
        save_one(store, game, i, &seats.items[i]);
    }
}

static void read_seat(const struct value *cell, struct seat_row *seat)
{
    seat->name = cell++->text;
    seat->side = (int32_t)cell++->integer;
    seat->side_name = cell++->text;
    seat->address = cell++->text;
    seat->token_key = cell++->text;
    seat->first_letter = cell++->text;
    seat->latest_letter = cell++->text;
    seat->orders = cell++->text;
    seat->ready = cell++->integer != 0;
    seat->heard = (enum heard)cell++->integer;
    seat->serial = (int32_t)cell++->integer;
    seat->silences = (int32_t)cell++->integer;
    seat->delegate = (int32_t)cell++->integer;
    seat->resignation = (enum resignation)cell++->integer;
    seat->away_until = cell++->integer;
    seat->hour_began = cell++->integer;
    seat->hour_mails = (int32_t)cell++->integer;
    seat->link_salt = cell->text;
}

struct seat_rows seats_load(struct store *store, struct arena *arena, int64_t game)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT name, side, side_name, address, token_key, first_mail, latest_mail,"
        " orders, ready, heard, serial, silences, delegate, resignation, away_until,"
        " hour_began, hour_mails, link_salt FROM seats WHERE game = ? ORDER BY number",
        WITH(sql_integer(game)));
    const struct seat_rows seats = {ARENA_ARRAY(arena, struct seat_row, rows.count),
                                    rows.count};
    for (int32_t i = 0; i < rows.count; i++) {
        read_seat(rows.items[i], &seats.items[i]);
    }
    return seats;
}

struct player_record *seats_standings(struct store *store, struct arena *arena,
                                      int32_t *count)
{
    const struct rows rows = store_query(
        store, arena,
        "SELECT address, sum(side = winner) AS won, sum(winner < 0) AS drawn,"
        " sum(winner >= 0 AND side != winner) AS lost FROM (SELECT DISTINCT id, "
        "address,"
        " side, winner FROM games JOIN seats ON game = id WHERE state = ?)"
        " GROUP BY address ORDER BY won DESC, drawn DESC, lost, address",
        WITH(sql_integer(GAME_FINISHED)));
    struct player_record *const records =
        ARENA_ARRAY(arena, struct player_record, rows.count);
    for (int32_t i = 0; i < rows.count; i++) {
        const struct value *const row = rows.items[i];
        records[i] =
            (struct player_record){row[0].text, (int32_t)row[1].integer,
                                   (int32_t)row[2].integer, (int32_t)row[3].integer};
    }
    *count = rows.count;
    return records;
}
