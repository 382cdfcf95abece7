/* The opponent's orders that put things on the table: objectives, units, markers,
 * arrivals and the fortunes' redeployments. Works and edges are left to the defaults.
 */
#ifndef DAEMON_BOT_MUSTER_H
#define DAEMON_BOT_MUSTER_H

#include "daemon/bot/sheet.h"
#include "rules/scratch_dice.h"

/* Gives the game as those orders leave it. */
const struct game *muster_write(struct sheet *sheet, struct scratch_dice *scratch);

#endif
