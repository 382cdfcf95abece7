/* Puts letters in the outbox: addressed, threaded, signed, and packed by their channel.
 */
#ifndef DAEMON_REFEREE_CORE_POSTING_H
#define DAEMON_REFEREE_CORE_POSTING_H

#include "daemon/match/proof.h"
#include "daemon/referee/core/channel.h"
#include "daemon/referee/core/loaded_game.h"

struct posting {
    struct letter letter;
    enum letter_purpose purpose;
    const struct claim *claim; /* what the signature vouches for; NULL for none */
    const char *answers; /* the id of the message that it answers; NULL for none */
    /* For a final mail, which piece of it this is; and what makes the files, at least
     * one, that this piece has for every seat. Either may be NULL. */
    const char *piece;
    struct letter_files (*shared_files)(struct loaded_game *loaded, const char *piece);
};

/* The built-in opponent is sent nothing. */
void post_to_seat(struct loaded_game *loaded, int32_t seat,
                  const struct posting *posting);
void post_to_watcher(struct loaded_game *loaded, const struct watcher_row *watcher,
                     const struct posting *posting);

/* For a watcher of a series, whose notices make one thread. */
void post_notice_to_watcher(struct transaction *transaction,
                            const struct watcher_row *watcher,
                            const struct notice *notice);

/* To a member or the host. `token` may be NULL. */
void post_to_address(struct transaction *transaction, const char *address,
                     const char *token, const struct posting *posting);

#endif
