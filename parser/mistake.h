/* Why a line of orders could not be read. templates/orders.txt has the words. */
#ifndef PARSER_MISTAKE_H
#define PARSER_MISTAKE_H

#include <stdint.h>

/* X(constant, name) */
/* clang-format off */
#define ALL_MISTAKES(X) \
    X(TOO_MANY_LINES, "too-many-lines") \
    X(UNKNOWN_UNIT, "unknown-unit")
/* clang-format on */

enum mistake_cause {
#define X(constant, name) MISTAKE_##constant,
    ALL_MISTAKES(X)
#undef X
        MISTAKE_COUNT
};

/* The sentence `mistake.NAME` may use {word} and {count}. A suggestion is shown with
 * the sentence `mistake-suggestion`, which uses {line}. */
struct mistake {
    enum mistake_cause cause;
    const char *word; /* never NULL */
    int32_t count;
    const char *suggestion; /* a whole order that reads without a mistake, or NULL */
};

const char *mistake_name(enum mistake_cause cause);

#endif
