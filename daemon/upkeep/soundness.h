/* Whether a database still holds what was written to it. */
#ifndef DAEMON_UPKEEP_SOUNDNESS_H
#define DAEMON_UPKEEP_SOUNDNESS_H

#include "daemon/store/database/store.h"

/* Every page and reference, and each scenario, rulebook and army list against its
 * digest. */
bool soundness_of_records(struct store *store, struct fault *fault);

struct broken_game {
    int64_t id;
    const char *cause; /* which names it */
};

struct broken_games {
    struct broken_game *items;
    int32_t count;
};

/* Adds each unfinished game that no longer replays as it was played. A fault is the
 * database's own. */
bool soundness_of_games(struct arena *arena, struct store *store,
                        struct broken_games *broken, struct fault *fault);

#endif
