/* The referee as the daemon sees it. In one pass each channel stores what it has
 * fetched; then come referee_process and referee_fire; then each channel sends, through
 * sending.h. Whatever fails has changed nothing, and may be tried again. Times are
 * seconds since 1970. */
#ifndef DAEMON_REFEREE_PASSES_H
#define DAEMON_REFEREE_PASSES_H

#include "daemon/os/duration.h"
#include "daemon/referee/core/transaction.h"
#include "daemon/store/games.h"

/* A break in service that is longer than this earns players their time back. */
enum { SHORTEST_OUTAGE = HOUR };

/* For the one who has claimed the home: sets aside whatever ended the last daemons, and
 * from now on has a death noted. */
bool referee_take_over(struct referee *referee, struct fault *fault);

/* Answers stored messages, game by game in turn, and resolves each turn that is ready
 * and has none left. It returns after a short batch; `*more` then says to call it
 * again. */
bool referee_process(struct referee *referee, bool *more, struct fault *fault);

/* The same for one game, leaving the inbox to the daemon: if a message may be waiting
 * for it, this does nothing. */
bool referee_settle(struct referee *referee, int64_t game, struct fault *fault);

/* Does what time has made due: deadlines, reminders, the digest. No deadline fires
 * that is later than `began`, the pass's start. Unless its fetch was complete, only
 * those games are seen to whose players all have a channel with `heard_until`. It
 * passes over a game that may have a message waiting. */
bool referee_fire(struct referee *referee, int64_t began, bool fetched,
                  struct fault *fault);

/* The players of these games could not give orders from `since` until now, so those
 * whose deadlines are near or past have that time back. */
void referee_repay_outage(struct transaction *transaction, struct game_ids games,
                          int64_t since);

/* Says that this is a daemon, which makes each pass that referee_next_due asks for. A
 * long gap after its last fetch is then an outage. */
void referee_keep_watch(struct referee *referee);

/* When a whole pass is next needed: it may be past, or NEVER. Unless the last fetch was
 * complete, what waits for one is left out. */
bool referee_next_due(struct referee *referee, bool fetched, int64_t *due,
                      struct fault *fault);

#endif
