/* Reads one forum into the inbox, in an errand. */
#ifndef DAEMON_SERVE_FORUM_READER_H
#define DAEMON_SERVE_FORUM_READER_H

#include "daemon/forums/survey.h"
#include "daemon/referee/core/transaction.h"
#include "daemon/serve/carrier.h"

struct forum_reader {
    struct referee *referee;
    const struct forum_settings *forum;
    struct backoff backoff;
    struct errand errand;
    struct arena *arena; /* of the read that is out */
    struct forum_survey survey;
    int64_t began;
    int64_t next; /* as steady_now tells it */
    int32_t reads;
    bool has_broken_place; /* after the last read */
};

/* When the forum may next be asked for anything, and when it is next to be read; both
 * as steady_now tells it. */
struct forum_times {
    int64_t open;
    int64_t read;
};

bool forum_reader_times(const struct forum_reader *reader, struct forum_times *times,
                        struct fault *fault);

/* Failures of these two go to the log. */
void forum_reader_start(struct forum_reader *reader);
void forum_reader_take_back(struct forum_reader *reader);
void forum_reader_close(struct forum_reader *reader);

/* Notes that the forum has asked to be left alone for so many seconds, if any. */
void forum_hold(struct transaction *transaction, const char *forum, int64_t seconds);

#endif
