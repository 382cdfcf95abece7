#include "daemon/referee/core/transaction.h"

#include <time.h>

#include "daemon/home/crash_note.h"
#include "daemon/match/digest.h"
#include "daemon/store/people.h"

struct transaction transaction_begin(struct referee *referee, enum access access)
{
    if (referee->kept.match == NULL) {
        scenario_cache_tidy(&referee->cache);
    }
    store_begin(referee->store, access);
    return transaction_part(&(struct transaction){.referee = referee,
                                                  .settings = &referee->config.referee,
                                                  .store = referee->store,
                                                  .now = time(NULL)});
}

bool transaction_commit(struct transaction *transaction, struct fault *fault)
{
    crash_note_name(0);
    const bool committed = store_commit(transaction->store, fault);
    if (committed) {
        crash_note_committed();
    }
    if (!committed || !transaction->referee->kept.is_wanted) {
        referee_drop_match(transaction->referee);
    }
    transaction_part_done(transaction);
    return committed;
}

void transaction_abandon(struct transaction *transaction)
{
    store_abandon(transaction->store);
    referee_drop_match(transaction->referee);
    transaction_part_done(transaction);
}

struct transaction transaction_part(const struct transaction *transaction)
{
    struct transaction part = *transaction;
    part.arena = arena_new();
    part.wording = (struct wording){part.arena, transaction->referee->templates};
    return part;
}

void transaction_part_done(struct transaction *part)
{
    crash_note_name(0);
    arena_free(part->arena);
    part->arena = NULL;
}

const char *transaction_zone(const struct transaction *transaction, const char *address)
{
    const char *const chosen =
        people_zone(transaction->store, transaction->arena, address);
    return chosen != NULL ? chosen : transaction->settings->time_zone;
}

const char *transaction_random(struct transaction *transaction, size_t digits)
{
    struct digest random = {0};
    struct fault fault;
    if (!digest_random(&random, &fault)) {
        store_fail(transaction->store, &fault);
    }
    return arena_substring(transaction->arena, random.hex, digits);
}
