/* The same facts as status.c gives in words, for scripts. */
#include "daemon/desk/status.h"

#include <jansson.h>
#include <stdlib.h>

#include "daemon/desk/calendar.h"
#include "daemon/store/outbox.h"

enum { STATUS_FORMAT = 1 };

static const char *time_if(const struct sitting *sitting, bool known, int64_t time)
{
    return known ? calendar_in_utc(sitting->job->arena, time) : NULL;
}

static json_t *seat_json(const struct sitting *sitting, int32_t number)
{
    const struct seat_row *const seat = &sitting->seats.items[number];
    return json_pack(
        "{ss ss ss ss ss si ss?}", "name", seat->name, "side", seat->side_name,
        "address", seat->address, "state", status_of_seat(sitting, number), "time_zone",
        sitting_zone(sitting, number), "missed_deadlines", seat->silences, "away_until",
        time_if(sitting, seat->away_until > sitting->job->now, seat->away_until));
}

static json_t *game_json(const struct sitting *sitting)
{
    static const char *const states[] = {[GAME_RUNNING] = "running",
                                         [GAME_PAUSED] = "paused",
                                         [GAME_FINISHED] = "over",
                                         [GAME_CALLED_OFF] = "ended"};
    const struct game_row *const game = &sitting->game;
    json_t *const seats = json_array();
    json_t *const awaited = json_array();
    const char *to_move = NULL;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        const struct seat_row *const seat = &sitting->seats.items[i];
        json_array_append_new(seats, seat_json(sitting, i));
        if (seats_include(sitting_awaited(sitting), i)) {
            json_array_append_new(awaited, json_string(seat->name));
        }
        to_move = seat->side == game->to_move ? seat->side_name : to_move;
    }
    return json_pack("{ss ss ss si ss? so ss? ss? ss? ss? ss? so}", "name", game->name,
                     "title", game->title, "state", states[game->state], "turn",
                     game->turn, "to_move", to_move, "waiting_for", awaited, "deadline",
                     time_if(sitting, game->state == GAME_RUNNING, game->deadline),
                     "ends", time_if(sitting, game->ends != NEVER, game->ends),
                     "pause_cause", game->pause_cause, "winner", status_winner(sitting),
                     "forum", game->forum, "seats", seats);
}

static json_t *games_json(struct job *job)
{
    const struct game_ids ids = games_all(job->store, job->arena);
    json_t *const games = json_array();
    for (int32_t i = 0; i < ids.count; i++) {
        struct job part = job_part(job);
        const struct sitting *const sitting = sitting_open(&part, ids.items[i]);
        if (sitting != NULL) {
            json_array_append_new(games, game_json(sitting));
        }
        job_part_done(&part);
    }
    return games;
}

static json_t *standings_json(struct job *job)
{
    int32_t count = 0;
    const struct player_record *const records =
        seats_standings(job->store, job->arena, &count);
    json_t *const standings = json_array();
    for (int32_t i = 0; i < count; i++) {
        json_array_append_new(standings,
                              json_pack("{ss si si si}", "address", records[i].address,
                                        "won", records[i].won, "drawn",
                                        records[i].drawn, "lost", records[i].lost));
    }
    return standings;
}

const char *status_json(struct job *job, const struct sitting *only)
{
    json_t *const status = json_pack(
        "{si so so sI sI}", "format", STATUS_FORMAT, "games",
        only != NULL ? json_pack("[o]", game_json(only)) : games_json(job), "standings",
        standings_json(job), "inbox", (json_int_t)inbox_count(job->store), "outbox",
        (json_int_t)outbox_count(job->store));
    char *const written = json_dumps(status, JSON_INDENT(2));
    const char *const kept =
        string_format(job->arena, "%s\n", written ? written : "null");
    free(written);
    json_decref(status);
    return kept;
}
