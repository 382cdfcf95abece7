/* The words with which a player cuts the dice, in the one form that feeds them. */
#ifndef PARSER_ORDERS_SALT_H
#define PARSER_ORDERS_SALT_H

#include "parser/text/text.h"

enum { LEAST_SALT_WORDS = 4, LEAST_UNUSUAL_WORDS = 3, LIMIT_SALT_BYTES = 400 };

/* Lower-case letters and digits with single spaces between words, so that capitals,
 * accents, punctuation and line ends make no difference. */
const char *salt_of(struct arena *arena, const char *typed);

enum salt_flaw {
    SALT_SOUND,
    SALT_TOO_LONG,
    SALT_TOO_FEW,
    SALT_GUESSABLE,
    SALT_USED, /* the host has seen these words */
};

/* `used` is the game's earlier salts. */
enum salt_flaw salt_flaw(struct arena *arena, const char *salt, const char *const *used,
                         int32_t used_count);

#endif
