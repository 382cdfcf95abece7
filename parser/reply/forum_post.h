/* A member's own words, from the Markdown of a forum's post or private message. */
#ifndef PARSER_REPLY_FORUM_POST_H
#define PARSER_REPLY_FORUM_POST_H

#include "parser/text/text.h"

struct forum_words {
    const char *text; /* less quotes, markup, padding and mentions of the referee */
    bool has_mention; /* of the referee, outside any quote or code */
};

/* `referee` is its user name, with no @. */
struct forum_words forum_post_read(struct arena *arena, const char *markdown,
                                   const char *referee);

#endif
