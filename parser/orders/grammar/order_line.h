/* What a line of a player's text turned out to be. */
#ifndef PARSER_ORDERS_GRAMMAR_ORDER_LINE_H
#define PARSER_ORDERS_GRAMMAR_ORDER_LINE_H

#include "parser/orders/words/mistake.h"
#include "rules/model/order.h"

enum { LIMIT_LINE_ORDERS = 64, LIMIT_CHAT_SENTENCES = 20000 };

enum line_kind {
    LINE_CHAT,
    LINE_MISTAKE,     /* mistake */
    LINE_ORDER,       /* order */
    LINE_UNIT_CANCEL, /* order.subject and order.seat */
    LINE_ODDS,        /* order: one that has odds */
    LINE_SEE,         /* order.subject, and in order.places any place to look from */
    LINE_SAY,         /* words */
    LINE_TELL,        /* seat (a team-mate, or NONE for them all), words */
    LINE_DELEGATE,    /* seat (a team-mate, or NONE to take command back) */
    LINE_AWAY,        /* words: the date as typed; "" for `back` */
    LINE_TIME_ZONE,   /* words: the zone as typed */
    LINE_ALIAS,       /* words: the address of `add alias ADDRESS` */
    LINE_CUT,         /* words: the salt. Only cut.h gives it */
    LINE_YES,         /* question */
    LINE_NO,          /* question */
    LINE_TAKE_BACK,   /* words: the rest of its line, which is not read */
    LINE_ALLOW,
    LINE_REFUSE,
    LINE_STATUS,
    LINE_RESEND,
    LINE_NEW_LINK,
    LINE_HELP,
    LINE_CANCEL,
    LINE_READY,
    LINE_RESIGN,
    LINE_RESIGN_CONFIRMED, /* `confirm resign` */
};

/* Several orders typed on one line give several of these, with one number and text,
 * except that chat beside an order has only its own words as its text. A mistake
 * refuses its whole line. */
struct order_line {
    enum line_kind kind;
    int32_t number;   /* from 1 */
    const char *text; /* the whole line, with any lines that continue it */
    /* The caret, in characters of `text` from 0: under a mistake, or else under all of
     * this line's own part of the text. */
    int32_t column;
    int32_t width;
    /* Normalised; its seat is the subject's owner, who may be a team-mate. */
    struct order order;
    struct ref leader; /* whom the order follows, until the whole mail is read */
    int32_t breadth;   /* how many units "everyone" or "tanks" spoke to; 0 if by name */
    int32_t seat;
    int32_t question; /* its number in a receipt, or NONE for them all */
    const char *words;
    struct mistake mistake;
};

#endif
