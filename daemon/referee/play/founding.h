/* Starting a game. */
#ifndef DAEMON_REFEREE_PLAY_FOUNDING_H
#define DAEMON_REFEREE_PLAY_FOUNDING_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/store/watchers.h"

struct entrant {
    const char *seat;
    const char *address;  /* or BOT_ADDRESS */
    const char *zone;     /* a name that time_zone_find gave, or NULL */
    const char *delegate; /* the seat that commands this one from the start, or NULL */
};

struct game_plan {
    const char *name;
    struct sources sources;
    struct entrant *entrants;
    int32_t entrant_count;
    const char *host_plays;       /* a seat, as typed; or NULL */
    const struct digest *seed;    /* NULL for a random one */
    int64_t turn_time;            /* 0 for the host's usual */
    int64_t ends;                 /* 0 for no agreed end */
    struct watcher_rows watchers; /* as watching_add takes them */
    bool has_own_webhooks;        /* or wants none, so the host's usual is not added */
};

/* Stores the game and queues its invitations. NULL if the plan is refused. Nothing is
 * then stored, unless it was for a watcher: the transaction must then be abandoned. */
struct loaded_game *game_found(struct transaction *transaction,
                               const struct game_plan *plan, struct fault *fault);

/* Whether a person plays against that seat. */
bool game_could_be_cut(const struct loaded_game *loaded, int32_t host_seat);

/* Whether a seat in this game may have the address. */
bool player_address_check(const struct transaction *transaction, int64_t game,
                          const char *address, struct fault *fault);

/* One player takes every seat of the side, and commands them from the first. */
void plan_give_side(struct arena *arena, struct game_plan *plan,
                    const struct scenario *scenario, int32_t side, const char *address);

/* `what` is the kind of thing that it would name, for the fault. */
bool name_check(const char *name, const char *what, size_t longest,
                struct fault *fault);

#endif
