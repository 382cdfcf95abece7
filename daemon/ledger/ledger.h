/* A game's ledger: the JSON from which anyone can audit it. */
#ifndef DAEMON_LEDGER_LEDGER_H
#define DAEMON_LEDGER_LEDGER_H

#include "daemon/ledger/match.h"

/* Something that the host did by hand. It never feeds the dice. */
struct host_act {
    int32_t turn;     /* the turn that was open */
    const char *what; /* "orders", "extend", "pause", "resume", "replace-player",
                         "restore", "end" */
    const char *seat; /* or NULL */
};

struct ledger_notes {
    const char *signing_key; /* the home's public key */
    const struct host_act *acts;
    int32_t act_count;
};

/* Holds the seed, sources, orders and secret rolls only if the game is over. */
const char *ledger_write(struct arena *arena, const struct match *match,
                         const struct ledger_notes *notes);

#endif
