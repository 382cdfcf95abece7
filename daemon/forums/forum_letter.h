/* A letter as it waits in the outbox. It is cut into posts only when it is sent, so
 * that a host can still correct a forum's limits. */
#ifndef DAEMON_FORUMS_FORUM_LETTER_H
#define DAEMON_FORUMS_FORUM_LETTER_H

#include "daemon/forums/parts.h"
#include "daemon/report/letter.h"
#include "daemon/store/forums/forums.h"

struct forum_file {
    struct letter_file file;
    const char *label;   /* Markdown, for its link */
    const char *instead; /* Markdown, if the forum will not take it; may be "" */
};

struct forum_letter {
    enum thread_kind kind;
    int64_t subject; /* these two as in a forum_thread */
    int32_t seat;
    int32_t turn;
    bool is_public; /* a report for anyone, wherever it goes */
    const char *mark;
    const char *titles[2]; /* for a new thread; the second if the first is refused */
    const char *text;      /* Markdown if it is public, or else plain text */
    const char *cover; /* Markdown that goes with a private letter's files; may be "" */
    struct forum_file *files;
    int32_t file_count;
};

struct bytes forum_letter_pack(struct arena *arena, const struct forum_letter *letter);
bool forum_letter_unpack(struct arena *arena, struct bytes raw,
                         struct forum_letter *letter, struct fault *fault);

struct forum_posts {
    const char **items;
    int32_t count;
    int32_t with_files; /* the index of the one that shows them */
};

/* `addresses` has one for each file, "" if it was not uploaded; or it is NULL. They
 * never change how the letter is cut, so a later try can go on where one stopped. */
struct forum_posts forum_letter_posts(struct arena *arena,
                                      const struct forum_letter *letter, size_t limit,
                                      const char *const *addresses);

enum { LONGEST_UPLOAD_ADDRESS = 200 };

#endif
