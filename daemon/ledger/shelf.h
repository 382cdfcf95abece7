/* Scenarios that have been read. A club's games share a few, and reading one costs more
 * than replaying half a game of it. */
#ifndef DAEMON_LEDGER_SHELF_H
#define DAEMON_LEDGER_SHELF_H

#include "parser/scenario.h"

/* Starts as all zeros. */
struct shelf {
    struct arena *arena;
    struct shelved *items;
    int32_t count;
};

/* As scenario_read. The result lasts until the shelf is tidied or cleared, or, if the
 * shelf is full, as long as `arena`. */
const struct scenario *shelf_read(struct shelf *shelf, struct arena *arena,
                                  const struct sources *sources, struct fault *fault);

/* Clears the shelf if it is full. */
void shelf_tidy(struct shelf *shelf);
void shelf_clear(struct shelf *shelf);

#endif
