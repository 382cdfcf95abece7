/* "This seat wrote this text", once its channel is sure of the sender. */
#ifndef DAEMON_REFEREE_MESSAGES_REPLIES_H
#define DAEMON_REFEREE_MESSAGES_REPLIES_H

#include "daemon/referee/core/loaded_game.h"
#include "daemon/referee/messages/message.h"
#include "daemon/referee/play/orders.h"

struct reply {
    struct loaded_game *loaded; /* the caller saves it */
    int32_t seat;
    int32_t turn;      /* that it gives orders for */
    const char *stamp; /* how the stamp of the report that it answers starts, or "" */
    const struct message *message;
    const struct seat_reading *reading; /* NULL until reply_lines has read it */
};

/* Read once, for all who ask. None if the game cannot be replayed. */
struct order_lines reply_lines(struct reply *reply);

/* Applies it, or tells the player why not. False if it is deferred in the inbox, as the
 * seat has written too often. */
bool reply_take(const struct reply *reply);

/* Tells the seat that it was not applied. */
void reply_refuse(const struct reply *reply, const char *why);

#endif
