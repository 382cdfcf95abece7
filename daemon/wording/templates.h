/* Every sentence that a player reads: those compiled in, and the host's overrides. */
#ifndef DAEMON_WORDING_TEMPLATES_H
#define DAEMON_WORDING_TEMPLATES_H

#include <stdint.h>

#include "parser/text/fault.h"
#include "parser/text/text.h"

struct templates;

struct sentence {
    const char *key;
    const char *text;
    const char *file;
    int32_t line;
};

/* Reads the built-in sentences, then each *.txt of `folder`, which may be NULL or
 * missing. NULL, with a fault of the form "FILE:LINE: cause", for a bad override. */
const struct templates *templates_load(struct arena *arena, const char *folder,
                                       struct fault *fault);

/* The names of the files in `folder` that templates_load reads. */
bool templates_list(struct arena *arena, const char *folder, const char ***names,
                    int32_t *count, struct fault *fault);

/* A copy in which each sentence whose key is `prefix` and then another key takes the
 * place of that other. */
const struct templates *templates_variant(struct arena *arena,
                                          const struct templates *templates,
                                          const char *prefix);

/* NULL if there is no such key. */
const struct sentence *templates_find(const struct templates *templates,
                                      const char *key);

/* In the order of the built-in files. */
const struct sentence *templates_all(const struct templates *templates, int32_t *count);

/* The sentences, and the arena of the job that fills them. */
struct wording {
    struct arena *arena;
    const struct templates *templates;
};

/* `blanks` is a name, its value, a name, its value, and so on, closed by NULL. Values
 * are never read for placeholders. An unknown key or placeholder is left as written. */
const char *say(const struct wording *wording, const char *key,
                const char *const *blanks);

/* SAY(wording, "referee.paused", "game", name, "turn", say_number(wording, turn)) */
#define SAY(wording, ...) say_listed(wording, (const char *const[]){__VA_ARGS__, NULL})

static inline const char *say_listed(const struct wording *wording,
                                     const char *const *list)
{
    return say(wording, list[0], list + 1);
}

bool can_say(const struct wording *wording, const char *key);
const char *say_number(const struct wording *wording, int64_t number);

/* "a", "a and b", "a, b and c". */
const char *say_list(const struct wording *wording, const char *const *items,
                     int32_t count);

#endif
