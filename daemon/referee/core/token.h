/* The word in every letter to a player that proves a reply came from its reader. It is
 * signed rather than stored, so that one from a turn lost in a restore is still known:
 * "fp", then game, seat and turn, then part of the stamp and the signature. */
#ifndef DAEMON_REFEREE_CORE_TOKEN_H
#define DAEMON_REFEREE_CORE_TOKEN_H

#include <stdint.h>

#include "parser/text/text.h"

enum { TOKEN_STAMP_DIGITS = 4, TOKEN_SIGNATURE_DIGITS = 20 };

struct reply_token {
    int64_t game; /* a challenge's id, when `turn` is 0 */
    int32_t seat;
    int32_t turn; /* the turn that it gives orders for */
    char stamp[TOKEN_STAMP_DIGITS + 1];
    char signature[TOKEN_SIGNATURE_DIGITS + 1];
};

/* `stamp` is at least TOKEN_STAMP_DIGITS hex digits; `key` is the seat's. */
const char *token_write(struct arena *arena, const char *key, int64_t game,
                        int32_t seat, int32_t turn, const char *stamp);
bool token_is_signed(const struct reply_token *token, const char *key);

/* Finds the next thing with a token's shape, and steps `*text` past it. */
bool token_find(const char **text, struct reply_token *token);

enum { LINK_SIGNATURE_DIGITS = 32 };

/* What follows the # of a link to the live table: "fw", then the game, the seat counted
 * from 1 (0 is the public) and the signature. */
struct link_token {
    int64_t game;
    int32_t seat; /* NONE for the public */
    char signature[LINK_SIGNATURE_DIGITS + 1];
};

const char *link_token_write(struct arena *arena, const char *key, int64_t game,
                             int32_t seat);
bool link_token_is_signed(const struct link_token *token, const char *key);

/* Whether the whole text has that shape. */
bool link_token_read(const char *text, struct link_token *token);

/* The text, with dots for each thing shaped like a reply's token or a seat's link's. */
const char *tokens_blot(struct arena *arena, const char *text);

#endif
