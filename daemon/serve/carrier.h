/* What moves one channel's messages in and out, as the daemon's loop knows it. One that
 * talks to a web service does so in errands: each call takes in those that are back,
 * starts the next, and returns at once. */
#ifndef DAEMON_SERVE_CARRIER_H
#define DAEMON_SERVE_CARRIER_H

#include <poll.h>

#include "daemon/os/errand.h"
#include "daemon/referee/core/referee.h"
#include "daemon/serve/backoff.h"

/* How long a stop or a reload waits for a letter that is on its way. */
enum { CLOSING_PATIENCE_MS = 2000 };

/* What ends the loop's sleep. */
struct waits {
    struct arena *arena;
    struct pollfd *descriptors;
    int32_t count;
    int64_t until; /* as steady_now tells it */
    bool is_busy;  /* an errand is out */
};

void waits_add(struct waits *waits, int descriptor);
void waits_add_time(struct waits *waits, int64_t until);

/* Passes over one that is idle. */
void waits_add_errand(struct waits *waits, const struct errand *errand);

struct carrier {
    /* Gives `self`, or NULL on a fault. It starts nothing. */
    void *(*open)(struct arena *arena, struct referee *referee, struct fault *fault);
    void (*close)(void *self);

    /* Stores what has come. False holds back the games that have a player on a
     * channel with no `heard_until`. May be NULL. */
    bool (*collect)(void *self);

    /* False in an outage, whose cause goes to the log. */
    bool (*send)(void *self);

    /* Says when it next has work. After a single pass, only its errands are wanted.
     * False on a fault of the database. */
    bool (*plan)(void *self, struct waits *waits, struct fault *fault);

    /* An outage to show in the service's status, or NULL. */
    const struct backoff *(*trouble)(const void *self);

    /* For the log, as "mail comes from ...", or NULL for nothing. May be NULL. */
    const char *(*describe)(const void *self, struct arena *arena);
};

/* Closed by NULL. */
extern const struct carrier *const all_carriers[];

extern const struct carrier mail_carrier;
extern const struct carrier forum_carrier;
extern const struct carrier webhook_carrier;

#endif
