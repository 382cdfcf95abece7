/* One whole game between two policies, with scratch dice. */
#ifndef DAEMON_BOT_SIMULATED_GAME_H
#define DAEMON_BOT_SIMULATED_GAME_H

#include "daemon/bot/policy.h"
#include "daemon/match/digest.h"

struct pairing {
    const struct scenario *scenario;
    enum policy policies[SIDE_COUNT];
    struct digest seed;
};

/* What a scenario's author wants to see happen. */
enum deed { DEED_ASSAULT, DEED_FORCE_MARCH, DEED_DETECTION, DEED_COUNT };

struct simulated_game {
    int32_t number;
    int32_t winner; /* NONE for a draw */
    bool first_won; /* the winner had the first turn of the battle */
    int32_t turns;
    int32_t deeds[DEED_COUNT];
    char fault[128]; /* why the engine could not finish it, or "" */
};

/* One pairing and number always give the same game. */
struct simulated_game simulate_game(const struct pairing *pairing, int32_t number);

/* The same, keeping every turn from the creation on. `turns` starts as NULL. */
struct simulated_game simulate_game_in(struct arena *arena,
                                       const struct pairing *pairing, int32_t number,
                                       struct resolution **turns);

/* A seed for a policy or for scratch dice. Each purpose gets an unrelated one. */
uint64_t seed_for(const struct digest *seed, const char *purpose, int32_t number);

#endif
