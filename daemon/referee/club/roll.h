/* Who is a member: those on the host's list, at the addresses that they have now. */
#ifndef DAEMON_REFEREE_CLUB_ROLL_H
#define DAEMON_REFEREE_CLUB_ROLL_H

#include "daemon/referee/core/transaction.h"

/* The address as the club spells it, or NULL. */
const char *member_named(const struct transaction *transaction, const char *address);

/* Whom `asker` means by an address, a former one, or a name such as "bob" or "@bob".
 * NULL if that is no member, or may be two. */
const char *member_called(const struct transaction *transaction, const char *asker,
                          const char *word);

/* Whether `address` is `present`, or was until its owner changed to that. */
bool address_leads_to(const struct transaction *transaction, const char *address,
                      const char *present);

/* Whether its owner has changed it, and the host has not given it a game since. */
bool address_is_former(const struct transaction *transaction, const char *address);

/* What a former address has become; any other as it is. */
const char *address_now(const struct transaction *transaction, const char *address);

#endif
