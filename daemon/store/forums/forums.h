/* What the referee remembers of each forum: where it writes, and how far it has read.
 */
#ifndef DAEMON_STORE_FORUMS_FORUMS_H
#define DAEMON_STORE_FORUMS_FORUMS_H

#include "daemon/store/games.h"

/* Each time is 0 until there is one. */
struct forum_row {
    const char *name;
    int64_t since;         /* what was written before then is not for the referee */
    int64_t read_began;    /* of the last complete read */
    int64_t failing_since; /* the first read that has failed since that one */
    int64_t not_before;    /* the forum has asked to be left alone until then */
};

struct forum_row forums_load(struct store *store, struct arena *arena,
                             const char *name);
void forums_save(struct store *store, const struct forum_row *forum);

/* Those with a clock running and a seat on the forum. */
struct game_ids forums_games(struct store *store, struct arena *arena,
                             const char *name);

/* When one of them first needs the referee, at or after `from`; or NEVER. */
int64_t forums_first_due(struct store *store, const char *name, int64_t from);

/* A topic or a private conversation, by the forum's own number. */
struct forum_place {
    bool is_topic;
    int64_t number;
};

/* These numbers are stored. */
enum thread_kind {
    THREAD_TOPIC = 0,
    THREAD_SEAT = 1,
    THREAD_CHALLENGE = 2,
    THREAD_WATCH = 3, /* a spectator's conversation */
    THREAD_MEMBER = 4
};

/* Where the letters of one kind go. The first four members say which. */
struct forum_thread {
    const char *address;
    enum thread_kind kind;
    int64_t subject; /* a game's id or a challenge's, or 0 */
    int32_t seat;
    const char *forum;
    int64_t number; /* 0 until it is open */
    int64_t member; /* the forum's number for its reader, or 0 */
    const char
        *queued_mark;   /* of its first post, while a moderator has that; or NULL */
    int64_t last_sent;  /* the id of a post from before any unfinished letter */
    int32_t shown_turn; /* the turn that its latest letter takes orders for */
    int64_t shown_at;   /* when that was first shown, in the forum's milliseconds */

    int64_t trying;   /* the outbox's id of a letter that may have partly gone, or 0 */
    int32_t refusals; /* of that letter, in a row */
    const char *uploads; /* the addresses of its files, a line each; or NULL */
};

struct forum_threads {
    struct forum_thread *items;
    int32_t count;
};

/* Fills in the rest from the first four members. False if there is no such row. */
bool forum_threads_load(struct store *store, struct arena *arena,
                        struct forum_thread *thread);
void forum_threads_save(struct store *store, const struct forum_thread *thread);

/* What that place is for, or NULL. */
const struct forum_thread *forum_threads_at(struct store *store, struct arena *arena,
                                            const char *forum,
                                            struct forum_place place);
struct forum_threads forum_threads_all(struct store *store, struct arena *arena,
                                       const char *forum);

/* The topics that may get orders: their games are not over, and have a seat there. */
struct forum_threads forum_threads_live(struct store *store, struct arena *arena,
                                        const char *forum);

struct forum_cursor {
    struct forum_place place;
    int64_t activity;  /* as the forum's list had it; it changes with each message */
    int64_t last_read; /* a message's id */
    int32_t turn;      /* by the referee's latest mark up to there; 0 if none */
    const char *stamp;
    int64_t recheck_from; /* the first message to look at for edits, or 0; not stored */
};

struct forum_cursors {
    struct forum_cursor *items;
    int32_t count;
};

/* Messages that were read after `recheck_after` are to be looked at again. */
struct forum_cursors forum_cursors_load(struct store *store, struct arena *arena,
                                        const char *forum, int64_t recheck_after);
void forum_cursors_save(struct store *store, const char *forum,
                        const struct forum_cursor *cursor);

/* A message as it was last read, to notice an edit. */
struct forum_reading {
    struct forum_place place;
    int64_t id;
    const char *version;
    bool counted; /* it was for the referee */
};

/* Fills in the last two members. False if it is not remembered. */
bool forum_messages_load(struct store *store, struct arena *arena, const char *forum,
                         struct forum_reading *reading);
void forum_messages_save(struct store *store, const char *forum,
                         const struct forum_reading *reading, int64_t now);
void forum_messages_forget(struct store *store, int64_t before);

#endif
