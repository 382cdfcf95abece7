/* What the live table's server allows. docs/web.md states these. */
#ifndef DAEMON_WEB_LIMITS_H
#define DAEMON_WEB_LIMITS_H

enum {
    MOST_BODY_BYTES = 64 * 1024,
    MOST_HEADER_BYTES = 16 * 1024,

    MOST_CONNECTIONS = 2000,
    MOST_STREAMS = 1000,
    SECONDS_TO_ASK = 30,   /* for a whole request to arrive */
    SECONDS_TO_READ = 120, /* for a whole answer to be taken */

    /* These three are for one seat, or for one address of the others. */
    REQUESTS_A_SECOND = 20,
    REQUESTS_AT_ONCE = 200,
    MOST_WAITING = 16,

    MOST_WORKERS = 8,
    /* Of processor time. Resolving a turn has longer, as the daemon would have to. */
    SECONDS_TO_ANSWER = 10,
    SECONDS_TO_RESOLVE = 120,
};

#endif
