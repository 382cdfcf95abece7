/* The one way in for a seat's text, whether a player, the host or the built-in opponent
 * wrote it. */
#ifndef DAEMON_REFEREE_PLAY_ORDERS_H
#define DAEMON_REFEREE_PLAY_ORDERS_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/referee/play/unread.h"
#include "daemon/report/sections/receipt.h"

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
    const char *remark;  /* for the receipt, if the referee kept the text from before */
    bool by_host;
    bool on_web;
    bool replaces; /* its writer's earlier orders, `ready` and questions all go first */
};

/* All that a receipt is written from. */
struct taken {
    struct view view;
    struct report_facts facts;
    struct receipt receipt;
    int32_t errors;
};

/* Applies the text and queues its answers. The game must be replayed and not over. It
 * is left unsettled, not resolved, so that messages still in the inbox can count. */
struct taken orders_take(struct loaded_game *loaded, const struct writing *writing);

/* What orders_take would make of the text's orders. It stores nothing, so it needs no
 * lock, but it changes the loaded game, which must then not be saved. */
struct taken orders_rehearse(struct loaded_game *loaded, const struct writing *writing);

#endif
