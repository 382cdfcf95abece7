#include "daemon/referee/core/loaded_game.h"

#include "daemon/home/crash_note.h"
#include "daemon/referee/core/clock.h"
#include "daemon/referee/core/replay.h"
#include "daemon/referee/core/token.h"
#include "daemon/wording/calendar.h"
#include "parser/text/spelling.h"

struct loaded_game *loaded_game_open(struct transaction *transaction, int64_t game)
{
    struct loaded_game *const loaded =
        ARENA_NEW(transaction->arena, struct loaded_game);
    loaded->transaction = transaction;
    crash_note_name(game);
    if (!games_load(transaction->store, transaction->arena, game, &loaded->game)) {
        return NULL;
    }
    loaded->seats = seats_load(transaction->store, transaction->arena, game);
    return loaded->seats.count > 0 ? loaded : NULL;
}

struct loaded_game *loaded_game_named(struct transaction *transaction, const char *name,
                                      struct fault *fault)
{
    struct loaded_game *const loaded =
        loaded_game_open(transaction, games_named(transaction->store, name));
    if (loaded == NULL) {
        fault_set(fault, "there is no game \"%s\"; fieldpost status lists them", name);
        return NULL;
    }
    loaded->for_host = true;
    return loaded;
}

static struct match *match_of(struct transaction *transaction,
                              const struct game_row *game, struct fault *fault)
{
    struct scenario_cache *const cache = &transaction->referee->cache;
    struct kept_match *const kept = &transaction->referee->kept;
    if (kept->arena == NULL) {
        kept->arena = arena_new();
        kept->game = game->id;
        kept->match = replay_game(transaction->store, cache, kept->arena, game, fault);
        return kept->match;
    }
    /* Another process may have played a turn between two transactions. */
    const bool is_current =
        kept->match != NULL && kept->game == game->id &&
        string_equals(match_latest(kept->match)->hashes.stamp.hex, game->stamp);
    return is_current ? kept->match
                      : replay_game(transaction->store, cache, transaction->arena, game,
                                    fault);
}

bool loaded_game_replay(struct loaded_game *loaded, struct fault *fault)
{
    if (loaded->game.crashed && !loaded->for_host) {
        return FAIL(fault, "%s crashed the daemon", loaded->game.name);
    }
    if (loaded->match == NULL) {
        loaded->match = match_of(loaded->transaction, &loaded->game, fault);
    }
    return loaded->match != NULL ||
           FAIL(fault, "%s cannot be loaded: %s", loaded->game.name, fault->message);
}

void loaded_game_note_turn(struct loaded_game *loaded)
{
    const struct board *const board = match_board(loaded->match);
    struct game_row *const game = &loaded->game;
    game->turn = loaded->match->turn_count - 1;
    game->stamp = arena_string(loaded->transaction->arena,
                               match_latest(loaded->match)->hashes.stamp.hex);
    game->to_move = board->to_move;
    game->winner = board->winner;
    if (board->phase == PHASE_OVER) {
        game->state = GAME_FINISHED;
        game->pause_cause = NULL;
    }
}

void loaded_game_save(struct loaded_game *loaded)
{
    clock_schedule(loaded);
    loaded->game.unsettled =
        loaded->game.unsettled && loaded->game.state == GAME_RUNNING;
    struct kept_match *const kept = &loaded->transaction->referee->kept;
    if (kept->game == loaded->game.id) {
        kept->is_wanted = loaded->game.unsettled;
    }
    games_save(loaded->transaction->store, &loaded->game);
    seats_save(loaded->transaction->store, loaded->game.id, loaded->seats);
}

bool seat_is_bot(const struct seat_row *seat)
{
    return string_equals(seat->address, BOT_ADDRESS);
}

bool loaded_game_find_seat(const struct loaded_game *loaded, const char *name,
                           int32_t *seat, struct fault *fault)
{
    struct arena *const arena = loaded->transaction->arena;
    const char *const wanted = spelling_fold(arena, name);
    for (*seat = 0; *seat < loaded->seats.count; ++*seat) {
        if (string_equals(wanted,
                          spelling_fold(arena, loaded->seats.items[*seat].name))) {
            return true;
        }
    }
    return FAIL(fault, "%s has no seat \"%s\"; its seats are %s", loaded->game.name,
                name, loaded_game_seat_names(loaded, EVERY_SEAT));
}

int32_t loaded_game_commander(const struct loaded_game *loaded, int32_t seat)
{
    const struct seat_row *const seats = loaded->seats.items;
    for (int32_t steps = 0; steps < loaded->seats.count && seats[seat].delegate != NONE;
         steps++) {
        seat = seats[seat].delegate;
    }
    return seat;
}

uint32_t loaded_game_side(const struct loaded_game *loaded, int32_t side)
{
    uint32_t seats = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        seats |= loaded->seats.items[i].side == side ? seat_bit(i) : 0;
    }
    return seats;
}

uint32_t loaded_game_commanded_by(const struct loaded_game *loaded, int32_t seat)
{
    uint32_t seats = seat_bit(seat);
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        seats |= loaded_game_commander(loaded, i) == seat ? seat_bit(i) : 0;
    }
    return seats;
}

int32_t loaded_game_host_side(const struct loaded_game *loaded)
{
    for (int32_t i = 0; loaded->game.host_plays != NULL && i < loaded->seats.count;
         i++) {
        if (string_equals(loaded->seats.items[i].name, loaded->game.host_plays)) {
            return loaded->seats.items[i].side;
        }
    }
    return NONE;
}

uint32_t loaded_game_cutters(const struct loaded_game *loaded)
{
    const int32_t side = loaded->game.to_move;
    if (side == NONE || side != loaded_game_host_side(loaded)) {
        return 0;
    }
    uint32_t seats = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const struct seat_row *const seat = &loaded->seats.items[i];
        const struct seat_row *const commander =
            &loaded->seats.items[loaded_game_commander(loaded, i)];
        /* The built-in opponent runs on the host's machine, so it cuts for no one. */
        if (seat->side != side && seat->resignation != RESIGNATION_MADE &&
            !seat_is_bot(seat) && (commander == seat || seat_is_bot(commander))) {
            seats |= seat_bit(i);
        }
    }
    return seats;
}

uint32_t loaded_game_awaited(const struct loaded_game *loaded)
{
    if (loaded->game.sealed != NULL) {
        return loaded->game.cut == NULL ? loaded_game_cutters(loaded) : 0;
    }
    uint32_t seats = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        const struct seat_row *const seat = &loaded->seats.items[i];
        if (seat->side == loaded->game.to_move && seat->delegate == NONE &&
            seat->resignation != RESIGNATION_MADE && !seat->ready) {
            seats |= seat_bit(i);
        }
    }
    return seats;
}

uint32_t loaded_game_resigned(const struct loaded_game *loaded)
{
    uint32_t seats = loaded_game_side(loaded, 0) | loaded_game_side(loaded, 1);
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (loaded->seats.items[i].resignation != RESIGNATION_MADE) {
            seats &= ~loaded_game_side(loaded, loaded->seats.items[i].side);
        }
    }
    return seats;
}

const char *loaded_game_seat_names(const struct loaded_game *loaded, uint32_t seats)
{
    const char **names = NULL;
    int32_t count = 0;
    for (int32_t i = 0; i < loaded->seats.count; i++) {
        if (seats_include(seats, i)) {
            *ARENA_PUSH(loaded->transaction->arena, names, count) =
                loaded->seats.items[i].name;
        }
    }
    return count == 0 ? "" : say_list(&loaded->transaction->wording, names, count);
}

const char *loaded_game_token(const struct loaded_game *loaded, int32_t seat)
{
    return token_write(loaded->transaction->arena, loaded->seats.items[seat].token_key,
                       loaded->game.id, seat, loaded->game.turn + 1,
                       loaded->game.stamp);
}

const char *loaded_game_zone(const struct loaded_game *loaded, int32_t seat)
{
    const struct transaction *const transaction = loaded->transaction;
    return seat == NONE
               ? transaction->settings->time_zone
               : transaction_zone(transaction, loaded->seats.items[seat].address);
}

const char *loaded_game_time(const struct loaded_game *loaded, int32_t seat,
                             int64_t time)
{
    return calendar_say(&loaded->transaction->wording, time,
                        loaded_game_zone(loaded, seat));
}
