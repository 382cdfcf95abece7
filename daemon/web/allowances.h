/* How often each client may ask. */
#ifndef DAEMON_WEB_ALLOWANCES_H
#define DAEMON_WEB_ALLOWANCES_H

#include <glib.h>
#include <stdint.h>

/* One more request is earned in each `interval`, and up to `burst` are saved. Times are
 * in milliseconds. */
struct request_rate {
    int64_t interval;
    int64_t burst;
};

/* For each client that has spent some: when it will have saved all again. */
GHashTable *allowances_new(void);

/* Spends one and gives 0, or gives the seconds until there is one to spend. */
int64_t allowance_spend(GHashTable *allowances, const char *client,
                        struct request_rate allowance, int64_t now);

/* Forgets those that have saved all again. */
void allowances_tidy(GHashTable *allowances, int64_t now);

#endif
