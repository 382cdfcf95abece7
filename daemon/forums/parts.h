/* A letter cut into posts that a forum will take. Each ends with a mark such as
 * "[3-c39b-5f0e1d2a77 2/4]": the turn that it takes orders for, how the last stamp
 * starts, which letter it is, and which part of how many. */
#ifndef DAEMON_FORUMS_PARTS_H
#define DAEMON_FORUMS_PARTS_H

#include "daemon/referee/core/token.h"

enum { MARK_SIZE = 32 };

struct mark {
    char letter[MARK_SIZE]; /* "3-c39b-5f0e1d2a77" */
    int32_t turn;           /* 0 if it is of no game */
    char stamp[TOKEN_STAMP_DIGITS + 1];
    int32_t part;
    bool opens; /* it heads a part, rather than ends one */
};

/* `unique` is any text that no other letter has. */
const char *mark_of_letter(struct arena *arena, int32_t turn, const char *stamp,
                           const char *unique);

/* If the text starts with one. */
bool mark_read(const char *text, struct mark *mark);

/* The last in the text, which is the post's own, whatever players' words it repeats. */
bool mark_find(const char *text, struct mark *mark);

/* Which part of that letter the post is, or 0. */
int32_t part_number_in(const char *text, const char *letter);

struct letter_parts {
    const char **items; /* without their closing marks */
    int32_t count;
};

/* Markdown, in pieces that with a mark and `spare` more bytes are within `limit`. */
struct letter_parts parts_of_markdown(struct arena *arena, const char *markdown,
                                      size_t limit, size_t spare);

/* Signed text, in pieces that part_fenced keeps within `limit`. Only white space is
 * added or lost. */
struct letter_parts parts_of_text(struct arena *arena, const char *text, size_t limit);

/* These give part `index` of `count`, from 0, as it is posted. A fenced one is shown
 * letter for letter, so a copy of it is evidence. */
const char *part_marked(struct arena *arena, const char *markdown, const char *letter,
                        int32_t index, int32_t count);
const char *part_fenced(struct arena *arena, const char *text, const char *letter,
                        int32_t index, int32_t count);

#endif
