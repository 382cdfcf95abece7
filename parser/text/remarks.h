/* A message as sentences of plain words, for requests that are made in a member's own
 * way. What no request uses is left for the reader of orders. */
#ifndef PARSER_TEXT_REMARKS_H
#define PARSER_TEXT_REMARKS_H

#include "parser/text/text.h"

struct remark {
    struct bytes typed;
    const char **words; /* folded; a comma is one, and other marks are dropped */
    int32_t count;      /* 0 for talk to other players, and for what is too long */
    bool is_used;
};

struct remarks {
    const char *text;
    struct remark *items; /* of the text's start only */
    int32_t count;
};

struct remarks remarks_read(struct arena *arena, const char *text);

/* The text without the remarks that were used. */
const char *remarks_rest(struct arena *arena, struct remarks remarks);

/* How many words from `at` make the longest of "one|or another"; 0 if none does. A
 * hyphen counts as a space. */
int32_t remark_match(const struct remark *remark, int32_t at, const char *phrases);

/* Where the first of them starts, or NONE. */
int32_t remark_find(const struct remark *remark, const char *phrases);
bool remark_has(const struct remark *remark, const char *phrases);

/* A name or a title as a phrase to match. */
const char *remark_phrase(struct arena *arena, const char *name);

/* "bob@example.org" or "club:bob", by shape alone. */
bool word_is_address(const char *word);

#endif
