/* The signed block at the foot of a mail, which binds the referee to what it said. */
#ifndef DAEMON_MATCH_PROOF_H
#define DAEMON_MATCH_PROOF_H

#include "daemon/match/match.h"
#include "daemon/match/signer.h"
#include "daemon/wording/templates.h"

/* The opening mail of a game is the report of turn 0. A seal is that of the host's open
 * turn, in the notice that asks for its cut. */
enum claim_kind { CLAIM_REPORT, CLAIM_RECEIPT, CLAIM_SEAL };

struct claim {
    enum claim_kind kind;
    const struct match *match;
    const struct templates *templates; /* that worded the mail */
    int32_t turn;    /* a report's own turn; for the others, the last resolved */
    int32_t seat;    /* NONE for a forum post */
    int32_t earlier; /* how many turns before its own a report also tells */
    /* Every change to a seat's pending orders needs a receipt to that seat, whoever
     * made it: the audit holds the ledger to the highest serial. It rises with each
     * receipt in a turn. A report that has one is the receipt for the first turn that
     * it tells. */
    int32_t serial;
    const char *orders; /* canonical: all that a receipt's seat has pending, or all that
                           is sealed */
    bool ready;         /* of a receipt */
    int64_t due;        /* of a seal: the deadline for the cut */
};

/* Gives the lines to put last in the mail's text part; `text` is all that comes before
 * them. The signature survives re-encoding and re-wrapping. */
const char *proof_block(struct arena *arena, const struct signer *signer,
                        const struct claim *claim, const char *text);

/* A block as read back from a mail. */
struct proof {
    enum claim_kind kind;
    const char *game;
    int32_t seat;
    int32_t turn;
    int32_t earlier;
    int32_t serial;
    int64_t due;
    struct digest commitment;
    struct digest stamp;
    struct digest facts;  /* of a report's views or a receipt's orders, or a seal */
    struct digest orders; /* of a report that has a serial */
    const char *wording_hash;
    struct digest key;
    const char *signature;
    const char *text; /* the mail's, squeezed */
};

enum proof_state {
    PROOF_ABSENT,
    PROOF_FORGED,  /* the block is not as signed */
    PROOF_ALTERED, /* the block is, but the text before it is not */
    PROOF_HOLDS,
};

enum proof_state proof_read(struct arena *arena, const char *mail_text,
                            struct proof *proof);

/* What `facts` must be, for a report and for a receipt. */
struct digest proof_report_facts(struct arena *arena, const struct match *match,
                                 int32_t seat, int32_t turn, int32_t earlier);
struct digest proof_order_facts(struct arena *arena, const struct scenario *scenario,
                                int32_t seat, const char *canonical_orders);

/* Equal for two referees that word a report alike. */
const char *proof_wording_hash(struct arena *arena, const struct templates *templates);

/* In NFC, and without what mail systems add, drop and move: white space and ">". */
const char *proof_squeeze(struct arena *arena, const char *text);

#endif
