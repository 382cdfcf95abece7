#include "daemon/referee/host/status.h"

#include "daemon/referee/club/standings.h"
#include "daemon/referee/core/notices.h"

const char *status_of_seat(const struct loaded_game *loaded, int32_t seat)
{
    const struct seat_row *const row = &loaded->seats.items[seat];
    if (row->resignation == RESIGNATION_MADE) {
        return "resigned";
    }
    if (loaded->game.sealed != NULL &&
        seats_include(loaded_game_awaited(loaded), seat)) {
        return "cutting";
    }
    if (row->delegate != NONE) {
        return "delegated";
    }
    if (row->side != loaded->game.to_move) {
        return "idle";
    }
    if (loaded->game.sealed != NULL) {
        return "sealed";
    }
    return row->ready ? "ready" : "waiting";
}

const char *status_winner(const struct loaded_game *loaded)
{
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (loaded->game.state == GAME_FINISHED &&
            loaded->seats.items[i].side == loaded->game.winner) {
            return loaded->seats.items[i].side_name;
        }
    }
    return NULL;
}

static const char *awaited_players(const struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    const char **players = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (seats_include(loaded_game_awaited(loaded), i)) {
            *ARENA_PUSH(transaction->arena, players, count) = SAY(
                &transaction->wording, "desk.status.player", "seat",
                loaded->seats.items[i].name, "address", loaded->seats.items[i].address);
        }
    }
    return count > 0 ? say_list(&transaction->wording, players, count) : NULL;
}

static const char *state_in_words(const struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const struct game_row *const game = &loaded->game;
    const char *const winner = status_winner(loaded);
    const char *const players = awaited_players(loaded);
    if (game->state == GAME_CALLED_OFF) {
        return SAY(wording, "desk.status.called-off");
    }
    if (game->state == GAME_FINISHED) {
        return winner ? SAY(wording, "desk.status.won", "side", winner)
                      : SAY(wording, "desk.status.drawn");
    }
    if (game->state == GAME_PAUSED) {
        return SAY(wording, "desk.status.paused", "cause", game->pause_cause);
    }
    if (game->take_back == TAKE_BACK_ASKED) {
        return SAY(wording, "take-back.status", "time",
                   loaded_game_time(loaded, NONE, game->answer_by));
    }
    if (players == NULL) {
        return SAY(wording, "desk.status.resolving");
    }
    const bool is_sealed = game->sealed != NULL;
    return game->due == NEVER
               ? SAY(wording, is_sealed ? "cut.status.unsent" : "desk.status.unsent",
                     "players", players)
               : SAY(wording, is_sealed ? "cut.status" : "desk.status.waiting",
                     "players", players, "deadline",
                     loaded_game_time(loaded, NONE, game->deadline));
}

static const char *game_in_words(const struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    const struct game_row *const game = &loaded->game;
    return SAY(wording, "desk.status.game", "game", game->name, "title", game->title,
               "turn", say_number(wording, game->turn + (game_is_over(game) ? 0 : 1)),
               "state", state_in_words(loaded));
}

static void add_seats(struct document *document, const struct loaded_game *loaded)
{
    const struct wording *const wording = &loaded->transaction->wording;
    document_table(document, CELLS(SAY(wording, "desk.status.seat"),
                                   SAY(wording, "desk.status.address"),
                                   SAY(wording, "desk.status.zone"),
                                   SAY(wording, "desk.status.state")));
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const struct seat_row *const seat = &loaded->seats.items[i];
        const char *state = SAY(wording, string_format(wording->arena, "desk.seat.%s",
                                                       status_of_seat(loaded, i)));
        if (seat->away_until > loaded->transaction->now) {
            state = SAY(wording, "desk.status.away", "state", state, "time",
                        loaded_game_time(loaded, NONE, seat->away_until));
        }
        document_row(document, CELLS(seat->name, seat->address,
                                     loaded_game_zone(loaded, i), state));
    }
}

static void add_watchers(struct document *document, const struct loaded_game *loaded)
{
    const struct transaction *const transaction = loaded->transaction;
    const struct wording *const wording = &transaction->wording;
    const struct watcher_rows watchers =
        watchers_of(transaction->store, transaction->arena, loaded->game.id);
    if (watchers.count > 0) {
        document_table(document, CELLS(SAY(wording, "watching.status.address"),
                                       SAY(wording, "watching.status.kind"),
                                       SAY(wording, "watching.status.format")));
    }
    for (int32_t i = 0; i < watchers.count; i++) {
        const struct watcher_row *const watcher = &watchers.items[i];
        document_row(document, CELLS(watcher->address, watcher_kind_name(watcher->kind),
                                     watcher->format));
    }
}

static void add_standings(struct transaction *transaction, struct document *document)
{
    const struct wording *const wording = &transaction->wording;
    int32_t count = 0;
    const struct player_record *const records =
        seats_standings(transaction->store, transaction->arena, &count);
    if (count == 0) {
        return;
    }
    document_add(document, BLOCK_HEADING, SAY(wording, "desk.status.standings"));
    document_table(document, CELLS(SAY(wording, "desk.status.address"),
                                   SAY(wording, "desk.status.wins"),
                                   SAY(wording, "desk.status.draws"),
                                   SAY(wording, "desk.status.losses")));
    for (int32_t i = 0; i < count; i++) {
        document_row(document,
                     CELLS(records[i].address, say_number(wording, records[i].won),
                           say_number(wording, records[i].drawn),
                           say_number(wording, records[i].lost)));
    }
}

/* Gives how many it added. */
static int32_t add_games(struct transaction *transaction, struct document *document,
                         bool over)
{
    const struct game_ids games = games_all(transaction->store, transaction->arena);
    int32_t count = 0;
    for (int32_t i = 0; i < games.count; i++) {
        struct transaction part = transaction_part(transaction);
        const struct loaded_game *const loaded =
            loaded_game_open(&part, games.items[i]);
        if (loaded != NULL && game_is_over(&loaded->game) == over) {
            if (count++ == 0) {
                document_add(document, BLOCK_HEADING,
                             SAY(&transaction->wording,
                                 over ? "desk.status.over" : "desk.status.open"));
            }
            document_item(document,
                          arena_string(transaction->arena, game_in_words(loaded)));
        }
        transaction_part_done(&part);
    }
    return count;
}

static void add_summary(struct transaction *transaction, struct document *document)
{
    standings_add_headlines(transaction, document);
    add_standings(transaction, document);
    document_add(
        document, BLOCK_PARAGRAPH,
        SAY(&transaction->wording, "desk.status.post", "in",
            say_number(&transaction->wording, inbox_count(transaction->store)), "out",
            say_number(&transaction->wording, outbox_count(transaction->store))));
}

struct document *status_document(struct transaction *transaction,
                                 const struct loaded_game *only)
{
    struct document *const document = document_new(transaction->arena);
    if (only != NULL) {
        document_add(document, BLOCK_PARAGRAPH, game_in_words(only));
        add_seats(document, only);
        add_watchers(document, only);
        return document;
    }
    if (add_games(transaction, document, false) == 0) {
        document_add(document, BLOCK_PARAGRAPH,
                     SAY(&transaction->wording, "desk.status.none"));
    }
    add_games(transaction, document, true);
    add_summary(transaction, document);
    return document;
}

void status_send_digest(struct transaction *transaction)
{
    struct document *const document = document_new(transaction->arena);
    if (add_games(transaction, document, false) > 0) {
        add_summary(transaction, document);
        notify_address(
            transaction, transaction->settings->host_address, NULL,
            &(struct news){.topic = SAY(&transaction->wording, "desk.topic.digest"),
                           .text = SAY(&transaction->wording, "desk.digest"),
                           .more = document,
                           .purpose = FOR_HOST});
    }
}
