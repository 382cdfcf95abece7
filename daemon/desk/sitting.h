/* One game, open on the desk for one job. Change it, then save it. */
#ifndef DAEMON_DESK_SITTING_H
#define DAEMON_DESK_SITTING_H

#include "daemon/desk/job.h"
#include "daemon/ledger/match.h"
#include "daemon/store/games.h"
#include "daemon/store/seats.h"

#define BOT_ADDRESS "bot"
#define EVERY_SEAT UINT32_MAX

struct sitting {
    struct job *job;
    struct game_row game;
    struct seat_rows seats;
    struct match *match; /* NULL until sitting_replay */
    bool for_host;       /* a command's, which may try a game that crashed the daemon */
};

/* NULL if there is no such game. */
struct sitting *sitting_open(struct job *job, int64_t game);
struct sitting *sitting_named(struct job *job, const char *name, struct fault *fault);

bool sitting_replay(struct sitting *sitting, struct fault *fault);

/* Copies what the match's latest turn says into the game's row. */
void sitting_note_turn(struct sitting *sitting);
void sitting_save(struct sitting *sitting);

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
bool sitting_find_seat(const struct sitting *sitting, const char *name, int32_t *seat,
                       struct fault *fault);

/* Who answers for the seat: itself, or the last of its delegates. */
int32_t sitting_commander(const struct sitting *sitting, int32_t seat);

/* These give a bit for each seat. */
uint32_t sitting_side(const struct sitting *sitting, int32_t side);
uint32_t sitting_commanded_by(const struct sitting *sitting, int32_t seat);
uint32_t sitting_awaited(const struct sitting *sitting);  /* are yet to say `ready` */
uint32_t sitting_resigned(const struct sitting *sitting); /* of sides that all have */

/* "red1 and red2" */
const char *sitting_seat_names(const struct sitting *sitting, uint32_t seats);

/* For the open turn. */
const char *sitting_token(const struct sitting *sitting, int32_t seat);

/* The seat NONE has the host's zone. */
const char *sitting_zone(const struct sitting *sitting, int32_t seat);
const char *sitting_time(const struct sitting *sitting, int32_t seat, int64_t time);

#endif
