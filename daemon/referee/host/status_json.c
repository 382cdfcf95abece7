/* The same facts as status.c gives in words, for scripts. */
#include "daemon/referee/host/status.h"

#include <jansson.h>
#include <stdlib.h>

#include "daemon/store/club/series.h"
#include "daemon/store/inbox.h"
#include "daemon/store/outbox.h"
#include "daemon/store/watchers.h"
#include "daemon/wording/calendar.h"
#include "daemon/wording/plain.h"

enum { STATUS_FORMAT = 1 };

static const char *time_if(const struct loaded_game *loaded, bool known, int64_t time)
{
    return known ? calendar_in_utc(loaded->transaction->arena, time) : NULL;
}

static json_t *seat_json(const struct loaded_game *loaded, int32_t number)
{
    const struct seat_row *const seat = &loaded->seats.items[number];
    return json_pack(
        "{ss ss ss ss ss si ss?}", "name", seat->name, "side", seat->side_name,
        "address", seat->address, "state", status_of_seat(loaded, number), "time_zone",
        loaded_game_zone(loaded, number), "missed_deadlines", seat->silences,
        "away_until",
        time_if(loaded, seat->away_until > loaded->transaction->now, seat->away_until));
}

static const char *first_forum(struct watcher_rows watchers)
{
    for (int32_t i = 0; i < watchers.count; i++) {
        if (watchers.items[i].kind == WATCHER_FORUM) {
            return watchers.items[i].address;
        }
    }
    return NULL;
}

static json_t *watchers_json(struct watcher_rows watchers)
{
    json_t *const list = json_array();
    for (int32_t i = 0; i < watchers.count; i++) {
        const struct watcher_row *const watcher = &watchers.items[i];
        json_array_append_new(list, json_pack("{ss ss ss}", "address", watcher->address,
                                              "kind", watcher_kind_name(watcher->kind),
                                              "format", watcher->format));
    }
    return list;
}

static json_t *game_json(const struct loaded_game *loaded)
{
    static const char *const states[] = {[GAME_RUNNING] = "running",
                                         [GAME_PAUSED] = "paused",
                                         [GAME_FINISHED] = "over",
                                         [GAME_CALLED_OFF] = "ended"};
    const struct game_row *const game = &loaded->game;
    json_t *const seats = json_array();
    json_t *const awaited = json_array();
    const struct watcher_rows watchers =
        watchers_of(loaded->transaction->store, loaded->transaction->arena, game->id);
    const char *to_move = NULL;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const struct seat_row *const seat = &loaded->seats.items[i];
        json_array_append_new(seats, seat_json(loaded, i));
        if (seats_include(loaded_game_awaited(loaded), i)) {
            json_array_append_new(awaited, json_string(seat->name));
        }
        to_move = seat->side == game->to_move ? seat->side_name : to_move;
    }
    return json_pack(
        "{ss ss ss si ss? so ss? ss? ss? ss? ss? so so ss? sb}", "name", game->name,
        "title", game->title, "state", states[game->state], "turn", game->turn,
        "to_move", to_move, "waiting_for", awaited, "deadline",
        time_if(loaded, game->state == GAME_RUNNING, game->deadline), "ends",
        time_if(loaded, game->ends != NEVER, game->ends), "pause_cause",
        game->pause_cause, "winner", status_winner(loaded), "forum",
        first_forum(watchers), "watchers", watchers_json(watchers), "seats", seats,
        "host_plays", game->host_plays, "sealed",
        game->sealed != NULL && !game_is_over(game));
}

static json_t *games_json(struct transaction *transaction)
{
    const struct game_ids ids = games_all(transaction->store, transaction->arena);
    json_t *const games = json_array();
    for (int32_t i = 0; i < ids.count; i++) {
        struct transaction part = transaction_part(transaction);
        const struct loaded_game *const loaded = loaded_game_open(&part, ids.items[i]);
        if (loaded != NULL) {
            json_array_append_new(games, game_json(loaded));
        }
        transaction_part_done(&part);
    }
    return games;
}

static json_t *standings_json(struct transaction *transaction)
{
    int32_t count = 0;
    const struct player_record *const records =
        seats_standings(transaction->store, transaction->arena, &count);
    json_t *const standings = json_array();
    for (int32_t i = 0; i < count; i++) {
        json_array_append_new(standings,
                              json_pack("{ss si si si}", "address", records[i].address,
                                        "won", records[i].won, "drawn",
                                        records[i].drawn, "lost", records[i].lost));
    }
    return standings;
}

static json_t *series_json(struct transaction *transaction)
{
    const struct series_ids all = series_all(transaction->store, transaction->arena);
    json_t *const list = json_array();
    struct series_row row;
    for (int32_t i = 0;
         i < all.count &&
         series_load(transaction->store, transaction->arena, all.items[i], &row);
         i++) {
        json_array_append_new(
            list,
            json_pack("{ss ss si sb ss?}", "name", row.name, "kind", row.kind, "round",
                      row.round, "over", row.is_over, "fault",
                      row.fault != NULL ? plain_line(transaction->arena, row.fault)
                                        : NULL));
    }
    return list;
}

const char *status_json(struct transaction *transaction, const struct loaded_game *only)
{
    json_t *const status = json_pack(
        "{si so so so sI sI}", "format", STATUS_FORMAT, "games",
        only != NULL ? json_pack("[o]", game_json(only)) : games_json(transaction),
        "standings", standings_json(transaction), "series", series_json(transaction),
        "inbox", (json_int_t)inbox_count(transaction->store), "outbox",
        (json_int_t)outbox_count(transaction->store));
    char *const written = json_dumps(status, JSON_INDENT(2));
    const char *const kept =
        string_format(transaction->arena, "%s\n", written ? written : "null");
    free(written);
    json_decref(status);
    return kept;
}
