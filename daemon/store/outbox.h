/* Letters that are packed for their channel, but not yet accepted by its server. */
#ifndef DAEMON_STORE_OUTBOX_H
#define DAEMON_STORE_OUTBOX_H

#include "daemon/store/database/store.h"

/* These numbers are stored. */
enum letter_purpose {
    FOR_PLAYER = 0,
    FOR_CLOCK = 1, /* a seat's time to move starts when this is accepted */
    FOR_REMINDER = 2,
    FOR_FORUM = 3, /* or any other watcher */
    FOR_MEMBER = 4,
    FOR_HOST = 5,
};

struct outbox_row {
    int64_t id;
    enum letter_purpose purpose;
    int64_t game; /* 0 for none */
    int32_t seat;
    int32_t turn;
    const char *channel;
    const char *recipient; /* an address on that channel */
    const char *letter_id; /* may hold a token: never log it */
    const char *piece;     /* of a final mail; NULL for any other letter */
    int64_t expires;
    int32_t tries;
    struct bytes raw; /* the same bytes at every try */
};

enum sending_outcome {
    SENDING_DONE,
    SENDING_RETRY,   /* the referee backs this letter off */
    SENDING_REFUSED, /* for good: its game pauses and the host is told */
    SENDING_TOO_BIG, /* refused for its size, so smaller ones may pass */
};

void outbox_add(struct store *store, const struct outbox_row *letter);

/* The bytes that end every letter of that letter's game, channel and piece. They are
 * added to `raw` when one is loaded, and go when the last does. */
bool outbox_has_ending(struct store *store, const struct outbox_row *letter);
void outbox_add_ending(struct store *store, const struct outbox_row *letter,
                       struct bytes ending);

/* Leaves out `channel` and `raw` unless `whole`. */
bool outbox_load(struct store *store, struct arena *arena, int64_t id, bool whole,
                 struct outbox_row *letter);

/* The id of the next letter that is due, or 0. */
int64_t outbox_next_due(struct store *store, const char *channel, int64_t now);

/* The id of the next letter that is waiting, but was not last tried by `sender`, or 0.
 */
int64_t outbox_next_untried(struct store *store, const char *channel, int64_t sender);

/* The oldest letter of one game to one recipient, behind which the others wait. */
struct outbox_head {
    int64_t id;
    const char *recipient;
    int64_t due; /* 0 if another sender put it off */
};

struct outbox_heads {
    struct outbox_head *items; /* oldest first */
    int32_t count;
};

struct outbox_heads outbox_heads(struct store *store, struct arena *arena,
                                 const char *channel, int64_t sender);

/* Keeps all of a recipient's letters back until then, whoever the sender is. */
void outbox_hold_recipient(struct store *store, const char *channel,
                           const char *recipient, int64_t until);
void outbox_put_off(struct store *store, int64_t id, int64_t until, int64_t sender);

/* Keeps a seat's letters of that turn back until then, whoever the sender is. */
void outbox_hold(struct store *store, int64_t game, int32_t seat, int32_t turn,
                 int64_t until);
bool outbox_is_held(struct store *store, int64_t game, int32_t seat, int32_t turn);

/* Makes due what was put off until after `latest`. */
void outbox_hasten(struct store *store, int64_t latest);
void outbox_remove(struct store *store, int64_t id);

/* `seats` has a bit for each. The watchers' go only if every bit is set. */
void outbox_drop_reminders(struct store *store, int64_t game, uint32_t seats);
void outbox_drop_seat(struct store *store, int64_t game, int32_t seat);

int64_t outbox_first_due(struct store *store, const char *channel);
int64_t outbox_count(struct store *store);

#endif
