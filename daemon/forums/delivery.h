/* One try at sending one letter to a forum. It goes on from wherever an earlier try
 * stopped, which it learns from the marks that are there. */
#ifndef DAEMON_FORUMS_DELIVERY_H
#define DAEMON_FORUMS_DELIVERY_H

#include "daemon/config/forum_settings.h"
#include "daemon/forums/forum_letter.h"

struct delivery {
    const struct forum_settings *forum;
    struct forum_letter letter;
    struct forum_thread thread;
    bool in_doubt;              /* it has been tried before */
    struct forum_threads known; /* all the forum's */
    bool is_tired;              /* so a failing upload is done without */
};

enum delivery_outcome {
    DELIVERY_OUTAGE,
    DELIVERY_DONE,
    DELIVERY_WAITING, /* its thread's first post is with a moderator */
    DELIVERY_REFUSED, /* perhaps only for now: forums say why in prose alone */
    DELIVERY_HOPELESS /* there is no such member or category */
};

enum { DELIVERY_UPLOADS_SIZE = 16 * (LONGEST_UPLOAD_ADDRESS + 1) };

/* With no pointers, so that it can come from a child as it is. */
struct delivered {
    enum delivery_outcome outcome;
    struct fault cause;
    int64_t hold; /* these two as in a session */
    bool is_quota;
    bool went_on;                /* some part was taken */
    struct fault upload_refusal; /* empty if there was none */

    /* For the thread. */
    int64_t number;
    int64_t member;
    char queued_mark[MARK_SIZE];
    int64_t last_sent;
    int64_t shown_at; /* 0 unless it is known when the first part appeared */
    char uploads[DELIVERY_UPLOADS_SIZE];
};

struct delivered deliver_to_forum(struct arena *arena, const struct delivery *delivery);

#endif
