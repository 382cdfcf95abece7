/* The placeholders of a sentence: {name}, or {name|one|many}. "{{" is a brace. */
#ifndef DAEMON_WORDING_PLACEHOLDER_H
#define DAEMON_WORDING_PLACEHOLDER_H

#include "daemon/wording/templates.h"
#include "rules/vocabulary/event.h"

enum piece_kind { PIECE_WORDS, PIECE_VALUE, PIECE_CHOICE, PIECE_MALFORMED };

struct template_piece {
    enum piece_kind kind;
    struct bytes written;
    struct bytes name;
    struct bytes one;
    struct bytes many;
};

/* Reads the piece at `*cursor` and steps past it. False at the sentence's end. */
bool piece_next(const char **cursor, struct template_piece *piece);
bool piece_is_named(const struct template_piece *piece, const char *name);

/* The field that it names, if that kind of event has it; or NULL. */
const struct event_field *piece_event_field(const struct template_piece *piece,
                                            enum event_kind kind);

/* Like say(), but it asks for just those values that the sentence uses. A filler gives
 * NULL for a name that it does not know. */
typedef const char *blank_filler(const struct template_piece *piece,
                                 const void *context);
const char *say_asking(const struct wording *wording, const char *key,
                       blank_filler *filler, const void *context);

/* Checks that `sentence` is well formed, and asks only for values that it will be
 * given in the place of `built_in`. */
bool placeholders_check(const struct sentence *sentence,
                        const struct sentence *built_in, struct fault *fault);

#endif
