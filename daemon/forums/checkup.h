/* Tries a forum's settings step by step, and posts nothing. */
#ifndef DAEMON_FORUMS_CHECKUP_H
#define DAEMON_FORUMS_CHECKUP_H

#include "daemon/config/forum_settings.h"

enum finding { FINDING_GOOD, FINDING_NOTE, FINDING_BAD };

/* Is told each step's result as it comes. */
struct checkup {
    void (*report)(void *context, enum finding finding, const char *words);
    void *context;
};

void forum_check(struct arena *arena, const struct config *config,
                 const struct forum_settings *forum, struct checkup checkup);

#endif
