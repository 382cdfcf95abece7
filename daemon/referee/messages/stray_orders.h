/* Orders in a message that also asks something of the club, outside any game. */
#ifndef DAEMON_REFEREE_MESSAGES_STRAY_ORDERS_H
#define DAEMON_REFEREE_MESSAGES_STRAY_ORDERS_H

#include "daemon/referee/core/transaction.h"
#include "parser/text/remarks.h"

/* Whether one of the player's games under way would make more than talk of what no
 * request has used. A remark that holds an order as well no longer counts as used. */
bool stray_orders(struct transaction *transaction, const char *address,
                  struct remarks remarks);

#endif
