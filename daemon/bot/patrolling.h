/* The opponent's orders that only a double-blind game takes. */
#ifndef DAEMON_BOT_PATROLLING_H
#define DAEMON_BOT_PATROLLING_H

#include "daemon/bot/order_sheet.h"
#include "daemon/tactics/option.h"

/* Whether the chosen move is to halt on contact. */
void patrolling_write_contact(struct order_sheet *sheet,
                              const struct best_option *choice);

/* True if a piece with no shot is to stay, and shell where a contact was just seen. */
bool patrolling_write_shelling(struct order_sheet *sheet, struct best_option *choice);

#endif
