/* What the referee needs of a forum, whatever its make. Each function that is false has
 * left its cause in the session. */
#ifndef DAEMON_FORUMS_API_H
#define DAEMON_FORUMS_API_H

#include "daemon/forums/session.h"
#include "daemon/report/letter.h"
#include "daemon/store/forums/forums.h"

/* In a list of topics, conversations or categories. */
struct entry {
    int64_t number;
    const char *title;
    const char *slug; /* of a category */
    int64_t activity; /* of a conversation: it changes with each message */
    bool is_shared;   /* of a conversation: more than two take part */
};

struct entries {
    struct entry *items;
    int32_t count;
};

struct post {
    int64_t id;
    const char *author; /* as in a mention */
    int64_t author_number;
    int64_t time;        /* in the forum's milliseconds */
    const char *version; /* changes with each edit */
    bool is_deleted;
    const char *text; /* as typed; but the referee's own may be HTML */
};

struct posts {
    struct post *items;
    int32_t count;
    int64_t activity; /* of a topic, if its forum has a use for that */
};

/* The messages with ids from `first` on. Before `first_unread`, the text of one that is
 * as it was written may be left out. */
struct post_range {
    struct forum_place place;
    int64_t first;
    int64_t first_unread;
    int64_t activity; /* as the last read of a topic gave it, or 0 */
};

/* A place's `number` is 0 to open it. */
struct draft {
    struct forum_place place;
    const char *text;
    const char *title;  /* these three only to open one */
    const char *member; /* of a conversation */
    int64_t home;       /* the number of that member, or of the topic's category */
};

struct posted {
    int64_t number; /* of the place; it may be set even if the post failed */
    int64_t id;
    int64_t time;
    bool is_queued; /* for a moderator, so the rest may be 0 */
};

struct forum_api {
    const char *title;
    const char *newcomer_advice; /* for a host whose referee is not trusted */
    const char *const *(*headers)(const struct forum_session *session);

    /* Whose key it is, and whether that user is spared a newcomer's limits. */
    bool (*identify)(struct forum_session *session, const char **user,
                     bool *is_trusted);
    bool (*find_member)(struct forum_session *session, const char *name,
                        int64_t *number);
    bool (*list_categories)(struct forum_session *session, struct entries *categories);

    /* The latest first. Pages start at 0, and one past the end is empty. */
    bool (*list_conversations)(struct forum_session *session, int32_t page,
                               struct entries *conversations);

    /* The topics or conversations that the referee opened or wrote in last. */
    bool (*list_own)(struct forum_session *session, bool topics,
                     struct entries *places);

    /* The referee's posts that wait for a moderator. Only their texts are set. */
    bool (*list_queued)(struct forum_session *session, struct posts *posts);

    /* In any order, and perhaps with some twice. */
    bool (*read)(struct forum_session *session, struct post_range range,
                 struct posts *posts);

    /* Whether it is open, and nobody but that member and the referee is in it. */
    bool (*is_private)(struct forum_session *session, int64_t conversation,
                       int64_t member, bool *is_private);
    bool (*write)(struct forum_session *session, const struct draft *draft,
                  struct posted *posted);

    /* Gives the address to put in a post. True with "" if the forum will not take it,
     * and the session's fault then says why. */
    bool (*upload)(struct forum_session *session, const struct letter_file *file,
                   const char **address);
};

extern const struct forum_api discourse_api;
extern const struct forum_api nodebb_api;

/* Fails unless the key works, and is that of the user in the settings. */
bool forum_identify(struct forum_session *session, bool *is_trusted);

/* Asked before "not found" is believed, since a proxy in front of a forum that is down
 * may say that of everything. It clears the session's status. */
bool forum_is_up(struct forum_session *session);

/* The last request failed because the thing is truly gone, or not the referee's to see.
 */
bool forum_lacks_it(struct forum_session *session);

bool post_is_own(const struct forum_session *session, const struct post *post);

/* Oldest first, and each once. */
bool forum_read(struct forum_session *session, struct post_range range,
                struct posts *posts);

/* Looks for the place that the referee opened with that mark, among those that are none
 * of the `known`. `number` is 0 if there is none. */
bool forum_find_place(struct forum_session *session, struct forum_threads known,
                      bool is_topic, const char *mark, int64_t *number);

#endif
