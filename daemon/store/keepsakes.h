/* The home's other files, which ride in a backup's copy of the database. */
#ifndef DAEMON_STORE_KEEPSAKES_H
#define DAEMON_STORE_KEEPSAKES_H

#include "daemon/store/store.h"

struct keepsakes {
    struct bytes signing_key;
    struct bytes config;
};

/* Leaves the copy as one file, with no side files. */
bool keepsakes_pack(const char *copy, const struct keepsakes *keepsakes,
                    struct fault *fault);

/* Checks the whole copy, and takes them out of it. */
bool keepsakes_unpack(struct arena *arena, const char *copy,
                      struct keepsakes *keepsakes, struct fault *fault);

#endif
