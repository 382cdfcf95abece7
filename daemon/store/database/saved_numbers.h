/* Single named numbers, each 0 until it is set. */
#ifndef DAEMON_STORE_DATABASE_SAVED_NUMBERS_H
#define DAEMON_STORE_DATABASE_SAVED_NUMBERS_H

#include "daemon/store/database/store.h"

int64_t saved_number_get(struct store *store, const char *name);
void saved_number_set(struct store *store, const char *name, int64_t value);

#endif
