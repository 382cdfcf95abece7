/* One database transaction. One that fails has changed nothing and sent
 * nothing, so the steps within one need not report failures of the store. */
#ifndef DAEMON_REFEREE_CORE_TRANSACTION_H
#define DAEMON_REFEREE_CORE_TRANSACTION_H

#include "daemon/referee/core/referee.h"

struct transaction {
    struct referee *referee;
    const struct referee_settings *settings;
    struct store *store;
    struct arena *arena;
    struct wording wording;
    int64_t now;
};

struct transaction transaction_begin(struct referee *referee, enum access access);

/* Both free the transaction's arena. */
bool transaction_commit(struct transaction *transaction, struct fault *fault);
void transaction_abandon(struct transaction *transaction);

/* The same transaction with an arena of its own, for one of many messages or games. */
struct transaction transaction_part(const struct transaction *transaction);
void transaction_part_done(struct transaction *part);

/* The zone that the person has chosen, or else the club's. */
const char *transaction_zone(const struct transaction *transaction,
                             const char *address);

/* That many random hex digits, up to 64. */
const char *transaction_random(struct transaction *transaction, size_t digits);

#endif
