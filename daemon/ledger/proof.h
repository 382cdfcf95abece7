/* The signed block at the foot of a mail, which binds the referee to what it said. */
#ifndef DAEMON_LEDGER_PROOF_H
#define DAEMON_LEDGER_PROOF_H

#include "daemon/ledger/match.h"
#include "daemon/ledger/signer.h"

/* The opening mail of a game is the report of turn 0. */
enum claim_kind { CLAIM_REPORT, CLAIM_RECEIPT };

struct claim {
    enum claim_kind kind;
    const struct match *match;
    int32_t turn; /* a report's own turn; for a receipt, the last resolved */
    int32_t seat;
    /* Receipts only. Every change to a seat's pending orders needs a receipt to that
     * seat, whoever made it: the audit holds the ledger to the highest serial. */
    int32_t serial;     /* rises with each receipt to this seat in this turn */
    const char *orders; /* all the seat's pending orders, canonical */
    bool ready;
};

/* Gives the lines to put last in the mail's text part; `text` is all that comes before
 * them. The signature survives re-encoding and re-wrapping. */
const char *proof_block(struct arena *arena, const struct signer *signer,
                        const struct claim *claim, const char *text);

#endif
