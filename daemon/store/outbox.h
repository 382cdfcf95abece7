/* Mail that is composed but not yet accepted by a server. */
#ifndef DAEMON_STORE_OUTBOX_H
#define DAEMON_STORE_OUTBOX_H

#include "daemon/store/store.h"

/* These numbers are stored. */
enum mail_purpose {
    FOR_PLAYER = 0,
    FOR_CLOCK = 1, /* a seat's time to move starts when this is accepted */
    FOR_REMINDER = 2,
    FOR_FORUM = 3,
    FOR_MEMBER = 4,
    FOR_HOST = 5,
};

struct outbox_row {
    int64_t id;
    enum mail_purpose purpose;
    int64_t game; /* 0 for none */
    int32_t seat;
    int32_t turn;
    const char *recipient;
    const char *message_id;
    int64_t expires;
    int32_t tries;
    struct bytes raw;
};

void outbox_add(struct store *store, const struct outbox_row *mail);

/* Leaves out `raw` unless `whole`. */
bool outbox_load(struct store *store, struct arena *arena, int64_t id, bool whole,
                 struct outbox_row *mail);

/* The id of the next mail that is due, or 0. */
int64_t outbox_next_due(struct store *store, int64_t now);

/* The id of the next mail that is waiting, but was not last tried by `sender`, or 0. */
int64_t outbox_next_untried(struct store *store, int64_t sender);
void outbox_put_off(struct store *store, int64_t id, int64_t until, int64_t sender);
void outbox_remove(struct store *store, int64_t id);

/* `seats` has a bit for each. */
void outbox_drop_reminders(struct store *store, int64_t game, uint32_t seats);
void outbox_drop_seat(struct store *store, int64_t game, int32_t seat);

int64_t outbox_first_due(struct store *store);
int64_t outbox_count(struct store *store);

#endif
