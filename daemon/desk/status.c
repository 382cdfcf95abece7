#include "daemon/desk/status.h"

#include "daemon/desk/notices.h"

const char *status_of_seat(const struct sitting *sitting, int32_t seat)
{
    const struct seat_row *const row = &sitting->seats.items[seat];
    if (row->resignation == RESIGNATION_MADE) {
        return "resigned";
    }
    if (row->delegate != NONE) {
        return "delegated";
    }
    if (row->side != sitting->game.to_move) {
        return "idle";
    }
    return row->ready ? "ready" : "waiting";
}

const char *status_winner(const struct sitting *sitting)
{
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        if (sitting->game.state == GAME_FINISHED &&
            sitting->seats.items[i].side == sitting->game.winner) {
            return sitting->seats.items[i].side_name;
        }
    }
    return NULL;
}

static const char *awaited_players(const struct sitting *sitting)
{
    const struct job *const job = sitting->job;
    const char **players = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        if (seats_include(sitting_awaited(sitting), i)) {
            *ARENA_PUSH(job->arena, players, count) = SAY(
                &job->voice, "desk.status.player", "seat", sitting->seats.items[i].name,
                "address", sitting->seats.items[i].address);
        }
    }
    return count > 0 ? say_list(&job->voice, players, count) : NULL;
}

static const char *state_in_words(const struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    const struct game_row *const game = &sitting->game;
    const char *const winner = status_winner(sitting);
    const char *const players = awaited_players(sitting);
    if (game->state == GAME_CALLED_OFF) {
        return SAY(voice, "desk.status.called-off");
    }
    if (game->state == GAME_FINISHED) {
        return winner ? SAY(voice, "desk.status.won", "side", winner)
                      : SAY(voice, "desk.status.drawn");
    }
    if (game->state == GAME_PAUSED) {
        return SAY(voice, "desk.status.paused", "cause", game->pause_cause);
    }
    if (players == NULL) {
        return SAY(voice, "desk.status.resolving");
    }
    return game->due == NEVER
               ? SAY(voice, "desk.status.unsent", "players", players)
               : SAY(voice, "desk.status.waiting", "players", players, "deadline",
                     sitting_time(sitting, NONE, game->deadline));
}

static const char *game_in_words(const struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    const struct game_row *const game = &sitting->game;
    return SAY(voice, "desk.status.game", "game", game->name, "title", game->title,
               "turn", say_number(voice, game->turn + (game_is_over(game) ? 0 : 1)),
               "state", state_in_words(sitting));
}

static void add_seats(struct document *document, const struct sitting *sitting)
{
    const struct voice *const voice = &sitting->job->voice;
    document_table(document, CELLS(SAY(voice, "desk.status.seat"),
                                   SAY(voice, "desk.status.address"),
                                   SAY(voice, "desk.status.zone"),
                                   SAY(voice, "desk.status.state")));
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        const struct seat_row *const seat = &sitting->seats.items[i];
        const char *state = SAY(voice, string_format(voice->arena, "desk.seat.%s",
                                                     status_of_seat(sitting, i)));
        if (seat->away_until > sitting->job->now) {
            state = SAY(voice, "desk.status.away", "state", state, "time",
                        sitting_time(sitting, NONE, seat->away_until));
        }
        document_row(document,
                     CELLS(seat->name, seat->address, sitting_zone(sitting, i), state));
    }
}

static void add_standings(struct job *job, struct document *document)
{
    const struct voice *const voice = &job->voice;
    int32_t count = 0;
    const struct player_record *const records =
        seats_standings(job->store, job->arena, &count);
    if (count == 0) {
        return;
    }
    document_add(document, BLOCK_HEADING, SAY(voice, "desk.status.standings"));
    document_table(document, CELLS(SAY(voice, "desk.status.address"),
                                   SAY(voice, "desk.status.wins"),
                                   SAY(voice, "desk.status.draws"),
                                   SAY(voice, "desk.status.losses")));
    for (int32_t i = 0; i < count; i++) {
        document_row(document,
                     CELLS(records[i].address, say_number(voice, records[i].won),
                           say_number(voice, records[i].drawn),
                           say_number(voice, records[i].lost)));
    }
}

/* Gives how many it added. */
static int32_t add_games(struct job *job, struct document *document, bool over)
{
    const struct game_ids games = games_all(job->store, job->arena);
    int32_t count = 0;
    for (int32_t i = 0; i < games.count; i++) {
        struct job part = job_part(job);
        const struct sitting *const sitting = sitting_open(&part, games.items[i]);
        if (sitting != NULL && game_is_over(&sitting->game) == over) {
            if (count++ == 0) {
                document_add(
                    document, BLOCK_HEADING,
                    SAY(&job->voice, over ? "desk.status.over" : "desk.status.open"));
            }
            document_item(document, arena_string(job->arena, game_in_words(sitting)));
        }
        job_part_done(&part);
    }
    return count;
}

static void add_summary(struct job *job, struct document *document)
{
    add_standings(job, document);
    document_add(document, BLOCK_PARAGRAPH,
                 SAY(&job->voice, "desk.status.post", "in",
                     say_number(&job->voice, inbox_count(job->store)), "out",
                     say_number(&job->voice, outbox_count(job->store))));
}

struct document *status_document(struct job *job, const struct sitting *only)
{
    struct document *const document = document_new(job->arena);
    if (only != NULL) {
        document_add(document, BLOCK_PARAGRAPH, game_in_words(only));
        add_seats(document, only);
        return document;
    }
    if (add_games(job, document, false) == 0) {
        document_add(document, BLOCK_PARAGRAPH, SAY(&job->voice, "desk.status.none"));
    }
    add_games(job, document, true);
    add_summary(job, document);
    return document;
}

void status_send_digest(struct job *job)
{
    struct document *const document = document_new(job->arena);
    if (add_games(job, document, false) > 0) {
        add_summary(job, document);
        notify_address(job, job->settings->host_address, NULL,
                       &(struct news){.topic = SAY(&job->voice, "desk.topic.digest"),
                                      .text = SAY(&job->voice, "desk.digest"),
                                      .more = document,
                                      .purpose = FOR_HOST});
    }
}
