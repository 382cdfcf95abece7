/* Readers of the kinds of value that several sections of fieldpost.conf have. */
#ifndef DAEMON_CONFIG_VALUES_H
#define DAEMON_CONFIG_VALUES_H

#include "daemon/config/config.h"
#include "parser/ini/ini.h"

struct duration_range {
    int64_t least;
    int64_t most;
    const char *in_words;
    bool may_be_off;
};

bool read_duration(struct ini_section *section, const char *key,
                   struct duration_range range, int64_t *seconds, struct fault *fault);

/* Passes over NULL and an absolute path. */
const char *from_home(struct arena *arena, const char *home, const char *path);

/* The account's `secret_key`, or that with "-file" or "-command". */
bool read_secret(struct ini_section *section, struct account *account,
                 struct fault *fault);

/* ca-file and timeout. */
bool read_connection(struct ini_section *section, struct account *account,
                     struct fault *fault);

#endif
