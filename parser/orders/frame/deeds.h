/* What wargamers call each deed, as a verb or as a noun. */
#ifndef PARSER_ORDERS_FRAME_DEEDS_H
#define PARSER_ORDERS_FRAME_DEEDS_H

#include "parser/orders/grammar/reading.h"

enum deed_kind {
    DEED_NONE,
    DEED_LIGHT,    /* it gives way to any other: "go", "get", "make" */
    DEED_GOING,    /* to a place, if one is given */
    DEED_RUSHING,  /* a run to a place, or an assault on an enemy */
    DEED_AIMING,   /* at an enemy or a place */
    DEED_JOINING,  /* another unit of its own side: "follow", "mount" */
    DEED_STANDING, /* it needs nothing more: "dig in" */
    DEED_WATCHING, /* "cover the Bridge" */
    DEED_NOTHING,  /* "no orders" */
    DEED_UNKNOWN,  /* the game has no order for it, or the grammar must read it whole */
};

struct deed {
    enum deed_kind kind;
    const char *verb; /* in words that the grammar reads */
    enum order_kind order;
    enum sense sense;
    bool is_guess; /* the words may mean something else */
};

bool deed_take(struct reading *reading, struct deed *deed);

#endif
