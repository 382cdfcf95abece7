/* A digest of where a game stands. Stored games and sent mails hold these, so what goes
 * into one never changes. */
#ifndef DAEMON_LEDGER_FINGERPRINT_H
#define DAEMON_LEDGER_FINGERPRINT_H

#include "daemon/ledger/digest.h"
#include "rules/game.h"

/* Covers the turn, the score, every unit, stand, marker and objective, and the rolls.
 */
struct digest fingerprint_of(const struct game *game, const struct roll_list *streams,
                             int32_t stream_count);

#endif
