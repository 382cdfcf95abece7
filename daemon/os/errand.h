/* Slow work in a child process, so that the daemon's loop never waits for it. The child
 * sees memory as it was at the start, must not touch the database, and dies with its
 * parent. A zeroed errand is idle. */
#ifndef DAEMON_OS_ERRAND_H
#define DAEMON_OS_ERRAND_H

#include <stdint.h>
#include <sys/types.h>

#include "parser/text/fault.h"
#include "parser/text/text.h"

struct errand {
    pid_t child; /* 0 while idle */
    int ending;  /* turns readable when the child has ended */
    int result;
};

/* Runs in the child. */
typedef struct bytes errand_work(struct arena *arena, const void *context);

/* The child is ended if it takes longer than `seconds`. */
bool errand_start(struct errand *errand, errand_work *work, const void *context,
                  int64_t seconds, struct fault *fault);

static inline bool errand_is_out(const struct errand *errand)
{
    return errand->child != 0;
}

/* Whether one that is out has ended, waiting at most so long for that. */
bool errand_is_back(const struct errand *errand, int32_t milliseconds);

/* Takes what one that is back gave, and leaves it idle. False if the child died. */
bool errand_finish(struct errand *errand, struct arena *arena, struct bytes *result,
                   struct fault *fault);

/* Ends it at once. Passes over one that is idle. */
void errand_abandon(struct errand *errand);

#endif
