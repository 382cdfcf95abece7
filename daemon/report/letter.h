/* Each kind of letter that the referee sends, before a channel packs it. */
#ifndef DAEMON_REPORT_LETTER_H
#define DAEMON_REPORT_LETTER_H

#include "daemon/report/sections/receipt.h"

struct letter_file {
    const char *name;
    const char *type; /* "image/png" */
    struct bytes content;
    const char *content_id; /* set for a picture that the HTML shows as "cid:..." */
};

struct letter_files {
    struct letter_file *items;
    int32_t count;
};

struct letter {
    const char *subject;
    const char *text; /* ends with a line feed; a proof block may be added to it */
    struct document *document; /* for letter_html; NULL if the letter is text alone */
    const char *html;          /* for a letter with no document that has HTML even so */
    struct letter_file *files;
    int32_t file_count;
};

/* The invitation at turn 0, the final report once the game is over, else a report. */
struct letter letter_report(const struct wording *wording, const struct view *view,
                            const struct report_facts *facts);

/* The files that end a game, which are the same for every seat. The facts must have
 * the history and the ledger. */
struct letter_file letter_replay(const struct wording *wording,
                                 const struct report_facts *facts);
struct letter_file letter_ledger(struct arena *arena, const char *game,
                                 const char *ledger);

struct letter letter_receipt(const struct wording *wording, const struct view *view,
                             const struct report_facts *facts,
                             const struct receipt *receipt);

struct post_shape {
    enum format format; /* one of posts */
    const char *line;   /* the first */
    struct bytes map;   /* may be empty */
    size_t most_bytes;  /* of its text, which is shortened if it can be; 0 for any */
};

/* From the public's view. The token is never shown, whatever `facts` holds. */
struct letter letter_post(const struct wording *wording, const struct view *view,
                          const struct report_facts *facts,
                          const struct post_shape *shape);

/* The same, whole, and with the usual first line and map. */
struct letter letter_forum_post(const struct wording *wording, const struct view *view,
                                const struct report_facts *facts, enum format format);

struct notice {
    const char *game;  /* NULL if it concerns none */
    const char *token; /* may be NULL */
    const char *topic; /* a few words: "reminder", "game paused" */
    const struct document *body;
    const char *link; /* the reader's own, to the live table; may be NULL */
};

struct letter letter_notice(const struct wording *wording, const struct notice *notice);

/* A notice of a series, which `game` names, as a post in that format. */
struct letter letter_public_notice(const struct wording *wording,
                                   const struct notice *notice, enum format format);

/* The HTML part, with `proof` (which may be NULL) in small print at its foot. NULL if
 * the letter is text alone. */
const char *letter_html(struct arena *arena, const struct letter *letter,
                        const char *proof);

#endif
