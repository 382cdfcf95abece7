/* Takes one letter at a time to one forum, in an errand. */
#ifndef DAEMON_SERVE_FORUM_SENDER_H
#define DAEMON_SERVE_FORUM_SENDER_H

#include "daemon/forums/delivery.h"
#include "daemon/serve/forum_reader.h"
#include "daemon/store/outbox.h"

struct forum_sender {
    const struct forum_reader *reader; /* of the same forum */
    struct backoff backoff;
    bool has_failed;             /* at any letter so far, for a fault of the forum's */
    struct fault upload_refusal; /* the last that was logged */
    struct errand errand;
    struct arena *arena; /* of the letter that is out */
    struct outbox_row row;
    struct delivery delivery;
};

/* Failures of these go to the log. The first starts nothing if the letter has gone. */
void forum_sender_start(struct forum_sender *sender, int64_t letter);
void forum_sender_take_back(struct forum_sender *sender, int32_t patience);
void forum_sender_close(struct forum_sender *sender);

#endif
