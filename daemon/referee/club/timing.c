#include "daemon/referee/club/timing.h"

#include "daemon/referee/club/series.h"

static bool has_heard_all(const struct loaded_series *series, bool fetched)
{
    const struct transaction *const transaction = series->transaction;
    for (int32_t i = 0; i < series->members.count; i++) {
        const char *const address = series->members.items[i].address;
        const struct channel *const channel = channel_of(transaction->referee, address);
        const bool heard = channel->heard_until != NULL
                               ? channel->heard_until(transaction, address) >
                                     series->row.due + transaction->settings->grace
                               : fetched || string_equals(address, BOT_ADDRESS);
        if (!heard) {
            return false;
        }
    }
    return true;
}

/* NULL if none can fire. */
static struct loaded_series *first_ripe(struct transaction *transaction, int64_t began,
                                        bool fetched)
{
    const struct series_ids due = series_due_before(
        transaction->store, transaction->arena, began - transaction->settings->grace);
    for (int32_t i = 0; i < due.count; i++) {
        struct loaded_series *const series =
            loaded_series_open(transaction, due.items[i]);
        if (series != NULL && has_heard_all(series, fetched) &&
            !inbox_has_waiting(transaction->store, transaction->now)) {
            return series;
        }
    }
    return NULL;
}

/* It looks first, so that a pass with nothing to do takes no write lock. */
bool series_fire_due(struct referee *referee, int64_t began, bool fetched,
                     struct fault *fault)
{
    for (enum access access = ACCESS_READ;; access = ACCESS_WRITE) {
        struct transaction transaction = transaction_begin(referee, access);
        struct loaded_series *const series = first_ripe(&transaction, began, fetched);
        const bool found = series != NULL;
        if (found && access == ACCESS_WRITE) {
            series_fire(series);
        }
        const bool committed = transaction_commit(&transaction, fault);
        if (!committed || !found) {
            return committed;
        }
    }
}

int64_t series_next_due(struct transaction *transaction, bool fetched)
{
    const int64_t grace = transaction->settings->grace;
    if (first_ripe(transaction, transaction->now, fetched) != NULL) {
        return transaction->now;
    }
    const int64_t due = series_first_due(transaction->store, transaction->now - grace);
    return due == NEVER ? NEVER : due + grace + 1;
}
