/* One game, loaded for one transaction. Change it, then save it. */
#ifndef DAEMON_REFEREE_CORE_LOADED_GAME_H
#define DAEMON_REFEREE_CORE_LOADED_GAME_H

#include "daemon/match/match.h"
#include "daemon/referee/core/transaction.h"
#include "daemon/store/games.h"
#include "daemon/store/seats.h"

#define BOT_ADDRESS "bot"
#define EVERY_SEAT UINT32_MAX

struct loaded_game {
    struct transaction *transaction;
    struct game_row game;
    struct seat_rows seats;
    struct match *match; /* NULL until loaded_game_replay */
    bool for_host;       /* a command's, which may try a game that crashed the daemon */
};

/* NULL if there is no such game. */
struct loaded_game *loaded_game_open(struct transaction *transaction, int64_t game);
struct loaded_game *loaded_game_named(struct transaction *transaction, const char *name,
                                      struct fault *fault);

bool loaded_game_replay(struct loaded_game *loaded, struct fault *fault);

/* Copies what the match's latest turn says into the game's row. */
void loaded_game_note_turn(struct loaded_game *loaded);
void loaded_game_save(struct loaded_game *loaded);

static inline uint32_t seat_bit(int32_t seat)
{
    return 1U << (uint32_t)seat;
}

static inline bool seats_include(uint32_t seats, int32_t seat)
{
    return seat >= 0 && (seats & seat_bit(seat)) != 0;
}

bool seat_is_bot(const struct seat_row *seat);

/* Whatever its case. A fault lists the seats. */
bool loaded_game_find_seat(const struct loaded_game *loaded, const char *name,
                           int32_t *seat, struct fault *fault);

/* Who answers for the seat: itself, or the last of its delegates. */
int32_t loaded_game_commander(const struct loaded_game *loaded, int32_t seat);

/* These give a bit for each seat. */
uint32_t loaded_game_side(const struct loaded_game *loaded, int32_t side);
uint32_t loaded_game_commanded_by(const struct loaded_game *loaded, int32_t seat);

/* NONE unless the game was begun with --host-plays. */
int32_t loaded_game_host_side(const struct loaded_game *loaded);

/* The people who are asked to cut the open turn, if it is the host's. */
uint32_t loaded_game_cutters(const struct loaded_game *loaded);

/* Those yet to say `ready` or to cut, and those of a side that has all resigned. */
uint32_t loaded_game_awaited(const struct loaded_game *loaded);
uint32_t loaded_game_resigned(const struct loaded_game *loaded);

/* "red1 and red2" */
const char *loaded_game_seat_names(const struct loaded_game *loaded, uint32_t seats);

/* For the open turn. */
const char *loaded_game_token(const struct loaded_game *loaded, int32_t seat);

/* The seat NONE has the host's zone. */
const char *loaded_game_zone(const struct loaded_game *loaded, int32_t seat);
const char *loaded_game_time(const struct loaded_game *loaded, int32_t seat,
                             int64_t time);

#endif
