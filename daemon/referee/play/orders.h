/* The one way in for a seat's text, whether a player, the host or the built-in opponent
 * wrote it. */
#ifndef DAEMON_REFEREE_PLAY_ORDERS_H
#define DAEMON_REFEREE_PLAY_ORDERS_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/referee/play/unread.h"
#include "daemon/wording/document.h"
#include "parser/orders/orders.h"

/* A seat's text as it reads on the seat's view, after its side's pending orders. */
struct seat_reading {
    struct view view;
    struct order_list earlier;
    struct order_lines lines;
};

/* The game must be replayed. */
const struct seat_reading *orders_read_for(const struct loaded_game *loaded,
                                           int32_t seat, const char *text);

struct writing {
    int32_t seat;
    const char *text;
    const struct seat_reading *reading; /* of the text; NULL if it is not yet read */
    int64_t dated;
    const struct unread
        *unread;         /* what else the message held; NULL if it was no reply */
    const char *answers; /* the message's id, likewise */
    bool by_host;
};

struct taken {
    const struct document *receipt; /* only for the host */
    int32_t errors;
};

/* Applies the text and queues its answers. The game must be replayed and not over. It
 * is left unsettled, not resolved, so that messages still in the inbox can count. */
struct taken orders_take(struct loaded_game *loaded, const struct writing *writing);

#endif
