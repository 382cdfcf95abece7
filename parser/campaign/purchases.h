/* The forgiving reader of what a player writes between battles. */
#ifndef PARSER_CAMPAIGN_PURCHASES_H
#define PARSER_CAMPAIGN_PURCHASES_H

#include "parser/text/text.h"
#include "rules/campaign/campaign.h"

enum { LIMIT_PURCHASE_LINES = 200, LIMIT_PURCHASE_WORDS = 60 };

/* From PURCHASE_UNKNOWN_WORD on, they are mistakes. */
enum purchase_verdict {
    PURCHASE_TAKEN,
    PURCHASE_CHAT,
    PURCHASE_UNKNOWN_WORD,
    PURCHASE_WHICH_UNIT,
    PURCHASE_TWO_MINDS,
    PURCHASE_NO_BERTH,
    PURCHASE_TOO_DEAR,
    PURCHASE_TOO_LONG,
    PURCHASE_VERDICTS
};

/* A line that was not taken. It changed nothing. */
struct purchase_line {
    const char *typed;
    enum purchase_verdict verdict;
    const char *subject; /* the word, unit or type that is at fault; or "" */
};

struct purchase_reading {
    struct purchase_line *lines;
    int32_t line_count;
    int32_t mistakes;
    bool is_addressed; /* some line is more than chat */
    bool is_shopping;  /* some line could be nothing but a purchase */
    bool has_chosen;   /* it bought something, or chose not to */
    bool says_ready;
    bool says_not_ready;
};

/* Changes `list` as the text asks. What it says of a unit takes the place of what was
 * bought for that unit before. */
struct purchase_reading purchases_read(struct arena *arena,
                                       const struct campaign_state *state,
                                       struct carried_list *list, const char *text);

#endif
