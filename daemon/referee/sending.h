/* The outbox as a channel's sender sees it, and what each outcome means for a game.
 * Each channel is sent by itself, so that one which is down holds up no other. */
#ifndef DAEMON_REFEREE_SENDING_H
#define DAEMON_REFEREE_SENDING_H

#include "daemon/referee/core/transaction.h"
#include "daemon/store/outbox.h"

/* The channel's oldest letter that is due; its id is 0 if there is none. A back-off
 * from before this referee was opened is overlooked. */
bool sending_next(struct referee *referee, const char *channel, struct arena *arena,
                  struct outbox_row *row, struct fault *fault);

/* When the channel next has a letter to try: it may be past, or NEVER. */
bool sending_next_due(struct referee *referee, const char *channel, int64_t *due,
                      struct fault *fault);

/* For a channel whose letters must arrive in order: those that may go next, each when
 * it is due. */
bool sending_heads(struct referee *referee, const char *channel, struct arena *arena,
                   struct outbox_heads *heads, struct fault *fault);

/* One of those, whole. Its id is 0 if it has gone or has expired. */
bool sending_load(struct referee *referee, int64_t id, struct arena *arena,
                  struct outbox_row *row, struct fault *fault);

/* The server has asked that the letter's recipient be left alone for so many seconds.
 * That is no failure, and outlasts a restart. */
void sending_hold(struct transaction *transaction, const struct outbox_row *row,
                  int64_t seconds);

/* `cause` is the server's words, or NULL when it is done. */
bool sending_settled(struct referee *referee, int64_t id, enum sending_outcome outcome,
                     const char *cause, struct fault *fault);

/* The same, for a channel that has more to note in the same transaction. */
void sending_settle(struct transaction *transaction, int64_t id,
                    enum sending_outcome outcome, const char *cause);

/* A letter to a seat will never arrive, as may come out long after it was sent. */
void sending_undeliverable(struct transaction *transaction, int64_t game, int32_t seat,
                           const char *cause);

/* The same, but for a fault of the referee's own account, such as a spent quota. The
 * seat's clock stops until its report has been sent again. `turn` is the letter's
 * token's. */
void sending_repeat_later(struct transaction *transaction, int64_t game, int32_t seat,
                          int32_t turn);

#endif
