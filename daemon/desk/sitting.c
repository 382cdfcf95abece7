#include "daemon/desk/sitting.h"

#include "daemon/desk/calendar.h"
#include "daemon/desk/clock.h"
#include "daemon/desk/suspect.h"
#include "daemon/desk/token.h"
#include "daemon/store/history.h"
#include "daemon/store/people.h"
#include "parser/spelling.h"

struct sitting *sitting_open(struct job *job, int64_t game)
{
    struct sitting *const sitting = ARENA_NEW(job->arena, struct sitting);
    sitting->job = job;
    suspect_name(game);
    if (!games_load(job->store, job->arena, game, &sitting->game)) {
        return NULL;
    }
    sitting->seats = seats_load(job->store, job->arena, game);
    return sitting->seats.count > 0 ? sitting : NULL;
}

struct sitting *sitting_named(struct job *job, const char *name, struct fault *fault)
{
    struct sitting *const sitting = sitting_open(job, games_named(job->store, name));
    if (sitting == NULL) {
        fault_set(fault, "there is no game \"%s\"; fieldpost status lists them", name);
        return NULL;
    }
    sitting->for_host = true;
    return sitting;
}

bool sitting_replay(struct sitting *sitting, struct fault *fault)
{
    struct job *const job = sitting->job;
    if (sitting->game.crashed && !sitting->for_host) {
        return FAIL(fault, "%s crashed the daemon", sitting->game.name);
    }
    if (sitting->match == NULL) {
        sitting->match = history_replay(job->store, &job->desk->shelf, job->arena,
                                        &sitting->game, fault);
    }
    return sitting->match != NULL ||
           FAIL(fault, "%s cannot be loaded: %s", sitting->game.name, fault->message);
}

void sitting_note_turn(struct sitting *sitting)
{
    const struct board *const board = match_board(sitting->match);
    struct game_row *const game = &sitting->game;
    game->turn = sitting->match->turn_count - 1;
    game->stamp = arena_string(sitting->job->arena,
                               match_latest(sitting->match)->marks.stamp.hex);
    game->to_move = board->to_move;
    game->winner = board->winner;
    if (board->phase == PHASE_OVER) {
        game->state = GAME_FINISHED;
        game->pause_cause = NULL;
    }
}

void sitting_save(struct sitting *sitting)
{
    clock_schedule(sitting);
    sitting->game.unsettled =
        sitting->game.unsettled && sitting->game.state == GAME_RUNNING;
    games_save(sitting->job->store, &sitting->game);
    seats_save(sitting->job->store, sitting->game.id, sitting->seats);
}

bool seat_is_bot(const struct seat_row *seat)
{
    return string_equals(seat->address, BOT_ADDRESS);
}

bool sitting_find_seat(const struct sitting *sitting, const char *name, int32_t *seat,
                       struct fault *fault)
{
    struct arena *const arena = sitting->job->arena;
    const char *const wanted = spelling_fold(arena, name);
    for (*seat = 0; *seat < sitting->seats.count; ++*seat) {
        if (string_equals(wanted,
                          spelling_fold(arena, sitting->seats.items[*seat].name))) {
            return true;
        }
    }
    return FAIL(fault, "%s has no seat \"%s\"; its seats are %s", sitting->game.name,
                name, sitting_seat_names(sitting, EVERY_SEAT));
}

int32_t sitting_commander(const struct sitting *sitting, int32_t seat)
{
    const struct seat_row *const seats = sitting->seats.items;
    for (int32_t steps = 0;
         steps < sitting->seats.count && seats[seat].delegate != NONE; steps++) {
        seat = seats[seat].delegate;
    }
    return seat;
}

uint32_t sitting_side(const struct sitting *sitting, int32_t side)
{
    uint32_t seats = 0;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        seats |= sitting->seats.items[i].side == side ? seat_bit(i) : 0;
    }
    return seats;
}

uint32_t sitting_commanded_by(const struct sitting *sitting, int32_t seat)
{
    uint32_t seats = seat_bit(seat);
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        seats |= sitting_commander(sitting, i) == seat ? seat_bit(i) : 0;
    }
    return seats;
}

uint32_t sitting_awaited(const struct sitting *sitting)
{
    uint32_t seats = 0;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        const struct seat_row *const seat = &sitting->seats.items[i];
        if (seat->side == sitting->game.to_move && seat->delegate == NONE &&
            seat->resignation != RESIGNATION_MADE && !seat->ready) {
            seats |= seat_bit(i);
        }
    }
    return seats;
}

uint32_t sitting_resigned(const struct sitting *sitting)
{
    uint32_t seats = sitting_side(sitting, 0) | sitting_side(sitting, 1);
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        if (sitting->seats.items[i].resignation != RESIGNATION_MADE) {
            seats &= ~sitting_side(sitting, sitting->seats.items[i].side);
        }
    }
    return seats;
}

const char *sitting_seat_names(const struct sitting *sitting, uint32_t seats)
{
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < sitting->seats.count; i++) {
        if (seats_include(seats, i)) {
            *ARENA_PUSH(sitting->job->arena, names, count) =
                sitting->seats.items[i].name;
        }
    }
    return count == 0 ? "" : say_list(&sitting->job->voice, names, count);
}

const char *sitting_token(const struct sitting *sitting, int32_t seat)
{
    return token_write(sitting->job->arena, sitting->seats.items[seat].token_key,
                       sitting->game.id, seat, sitting->game.turn + 1,
                       sitting->game.stamp);
}

const char *sitting_zone(const struct sitting *sitting, int32_t seat)
{
    const struct job *const job = sitting->job;
    const char *const chosen =
        seat == NONE
            ? NULL
            : people_zone(job->store, job->arena, sitting->seats.items[seat].address);
    return chosen != NULL ? chosen : job->settings->time_zone;
}

const char *sitting_time(const struct sitting *sitting, int32_t seat, int64_t time)
{
    return calendar_say(&sitting->job->voice, time, sitting_zone(sitting, seat));
}
