/* The games table: each game's terms, and where its open turn stands. */
#ifndef DAEMON_STORE_GAMES_H
#define DAEMON_STORE_GAMES_H

#include "daemon/store/database/store.h"

/* These numbers are stored. */
enum game_state {
    GAME_RUNNING = 0,
    GAME_PAUSED = 1,
    GAME_FINISHED = 2,
    GAME_CALLED_OFF = 3
};

/* These numbers are stored. A request that is closed was refused, or not answered. */
enum take_back {
    TAKE_BACK_NONE = 0,
    TAKE_BACK_ASKED = 1,
    TAKE_BACK_ALLOWED = 2,
    TAKE_BACK_CLOSED = 3
};

struct game_row {
    int64_t id;
    const char *name;
    const char *title;
    int32_t revision;
    const char *seed;
    bool seed_chosen;
    int64_t turn_time;
    int64_t ends;
    const char *host_plays; /* the name of a seat, or NULL */

    /* Copied from the match, so that notices and `status` need no replay. */
    int32_t turn; /* the last resolved */
    const char *stamp;
    int32_t to_move;
    int32_t winner;

    /* While the host's turn waits to be rolled; otherwise NULL. */
    const char *sealed; /* its canonical orders */
    const char *cut;    /* the other side's words, once they have come */

    /* During the open turn. The other three mean nothing until one is asked for. */
    enum take_back take_back;
    int32_t asker; /* a seat */
    int32_t asked_turn;
    int64_t answer_by;

    enum game_state state;
    const char *pause_cause; /* a sentence for the host, or NULL */
    int64_t clock_start;
    int64_t allowed; /* the deadline, if nobody were away */
    int64_t deadline;
    int64_t reminded;  /* the deadline of which players were last reminded */
    bool repaid;       /* this turn has had time back */
    uint32_t unsent;   /* a bit for each seat whose clock waits for its report to go */
    int32_t lost_turn; /* the latest turn that a token has shown to be lost */
    bool unsettled;    /* the turn may be ready to resolve */
    bool crashed;      /* it crashed a daemon, so no daemon plays it until `resume` */
    int64_t due;       /* when the reminder or the deadline next needs the referee */
};

struct game_ids {
    int64_t *items;
    int32_t count;
};

static inline bool game_is_over(const struct game_row *game)
{
    return game->state == GAME_FINISHED || game->state == GAME_CALLED_OFF;
}

/* Stores the terms, and sets the id. */
void games_add(struct store *store, struct game_row *game);

/* Stores all but the terms. */
void games_save(struct store *store, const struct game_row *game);
bool games_load(struct store *store, struct arena *arena, int64_t id,
                struct game_row *game);

/* These give 0 if there is none. Names match whatever their case. */
int64_t games_named(struct store *store, const char *name);

/* One for which no message is waiting. */
int64_t games_next_unsettled(struct store *store, int64_t now);
bool games_can_settle(struct store *store, int64_t game, int64_t now);

struct game_ids games_all(struct store *store, struct arena *arena);
struct game_ids games_due_before(struct store *store, struct arena *arena,
                                 int64_t time);

/* Those not over whose clocks were started after `time`. */
struct game_ids games_started_after(struct store *store, struct arena *arena,
                                    int64_t time);

/* Oldest first. */
struct game_ids games_of_player(struct store *store, struct arena *arena,
                                const char *address);

/* At or after `from`; NEVER if none is. */
int64_t games_first_due(struct store *store, int64_t from);

#endif
