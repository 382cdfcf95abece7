/* Holds what a reply quotes against what was sent, however a client has wrapped, marked
 * or laid it out since. */
#ifndef DAEMON_STORE_QUOTATION_H
#define DAEMON_STORE_QUOTATION_H

#include "daemon/store/copies.h"
#include "parser/text/text.h"

struct added_line {
    const char *text;
    bool is_repeat; /* it was sent, but is quoted more often */
    bool
        precedes_ready; /* in a paragraph that ends with `ready`, as lines to copy do */
    bool is_prose;      /* a full line of a long paragraph, such as a disclaimer */
};

struct added_lines {
    struct added_line *items;
    int32_t count;
};

/* The lines of `quoted` that `sent` does not account for. The work is bounded, and
 * lines past the bound are not looked at. */
struct added_lines quotation_additions(struct arena *arena, const char *sent,
                                       const char *quoted);

/* The texts that `quoted` may be of: the letters whose opening lines it has, or all if
 * it has none, and the seat's own messages. `is_known` is false if it quotes a letter
 * of which there is no copy. */
const char *quotation_sources(struct arena *arena, struct copies copies,
                              const char *quoted, bool *is_known);

/* Whether any of the copies has those words, in that order. */
bool quotation_was_sent(struct arena *arena, struct copies copies, const char *words);

#endif
