/* A way to reach players, such as mail. The referee knows one only by this table.
 * No two channels have an address in common, so an address says its channel. */
#ifndef DAEMON_REFEREE_CORE_CHANNEL_H
#define DAEMON_REFEREE_CORE_CHANNEL_H

#include "daemon/referee/core/transaction.h"
#include "daemon/report/letter.h"
#include "daemon/store/inbox.h"
#include "daemon/store/outbox.h"
#include "daemon/store/watchers.h"

struct loaded_game;

/* The ids of the first and the latest letter of a conversation, or NULL. */
struct thread {
    const char *first;
    const char *latest;
};

/* A letter on its way to one address. */
struct envelope {
    const char *to;
    const char *id;
    const struct letter *letter;
    const char *proof; /* signs the letter's text, and must follow it; may be NULL */
    enum letter_purpose purpose;
    const char *answers; /* as in a posting */
    struct thread thread;
    int32_t turn;                      /* the last resolved, if it is of a game */
    bool is_open_ended;                /* the bytes of `pack_ending` will follow */
    const struct watcher_row *watcher; /* set if it is a public post */
};

/* The latest turn, as the public may know it, for one watcher. */
struct bulletin {
    const struct loaded_game *loaded;
    const struct watcher_row *watcher;
    const struct view *view;
    const struct report_facts *facts;
    struct bulletin_picture *picture;
};

/* Drawn once for all of a turn's watchers. */
struct bulletin_picture {
    const struct wording *wording;
    struct bytes png; /* its data is NULL until it is wanted */
};

/* No bytes if maps are off. */
struct bytes bulletin_map(const struct bulletin *bulletin);

struct channel {
    const char *name; /* stored with each message that waits */

    /* The prefix of the sentences that its readers get in place of others; may be NULL.
     */
    const char *wording;

    /* It is sure who wrote each message, so its letters show no token. Nor do they have
     * an order pad, which writes a mail. */
    bool knows_senders;

    /* By its shape alone, even if it is malformed. The last channel is not asked. */
    bool (*owns)(const char *address);
    bool (*check_address)(const char *address, struct fault *fault);

    /* In place of `check_address` for a seat. May be NULL. */
    bool (*check_player)(const struct transaction *transaction, const char *address,
                         struct fault *fault);

    /* The host has given that seat to the address, whoever now has it. May be NULL. */
    void (*seat_given)(const struct transaction *transaction, const char *address,
                       int64_t game, int32_t seat);

    /* In place of `check_address` for a watcher, whose address, kind, format and secret
     * it may then set. May be NULL. */
    bool (*resolve_watcher)(const struct transaction *transaction,
                            struct watcher_row *watcher, struct fault *fault);

    /* If this is NULL, a watcher gets the public report in its format. */
    struct letter (*write_post)(const struct bulletin *bulletin);

    /* If this is NULL, its watchers hear nothing of reminders. */
    struct letter (*write_reminder)(const struct loaded_game *loaded,
                                    const struct watcher_row *watcher);

    /* News for a watcher of a series. If this is NULL, it is a post in its format. */
    struct letter (*write_notice)(const struct transaction *transaction,
                                  const struct watcher_row *watcher,
                                  const struct notice *notice);

    /* How long a post is tried, or 0 for as long as it takes. */
    int64_t post_lifetime;

    /* What other players may be told of an address. */
    const char *(*player_name)(struct arena *arena, const char *address);

    /* A letter's id, from a word that no other letter has. It may hold a token. */
    const char *(*letter_id)(const struct transaction *transaction, const char *word);

    /* The bytes for the outbox, which every try then sends unchanged. */
    bool (*pack)(const struct transaction *transaction, const struct envelope *envelope,
                 struct bytes *raw, struct fault *fault);

    /* Files that go to many, as the bytes that finish an open-ended letter. If this is
     * NULL, each letter is packed with its own copy. */
    struct bytes (*pack_ending)(struct arena *arena, struct letter_files files);

    /* Reads a row of the inbox for `answer`, outside any transaction, so it may be
     * slow. NULL on a fault, and the row is tried again. A channel that stores nothing
     * in the inbox needs neither. */
    const void *(*read)(struct arena *arena, const struct inbox_row *row,
                        struct fault *fault);

    /* Finds who wrote it, and hands it to daemon/referee/messages. False if it was
     * deferred, and so stays in the inbox. */
    bool (*answer)(struct transaction *transaction, const void *read);

    /* When the last read began that had all that the address had written. No later
     * deadline fires. NULL if every pass reads the channel whole. */
    int64_t (*heard_until)(const struct transaction *transaction, const char *address);
};

/* The sentences for that reader. */
struct wording channel_wording(const struct transaction *transaction,
                               const char *address);

/* The token as that reader's letters show it, which may be not at all. */
const char *channel_token(const struct referee *referee, const char *address,
                          const char *token);

/* What other players may be told of the address. */
const char *channel_player_name(const struct transaction *transaction,
                                const char *address);

const struct channel *channel_of(const struct referee *referee, const char *address);

/* NULL, with a fault, if the referee has none of that name. */
const struct channel *channel_named(const struct referee *referee, const char *name,
                                    struct fault *fault);

#endif
