/* Why a line of orders could not be read. templates/orders.txt has the words. */
#ifndef PARSER_ORDERS_WORDS_MISTAKE_H
#define PARSER_ORDERS_WORDS_MISTAKE_H

#include <stdint.h>

/* X(constant, name) */
/* clang-format off */
#define ALL_MISTAKES(X) \
    X(TOO_MANY_LINES, "too-many-lines") \
    X(LONG_LINE, "long-line") \
    X(CROWDED_LINE, "crowded-line") \
    X(MUCH_CHAT, "much-chat") \
    X(MANY_GROUPS, "many-groups") \
    X(OPEN_QUOTE, "open-quote") \
    X(STRAY_QUOTE, "stray-quote") \
    X(TWO_ORDERS, "two-orders") \
    X(TWO_IN_LINE, "two-in-line") \
    X(UNKNOWN_UNIT, "unknown-unit") \
    X(NO_UNIT, "no-unit") \
    X(NOT_YOURS, "not-yours") \
    X(NO_VERB, "no-verb") \
    X(UNKNOWN_VERB, "unknown-verb") \
    X(VAGUE_VERB, "vague-verb") \
    X(UNCLEAR, "unclear") \
    X(NOBODY, "nobody") \
    X(NO_LEADER, "no-leader") \
    X(NOT_THERE, "not-there") \
    X(WIRE, "wire") \
    X(MISSPELT, "misspelt") \
    X(EXPECTED, "expected") \
    X(NO_COUNT, "no-count") \
    X(NO_PLACE, "no-place") \
    X(UNKNOWN_PLACE, "unknown-place") \
    X(NOT_A_PLACE, "not-a-place") \
    X(UNPLACED_OBJECTIVE, "unplaced-objective") \
    X(HALF_PLACE, "half-place") \
    X(AMBIGUOUS_PLACE, "ambiguous-place") \
    X(NUMBER_OR_NAME, "number-or-name") \
    X(RELATIVE_MOVE, "relative-move") \
    X(ANGLE, "angle") \
    X(WRONG_MEASURE, "wrong-measure") \
    X(OFF_TABLE, "off-table") \
    X(TOO_MANY_PLACES, "too-many-places") \
    X(NO_THEN, "no-then") \
    X(STRAY_PLACE, "stray-place") \
    X(NO_TARGET, "no-target") \
    X(UNKNOWN_TARGET, "unknown-target") \
    X(TOO_MANY_TARGETS, "too-many-targets") \
    X(NO_ELSE, "no-else") \
    X(UNKNOWN_TERRAIN, "unknown-terrain") \
    X(UNKNOWN_OBJECTIVE, "unknown-objective") \
    X(UNKNOWN_STAND_TYPE, "unknown-stand-type") \
    X(EXTRA_WORDS, "extra-words") \
    X(BURIED, "buried") \
    X(RETRACTION, "retraction") \
    X(CONDITION, "condition") \
    X(HEADING, "heading") \
    X(UNDER_HEADING, "under-heading") \
    X(WRAPPED, "wrapped") \
    X(QUESTION, "question") \
    X(SEQUENCE, "sequence") \
    X(NO_ODDS, "no-odds") \
    X(PARAPHRASE, "paraphrase") \
    X(NOT_ALONE, "not-alone") \
    X(NOTHING_TO_SAY, "nothing-to-say") \
    X(NOT_TEAM_MATE, "not-team-mate") \
    X(NO_VALUE, "no-value")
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
